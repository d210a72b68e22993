// Keeping up with the workspace, by server-sent events.

import { reporting } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import { address, start } from "./server.js";

const header = document.getElementById("header");
const trouble = document.getElementById("trouble");

const RETRY_MS = 2000;

let stamp = start.stamp;
let source = null;

function warn(text) {
  trouble.textContent = text;
  trouble.hidden = !text;
}

function drawHeader(html) {
  const stops = () => [...header.querySelectorAll("a, button")];
  const focused = stops().indexOf(document.activeElement);
  const accepts = () => [...header.querySelectorAll(".pulled button")];
  const offered = accepts().map((button) => !button.disabled && button.dataset.request);
  header.innerHTML = html;
  accepts().forEach((button, i) => {
    button.disabled = button.dataset.request !== offered[i]; // What has just come must be seen before it is accepted.
    setTimeout(() => (button.disabled = false), pane.REACTION_MS);
  });
  if (!stops()[focused]?.closest(".pulled")) stops()[focused]?.focus(); // Never onto an Accept for other words.
  const waiting = Number(header.querySelector("[data-for-user]").dataset.forUser);
  document.title = `${waiting ? `(${waiting}) ` : ""}${start.workspace} · git ws`;
}

async function take({ data }) {
  const news = JSON.parse(data);
  warn(news.trouble ?? "");
  if (news.header) drawHeader(news.header);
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
  source = new EventSource(address("events", { stamp }));
  source.onmessage = reporting(take);
  source.onerror = () => {
    source.close(); // Left to itself it would ask again from the stamp that it first had.
    warn("This page is no longer live: git ws web has stopped, or the workspace is gone.");
    setTimeout(listen, RETRY_MS);
  };
}

document.addEventListener("visibilitychange", listen);
