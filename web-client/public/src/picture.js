/**
 * @file Pictures as SVG, with a cell one unit wide and two tall. Blocks and box lines are drawn as shapes, since no
 * font joins them without seams, and every other glyph is pinned to its cell, since no font has them all.
 */

import { setProperties } from "./dom.js";

/** @import { Picture } from "./messages.js" */

/** A glyph's place in this string has one bit for each quarter that it fills, in reading order. */
const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

/** In these, a glyph's place has one bit for each arm: up, right, down and left. */
const LIGHT_ARMS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";
const HEAVY_ARMS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const DOUBLE_ARMS = "   ╚ ║╔╠ ╝═╩╗╣╦╬";
const ARMS = ["v-1", "h.5", "v1", "h-.5"];

/** @type {Record<string, string>} */
const CURVES = {
  "╭": "m.5 0q-.5 0-.5 1",
  "╮": "m-.5 0q.5 0 .5 1",
  "╯": "m-.5 0q.5 0 .5-1",
  "╰": "m.5 0q-.5 0-.5-1",
  "╱": "m.5-1l-1 2",
  "╲": "m-.5-1l1 2",
  "╳": "m.5-1l-1 2m0-2l1 2",
};

const SHADES = "░▒▓";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Outlines gathered by how they are painted, so that a plate costs one element a colour. */
class Layer {
  /** @type {Map<string, string>} */
  #paths = new Map();

  /** @type {(outline: string, kind: string, colour?: string, opacity?: number) => void} */
  add(outline, kind, colour = "currentcolor", opacity = 1) {
    const paint = `${kind},${colour},${opacity}`;
    this.#paths.set(paint, (this.#paths.get(paint) ?? "") + outline);
  }

  draw() {
    return [...this.#paths].map(([paint, d]) => {
      const [kind, color, opacity] = paint.split(",");
      return shape("path", { d, class: kind, color, opacity });
    });
  }
}

/** @type {(x: number, y: number, width: number, height: number) => string} */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/**
 * Adds a glyph to `layer` if it is one that is drawn as a shape.
 * @type {(layer: Layer, glyph: string, x: number, y: number, ink?: string) => boolean}
 */
function trace(layer, glyph, x, y, ink) {
  const centre = `M${x + 0.5} ${y + 1}`;
  const light = LIGHT_ARMS.indexOf(glyph);
  const arms = Math.max(light, HEAVY_ARMS.indexOf(glyph), DOUBLE_ARMS.indexOf(glyph));
  const quarters = QUARTERS.indexOf(glyph);
  if (quarters > 0) {
    const filled = [0, 1, 2, 3].filter((bit) => quarters & (1 << bit));
    layer.add(filled.map((bit) => box(x + (bit % 2) / 2, y + (bit >> 1), 0.5, 1)).join(""), "filled", ink);
  } else if (arms > 0) {
    const outline = ARMS.map((arm, bit) => (arms & (1 << bit) ? centre + arm : "")).join("");
    layer.add(outline, light > 0 ? "ruled" : "ruled heavy", ink);
  } else if (SHADES.includes(glyph)) {
    layer.add(box(x, y, 1, 2), "filled", ink, (SHADES.indexOf(glyph) + 1) / 4);
  } else if (glyph in CURVES) {
    layer.add(centre + CURVES[glyph], "ruled", ink);
  } else {
    return false;
  }
  return true;
}

/** @param {Picture} picture */
export function drawPicture({ width, centred, spoken, rows }) {
  const [grounds, inks] = [new Layer(), new Layer()];
  /** @type {SVGElement[]} */
  const letters = [];
  rows.forEach((row, line) => {
    const y = line * 2;
    let x = 0;
    for (const { text, ink, ground } of row) {
      const glyphs = [...text];
      if (ground) grounds.add(box(x, y, glyphs.length, 2), "filled", ground);
      for (const glyph of glyphs) {
        if (glyph !== " " && !trace(inks, glyph, x, y, ink)) {
          const letter = shape("text", { x: x + 0.5, y: y + 1.55, color: ink ?? "currentcolor" });
          letter.textContent = glyph;
          letters.push(letter);
        }
        x += 1;
      }
    }
  });
  const svg = shape("svg", {
    class: centred ? "picture centre" : "picture",
    viewBox: `0 0 ${width} ${rows.length * 2}`,
    role: "img",
    "aria-label": spoken || "A picture",
  });
  setProperties(svg, { cells: width });
  svg.append(...grounds.draw(), ...inks.draw(), ...letters);
  return svg;
}
