// What each action of the key table does here.

import { busily, clean, confirmOffer, markViewed, now, press, sendDraft } from "./acts.js";
import * as arrange from "./arrange.js";
import * as board from "./board.js";
import * as composer from "./composer.js";
import * as fields from "./fields.js";
import * as files from "./files.js";
import * as find from "./find.js";
import * as forge from "./forge.js";
import * as lines from "./lines.js";
import { dismissWarning, say } from "./notice.js";
import * as outline from "./outline.js";
import * as overview from "./overview.js";
import * as pane from "./pane.js";
import * as proposal from "./proposal.js";
import * as reading from "./reading.js";
import { getJSON, post } from "./server.js";
import * as settings from "./settings.js";
import * as talks from "./talks.js";
import * as writers from "./writers.js";

const buttonFor = (action) => pane.buttonsFor(action)[0] ?? document.querySelector(`[data-action="${action}"]:not(.frame *, .talk *)`);
export const show = (view, query = "") => pane.open({ ...pane.cursor(), id: overview.current()?.dataset.id ?? pane.at.id, view, query });

const goTo = (id) => id && pane.open({ id }, "step");

const move = (by) => (lines.current() ? lines.step(by) : goTo(outline.neighbour(by)));
const end = (by) => (lines.current() ? lines.end(by) : goTo(outline.end(by)));
const toggle = (view) => show(pane.at.view === view ? "thread" : view);

const walk = (by) => busily(async () => {
  const next = await getJSON("walk", { ...pane.cursor(), by });
  return next ? pane.open(next) : say("Nothing waits on you.");
});

// rearrange draws the list, and the table or the board, as they are now filtered and grouped. It returns what is wrong with the filter.
export async function rearrange() {
  arrange.draw();
  const [trouble] = await Promise.all([outline.find(), overview.isShown() && pane.refresh()]);
  return trouble;
}

async function goToFilter() {
  if (!arrange.hasFields()) return say(fields.NONE);
  if (pane.at.view === "diff") await busily(() => show("thread"));
  outline.fold(overview.isShown());
  arrange.where.focus();
  return arrange.where.select();
}

const turnPage = (by) => pane.body()?.scrollBy(0, by * 0.85 * pane.body().clientHeight);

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
  return composer.open(proposal.isShown() ? { ...reply, ask: "Note, to go with your decision", isNote: true } : { ...reply, row: talks.current()?.dataset.id });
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

export async function showChecks(run = "") {
  const dialog = document.querySelector("dialog#checks");
  dialog.querySelector("div").innerHTML = await busily(() => getJSON("checks", { run }));
  dialog.onclick = ({ target }) => target.closest("[data-offer]") && dialog.close();
  return dialog.showModal();
}

function switchPlan() {
  const button = pane.shown.querySelector(".plan [data-show]");
  return button ? show("thread", button.dataset.query) : say("There is no plan here that has an earlier version.");
}

function goToRequest() {
  const request = document.querySelector(".request .wanted");
  return request ? request.focus() : say("No permission request waits.");
}

export function pickOption(index, holder) {
  const button = pane.buttonsFor("option", holder)[index];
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
  search: () => arrange.search.select(),
  open: () => (lines.current() ?? pane.body())?.querySelector("a")?.click(),
  back,
  quit: () => show("thread"),
  diff: () => show("diff"),
  "whole-plan": switchPlan,
  review: () => pane.open({ id: "", view: "diff" }),
  history: () => toggle("history"),
  "steer-rules": () => toggle("rules"),
  "deny-rules": () => toggle("rules"),
  "allow-rules": () => toggle("rules"),
  fields: () => toggle("fields"),
  table: () => toggle("table"),
  board: () => toggle("board"),
  set: () => fields.edit(overview.current()?.dataset.id ?? pane.addressed()?.dataset.id),
  filter: goToFilter,
  group: () => busily(() => (arrange.groupByNext(), rearrange())),
  pick: pickWorkspace,
  writer: () => writers.show(!writers.isOpen()),
  rows: outline.toggleFolded,
  help: showKeys,
  clean: () => clean(false),
  "clean-facts": () => clean(true),
  approve: () => confirmOffer("approve"),
  finish: () => confirmOffer("finish"),
  "pr-pull": forge.pull,
  "pr-push": forge.preview,
  why: showWhy,
  checks: () => showChecks(),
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

function turn(setting) {
  settings.turn(setting);
  return busily(pane.refresh);
}

// showNext turns a file that has changed since it was viewed to all of it and back. Elsewhere it shows the heading's next diff.
function showNext() {
  if (reading.fileHere()?.querySelector("[data-do=since]")) return reshape("only-new");
  const scopes = [...pane.shown.querySelectorAll(".scopes button")];
  const next = scopes[(scopes.findIndex((button) => button.ariaPressed === "true") + 1) % scopes.length];
  return next ? show("diff", next.dataset.query) : say("This file has not changed since you viewed it.");
}

function stepCommit(action) {
  const button = buttonFor(action);
  return button ? pane.open({ ...pane.cursor(), view: "diff", query: button.dataset.query }, "step") : say("This diff has no commits to step through.");
}

function onThread(action) {
  const [button] = talks.current() ? pane.buttonsFor(action) : [];
  return button ? press(button) : say("Go to a thread first.");
}

const reshape = (move) => busily(() => reading.reshape(move));

// inDiff has the actions of a diff, and those that differ there.
const inDiff = {
  up: () => reading.step(-1),
  down: () => reading.step(1),
  top: () => busily(() => reading.end(-1)),
  bottom: () => busily(() => reading.end(1)),
  right: reading.pick,
  select: () => (files.isInSight(lines.current()) ? lines.toggleSelecting() : reading.pick()),
  open: () => talks.current()?.querySelector("a").click(),
  back: () => (lines.isSelecting() ? lines.toggleSelecting() : back()),
  search: () => (document.activeElement.closest(".file-list") ? reading.filterField().select() : find.open()),
  "next-match": () => find.step(1),
  "previous-match": () => find.step(-1),
  "end-search": find.end,
  "file-list": () => reading.showList(),
  viewed: () => markViewed(reading.fileHere()),
  "side-by-side": () => turn("flipped"),
  whitespace: () => turn("space"),
  wrap: () => files.steadily(() => (settings.turn("cut"), reading.drawSettings())),
  context: () => reshape("widen"),
  widen: () => reshape("whole"),
  narrow: () => reshape("narrow"),
  "fold-file": () => reshape("fold"),
  since: showNext,
  "next-hunk": () => busily(() => reading.stepHunk(1)),
  "previous-hunk": () => busily(() => reading.stepHunk(-1)),
  "next-file": () => busily(() => reading.stepFile(1)),
  "previous-file": () => busily(() => reading.stepFile(-1)),
  "next-thread": () => busily(() => reading.stepThread(1)),
  "previous-thread": () => busily(() => reading.stepThread(-1)),
  "next-commit": () => stepCommit("next-commit"),
  "previous-commit": () => stepCommit("previous-commit"),
  "reword-thread": () => onThread("reword"),
  "drop-thread": () => onThread("drop"),
};

// inOverview has the actions that differ in the table and on the board.
const inOverview = {
  up: () => overview.step(-1),
  down: () => overview.step(1),
  top: () => overview.end(-1),
  bottom: () => overview.end(1),
  left: () => overview.stepAside(-1),
  right: () => overview.stepAside(1),
  open: () => show("thread"),
  select: board.pickUp,
};

// whileCarrying has all that a key can do while a card is picked up. Any other puts it back.
const whileCarrying = { left: () => board.carry(-1), right: () => board.carry(1), open: board.drop, select: board.drop };

// run does an action. One that is not listed presses the button, or opens the menu, that the server drew for it.
export function run(action) {
  if (board.isCarrying()) return (whileCarrying[action] ?? board.letGo)();
  if (overview.isShown() && action in inOverview) return inOverview[action]();
  if (files.root() && action in inDiff) {
    dismissWarning();
    return inDiff[action]();
  }
  if (action in actions) return actions[action]();
  const button = buttonFor(action);
  if (button?.matches(".menu")) return openMenu(button);
  return button ? press(button) : say("That key does nothing here.");
}

// showKeys opens on the everyday keys. Asked again it adds the others, and then it closes.
function showKeys() {
  const help = document.querySelector("dialog#help");
  const more = help.querySelector("details");
  if (help.open && more.open) return help.close();
  more.open = help.open;
  return help.open ? more.scrollIntoView() : help.showModal();
}
