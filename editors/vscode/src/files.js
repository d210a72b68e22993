// The rows of the Changes view, and their viewed marks.

const vscode = require("vscode");
const { send } = require("./acts");
const { openFiles } = require("./navigation");
const { plain } = require("./text");
const { branch, onClick } = require("./tree");

/** @import { ComparedFile, Comparison } from "./api" */
/** @import { Project } from "./project" */
/** @import { Row } from "./tree" */

const { Checked, Unchecked } = vscode.TreeItemCheckboxState;

/**
 * The rows for the files under a directory. They come in the server's order, which is the tour's if there is one.
 * @param {Project} project
 * @param {Comparison} comparison
 * @returns {Row[]}
 */
function fileRows(project, comparison, files = comparison.files, directory = "") {
  /** @type {Map<string, ComparedFile[]>} */
  const children = new Map();
  for (const file of files) {
    const name = file.path.slice(directory.length).replace(/\/.*/s, "/");
    const siblings = children.get(name) ?? [];
    siblings.push(file);
    children.set(name, siblings);
  }
  return [...children].flatMap(
    /** @returns {Row[]} */ ([name, under]) => {
      const [id, resourceUri] = [`${project.root} ${directory}${name}`, project.uriOf(directory + name)];
      if (!name.endsWith("/")) return under.map((file) => ({ ...fileRow(project, comparison, file), id, resourceUri, label: plain(name) }));
      const rows = fileRows(project, comparison, under, directory + name);
      const [only, second] = rows;
      if (only?.children && !second) return [{ ...only, label: `${plain(name)}${only.label}` }];
      return [{ ...branch(id, name.slice(0, -1), rows), resourceUri, iconPath: vscode.ThemeIcon.Folder }];
    },
  );
}

/**
 * @param {Project} project
 * @param {Comparison} comparison
 * @param {ComparedFile} file
 * @returns {Row}
 */
function fileRow(project, comparison, file) {
  const status = file.old_path ? `from ${file.old_path}` : file.status !== "modified" && file.status;
  const description = plain([status, ...file.remarks.filter((remark) => remark !== "viewed")].filter(Boolean).join(", "));
  return {
    description,
    tooltip: `${plain(file.path)} · ${description}`,
    iconPath: vscode.ThemeIcon.File,
    checkboxState: file.viewed && { state: file.viewed === "yes" ? Checked : Unchecked, tooltip: "Viewed" },
    command: onClick(() => openFiles(project, comparison, [file])),
    project,
    file,
  };
}

/**
 * Marks a file as it was listed, so that a later edit counts as new.
 * @param {Project} project
 * @param {ComparedFile} file
 * @param {boolean} isViewed
 */
async function mark(project, { drawn }, isViewed) {
  if (drawn) await send(project, { name: "viewed", params: { ...project.in, files: [drawn], undo: !isViewed } });
}

module.exports = { fileRows, mark };
