// The line in the footer that says what happened.

const said = document.getElementById("said");
const offers = document.getElementById("offers");

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// write puts a text in an element, with what stands between backticks as code.
export function write(target, text) {
  target.replaceChildren(...text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", { textContent: part }) : part)));
}

// say shows a text, with the server's buttons if there are any, until the next one.
export function say(text, failed = false, buttons = "") {
  offers.innerHTML = buttons;
  write(said, text);
  said.classList.toggle("failed", failed);
}

export const dismissWarning = () => said.classList.contains("failed") && say("");

export const warn = (text) => say(text, true);

// reporting wraps an event handler, so that whatever fails in it is said.
export const reporting = (handle) => async (event) => {
  try {
    await handle(event);
  } catch (error) {
    warn(error.message);
  }
};
