/** @file One player's stay, across any number of connections: who they are, and which lines await an answer. */

import { Connection } from "./connection.js";
import { recall, remember } from "./storage.js";

/** @import { Block, Package, Prompt, Question, Request, Response } from "./messages.js" */

/**
 * Something that the server will answer with one prompt.
 * @typedef {object} Asked
 * @property {"greeting" | "resume" | "form" | "typed" | "turn"} kind
 * @property {string} [echo] The line as it may be shown, without any password.
 */

/**
 * @typedef {object} View
 * @property {() => Request} describe The window, as it is now.
 * @property {(blocks: Block[], asked: Asked | undefined) => void} output
 * @property {(message: Package) => void} package
 * @property {(prompt: Prompt, asked: Asked | undefined) => void} prompt
 * @property {(text: string) => void} error
 * @property {(waiting: boolean) => void} busy Whether a line typed now would have to wait.
 * @property {() => void} ready The greeting is over, and a remembered player is back in the Library.
 * @property {(reason: string | null, unanswered: Asked[]) => void} closed
 */

export class Session {
  /** Whether lines can be sent. */
  ready = false;
  /** Whether the latest connection has a player, and so is past the greeting. */
  playing = false;
  #view;
  #connection;
  /** @type {Asked[]} */
  #awaited = [];

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.#connection = new Connection({
      opened: () => this.#opened(),
      received: (message) => this.#received(message),
      closed: (reason) => {
        this.ready = false;
        view.closed(reason, this.#awaited.splice(0));
        view.busy(true);
      },
    });
  }

  /** The token that this browser holds, if any. Tabs share it, so it is read afresh each time. */
  get token() {
    return recall("token");
  }

  /** Whether a line is still unanswered. */
  get waiting() {
    return this.#awaited.length > 0;
  }

  open() {
    this.#connection.open();
  }

  /** Tells the server what the window is like now. */
  describe() {
    this.#connection.send(this.#view.describe());
  }

  /**
   * @param {Question} question
   * @param {Asked} asked
   * @returns {boolean} Whether it went. If not, it is not kept.
   */
  ask(question, asked) {
    const sent = this.ready && this.#connection.send(question);
    if (sent) this.#awaited.push(asked);
    this.#view.busy(true);
    return sent;
  }

  #opened() {
    this.#awaited = [{ kind: "greeting" }];
    this.playing = false;
    this.describe();
    const { token } = this;
    if (token !== null && this.#connection.send({ type: "resume", token }))
      this.#awaited.push({ kind: "resume" });
  }

  /** @param {Response} message */
  #received(message) {
    if (message.type === "output") {
      this.#view.output(message.blocks, this.#awaited[0]);
    } else if (message.type === "error") {
      this.#view.error(message.text);
    } else if (message.type === "gmcp") {
      if (message.package === "Account.Token") remember("token", message.data.token);
      if (message.package === "Char.Name") this.playing = true;
      this.#view.package(message);
    } else if (message.type === "prompt") {
      this.#view.prompt(message, this.#awaited.shift());
      if (!this.ready && !this.waiting) {
        this.ready = true;
        this.#connection.settled();
        this.#view.ready();
      }
      this.#view.busy(this.waiting);
    }
  }
}
