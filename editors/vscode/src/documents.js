// The read-only documents: a side of a diff, and the page of a heading or a draft that stands at no line.

const vscode = require("vscode");

/** @import { Heading, Sides } from "./api" */
/** @import { Project } from "./project" */
/** @import { Projects } from "./projects" */

/**
 * What a document shows. With a path it is a side of the heading's diff or, with no id, of the change under review.
 * @typedef {{workspace?: string, id?: string, draft?: string, path?: string, side?: "old" | "new"}} Address
 */

const scheme = "git-ws";

/**
 * @param {Project} project
 * @param {Address} address
 * @param {string} name What its tab says.
 */
function uriOf(project, address, name) {
  return vscode.Uri.from({ scheme, path: `/${name}`, query: JSON.stringify({ top: project.state.top, ...project.in, ...address }) });
}

/**
 * A page is plain text even if it is a plan, since the editor follows the links of Markdown, and its preview loads pictures.
 * @param {Project} project
 * @param {Heading} heading
 */
function pageOf(project, heading) {
  return uriOf(project, { id: heading.id }, `${heading.kind === "plan" ? "Plan" : "Thread"} ${heading.id}.txt`);
}

/** @param {Heading} heading */
function textOf(heading) {
  if (heading.plan?.text) return `${heading.plan.text}\n`; // Its own thread takes the empty last line.
  const excerpts = heading.places.map(({ path, line, excerpt }) => `${path}${line ? `:${line}` : ""}, as it was\n${excerpt?.text ?? ""}\n`);
  return [`${heading.title}\n`, ...excerpts].join("\n");
}

class Documents {
  /** @type {vscode.EventEmitter<vscode.Uri>} */
  #changed = new vscode.EventEmitter();
  onDidChange = this.#changed.event;
  /** What each open side was last drawn from. @type {Map<string, Sides>} */
  #sides = new Map();
  /** The heading that each open page was last drawn from. @type {Map<string, Heading>} */
  #pages = new Map();
  #projects;

  /** @param {Projects} projects */
  constructor(projects) {
    this.#projects = projects;
  }

  /**
   * Says what any document is. A file of the working tree has a path and no side.
   * @param {vscode.Uri} uri
   * @returns {(Address & {project: Project, sides?: Sides, page?: Heading}) | undefined}
   */
  identify(uri) {
    if (uri.scheme !== scheme) {
      const project = this.#projects.holding(uri);
      return project && { project, ...project.in, path: project.pathOf(uri) };
    }
    const { top, ...address } = /** @type {Address & {top: string}} */ (JSON.parse(uri.query));
    const project = this.#projects.all.find(({ state }) => state.top === top);
    return project && { ...address, project, sides: this.#sides.get(uri.toString()), page: this.#pages.get(uri.toString()) };
  }

  /** @param {vscode.Uri} uri */
  async provideTextDocumentContent(uri) {
    await this.#projects.ready;
    const shown = this.identify(uri);
    if (!shown) throw new Error("Its repository is not open.");
    const { project, workspace, id, path, side } = shown;
    try {
      if (path && side) {
        const sides = await project.client.call("sides", { workspace, id, path });
        this.#sides.set(uri.toString(), sides);
        return sides[side];
      }
      if (!id) return "A text that you began, and did not send.\n";
      const heading = await project.client.call("show", { workspace, id });
      this.#pages.set(uri.toString(), heading);
      return textOf(heading);
    } catch (error) {
      this.forget(uri);
      return `${error instanceof Error ? error.message : error}\n`;
    } finally {
      this.#read.fire(uri);
    }
  }

  /** @type {vscode.EventEmitter<vscode.Uri>} */
  #read = new vscode.EventEmitter();
  /** A document was read. Its threads may differ though its text does not. */
  onDidRead = this.#read.event;

  /** Reads again those that are on screen. */
  refresh() {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (document.uri.scheme === scheme) this.#changed.fire(document.uri);
    }
  }

  /** @param {vscode.Uri} uri */
  forget(uri) {
    this.#sides.delete(uri.toString());
    this.#pages.delete(uri.toString());
  }
}

module.exports = { Documents, pageOf, scheme, uriOf };
