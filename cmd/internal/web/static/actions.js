// What each action of the key table does here.

import { busily, clean, confirmOffer, now, press, sendDraft } from "./acts.js";
import * as composer from "./composer.js";
import * as find from "./find.js";
import * as lines from "./lines.js";
import { say } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import * as proposal from "./proposal.js";
import { getJSON, post } from "./server.js";
import * as writers from "./writers.js";

const buttonFor = (action) => document.querySelector(`[data-action="${action}"]`);
export const show = (view, query = "") => pane.open({ ...pane.cursor(), view, query });

const goTo = (id) => id && pane.open({ id }, "step");
const inCode = () => pane.at.view === "diff" || lines.current();

const move = (by) => (inCode() ? lines.step(by) : goTo(outline.neighbour(by)));
const end = (by) => (inCode() ? lines.end(by) : goTo(outline.end(by)));
const toggle = (view) => show(pane.at.view === view ? "thread" : view);

const walk = (by) => busily(async () => {
  const next = await getJSON("walk", { ...pane.cursor(), by });
  return next ? pane.open(next) : say("Nothing waits on you.");
});

// turnPage scrolls, and at either end of a long diff goes on to the lines beyond.
function turnPage(by) {
  const body = pane.body();
  if (!body) return;
  const before = body.scrollTop;
  body.scrollBy(0, by * 0.85 * body.clientHeight);
  if (body.scrollTop === before) body.querySelector(`[data-turn="${by}"]`)?.click();
}

function widen(by) {
  const reaches = [...pane.shown.querySelectorAll(".reaches [data-show]:not([data-action])")];
  reaches[reaches.findIndex((button) => button.ariaPressed === "true") + by]?.click();
}

function back() {
  if (pane.at.view !== "thread") return show("thread");
  if (lines.current()) return lines.leave();
  if (history.state?.how === "link") history.back();
}

function openMenu(menu) {
  pane.uncover();
  menu.open = true;
  menu.querySelector("button").focus();
}

// A note is the heading's draft, in a field that sends nothing by itself.
function writeNote() {
  const reply = pane.offerFor("answer");
  if (!reply) return say("There is no heading to write a note on.");
  return composer.open(proposal.isShown() ? { ...reply, ask: "Note, to go with your decision", isNote: true } : reply);
}

function pickWorkspace() {
  const other = document.querySelector(".workspaces a:not([aria-current])");
  return other ? other.focus() : say("There is no other workspace.");
}

async function showWhy() {
  const code = lines.code();
  if (!code) return say("Put the cursor on a line of code first.");
  const dialog = document.querySelector("dialog#why");
  dialog.querySelector("div").innerHTML = await busily(() => post("why", code));
  dialog.onclick = ({ target }) => target.closest("a") && dialog.close();
  return dialog.showModal();
}

function goToRequest() {
  const request = document.querySelector(".request .wanted");
  return request ? request.focus() : say("No permission request waits.");
}

export function pickOption(index) {
  const button = pane.shown.querySelectorAll("[data-action=option]")[index];
  return button ? press(button) : say("There is no such option here.");
}

const actions = {
  up: () => move(-1),
  down: () => move(1),
  top: () => end(-1),
  bottom: () => end(1),
  left: lines.leave,
  right: lines.enter,
  select: lines.toggleSelecting,
  "page-up": () => turnPage(-1),
  "page-down": () => turnPage(1),
  next: () => walk(1),
  previous: () => walk(-1),
  search: () => (pane.at.view === "diff" ? find.open() : outline.search.select()),
  open: () => (lines.current() ?? pane.body())?.querySelector("a")?.click(),
  back,
  quit: () => show("thread"),
  diff: () => show("diff"),
  history: () => toggle("history"),
  "steer-rules": () => toggle("rules"),
  "deny-rules": () => toggle("rules"),
  "allow-rules": () => toggle("rules"),
  "side-by-side": pane.flipSides,
  widen: () => widen(1),
  narrow: () => widen(-1),
  since: () => buttonFor("since")?.click(),
  "next-hunk": () => lines.leap(".code", 1),
  "previous-hunk": () => lines.leap(".code", -1),
  "next-file": () => lines.leap(".file", 1),
  "previous-file": () => lines.leap(".file", -1),
  pick: pickWorkspace,
  writer: () => writers.show(!writers.isOpen()),
  rows: outline.toggleFolded,
  help: () => document.querySelector("dialog#help").showModal(),
  clean: () => clean(false),
  "clean-facts": () => clean(true),
  approve: () => confirmOffer("approve"),
  finish: () => confirmOffer("finish"),
  why: showWhy,
  request: goToRequest,
  tick: proposal.tick,
  note: writeNote,
  discard: composer.discard,
  now: () => now.click(),
  "drop-at-once": () => buttonFor("drop") && press(buttonFor("drop"), { atOnce: true }),
  accept: () => (buttonFor("accept") ? press(buttonFor("accept")) : document.querySelector(".pulled button")?.focus()),
  send: sendDraft,
  cancel: composer.close,
  "new-line": () => composer.type("\n"),
};

// run does an action. One that is not listed presses the button, or opens the menu, that the server drew for it.
export function run(action) {
  if (action in actions) return actions[action]();
  const button = buttonFor(action);
  if (button?.matches(".menu")) return openMenu(button);
  return button ? press(button) : say("That key does nothing here.");
}
