/** @file Everything that is drawn from packages: the running head, the row of exits, and the pockets. */

import { drawSpans } from "./blocks.js";
import { find, make, setProperties } from "./dom.js";
import { drawPlan } from "./plan.js";

/** @import { Inventory, Journal, Need, Picture, Room, Vitals } from "./messages.js" */

const KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/** @type {[Need, string][]} */
const NEEDS = [
  ["hunger", "Food"],
  ["thirst", "Water"],
  ["sleepiness", "Rest"],
];
/** A need this high is shown as a warning. */
const PRESSING = 70;

/** @type {(name: string, ...children: (Node | string)[]) => void} */
function fill(name, ...children) {
  find(name).replaceChildren(...children);
  find(`${name}-panel`).hidden = false;
}

/** @param {Room} room */
export function showRoom({ name, address, exits }) {
  document.title = `${name} · Endpaper`;
  find("place").textContent = name.toLowerCase() === address.toLowerCase() ? "" : name;
  find("address").textContent = address;
  const buttons = Object.keys(exits).map((exit) => {
    const button = make("button", "", exit);
    button.dataset.command = exit;
    return button;
  });
  find("ways").replaceChildren(...buttons);
}

/** @param {Picture} picture */
export function showMap(picture) {
  fill("map", drawPlan(picture));
}

/** @param {Vitals} vitals */
export function showNeeds(vitals) {
  const rows = NEEDS.map(([need, label]) => {
    const gauge = make("span", "gauge");
    setProperties(gauge, { left: `${100 - vitals[need]}%` });
    const state = make("dd", "", gauge, vitals.words[need]);
    return make("div", vitals[need] >= PRESSING ? "pressing" : "", make("dt", "", label), state);
  });
  fill("needs", ...rows);
  find("show-pockets").classList.toggle(
    "pressing",
    NEEDS.some(([need]) => vitals[need] >= PRESSING),
  );
}

/** @param {Inventory} inventory */
export function showInventory({ keys, cents, items }) {
  fill("keys", ...[...KEYS].map((key) => (keys.includes(key) ? make("span", "held", key) : make("span"))));
  find("keys").ariaLabel = keys ? `Keys held: ${[...keys].join(", ")}` : "No keys";
  find("money").textContent = `$${(cents / 100).toFixed(2)}`;
  const spans = items.flatMap(({ name, count, command }, at) => [
    { text: at ? ", " : "" },
    { text: name, role: "thing", command },
    { text: count > 1 ? ` ×${count}` : "" },
  ]);
  find("carried").replaceChildren(...drawSpans(spans));
}

/** @param {Journal} journal */
export function showJournal({ open, clues, lore }) {
  const leads = open.map(({ text, address, command }) => {
    if (!address) return make("li", "", ...drawSpans([{ text, command }]));
    // The address is tapped where the sentence has it, and is otherwise added.
    const [before, ...after] = (text.includes(address) ? text : `${text} ${address}`).split(address);
    const spans = [
      { text: before },
      { text: address, role: "address", command },
      { text: after.join(address) },
    ];
    return make("li", "", ...drawSpans(spans));
  });
  fill("journal", ...(leads.length ? leads : [make("li", "faint emphasis", "Nothing to follow yet.")]));
  const counts = [clues && `${clues} ${clues === 1 ? "clue" : "clues"}`, lore && `${lore} lore`];
  find("gathered").textContent = counts.filter(Boolean).join(", ");
}

/** Hides all that belonged to a player who has gone. */
export function clearPanels() {
  for (const panel of find("pockets").children) panel.toggleAttribute("hidden", true);
  find("ways").replaceChildren();
  document.title = "Endpaper";
}

/** @param {boolean} out Whether the pockets lie over the log, on a screen too narrow for both. */
export function turnOutPockets(out) {
  document.body.classList.toggle("pockets-out", out);
  find("show-pockets").ariaExpanded = String(out);
  setProperties(find("pockets"), { dock: `${find("dock").offsetHeight}px` });
}
