// The two forms about fields: the one that sets a heading's values, and the one that declares a field.

import { busily, send } from "./acts.js";
import * as arrange from "./arrange.js";
import { reporting, say, write } from "./notice.js";
import * as pane from "./pane.js";
import { getHTML } from "./server.js";

export const NONE = "This workspace has no fields. Declare one in the Fields view.";

const dialog = document.getElementById("values");
const inputs = () => [...dialog.querySelectorAll("[data-field]")];
const inputFor = (name) => inputs().find((input) => input.dataset.field === name);
// Only what the user has changed is sent, so that a value which does not fit can be left as it is.
const changes = () => Object.fromEntries(inputs().filter((input) => input.value !== input.dataset.was).map((input) => [input.dataset.field, input.value]));

async function load(id, focused) {
  dialog.innerHTML = await getHTML("values", { id });
  if (!dialog.open) dialog.showModal();
  const input = inputFor(focused) ?? inputs()[0];
  input?.focus();
  input?.select?.();
}

// edit opens the form on a heading, with the focus on one field.
export function edit(id, name) {
  if (!arrange.hasFields()) return say(NONE);
  if (!id) return say("There is no heading here to set a field on.");
  return busily(() => load(id, name));
}

async function set(form) {
  const { id, version } = form.dataset;
  const fields = changes();
  if (Object.keys(fields).length === 0) return dialog.close();
  // After a change by another, the form shows the heading as it is now, with what was typed.
  const refuse = async (reason, isUnseen) => {
    if (isUnseen) await load(id, Object.keys(fields)[0]).catch((error) => (reason += ` ${error.message}`));
    for (const [name, value] of Object.entries(fields)) Object.assign(inputFor(name) ?? {}, { value });
    write(dialog.querySelector("[role=alert]"), reason);
  };
  return send({ name: "set", id, seen: version, fields }, () => dialog.close(), refuse);
}

dialog.addEventListener("submit", reporting((event) => {
  event.preventDefault();
  return document.body.ariaBusy === "true" ? undefined : set(event.target);
}));
dialog.addEventListener("click", ({ target }) => target.closest("[data-closes]") && dialog.close());
// A closed list sends the form on Enter too, as the other inputs do.
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("select")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// What is typed in the other form outlasts a change by others, which draws the view again.
let typed = {};
let focused = "";
const declaration = () => pane.shown.querySelector(".declare");

document.addEventListener("input", ({ target }) => target.closest(".declare") && (typed[target.name] = target.value));
document.addEventListener("focusin", ({ target }) => (focused = target.closest(".declare") ? target.name : ""));
document.addEventListener("panedrawn", () => {
  const { elements } = declaration() ?? {};
  for (const [name, value] of elements ? Object.entries(typed) : []) elements[name].value = value;
  elements?.[focused]?.focus();
});

document.addEventListener("submit", reporting((event) => {
  if (event.target !== declaration()) return undefined;
  event.preventDefault();
  const { field, kind, options, fallback } = Object.fromEntries(new FormData(event.target));
  const request = { name: "field add", field, type: kind === "select" ? `select(${options})` : kind, default: fallback };
  return send(request, () => {
    [typed, focused] = [{}, ""];
    declaration()?.reset();
  });
}));
