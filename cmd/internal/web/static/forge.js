// The pull request: bringing its comments in, and posting on it. A forge can be slow, so no key waits for either.

import { say, warn, write } from "./notice.js";
import { getJSON, post } from "./server.js";

const dialog = document.querySelector("dialog#posting");
const trouble = dialog.querySelector(":scope > p");

const PROGRESS_MS = 500;
let exchanging = ""; // the words for the request that waits for the forge

// exchange sends one request at a time.
async function exchange(request, words) {
  if (exchanging) throw new Error(`${exchanging} Try again when that is done.`);
  say((exchanging = words));
  try {
    const receipt = await post("act", request);
    say(receipt.said, receipt.warns);
  } finally {
    exchanging = "";
  }
}

export async function pull() {
  let last;
  const timer = setInterval(async () => {
    const progress = await getJSON("progress");
    if (exchanging && progress && progress !== last) say((last = progress));
  }, PROGRESS_MS);
  try {
    await exchange({ name: "pr-pull" }, "Pulling the comments…");
  } finally {
    clearInterval(timer);
  }
}

// read draws into an element of its own, so that a late answer cannot replace a newer one.
async function read(why) {
  const shown = document.createElement("div");
  shown.textContent = "Reading the pull request…";
  dialog.querySelector(":scope > div").replaceWith(shown);
  write(trouble, why);
  try {
    shown.innerHTML = await getJSON("posting");
  } catch (error) {
    shown.className = "stuck";
    write(shown, error.message === why ? "" : error.message);
  }
}

// preview opens at once, so that the forge's answer never takes the keys from something else.
export function preview() {
  say("");
  dialog.showModal();
  return read("");
}

dialog.addEventListener("click", async ({ target }) => {
  if (!target.dataset.post) return;
  for (const button of dialog.querySelectorAll("[data-post]")) button.disabled = true;
  target.textContent = "Posting…";
  try {
    await exchange(JSON.parse(target.dataset.post), target.textContent);
    dialog.close();
  } catch (error) {
    warn(error.message);
    if (dialog.open) await read(error.message);
  }
});
