// Talking to the server. Addresses are relative, so they carry the token.

export const start = JSON.parse(document.body.dataset.start);

export function address(route, query = {}) {
  const params = new URLSearchParams(query);
  params.set("w", start.workspace);
  return `${route}?${params}`;
}

// prefetched has the diff that was asked for before the other scripts came, until the pane takes it.
export const prefetched = {};

export const NOT_FOUND = 404;
export const UNSEEN = 409;
export const GONE = 410;
const FORBIDDEN = 403; // A later server has the port, and another token.

export const STOPPED = "`git ws web` has stopped. Start it again, and open the address that it prints. Your drafts will be there.";

// Every failure is thrown as an Error with words for the user, and the status if there was one.
async function call(url, options) {
  let response;
  try {
    response = await fetch(url, options);
  } catch (cause) {
    throw new Error(STOPPED, { cause });
  }
  if (!response.ok) {
    throw Object.assign(new Error(response.status === FORBIDDEN ? STOPPED : (await response.text()).trim()), { status: response.status });
  }
  return response;
}

export const getHTML = async (route, query) => (await call(address(route, query))).text();

export const getJSON = async (route, query) => (await call(address(route, query))).json();

export async function post(route, value, query) {
  // Under the page's own referrer policy a browser may name its origin as "null".
  const options = { method: "POST", referrerPolicy: "same-origin", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
  return (await call(address(route, query), options)).json();
}
