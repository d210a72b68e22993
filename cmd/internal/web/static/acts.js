// What pressing one of the server's buttons does: ask if it says so, send its request, and go where the server says.

import * as composer from "./composer.js";
import * as files from "./files.js";
import * as lines from "./lines.js";
import { say, warn, write } from "./notice.js";
import * as overview from "./overview.js";
import * as pane from "./pane.js";
import * as plan from "./plan.js";
import * as proposal from "./proposal.js";
import * as reading from "./reading.js";
import { getJSON, post, UNSEEN } from "./server.js";
import * as sight from "./sight.js";
import * as talks from "./talks.js";

export const now = document.getElementById("now");
export const confirmation = document.getElementById("confirm");

let waiting = 0; // how many answers from the server the next key has to wait for

export const isBusy = () => waiting > 0 || pane.isLoading();

// busily runs something that changes what the next key means.
export async function busily(work) {
  document.body.ariaBusy = String(++waiting > 0);
  try {
    return await work();
  } finally {
    document.body.ariaBusy = String(--waiting > 0);
  }
}

export function confirmed(question) {
  write(confirmation.querySelector("p"), question);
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

// unseen returns why an act on the open heading does not count yet, if it does not.
function unseen() {
  if (!pane.isInSight()) return "Here are its newest words. Nothing was sent yet.";
  if (!sight.cameInTime()) return sight.TOO_NEW;
  return undefined;
}

async function refuseUnseen(reason) {
  await busily(pane.bringIntoSight);
  warn(reason);
}

export async function press(button, { atOnce = false } = {}) {
  const offer = JSON.parse(button.dataset.offer);
  const { request } = offer;
  if (!offer.progress && isBusy()) return warn("The page was still waiting for the server, so that click did nothing.");
  button.closest(".menu")?.removeAttribute("open");
  if (request.name === "raise") return busily(() => (plan.isPicked() ? plan.comment() : raise(offer)));
  const talk = button.closest(".talk");
  if (offer.ask) return composer.open({ ...offer, row: talk?.dataset.id });
  const early = talk && talks.unseen(talk);
  if (early) return warn(early);
  const isOnHeading = request.id && !talk && pane.shown.contains(button);
  if (isOnHeading && unseen()) return refuseUnseen(unseen());
  if (request.name === "what" && pane.shown.contains(getSelection().anchorNode)) request.text = String(getSelection()).trim();
  if (request.name === "apply") {
    if (!proposal.isShown()) return refuseUnseen(pane.at.view === "thread" ? "A change that cannot be shown is not applied." : "Here is the proposed change. Nothing is decided yet.");
    if (files.isComing()) return warn(sight.TOO_NEW);
    request.only = proposal.ticked();
  }
  if (offer.takes_text) request.text = composer.textOnHeading(talk);
  const onceSent = offer.takes_text && composer.onceTakenAlong(talk);
  const question = request.name === "permit" ? unreadWarning(button) : offer.confirm;
  if (question && !atOnce && !(await confirmed(question))) return undefined;
  const tidy = () => {
    if (onceSent) onceSent();
    if (offer.takes_text) proposal.forget(offer.draft);
  };
  return offer.progress ? sendAside(button, offer) : send(request, tidy);
}

// raise opens the field for a subject, and keeps the code that it is on in sight above it.
async function raise(offer) {
  offer.request.code = lines.code();
  await composer.begin(offer);
  lines.current()?.scrollIntoView({ block: "nearest" });
}

export async function clean(facts) {
  const offer = await busily(() => getJSON("clean", { facts }));
  if (!offer) return say("There is nothing to clean out.");
  if (await confirmed(offer.confirm)) await send(offer.request);
}

// confirmOffer asks for an offer that the server makes only on request, and sends it after a yes.
export async function confirmOffer(route) {
  const offer = await busily(() => getJSON(route, { load: reading.load() }));
  if (await confirmed(offer.confirm)) await send(offer.request);
}

export async function sendDraft() {
  if (composer.isNote()) return composer.close();
  if (isBusy() || !composer.isOpen()) return undefined;
  const request = composer.request();
  const refuse = (reason, isUnseen) => (composer.isOpen() ? composer.refuse(reason, isUnseen && pane.seenFor(request)) : warn(reason));
  if (plan.whyNot(request)) return refuse(plan.whyNot(request));
  const talk = request.id && talks.find(composer.row());
  const reason = talk ? talks.unseen(talk) : composer.row() === pane.at.id && request.id && unseen();
  if (!reason) return send(request, composer.onceSent(), refuse);
  if (!talk) await busily(pane.bringIntoSight);
  return refuse(reason, true);
}

// sendAside sends a request that is about a writer. It can take seconds, and moves no cursor.
async function sendAside(button, { request, progress }) {
  button.disabled = true;
  say(progress);
  try {
    const receipt = await post("act", request);
    say(receipt.said, receipt.warns);
  } finally {
    button.disabled = false;
  }
}

export const send = (request, onceSent, refuse = warn) => busily(async () => {
  say("");
  const from = pane.cursor();
  let receipt;
  try {
    receipt = await post("act", { ...request, now: now.checked }, from);
  } catch (error) {
    if (error.status === UNSEEN) await pane.refresh().then(() => staysInView(request) || pane.bringIntoSight());
    return refuse(error.message, error.status === UNSEEN);
  }
  if (receipt.delivered) now.checked = false;
  if (onceSent) onceSent();
  if (request.code && !files.root()) lines.leave();
  else if (lines.isSelecting()) lines.toggleSelecting();
  await goOn(from, staysInView(request) ? { ...receipt, cursor: from } : receipt);
  return say(receipt.said, receipt.warns, receipt.offers);
});

// In a diff, only an act on the open heading leads on from there. From the table and the board none does.
const staysInView = (request) => overview.isShown() || (pane.at.view === "diff" && request.id !== pane.at.id);

// markViewed marks a file as it is drawn, or unmarks it. After the last, it says so.
export const markViewed = (file) => busily(async () => {
  const button = file?.querySelector("[data-viewed]");
  if (!button) return say("There is no file to mark as viewed here.");
  const request = JSON.parse(button.dataset.viewed);
  if (!request.undo && files.isTooNew(file)) return warn("These lines have only just come on screen, so the file was not marked.");
  const index = files.indexOf(file);
  const receipt = await post("act", request);
  await pane.refresh({ marksOnly: true });
  if (!files.root()) return undefined;
  if (request.undo) await reading.toFile(index);
  else await reading.toUnviewed(files.at(index) ?? file);
  const ending = pane.shown.querySelector(".all-viewed");
  ending?.scrollIntoView({ block: "nearest" });
  return say(receipt.said, receipt.warns);
});

async function goOn(from, { cursor: { id = "", all_done = false }, own }) {
  sight.own(own);
  pane.dismissNews();
  if (pane.at.id !== from.id || (id === from.id && all_done === from.all_done)) return pane.refresh();
  if (own[id]) sight.trust(id, own[id]);
  return pane.open({ id, all_done });
}
