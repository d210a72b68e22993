// The repositories of the window's folders.

const vscode = require("vscode");
const { Project } = require("./project");
const { messageOf, plain } = require("./text");

class Projects {
  /** By folder. @type {Map<string, Project>} */
  #started = new Map();
  /** @type {Set<string>} */
  #said = new Set();
  /** @type {vscode.EventEmitter<void>} */
  #changed = new vscode.EventEmitter();
  onDidChange = this.#changed.event;
  #log = vscode.window.createOutputChannel("git ws", { log: true });
  /** It settles once each folder has been looked at. @type {Promise<unknown>} */
  ready = Promise.resolve();

  /** One for each repository, however many of its folders are open. */
  get all() {
    const started = [...this.#started.values()];
    return started.filter((project) => project.state.top && project === started.find((first) => first.state.top === project.state.top));
  }

  /** Why there is nothing to show, if that is more than a workspace which has not been made yet. */
  get trouble() {
    const among = this.all.length > 0 ? this.all : [...this.#started.values()];
    if (among.length === 0) return "Open a folder in a git repository.";
    return among.find(({ state }) => state.reason && state.reason !== "no workspace")?.state.message;
  }

  /** Starts a server for each folder that lacks one, and stops those of folders that were closed. */
  sync() {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
    this.#stop((project) => !folders.includes(project.folder));
    const starts = folders
      .filter((folder) => !this.#started.has(folder))
      .map((folder) => {
        const project = new Project(folder, { changed: () => this.#heard(project), failed: this.log });
        this.#started.set(folder, project);
        return project.start().catch((error) => project.client.ended || this.#sayOnce(messageOf(error)));
      });
    this.ready = Promise.all([this.ready, ...starts]);
    this.#changed.fire();
  }

  restart() {
    this.#said.clear();
    this.#stop(() => true);
    this.sync();
  }

  /** Reads everything again, and starts the servers that have ended. */
  async refresh() {
    this.#said.clear();
    this.#stop((project) => project.client.ended !== undefined);
    this.sync();
    await Promise.all(this.all.map((project) => project.reload()));
  }

  /**
   * The innermost repository that has a file.
   * @param {vscode.Uri} uri
   */
  holding(uri) {
    return this.all.filter((project) => project.pathOf(uri)).sort((a, b) => b.root.length - a.root.length)[0];
  }

  /**
   * For a failure of something that the user did not ask for. The next change tries again.
   * @param {unknown} error
   */
  log = (error) => this.#log.error(messageOf(error));

  dispose() {
    this.#stop(() => true);
    this.#log.dispose();
  }

  /** @param {(project: Project) => boolean} which */
  #stop(which) {
    for (const project of [...this.#started.values()].filter(which)) {
      project.client.dispose();
      this.#started.delete(project.folder);
    }
  }

  /** @param {Project} project */
  #heard(project) {
    if (project.client.ended && project.state.message) this.#sayOnce(plain(project.state.message));
    this.#changed.fire();
  }

  /** @param {string} message */
  #sayOnce(message) {
    if (this.#said.has(message)) return;
    this.#said.add(message);
    vscode.window.showErrorMessage(message, "Try Again").then((again) => again && this.refresh().catch(this.log));
  }
}

module.exports = { Projects };
