// Carrying a card to another column, with the pointer or with keys. The server says which act that is.

import { busily, confirmed, send } from "./acts.js";
import { reporting, say, warn } from "./notice.js";
import * as overview from "./overview.js";
import * as pane from "./pane.js";
import { getJSON, UNSEEN } from "./server.js";
import * as sight from "./sight.js";

const SLACK = 6; // how many pixels a click may slip before it is a drag
const EDGE = 48; // how near to the board's side a drag scrolls it

// The card as it was when it was picked up, and the column that it is over.
let carried = null;
let pressed = null; // where the pointer went down on a card
let ghost = null;

const board = () => pane.shown.querySelector(".board");
const keyOf = (part) => part?.closest(".column")?.dataset.key;

export const isCarrying = () => carried !== null;

function draw() {
  for (const column of overview.columns()) {
    const { key } = column.dataset;
    column.classList.toggle("target", carried?.to === key && key !== carried.from);
    column.classList.toggle("closed", carried?.open?.includes(key) === false && key !== carried.from);
  }
  pane.shown.querySelector(".carried")?.classList.remove("carried");
  if (carried) overview.find(carried.id)?.classList.add("carried");
}

function asDrawn(card) {
  const { id, version, open } = card.dataset;
  return { id, seen: version, group: board().dataset.group, from: keyOf(card), to: keyOf(card), open: open && JSON.parse(open), inTime: sight.wasDrawnInTime(card.dataset) };
}

export function pickUp() {
  const card = overview.current();
  if (!board() || !card) return say("There is no card to move here.");
  if (!("movable" in board().dataset)) return say("This page is read-only.");
  carried = asDrawn(card);
  draw();
  return say("Choose a column with the arrows. Enter puts the card there, and Esc leaves it.");
}

export function carry(by) {
  const column = overview.columns()[overview.columns().findIndex((other) => other.dataset.key === carried.to) + by];
  if (!column) return;
  carried.to = column.dataset.key;
  column.firstElementChild.scrollIntoView({ block: "nearest", inline: "nearest" });
  draw();
  say(carried.to === carried.from ? "Enter leaves the card where it is." : `Enter puts the card in ${column.dataset.label}.`);
}

export function letGo() {
  ghost?.remove();
  carried = pressed = ghost = null;
  draw();
  say("");
}

export async function drop() {
  const { id, seen, group, from, to, inTime } = carried;
  letGo();
  if (to === undefined || to === from) return undefined;
  if (!inTime) return warn(sight.TOO_NEW);
  let offer;
  try {
    offer = await busily(() => getJSON("regroup", { id, seen, group, from, to }));
  } catch (error) {
    if (error.status === UNSEEN) await busily(pane.refresh);
    throw error;
  }
  if (offer.confirm && !(await confirmed(offer.confirm))) return undefined;
  await send(offer.request);
  return overview.moveTo(overview.find(id));
}

function follow({ clientX: x, clientY: y }) {
  ghost.style.translate = `${x - pressed.left}px ${y - pressed.top}px`;
  const { left, right } = pane.body().getBoundingClientRect();
  pane.body().scrollBy((x > right - EDGE ? EDGE : x < left + EDGE ? -EDGE : 0) / 2, 0);
  carried.to = keyOf(document.elementFromPoint(x, y));
  draw();
}

document.addEventListener("pointerdown", (event) => {
  const card = event.target.closest(".board[data-movable] [data-item]");
  if (!card || event.button !== 0 || event.pointerType === "touch") return;
  if (carried) letGo();
  sight.input(event.timeStamp);
  const { x, y, width } = card.getBoundingClientRect();
  pressed = { card, as: asDrawn(card), x: event.clientX, y: event.clientY, left: event.clientX - x, top: event.clientY - y, width };
});

document.addEventListener("pointermove", (event) => {
  if (!pressed || (!ghost && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < SLACK)) return;
  if (!ghost) {
    carried = pressed.as;
    ghost = document.body.appendChild(pressed.card.cloneNode(true));
    ghost.classList.add("ghost");
    ghost.style.width = `${pressed.width}px`;
    overview.moveTo(overview.find(carried.id));
  }
  follow(event);
});

// The end of a drag is no click on the card.
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

document.addEventListener("pointerup", reporting(() => {
  if (!ghost) return (pressed = null);
  swallowClick();
  return drop();
}));
document.addEventListener("pointercancel", () => pressed && letGo());
document.addEventListener("panedrawn", () => carried && (board()?.dataset.group === carried.group ? draw() : letGo()));
