/** @file The open book: its controls, and turning its pages by tap and swipe. */

import { find, setProperties } from "./dom.js";

/** @import { OpenBook } from "./messages.js" */

/** Pixels that a finger must travel sideways. */
const SWIPE = 50;
/** The share of a leaf, at either side, where a tap turns it. */
const MARGIN = 0.2;

export class Reader {
  /** The log's entry that shows the open page. @type {HTMLElement | null} */
  entry = null;
  /** @type {OpenBook | null} */
  #book = null;
  /** The page last asked for, which runs ahead of the one shown when they are turned quickly. */
  #wanted = 0;
  #ask;

  /** @param {(command: string) => boolean} ask Sends a command whose page takes the place of the open one. */
  constructor(ask) {
    this.#ask = ask;
    find("page-before").addEventListener("click", () => this.turn(-1));
    find("page-after").addEventListener("click", () => this.turn(1));
    const log = find("log");
    /** @type {PointerEvent | null} */
    let down = null;
    log.addEventListener("pointerdown", (event) => (down = event));
    log.addEventListener("pointerup", (up) => {
      if (down?.isPrimary && down.button === 0) this.#gesture(down, up);
      down = null;
    });
  }

  /** The open book's call number, if one is open. */
  get call() {
    return this.#book?.call;
  }

  /**
   * Binds the page that came with `book`, which was a loose sheet until now.
   * @param {OpenBook} book
   * @param {HTMLElement | null} entry
   * @returns {Element | undefined} Its boards.
   */
  show(book, entry) {
    const boards = [...(entry?.querySelectorAll(".loose") ?? [])].at(-1);
    if (entry && boards) {
      boards.className = "book";
      boards.setAttribute("data-form", book.form);
      this.entry = entry;
      setProperties(entry, { binding: book.binding });
      if (this.#book?.call === book.call) entry.dataset.turn = book.page < this.#book.page ? "back" : "on";
    }
    this.#book = book;
    find("folio").textContent = `${book.page} of ${book.pages}`;
    find("page-before", HTMLButtonElement).disabled = book.page <= 1;
    find("page-after", HTMLButtonElement).disabled = book.page >= book.pages;
    find("reader").dataset.form = book.form;
    find("reader").hidden = false;
    return boards;
  }

  /** Says that every turn has been answered. */
  settle() {
    this.#wanted = this.#book?.page ?? 0;
  }

  shut() {
    this.#book = this.entry = null;
    find("reader").hidden = true;
  }

  /**
   * Asks for the page by number, because `back` would walk away if the book had just been shut.
   * @param {number} step
   */
  turn(step) {
    const page = this.#wanted + step;
    if (this.#book && page >= 1 && page <= this.#book.pages && this.#ask(`page ${page}`)) this.#wanted = page;
  }

  /** @type {(down: PointerEvent, up: PointerEvent) => void} */
  #gesture(down, up) {
    const leaf =
      down.target instanceof Element &&
      !down.target.closest("[data-command]") &&
      down.target.closest(".book");
    if (!leaf || !this.entry?.contains(leaf) || getSelection()?.isCollapsed === false) return;
    const [across, along] = [up.clientX - down.clientX, Math.abs(up.clientY - down.clientY)];
    if (down.pointerType !== "mouse" && Math.abs(across) > Math.max(SWIPE, along * 1.5)) {
      this.turn(-Math.sign(across));
    } else if (Math.hypot(across, along) < 8 && up.timeStamp - down.timeStamp < 500) {
      const { left, width } = leaf.getBoundingClientRect();
      const place = (up.clientX - left) / width;
      // A mouse clicks on text to select it, so for a mouse only the bare margin counts.
      const margin = down.pointerType === "mouse" ? MARGIN / 2 : MARGIN;
      if (place < margin || place > 1 - margin) this.turn(place < margin ? -1 : 1);
    }
  }
}
