// One repository: its server, and what was last read of its workspace.

const fs = require("node:fs/promises");
const path = require("node:path");
const vscode = require("vscode");
const { Client, Failure } = require("./client");
const { coalesced } = require("./tasks");

/** @import { Draft, Heading, Permission, State } from "./api" */

const protocol = 1;

class Project {
  /** @type {State} */
  state = { top: "", workspace: "", waiting: 0 };
  /** They have no acts and no code. @type {Heading[]} */
  headings = [];
  /** What waits on the user, in order. @type {Heading[]} */
  walk = [];
  /** @type {Draft[]} */
  drafts = [];
  /** @type {Permission[]} */
  permissions = [];
  /** @type {Map<string, Promise<Heading>>} */
  #details = new Map();
  /** What the server last said. It becomes the state once the headings that go with it are read. */
  #heard = this.state;
  #watchesCode = false;
  #listener;

  /**
   * @param {string} folder
   * @param {{changed(): void, failed(error: unknown): void}} listener
   */
  constructor(folder, listener) {
    this.folder = folder;
    /** The top of the working tree, as the editor spells it. */
    this.root = folder;
    this.#listener = listener;
    this.client = new Client(vscode.workspace.getConfiguration("git-ws").get("path") || "git-ws", folder, {
      changed: (state) => {
        this.#heard = state;
        if (state.what?.every((topic) => topic === "code" || topic === "viewed")) listener.changed();
        else this.reload().catch(listener.failed);
      },
      ended: (why) => this.#end(why),
    });
  }

  /** The parameter that keeps a call in the workspace on screen. */
  get in() {
    return { workspace: this.state.workspace || undefined };
  }

  async start() {
    const server = await this.client.call("describe", { methods: false });
    if (server.protocol !== protocol) {
      this.client.dispose();
      const message = `git ws ${server.version} speaks protocol ${server.protocol}, and this extension ${protocol}. Run: git ws setup vscode`;
      return this.#end(new Failure(message, "protocol"));
    }
    this.#heard = await this.client.call("subscribe", { code: false });
    await this.reload();
  }

  reload = coalesced(async () => {
    if (this.#heard.workspace && !this.#watchesCode) {
      this.#watchesCode = true;
      this.#heard = await this.client.call("subscribe", { code: true });
    }
    const state = this.#heard;
    const { workspace } = state;
    if (state.top && state.top !== this.state.top) this.root = await spelledAs(this.folder, state.top);
    const [all, mine, drafts, permissions] =
      workspace && !state.reason
        ? await Promise.all([
            this.client.call("list", { workspace, acts: false }),
            this.client.call("list", { workspace, acts: false, mine: true }),
            this.client.call("draft list", { workspace }),
            this.client.call("permissions", { workspace }),
          ])
        : [];
    this.state = state;
    this.headings = all?.headings ?? [];
    this.walk = mine?.headings ?? [];
    this.drafts = drafts?.drafts ?? [];
    this.permissions = permissions?.requests ?? [];
    this.#details.clear();
    this.#listener.changed();
  });

  /**
   * A heading with its acts and its code.
   * @param {string} id
   */
  detail(id) {
    const detail = this.#details.get(id) ?? this.client.call("show", { ...this.in, id });
    this.#details.set(id, detail);
    return detail;
  }

  /** @param {string} file A path from the top. */
  uriOf(file) {
    return vscode.Uri.file(path.join(this.root, file));
  }

  /**
   * The path from the top, if the file is in the working tree.
   * @param {vscode.Uri} uri
   */
  pathOf(uri) {
    const parts = path.relative(this.root, uri.fsPath).split(path.sep);
    const isInside = this.state.top && uri.scheme === "file" && !["..", ".git", ""].includes(parts[0] ?? "") && !parts[0]?.endsWith(":");
    return isInside ? parts.join("/") : undefined;
  }

  /** @param {Failure} why */
  #end(why) {
    this.#heard = { top: this.state.top, workspace: "", waiting: 0, reason: why.reason, message: why.message };
    this.reload().catch(this.#listener.failed);
  }
}

/**
 * The server resolves symbolic links, and the editor does not.
 * @param {string} folder
 * @param {string} top
 */
async function spelledAs(folder, top) {
  const spelled = path.resolve(folder, path.relative(await fs.realpath(folder), top));
  return (await fs.realpath(spelled)) === (await fs.realpath(top)) ? spelled : top;
}

module.exports = { Project };
