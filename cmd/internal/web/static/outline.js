// The list of headings: its cursor, its groups, and what a search leaves of it.

import * as arrange from "./arrange.js";
import { element } from "./notice.js";
import { getJSON } from "./server.js";
import * as sight from "./sight.js";

export const list = document.getElementById("rows");

export const idOf = (row) => row?.id.slice("row-".length);
const rows = new Map([...list.children].map((row) => [idOf(row), row]));

for (const [id, row] of rows) sight.learn(id, row.dataset.version, 0);

let inFile = [...rows.keys()];
let groups = null; // the ids that the search and the filters leave, by group, or null with none of those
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
  const before = cursorTop();
  const fresh = element("ol", { innerHTML: Object.values(news.rows).join("") });
  const changed = new Map([...fresh.children].map((row) => [idOf(row), row]));
  for (const [id, row] of changed) sight.learn(id, row.dataset.version);
  const ordered = new Map(news.order.map((id) => [id, changed.get(id) ?? rows.get(id)]));
  for (const [id, row] of rows) {
    if (ordered.get(id) !== row) row.remove();
  }
  inFile = news.order;
  place(ordered);
  markDrafts(drafted);
  markCursor();
  list.scrollTop += cursorTop() - before || 0;
}

const cursorTop = () => (isVisible(cursor) ? rows.get(cursor).getBoundingClientRect().top : undefined);

function labelFor({ label, ids }) {
  const item = element("li", { className: "group", role: "presentation", textContent: label });
  item.append(element("span", { className: "size", textContent: ids.length }));
  return item;
}

// place puts the rows in the order of their groups, or else of the file, and hides those that are in none.
function place(all) {
  const found = groups && new Set(groups.flatMap(({ ids }) => ids));
  const labelled = groups?.filter(({ label, ids }) => label && ids.length > 0) ?? [];
  const labels = new Map(labelled.map((group) => [group.ids[0], labelFor(group)]));
  list.querySelectorAll(":scope > .group").forEach((label) => label.remove());
  rows.clear();
  let next = list.firstElementChild;
  for (const id of new Set([...labelled.flatMap(({ ids }) => ids), ...inFile])) {
    if (labels.has(id)) list.insertBefore(labels.get(id), next);
    const row = all.get(id);
    if (!row) continue;
    rows.set(id, row);
    row.hidden = found?.has(id) === false;
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  }
  document.getElementById("no-match").hidden = found?.size !== 0;
}

let searches = 0;

// find arranges the list as this tab has chosen. It returns why the filter could not be used, if it could not.
export async function find() {
  const ticket = ++searches;
  const answer = arrange.isPlain() ? { groups: null } : await getJSON("search", arrange.forServer());
  if (ticket !== searches) return undefined;
  arrange.where.ariaInvalid = String(Boolean(answer.trouble));
  if (!groups && !answer.groups) return undefined;
  const before = cursorTop();
  groups = answer.groups;
  place(new Map(rows));
  list.scrollTop += cursorTop() - before || 0;
  return answer.trouble;
}
