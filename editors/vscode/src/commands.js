// The commands of package.json.

const path = require("node:path");
const vscode = require("vscode");
const { Acts, perform, pick, saveDraft, send, setMode } = require("./acts");
const { mark } = require("./files");
const { openDiff } = require("./navigation");
const { pointing, quoting } = require("./subjects");

/** @import { Params } from "./api" */
/** @import { Target } from "./acts" */
/** @import { DraftComment } from "./comments" */
/** @import { Window } from "./window" */
/** @import { Row } from "./tree" */

/** What VS Code hands to a button: in a thread's form, in its title, or on a row. @typedef {vscode.CommentReply | vscode.CommentThread | Row} From */

/**
 * @param {Window} window
 * @param {string[]} buttons The names of those that stand for an act.
 * @returns {Record<string, (argument: never) => unknown>}
 */
function commandsOf(window, buttons) {
  const { projects, documents, threads, navigation } = window;
  const acts = new Acts(window.boxes);

  /** @type {(from: From) => Target} */
  const targetOf = (from) => {
    const shown = "thread" in from ? threads.of(from.thread) : "comments" in from ? threads.of(from) : undefined;
    const { project, heading } = shown ?? ("heading" in from ? from : {});
    if (!project || !heading) throw new Error("That is no longer in the workspace.");
    return { project, heading, shown, text: "text" in from ? from.text : undefined };
  };

  /** The repository of the file on screen, or else the only one, or else the one that the user picks. */
  const chooseProject = async () => {
    await projects.ready;
    const [first, second] = projects.all;
    if (!first) throw new Error(projects.trouble);
    const items = projects.all.map((project) => ({ label: path.basename(project.root), project }));
    return window.focus()?.about.project ?? (second ? (await vscode.window.showQuickPick(items, { title: "Repository" }))?.project : first);
  };

  /** @type {(run: (project: import("./project").Project) => Promise<unknown>) => () => Promise<unknown>} */
  const inProject = (run) => async () => {
    const project = await chooseProject();
    return project && run(project);
  };

  /** @type {(name?: "note", more?: Params) => (reply: vscode.CommentReply) => Promise<void>} */
  const begin =
    (name, more) =>
    async ({ thread, text }) => {
      const about = documents.identify(thread.uri);
      if (!about) throw new Error("That file is in no repository that is open.");
      const request = pointing(about, await vscode.workspace.openTextDocument(thread.uri), thread.range);
      const { id } = await acts.begin(about.project, { name: name ?? request.name, params: { ...request.params, ...more, text } });
      thread.dispose();
      await about.project.reload();
      await threads.refresh();
      const made = threads.find(thread.uri, id)?.thread;
      if (made) made.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    };

  const raiseNowhere = inProject((project) => perform(project, { name: "raise", params: project.in, label: "Raise", ask: "New subject" }));

  const raise = async () => {
    const { about, editor } = window.focus() ?? {};
    if (!about || !editor || (!about.path && !about.page?.plan)) return raiseNowhere();
    const { document, selection } = editor;
    const request = quoting(about, document, selection);
    const hasThread = threads.shown.some(
      ({ thread }) => thread.uri.toString() === document.uri.toString() && thread.range.end.line === selection.end.line,
    );
    if (about.workspace && !hasThread) {
      window.raising = { project: about.project, request };
      return vscode.commands.executeCommand("workbench.action.addComment");
    }
    // The editor opens no box on a line that has a thread, nor in a gutter that takes no comments yet.
    return perform(about.project, { ...request, label: "Raise", ask: about.page ? "Comment" : "New subject on the selected lines" });
  };

  /** @param {DraftComment} comment */
  const sendDraft = async (comment) => {
    const wasToldOfChange = comment.draft.stale;
    const version = threads.of(comment.thread)?.heading?.version;
    await saveDraft(comment);
    const { name, params } = comment.draft;
    // The lines of a comment on a plan count in the version that it was begun on.
    await send(comment.project, { name, params: { ...params, seen: (wasToldOfChange && name !== "comment" && version) || params.seen } });
    await comment.project.reload();
  };

  return {
    ...Object.fromEntries(buttons.map((button) => [`act.${button}`, (/** @type {From} */ from) => acts.press(targetOf(from), button)])),
    reply: (/** @type {From} */ from) => acts.press(targetOf(from), "reply"),
    option: (/** @type {From} */ from) => acts.pickOption(targetOf(from)),
    more: (/** @type {From} */ from) => acts.more(targetOf(from)),
    diff: (/** @type {From} */ from) => openDiff(targetOf(from).project, targetOf(from).heading.id),

    raise,
    raiseNowhere,
    subject: begin(),
    comment: begin(),
    hold: begin(undefined, { hold: true }),
    note: begin("note"),
    async cancel(/** @type {vscode.CommentReply} */ { thread, text }) {
      await acts.cancel(text);
      thread.dispose();
    },

    "draft.send": sendDraft,
    "draft.edit": (/** @type {DraftComment} */ comment) => setMode(comment, vscode.CommentMode.Editing),
    "draft.save": (/** @type {DraftComment} */ comment) => saveDraft(comment).then(comment.project.reload),
    "draft.discard": (/** @type {DraftComment} */ { project, draft }) =>
      project.client.call("draft discard", { ...project.in, key: draft.key, text: draft.params.text }).then(project.reload),

    next: () => navigation.step(1),
    previous: () => navigation.step(-1),
    refresh: () => projects.refresh(),
    run: (/** @type {() => unknown} */ run) => run(),
    undo: inProject((project) => send(project, { name: "undo", params: project.in })),
    openChange: inProject((project) => openDiff(project)),
    workspace: inProject(async (project) => {
      const act = await pick((await project.client.call("acts", { ...project.in, change: true })).acts, project.state.workspace);
      return act && perform(project, act);
    }),
    review: inProject(async (project) => {
      const revspec = await vscode.window.showInputBox({
        title: "Review a change",
        placeHolder: "main..., HEAD^! or any revspec. Leave it empty for this branch.",
      });
      if (revspec === undefined) return;
      await project.client.call("review", { revspec });
      await vscode.commands.executeCommand("git-ws.files.focus");
    }),
    async toggleViewed() {
      const { project, path: shown } = window.focus()?.about ?? {};
      const file = project && (await window.comparisonOf(project)).files.find((each) => each.path === shown);
      if (!project || !file) throw new Error("That file is not in the change under review.");
      await mark(project, file, file.viewed !== "yes");
    },
  };
}

module.exports = { commandsOf };
