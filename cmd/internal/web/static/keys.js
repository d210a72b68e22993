// From a key to its action, by the table that the terminal UI has.

import { pickOption, run } from "./actions.js";
import { confirmation, isBusy } from "./acts.js";
import * as composer from "./composer.js";
import { reporting, say } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import * as proposal from "./proposal.js";
import { start } from "./server.js";

const NAMES = { " ": "space", Escape: "esc", PageUp: "pgup", PageDown: "pgdown" };
const FIELDS = "textarea, [type=search], #note";
const SCROLLED = "#output, .wanted";
const SCROLLING = ["up", "down", "pgup", "pgdown", "home", "end", "space"];
// Only these go on while their key is held, so that one y answers one question.
const REPEATING = ["up", "down", "page-up", "page-down", "next", "previous", "next-hunk", "previous-hunk", "new-line"];

// spell names a key as the table does. In a character, shift is already taken into account.
function spell({ key, ctrlKey, altKey, shiftKey }, altGraph) {
  const isCharacter = [...key].length === 1 && key !== " ";
  if (isCharacter && altGraph) return key;
  const name = isCharacter ? key : (NAMES[key] ?? key.replace("Arrow", "").toLowerCase());
  return `${ctrlKey ? "ctrl+" : ""}${altKey ? "alt+" : ""}${shiftKey && !isCharacter ? "shift+" : ""}${name}`;
}

function inSearch(key) {
  if (key === "esc") outline.search.value = "";
  else if (key !== "enter" && key !== "down") return undefined;
  return async () => {
    outline.list.focus();
    await outline.find();
    if (key !== "esc" && outline.end(-1)) await pane.open({ id: outline.end(-1) });
  };
}

function inMenu(menu, key) {
  const buttons = [...menu.querySelectorAll("button")];
  const step = { up: -1, down: 1 }[key];
  if (step) return () => buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
  const named = buttons.find((button) => button.textContent.toLowerCase() === key.toLowerCase());
  if (named) return () => named.click();
  if (key !== "esc") return undefined;
  return () => {
    menu.open = false;
    outline.list.focus();
  };
}

// meaning returns what a key does where the focus is, or nothing to leave it to the browser.
function meaning(key, { target, repeat }) {
  const doing = (action) => action && (() => (!repeat || REPEATING.includes(action)) && run(action));
  if (target === composer.field) return doing(start.keys.prompt[key]);
  if (target === proposal.note) return ["enter", "esc"].includes(key) && (() => outline.list.focus());
  if (target === outline.search) return inSearch(key);
  const action = start.keys[pane.at.view === "diff" ? "diff" : "thread"][key];
  if (confirmation.open) return ["yes", "no"].includes(action) && (() => repeat || confirmation.close(action));
  if (document.querySelector("dialog[open]")) return undefined;
  if (["enter", "space"].includes(key) && target.closest("a, button, input, summary")) return undefined;
  if (target.closest(SCROLLED) && SCROLLING.includes(key)) return undefined;
  if (target.closest(".request") && ["yes", "no", "option"].includes(action)) return () => say("That key answers questions. Tab reaches this request's buttons.");
  const menu = target.closest(".menu[open]");
  if (action === "option") return () => repeat || pickOption(start.keys.options.indexOf(key));
  return (menu && inMenu(menu, key)) || doing(action);
}

// Keys that come while the page waits for the server are held, in order. Otherwise, after
// an r that was too early to open the field, the letters of the answer would each be an act.
const held = [];

function release() {
  if (!isBusy()) {
    const { key, character } = held.shift();
    const target = document.activeElement;
    const act = meaning(key, { target, repeat: false });
    const wouldApply = act && proposal.isShown() && !target.matches(FIELDS) && start.keys.thread[key] === "yes";
    if (wouldApply) say("That key came before this change was shown, so nothing was applied.");
    else if (act) reporting(act)();
    else if (target === composer.field && character) composer.type(character);
    else if (target === proposal.note && character) proposal.type(character);
  }
  if (held.length > 0) setTimeout(release);
}

export function onKey(event) {
  if (event.metaKey || event.isComposing) return undefined;
  const key = spell(event, event.getModifierState("AltGraph"));
  const act = meaning(key, event);
  const character = [...event.key].length === 1 && !event.ctrlKey ? event.key : "";
  const mustWait = held.length > 0 || (isBusy() && !event.target.matches(FIELDS));
  if (mustWait && (act || character)) {
    event.preventDefault();
    if (!event.repeat && held.push({ key, character }) === 1) setTimeout(release);
    return undefined;
  }
  if (!act) return undefined;
  event.preventDefault();
  return act();
}
