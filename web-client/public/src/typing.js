/** @file The rules of a typed line, apart from any field: what in it is secret, how it completes, and its history. */

const LONGEST_HISTORY = 200;

/** What comes before a password that is typed on its command's own line. */
const BEFORE_PASSWORD =
  /^\s*(?:(?:connect|create|login|register)\W*\s\S+|password[.!]*|delete\s+account[.!]*)\s+(?=\S)/i;

/** At the greeting a slip such as `conect` must not expose what follows, so any third word is secret. */
const BEFORE_THIRD_WORD = /^\s*\S+\s+\S+\s+(?=\S)/;

/**
 * The part of a line before its password, or `null` if it holds none.
 * @param {string} line
 * @param {boolean} playing Whether the player is past the greeting.
 */
export function beforePassword(line, playing) {
  return (BEFORE_PASSWORD.exec(line) ?? (playing ? null : BEFORE_THIRD_WORD.exec(line)))?.[0] ?? null;
}

/**
 * The lines that `line` could be the start of, best first.
 * @param {string} line
 * @param {object} known
 * @param {string[]} known.commands Whole commands and verbs, which can only begin a line.
 * @param {string[]} known.names What is in view, which can end one.
 */
export function complete(line, { commands, names }) {
  /** @type {(start: number, candidates: string[]) => string[]} */
  const from = (start, candidates) => {
    const typed = line.slice(start).toLowerCase();
    const fits = candidates.filter(
      (candidate) => candidate.toLowerCase().startsWith(typed) && candidate.length > typed.length,
    );
    return fits.map((candidate) => line.slice(0, start) + candidate);
  };
  // "small brass key" can be reached from "br" as well.
  const tails = names.flatMap((name) => name.split(" ").map((_, at, words) => words.slice(at).join(" ")));
  const starts = [...line.matchAll(/ +/g)].map((space) => space.index + space[0].length);
  const later = starts.map((start) => from(start, start === line.length ? names : tails));
  return [...new Set([...from(0, commands), ...(later.find((lines) => lines.length) ?? [])])];
}

export class History {
  /** @type {string[]} */
  #lines = [];
  #at = 0;
  #draft = "";

  /** @param {string | null} line What was sent, or `null` if it must not be kept. */
  add(line) {
    if (line?.trim() && line !== this.#lines.at(-1))
      this.#lines = [...this.#lines.slice(1 - LONGEST_HISTORY), line];
    this.#at = this.#lines.length;
    this.#draft = "";
  }

  /**
   * The line one step older (-1) or newer (1). What was being typed comes back after the newest.
   * @param {number} step
   * @param {string} typed
   */
  move(step, typed) {
    if (this.#at === this.#lines.length) this.#draft = typed;
    this.#at = Math.max(0, Math.min(this.#at + step, this.#lines.length));
    return this.#lines[this.#at] ?? this.#draft;
  }
}
