// From a key to its action, by the table that the terminal UI has.

import { pickOption, rearrange, run } from "./actions.js";
import { busily, confirmation, isBusy, press } from "./acts.js";
import * as arrange from "./arrange.js";
import * as composer from "./composer.js";
import * as find from "./find.js";
import { reporting, say, warn } from "./notice.js";
import * as outline from "./outline.js";
import * as overview from "./overview.js";
import * as pane from "./pane.js";
import * as reading from "./reading.js";
import { start } from "./server.js";
import * as sight from "./sight.js";
import * as talks from "./talks.js";

const NAMES = { " ": "space", Escape: "esc", PageUp: "pgup", PageDown: "pgdown" };
const FIELDS = "textarea, [type=search], .declare *";
const CONTROLS = "a, button, input, select, summary";
const COMPOSING = 229; // Safari gives this key code to the Enter that ends an input method's composition.
const SCROLLED = "#output, .wanted";
const SCROLLING = ["up", "down", "pgup", "pgdown", "home", "end", "space"];
// Only these go on while their key is held, so that one y answers one question.
const REPEATING = ["up", "down", "page-up", "page-down", "next", "previous", "next-hunk", "previous-hunk", "next-file", "previous-file", "new-line"];
const ANSWERS = ["yes", "no", "option", "what", "answer"];

// spell names a key as the table does. In a character, shift is already taken into account.
function spell({ key, ctrlKey, altKey, shiftKey }, altGraph) {
  const isCharacter = [...key].length === 1 && key !== " ";
  if (isCharacter && altGraph) return key;
  const name = isCharacter ? key : (NAMES[key] ?? key.replace("Arrow", "").toLowerCase());
  return `${ctrlKey ? "ctrl+" : ""}${altKey ? "alt+" : ""}${shiftKey && !isCharacter ? "shift+" : ""}${name}`;
}

// In the search and in the filter by values, Enter goes to the first heading that is left. The filter's Down opens its choices.
function inSearch(field, key) {
  if (key === "esc") field.value = "";
  else if (key !== "enter" && (key !== "down" || field.list)) return undefined;
  return () => busily(async () => {
    const trouble = await rearrange();
    if (trouble && field === arrange.where) return warn(trouble);
    if (overview.isShown()) return (say(""), pane.body().focus(), overview.current() ? overview.moveTo(overview.current()) : overview.step(1));
    outline.list.focus();
    if (key !== "esc" && outline.end(-1)) await pane.open({ id: outline.end(-1) });
  });
}

// From the filter of a diff's files, Enter goes to the first that is left.
function inFilter(key) {
  if (key === "esc") reading.filterField().value = "";
  else if (key !== "enter" && key !== "down") return undefined;
  return () => busily(async () => {
    pane.body().focus();
    await reading.sift();
    if (key !== "esc") await reading.toFile(reading.firstListed());
  });
}

// In a menu, a letter picks the choice that it is the whole name of, or else goes to one that starts with it.
function inMenu(menu, key) {
  const buttons = [...menu.querySelectorAll("button")];
  const nameOf = (button) => button.textContent.toLowerCase();
  const step = { up: -1, down: 1 }[key];
  if (step) return () => buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
  if (key === "esc") return () => closeMenu(menu);
  if ([...key].length > 1) return undefined;
  const named = buttons.find((button) => nameOf(button) === key.toLowerCase() && button.dataset.offer);
  return named ? () => press(named) : () => buttons.find((button) => nameOf(button).startsWith(key.toLowerCase()))?.focus();
}

function closeMenu(menu) {
  menu.open = false;
  (composer.isOpen() ? composer.field : pane.at.view === "diff" ? pane.body() : outline.list).focus();
}

// While the field is open, what is typed goes there, wherever a click has left the focus.
function besideField(key, target, doing) {
  if (key === "space" || [...key].length === 1) return target === composer.assignee ? undefined : () => composer.type(key === "space" ? " " : key);
  if (key === "backspace") composer.field.focus();
  return doing(start.keys.prompt[key]);
}

// meaning returns what a key does where the focus is, or nothing to leave it to the browser.
function meaning(key, { target, repeat }) {
  const doing = (action) => action && (() => (!repeat || REPEATING.includes(action)) && run(action));
  const action = start.keys[pane.at.view === "diff" ? "diff" : "thread"][key];
  if (confirmation.open) return ["yes", "no"].includes(action) && (() => repeat || confirmation.close(action));
  if (action === "help" && document.querySelector("dialog#help[open]")) return doing(action);
  if (document.querySelector("dialog[open]")) return undefined;
  if (target === composer.field) return doing(start.keys.prompt[key]);
  if (target === arrange.search || target === arrange.where) return inSearch(target, key);
  if (target.closest(".declare")) return key === "esc" ? () => pane.body().focus() : undefined;
  if (target === find.field) return find.inField(key);
  if (target === reading.filterField()) return inFilter(key);
  const menu = document.querySelector(".menu[open]");
  if (menu) return inMenu(menu, key);
  if (["enter", "space"].includes(key) && target.closest(CONTROLS)) return undefined;
  if (composer.isOpen()) return besideField(key, target, doing);
  if (target.closest(SCROLLED) && SCROLLING.includes(key)) return undefined;
  if (target.closest(".request") && ["yes", "no", "option"].includes(action)) return () => say("That key answers questions. Tab reaches this request's buttons.");
  if (target.closest(".file-rows") && ["up", "down"].includes(action)) return () => busily(() => reading.stepListed(action === "up" ? -1 : 1));
  const away = ANSWERS.includes(action) && talks.whyAway();
  const picking = () => repeat || pickOption(start.keys.options.indexOf(key));
  return find.instead(action) ?? (away ? () => warn(away) : action === "option" ? picking : doing(action));
}

// Keys that come while the page waits for the server are held, in order. Otherwise, after
// an r that was too early to open the field, the letters of the answer would each be an act.
const held = [];

function release() {
  if (!isBusy()) {
    const { key, character, time } = held.shift();
    const target = document.activeElement;
    const act = meaning(key, { target, repeat: false });
    sight.input(time);
    if (act) reporting(act)();
    else if (target === composer.field && character) composer.type(character);
    else if (["search", "text"].includes(target.type) && character) typeInSearch(target, character);
  }
  if (held.length > 0) setTimeout(release);
}

function typeInSearch(field, character) {
  field.setRangeText(character, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function onKey(event) {
  if (!event.key || event.metaKey || event.isComposing || event.keyCode === COMPOSING) return undefined;
  const key = spell(event, event.getModifierState("AltGraph"));
  const act = meaning(key, event);
  const character = [...event.key].length === 1 && !event.ctrlKey ? event.key : "";
  const mustWait = held.length > 0 || (isBusy() && (act || !event.target.matches(FIELDS)));
  if (mustWait && (act || character)) {
    event.preventDefault();
    if (!event.repeat && held.push({ key, character, time: event.timeStamp }) === 1) setTimeout(release);
    return undefined;
  }
  if (!act) return undefined;
  event.preventDefault();
  sight.input(event.timeStamp);
  return act();
}
