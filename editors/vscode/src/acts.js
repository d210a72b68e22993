// Sends the user's acts, and asks for what they need.

const vscode = require("vscode");
const { Failure } = require("./client");
const { buttonOf } = require("./comments");
const { plain } = require("./text");

/** @import { Act, Heading, Permission, Request } from "./api" */
/** @import { Boxes } from "./boxes" */
/** @import { DraftComment } from "./comments" */
/** @import { Project } from "./project" */
/** @import { Shown } from "./threads" */

/**
 * A heading as the user saw it, with the thread and the text of its box if that is where they acted.
 * @typedef {{project: Project, heading: Heading, shown?: Shown, text?: string}} Target
 */

/**
 * @param {Project} project
 * @param {Request} request
 */
async function send(project, { name, params }) {
  const receipt = await project.client.call(name, params);
  vscode.window.setStatusBarMessage(plain(receipt.said), 8000);
  for (const warning of receipt.warnings ?? []) vscode.window.showWarningMessage(plain(warning));
  return receipt;
}

/**
 * Asks for the text that an act needs. It is saved as it is typed, so Escape keeps it as a draft.
 * @param {Project} project
 * @param {Act} act
 */
async function askFor(project, { name, params, ask = "", choices }) {
  if (choices) return vscode.window.showQuickPick(choices, { title: plain(ask) });
  const save = (/** @type {string} */ text, /** @type {import("./api").Draft | undefined} */ last) =>
    project.client.call("draft save", { ...project.in, name, params: { ...params, text }, key: last?.key, replaces: last?.params.text });
  // The box has one line, so the rest of a longer text stays as it is.
  const [first = "", ...rest] = (params.text ?? "").split("\n");
  const whole = (/** @type {string} */ line) => [line, ...rest].join("\n");
  /** @type {Promise<import("./api").Draft | undefined>} */
  let saved = Promise.resolve(undefined);
  let typed = first;
  const line = await vscode.window.showInputBox({
    title: plain(ask),
    value: first,
    ignoreFocusOut: true,
    validateInput(text) {
      if (text !== typed && project.state.workspace) saved = saved.then((last) => save(whole(text), last));
      typed = text;
      return undefined;
    },
  });
  await saved;
  await project.reload();
  return line === undefined ? undefined : whole(line);
}

/**
 * Carries out an act that the server has offered.
 * @param {Project} project
 * @param {Act} act
 * @param {string} [typed] What the user has already written for it.
 */
async function perform(project, act, typed) {
  if (act.confirm && !(await vscode.window.showWarningMessage(plain(act.confirm), { modal: true }, act.label))) return undefined;
  const text = typed || (act.ask ? await askFor(project, act) : act.params.text);
  if (act.ask && text === undefined) return undefined;
  return send(project, { name: act.name, params: { ...act.params, text } });
}

/**
 * Asks which of some acts to take.
 * @param {Act[]} acts
 * @param {string} title
 */
async function pick(acts, title) {
  const items = acts.map((act) => ({ label: plain(act.label), act }));
  return (await vscode.window.showQuickPick(items, { title: plain(title) }))?.act;
}

class Acts {
  #boxes;

  /** @param {Boxes} boxes */
  constructor(boxes) {
    this.#boxes = boxes;
  }

  /**
   * @param {Target} target
   * @param {string} button
   */
  async press(target, button) {
    const act = target.heading.acts?.find((offered) => buttonOf(offered) === button);
    if (!act) throw new Error("That has changed, and no longer allows this.");
    await this.#take(target, act);
  }

  /** @param {Target} target */
  async pickOption(target) {
    const options = (target.heading.acts ?? []).filter(({ action }) => action === "option");
    const act = await pick(options, target.heading.title);
    if (act) await this.#take(target, act);
  }

  /** @param {Target} target */
  async more(target) {
    const { project, heading } = target;
    // A row of the tree has no acts. They are read now, and hold for the version that it showed.
    const acts =
      heading.acts ??
      (await project.detail(heading.id)).acts?.map((act) => ({ ...act, params: { ...act.params, seen: heading.version } })) ??
      [];
    const files = heading.proposal?.files ?? [];
    const some = acts.filter(({ name }) => name === "apply" && files.length > 1).map((act) => ({ ...act, label: "Apply some files…" }));
    const act = await pick([...acts, ...some], heading.title);
    if (act && some.includes(act)) {
      const items = files.map((file) => ({ label: plain(file), file, picked: true }));
      const only = (await vscode.window.showQuickPick(items, { title: "Apply these files", canPickMany: true }))?.map(({ file }) => file);
      if (only) await this.#take(target, { ...act, params: { ...act.params, only } });
    } else if (act) {
      await this.#take(target, act);
    }
  }

  /**
   * A typed text is an answer to the words that stood there when it was begun. It is refused once if they have changed.
   * @param {Target} target
   * @param {Act} act
   */
  async #take({ project, heading, shown, text }, act) {
    const box = await this.#boxes.settled((box) =>
      text ? box.text === text && (!box.shown || box.shown === shown) : box.shown === shown && !!shown,
    );
    const takesText = act.takes_text || (act.name === "answer" && act.ask);
    const typed = takesText ? (text ?? box?.text) : undefined;
    const begun = typed ? box?.request.params : undefined;
    try {
      await perform(project, { ...act, params: { ...act.params, seen: begun?.seen ?? act.params.seen } }, typed);
    } catch (error) {
      if (begun && error instanceof Failure && error.reason === "unseen") begun.seen = heading.version;
      throw error;
    }
    if (box) await this.#boxes.release(box.text);
  }

  /**
   * Sends the text of a new thread.
   * @param {Project} project
   * @param {Request} request
   */
  async begin(project, request) {
    const { text = "" } = request.params;
    const box = await this.#boxes.settled((box) => box.text === text);
    const receipt = await send(project, {
      ...request,
      params: { ...request.params, seen: request.params.id && (box?.request.params.seen ?? request.params.seen) },
    });
    await this.#boxes.release(text);
    return receipt;
  }

  /**
   * Throws away the text of a new thread.
   * @param {string} text
   */
  async cancel(text) {
    const box = await this.#boxes.settled((box) => box.text === text);
    if (box?.saved) await box.project.client.call("draft discard", { ...box.project.in, key: box.saved.key, text });
    await this.#boxes.release(text);
  }
}

/**
 * Keeps what has been typed in a draft's comment.
 * @param {DraftComment} comment
 */
async function saveDraft(comment) {
  const { project, draft, body } = comment;
  const params = { ...draft.params, text: typeof body === "string" ? body : body.value };
  comment.draft = await project.client.call("draft save", {
    ...project.in,
    name: draft.name,
    params,
    key: draft.key,
    replaces: draft.params.text,
  });
  setMode(comment, vscode.CommentMode.Preview);
}

/**
 * @param {DraftComment} comment
 * @param {vscode.CommentMode} mode
 */
function setMode(comment, mode) {
  comment.mode = mode;
  comment.thread.comments = [...comment.thread.comments];
}

/**
 * @param {Project} project
 * @param {Permission} request
 */
async function decide(project, { id, writer, call, detail }) {
  const verdict = await vscode.window.showWarningMessage(
    plain(`${writer} asks to run: ${call}`),
    { modal: true, detail: plain(detail ?? "") },
    "Deny",
    "Allow Once",
  );
  if (verdict) await send(project, { name: verdict === "Deny" ? "deny" : "permit", params: { ...project.in, permission: id } });
}

module.exports = { Acts, decide, perform, pick, saveDraft, send, setMode };
