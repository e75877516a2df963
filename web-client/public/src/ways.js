/** @file What a tap does next: the row of exits, with whatever else is pressing, and the step towards a book. */

import { find, make } from "./dom.js";

/** @import { Journal, Room } from "./messages.js" */

/** A command that names a book by its whole call number: its room, and its place there. */
const WHOLE_CALL = /^read (\S+)\/(\S+)/;

export class Ways {
  /** @type {Room | null} */
  #room = null;
  /** What can be done about something that is near. @type {string[]} */
  #escapes = [];
  /** The commands in the journal's leads. @type {string[]} */
  #leads = [];

  /** @param {Room | null} room */
  enter(room) {
    this.#room = room;
    this.#draw();
  }

  /** @param {string[]} commands */
  warn(commands) {
    this.#escapes = commands;
    this.#draw();
  }

  /** @param {Journal} journal */
  follow({ open }) {
    this.#leads = open.flatMap(({ spans }) => spans.flatMap(({ command }) => command ?? []));
    this.#draw();
  }

  /**
   * What tapping a link sends. Books do not leave their rooms, so a call number first leads to its room.
   * @param {string} command
   */
  next(command) {
    const room = WHOLE_CALL.exec(command)?.[1];
    return room && room !== this.#room?.address ? `go ${room}` : command;
  }

  #draw() {
    /** @type {(command: string, className?: string, label?: string) => HTMLElement} */
    const button = (command, className = "", label = command) => {
      const element = make("button", className, label);
      element.dataset.command = command;
      return element;
    };
    const books = this.#leads.flatMap((command) => {
      const [, room, book] = WHOLE_CALL.exec(command) ?? [];
      return room && room === this.#room?.address ? button(command, "wanted", `read ${book}`) : [];
    });
    const first = this.#escapes.length ? this.#escapes.map((command) => button(command, "urgent")) : books;
    const exits = Object.keys(this.#room?.exits ?? {}).map((exit) => button(exit));
    find("ways").replaceChildren(...(this.#room ? [...first, ...exits] : []));
  }
}
