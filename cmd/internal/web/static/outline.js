// The list of headings: its cursor, the walk, and what a search leaves of it.

import { getJSON, start } from "./server.js";

export const list = document.getElementById("rows");
export const search = document.getElementById("search");
const mine = document.getElementById("mine");

export const idOf = (row) => row?.id.slice("row-".length);
const rows = new Map([...list.children].map((row) => [idOf(row), row]));

let walk = start.walk;
let found = null; // the ids that the search has found, or null with no search
let cursor = null;
// The walk and the order as they were around the cursor, so that one can go on from a heading that has left them.
let around = { walk: [], order: [] };

export const has = (id) => rows.has(id);
export const titleOf = (id) =>
  [...(rows.get(id)?.querySelector(".title").childNodes ?? [])].filter((part) => part.className !== "priority").map((part) => part.textContent).join("").trim();
export const first = () => walk[0] ?? idOf(list.firstElementChild) ?? "";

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
  around = { walk, order: [...rows.keys()] };
  markCursor()?.scrollIntoView({ block: "nearest" });
}

function markCursor() {
  const row = rows.get(cursor);
  row?.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", row?.id ?? "");
  return row;
}

// beyond returns the ids after the cursor, or with a step of -1 those before it, nearest first.
function beyond(ids, step) {
  const at = ids.indexOf(cursor);
  if (at < 0) return [];
  return step > 0 ? ids.slice(at + 1) : ids.slice(0, at).reverse();
}

const isVisible = (id) => rows.has(id) && !rows.get(id).hidden;

export function neighbour(step, except = []) {
  return beyond(has(cursor) ? [...rows.keys()] : around.order, step).find((id) => isVisible(id) && !except.includes(id));
}

export const end = (step) => [...rows.keys()].filter(isVisible).at(step > 0 ? -1 : 0);

// inWalk returns the next heading that waits on the user, or the previous one. It wraps.
export function inWalk(step, except = []) {
  const waiting = new Set(walk);
  for (const id of except) waiting.delete(id);
  const near = beyond(walk.includes(cursor) ? walk : around.walk, step).find((id) => waiting.has(id));
  return near ?? [...waiting].at(step > 0 ? 0 : -1);
}

// update takes in the server's news, and keeps the row under the cursor where it is on the screen.
export function update(news) {
  const top = () => rows.get(cursor)?.getBoundingClientRect().top;
  const before = top();
  const fresh = document.createElement("ol");
  fresh.innerHTML = Object.values(news.rows).join("");
  const changed = new Map([...fresh.children].map((row) => [idOf(row), row]));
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
  walk = news.walk;
  markCursor();
  sift();
  list.scrollTop += top() - before || 0;
}

function sift() {
  const waiting = new Set(walk);
  for (const [id, row] of rows) {
    row.hidden = (mine.checked && !waiting.has(id)) || found?.has(id) === false;
  }
}

export async function find() {
  const words = search.value;
  const ids = words ? new Set(await getJSON("search", { for: words })) : null;
  if (words !== search.value) return;
  found = ids;
  sift();
}

mine.addEventListener("change", sift);
for (const filter of [mine, search]) filter.addEventListener("input", () => fold(false));
