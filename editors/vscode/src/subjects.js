// What a new thread is about.

/** @import * as vscode from "vscode" */
/** @import { Line, Request } from "./api" */
/** @import { Documents } from "./documents" */

/** @typedef {NonNullable<ReturnType<Documents["identify"]>>} About */

/** How many lines on either side tell a selection from others that read the same. */
const surroundings = 12;

/**
 * The lines of a range, from 1. A selection of whole lines ends at the start of the next.
 * @param {vscode.Range} range
 */
function linesOf({ start, end }) {
  const last = end.character === 0 && end.line > start.line ? end.line : end.line + 1;
  return { line: start.line + 1, end_line: last > start.line + 1 ? last : undefined };
}

/**
 * The request for a text on some lines, or on the whole document. It quotes them, so it holds after the document has changed.
 * @param {About} about
 * @param {vscode.TextDocument} document
 * @param {vscode.Range} [range]
 * @returns {Request}
 */
function quoting({ workspace, path, side, sides, page }, document, range) {
  if (page?.plan) {
    const params = { workspace, id: page.id, seen: page.version };
    return range ? { name: "comment", params: { ...params, ...linesOf(range) } } : { name: "answer", params };
  }
  if (!path) return { name: "raise", params: { workspace } };
  const source = sides?.source ?? { path };
  if (!range) return { name: "raise", params: { workspace, code: source } };
  const { line, end_line = line } = linesOf(range);
  const take = (/** @type {number} */ from, /** @type {number} */ to) => {
    /** @type {Line[]} */
    const lines = [];
    for (let number = Math.max(from, 1); number <= Math.min(to, document.lineCount); number++) {
      lines.push({ [side ?? "new"]: number, text: document.lineAt(number - 1).text });
    }
    return lines;
  };
  const around = sides?.partial ? 0 : surroundings;
  const code = {
    ...source,
    before: take(line - around, line - 1),
    lines: take(line, end_line),
    after: take(end_line + 1, end_line + around),
  };
  return { name: "raise", params: { workspace, code } };
}

/**
 * The request for a text that is sent now. In a file of the working tree, the server finds the place and its hunk.
 * @param {About} about
 * @param {vscode.TextDocument} document
 * @param {vscode.Range} [range]
 * @returns {Request}
 */
function pointing(about, document, range) {
  if (!about.path || about.side) return quoting(about, document, range);
  const at = [{ file: `${about.project.state.top}/${about.path}`, ...(range && linesOf(range)) }];
  return { name: "raise", params: { workspace: about.workspace, at, content: document.getText() } };
}

module.exports = { pointing, quoting };
