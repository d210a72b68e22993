// The open heading, in one of its views. The address's fragment says which: #ID, or #ID/diff?reach=work.

import * as arrange from "./arrange.js";
import * as composer from "./composer.js";
import * as files from "./files.js";
import * as lines from "./lines.js";
import { element, reporting, say, write } from "./notice.js";
import * as outline from "./outline.js";
import * as overview from "./overview.js";
import * as proposal from "./proposal.js";
import * as reading from "./reading.js";
import { getHTML, NOT_FOUND, prefetched } from "./server.js";
import * as settings from "./settings.js";
import * as sight from "./sight.js";
import * as talks from "./talks.js";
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
// addressed has the buttons that the keys press: those of the thread at the cursor in a diff, or else the open heading's.
export const addressed = () => talks.current() ?? shown.querySelector(".frame");
export const buttonsFor = (action, holder = addressed()) => [...(holder?.querySelectorAll(`[data-action="${action}"]`) ?? [])];
export const offerFor = (action, holder) => JSON.parse(buttonsFor(action, holder)[0]?.dataset.offer ?? "null");
// seenFor returns the version that is on screen of what a request is about.
export const seenFor = ({ id, name }) => offers("[data-offer]").find(({ request }) => (id ? request.id === id : request.name === name))?.request.seen;

export function fromFragment(fragment) {
  const [, id, view = "thread", query = ""] = fragment.match(/^#?([^/]*)(?:\/(thread|diff|history|rules|fields|table|board)(?:\?(.*))?)?/);
  return { id: decodeURIComponent(id), all_done: Boolean(history.state?.all_done) && !id, view, query };
}

function fragment({ id, view, query }) {
  return `#${encodeURIComponent(id)}${view === "thread" && !query ? "" : `/${view}`}${query && `?${query}`}`;
}

// A diff that is open is loaded again from the load that it has, so that the server reads only what has changed.
function queryFor(again) {
  const diff = at.view === "diff" ? { ...settings.forServer(), ...(again ? { ...again, after: reading.load() } : { resume: Boolean(history.state?.read) }) } : {};
  return [...Object.entries({ ...cursor(), ...diff, ...(overview.isShown() && arrange.forServer()) }), ...new URLSearchParams(at.query)];
}

async function load(again) {
  const ticket = ++latest;
  try {
    const early = at.view === "diff" && !at.id && prefetched.diff;
    delete prefetched.diff;
    const html = await (early || getHTML(at.view, queryFor(again)));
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
  if (overview.isOverview(view)) {
    overview.remember(id);
    [id, all_done] = ["", false];
  }
  if (id !== at.id) news = "";
  const kept = reporting(reading.keep)();
  at = { id, all_done, view, query };
  latest++;
  const isNewEntry = how !== "browser" && !(how === "step" && history.state?.how === "step") && fragment(at) !== location.hash;
  if (isNewEntry) history.pushState({ how }, "", fragment(at));
  say("");
  outline.select(id);
  outline.fold(true);
  shown.ariaBusy = "true";
  return run(() => kept.then(arrive));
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
    files.watch();
    return moveField();
  }
  if (html === null) return undefined;
  draw(html);
  lines.leave();
  if (at.view === "thread") reveal(proposal.isShown());
  if (at.view === "diff") await complete();
  moveField();
  return document.dispatchEvent(new Event("viewchange"));
}

// complete follows a diff's first file, which comes alone, with all the others.
async function complete() {
  reading.arrive();
  shown.ariaBusy = "true";
  const opened = at;
  try {
    await redraw();
  } finally {
    if (at === opened) shown.ariaBusy = "false";
  }
}

// moveField keeps a field that is on a heading with the heading that shows. Its text stays behind as a draft.
function moveField() {
  if (!composer.row() || composer.row() === at.id || talks.find(composer.row())) return;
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
  if (news) shown.querySelector(".frame").after(element("p", { className: "news", role: "status", textContent: news }));
}

function dressEntries(thread) {
  for (const buttons of thread.querySelectorAll("[data-entry]")) {
    thread.querySelector(`.entry[id="${CSS.escape(buttons.dataset.entry)}"] > .byline`)?.append(buttons);
  }
  thread.querySelectorAll(".entry.earlier").forEach(fold);
}

document.addEventListener("filedrawn", ({ detail: file }) => {
  for (const talk of file.querySelectorAll(".talk")) {
    dressEntries(talk);
    sight.draw(talk.dataset);
  }
});

function draw(html, again) {
  const focused = document.activeElement;
  const hadFocus = shown.contains(focused) || focused === document.body;
  drawn = html;
  if (again && files.root()) {
    reading.merge(html);
  } else {
    shown.innerHTML = html;
    shown.ariaBusy = "false";
    document.body.dataset.view = at.view;
    files.watch();
    if (!files.root()) dressEntries(shown);
  }
  if (files.root()) {
    at.query = files.root().dataset.query;
    reading.drawSettings();
  }
  // The server may have picked the heading, or been asked for it by an entry's id or a prefix.
  if (frame().id !== at.id) outline.select(frame().id);
  Object.assign(at, { id: frame().id, all_done: "allDone" in frame() });
  if (location.hash !== fragment(at) || at.all_done) history.replaceState({ ...history.state, all_done: at.all_done }, "", fragment(at));
  proposal.restore();
  composer.draw();
  drawNews();
  document.dispatchEvent(new Event("panedrawn"));
  if (shown.contains(document.activeElement) && document.activeElement !== focused) return; // A form has taken its focus back.
  if (hadFocus ? !focused.isConnected || focused === document.body : !focused.checkVisibility()) (composer.isOpen() ? composer.field : overview.current() ?? body()).focus({ preventScroll: true });
}

// A heading that is dropped stays on screen, so that a key meant for it lands on no other.
export function markDropped() {
  shown.querySelector(".frame")?.classList.add("dropped");
  drawn = "";
}

// refresh draws the view again if it has changed. It leaves the scrolling alone, unless there are new words to show.
// With marksOnly, a diff's code is not read again.
export async function refresh({ marksOnly = false } = {}) {
  for (let awaited; isLoading() && awaited !== drawing; ) await Promise.allSettled([(awaited = drawing)]);
  return run(() => redraw({ marks_only: marksOnly }));
}

async function redraw(again = {}) {
  if (!files.root()) return drawAgain(again);
  const meantFor = at;
  await files.inTurn(() => at === meantFor && drawAgain(again));
  return files.fill();
}

async function drawAgain(again) {
  let html;
  try {
    html = await load(again);
  } catch (error) {
    if (error.status !== NOT_FOUND) throw error;
    return markDropped();
  }
  if (html === null || html === drawn) return;
  const before = { ...frame(), patch: proposal.describe(), menu: shown.querySelector(".frame .menu[open]")?.dataset.action };
  if (files.root()) draw(html, true);
  else drawInPlace(html);
  shown.querySelector(`.frame .menu[data-action="${before.menu}"]`)?.setAttribute("open", "");
  noteNews(before);
}

function drawInPlace(html) {
  const folds = () => [...shown.querySelectorAll("details:not(.menu)")];
  const [scroll, open] = [body()?.scrollTop ?? 0, folds().map((part) => part.open)];
  const aside = body()?.scrollLeft ?? 0;
  const restoreCursor = lines.keep();
  draw(html);
  if (folds().length === open.length) folds().forEach((part, i) => (part.open = open[i]));
  body().scrollTo(aside, scroll);
  restoreCursor();
}

function noteNews(before) {
  if (frame().version === before.version || sight.hasRead(frame())) return;
  if (frame().id === before.id) news = proposal.whatReplaced(before.patch) ?? (at.view === "thread" ? "This heading has just changed." : "This heading has changed. Its thread shows how.");
  drawNews();
  if (at.view === "thread") reveal(true);
}
