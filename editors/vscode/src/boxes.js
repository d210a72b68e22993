// Saves what is typed in the comment boxes as drafts.
//
// VS Code shows an extension each box as a document, but not which thread it belongs to. The document's address
// has its thread's number, and numbers rise as threads are made. So the boxes on screen, in the order of their numbers,
// are those of the threads on screen, in the order in which they were made.

const vscode = require("vscode");
const { coalesced } = require("./tasks");

/** @import { Draft, Request } from "./api" */
/** @import { Project } from "./project" */
/** @import { Shown } from "./threads" */

/**
 * @typedef {{project: Project, request: Request}} Purpose
 * @typedef {Purpose & {shown?: Shown, text: string, saved?: Draft, save(): Promise<void>}} Box
 */

/**
 * The number of a box's thread, and whether that is a reply. It is undefined for any other document.
 * @param {vscode.Uri} uri
 */
function parse(uri) {
  if (uri.scheme !== "comment" || uri.authority !== "git-ws") return undefined;
  const number = /"commentThreadId":"git-ws\.(\d+)"/.exec(`${uri.path}?${uri.query}`)?.[1];
  return { number: Number(number), isReply: uri.path.includes(`-git-ws.${number}.md`) };
}

class Boxes {
  /** Those that have been typed in, by their document. @type {Map<string, Box>} */
  #boxes = new Map();
  #window;

  /**
   * @param {object} window
   * @param {() => Shown[]} window.threads In the order in which they were made.
   * @param {() => Purpose | undefined} window.subject What a box that is no thread's reply is for.
   * @param {(error: unknown) => void} window.failed
   */
  constructor(window) {
    this.#window = window;
  }

  /** @param {vscode.TextDocument} document */
  typed(document) {
    if (!parse(document.uri)) return;
    const [name, text] = [document.uri.toString(), document.getText()];
    const box = this.#boxes.get(name) ?? (text ? this.#begin(document.uri) : undefined);
    if (!box) return;
    box.text = text;
    if (text) this.#boxes.set(name, box);
    else this.#boxes.delete(name);
    box.save().catch(this.#window.failed);
  }

  /**
   * Lets go of the boxes that have a text, or of one document's. Their drafts stay, whatever becomes of the boxes.
   * @param {string | vscode.Uri} which
   */
  async release(which) {
    for (const [name, box] of this.#boxes) {
      if (typeof which === "string" ? box.text !== which : name !== which.toString()) continue;
      this.#boxes.delete(name);
      await box.save();
      await box.project.reload();
    }
  }

  /**
   * The box that has a text, once that is saved, so that no save comes after it has been sent.
   * @param {(box: Box) => boolean} which
   */
  async settled(which) {
    const box = [...this.#boxes.values()].find(which);
    await box?.save().catch(this.#window.failed);
    return box;
  }

  /**
   * The drafts that are not being typed.
   * @param {Project} project
   */
  draftsOf(project) {
    const typed = [...this.#boxes.values()].filter((box) => box.project === project).map(({ saved }) => saved?.key);
    return project.drafts.filter(({ key, params }) => params.text && !typed.includes(key));
  }

  /**
   * @param {vscode.Uri} uri
   * @returns {Box | undefined}
   */
  #begin(uri) {
    const shown = this.#threadOf(uri);
    const { project, heading } = shown ?? {};
    /** @type {Purpose | undefined} */
    const purpose =
      project && heading
        ? { project, request: { name: "answer", params: { ...project.in, id: heading.id, seen: heading.version } } }
        : this.#window.subject();
    if (!purpose) return undefined;
    /** @type {Box} */
    const box = {
      ...purpose,
      shown,
      text: "",
      save: coalesced(async () => {
        const { project, request, text, saved } = box;
        if (text === (saved?.params.text ?? "")) return;
        const params = { ...request.params, text };
        box.saved = await project.client.call("draft save", {
          workspace: params.workspace,
          name: request.name,
          params,
          key: saved?.key,
          replaces: saved?.params.text,
        });
        if (!saved || !text) await project.reload();
      }),
    };
    return box;
  }

  /** @param {vscode.Uri} uri */
  #threadOf(uri) {
    const own = parse(uri);
    if (!own?.isReply) return undefined;
    const replies = vscode.window.visibleTextEditors.map(({ document }) => parse(document.uri)).filter((box) => box?.isReply);
    const numbers = [...new Set(replies.map((box) => box?.number ?? 0))].sort((a, b) => a - b);
    const onScreen = new Set(vscode.window.visibleTextEditors.map(({ document }) => document.uri.toString()));
    const threads = this.#window.threads().filter(({ thread }) => thread.canReply && onScreen.has(thread.uri.toString()));
    return threads.length === numbers.length ? threads[numbers.indexOf(own.number)] : undefined;
  }
}

module.exports = { Boxes };
