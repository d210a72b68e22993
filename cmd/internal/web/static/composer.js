// The field for a text. The server keeps its draft until it is sent.

import { say } from "./notice.js";
import * as outline from "./outline.js";
import { post, start } from "./server.js";

export const form = document.getElementById("composer");
export const field = document.getElementById("draft");
const refusal = document.getElementById("refusal");

// What is being written: what was asked for, the request that the text completes, and its draft's key.
// It is this tab's, and outlives a reload.
const OPEN = `git-ws ${start.store}`;
let writing = null;

const drafts = new Map(Object.entries(start.drafts));
const unsaved = new Set();
let saving = Promise.resolve();

// save sends one draft at a time, as it is by then, so that an older text never lands on a newer.
function save(draft, text) {
  if (!draft || text === (drafts.get(draft) ?? "")) return;
  drafts.set(draft, text);
  unsaved.add(draft);
  saving = saving
    .then(() => unsaved.delete(draft) && post({ act: "keep", draft, text: drafts.get(draft) }))
    .catch((error) => say(error.message, true));
}

export const request = () => writing && { ...writing.request, text: field.value };

const remember = () => sessionStorage.setItem(OPEN, JSON.stringify({ ...writing, text: field.value }));

function label() {
  const { ask, request: { id, code } } = writing;
  const about = code ? ` at ${code.path}:${code.line}${code.endLine ? `-${code.endLine}` : ""}` : outline.has(id) ? ` · ${outline.titleOf(id)}` : "";
  field.labels[0].textContent = ask + about;
}

export function open({ ask, request, draft, text = drafts.get(draft) || request.text || "" }) {
  writing = { ask, request, draft };
  field.value = text;
  remember();
  label();
  refusal.textContent = "";
  outline.fold(true);
  form.hidden = false;
  field.focus();
}

export function keep() {
  remember();
  save(writing.draft, field.value === writing.request.text ? "" : field.value);
}

export function type(text) {
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  keep();
}

export function close() {
  writing = null;
  refusal.textContent = "";
  sessionStorage.removeItem(OPEN);
  form.hidden = true;
  document.getElementById("rows").focus({ preventScroll: true });
}

// onceSent returns what forgets the text that is about to be sent, unless more has been typed while it was on its way.
export function onceSent() {
  const [sent, text] = [writing, field.value];
  return () => {
    if (writing === sent && field.value !== text) return;
    save(sent.draft, "");
    if (writing === sent) close();
  };
}

// refuse says why the text was not taken. With a version, the next try is on that one, under its label.
export function refuse(reason, version) {
  if (!writing) return;
  if (version) {
    writing.request.version = version;
    label();
  }
  remember();
  refusal.textContent = reason;
  field.focus();
}

export function recall() {
  const left = JSON.parse(sessionStorage.getItem(OPEN));
  if (left && form) open(left);
}
