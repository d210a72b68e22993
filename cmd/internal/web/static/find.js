// The search in a diff. The server finds the matches, since most files are not drawn.

import { busily } from "./acts.js";
import * as files from "./files.js";
import * as reading from "./reading.js";

export const field = document.getElementById("diff-search");
const bar = document.getElementById("found");

let words = "";

export function open() {
  field.hidden = false;
  field.select();
  field.focus();
}

export function end() {
  words = "";
  bar.hidden = true;
}

export const step = (by) => busily(async () => {
  const spot = await reading.ask("find", { text: words, by });
  bar.querySelector("code").textContent = words;
  bar.querySelector("output").textContent = spot.said ?? spot.refusal;
  bar.hidden = false;
  if (!spot.refusal) await reading.goTo(spot);
});

// inField returns what a key does in the field, or nothing for one that types.
export function inField(key) {
  if (key !== "enter" && key !== "esc") return undefined;
  return () => {
    files.scroller().focus();
    words = field.value.trim();
    return key === "enter" && words ? step(1) : end();
  };
}

field.addEventListener("blur", () => (field.hidden = true));
document.addEventListener("viewchange", end);

// instead returns what a key does during a search, in place of its action.
export const instead = (action) => (words ? { no: () => step(1), note: () => step(-1), back: end }[action] : undefined);
