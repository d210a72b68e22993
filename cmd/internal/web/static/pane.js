// The open heading, in one of its views. The address's fragment says which: #ID, or #ID/diff?reach=file.

import * as lines from "./lines.js";
import { say } from "./notice.js";
import * as outline from "./outline.js";
import * as proposal from "./proposal.js";
import { getHTML, NOT_FOUND } from "./server.js";
import * as writers from "./writers.js";

export const shown = document.getElementById("shown");

// How long before a key a change must have shown, for the user to have seen it.
export const REACTION_MS = 500;

export let at = { id: "", view: "thread", query: "" };
let latest = 0; // the number of the last request, since an earlier one may be answered after it
let drawn = "";
let refreshing = null; // the last refresh that was started
let unseen = null; // the version that was on screen until a moment ago

export const body = () => shown.querySelector(".body");
export const version = () => shown.querySelector(".frame")?.dataset.version;
// While another heading is on its way, the buttons on screen are not those of the one under the cursor.
export const isLoading = () => shown.ariaBusy === "true";

// asSeen gives a request the version that the user can have read.
export function asSeen(request) {
  const tooNew = unseen && unseen.id === request.id && performance.now() < unseen.until;
  return tooNew ? { ...request, version: unseen.version } : request;
}

export function fromFragment(fragment) {
  const [, id, view = "thread", query = ""] = fragment.match(/^#?([^/]*)(?:\/(diff|history|rules)(?:\?(.*))?)?/);
  return { id: decodeURIComponent(id) || outline.first(), view, query };
}

function fragment({ id, view, query }) {
  return `#${encodeURIComponent(id)}${view === "thread" ? "" : `/${view}`}${query && `?${query}`}`;
}

// A diff has its sides side by side where there is room, unless this tab has been told the opposite.
const ROOM_FOR_TWO = 1000;
const FLIPPED = "git-ws flipped";
const isFlipped = () => sessionStorage.getItem(FLIPPED) === "true";
const sides = () => (shown.clientWidth >= ROOM_FOR_TWO !== isFlipped() ? "2" : "1");

export function flipSides() {
  sessionStorage.setItem(FLIPPED, !isFlipped());
  return refresh();
}

async function load() {
  const ticket = ++latest;
  try {
    const html = await getHTML(at.view, [["id", at.id], ["sides", sides()], ...new URLSearchParams(at.query)]);
    return ticket === latest ? html : null;
  } catch (error) {
    if (ticket === latest) throw error;
    return null;
  }
}

// open shows a view. With remember, the browser's Back returns from it.
export async function open({ id, view = "thread", query = "" }, remember = false) {
  at = { id, view, query };
  if (remember) history.pushState({ followed: true }, "", fragment(at));
  say("");
  outline.select(id);
  outline.fold(true);
  return arrive();
}

// arrive draws the view that was last opened. It leaves the footer alone, where a receipt may have come meanwhile.
async function arrive() {
  const { id, view } = at;
  shown.ariaBusy = "true";
  let html;
  try {
    html = await load();
  } catch (error) {
    shown.replaceChildren(Object.assign(document.createElement("p"), { className: "note", textContent: error.message }));
    shown.ariaBusy = "false";
    drawn = "";
    return;
  }
  if (html === null) return;
  draw(html);
  unseen = null;
  lines.leave();
  at.id = shown.querySelector(".frame").dataset.id; // It may have been asked for by an entry's id, or a prefix.
  if (at.id !== id) outline.select(at.id);
  history.replaceState(history.state, "", fragment(at));
  if (shown.querySelector(".frame [data-state=CLOSING]")) shown.querySelector(".entry:last-child")?.scrollIntoView({ block: "start" });
  if (view === "diff") lines.moveTo(shown.querySelector(`.asked a[href="#${CSS.escape(at.id)}"]`)?.closest(".line"), "center");
}

// uncover puts the open heading in sight, where a narrow screen has something else in its place.
export function uncover() {
  outline.fold(true);
  if (!shown.checkVisibility()) writers.show(false);
}

// fold leaves only the title of an earlier wording in sight.
function fold(entry) {
  const rest = entry.querySelectorAll(":scope > .byline + .text ~ *");
  if (rest.length === 0) return;
  const details = entry.appendChild(document.createElement("details"));
  details.append(Object.assign(document.createElement("summary"), { textContent: "As it was asked" }), ...rest);
}

function draw(html) {
  const hadFocus = shown.contains(document.activeElement);
  shown.innerHTML = drawn = html;
  shown.ariaBusy = "false";
  for (const buttons of shown.querySelectorAll("[data-entry]")) {
    shown.querySelector(`.entry[id="${CSS.escape(buttons.dataset.entry)}"] > .byline`)?.append(buttons);
  }
  for (const mark of shown.querySelectorAll(".asked a")) mark.textContent = outline.titleOf(mark.textContent) || mark.textContent;
  shown.querySelectorAll(".entry.earlier").forEach(fold);
  proposal.restore();
  if (hadFocus) body().focus({ preventScroll: true });
}

// A heading that is dropped stays on screen, so that a key meant for it lands on no other.
export function markDropped() {
  shown.querySelector(".frame")?.classList.add("dropped");
  drawn = "";
}

// refresh draws the view again if it has changed, and leaves the scrolling and the cursor where they are.
export const refresh = () => (refreshing = redraw());

async function redraw() {
  if (isLoading()) return arrive();
  let html;
  try {
    html = await load();
  } catch (error) {
    if (error.status !== NOT_FOUND) throw error;
    return markDropped();
  }
  if (html === null || html === drawn) return;
  const before = { version: version(), scroll: body()?.scrollTop ?? 0, open: [...shown.querySelectorAll("details")].map((part) => part.open) };
  const restoreCursor = lines.keep();
  const previous = asSeen({ id: at.id, version: before.version });
  draw(html);
  const folds = shown.querySelectorAll("details");
  if (folds.length === before.open.length) folds.forEach((part, i) => (part.open = before.open[i]));
  body().scrollTop = before.scroll;
  restoreCursor();
  if (version() !== before.version) {
    // Only the thread shows all the words, so elsewhere they stay unseen.
    unseen = { ...previous, until: at.view === "thread" ? performance.now() + REACTION_MS : Infinity };
    if (at.view !== "thread") say("This heading has changed; its thread shows how.");
  }
}

// catchUp is refresh after an act of the user's own, who knows what it changed.
export async function catchUp() {
  refresh();
  // The act's own news may start a later refresh, and then that is the one that draws.
  for (let awaited; awaited !== refreshing; ) await (awaited = refreshing);
  unseen = null;
}
