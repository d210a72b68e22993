// The line in the footer that says what happened.

const said = document.getElementById("said");
const offers = document.getElementById("offers");

// offer puts the server's buttons beside what was said, until the next thing is.
export function offer(html) {
  offers.innerHTML = html;
}

export function say(text, failed = false) {
  offer("");
  said.textContent = text;
  said.classList.toggle("failed", failed);
}

// reporting wraps an event handler, so that whatever fails in it is said.
export const reporting = (handle) => async (event) => {
  try {
    await handle(event);
  } catch (error) {
    say(error.message, true);
  }
};
