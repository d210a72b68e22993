// What pressing one of the server's buttons does: ask if it says so, send its request, and go on.

import * as composer from "./composer.js";
import * as lines from "./lines.js";
import { offer, say } from "./notice.js";
import * as outline from "./outline.js";
import * as pane from "./pane.js";
import * as proposal from "./proposal.js";
import { getJSON, post, UNSEEN } from "./server.js";

export const now = document.getElementById("now");
export const confirmation = document.getElementById("confirm");

let sending = false;

export const isBusy = () => sending || pane.isLoading();

function confirmed(question) {
  confirmation.querySelector("p").textContent = question;
  confirmation.returnValue = "";
  confirmation.showModal();
  confirmation.querySelector("[value=no]").focus();
  return new Promise((resolve) => {
    confirmation.addEventListener("close", () => resolve(confirmation.returnValue === "yes"), { once: true });
  });
}

// A long permission request scrolls in its box. It counts as read once its end has been in sight.
const read = new WeakSet();
const isAtEnd = (box) => box.scrollHeight - box.scrollTop - box.clientHeight < 8;
document.getElementById("requests").addEventListener("scroll", ({ target }) => isAtEnd(target) && read.add(target), { capture: true });

function unreadWarning(button) {
  const box = button.closest(".request").querySelector(".wanted");
  if (read.has(box) || isAtEnd(box)) return undefined;
  return "You have not scrolled to the end of this request. Permit all of it, with the part that you have not seen?";
}

export async function press(button, { atOnce = false } = {}) {
  if (sending || (pane.isLoading() && pane.shown.contains(button))) return;
  if (pane.shown.contains(button) && !pane.shown.checkVisibility()) {
    pane.uncover();
    return say("This is the heading that the key is for. Nothing was sent yet.");
  }
  button.closest(".menu")?.removeAttribute("open");
  const request = pane.asSeen(JSON.parse(button.dataset.request));
  let question = button.dataset.confirm;
  if (request.act === "permit") question = unreadWarning(button);
  if (request.act === "raise") request.code = lines.code();
  if (request.act === "what" && pane.shown.contains(getSelection().anchorNode)) request.text = String(getSelection()).trim();
  if (request.act.startsWith("clean")) {
    sending = true;
    ({ question, agreed: request.agreed } = await getJSON("sweep", { act: request.act }).finally(() => (sending = false)));
    if (!request.agreed) return say("There is nothing to clean out.");
  }
  if (["apply", "reject"].includes(request.act)) return decide(request);
  if (button.dataset.ask) return composer.open({ ...button.dataset, request });
  if (!question || atOnce || (await confirmed(question))) await send(request, (reason) => say(reason, true));
}

// decide sends a decision on a proposal. Nothing is applied from a view that does not show its diff.
async function decide(request) {
  if (!proposal.isShown() && pane.at.view !== "thread") {
    await pane.open({ id: request.id });
    return say("This is the proposed change. Nothing is decided yet.");
  }
  if (!proposal.isShown() && request.act === "apply") return say("A change that cannot be shown is not applied.", true);
  if (proposal.isShown() && proposal.shownFor() < pane.REACTION_MS) return say("This change has only just come on screen. Nothing is decided yet.");
  const choice = proposal.isShown() ? proposal.choice() : {};
  await send({ ...request, ...choice }, (reason) => say(reason, true), () => proposal.forget(request.id));
}

export async function sendDraft() {
  const request = composer.request();
  if (sending || !request) return;
  await send(request, composer.refuse, composer.onceSent());
}

async function send(request, refused, taken) {
  say("");
  const from = pane.at.id;
  sending = true;
  try {
    const receipt = await post({ ...request, now: now.checked });
    now.checked = false;
    taken?.();
    if (request.code) lines.leave();
    await goOn(from, receipt);
    say(receipt.said, receipt.warns);
    offer(receipt.offers ?? "");
  } catch (error) {
    refused(error.message, error.status === UNSEEN ? await showAgain(request) : undefined);
  } finally {
    sending = false;
  }
}

// goOn leaves a heading that an act has dealt with or removed, for the next of the walk.
function goOn(from, { dealtWith = [], gone = [] }) {
  let next;
  if (pane.at.id === from && [...dealtWith, ...gone].includes(from)) next = outline.inWalk(1, [...dealtWith, ...gone]);
  if (pane.at.id === from && gone.includes(from)) next ??= outline.neighbour(1, gone) ?? outline.neighbour(-1, gone) ?? "";
  return next === undefined ? pane.catchUp() : pane.open({ id: next });
}

// showAgain shows the words that a request was refused for, and returns their version.
async function showAgain({ id }) {
  const isOpen = pane.at.id === id || pane.shown.querySelector(`[data-entry="${CSS.escape(id)}"]`);
  if (isOpen && pane.at.view === "thread") await pane.catchUp();
  else if (outline.has(id)) await pane.open({ id });
  const requests = [...pane.shown.querySelectorAll("[data-request]")].map((button) => JSON.parse(button.dataset.request));
  return requests.find((request) => request.id === id)?.version;
}
