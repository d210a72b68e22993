// The cursor in code, and the lines that are selected from it.

import { element } from "./notice.js";
import { start } from "./server.js";

const shown = document.getElementById("shown");

let cursor = null;
let anchor = null;
let clicked = null; // the line that a click, and nothing else, has put the cursor on

export const current = () => cursor;
const all = () => [...shown.querySelectorAll(".line")].filter((line) => !line.closest("details:not([open])"));

// A selection stays within one excerpt or one file.
const fileOf = (line) => line?.closest("[data-source]");
const sourceOf = (line) => JSON.parse(fileOf(line).dataset.source);
const drawn = (line) => JSON.parse(line.dataset.drawn);

// split parts the lines of the cursor's file at the selection. Side by side, one that ends in a column stays in it.
function split() {
  const ends = [cursor, anchor ?? cursor];
  const [inOld, inNew] = [".removed", ".added"].map((kind) => ends.some((line) => line.matches(kind)));
  const across = cursor.closest(".paired") && inOld !== inNew && (inOld ? ".added" : ".removed");
  const lines = [...fileOf(cursor).querySelectorAll(across ? `.line:not(${across})` : ".line")];
  const [first, last] = ends.map((line) => lines.indexOf(line)).sort((a, b) => a - b);
  return [lines.slice(0, first), lines.slice(first, last + 1), lines.slice(last + 1)];
}

function paint() {
  for (const line of shown.querySelectorAll(".line.picked")) line.classList.remove("picked");
  for (const line of cursor ? split()[1] : []) line.classList.add("picked");
  shown.querySelector(".raise-here")?.remove();
  if (cursor && document.querySelector("[data-action=raise]")) {
    const button = element("button", { className: "raise-here primary", textContent: "+" });
    button.title = button.ariaLabel = "Raise a subject here";
    button.dataset.do = "raise";
    cursor.append(button);
  }
}

export function moveTo(line, block = "nearest") {
  if (!line) return;
  if (fileOf(anchor) !== fileOf(line)) anchor = null;
  cursor = line;
  clicked = null;
  paint();
  if (block) line.scrollIntoView({ block });
}

export function click(line, extend) {
  if (line === clicked && !extend) return leave();
  anchor = extend ? (anchor ?? cursor) : null;
  moveTo(line, null);
  if (extend) getSelection().removeAllRanges();
  else clicked = line;
}

export function leave() {
  cursor = anchor = clicked = null;
  paint();
}

// arrive puts the cursor in a diff that has just opened: on the match of its search, or else where a heading points.
export function arrive(id) {
  const match = JSON.parse(shown.querySelector("[data-cursor]")?.dataset.cursor ?? "{}");
  const isMatch = (line) => drawn(line).old === match.old && drawn(line).new === match.new && sourceOf(line).path === match.path;
  moveTo(all().find(isMatch) ?? shown.querySelector(`.asked a[href="#${CSS.escape(id)}"]`)?.closest(".line"), "center");
}

// whyAway says why no key answers the open heading, if the cursor's file or else all that show are not about it.
export function whyAway() {
  const files = cursor ? [fileOf(cursor)] : [...shown.querySelectorAll("[data-source]")];
  return files.every((file) => file.dataset.away) ? files[0]?.dataset.away : undefined;
}

export const enter = () => moveTo(cursor ?? shown.querySelector(".line.anchored") ?? all()[0]);

export function step(by) {
  if (!cursor) return enter();
  const lines = all();
  moveTo(lines[lines.indexOf(cursor) + by]);
}

export const end = (by) => moveTo(all().at(by > 0 ? -1 : 0));

// leap goes to the first line of the next or the previous hunk or file.
export function leap(selector, by) {
  const parts = [...shown.querySelectorAll(selector)].filter((part) => part.querySelector(".line"));
  moveTo(parts[parts.indexOf(cursor?.closest(selector)) + by]?.querySelector(".line"), "center");
}

export function toggleSelecting() {
  if (!cursor) return enter();
  anchor = anchor ? null : cursor;
  paint();
}

// keep returns a function that puts the cursor back on its code once the view has been drawn again, even if that has moved.
export function keep() {
  const was = [anchor, cursor];
  const again = (old) => {
    if (!old) return null;
    const { text, old: before, new: after = 0 } = drawn(old);
    const away = (line) => Math.abs((drawn(line).new ?? 0) - after);
    const alike = all().filter((line) => drawn(line).text === text && drawn(line).old === before && sourceOf(line).path === sourceOf(old).path);
    return alike.sort((a, b) => away(a) - away(b))[0] ?? null;
  };
  return () => {
    [anchor, cursor] = was.map(again);
    if (fileOf(anchor) !== fileOf(cursor)) anchor = null;
    paint();
  };
}

// code returns the selection as it is drawn. The server works out its side and its numbers.
export function code() {
  if (!cursor) return undefined;
  const [before, picked, after] = split();
  return {
    ...sourceOf(cursor),
    before: before.slice(-start.surroundings).map(drawn),
    lines: picked.map(drawn),
    after: after.slice(0, start.surroundings).map(drawn),
  };
}
