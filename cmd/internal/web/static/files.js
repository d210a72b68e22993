// The files of a diff. Each comes as a name alone, and has its lines only while it is near the window.
//
// The server holds the change as one load found it, and this page knows that load by its number.
// A file's stamp stands for all that is drawn of it, so that only those that have changed are asked for again.

import * as lines from "./lines.js";
import { element, reporting } from "./notice.js";
import { getHTML, GONE, start } from "./server.js";
import * as sight from "./sight.js";

const shown = document.getElementById("shown");

const AT_ONCE = 8;
const [LINE_HEIGHT, NAME_HEIGHT] = [20.5, 39]; // in pixels, to guess a file's height by

export const root = () => shown.querySelector(".reading");
export const scroller = () => root().querySelector(".body");
export const list = () => root().querySelector(".stack");
export const at = (index) => list().children[index];
export const indexOf = (file) => Number(file?.dataset.index ?? 0);
export const byKey = (key) => list().querySelector(`:scope > [data-key="${key}"]`);
const isDrawn = (file) => "has" in file.dataset;
const isFresh = (file) => file.dataset.has === file.dataset.stamp;

export function isInSight(stop) {
  if (!stop?.isConnected) return false;
  const [box, view] = [stop, scroller()].map((part) => part.getBoundingClientRect());
  return box.bottom > view.top + 1 && box.top < view.bottom - 1;
}

// firstBelow finds the first of some parts, which are in order, that ends below a height.
function firstBelow(parts, top) {
  let [low, high] = [0, parts.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (parts[middle].getBoundingClientRect().bottom > top) high = middle;
    else low = middle + 1;
  }
  return parts[low];
}

// here is what is being read: the cursor while that is in sight, and else the first thing that is.
export function here() {
  if (isInSight(lines.current())) return lines.current();
  const { top } = scroller().getBoundingClientRect();
  const file = firstBelow(list().children, top + 40);
  if (!file) return undefined;
  const [header, ...stops] = lines.stopsIn(file);
  return (file.getBoundingClientRect().top < top - 1 && firstBelow(stops, header.getBoundingClientRect().bottom + 4)) || header;
}

// steadily makes a change to the files, and leaves what is being read where it is on the screen.
export function steadily(change) {
  const stop = here();
  const file = stop?.closest(".file");
  if (!file) return change();
  const topOf = (part) => (part.matches("header") ? part.parentElement : part).getBoundingClientRect().top;
  // If that very line is edited, one of the next stands in for it.
  const stops = lines.stopsIn(file);
  const marks = [...stops.slice(stops.indexOf(stop)).slice(0, 8), stops[0]].map((mark) => [mark, topOf(mark)]);
  const index = indexOf(file);
  change();
  const now = byKey(file.dataset.key);
  if (!now) return at(Math.min(index, list().children.length - 1))?.scrollIntoView();
  for (const [mark, top] of marks) {
    const again = mark.isConnected ? mark : lines.twin(mark, now);
    if (!again) continue;
    const shift = topOf(again) - top;
    if (Math.abs(shift) >= 1) scroller().scrollTop += shift;
    break;
  }
  return undefined;
}

const near = new Set();
let observer = null;

function notice(entries) {
  for (const { target: file, isIntersecting, boundingClientRect } of entries) {
    if (isIntersecting) near.add(file);
    else if (near.delete(file) && isDrawn(file) && !file.contains(lines.current())) empty(file, boundingClientRect.height);
  }
  return fill();
}

// empty takes the lines of a file away, and keeps its room.
function empty(file, height) {
  file.style.height = `${height}px`;
  file.querySelector(".lines").replaceChildren();
  delete file.dataset.has;
}

const changedAt = new WeakMap();

// isTooNew reports whether a file's lines came, changed or were gone to too late for the user to have seen them.
export const isTooNew = (file) => !isDrawn(file) || !sight.cameAfter(Math.max(changedAt.get(file), lines.since()));

// isComing reports whether the lines of a file in sight have yet to come, or came too late for the user to have seen them.
export const isComing = () => Boolean(root()) && [...list().children].some((file) => isInSight(file) && !(isFresh(file) && sight.cameAfter(changedAt.get(file))));

function take(file, old) {
  observer.observe(file);
  if (!isDrawn(file)) {
    file.style.height = old?.style.height || `${Number(file.dataset.lines) * LINE_HEIGHT + NAME_HEIGHT}px`;
    return;
  }
  const wasDrawn = old && isDrawn(old);
  const isSame = wasDrawn && old.dataset.content === file.dataset.content;
  changedAt.set(file, isSame ? changedAt.get(old) : performance.now() + (wasDrawn ? start.reaction : 0));
  document.dispatchEvent(new CustomEvent("filedrawn", { detail: file }));
}

function drop(file) {
  observer.unobserve(file);
  near.delete(file);
  file.remove();
}

function swap(old, file) {
  const restoreCursor = lines.keep(old);
  const hadFocus = old.contains(document.activeElement);
  const tick = old.querySelector(".tick");
  if (tick) file.querySelector(".tick").checked = tick.checked;
  old.before(file);
  if (near.has(old)) near.add(file);
  drop(old);
  take(file, old);
  restoreCursor(file);
  if (hadFocus) scroller().focus({ preventScroll: true });
}

async function read(files) {
  const { load } = root().dataset;
  const asked = files.map((file) => ["file", `${file.dataset.index}:${file.dataset.through ?? 0}`]);
  const html = await getHTML("files", [["load", load], ["sides", root().dataset.sides], ...asked]);
  if (root()?.dataset.load !== load) return;
  steadily(() => [...element("div", { innerHTML: html }).children].forEach((file) => swap(byKey(file.dataset.key), file)));
}

let queue = Promise.resolve();

// inTurn runs one request about the diff after another, so that a move is never made in a load that is being replaced.
// If the server has let go of this load, the page asks for a new one.
export function inTurn(work) {
  const done = queue.then(() => root() && work());
  queue = done.catch((error) => error.status === GONE && document.dispatchEvent(new Event("changemoved"))); // Its caller reports it.
  return done;
}

// fill draws the files near the window that lack their lines or have old ones, the nearest first.
export const fill = () => inTurn(async () => {
  const from = here()?.closest(".file");
  if (!from) return;
  const away = (file) => Math.abs(indexOf(file) - indexOf(from) - 0.1);
  const lacking = [...new Set([from, ...near])].filter((file) => !isFresh(file)).sort((a, b) => away(a) - away(b));
  if (lacking.length === 0) return;
  await read(lacking.slice(0, AT_ONCE));
  if (lacking.length > AT_ONCE) reporting(fill)();
}).catch((error) => {
  if (error.status !== GONE) throw error; // The next load fills them.
});

// draw returns a file with its lines, at least as far as one of them. Anew asks for them even if it has some.
export async function draw(index, { through = 0, anew = false } = {}) {
  const lacks = (file) => file && (anew || !isFresh(file) || through > Number(file.dataset.through));
  if (!lacks(at(index))) return at(index);
  const { key } = at(index).dataset;
  await inTurn(() => {
    const file = byKey(key);
    if (!lacks(file)) return undefined;
    file.dataset.through = Math.max(through, file.dataset.through ?? 0);
    return read([file]);
  });
  return root() && byKey(key);
}

// watch begins with a diff that has just been drawn or, in another view, ends.
export function watch() {
  observer?.disconnect();
  near.clear();
  if (!root()) return;
  observer = new IntersectionObserver(reporting(notice), { root: scroller(), rootMargin: "150% 0px" });
  for (const file of list().children) take(file);
}

// merge takes in the files of a later load. One that has changed keeps its old lines until the new ones are here.
export function merge(files) {
  const olds = new Map([...list().children].map((file) => [file.dataset.key, file]));
  steadily(() => {
    const merged = files.map((file) => {
      const old = olds.get(file.dataset.key);
      if (!old || (old.dataset.stamp !== file.dataset.stamp && !isDrawn(old) && !old.contains(lines.current()))) {
        take(file, old);
        return file;
      }
      olds.delete(file.dataset.key);
      Object.assign(old.dataset, { index: file.dataset.index, stamp: file.dataset.stamp });
      return old;
    });
    for (const old of olds.values()) {
      if (old.contains(lines.current())) lines.leave();
      drop(old);
    }
    let next = list().firstElementChild;
    for (const file of merged) {
      if (file === next) next = file.nextElementSibling;
      else list().insertBefore(file, next);
    }
  });
}
