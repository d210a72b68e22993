// Keeping up with the workspace, by server-sent events.

import * as arrange from "./arrange.js";
import * as drafts from "./drafts.js";
import { reporting, write } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import { holdBack, patch } from "./patch.js";
import { address, start, STOPPED } from "./server.js";
import * as writers from "./writers.js";

const parts = { header: document.getElementById("header"), requests: document.getElementById("requests"), writers: writers.cards, groupings: arrange.choices };
const trouble = document.getElementById("trouble");

const RETRY_MS = 2000;

let stamp = start.stamp;
let source = null;
let watchesCode = false;

// An edit moves an open diff, and makes a check stale.
const needsCode = () => pane.at.view === "diff" || parts.header.querySelector("[data-check]") !== null;
const followCode = () => source && watchesCode !== needsCode() && listen();

function showTrouble(text) {
  write(trouble, text);
  trouble.hidden = !text;
}

function drawParts(drawn) {
  for (const [name, html] of Object.entries(drawn)) patch(parts[name], html);
  holdBack();
  const checks = pane.shown.querySelector("p.checks");
  if (checks) patch(checks, parts.header.querySelector(".checks")?.innerHTML ?? "");
  followCode();
  arrange.draw();
  const waiting = Number(parts.header.querySelector("[data-waiting]").dataset.waiting);
  document.title = `${waiting ? `(${waiting}) ` : ""}${start.workspace} · git ws`;
}

function followRename(name) {
  start.workspace = name;
  history.replaceState(history.state, "", `?w=${encodeURIComponent(name)}${location.hash}`);
}

let following = null;
let isBehind = false;

// followChange loads the diff again. Edits that come meanwhile make for one more load, however many they are.
function followChange() {
  isBehind = true;
  following ??= reporting(async () => {
    while (isBehind && pane.at.view === "diff") {
      isBehind = false;
      await pane.refresh();
    }
  })().then(() => (following = null));
}

async function take({ data }) {
  const news = JSON.parse(data);
  showTrouble(news.trouble ?? "");
  if (news.workspace && news.workspace !== start.workspace) followRename(news.workspace);
  if (news.parts) drawParts(news.parts);
  if (news.output) writers.addOutput(news.output);
  if (news.moved) followChange();
  if (!news.outline) return;
  stamp = news.outline.stamp;
  outline.update(news.outline);
  const { id } = pane.at;
  drafts.sync();
  if (id && !outline.has(id)) pane.markDropped();
  else await pane.refresh();
  await outline.find();
}

// A hidden tab does not listen: a browser has only six connections for all the tabs of one server.
export function listen() {
  source?.close();
  if (document.hidden) return;
  watchesCode = needsCode();
  source = new EventSource(address("events", { stamp, writers: writers.isOpen(), code: watchesCode }));
  source.onopen = writers.clearOutput; // Each connection sends it from the start.
  source.onmessage = reporting(take);
  source.onerror = () => {
    source.close(); // Left to itself it would ask again from the stamp that it first had.
    if (trouble.hidden) showTrouble(STOPPED);
    setTimeout(listen, RETRY_MS);
  };
}

document.addEventListener("visibilitychange", listen);
document.addEventListener("changemoved", followChange);
document.addEventListener("viewchange", followCode);
document.addEventListener("writerstoggle", () => source && listen());
