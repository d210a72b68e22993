// The cursor in code, and the lines that are selected from it. In a diff it also stops on a file's name, and on a thread.

import { element } from "./notice.js";
import { start } from "./server.js";

const shown = document.getElementById("shown");

const LINE = ".line[data-drawn]";
export const STOP = `${LINE}, .talk, .file > header`;

let cursor = null;
let anchor = null;
let clicked = null; // the line that a click, and nothing else, has put the cursor on
let movedAt = 0;

export const current = () => cursor;
export const since = () => movedAt;
export const stopsIn = (part) => [...part.querySelectorAll(STOP)].filter((stop) => !stop.closest("details:not([open])"));

// A selection stays within one excerpt or one file.
const fileOf = (line) => line?.closest("[data-source]");
const sourceOf = (line) => JSON.parse(fileOf(line).dataset.source);
const drawn = (line) => JSON.parse(line.dataset.drawn);
const isLine = (stop) => stop?.matches(LINE);

// split parts the lines of the cursor's file at the selection. Side by side, one that ends in a column stays in it.
function split() {
  const ends = [cursor, anchor ?? cursor];
  const [inOld, inNew] = [".removed", ".added"].map((kind) => ends.some((line) => line.matches(kind)));
  const across = cursor.closest(".paired") && inOld !== inNew && (inOld ? ".added" : ".removed");
  const lines = [...fileOf(cursor).querySelectorAll(across ? `${LINE}:not(${across})` : LINE)];
  const [first, last] = ends.map((line) => lines.indexOf(line)).sort((a, b) => a - b);
  return [lines.slice(0, first), lines.slice(first, last + 1), lines.slice(last + 1)];
}

function paint() {
  document.dispatchEvent(new Event("cursorpaint"));
  for (const stop of shown.querySelectorAll(".picked")) stop.classList.remove("picked");
  shown.querySelector(".here")?.remove();
  if (!isLine(cursor)) return cursor?.classList.add("picked");
  for (const line of split()[1]) line.classList.add("picked");
  const button = (action, textContent, title) => {
    const made = element("button", { className: `${action}-here`, textContent, title, ariaLabel: title });
    made.dataset.do = action;
    return made;
  };
  const here = cursor.appendChild(element("span", { className: "here" }));
  const inPlan = cursor.closest(".plan");
  if (!inPlan) here.append(button("why", "why", "Show what was decided about this code"));
  if (document.querySelector("[data-action=raise]")) here.append(button("raise", "+", inPlan ? "Comment here" : "Raise a subject here"));
  document.dispatchEvent(new Event("linespicked"));
  return undefined;
}

export function moveTo(stop, block = "nearest") {
  if (!stop) return;
  if (fileOf(anchor) !== fileOf(stop) || !isLine(stop)) anchor = null;
  if (stop !== cursor) movedAt = performance.now();
  cursor = stop;
  clicked = null;
  paint();
  // A file's name sticks to the top, so that it is always in view.
  if (block) (stop.matches("header") && block === "start" ? stop.parentElement : stop).scrollIntoView({ block });
  document.dispatchEvent(new Event("cursormove"));
}

export function click(line, extend) {
  if (line === clicked && !extend) return leave();
  anchor = extend ? (anchor ?? (isLine(cursor) ? cursor : null)) : null;
  moveTo(line, null);
  if (extend) getSelection().removeAllRanges();
  else clicked = line;
}

export function leave() {
  cursor = anchor = clicked = null;
  paint();
}

export const enter = () => moveTo(cursor ?? shown.querySelector(`${LINE}.anchored`) ?? stopsIn(shown)[0]);

// step goes to the next stop or the previous. A selection passes over all but lines.
export function step(by) {
  if (!cursor) return enter();
  const stops = stopsIn(shown).filter((stop) => !anchor || isLine(stop));
  moveTo(stops[stops.indexOf(cursor) + by]);
}

export const end = (by) => moveTo(stopsIn(shown).at(by > 0 ? -1 : 0));

export const isSelecting = () => anchor !== null;

export function toggleSelecting() {
  if (!cursor) return enter();
  anchor = anchor || !isLine(cursor) ? null : cursor;
  paint();
}

// twin finds a stop in a part that has been drawn again. A line is found by its text, even if that has moved.
export function twin(old, part) {
  if (old.matches(".talk")) return part.querySelector(`.talk[data-id="${CSS.escape(old.dataset.id)}"]`);
  if (!isLine(old)) return part.querySelector("header");
  const { text, old: before, new: after = 0 } = drawn(old);
  const away = (line) => Math.abs((drawn(line).new ?? 0) - after);
  const reading = stopsIn(part).filter((line) => isLine(line) && drawn(line).text === text && sourceOf(line).path === sourceOf(old).path);
  const alike = reading.filter((line) => drawn(line).old === before);
  // A rebase moves the old side too.
  return (alike.length > 0 ? alike : reading.filter((line) => !drawn(line).old === !before)).sort((a, b) => away(a) - away(b))[0] ?? null;
}

// keep returns a function that puts the cursor back on its code, once the part that has it has been drawn again.
export function keep(part = shown) {
  const was = [anchor, cursor];
  if (!part.contains(cursor)) return () => {};
  return (fresh = shown) => {
    [anchor, cursor] = was.map((old) => old && twin(old, fresh));
    if (fileOf(anchor) !== fileOf(cursor)) anchor = null;
    paint();
  };
}

// code returns the selection as it is drawn. The server works out its side and its numbers.
export function code() {
  if (cursor?.closest(".plan")) return undefined;
  if (!isLine(cursor)) return cursor?.matches("[data-source] > header") ? sourceOf(cursor) : undefined;
  const [before, picked, after] = split();
  return {
    ...sourceOf(cursor),
    before: before.slice(-start.surroundings).map(drawn),
    lines: picked.map(drawn),
    after: after.slice(0, start.surroundings).map(drawn),
  };
}
