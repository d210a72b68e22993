// How this tab filters and groups the headings: in the outline, the table and the board alike.

import { start } from "./server.js";

export const search = document.getElementById("search");
export const mine = document.getElementById("mine");
export const where = document.getElementById("where");
export const choices = document.getElementById("groupings");
const bar = document.getElementById("arrange");

const KEPT = `git-ws ${start.store} arrangement`;
const kept = JSON.parse(sessionStorage.getItem(KEPT)) ?? { where: "", group: "" };

let { group } = kept;
where.value = kept.where;

const groupings = () => [...choices.querySelectorAll("[data-group]")];

export const hasFields = () => Boolean(choices.querySelector("[data-has-fields]"));
export const forServer = () => ({ for: search.value, mine: mine.checked, where: where.value, group });
export const isPlain = () => !search.value.trim() && !mine.checked && !where.value.trim() && !group;

// A board always has columns, so there it goes by state until something else is chosen.
const inForce = () => group || (document.body.dataset.view === "board" ? "state" : "");

// draw shows what is chosen. A grouping by a field that has gone is given up.
export function draw() {
  if (!groupings().some((button) => button.dataset.group === group)) group = "";
  if (!hasFields()) where.value = "";
  for (const button of groupings()) button.ariaPressed = String(button.dataset.group === inForce());
  where.hidden = !hasFields();
  bar.hidden = !hasFields() && !group;
  sessionStorage.setItem(KEPT, JSON.stringify({ where: where.value, group }));
}

export function groupBy(name) {
  group = name;
  draw();
}

export function groupByNext() {
  const names = groupings().map((button) => button.dataset.group);
  groupBy(names[(names.indexOf(inForce()) + 1) % names.length]);
}

draw();
document.addEventListener("panedrawn", draw);
