// Keeping up with the workspace, by server-sent events.

import { reporting } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import { holdBack, patch } from "./patch.js";
import { address, start } from "./server.js";
import * as writers from "./writers.js";

const parts = { header: document.getElementById("header"), requests: document.getElementById("requests"), writers: writers.cards };
const trouble = document.getElementById("trouble");

const RETRY_MS = 2000;

let stamp = start.stamp;
let source = null;

function warn(text) {
  trouble.textContent = text;
  trouble.hidden = !text;
}

function drawParts(drawn) {
  for (const [name, html] of Object.entries(drawn)) patch(parts[name], html);
  holdBack();
  const waiting = Number(parts.header.querySelector("[data-for-user]").dataset.forUser) + parts.requests.childElementCount;
  document.title = `${waiting ? `(${waiting}) ` : ""}${start.workspace} · git ws`;
}

async function take({ data }) {
  const news = JSON.parse(data);
  warn(news.trouble ?? "");
  if (news.parts) drawParts(news.parts);
  if (news.output) writers.addOutput(news.output);
  if (!news.outline) return;
  stamp = news.outline.stamp;
  outline.update(news.outline);
  const { id, view } = pane.at;
  if (!id && view === "thread") await pane.open({ id: outline.first() });
  else if (id && !outline.has(id)) pane.markDropped();
  else if (view !== "diff" || id in news.outline.rows) await pane.refresh();
  await outline.find();
}

// A hidden tab does not listen: a browser has only six connections for all the tabs of one server.
export function listen() {
  source?.close();
  if (document.hidden) return;
  source = new EventSource(address("events", { stamp, writers: writers.isOpen() }));
  source.onopen = writers.clearOutput; // Each connection sends it from the start.
  source.onmessage = reporting(take);
  source.onerror = () => {
    source.close(); // Left to itself it would ask again from the stamp that it first had.
    warn("This page is no longer live: git ws web has stopped, or the workspace is gone.");
    setTimeout(listen, RETRY_MS);
  };
}

document.addEventListener("visibilitychange", listen);
document.addEventListener("writerstoggle", () => source && listen());
