// The line in the footer that says what happened.

const said = document.getElementById("said");

export function say(text, failed = false) {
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
