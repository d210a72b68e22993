// Joins the page's events to what they do, and arrives.

import { pickOption, rearrange, run, show, showChecks } from "./actions.js";
import { busily, markViewed, press, sendDraft } from "./acts.js";
import * as arrange from "./arrange.js";
import * as composer from "./composer.js";
import * as drafts from "./drafts.js";
import * as fields from "./fields.js";
import * as files from "./files.js";
import { onKey } from "./keys.js";
import * as lines from "./lines.js";
import { listen } from "./live.js";
import { reporting } from "./notice.js";
import * as outline from "./outline.js";
import * as overview from "./overview.js";
import * as pane from "./pane.js";
import * as proposal from "./proposal.js";
import * as reading from "./reading.js";
import { getJSON } from "./server.js";
import * as settings from "./settings.js";
import * as sight from "./sight.js";
import * as writers from "./writers.js";

// What a click does, by the first of these that it is in.
const clicks = {
  // The second half of a double click would land on the next heading.
  "[data-offer]": (button, event) => event.detail < 2 && press(button),
  "[data-viewed]:not(.file-rows *)": (button, event) => event.detail < 2 && markViewed(button.closest(".file")),
  // These act on their own hunk or file, wherever the cursor is.
  ".hunk > button": (button) => busily(() => reading.reshape("widen", button.closest(".code").querySelector(".line"))),
  ".file [data-do=more-lines]": (button) => busily(() => reading.showMore(button.closest(".file"))),
  ".file [data-do=since]": (button) => busily(() => reading.reshape("only-new", button.closest("header"))),
  ".file [data-do=fold-file]": (button) => busily(() => reading.reshape("fold", button.closest(".file").firstElementChild)),
  ".file-rows > *": (row, event) => busily(async () => {
    await reading.toFile(files.indexOf(row));
    if (event.detail > 0 || !row.checkVisibility()) pane.body().focus({ preventScroll: true });
  }),
  "[data-check]": (button) => showChecks(button.dataset.check),
  "[data-do]": (button) => run(button.dataset.do),
  ".sheet th button": (button) => overview.sortBy(button.dataset.query),
  "[data-show]": (button) => show(button.dataset.show, button.dataset.query),
  'a[href^="#"]': (link, event) => {
    if (event.ctrlKey || event.metaKey) return undefined;
    event.preventDefault();
    pane.uncover();
    return pane.open(pane.fromFragment(link.hash), "link");
  },
  "a[href^=http]": (link) => (link.target = "_blank"),
  "button[data-group]": (button) => busily(() => (arrange.groupBy(button.dataset.group), rearrange())),
  "td[data-field]": (cell) => (overview.moveTo(cell.parentElement), fields.edit(cell.parentElement.dataset.id, cell.dataset.field)),
  "[data-item]": (item) => (overview.moveTo(item), show("thread")),
  "#rows > [role=option]": (row) => pane.open({ id: outline.idOf(row) }),
  ".under > .options > li": (option, event) =>
    composer.form && event.detail < 2 && getSelection().isCollapsed && pickOption(option.dataset.option - 1, option.closest(".talk") ?? undefined),
  ".talk, .file > header": (stop) => lines.moveTo(stop, null),
  ".line": (line, event) => {
    if (!event.shiftKey && !getSelection().isCollapsed) return undefined;
    lines.click(line, event.shiftKey);
    return composer.moveTo(lines.code());
  },
};

function onClick(event) {
  const { target } = event;
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target) && !target.closest("button");
  // The field gets the focus back, so that a space does not press what was clicked.
  if (composer.isOpen() && event.detail > 0 && target.closest("button, [type=checkbox]") && !target.closest("dialog")) composer.field.focus();
  else if (files.root() && event.detail > 0 && target.closest("#pane button:not(#composer *)")) pane.body().focus({ preventScroll: true });
  sight.input(event.timeStamp);
  const selector = Object.keys(clicks).find((selector) => target.closest(selector));
  return selector && clicks[selector](target.closest(selector), event);
}

const arrive = () => pane.open(pane.fromFragment(location.hash), "browser");

document.addEventListener("click", reporting(onClick));
document.addEventListener("keydown", reporting(onKey));
window.addEventListener("popstate", reporting(arrive));
window.addEventListener("focus", drafts.sync);
window.addEventListener("resize", reporting(() => files.root() && files.root().dataset.sides !== settings.forServer().sides && pane.refresh()));
for (const filter of [arrange.search, arrange.mine, arrange.where]) {
  filter.addEventListener("input", reporting(() => {
    outline.fold(overview.isShown());
    return rearrange();
  }));
}
pane.shown.addEventListener("input", reporting(({ target }) => target.matches(".tick") && proposal.keep()));
pane.shown.addEventListener("input", reporting(({ target }) => target.matches(".filter") && reading.sift()));
composer.field?.addEventListener("input", reporting(composer.keep));
composer.assignee?.addEventListener("input", reporting(composer.assign));
composer.form?.addEventListener("submit", reporting((event) => {
  event.preventDefault();
  return sendDraft();
}));

outline.list.focus();
writers.recall();
await reporting(() => busily(async () => {
  await Promise.all([drafts.recover(), arrive(), outline.find()]);
  composer.recall();
}))();
listen();

// The user may be back from editing a file, which moves an approval on and makes a check stale.
addEventListener("focus", reporting(() => document.querySelector(".approval, [data-check]") && getJSON("look")));
