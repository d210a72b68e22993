// The open heading, in one of its views. The address's fragment says which: #ID, or #ID/diff?reach=file.

import * as composer from "./composer.js";
import * as lines from "./lines.js";
import { element, say, write } from "./notice.js";
import * as outline from "./outline.js";
import * as proposal from "./proposal.js";
import { getHTML, NOT_FOUND } from "./server.js";
import * as sight from "./sight.js";
import * as writers from "./writers.js";

export const shown = document.getElementById("shown");

// With no id, the server says which heading to open.
export let at = { id: "", all_done: false, view: "thread", query: "" };
let latest = 0; // the number of the last request, since an earlier one may be answered after it
let drawn = "";
let drawing = null; // the last drawing that was started
let news = ""; // what others have done to the heading while it was open

export const body = () => shown.querySelector(".body");
const frame = () => shown.querySelector(".frame")?.dataset ?? {};
export const cursor = () => ({ id: at.id, all_done: at.all_done });
// While another heading is on its way, the buttons on screen are not those of the one under the cursor.
export const isLoading = () => shown.ariaBusy === "true";

const offers = (selector) => [...document.querySelectorAll(selector)].map((button) => JSON.parse(button.dataset.offer));
export const offerFor = (action) => offers(`#shown button[data-action="${action}"]`)[0];
// seenFor returns the version that is on screen of what a request is about.
export const seenFor = ({ id, name }) => offers("[data-offer]").find(({ request }) => (id ? request.id === id : request.name === name))?.request.seen;

export function fromFragment(fragment) {
  const [, id, view = "thread", query = ""] = fragment.match(/^#?([^/]*)(?:\/(diff|history|rules)(?:\?(.*))?)?/);
  return { id: decodeURIComponent(id), all_done: Boolean(history.state?.all_done) && !id, view, query };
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
    const html = await getHTML(at.view, [...Object.entries(cursor()), ["sides", sides()], ...new URLSearchParams(at.query)]);
    return ticket === latest ? html : null;
  } catch (error) {
    if (ticket === latest) throw error;
    return null;
  }
}

// run starts a drawing, and waits for whichever is the last, since only that one draws.
async function run(draw) {
  drawing = draw();
  for (let awaited; awaited !== drawing; ) await (awaited = drawing);
}

// open shows a view, which the browser's Back returns from. How says what led there: a run of
// steps through the list is one move, and what the browser itself has gone to is none.
export function open({ id, all_done = false, view = "thread", query = "" }, how = "move") {
  if (id !== at.id) news = "";
  at = { id, all_done, view, query };
  const isNewEntry = how !== "browser" && !(how === "step" && history.state?.how === "step") && fragment(at) !== location.hash;
  if (isNewEntry) history.pushState({ how }, "", fragment(at));
  say("");
  outline.select(id);
  outline.fold(true);
  return run(arrive);
}

// arrive draws the view that was last opened. It leaves the footer alone, where a receipt may have come meanwhile.
async function arrive() {
  shown.ariaBusy = "true";
  let html;
  try {
    html = await load();
  } catch (error) {
    shown.replaceChildren(element("p", { className: "note" }));
    write(shown.firstChild, error.message);
    shown.ariaBusy = "false";
    drawn = "";
    return moveField();
  }
  if (html === null) return undefined;
  draw(html);
  lines.leave();
  moveField();
  if (at.view === "thread") reveal(proposal.isShown());
  if (at.view === "diff") lines.arrive(at.id);
}

// moveField keeps a field that is on a heading with the heading that shows. Its text stays behind as a draft.
function moveField() {
  if (!composer.row() || composer.row() === at.id) return;
  if (offerFor("answer")) composer.open(offerFor("answer"));
  else composer.close();
}

// uncover puts the open heading in sight, where a narrow screen has something else in its place.
export function uncover() {
  outline.fold(true);
  if (!shown.checkVisibility()) writers.show(false);
}

// newest returns what the writer said last, unless that is the question itself.
function newest() {
  const entry = shown.querySelector(".entry.newest");
  return entry ?? (news && shown.querySelector(".under > .proposal"));
}

function scrollToNewest() {
  if (newest()) newest().scrollIntoView({ block: "nearest" });
  else body()?.scrollTo(0, 0);
}

// reveal scrolls to the newest words of the thread, and notes that they have been on screen.
function reveal(needsTime) {
  if (!at.id || !shown.checkVisibility()) return;
  scrollToNewest();
  sight.show(frame(), needsTime);
}

// A picture takes its room late, and can push the newest words out of sight.
shown.addEventListener("load", () => newest() && scrollToNewest(), { capture: true });

export const isInSight = () => shown.checkVisibility() && sight.hasRead(frame());

export async function bringIntoSight() {
  const wasInSight = isInSight() && at.view === "thread";
  uncover();
  if (at.view !== "thread") await open(cursor());
  reveal(true);
  if (!wasInSight) sight.restart();
}

export function dismissNews() {
  news = "";
  shown.querySelector(".news")?.remove();
}

// fold leaves only the title of an earlier wording in sight.
function fold(entry) {
  const rest = entry.querySelectorAll(":scope > .byline + .text ~ *");
  if (rest.length > 0) entry.appendChild(element("details")).append(element("summary", { textContent: "As it was asked" }), ...rest);
}

function drawNews() {
  shown.querySelector(".news")?.remove();
  if (news) body().before(element("p", { className: "news", role: "status", textContent: news }));
}

function draw(html) {
  const hadFocus = shown.contains(document.activeElement) || document.activeElement === document.body;
  shown.innerHTML = drawn = html;
  shown.ariaBusy = "false";
  for (const buttons of shown.querySelectorAll("[data-entry]")) {
    shown.querySelector(`.entry[id="${CSS.escape(buttons.dataset.entry)}"] > .byline`)?.append(buttons);
  }
  for (const mark of shown.querySelectorAll(".asked a")) mark.textContent = outline.titleOf(mark.textContent) || mark.textContent;
  shown.querySelectorAll(".entry.earlier").forEach(fold);
  // The server may have picked the heading, or been asked for it by an entry's id or a prefix.
  if (frame().id !== at.id) outline.select(frame().id);
  Object.assign(at, { id: frame().id, all_done: "allDone" in frame() });
  if (location.hash !== fragment(at) || at.all_done) history.replaceState({ ...history.state, all_done: at.all_done }, "", fragment(at));
  proposal.restore();
  composer.draw();
  drawNews();
  if (hadFocus) (composer.isOpen() ? composer.field : body()).focus({ preventScroll: true });
}

// A heading that is dropped stays on screen, so that a key meant for it lands on no other.
export function markDropped() {
  shown.querySelector(".frame")?.classList.add("dropped");
  drawn = "";
}

// refresh draws the view again if it has changed. It leaves the scrolling alone, unless there are new words to show.
export const refresh = () => run(isLoading() ? arrive : redraw);

async function redraw() {
  let html;
  try {
    html = await load();
  } catch (error) {
    if (error.status !== NOT_FOUND) throw error;
    return markDropped();
  }
  if (html === null || html === drawn) return;
  const folds = () => [...shown.querySelectorAll("details:not(.menu)")];
  const before = {
    ...frame(), scroll: body()?.scrollTop ?? 0, patch: proposal.describe(),
    open: folds().map((part) => part.open), menu: shown.querySelector(".menu[open]")?.dataset.action,
  };
  const restoreCursor = lines.keep();
  draw(html);
  if (folds().length === before.open.length) folds().forEach((part, i) => (part.open = before.open[i]));
  shown.querySelector(`.menu[data-action="${before.menu}"]`)?.setAttribute("open", "");
  body().scrollTop = before.scroll;
  restoreCursor();
  if (frame().version === before.version || sight.hasRead(frame())) return;
  if (frame().id === before.id) news = proposal.whatReplaced(before.patch) ?? (at.view === "thread" ? "This heading has just changed." : "This heading has changed. Its thread shows how.");
  drawNews();
  if (at.view === "thread") reveal(true);
}
