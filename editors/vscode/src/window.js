// Keeps what a window shows in step with its repositories.

const vscode = require("vscode");
const { Boxes } = require("./boxes");
const { Documents, scheme } = require("./documents");
const { fileRows } = require("./files");
const { headingRows } = require("./headings");
const { Navigation } = require("./navigation");
const { Projects } = require("./projects");
const { quoting } = require("./subjects");
const { messageOf, plain } = require("./text");
const { Threads } = require("./threads");
const { Tree, byProject } = require("./tree");

/** @import { Comparison } from "./api" */
/** @import { Purpose } from "./boxes" */
/** @import { Project } from "./project" */

/** How long typing must pause before the threads are placed again, in milliseconds. */
const pause = 150;

class Window {
  projects = new Projects();
  documents = new Documents(this.projects);
  /** @type {Boxes} */
  boxes = new Boxes({ threads: () => this.threads.shown, subject: () => this.#subject(), failed: (error) => this.#draftFailed(error) });
  threads = new Threads(this.documents, (project) => this.boxes.draftsOf(project), this.projects.log);
  navigation = new Navigation(this.projects, this.threads);
  headings = new Tree("git-ws.headings", () => this.#headingRows());
  files = new Tree("git-ws.files", () => this.#fileRows());
  /** What the box that a command has just opened is for. @type {Purpose | undefined} */
  raising;
  #status = vscode.window.createStatusBarItem("git-ws.waiting", vscode.StatusBarAlignment.Left, 1);
  /** The last editor that was not a comment box. */
  #editor = vscode.window.activeTextEditor;
  /** @type {Map<Project, Promise<Comparison>>} */
  #comparisons = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #workspaces = "";
  #lastFailure = "";

  /** @returns {vscode.Disposable[]} */
  start() {
    const { projects, documents, threads, boxes } = this;
    Object.assign(this.#status, { name: "git ws", command: "git-ws.next", tooltip: "git ws: go to the next thing that waits on you" });
    const listeners = [
      projects.onDidChange(() => this.#redraw()),
      documents.onDidRead(() => this.#placeSoon()),
      threads.onDidMove(() => this.headings.refresh()),
      vscode.workspace.registerTextDocumentContentProvider(scheme, documents),
      vscode.workspace.onDidChangeWorkspaceFolders(() => projects.sync()),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("git-ws.path") && projects.restart()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        boxes.typed(document);
        if (documents.identify(document.uri)) this.#placeSoon();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        if (uri.scheme === "comment") this.raising = undefined;
        boxes.release(uri).catch(projects.log);
        threads.close(uri);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        documents.refresh();
        threads.refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor && editor.document.uri.scheme !== "comment") this.#editor = editor;
        this.#setContext();
      }),
      // Another screen's drafts come with no notification.
      vscode.window.onDidChangeWindowState(({ focused }) => {
        for (const project of focused ? projects.all : []) project.reload().catch(projects.log);
      }),
    ];
    projects.sync();
    return [...listeners, projects, threads, this.headings, this.files, this.#status, { dispose: () => clearTimeout(this.#timer) }];
  }

  /** The editor that the user is in, if it shows something of a repository. */
  focus() {
    const editor = vscode.window.visibleTextEditors.find((visible) => visible === this.#editor);
    const about = editor && this.documents.identify(editor.document.uri);
    return editor && about && { editor, about };
  }

  /**
   * The change under review, as it is on screen.
   * @param {Project} project
   */
  comparisonOf(project) {
    const comparison = this.#comparisons.get(project) ?? project.client.call("compare", project.in);
    this.#comparisons.set(project, comparison);
    return comparison;
  }

  get #active() {
    return this.projects.all.filter(({ state }) => state.workspace && !state.reason);
  }

  #redraw() {
    const waiting = this.#active.reduce((sum, { state }) => sum + state.waiting, 0);
    this.#status.text = `$(comment-discussion) ${waiting} waiting`;
    if (this.#active.length > 0) this.#status.show();
    else this.#status.hide();
    const { view } = this.headings;
    view.badge = { value: waiting, tooltip: `${waiting} waiting on you` };
    view.message = plain(this.projects.trouble ?? "");
    const workspaces = String(this.#active.map(({ root, state }) => [root, state.workspace]));
    if (workspaces !== this.#workspaces) this.threads.offerGutter();
    this.#workspaces = workspaces;
    this.#comparisons.clear();
    this.#setContext();
    for (const part of [this.headings, this.files, this.documents, this.threads]) part.refresh();
  }

  #setContext() {
    const about = this.focus()?.about;
    const keys = {
      hasRepository: this.projects.all.length > 0,
      inPlan: !!about?.page?.plan,
      inFile: !!about?.workspace && !!about.path && !about.id,
    };
    for (const [key, value] of Object.entries(keys)) vscode.commands.executeCommand("setContext", `git-ws.${key}`, value);
  }

  #placeSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.threads.refresh, pause);
  }

  #headingRows() {
    const parts = this.#active.map((project) => ({
      project,
      rows: headingRows(project, this.boxes.draftsOf(project), this.threads, this.navigation),
      description: project.state.workspace,
    }));
    this.headings.view.description = parts.length === 1 ? parts[0]?.description : "";
    return byProject(parts);
  }

  async #fileRows() {
    const parts = await Promise.all(
      this.#active.map((project) =>
        this.comparisonOf(project).then(
          (change) => ({
            project,
            rows: fileRows(project, change),
            title: change.title,
            description: [change.progress, change.note].filter(Boolean).join(". "),
          }),
          (error) => ({ project, rows: [], title: "", description: messageOf(error) }),
        ),
      ),
    );
    const only = parts.length === 1 ? parts[0] : undefined;
    this.files.view.description = plain(only?.title ?? "");
    this.files.view.message = plain(only?.description ?? "");
    return byProject(parts);
  }

  /**
   * The editor does not say on which lines the gutter has opened a box, so such a draft has only its file.
   * @returns {Purpose | undefined}
   */
  #subject() {
    const { raising } = this;
    this.raising = undefined;
    const focus = this.focus();
    const project = this.#active[0];
    if (raising) return raising;
    if (focus) return { project: focus.about.project, request: quoting(focus.about, focus.editor.document) };
    return project && { project, request: { name: "raise", params: project.in } };
  }

  /** @param {unknown} error */
  #draftFailed(error) {
    const message = `What you type is not being saved: ${messageOf(error)}`;
    if (message !== this.#lastFailure) vscode.window.showWarningMessage(message);
    this.#lastFailure = message;
  }
}

module.exports = { Window };
