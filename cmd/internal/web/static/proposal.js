// Which files of a proposal the user has left out. This tab keeps that for each question.

import * as lines from "./lines.js";
import { say } from "./notice.js";
import { start } from "./server.js";

const shown = document.getElementById("shown");

const boxes = () => [...shown.querySelectorAll(".tick")];
const paths = (checked) => boxes().filter((box) => box.checked === checked).map((box) => box.value);
const storageKey = () => `git-ws ${start.store} left out ${shown.querySelector(".frame").dataset.id}`;

export const isShown = () => boxes().length > 0;
export const ticked = () => paths(true);

function label() {
  const [some, all] = [ticked().length, boxes().length];
  const words = some === all ? "Apply" : some === 0 ? "Apply none (reject)" : `Apply ${some} of ${all}`;
  shown.querySelector(".acts [data-action=yes]").firstChild.textContent = words;
}

export function keep() {
  sessionStorage.setItem(storageKey(), JSON.stringify(paths(false)));
  label();
}

// restore puts the ticks back once the view has been drawn.
export function restore() {
  if (!isShown()) return;
  const leftOut = JSON.parse(sessionStorage.getItem(storageKey())) ?? [];
  for (const box of boxes()) box.checked = !leftOut.includes(box.value);
  label();
}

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
