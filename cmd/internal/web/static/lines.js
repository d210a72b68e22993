// The cursor in code, and the lines that are selected from it.

const shown = document.getElementById("shown");

let cursor = null;
let anchor = null;

export const current = () => cursor;
const all = () => [...shown.querySelectorAll(".line")].filter((line) => !line.closest("details:not([open])"));

// The lines of a proposal are in no file yet, so a subject cannot point at them.
const isOnCode = () => cursor && !cursor.closest(".proposal");

// A selection stays within one excerpt or hunk.
function selected() {
  if (!cursor) return [];
  const lines = [...cursor.parentElement.querySelectorAll(".line")];
  const ends = [cursor, anchor ?? cursor].map((line) => lines.indexOf(line));
  return lines.slice(Math.min(...ends), Math.max(...ends) + 1);
}

function paint() {
  for (const line of shown.querySelectorAll(".line.picked")) line.classList.remove("picked");
  for (const line of selected()) line.classList.add("picked");
  shown.querySelector(".raise-here")?.remove();
  if (isOnCode() && document.querySelector("[data-action=raise]")) {
    const button = Object.assign(document.createElement("button"), { className: "raise-here primary", textContent: "+" });
    button.title = button.ariaLabel = "Raise a subject here";
    button.dataset.do = "raise";
    cursor.append(button);
  }
}

export function moveTo(line, block = "nearest") {
  if (!line) return;
  if (anchor?.parentElement !== line.parentElement) anchor = null;
  cursor = line;
  paint();
  if (block) line.scrollIntoView({ block });
}

export function click(line, extend) {
  if (line === cursor && !anchor) return leave();
  anchor = extend ? (anchor ?? cursor) : null;
  moveTo(line, null);
}

export function leave() {
  cursor = anchor = null;
  paint();
}

export const enter = () => moveTo(cursor ?? shown.querySelector(".line.anchored") ?? all()[0]);

export function step(by) {
  if (!cursor) return enter();
  const lines = all();
  moveTo(lines[lines.indexOf(cursor) + by]);
}

export const end = (by) => moveTo(all().at(by > 0 ? -1 : 0));

// leap goes to the first line of the next or the previous hunk or file.
export function leap(selector, by) {
  const parts = [...shown.querySelectorAll(selector)].filter((part) => part.querySelector(".line"));
  moveTo(parts[parts.indexOf(cursor?.closest(selector)) + by]?.querySelector(".line"), "center");
}

export function toggleSelecting() {
  if (!cursor) return enter();
  anchor = anchor ? null : cursor;
  paint();
}

// keep returns a function that puts the cursor back once the view has been drawn again.
export function keep() {
  const was = [anchor, cursor].map((line) => line && { ...line.dataset });
  return () => {
    const like = (old) => old && all().find(({ dataset: now }) => now.path === old.path && now.line === old.line && now.side === old.side);
    [anchor, cursor] = was.map((old) => like(old) ?? null);
    if (anchor?.parentElement !== cursor?.parentElement) anchor = null;
    paint();
  };
}

// countingOf is what the server has said of how a line's diff, or its place, is numbered.
function countingOf(line) {
  const diff = line.closest("[data-counting]");
  if (diff) return JSON.parse(diff.dataset.counting);
  const body = line.closest("[data-places]");
  return JSON.parse(body.dataset.places)[[...body.querySelectorAll(".place")].indexOf(line.closest(".place"))];
}

// code returns the selected lines as a request names them: on the new side, unless it has none of them.
export function code() {
  if (!isOnCode()) return undefined;
  const { change, path = cursor.dataset.path, shift = 0 } = countingOf(cursor);
  const lines = selected().map((line) => {
    const number = Number(line.dataset.line) + shift;
    return { old: line.matches(".added") ? 0 : number, new: line.matches(".removed") ? 0 : number, text: line.querySelector("code").textContent };
  });
  return { path, change, lines };
}
