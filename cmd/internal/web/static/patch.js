// Drawing a live part of the page again, without pulling it from under the user.

import { element } from "./notice.js";
import { start } from "./server.js";

const drawnAs = new WeakMap(); // the HTML that each child was made from
const weighedAs = new WeakMap(); // where each weighty button was, and the timer that enables it

// These agree to something, which must be seen first.
const WEIGHTY = ".pulled button, .request button";

// patch replaces only those children that have changed, so that the others keep their scrolling and their selection.
export function patch(container, html) {
  const stops = () => [...container.querySelectorAll("a, button")];
  const focused = stops().indexOf(document.activeElement);
  const old = Map.groupBy(container.children, (child) => drawnAs.get(child));
  const children = [...element("div", { innerHTML: html }).children].map((fresh) => {
    drawnAs.set(fresh, fresh.outerHTML);
    return old.get(drawnAs.get(fresh))?.shift() ?? fresh;
  });
  for (const child of [...old.values()].flat()) child.remove();
  children.forEach((child, i) => container.children[i] === child || container.insertBefore(child, container.children[i] ?? null));
  const refocus = !container.contains(document.activeElement) && stops()[focused];
  if (refocus && !refocus.matches(WEIGHTY)) refocus.focus(); // Never onto a yes for other words.
}

// holdBack disables, for a moment, each weighty button that is new or has come to where another may have been.
export function holdBack() {
  for (const button of document.querySelectorAll(WEIGHTY)) {
    const place = button.closest("section").offsetTop;
    const before = weighedAs.get(button);
    if (before?.place === place) continue;
    clearTimeout(before?.timer);
    button.disabled = true;
    weighedAs.set(button, { place, timer: setTimeout(() => (button.disabled = false), start.reaction) });
  }
}
