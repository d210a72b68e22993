// Joins the page's events to what they do, and arrives.

import { pickOption, run, show } from "./actions.js";
import { press, sendDraft } from "./acts.js";
import * as composer from "./composer.js";
import { onKey } from "./keys.js";
import * as lines from "./lines.js";
import { listen } from "./live.js";
import { reporting } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import * as proposal from "./proposal.js";
import * as writers from "./writers.js";

// What a click does, by the first of these that it is in.
const clicks = {
  // The second half of a double click would land on the next heading.
  "[data-request]": (button, event) => event.detail < 2 && press(button),
  "[data-do]": (button) => run(button.dataset.do),
  "[data-show]": (button) => show(button.dataset.show, button.dataset.query),
  'a[href^="#"]': (link, event) => {
    if (event.ctrlKey || event.metaKey) return undefined;
    event.preventDefault();
    pane.uncover();
    return pane.open(pane.fromFragment(link.hash), true);
  },
  "a[href^=http]": (link) => (link.target = "_blank"),
  "#rows > li": (row) => pane.open({ id: outline.idOf(row) }),
  ".under > .options > li": (option, event) => composer.form && event.detail < 2 && getSelection().isCollapsed && pickOption(option.dataset.option - 1),
  ".line": (line, event) => (event.shiftKey || getSelection().isCollapsed) && lines.click(line, event.shiftKey),
};

function onClick(event) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
  const selector = Object.keys(clicks).find((selector) => event.target.closest(selector));
  return selector && clicks[selector](event.target.closest(selector), event);
}

const arrive = reporting(() => pane.open(pane.fromFragment(location.hash)));

document.addEventListener("click", reporting(onClick));
document.addEventListener("keydown", reporting(onKey));
window.addEventListener("popstate", arrive);
outline.search.addEventListener("input", reporting(outline.find));
document.getElementById("pane").addEventListener("input", reporting(proposal.keep));
composer.field?.addEventListener("input", reporting(composer.keep));
composer.form?.addEventListener("submit", reporting((event) => {
  event.preventDefault();
  return sendDraft();
}));

outline.list.focus();
composer.recall();
writers.recall();
await arrive();
listen();
