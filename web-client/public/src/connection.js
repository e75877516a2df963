/** @file The websocket, kept open. It knows nothing of the game, and never repeats anything that it sent. */

/** @import { Request, Response } from "./messages.js" */

const PING_EVERY = 20_000;
const PATIENCE = 15_000;
const FIRST_RETRY = 400;
const LONGEST_RETRY = 10_000;

/** The server's reasons for closing that a retry would only defy. */
const FINAL = new Set(["quit", "taken-over", "idle", "refused"]);

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Response) => void} received
 * @property {(reason: string | null) => void} closed With a reason if it is final, and `null` if it will retry.
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #wanted = false;
  #failures = 0;
  #retry = 0;
  #deadline = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#probe(), PING_EVERY);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#probe());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** Connects, unless it is connected or connecting. */
  open() {
    this.#wanted = true;
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    this.#expectWord();
    socket.onopen = () => this.#listener.opened();
    socket.onclose = (event) => this.#drop(FINAL.has(event.reason) ? event.reason : null);
    socket.onmessage = (event) => {
      this.#stopWaiting();
      this.#listener.received(JSON.parse(event.data));
    };
  }

  /** Says that the connection has proved good, so that the next drop is retried quickly. */
  settled() {
    this.#failures = 0;
  }

  /**
   * @param {Request} request
   * @returns {boolean} Whether it went.
   */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    if (request.type !== "window") this.#expectWord();
    return true;
  }

  #probe() {
    this.send({ type: "ping" });
  }

  /** After sleep a socket can look open and be dead, and only silence shows it. */
  #expectWord() {
    this.#deadline ||= setTimeout(() => this.#drop(null), PATIENCE);
  }

  #stopWaiting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** A hidden tab waits until it is looked at, so that it never takes the player from one that is in use. */
  #wake() {
    if (!this.#wanted || document.hidden) return;
    if (this.#socket) this.#probe();
    else this.open();
  }

  /** @param {string | null} reason */
  #drop(reason) {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.#stopWaiting();
    this.#wanted = reason === null;
    if (this.#wanted) {
      // The jitter spreads a crowd's return after a restart.
      const wait = Math.min(FIRST_RETRY * 1.5 ** this.#failures++, LONGEST_RETRY) * (0.5 + Math.random() / 2);
      this.#retry = setTimeout(() => this.#wake(), wait);
    }
    this.#listener.closed(reason);
  }
}
