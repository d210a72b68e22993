// The field for a text, and its drafts, which the browser keeps until they are sent.

import * as outline from "./outline.js";
import { start } from "./server.js";

export const form = document.getElementById("composer");
export const field = document.getElementById("draft");
const refusal = document.getElementById("refusal");

// What is being written: what was asked for, and the request that the text completes. It is this tab's, and outlives a reload.
const OPEN = `git-ws ${start.drafts}`;
let writing = null;

const draftKey = ({ act, id = "" }) => `${OPEN} ${act} ${id}`;

export const request = () => writing && { ...writing.request, text: field.value };

function label() {
  const { ask, request: { id, code } } = writing;
  const about = code ? ` at ${code.path}:${code.line}${code.endLine ? `-${code.endLine}` : ""}` : outline.has(id) ? ` · ${outline.titleOf(id)}` : "";
  field.labels[0].textContent = ask + about;
}

export function open(ask, request) {
  writing = { ask, request };
  sessionStorage.setItem(OPEN, JSON.stringify(writing));
  label();
  field.value = localStorage.getItem(draftKey(request)) ?? request.text ?? "";
  refusal.textContent = "";
  outline.fold(true);
  form.hidden = false;
  field.focus();
}

export function keep() {
  if (field.value) localStorage.setItem(draftKey(writing.request), field.value);
  else localStorage.removeItem(draftKey(writing.request));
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

// sent forgets a draft, unless more has been typed while it was on its way.
export function sent(request) {
  const stillOpen = writing && draftKey(writing.request) === draftKey(request);
  if (stillOpen && field.value !== request.text) return;
  localStorage.removeItem(draftKey(request));
  if (stillOpen) close();
}

// refuse says why the text was not taken. With a version, the next try is on that one, under its label.
export function refuse(reason, version) {
  if (!writing) return;
  if (version) {
    writing.request.version = version;
    label();
  }
  sessionStorage.setItem(OPEN, JSON.stringify(writing));
  refusal.textContent = reason;
  field.focus();
}

export function recall() {
  const left = JSON.parse(sessionStorage.getItem(OPEN));
  if (left && form) open(left.ask, left.request);
}
