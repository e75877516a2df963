/** @file The prompt and its two fields: one for commands, and one for a password that is asked for alone. */

import { drawSpans } from "./blocks.js";
import { find } from "./dom.js";
import { beforePassword, complete, History } from "./typing.js";

/** @import { Prompt } from "./messages.js" */

const MASK = "••••••";
/** Enough for the server to refuse the line as too long, and too little for it to refuse the frame. */
const LONGEST_SENT = 8192;
const LONGEST_ECHO = 400;

/**
 * @typedef {object} Game
 * @property {(line: string, echo: string, secret: boolean) => boolean} send Returns whether the line went.
 * @property {() => boolean} isPlaying
 * @property {() => {commands: string[], names: string[]}} known
 */

export class Input {
  #command = find("command", HTMLInputElement);
  #secret = find("secret", HTMLInputElement);
  #choices = find("choices");
  #history = new History();
  #game;
  /** The completions that Tab has still to offer. @type {string[] | null} */
  #offers = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    // With both fields in the form, a password manager would take commands for user names.
    this.#secret.remove();
    this.#secret.hidden = false;
    find("line").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    // Taking the focus would put a phone's keyboard away.
    find("send").addEventListener("mousedown", (event) => event.preventDefault());
    this.#command.addEventListener("keydown", (event) => this.#pressed(event));
    this.#command.addEventListener("input", () => this.#changed());
  }

  get #field() {
    return this.#secret.isConnected ? this.#secret : this.#command;
  }

  get isEmpty() {
    return this.#field.value === "";
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** @param {string} start The first words of a line, for the player to finish. */
  begin(start) {
    this.#set(start);
    this.focus();
  }

  /** @param {string} text What the empty field suggests. */
  suggest(text) {
    this.#command.placeholder = text;
  }

  /** @param {Pick<Prompt, "spans" | "secret">} prompt */
  prompt({ spans, secret }) {
    find("prompt").replaceChildren(...drawSpans(spans));
    if (secret === (this.#field === this.#secret)) return;
    const focused = document.activeElement === this.#field;
    // A quick typist has begun the password before it was asked for.
    this.#secret.value = secret ? this.#command.value : "";
    if (secret) this.#set("");
    this.#field.replaceWith(secret ? this.#secret : this.#command);
    if (focused) this.focus();
  }

  #submit() {
    const line = this.#field.value.slice(0, LONGEST_SENT);
    const before = this.#field === this.#secret ? "" : beforePassword(line, this.#game.isPlaying());
    const echo = before === null ? line.slice(0, LONGEST_ECHO) : before + MASK;
    if (!this.#game.send(line, echo, this.#field === this.#secret)) return;
    this.#history.add(before === null && this.#game.isPlaying() ? line : null);
    this.#secret.value = "";
    this.#set("");
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    // Safari ends a composition before its last key arrives, and marks that key only by its code.
    if (event.isComposing || event.keyCode === 229) {
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
      return;
    }
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      this.#set(this.#history.move(event.key === "ArrowUp" ? -1 : 1, this.#command.value));
    } else if (event.key === "Escape") {
      this.#set("");
    } else if (event.key === "Tab" && this.#complete()) {
      event.preventDefault();
    }
  }

  /** Offers the next completion. With none left, Tab moves the focus as it does anywhere. */
  #complete() {
    const line = this.#command.value;
    if (!line.trim() || this.#command.classList.contains("masked")) return false;
    const [offer, ...rest] = this.#offers ?? complete(line, this.#game.known());
    if (offer === undefined) return false;
    this.#set(offer);
    this.#offers = rest;
    if (rest.length) this.#choices.textContent = `Tab again for:  ${rest.slice(0, 8).join("  ·  ")}`;
    return true;
  }

  /** @param {string} line */
  #set(line) {
    this.#command.value = line;
    this.#changed();
  }

  #changed() {
    this.#offers = null;
    this.#choices.textContent = "";
    this.#command.classList.toggle("empty", this.#command.value === "");
    this.#command.classList.toggle(
      "masked",
      beforePassword(this.#command.value, this.#game.isPlaying()) !== null,
    );
  }
}
