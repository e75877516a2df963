/** @file The server's blocks and spans, as elements and as plain text. */

import { make, setProperties } from "./dom.js";
import { drawPicture } from "./picture.js";

/** @import { Block, Paragraph, Span, Table } from "./messages.js" */

/** A table with more columns than this is set smaller, and may break words. */
const ROOMY_COLUMNS = 4;
/** A cell no longer than this, such as a price, is kept whole unless it is in a book. */
const SHORT_CELL = 7;
/** The words of a command before the first that the player must supply, as in `inscribe WORDS`. */
const UNFINISHED = /^[a-z ]+ (?=[A-Z]{3})/;

/** @param {Span[]} spans */
export function drawSpans(spans) {
  return spans.map((span) => {
    if (!span.role && !span.colour && !span.command) return span.text;
    const element = make("span", span.role, span.text);
    if (span.level) setProperties(element, { level: span.level });
    if (span.colour) {
      element.classList.add("inked");
      setProperties(element, { own: span.colour });
    }
    const command = span.command ?? (span.role === "command" && UNFINISHED.exec(span.text)?.[0]);
    if (command) {
      // A real button can neither wrap with its sentence nor be selected as part of it.
      element.role = "button";
      element.tabIndex = 0;
      element.dataset.command = command;
    }
    return element;
  });
}

/**
 * @param {Block[]} blocks
 * @returns {Element[]}
 */
export function drawBlocks(blocks) {
  return blocks.flatMap((block) => drawBlock(block) ?? []);
}

/** @param {Block} block */
function drawBlock(block) {
  switch (block.kind) {
    case "heading":
      return make(
        "div",
        "heading",
        make("h2", "", block.title.text),
        " ",
        make("span", "address", block.address.text),
      );
    case "paragraph":
      return drawParagraph(block);
    case "gap":
      return make("div", "gap");
    case "rule":
      return make("hr");
    case "spread": {
      const [left, right] = [block.left, block.right].map((end) => make("span", "", ...drawSpans(end)));
      return make(
        "div",
        "spread",
        left,
        make("span", block.leader ? "between leader" : "between", " "),
        right,
      );
    }
    case "table":
      return drawTable(block);
    case "picture":
      return drawPicture(block);
    case "page":
      return make("div", "loose", make("div", "leaf paper", ...drawBlocks(block.blocks)));
    case "either": {
      const seen = make("div", "", ...drawBlocks(block.blocks));
      seen.ariaHidden = "true";
      for (const link of seen.querySelectorAll("[tabindex]")) link.removeAttribute("tabindex");
      return make("div", "", seen, make("p", "unseen", block.spoken));
    }
  }
}

/** @param {Paragraph} paragraph */
function drawParagraph({ spans, align, indent, measure }) {
  const element = make("p", align, ...drawSpans(spans));
  if (indent) {
    element.classList.add("indented");
    setProperties(element, { first: indent[0], rest: indent[1] });
  }
  if (measure) {
    element.classList.add("measured");
    setProperties(element, { cells: measure });
  }
  return element;
}

/** @param {Table} table */
function drawTable({ columns, head, rows, foot }) {
  /** @type {(cells: Span[][], tag: "td" | "th") => HTMLElement} */
  const drawRow = (cells, tag) =>
    make(
      "tr",
      "",
      ...cells.map((cell, at) => {
        const isShort = words(cell).length <= SHORT_CELL;
        return make(words(cell) ? tag : "td", columns[at] + (isShort ? " short" : ""), ...drawSpans(cell));
      }),
    );
  const table = make("table", columns.length > ROOMY_COLUMNS ? "cramped" : "");
  if (head.length) table.append(make("thead", "", drawRow(head, "th")));
  table.append(make("tbody", "", ...rows.map((row) => drawRow(row, "td"))));
  if (foot.length) table.append(make("tfoot", "", drawRow(foot, "td")));
  return table;
}

/** @param {{text: string}[]} spans */
function words(spans) {
  return spans.map((span) => span.text).join("");
}

/**
 * Blocks as lines of a transcript.
 * @param {Block[]} blocks
 * @returns {string[]}
 */
export function transcribe(blocks) {
  return blocks.flatMap((block) => {
    switch (block.kind) {
      case "heading":
        return `${block.title.text}  [${block.address.text}]`;
      case "paragraph":
        return " ".repeat(block.indent?.[0] ?? 0) + words(block.spans);
      case "spread":
        return words(block.left) + (block.leader ? " ... " : "    ") + words(block.right);
      case "table":
        return [block.head, ...block.rows, block.foot]
          .filter((row) => row.length)
          .map((row) => row.map(words).join("\t"));
      case "picture":
        return `[${block.spoken}]`;
      case "page":
        return transcribe(block.blocks).map((line) => `  | ${line}`);
      case "either":
        return block.spoken;
      default:
        return "";
    }
  });
}
