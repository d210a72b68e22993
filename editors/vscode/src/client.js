// JSON-RPC with one `git ws api` process.

const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");

/** @import { Methods, State } from "./api" */

/** The server refuses a longer one without reading its id, so that its call would never end. */
const longestMessage = 16 << 20;

/** An error that the server answered with, or the reason why there is no server. */
class Failure extends Error {
  /**
   * @param {string} message
   * @param {string} reason The API's stable reason, or "missing" or "ended" for the process.
   */
  constructor(message, reason) {
    super(message);
    this.reason = reason;
  }
}

class Client {
  static #made = 0;
  /** It tells a server from one that was started in its place. */
  serial = ++Client.#made;
  /** @type {Map<number, {resolve(result: never): void, reject(failure: Failure): void}>} */
  #calls = new Map();
  #lastId = 0;
  #process;
  /** Why the server is gone. @type {Failure | undefined} */
  ended;

  /**
   * @param {string} program
   * @param {string} directory
   * @param {{changed(state: State): void, ended(why: Failure): void}} listener
   */
  constructor(program, directory, listener) {
    // The directory is an argument, since Windows looks for a program in the working directory first.
    this.#process = spawn(program, ["-C", directory, "api"], { windowsHide: true });
    let complaint = "";
    const end = (/** @type {Failure} */ why) => {
      if (this.#fail(why)) listener.ended(why);
    };
    this.#process.stderr.setEncoding("utf8").on("data", (text) => {
      complaint = (complaint + text).slice(-1000);
    });
    this.#process.stdin.on("error", (error) => {
      complaint ||= error.message;
    });
    this.#process.on("error", (error) => {
      end(new Failure(`${program} could not be started (${error.message}). Install git ws, or set git-ws.path.`, "missing"));
    });
    this.#process.on("close", (code, signal) => {
      end(new Failure(complaint.trim() || `git ws api ended (${signal ?? code}).`, "ended"));
    });
    // Node's readline also ends a line at U+2028 and U+2029, which Go's JSON always escapes.
    createInterface({ input: this.#process.stdout }).on("line", (line) => {
      try {
        this.#receive(JSON.parse(line), listener);
      } catch {
        end(new Failure(`${program} does not speak the API of git ws. Check git-ws.path.`, "missing"));
      }
    });
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name][0]} params
   * @returns {Promise<Methods[Name][1]>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      const id = ++this.#lastId;
      const message = JSON.stringify({ jsonrpc: "2.0", id, method, params });
      if (Buffer.byteLength(message) > longestMessage) return reject(new Failure("That is too large for git ws.", "too large"));
      this.#calls.set(id, { resolve, reject });
      this.#process.stdin.write(`${message}\n`);
    });
  }

  /** The server finishes what it was sent, and ends. */
  dispose() {
    this.#fail(new Failure("git ws was stopped.", "ended"));
  }

  /**
   * @param {{id?: number | null, method?: string, params: State, result: never, error?: {message: string, data?: {reason?: string}}}} message
   * @param {{changed(state: State): void}} listener
   */
  #receive({ id, method, params, result, error }, listener) {
    if (method === "changed") return listener.changed(params);
    if (typeof id !== "number") return;
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(new Failure(error.message, error.data?.reason ?? ""));
    else call?.resolve(result);
  }

  /**
   * @param {Failure} why
   * @returns {boolean} Whether this is the first failure.
   */
  #fail(why) {
    if (this.ended) return false;
    this.ended = why;
    this.#process.stdin.end();
    for (const call of this.#calls.values()) call.reject(why);
    this.#calls.clear();
    return true;
  }
}

module.exports = { Client, Failure };
