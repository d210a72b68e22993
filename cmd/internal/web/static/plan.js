// Commenting on the lines of a plan. A comment is on the lines that are picked when it is sent.

import * as composer from "./composer.js";
import * as lines from "./lines.js";
import { post } from "./server.js";

const isComment = (request) => request?.name === "comment";

// picked returns the request for a comment on the picked lines, if they are a plan's.
function picked() {
  const plan = lines.current()?.closest(".plan");
  if (!plan) return undefined;
  const numbers = [...plan.querySelectorAll(".line.picked")].map((line) => Number(line.dataset.at));
  return { ...JSON.parse(plan.dataset.comment), line: numbers[0], end_line: numbers.at(-1) };
}

export const isPicked = () => Boolean(picked());

export async function comment() {
  const request = picked();
  composer.open({ ask: "Comment", request, draft: (await post("subject", request)).key });
  lines.current()?.scrollIntoView({ block: "nearest" });
}

// whyNot says what a comment lacks, once the lines that it was begun on are no longer picked.
export const whyNot = (request) => isComment(request) && picked()?.id !== request.id && "Click the line that this comment is on, and send it again.";

// The picked lines follow their text into a new version, and the comment follows them.
document.addEventListener("linespicked", () => {
  const [request, now] = [composer.isOpen() && composer.request(), picked()];
  if (isComment(request) && now?.id === request.id) composer.amend({ line: now.line, end_line: now.end_line });
});

document.addEventListener("draftresumed", ({ detail: { request, stale } }) => {
  if (!isComment(request) || stale) return;
  const [first, last] = [request.line, request.end_line].map((at) => document.querySelector(`.plan .line[data-at="${at}"]:not(.removed)`));
  if (!first || !last) return;
  lines.moveTo(first, "center");
  lines.click(last, true);
});
