/** @file The log: a bounded list of entries that follows the game, unless the player is reading back. */

import { drawBlocks, transcribe } from "./blocks.js";
import { find, make } from "./dom.js";
import { putBy, takeBack } from "./storage.js";

/** @import { Block } from "./messages.js" */

const MOST_ENTRIES = 300;
/** One plate can be thousands of elements. */
const MOST_ELEMENTS = 20_000;
const LONGEST_TRANSCRIPT = 4_000_000;
/** Replies that outlast a reload, and the most characters of JSON that they may come to. */
const MOST_KEPT = 50;
const LONGEST_KEPT = 300_000;
/** Within this many pixels of the end counts as being at it. */
const NEAR = 40;
/** Commands that mean the same anywhere: those with an address or a whole call number, and a few more. */
const LASTING = /^(go(?! \d+$)|where|help|hint|journal|notes|press)\b|\//;
/** What a page was opened for: its English, or the words marked in a volume of the Annex. */
const SOUGHT = ":is([data-form=book], [data-form=glowing]) .written, [data-form=volume] .picture .filled";

/** Enough of a token to tell whose log was kept, and too little to log in by. @param {string | null} token */
const ownerOf = (token) => token?.slice(-6);

export class Log {
  element = find("log");
  #below = find("below");
  /** @type {WeakMap<Element, number>} */
  #weights = new WeakMap();
  /** What each entry was drawn from. @type {WeakMap<Element, {blocks: Block[], echo?: string}>} */
  #sources = new WeakMap();
  #weight = 0;
  #transcript = "";
  /** Whether the end was in view when the log last moved. */
  #following = true;
  #height = 0;

  constructor() {
    this.element.addEventListener("scroll", () => {
      // A resize scrolls too, before its observer is told, and is not the player's doing.
      if (this.element.clientHeight === this.#height) this.#notePosition();
    });
    this.#below.addEventListener("click", () => {
      const newest = this.element.lastElementChild;
      // Within the newest reply it turns one screen, so that none of it is skipped.
      if (newest instanceof HTMLElement && newest.offsetTop <= this.element.scrollTop + NEAR) this.page(1);
      else this.#scrollTo(this.element.scrollHeight);
    });
    new ResizeObserver(() => {
      this.#height = this.element.clientHeight;
      if (this.#following) this.#scrollTo(this.element.scrollHeight);
    }).observe(this.element);
  }

  /**
   * Adds what the game said.
   * @param {Block[]} blocks
   * @param {object} how
   * @param {string} [how.echo] The line that it answers.
   * @param {boolean} [how.asked] Whether the player is waiting for it, and so wants to be taken to it.
   * @param {Element | null} [how.replacing] An entry whose place it takes.
   */
  add(blocks, { echo, asked = false, replacing }) {
    const entry = make("div", "entry", ...drawBlocks(blocks));
    const lines = transcribe(blocks);
    if (echo !== undefined) {
      entry.prepend(make("p", "echo", echo));
      lines.unshift(`> ${echo}`);
    }
    this.#sources.set(entry, { blocks, echo });
    if (replacing?.isConnected) this.#remove(replacing);
    this.#append(entry, lines.join("\n"), asked);
    return entry;
  }

  /**
   * Adds words of the page's own.
   * @param {string} text
   * @param {boolean} [asked]
   */
  notice(text, asked = false) {
    this.#append(make("div", "entry", make("p", "notice", text)), `(${text})`, asked);
  }

  /**
   * Turns older links into plain words, once they would mean something else.
   * @param {string} within What they lie in: `.entry` after a step, and `.leaf` after a change of book.
   */
  retire(within) {
    const newest = this.element.lastElementChild;
    const since = [...(newest?.querySelectorAll(".heading") ?? [])].at(-1) ?? newest;
    for (const link of this.element.querySelectorAll(`${within} [data-command]`)) {
      if (since && since.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING) break;
      if (!link.matches(".exit") && LASTING.test(link.getAttribute("data-command") ?? "")) continue;
      for (const name of ["role", "tabindex", "data-command"]) link.removeAttribute(name);
    }
  }

  /**
   * Brings into view the top of an entry, which matters more than its end, or else the English on its page.
   * @param {HTMLElement} entry
   */
  reveal(entry) {
    this.#scrollTo(entry.offsetTop - 8);
    const english = entry.querySelector(SOUGHT);
    if (english) {
      const { top, bottom } = this.element.getBoundingClientRect();
      const spare = english.getBoundingClientRect().top - top - 2 * NEAR;
      const hidden = entry.getBoundingClientRect().bottom - bottom + NEAR;
      this.#scrollTo(this.element.scrollTop + Math.max(0, Math.min(spare, hidden)));
    }
    // Nobody needs telling that there is more of a page that they have turned to and cannot read.
    this.#below.hidden =
      this.#following || entry.matches("[data-turn]:has([data-form=book]):not(:has(.written))");
  }

  /**
   * Keeps the latest replies in this tab, for after a reload.
   * @param {string | null} token Whose they are. With none, nothing is kept.
   */
  putBy(token) {
    const entries = token ? [...this.element.children].slice(-MOST_KEPT) : [];
    let length = 0;
    const replies = entries
      .flatMap((entry) => this.#sources.get(entry) ?? [])
      .reverse()
      .filter((reply) => (length += JSON.stringify(reply).length) <= LONGEST_KEPT);
    putBy("log", { owner: ownerOf(token), replies: replies.reverse() });
  }

  /** @param {string | null} token Whose replies may be shown again. */
  restore(token) {
    const kept = takeBack("log");
    if (!token || kept?.owner !== ownerOf(token)) return;
    for (const { blocks, echo } of kept.replies) this.add(blocks, { echo });
  }

  /** @param {number} direction 1 for a screen down, or -1 for a screen up. */
  page(direction) {
    this.#scrollTo(this.element.scrollTop + direction * this.element.clientHeight * 0.85);
  }

  /** Offers everything since the page was opened as a text file. */
  save() {
    const link = make("a");
    link.href = URL.createObjectURL(new Blob([this.#transcript], { type: "text/plain;charset=utf-8" }));
    link.download = `endpaper-${new Date().toISOString().slice(0, 10)}.txt`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** @type {(entry: HTMLElement, text: string, asked: boolean) => void} */
  #append(entry, text, asked) {
    const follow = asked || this.#distanceFromEnd() < NEAR;
    this.#transcript += `${text}\n\n`;
    if (this.#transcript.length > LONGEST_TRANSCRIPT)
      this.#transcript = this.#transcript.slice(-LONGEST_TRANSCRIPT * 0.9);
    const weight = entry.getElementsByTagName("*").length;
    this.#weights.set(entry, weight);
    this.#weight += weight;
    this.element.append(entry);
    // What is being read stays for as long as it reasonably can.
    this.#trim(entry, follow ? 1 : 2);
    if (follow) this.reveal(entry);
    else this.#below.hidden = false;
  }

  /** @type {(newest: HTMLElement, allowance: number) => void} */
  #trim(newest, allowance) {
    /** @param {number} share */
    const isOver = (share) =>
      this.element.childElementCount > MOST_ENTRIES * share || this.#weight > MOST_ELEMENTS * share;
    if (!isOver(allowance)) return;
    const before = newest.getBoundingClientRect().top;
    // Scrolling rounds to a pixel, so the log is cut seldom and by many entries, or it would creep.
    while (isOver(allowance * 0.8) && newest.previousElementSibling) this.#remove(this.element.children[0]);
    this.element.scrollTop += newest.getBoundingClientRect().top - before;
  }

  /** @param {Element} entry */
  #remove(entry) {
    this.#weight -= this.#weights.get(entry) ?? 0;
    entry.remove();
  }

  /** @param {number} top */
  #scrollTo(top) {
    this.element.scrollTop = top;
    this.#notePosition();
  }

  #notePosition() {
    this.#following = this.#distanceFromEnd() < NEAR;
    if (this.#following) this.#below.hidden = true;
  }

  #distanceFromEnd() {
    return this.element.scrollHeight - this.element.scrollTop - this.element.clientHeight;
  }
}
