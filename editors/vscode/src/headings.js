// The rows of the Questions view.

const path = require("node:path");
const vscode = require("vscode");
const { decide } = require("./acts");
const { contextOf } = require("./comments");
const { plain, wordsOf } = require("./text");
const { branch, onClick } = require("./tree");

/** @import { Draft, Heading, Place } from "./api" */
/** @import { Navigation } from "./navigation" */
/** @import { Project } from "./project" */
/** @import { Threads } from "./threads" */
/** @import { Row } from "./tree" */

/** @type {Record<string, string>} */
const icons = { plan: "checklist", tour: "compass", fact: "info", note: "note" };

/** @param {Heading} heading */
function iconOf({ kind, proposal, mine, label }) {
  const name = proposal
    ? "git-pull-request"
    : (icons[kind] ?? (label === "Finished" || label === "Settled" ? "pass" : "comment-discussion"));
  return new vscode.ThemeIcon(name, mine ? new vscode.ThemeColor("charts.blue") : undefined);
}

/**
 * @param {Project} project
 * @param {Draft[]} drafts
 * @param {Threads} threads
 * @param {Navigation} navigation
 * @returns {Row[]}
 */
function headingRows(project, drafts, threads, navigation) {
  const id = (/** @type {string} */ name) => `${project.root} ${name}`;
  /** A line is given only for a file that has been open, since the place has been followed there. */
  const where = (/** @type {Heading} */ heading, /** @type {Place} */ place) => {
    const line = place.line && threads.find(project.uriOf(place.path), heading.id, place.line)?.line;
    return plain(path.basename(place.path) + (line ? `:${line}` : ""));
  };
  /** @type {(heading: Heading) => Row} */
  const rowOf = (heading) => {
    const [first, second] = heading.places;
    const stops = heading.places.map((place, nth) => ({
      label: place.caption ? plain(place.caption) : where(heading, place),
      description: place.caption && where(heading, place),
      command: onClick(() => navigation.open(project, heading.id, nth)),
    }));
    return {
      ...(second ? branch("", "", stops, false) : {}),
      id: id(heading.id),
      label: plain(heading.title),
      description: [first && where(heading, first), ...(heading.marks ?? []).map(plain)].filter(Boolean).join(" · "),
      tooltip: wordsOf(heading),
      iconPath: iconOf(heading),
      contextValue: contextOf(heading),
      command: onClick(() => navigation.open(project, heading.id)),
      project,
      heading,
    };
  };
  const permissions = project.permissions.map((request) => ({
    label: plain(request.call),
    description: plain(`${request.writer} asks`),
    iconPath: new vscode.ThemeIcon("shield"),
    command: onClick(() => decide(project, request)),
  }));
  const unsent = drafts.map((draft) => ({
    label: plain(draft.params.text?.trim().split("\n")[0] ?? ""),
    iconPath: new vscode.ThemeIcon("edit"),
    command: onClick(() => navigation.openDraft(project, draft)),
  }));
  const others = project.headings.filter(({ mine }) => !mine);
  const groups = [
    branch(id("mine"), "Waiting on you", [...permissions, ...project.walk.map(rowOf)]),
    branch(id("drafts"), "Drafts", unsent),
    ...[...new Set(others.map(({ label }) => label))].map((label) =>
      branch(id(`all ${label}`), label, others.filter((heading) => heading.label === label).map(rowOf), false),
    ),
  ];
  return groups.filter(({ children }) => children?.length).map((group) => ({ ...group, description: String(group.children?.length) }));
}

module.exports = { headingRows };
