// Stored text, made safe for each place where VS Code reads markup.

const vscode = require("vscode");

/** @import { Heading } from "./api" */

/**
 * Shows control characters, and those that turn the direction of text, as escapes.
 * @param {string} text
 */
function visible(text) {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * For notifications, prompts and labels, where `[words](command:…)` is a link and `$(name)` an icon.
 * @param {string} text
 */
function plain(text) {
  return visible(text).replace(/([\]$])\(/g, "$1\u200a(");
}

/**
 * For Markdown. Every mark is escaped, so not even a bare address becomes a link.
 * @param {string} text
 */
function literal(text) {
  return visible(text)
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replace(/^[ \t]+/gm, (indent) => "\u00a0".repeat(indent.length))
    .replaceAll("\n", "  \n");
}

/** @param {string[]} paragraphs They are already escaped. Empty ones are left out. */
function markdown(...paragraphs) {
  return new vscode.MarkdownString(paragraphs.filter(Boolean).join("\n\n"));
}

/**
 * The lines under a title. The word that a bullet opens on, such as "why", stands out.
 * They end in the custom properties and drawers, which accepting a heading covers too.
 * @param {{ body: string[], other?: string[] }} part
 */
function bodyOf({ body, other = [] }) {
  return [...body, ...other]
    .map((line) => line.replace(/^(?:(\p{L}+) :: )?(.*)$/su, (_, word, rest) => (word ? `*${word}:* ` : "") + literal(rest)))
    .join("  \n");
}

/**
 * A heading's own words, without its thread.
 * @param {Heading} heading
 */
function wordsOf(heading) {
  const places = heading.places.length > 1 || heading.places[0]?.caption ? heading.places : [];
  return markdown(
    `**${literal(heading.title.trim())}**`,
    bodyOf(heading),
    (heading.options ?? []).map((option, i) => `${i + 1}. ${literal(option)}`).join("\n"),
    places
      .map(({ path, line, caption }) => `- ${literal([line ? `${path}:${line}` : path, caption].filter(Boolean).join(" · "))}`)
      .join("\n"),
    (heading.addresses ?? []).map(({ url, caption }) => literal(`${caption} ${url}`.trim())).join("  \n"),
    heading.proposal ? `*proposes changes to:* ${literal(heading.proposal.files.join(", "))}` : "",
  );
}

/** @param {unknown} error */
function messageOf(error) {
  return plain(error instanceof Error ? error.message : String(error));
}

module.exports = { bodyOf, literal, markdown, messageOf, plain, wordsOf };
