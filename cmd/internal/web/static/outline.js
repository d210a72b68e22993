// The list of headings: its cursor, and what a search leaves of it.

import { element } from "./notice.js";
import { getJSON } from "./server.js";
import * as sight from "./sight.js";

export const list = document.getElementById("rows");
export const search = document.getElementById("search");
export const mine = document.getElementById("mine");

export const idOf = (row) => row?.id.slice("row-".length);
const rows = new Map([...list.children].map((row) => [idOf(row), row]));

for (const [id, row] of rows) sight.learn(id, row.dataset.version, 0);

let found = null; // the ids that the search and "For me" leave, or null with neither
let drafted = [];
let cursor = null;
let orderAtCursor = []; // as it was when the cursor came, to go on from a heading that has been dropped

export const has = (id) => rows.has(id);
export const titleOf = (id) =>
  [...(rows.get(id)?.querySelector(".title").childNodes ?? [])].filter((part) => part.className !== "priority").map((part) => part.textContent).join("").trim();

// On a narrow screen the list is folded away, or else takes the place of the open heading.
const unfolder = document.getElementById("show-rows");
export const fold = (folded) => (unfolder.ariaExpanded = String(!folded));

export function toggleFolded() {
  fold(unfolder.ariaExpanded === "true");
  rows.get(cursor)?.scrollIntoView({ block: "nearest" });
}

export function select(id) {
  rows.get(cursor)?.removeAttribute("aria-selected");
  cursor = id;
  orderAtCursor = [...rows.keys()];
  markCursor()?.scrollIntoView({ block: "nearest" });
}

function markCursor() {
  const row = rows.get(cursor);
  row?.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", row?.id ?? "");
  return row;
}

const isVisible = (id) => rows.has(id) && !rows.get(id).hidden;

export const end = (step) => [...rows.keys()].filter(isVisible).at(step > 0 ? -1 : 0);

// neighbour returns the row below the cursor or, with a step of -1, above it.
export function neighbour(step) {
  const ids = has(cursor) ? [...rows.keys()] : orderAtCursor;
  const at = ids.indexOf(cursor);
  if (at < 0) return end(-step);
  return (step > 0 ? ids.slice(at + 1) : ids.slice(0, at).reverse()).find(isVisible);
}

export function markDrafts(ids) {
  for (const id of drafted) rows.get(id)?.classList.remove("drafted");
  drafted = ids;
  for (const id of drafted) rows.get(id)?.classList.add("drafted");
}

// update takes in the server's news, and keeps the row under the cursor where it is on the screen.
export function update(news) {
  const top = () => rows.get(cursor)?.getBoundingClientRect().top;
  const before = top();
  const fresh = element("ol", { innerHTML: Object.values(news.rows).join("") });
  const changed = new Map([...fresh.children].map((row) => [idOf(row), row]));
  for (const [id, row] of changed) sight.learn(id, row.dataset.version);
  const ordered = new Map(news.order.map((id) => [id, changed.get(id) ?? rows.get(id)]));
  for (const [id, row] of rows) {
    if (ordered.get(id) !== row) row.remove();
  }
  rows.clear();
  let next = list.firstElementChild;
  for (const [id, row] of ordered) {
    rows.set(id, row);
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  }
  markDrafts(drafted);
  markCursor();
  sift();
  list.scrollTop += top() - before || 0;
}

function sift() {
  for (const [id, row] of rows) row.hidden = found?.has(id) === false;
  document.getElementById("no-match").hidden = found?.size !== 0;
}

let searches = 0;

export async function find() {
  const ticket = ++searches;
  const ids = search.value.trim() || mine.checked ? new Set(await getJSON("search", { for: search.value, mine: mine.checked })) : null;
  if (ticket !== searches) return;
  found = ids;
  sift();
}
