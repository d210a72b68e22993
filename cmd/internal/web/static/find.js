// The search in a diff. The server finds the matches, since a long diff is drawn in parts.

import { busily } from "./acts.js";
import * as lines from "./lines.js";
import { warn } from "./notice.js";
import * as pane from "./pane.js";

export const field = document.getElementById("diff-search");

const ANSWERS = ["yes", "no", "option", "what", "answer"];

const showDiff = (query) => busily(() => pane.open({ ...pane.cursor(), view: "diff", query }, "step"));

export function open() {
  field.hidden = false;
  field.select();
  field.focus();
}

// inField returns what a key does in the field, or nothing for one that types.
export function inField(key) {
  if (key !== "enter" && key !== "esc") return undefined;
  return () => {
    const query = pane.body()?.dataset.sameDiff;
    pane.body()?.focus();
    return key === "enter" && query ? showDiff(`${query}&find=${encodeURIComponent(field.value)}`) : undefined;
  };
}

field.addEventListener("blur", () => (field.hidden = true));

// instead returns what a key does in a diff in place of its action: it steps through a search, or answers nothing that is out of sight.
export function instead(action) {
  const search = pane.shown.querySelector(".found");
  if (search && ["no", "note", "back"].includes(action)) {
    const button = search.querySelector(`[data-match=${action}]`);
    return () => button && showDiff(button.dataset.query);
  }
  const away = ANSWERS.includes(action) && lines.whyAway();
  return away ? () => warn(away) : undefined;
}
