// What the user has had the time to see. The server checks that an act names a heading's
// present version. Only the page knows whether that version was on screen before the key or the click.

import { start } from "./server.js";

const known = new Map(); // for each heading, its version and the time from which that counts as noticed
let read = {}; // the heading whose thread was last on screen, its version, and the time from which an act on it counts
let inputTime = 0;

const afterReaction = () => performance.now() + start.reaction;

// input notes when the user pressed the key or the button that is now being handled.
export const input = (time) => (inputTime = time);

// learn notes a heading's version, from its row or its thread.
export function learn(id, version, from = afterReaction()) {
  if (known.get(id)?.version !== version) known.set(id, { version, from });
}

// own notes the versions that the user's act has made.
export function own(versions) {
  for (const [id, version] of Object.entries(versions)) {
    known.set(id, { version, from: 0 });
    if (read.id === id) read = { id, version, from: 0 };
  }
}

export const hasRead = ({ id, version }) => read.id === id && read.version === version;

// show notes that a heading's thread is on screen. With needsTime, that counts only after the reaction time.
export function show({ id, version }, needsTime) {
  if (hasRead({ id, version })) return;
  learn(id, version);
  read = { id, version, from: Math.max(known.get(id).from, needsTime ? afterReaction() : performance.now()) };
}

// trust notes that the user knows a heading unseen, having just raised it or taken an act on it back.
export function trust(id, version) {
  read = { id, version, from: 0 };
}

// restart gives the user the time to react to a thread that has been put in sight for them.
export function restart() {
  read.from = afterReaction();
}

export const TOO_NEW = "This has only just come on screen, so nothing was sent.";
export const cameAfter = (time) => inputTime >= time;
export const cameInTime = () => cameAfter(read.from);

const inDiff = new Map(); // as known, for the threads that have been drawn in a diff

// draw notes that a thread is in the diff. New words take the reaction time, unless they are the user's own.
export function draw({ id, version }) {
  if (inDiff.get(id)?.version === version) return;
  learn(id, version);
  const { from } = known.get(id);
  inDiff.set(id, { version, from: inDiff.has(id) && from > 0 ? afterReaction() : from });
}

export const wasDrawnInTime = ({ id, version }) => known.get(id).version === version && cameAfter(inDiff.get(id).from);
