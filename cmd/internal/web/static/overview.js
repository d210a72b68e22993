// The table and the board, which show every heading at once and have none open. This is their cursor.

import * as pane from "./pane.js";
import * as sight from "./sight.js";

let cursor = ""; // the id of the row or the card

export const isOverview = (view) => view === "table" || view === "board";
export const isShown = () => isOverview(pane.at.view);

const items = (within = pane.shown) => [...within.querySelectorAll("[data-item]")];
export const columns = () => [...pane.shown.querySelectorAll(".column")];
export const find = (id) => pane.shown.querySelector(`[data-item][data-id="${CSS.escape(id)}"]`);
export const current = () => find(cursor);

export const remember = (id) => (cursor = id || cursor);

// sortBy starts again at the top, where the rows are that were asked for.
export function sortBy(query) {
  cursor = "";
  return pane.open({ id: "", view: "table", query });
}

function mark(item) {
  pane.shown.querySelector("[data-item][aria-current]")?.removeAttribute("aria-current");
  item?.setAttribute("aria-current", "true");
}

export function moveTo(item) {
  if (!item) return;
  cursor = item.dataset.id;
  mark(item);
  item.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const peers = () => items(current()?.closest(".column") ?? undefined);

export const step = (by) => moveTo(peers()[current() ? peers().indexOf(current()) + by : 0]);
export const end = (by) => moveTo(peers().at(by > 0 ? -1 : 0));

// stepAside goes to the nearest column that has a card. In the table it scrolls.
export function stepAside(by) {
  const from = current()?.closest(".column");
  if (!from) return columns().length > 0 ? step(1) : pane.body().scrollBy(by * 120, 0);
  const at = columns().indexOf(from);
  const beyond = by > 0 ? columns().slice(at + 1) : columns().slice(0, at).reverse();
  const cards = beyond.map((column) => items(column)).find((all) => all.length > 0) ?? [];
  return moveTo(cards[Math.min(peers().indexOf(current()), cards.length - 1)]);
}

// A heading that has gone leaves no cursor, so that a key meant for it lands on no other.
document.addEventListener("panedrawn", () => {
  for (const item of items()) sight.draw(item.dataset);
  mark(current());
});
document.addEventListener("viewchange", () => isShown() && moveTo(current() ?? items()[0]));
