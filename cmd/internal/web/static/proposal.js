// What the user chooses of a proposal before deciding: the files, and a note. This tab keeps both for each question.

import * as lines from "./lines.js";
import { say } from "./notice.js";
import { start } from "./server.js";

const shown = document.getElementById("shown");
// The field is outside the view, so that a redraw cannot take the focus and turn the next letters into acts.
export const note = document.getElementById("note");

const boxes = () => [...shown.querySelectorAll(".tick")];
const paths = (ticked) => boxes().filter((box) => box.checked === ticked).map((box) => box.value);
const storageKey = (id = shown.querySelector(".frame")?.dataset.id) => `git-ws ${start.store} choice ${id}`;

export const isShown = () => boxes().length > 0;
export const choice = () => ({ ticked: paths(true), text: note.value });
export const forget = (id) => sessionStorage.removeItem(storageKey(id));

function label() {
  if (!isShown()) return;
  const [ticked, all] = [paths(true).length, boxes().length];
  const words = ticked === all ? "Apply" : ticked === 0 ? "Apply none (reject)" : `Apply ${ticked} of ${all}`;
  shown.querySelector(".acts [data-action=yes]").firstChild.textContent = words;
}

export function keep() {
  if (isShown()) sessionStorage.setItem(storageKey(), JSON.stringify({ leftOut: paths(false), text: note.value }));
  label();
}

// A decision counts only once the change has been on screen for a moment, so that one key too many decides nothing.
let inSight = null; // the question whose change is on screen, and since when
export const shownFor = () => (inSight ? performance.now() - inSight.since : 0);

function noteShown() {
  const id = isShown() && shown.querySelector(".frame").dataset.id;
  if (inSight?.id !== id) inSight = id ? { id, since: performance.now() } : null;
}

// restore puts the choice back once the view has been drawn.
export function restore() {
  noteShown();
  if (!isShown()) return;
  const { leftOut = [], text = "" } = JSON.parse(sessionStorage.getItem(storageKey())) ?? {};
  for (const box of boxes()) box.checked = !leftOut.includes(box.value);
  if (note.value !== text) note.value = text;
  label();
}

// tick turns the box of the file that the cursor is in, or else the first.
export function tick() {
  const box = (lines.current()?.closest(".file") ?? shown).querySelector(".tick");
  return box ? box.click() : say("There is no file to tick here.");
}

export const writeNote = () => (isShown() ? note.focus() : say("There is no proposal to decide on here."));

export function type(text) {
  note.setRangeText(text, note.selectionStart, note.selectionEnd, "end");
  keep();
}
