// The comment threads of the documents on screen.

const vscode = require("vscode");
const { commentsOn, contextOf, draftComment, entryComment } = require("./comments");
const { coalesced } = require("./tasks");
const { plain } = require("./text");

/** @import { Draft, Entry, Heading, Placed } from "./api" */
/** @import { Documents } from "./documents" */
/** @import { Project } from "./project" */

/**
 * What a thread shows, and where: a heading, one comment on a plan, or only drafts.
 * @typedef {{key: string, line: number, end_line?: number, status?: string, heading?: Heading, entry?: Entry, drafts: Draft[]}} Spot
 * @typedef {Spot & {project: Project, thread: vscode.CommentThread, drawn?: string}} Shown
 */

const { Collapsed, Expanded } = vscode.CommentThreadCollapsibleState;

class Threads {
  controller = vscode.comments.createCommentController("git-ws", "git ws");
  /** In the order in which they were made. @type {Shown[]} */
  shown = [];
  /** @type {vscode.EventEmitter<void>} */
  #moved = new vscode.EventEmitter();
  onDidMove = this.#moved.event;
  #documents;
  #draftsOf;
  #log;

  /**
   * @param {Documents} documents
   * @param {(project: Project) => Draft[]} draftsOf Those that are in no box.
   * @param {(error: unknown) => void} log
   */
  constructor(documents, draftsOf, log) {
    this.#documents = documents;
    this.#draftsOf = draftsOf;
    this.#log = log;
    this.controller.options = { prompt: "Reply…", placeHolder: "Write here. The first line is the heading." };
  }

  /** Has the editor ask again where its gutter takes a comment. */
  offerGutter() {
    this.controller.commentingRangeProvider = {
      provideCommentingRanges: (document) => {
        const shown = this.#documents.identify(document.uri);
        const takesComments = shown?.workspace && (shown.path || shown.page?.plan);
        return takesComments ? [new vscode.Range(0, 0, document.lineCount - 1, 0)] : [];
      },
    };
  }

  /** @param {vscode.CommentThread} thread */
  of(thread) {
    return this.shown.find((shown) => shown.thread === thread);
  }

  /**
   * The thread of a heading that is nearest to a line, counted from 1.
   * @param {vscode.Uri} uri
   * @param {string} id
   */
  find(uri, id, line = 0) {
    const own = this.#in(uri).filter(({ heading }) => heading?.id === id);
    return own.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))[0];
  }

  /** @param {vscode.Uri} uri */
  close(uri) {
    this.#remove(this.#in(uri));
  }

  refresh = coalesced(async () => {
    const documents = new Set(vscode.window.visibleTextEditors.map(({ document }) => document));
    for (const document of vscode.workspace.textDocuments) if (this.#in(document.uri).length > 0) documents.add(document);
    await Promise.all([...documents].map((document) => this.#draw(document).catch(this.#log)));
  });

  dispose() {
    this.controller.dispose();
  }

  /** @param {vscode.Uri} uri */
  #in(uri) {
    return this.shown.filter(({ thread }) => thread.uri.toString() === uri.toString());
  }

  /** @param {Shown[]} gone */
  #remove(gone) {
    for (const { thread } of gone) thread.dispose();
    this.shown = this.shown.filter((shown) => !gone.includes(shown));
  }

  /** @param {vscode.TextDocument} document */
  async #draw(document) {
    const { uri, version } = document;
    const about = this.#documents.identify(uri);
    if (!about?.workspace || about.project.state.reason || about.workspace !== about.project.state.workspace) return this.close(uri);
    const spots = await this.#spotsIn(document, about);
    if (document.isClosed) return;
    const before = this.#in(uri);
    const lines = () => String(this.#in(uri).map(({ line }) => line));
    const linesBefore = lines();
    this.#remove(before.filter(({ key }) => !spots.some((spot) => spot.key === key)));
    for (const spot of spots) {
      const last = Math.min(spot.end_line || spot.line || 1, document.lineCount) - 1;
      const range = new vscode.Range(Math.min(Math.max(spot.line - 1, 0), last), 0, last, document.lineAt(last).text.length);
      let shown = before.find(({ key }) => key === spot.key);
      const waited = shown?.heading?.mine;
      if (!shown) {
        shown = { ...spot, project: about.project, thread: this.controller.createCommentThread(uri, range, commentsAt(spot)) };
        this.shown.push(shown);
        shown.thread.collapsibleState = spot.heading?.mine === false && spot.heading.id !== about.id ? Collapsed : Expanded;
      } else if (document.version === version) {
        shown.thread.range = range; // After a later edit, the editor's own guess is better until the next run.
      }
      if (spot.heading?.mine && waited === false) shown.thread.collapsibleState = Expanded;
      fill(Object.assign(shown, spot, { project: about.project }));
    }
    if (lines() !== linesBefore) this.#moved.fire();
  }

  /**
   * @param {vscode.TextDocument} document
   * @param {NonNullable<ReturnType<Documents["identify"]>>} about
   * @returns {Promise<Spot[]>}
   */
  async #spotsIn(document, { project, workspace, path, side, sides, page, draft }) {
    const drafts = this.#draftsOf(project);
    const draftsOn = (/** @type {string} */ id) => drafts.filter(({ params }) => params.id === id);
    if (draft) return drafts.filter(({ key }) => key === draft).map((found) => ({ key: draft, line: 1, drafts: [found] }));
    if (page) {
      const comments = (page.plan?.comments ?? []).map(({ id, ...at }) => ({
        ...at,
        key: id,
        entry: page.thread.find((entry) => entry.id === id),
        drafts: [],
      }));
      return [{ key: page.id, line: page.plan ? document.lineCount : 1, heading: page, drafts: draftsOn(page.id) }, ...comments];
    }
    /** @type {Placed[]} */
    let placed = sides?.threads.filter((thread) => thread.side === side) ?? [];
    if (path && !side) {
      placed = (
        await project.client.call("places", { workspace, path, acts: false, content: document.isDirty ? document.getText() : undefined })
      ).places;
    }
    /** @type {Map<string, number>} */
    const counts = new Map();
    return Promise.all(
      placed.map(async ({ id, line, end_line, status }) => {
        counts.set(id, (counts.get(id) ?? 0) + 1);
        const key = `${workspace} ${id} ${counts.get(id)}`;
        return { key, line, end_line, status, heading: await project.detail(id), drafts: draftsOn(id) };
      }),
    );
  }
}

/** @param {Spot} spot */
function commentsAt({ heading, entry }) {
  return heading ? commentsOn(heading) : entry ? [entryComment(entry)] : [];
}

/**
 * Puts the words in a thread, unless it has them: new comments would end the editing of a draft.
 * No thread is marked as resolved, since the editor would then select its lines under a user who is typing.
 * @param {Shown} shown
 */
function fill(shown) {
  const { project, thread, heading, entry, drafts, status } = shown;
  const drift = status === "gone" ? "its line is gone" : status === "changed" && "its line has changed";
  thread.label = plain([heading?.label ?? (entry ? "Comment" : "Not sent"), ...(heading?.marks ?? []), drift].filter(Boolean).join(" · "));
  const drawn = JSON.stringify([heading, entry, drafts]);
  if (drawn === shown.drawn) return;
  shown.drawn = drawn;
  thread.canReply = heading !== undefined;
  thread.contextValue = heading && contextOf(heading);
  thread.comments = [...commentsAt(shown), ...drafts.map((draft) => draftComment(project, draft, thread))];
}

module.exports = { Threads };
