// What a comment thread says.

const vscode = require("vscode");
const { bodyOf, literal, markdown, plain, wordsOf } = require("./text");

/** @import { Act, Draft, Entry, Heading } from "./api" */
/** @import { Project } from "./project" */

/** @typedef {vscode.Comment & {project: Project, draft: Draft, thread: vscode.CommentThread}} DraftComment */

/** @param {string} by A writer's name, or a person's with an address. */
function authorOf(by) {
  return { name: plain(by.replace(/ <.*>$/, "")) };
}

/**
 * @param {Entry} entry
 * @returns {vscode.Comment}
 */
function entryComment(entry) {
  return { author: authorOf(entry.by), mode: vscode.CommentMode.Preview, body: markdown(literal(entry.text), bodyOf(entry)) };
}

/**
 * @param {Heading} heading
 * @returns {vscode.Comment[]}
 */
function commentsOn(heading) {
  const atLines = new Set(heading.plan?.comments.map(({ id }) => id));
  const timestamp = heading.at ? new Date(heading.at) : undefined;
  return [
    { author: authorOf(heading.by), mode: vscode.CommentMode.Preview, body: wordsOf(heading), timestamp },
    ...heading.thread.filter(({ id }) => !atLines.has(id)).map(entryComment),
  ];
}

/**
 * @param {Project} project
 * @param {Draft} draft
 * @param {vscode.CommentThread} thread
 * @returns {DraftComment}
 */
function draftComment(project, draft, thread) {
  const { text = "", code, at } = draft.params;
  const line = code?.lines?.[0]?.new ?? code?.lines?.[0]?.old ?? at?.[0]?.line ?? draft.params.line;
  const place = [code?.path ?? at?.[0]?.file, line].filter(Boolean).join(":");
  const label = [draft.name, place && `at ${place}`, draft.stale && "(begun before this changed)"].filter(Boolean).join(" ");
  return {
    author: { name: "Draft" },
    label: plain(label),
    mode: vscode.CommentMode.Preview,
    body: text,
    contextValue: "git-ws.draft",
    project,
    draft,
    thread,
  };
}

/**
 * The name of an act's button in package.json. An act that has none there is under More Actions.
 * @param {Act} act
 */
function buttonOf(act) {
  if ("option" in act.params) return `option-${act.params.option}`;
  return (act.label.toLowerCase().match(/[a-z]+/g) ?? []).join("-");
}

/**
 * The value that the `when` clauses of package.json read, on a thread or a row.
 * @param {Heading} heading
 */
function contextOf(heading) {
  const buttons = (heading.acts ?? []).filter(({ rank = 3 }) => rank <= 2).map(buttonOf);
  const hasDiff = heading.proposal || heading.work || heading.revspec;
  return `,${["heading", ...(hasDiff ? ["diff"] : []), ...buttons].map((word) => `ws:${word}`).join(",")},`;
}

module.exports = { buttonOf, commentsOn, contextOf, draftComment, entryComment };
