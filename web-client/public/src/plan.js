/** @file The game's map, redrawn as a plan: a hexagon for each bracketed room, and a lamp where the player stands. */

import { drawPicture, shape } from "./picture.js";

/** @import { Picture } from "./messages.js" */

/** A room is three cells such as `[#]`, and the player or a way out may stand in for either bracket. */
const ROOM = /[[@]\S[^\s─]/g;

/** @param {Picture} map */
export function drawPlan(map) {
  /** @type {SVGElement[]} */
  const marks = [];
  const rows = map.rows.map((row, line) => {
    const text = row.map((stroke) => stroke.text).join("");
    const y = line * 2 + 1;
    for (const { index, 0: room } of text.matchAll(ROOM)) {
      const d = `M${index - 0.2} ${y}l.7-1.15h2l.7 1.15-.7 1.15h-2z`;
      marks.push(shape("path", { d, class: room[0] === "@" ? "room here" : "room" }));
    }
    if (text.includes("@"))
      marks.push(shape("circle", { cx: text.indexOf("@") + 0.5, cy: y, r: 0.36, class: "lamp" }));
    return row.map(({ text, ink }) => ({ text: text.replace(/[[\]@]/g, " "), ink: ink && "var(--faint)" }));
  });
  const svg = drawPicture({ ...map, rows });
  svg.append(...marks, ...svg.querySelectorAll("text"));
  return svg;
}
