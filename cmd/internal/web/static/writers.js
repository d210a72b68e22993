// The panel of writers and their output, which the server sends only while it is open.

import { element } from "./notice.js";
import { start } from "./server.js";

const panel = document.getElementById("writers");
const output = document.getElementById("output");
export const cards = document.getElementById("cards");

const OPEN = `git-ws writers ${start.store}`;

export const isOpen = () => !panel.hidden;

export function show(open) {
  if (open === isOpen()) return;
  if (panel.contains(document.activeElement)) document.getElementById("rows").focus({ preventScroll: true });
  panel.hidden = !open;
  document.getElementById("show-writers").ariaExpanded = String(open);
  sessionStorage.setItem(OPEN, open);
  document.dispatchEvent(new Event("writerstoggle"));
}

export const recall = () => show(sessionStorage.getItem(OPEN) === "true");

// The output keeps to its end, unless the user has scrolled away from there.
const SLACK = 8;
let following = true;
let lastTop = 0;

function follow() {
  if (following) output.scrollTop = output.scrollHeight;
}

output.addEventListener("scroll", () => {
  const atEnd = output.scrollHeight - output.scrollTop - output.clientHeight < SLACK;
  if (atEnd || output.scrollTop < lastTop) following = atEnd;
  lastTop = output.scrollTop;
});
new ResizeObserver(follow).observe(output);

export function clearOutput() {
  output.replaceChildren();
  following = true;
  lastTop = 0;
}

export function addOutput({ lines, keep }) {
  for (const line of [...element("ol", { innerHTML: lines }).children]) {
    const old = document.getElementById(line.id);
    if (old) old.replaceWith(line);
    else output.append(line);
  }
  while (output.childElementCount > keep) output.firstElementChild.remove();
  follow();
}
