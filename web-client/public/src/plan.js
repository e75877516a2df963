/** @file The game's map, redrawn as a plan: a hexagon for each bracketed room, and a lamp where the player stands. */

import { drawPicture, shape } from "./picture.js";

/** @import { Plan } from "./messages.js" */

/** A room is three cells such as `[#]`, and the player or a way out may stand in for either bracket. */
const ROOM = /[[@]\S[^\s─]/g;

/** @param {Plan} map */
export function drawPlan(map) {
  const isBlank = (/** @type {number} */ line) => map.rows[line]?.every(({ text }) => !text.trim());
  // What has not been seen would take most of the room, so a run of empty rows is drawn as one.
  const kept = [...map.rows.keys()].filter((line) => !(isBlank(line) && isBlank(line - 1)));
  /** @type {SVGElement[]} */
  const marks = [];
  const rows = kept.map((source, line) => {
    const row = map.rows[source];
    const text = row.map((stroke) => stroke.text).join("");
    const y = line * 2 + 1;
    for (const { index, 0: room } of text.matchAll(ROOM)) {
      const d = `M${index - 0.5} ${y}l.65-1.15h2.7l.65 1.15-.65 1.15h-2.7z`;
      marks.push(shape("path", { d, class: room[0] === "@" ? "room here" : "room" }));
    }
    if (text.includes("@"))
      marks.push(shape("circle", { cx: text.indexOf("@") + 0.5, cy: y, r: 0.36, class: "lamp" }));
    return row.map(({ text, ink }) => ({ text: text.replace(/[[\]@]/g, " "), ink: ink && "var(--faint)" }));
  });
  const svg = drawPicture({ ...map, rows });
  svg.append(...marks, ...svg.querySelectorAll("text"));
  for (const { x, y, address, command } of map.places) {
    const spot = shape("rect", { x: x - 1, y: kept.indexOf(y) * 2 - 0.5, width: 3, height: 3, rx: 0.6 });
    spot.dataset.command = command;
    spot.appendChild(shape("title", {})).textContent = address;
    svg.append(spot);
  }
  return svg;
}
