// Reading a diff: the list of its files, the moves through it, and the position that is kept. The server says where each move leads.

import * as files from "./files.js";
import * as lines from "./lines.js";
import { element, reporting, say, warn } from "./notice.js";
import { patch } from "./patch.js";
import { post } from "./server.js";
import * as settings from "./settings.js";

const KEEP_AFTER_MS = 400;

const part = (selector) => files.root().querySelector(selector);
const rows = () => part(".file-rows").children;
export const filterField = () => files.root()?.querySelector(".filter");
export const load = () => files.root()?.dataset.load ?? "";
export const fileHere = () => files.here()?.closest(".file");

function positionOf(stop) {
  const [hunk, line] = (stop?.dataset.at ?? "-1 0").split(" ").map(Number);
  return { Hunk: hunk, Line: line };
}

// ask has the server make a move from what is being read.
export async function ask(move, details = {}, from = files.here()) {
  const [position, file] = [positionOf(from), from?.closest(".file").dataset.key];
  const thread = from?.matches(".talk") ? from.dataset.id : undefined;
  const answer = await files.inTurn(() => post("move", { move, from: { ...position, File: files.indexOf(files.byKey(file)) }, thread, ...details }, { load: load() }));
  return answer ?? { refusal: "The diff has been closed." };
}

// goTo puts the cursor where the server has said.
export async function goTo({ at, thread, through }, block = "center") {
  // A search unfolds the file that it leads into.
  const file = await files.draw(at.File, { through, anew: at.Hunk >= 0 && !files.at(at.File)?.querySelector(".line") });
  if (!file) return;
  const place = `[data-at="${at.Hunk} ${at.Line}"]`;
  const talk = thread && `.talk[data-id="${CSS.escape(thread)}"]`;
  const stop = talk ? (file.querySelector(talk + place) ?? file.querySelector(talk)) : file.querySelector(`.line${place}`);
  if (stop) lines.moveTo(stop, stop.offsetHeight > files.scroller().clientHeight * 0.8 ? "end" : block);
  else lines.moveTo(file.firstElementChild, "start");
}

// toFile goes to the top of a file, and reads the one after it ahead.
export async function toFile(index) {
  if (!files.at(index)) return;
  await goTo({ at: { File: index, Hunk: -1, Line: 0 } });
  showList(false);
  reporting(files.fill)();
}

export const stepFile = (by) => fileHere() && toFile(files.indexOf(fileHere()) + by);

export function step(by) {
  if (files.isInSight(lines.current())) lines.step(by);
  else lines.moveTo(files.here());
}

// pick puts the cursor on what is being read, unless it is in sight.
export const pick = () => lines.moveTo(files.here(), null);

export async function end(by) {
  await toFile(by > 0 ? files.list().children.length - 1 : 0);
  if (by > 0) lines.end(by);
}

export async function stepHunk(by) {
  const from = files.here();
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  for (let file = from?.closest(".file"); file; file = files.at(files.indexOf(file) + by)) {
    if (!(file = await files.draw(files.indexOf(file)))) return;
    const starts = [...file.querySelectorAll(".lines > .code")].map((hunk) => hunk.querySelector(":scope > :is(.added, .removed)") ?? hunk.querySelector(":scope > .line"));
    const found = starts.filter((start) => !file.contains(from) || from.compareDocumentPosition(start) & side).at(by > 0 ? 0 : -1);
    if (found) return lines.moveTo(found, "center");
  }
}

export async function stepThread(by) {
  const spot = await ask("thread", { by });
  return spot.refusal ? say(spot.refusal) : goTo(spot);
}

// reshape changes what is shown of a file: more of it, less, or only what is new.
export async function reshape(move, from = files.here()) {
  if (!from) return;
  const spot = await ask(move, {}, from);
  if (spot.refusal) return warn(spot.refusal);
  const file = await files.draw(spot.at.File, { through: spot.through, anew: true });
  if (file && !files.isInSight(file.firstElementChild)) lines.moveTo(file.firstElementChild, "start");
}

export const showMore = (file) => files.draw(files.indexOf(file), { through: Number(file.dataset.through) + 1 });

// toUnviewed goes on to the next file that is yet to be viewed.
export const toUnviewed = async (file) => toFile((await ask("unviewed", { text: filterField().value }, file.firstElementChild)).at.File);

// On a narrow screen the list is a drawer.
export function showList(open = !files.root().classList.contains("listing")) {
  files.root()?.classList.toggle("listing", open);
  if (open) part("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

let sifts = 0;

// sift leaves in the list only the files whose names have the filter's words.
export async function sift() {
  const ticket = ++sifts;
  const text = filterField().value;
  const found = text.trim() && (await ask("filter", { text }));
  if (ticket !== sifts || !files.root()) return;
  for (const row of rows()) row.hidden = Boolean(found) && !found.includes(files.indexOf(row));
  part(".no-file").hidden = !found || found.length > 0;
}

export const firstListed = () => [...rows()].filter((row) => !row.hidden).map(files.indexOf)[0];

// stepListed goes to the next file that the list has, or the previous.
export function stepListed(by) {
  const listed = [...rows()].filter((row) => !row.hidden);
  const row = listed[listed.indexOf(document.activeElement) + by];
  row?.focus();
  return row && goTo({ at: { File: files.indexOf(row), Hunk: -1, Line: 0 } });
}

function markCurrent() {
  const row = fileHere() && rows()[files.indexOf(fileHere())];
  if (!row || row.ariaCurrent) return;
  // Tab stops on this row alone, and the arrows go on from it.
  Object.assign(part(".file-rows > [aria-current]") ?? {}, { ariaCurrent: null, tabIndex: -1 });
  Object.assign(row, { ariaCurrent: "true", tabIndex: 0 });
  if (row.checkVisibility()) row.scrollIntoView({ block: "nearest" });
}

let keeping = null;

// keep has the server remember the position, if it has moved.
export function keep() {
  if (keeping === null) return undefined;
  clearTimeout(keeping);
  keeping = null;
  return files.root() && files.here() && ask("keep");
}

function moved() {
  if (!files.root()) return;
  markCurrent();
  clearTimeout(keeping);
  keeping = setTimeout(reporting(keep), KEEP_AFTER_MS);
  if (!history.state?.read) history.replaceState({ ...history.state, read: true }, "");
}

document.addEventListener("cursormove", moved);

export function drawSettings() {
  files.root().classList.toggle("cut", settings.isOn("cut"));
  part("[data-do=wrap]").ariaPressed = !settings.isOn("cut");
}

// arrive begins with a diff that has just been drawn.
export function arrive() {
  files.scroller().addEventListener("scroll", moved, { passive: true });
  const { at, thread } = JSON.parse(files.root().dataset.opensAt);
  const file = files.list().firstElementChild;
  const stop = file?.querySelector(`.line[data-at="${at.Hunk} ${at.Line}"]`);
  if (stop) lines.moveTo(stop, "center");
  else if (file?.querySelector(".lines > .stop")) lines.moveTo(file.firstElementChild, "start"); // A tour can stop at a whole file.
  if (stop && thread) {
    file.querySelector(`.talk[data-id="${CSS.escape(thread)}"]`)?.scrollIntoView({ block: "nearest" });
    stop.scrollIntoView({ block: "nearest" });
  }
}

// merge takes in a later load of the same diff, and disturbs nothing that is the same.
export function merge(html) {
  const fresh = element("div", { innerHTML: html });
  const reading = fresh.querySelector(".reading");
  files.root().parentElement.querySelector(".frame").replaceWith(fresh.querySelector(".frame"));
  Object.assign(files.root().dataset, reading.dataset);
  for (const name of [".tools", ".progress", ".file-rows", ".preface", ".ending"]) patch(part(name), reading.querySelector(name).innerHTML);
  files.merge([...reading.querySelector(".stack").children]);
  markCurrent();
  if (filterField().value) reporting(sift)();
}
