// Which files of a proposal the user has left out. The question's draft keeps that, as in the terminal UI.

import * as drafts from "./drafts.js";
import * as lines from "./lines.js";
import { say } from "./notice.js";

const shown = document.getElementById("shown");

const boxes = () => [...shown.querySelectorAll(".tick")];
const paths = (checked) => boxes().filter((box) => box.checked === checked).map((box) => box.value);
const reply = () => JSON.parse(shown.querySelector(".frame [data-action=answer]").dataset.offer);

export const isShown = () => boxes().length > 0;
export const ticked = () => paths(true);

function label() {
  const [some, all] = [ticked().length, boxes().length];
  const words = some === all ? "Apply" : some === 0 ? "Apply none (reject)" : `Apply ${some} of ${all}`;
  shown.querySelector(".acts [data-action=yes]").firstChild.textContent = words;
}

export function keep() {
  const { draft: name, ask, request } = reply();
  const draft = drafts.find(name) ?? { for: name, ask, row: request.id, request };
  if (!draft.request.text) draft.request.seen = request.seen;
  draft.request.only = paths(false).length > 0 ? ticked() : undefined;
  draft.tickedOn = request.seen;
  drafts.change(draft, draft.request.text ?? "");
}

// forget takes the ticks out of a draft, once the proposal has been decided.
export function forget(name) {
  const draft = drafts.find(name);
  if (!draft?.request.only) return;
  draft.request.only = undefined;
  drafts.change(draft, draft.request.text);
}

// restore puts the ticks back once the view has been drawn. Those that were made on another patch do not count.
export function restore() {
  if (!isShown()) return;
  const { draft: name, request } = reply();
  const draft = drafts.find(name);
  const only = (draft?.tickedOn ?? draft?.request.seen) === request.seen ? draft.request.only : undefined;
  for (const box of boxes()) box.checked = only?.includes(box.value) ?? true;
  label();
}

document.addEventListener("draftschange", restore);

// tick turns the box of the file that the cursor is in, or else the first.
export function tick() {
  const box = (lines.current()?.closest(".file") ?? shown).querySelector(".tick");
  return box ? box.click() : say("There is no file to tick here.");
}

// describe returns the proposal on screen, if there is one, for whatReplaced to compare.
export const describe = () => isShown() && { patch: shown.querySelector(".frame").dataset.patch, files: boxes().map((box) => box.value) };

// whatReplaced says so if the proposal on screen is no longer the one that was described.
export function whatReplaced(before) {
  const now = describe();
  if (!before || !now || now.patch === before.patch) return undefined;
  const added = now.files.filter((file) => !before.files.includes(file));
  return `The writer has replaced the proposed change.${added.length > 0 ? ` New in it: ${added.join(", ")}.` : ""}`;
}
