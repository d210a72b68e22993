// The field for a text, and what shows of the drafts that are not in it.

import * as drafts from "./drafts.js";
import { element, reporting, write } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import { post, start } from "./server.js";

export const form = document.getElementById("composer");
export const field = document.getElementById("draft");
export const assignee = document.getElementById("assignee");
const refusal = document.getElementById("refusal");
const kept = document.getElementById("kept");
const menu = document.getElementById("drafts");

const OPEN = `git-ws ${start.store} field`;
const STALE = "This was begun before what it is about changed.";

// What the field is open for: the button's offer, the draft, and the text that the field starts from without one.
let writing = null;

export const isOpen = () => writing !== null;
export const isNote = () => writing?.offer.isNote;
// row is the heading that the field belongs to, if it is on one.
export const row = () => writing?.draft.row;

// A text goes to the request's text, or where the button says, as in "rule.match".
function slot(request, into = "text") {
  const [last, first] = into.split(".").reverse();
  return [first ? request[first] : request, last];
}

export function request() {
  const request = { ...structuredClone(writing.draft.request), only: undefined }; // Ticks go with a decision alone.
  const [holder, name] = slot(request, writing.offer.into);
  holder[name] = field.value;
  return request;
}

function about({ row, place, request: { id, code, line, end_line: last } }) {
  if (line) return last > line ? ` on lines ${line}-${last}` : ` on line ${line}`;
  if (code) return ` at ${place ?? code.path}`;
  if (!id) return "";
  return ` · ${outline.has(row) ? outline.titleOf(row) : "a heading that is gone"}`;
}

// open shows the field for a button's offer, with the draft that is given or else the one that there is for it.
export function open(offer, draft = offer.draft && drafts.find(offer.draft)) {
  const [holder, name] = slot(offer.request, offer.into);
  const initial = holder[name] ?? "";
  const hasTicks = draft?.request.only && draft.request.seen === offer.request.seen;
  if (!draft?.request.text && !hasTicks) draft = { for: offer.draft, ask: offer.ask, row: offer.request.id && (offer.row ?? pane.at.id), request: structuredClone(offer.request) };
  const isNew = draft.saved === undefined;
  writing = { offer, draft, initial };
  drafts.edit(offer.draft ? draft : null);
  field.value = isNew ? initial : draft.request.text;
  if (isNew && offer.draft) draft.request.text = "";
  write(refusal, "");
  outline.fold(true);
  form.hidden = false;
  form.querySelector(".primary span").textContent = offer.isNote ? "Done" : "Send";
  form.querySelector("[data-do=cancel]").hidden = Boolean(offer.isNote);
  form.querySelector("[data-do=cancel] span").textContent = offer.draft ? "Keep for later" : "Cancel";
  form.querySelector("[data-do=discard]").hidden = !offer.draft;
  assignee.parentElement.hidden = true;
  if (drafts.isNewHeading(offer.request)) reporting(fillSubject)(draft);
  draw();
  field.focus();
}

// begin opens the field for a new subject, with the draft that there is on the same code. The server names that.
export async function begin(offer) {
  const { name, code } = offer.request;
  open(code ? { ...offer, draft: (await post("subject", { name, code })).key } : offer);
}

// fillSubject names a new subject's place, and lists whom it can be for. For people, it is a note.
async function fillSubject(draft) {
  const { name, code, writer, to } = draft.request;
  const { key, place, recipients, chosen } = await post("subject", { name, code, writer, to });
  if (draft.request.code !== code) return;
  Object.assign(draft, { place, for: key });
  draw();
  if (writing?.draft !== draft) return;
  writing.recipients = recipients;
  assignee.replaceChildren(...recipients.map(({ label }) => new Option(label)));
  assignee.selectedIndex = chosen;
  assignee.parentElement.hidden = false;
}

// resume goes on with a draft, at its heading.
async function resume(draft) {
  if (outline.has(draft.row) && draft.row !== pane.at.id) await pane.open({ id: draft.row });
  open({ ask: draft.ask, draft: draft.for, request: { ...draft.request, text: "" } }, draft);
  document.dispatchEvent(new CustomEvent("draftresumed", { detail: draft }));
}

export function keep() {
  if (writing.offer.draft) drafts.change(writing.draft, field.value === writing.initial ? "" : field.value);
}

// amend changes the request that the text is for.
export function amend(changes) {
  Object.assign(writing.draft.request, changes);
  keep();
  draw();
}

export function assign() {
  const { name, writer, to } = writing.recipients[assignee.selectedIndex];
  amend({ name, writer, to });
}

// moveTo gives the subject that is being written the lines that have just been picked.
export function moveTo(code) {
  if (!code || !drafts.isNewHeading(writing?.draft.request)) return undefined;
  delete writing.draft.place;
  amend({ code });
  return fillSubject(writing.draft);
}

export function type(text) {
  field.focus();
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  keep();
}

export function close() {
  if (!writing) return;
  writing = null;
  drafts.edit(null);
  form.hidden = true;
  draw();
  (pane.at.view === "diff" ? pane.body() : outline.list)?.focus({ preventScroll: true });
}

// onHeading returns what the user has typed on the open heading, which its buttons take along.
function onHeading(talk) {
  const reply = pane.offerFor("answer", talk ?? undefined);
  const draft = reply && drafts.find(reply.draft);
  return draft?.request.text ? draft : undefined;
}

export const textOnHeading = (talk) => onHeading(talk)?.request.text;

export function discard() {
  const draft = writing ? writing.draft : onHeading();
  if (draft) drafts.change(draft, "");
  close();
}

// onceSent returns what forgets a text that is about to be sent, unless more has been typed while it was on its way.
export function onceSent(draft = writing.draft) {
  const text = draft.request.text;
  return () => {
    if (draft.request.text !== text) return;
    // The server's list may have replaced the draft meanwhile.
    const sent = drafts.all().find((other) => other === draft || (draft.key && other.key === draft.key && other.request.text === text));
    if (sent) drafts.change(sent, "");
    if (writing?.draft === draft) close();
  };
}

export const onceTakenAlong = (talk) => onHeading(talk) && onceSent(onHeading(talk));

// refuse says why the text was not taken. With a version, the next try is on that one.
export function refuse(reason, seen) {
  if (seen) {
    writing.draft.stale = false;
    amend({ seen });
  }
  write(refusal, reason);
  field.focus();
}

function drawField() {
  const { offer, draft } = writing;
  field.labels[0].replaceChildren(offer.ask + about(draft), ...(draft.stale ? [element("span", { className: "stale", textContent: STALE })] : []));
  sessionStorage.setItem(OPEN, JSON.stringify({ offer, text: field.value }));
}

function drawKept() {
  const draft = onHeading();
  const takers = [...new Set([...(pane.addressed()?.querySelectorAll("[data-takes-text]") ?? [])].map((button) => (button.dataset.action === "option" ? "an option" : button.firstChild.textContent)))];
  const [text, edit, discard] = kept.children;
  kept.hidden = draft ? draft === writing?.draft : isOpen() || !pane.shown.querySelector(".tick");
  text.replaceChildren(...(draft ? [element("b", { textContent: "Your draft" }), ` goes with ${new Intl.ListFormat("en", { type: "disjunction" }).format(takers) || "Reply"}: `, element("q", { textContent: draft.request.text })] : []));
  if (draft?.stale) text.append(element("span", { className: "stale", textContent: STALE }));
  edit.firstChild.textContent = draft ? "Edit" : "Write a note for the writer";
  discard.hidden = !draft || isOpen();
}

function drawMenu() {
  const all = drafts.all();
  outline.markDrafts(all.map((draft) => draft.row));
  if (menu.open) return; // It does not change under the pointer.
  menu.hidden = all.length === 0;
  menu.firstElementChild.textContent = `Drafts (${all.length})`;
  menu.lastElementChild.replaceChildren(...all.map((draft) => {
    const resumed = () => resume(drafts.all().find((now) => now === draft || (draft.key && now.key === draft.key)) ?? draft);
    return element("button", { textContent: `${draft.ask}${about(draft)}: ${draft.request.text.slice(0, 80)}`, onclick: reporting(resumed) });
  }));
}

export function draw() {
  if (!form) return;
  if (writing) drawField();
  else sessionStorage.removeItem(OPEN);
  drawKept();
  drawMenu();
}

const left = JSON.parse(sessionStorage.getItem(OPEN));

// recall opens the field as it was before the page was reloaded.
export function recall() {
  if (!left || !form || writing) return;
  const draft = drafts.all().find(({ request }) => request.text === left.text && request.id === left.offer.request.id);
  if (draft && (!draft.row || draft.row === pane.at.id)) open(left.offer, draft);
}

document.addEventListener("draftschange", draw);
document.addEventListener("cursormove", () => form && drawKept());
menu?.addEventListener("toggle", draw);
