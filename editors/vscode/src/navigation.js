// Opens headings and diffs.

const vscode = require("vscode");
const { pageOf, uriOf } = require("./documents");
const { plain } = require("./text");

/** @import { ComparedFile, Comparison, Draft } from "./api" */
/** @import { Project } from "./project" */
/** @import { Projects } from "./projects" */
/** @import { Threads } from "./threads" */

/**
 * The two documents of a file's diff. The new one is the file itself if the change ends there, so it can be edited.
 * @param {Project} project
 * @param {Comparison} comparison
 * @param {ComparedFile} file
 * @param {string} [id]
 * @returns {[vscode.Uri, vscode.Uri]}
 */
function sidesOf(project, { live }, { path, old_path, status }, id) {
  const next = live && status !== "deleted" ? project.uriOf(path) : uriOf(project, { id, path, side: "new" }, path);
  return [uriOf(project, { id, path, side: "old" }, old_path ?? path), next];
}

/**
 * @param {Project} project
 * @param {Comparison} comparison
 * @param {ComparedFile[]} files
 * @param {string} [id]
 */
async function openFiles(project, comparison, files, id) {
  const [file, second] = files;
  const title = plain(comparison.title);
  if (file && !second) {
    await vscode.commands.executeCommand(
      "vscode.diff",
      ...sidesOf(project, comparison, file, id),
      `${plain(file.path.split("/").at(-1) ?? "")} (${title})`,
    );
  } else if (file) {
    await vscode.commands.executeCommand(
      "vscode.changes",
      title,
      files.map((each) => [project.uriOf(each.path), ...sidesOf(project, comparison, each, id)]),
    );
  }
}

/**
 * Opens a heading's proposal, work or change or, with no id, all of the change under review.
 * @param {Project} project
 * @param {string} [id]
 */
async function openDiff(project, id) {
  const comparison = await project.client.call("compare", { ...project.in, id });
  const heading = id ? await project.detail(id) : undefined;
  const own = comparison.files.filter(({ path, old_path }) =>
    heading?.places.some((place) => place.path === path || place.path === old_path),
  );
  const isWhole = heading?.proposal || heading?.work || heading?.kind === "tour" || own.length === 0;
  if (comparison.note) vscode.window.showInformationMessage(plain(comparison.note));
  await openFiles(project, comparison, isWhole ? comparison.files : own, id);
  return comparison.files.length > 0;
}

class Navigation {
  /** The heading that was opened last. @type {{project: Project, id: string} | undefined} */
  #at;
  /** Where the walk goes on if that no longer waits. @type {string[]} */
  #following = [];
  #projects;
  #threads;

  /**
   * @param {Projects} projects
   * @param {Threads} threads
   */
  constructor(projects, threads) {
    this.#projects = projects;
    this.#threads = threads;
  }

  /**
   * Goes through what waits in each repository in turn, and wraps.
   * @param {1 | -1} by
   */
  async step(by) {
    const walk = this.#projects.all.flatMap((project) => project.walk.map(({ id }) => ({ project, id })));
    const at = walk.findIndex(({ project, id }) => project === this.#at?.project && id === this.#at.id);
    const gap = Math.max(
      walk.findIndex(({ id }) => this.#following.includes(id)),
      0,
    );
    const next = walk.at((at >= 0 ? at + by : gap + Math.min(by, 0)) % walk.length);
    if (next) return this.open(next.project, next.id);
    if (this.#projects.all.some(({ permissions }) => permissions.length > 0))
      return vscode.commands.executeCommand("git-ws.headings.focus");
    return vscode.window.setStatusBarMessage("Nothing waits on you.", 4000);
  }

  /**
   * Shows a heading's thread: in its proposal, else at one of its places, else on a page of its own.
   * @param {Project} project
   * @param {string} id
   */
  async open(project, id, nth = 0) {
    const waiting = project.walk.map((heading) => heading.id);
    this.#at = { project, id };
    this.#following = waiting.slice(waiting.indexOf(id) + 1);
    const heading = await project.client.call("show", { ...project.in, id });
    const place = heading.places[nth];
    if ((heading.proposal || place?.side) && (await openDiff(project, id).catch(this.#projects.log))) return;
    const { path, line, status, absent } = place?.now ?? {};
    if (
      path &&
      !place?.side &&
      !absent &&
      status !== "gone" &&
      (await this.#reveal(project.uriOf(path), id, line).catch(this.#projects.log))
    )
      return;
    await this.#reveal(pageOf(project, heading), id);
  }

  /**
   * @param {Project} project
   * @param {Draft} draft
   */
  async openDraft(project, { key, params: { id } }) {
    if (id && project.headings.some((heading) => heading.id === id)) await this.open(project, id);
    else await vscode.window.showTextDocument(uriOf(project, { draft: key }, "Draft.txt"));
  }

  /**
   * @param {vscode.Uri} uri
   * @param {string} id
   * @param {number} [line]
   * @returns {Promise<boolean>} Whether the document has the thread.
   */
  async #reveal(uri, id, line) {
    const editor = await vscode.window.showTextDocument(uri);
    await this.#threads.refresh();
    const thread = this.#threads.find(uri, id, line)?.thread;
    if (!thread) return false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    if (uri.scheme === "file") {
      editor.selection = new vscode.Selection(thread.range.start, thread.range.start);
      editor.revealRange(thread.range, vscode.TextEditorRevealType.InCenter);
    }
    return true;
  }
}

module.exports = { Navigation, openDiff, openFiles };
