// The texts that have been typed and not sent. The server keeps them, and until it has one, the browser does.
//
// A draft has its key on the server, the name that buttons know it by (for), the label of its field (ask), the row
// that it belongs to, and the request with its text. Saved is the text that the server was last known to have.

import { warn } from "./notice.js";
import { getJSON, post, start } from "./server.js";

const UNSAVED = `git-ws ${start.store} unsaved `;

const drafts = new Set();
let editing = null;
let queue = Promise.resolve();
let isQueued = false;

export const all = () => [...drafts].filter((draft) => draft.request.text);

// find returns the draft that goes by a name.
export const find = (name) => [editing, ...all(), ...[...drafts].filter(({ request }) => request.only)].find((draft) => draft?.for === name);

// edit names the draft that is in the field, which the server's list then leaves alone.
export function edit(draft) {
  editing = draft;
}

const announce = () => document.dispatchEvent(new Event("draftschange"));

// change gives a draft a new text or, with none, removes it.
export function change(draft, text) {
  draft.request.text = text;
  draft.saved ??= "";
  draft.unsaved ??= UNSAVED + crypto.randomUUID();
  drafts.add(draft);
  sync();
  announce();
  localStorage.setItem(draft.unsaved, JSON.stringify(draft));
}

async function save(draft) {
  const posted = JSON.stringify(draft.request);
  draft.key = await post("drafts", { key: draft.key, request: JSON.parse(posted), replaces: draft.saved });
  draft.saved = JSON.parse(posted).text;
  if (JSON.stringify(draft.request) !== posted) return localStorage.setItem(draft.unsaved, JSON.stringify(draft));
  localStorage.removeItem(draft.unsaved);
  delete draft.unsaved;
}

// take puts the server's list in place of all but what this tab has yet to save, or is editing.
function take(listed) {
  const tickedOn = new Map([...drafts].map((draft) => [draft.key, draft.tickedOn]));
  for (const draft of drafts) {
    if (!draft.unsaved && draft !== editing) drafts.delete(draft);
  }
  for (const draft of listed) {
    draft.request.text ??= "";
    const mine = [...drafts].find(({ key }) => key === draft.key);
    if (mine) mine.stale = draft.stale;
    else drafts.add({ ...draft, saved: draft.request.text, tickedOn: tickedOn.get(draft.key) });
  }
  announce();
}

// sync saves and then reads. It runs once at a time, so that an older text never lands on a newer.
export function sync() {
  if (isQueued || !document.getElementById("composer")) return queue;
  isQueued = true;
  queue = queue.then(async () => {
    isQueued = false;
    for (const draft of [...drafts].filter((draft) => draft.unsaved)) await save(draft);
    take(await getJSON("drafts"));
  }).catch((error) => warn(error.message));
  return queue;
}

// recover takes up what a tab could not save, because the server had stopped or the tab was closed.
export function recover() {
  for (const name of Object.keys(localStorage).filter((name) => name.startsWith(UNSAVED))) drafts.add(JSON.parse(localStorage.getItem(name)));
  return sync();
}

// isNewHeading reports whether a request makes a subject or a note, which share one form.
export function isNewHeading(request) {
  return request?.name === "raise" || request?.name === "note";
}
