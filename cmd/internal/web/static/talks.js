// The threads under the lines of a diff, and which of them the keys are for.

import * as files from "./files.js";
import * as lines from "./lines.js";
import * as sight from "./sight.js";

// atCursor is the thread that has the cursor, or one on its line: the open heading's, or else the first.
function atCursor() {
  const cursor = files.root() && lines.current();
  if (!cursor?.matches(".line")) return cursor?.closest(".talk");
  const onLine = [...cursor.closest(".file").querySelectorAll(`.talk[data-lines~="${cursor.dataset.at.replace(" ", ":")}"]`)];
  return onLine.find((talk) => talk.dataset.id === document.querySelector(".frame").dataset.id) ?? onLine[0];
}

// current is the thread that the keys are for, unless the user has scrolled away from it.
export const current = () => (atCursor() && [atCursor(), lines.current()].some(files.isInSight) ? atCursor() : undefined);

document.addEventListener("cursorpaint", () => {
  document.querySelector(".talk.addressed")?.classList.remove("addressed");
  atCursor()?.classList.add("addressed");
});

export const find = (id) => {
  const all = [...(files.root()?.querySelectorAll(`.talk[data-id="${CSS.escape(id ?? "")}"]`) ?? [])];
  return all.find(files.isInSight) ?? all[0];
};

// unseen returns why an act on a thread does not count yet, if it does not. It puts the newest words in sight.
export function unseen(talk) {
  const newest = talk.querySelector(".entry.newest") ?? talk.querySelector(".row");
  if (!files.isInSight(newest)) {
    newest.scrollIntoView({ block: "center" });
    return "Here are its newest words. Nothing was sent yet.";
  }
  return sight.wasDrawnInTime(talk.dataset) && sight.cameAfter(lines.since()) ? undefined : sight.TOO_NEW;
}

// whyAway says why no key answers the open heading from what is being read, if none does.
export const whyAway = () => (files.root() && !current() ? files.here()?.closest(".file").dataset.away : undefined);
