// A tree view whose rows are made whole each time.

const path = require("node:path");
const vscode = require("vscode");
const { coalesced } = require("./tasks");
const { plain } = require("./text");

/** @import { ComparedFile, Heading } from "./api" */
/** @import { Project } from "./project" */

/** @typedef {vscode.TreeItem & {children?: Row[], project?: Project, heading?: Heading, file?: ComparedFile}} Row */

class Tree {
  /** @type {vscode.EventEmitter<void>} */
  #changed = new vscode.EventEmitter();
  onDidChangeTreeData = this.#changed.event;
  /** @type {Row[]} */
  #rows = [];
  #drawn = "";
  #make;

  /**
   * @param {string} id
   * @param {() => Row[] | Promise<Row[]>} make It is called only while the view can be seen.
   */
  constructor(id, make) {
    this.#make = make;
    /** @type {vscode.TreeView<Row>} */
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, manageCheckboxStateManually: true });
    this.view.onDidChangeVisibility(this.refresh);
  }

  /** The editor drops a click or a tick while it waits for rows. So they are made first, and drawn only if they differ. */
  refresh = coalesced(async () => {
    if (!this.view.visible) return;
    const rows = await this.#make();
    const drawn = JSON.stringify(rows, (key, value) => (key === "project" ? value.client.serial : value));
    if (drawn === this.#drawn) return;
    [this.#rows, this.#drawn] = [rows, drawn];
    this.redraw();
  });

  /** Puts back the ticks that the rows have. */
  redraw() {
    this.#changed.fire();
  }

  /** @param {Row} [row] */
  getChildren(row) {
    return row ? row.children : this.#rows;
  }

  /** @param {Row} row */
  getTreeItem(row) {
    return row;
  }

  dispose() {
    this.view.dispose();
  }
}

/**
 * @param {string} id
 * @param {string} label
 * @param {Row[]} children
 * @returns {Row}
 */
function branch(id, label, children, isOpen = true) {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return { id, label: plain(label), children, collapsibleState: isOpen ? Expanded : Collapsed };
}

/**
 * Puts each repository's rows under its name, if there are several.
 * @param {{project: Project, rows: Row[], description: string}[]} parts
 * @returns {Row[]}
 */
function byProject(parts) {
  if (parts.length === 1) return parts[0]?.rows ?? [];
  return parts.map(({ project, rows, description }) => ({
    ...branch(project.root, path.basename(project.root), rows),
    description: plain(description),
    iconPath: new vscode.ThemeIcon("repo"),
  }));
}

/**
 * What a click on a row does.
 * @param {() => unknown} run
 * @returns {vscode.Command}
 */
function onClick(run) {
  return { command: "git-ws.run", title: "Open", arguments: [run] };
}

module.exports = { Tree, branch, byProject, onClick };
