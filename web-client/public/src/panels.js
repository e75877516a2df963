/** @file Everything that is drawn from packages: the running head and the pockets. */

import { drawSpans } from "./blocks.js";
import { find, make, setProperties } from "./dom.js";
import { drawPlan } from "./plan.js";

/** @import { Inventory, Item, Journal, Need, Plan, Room, Vitals } from "./messages.js" */

const KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/** Someone who holds more keys than this knows what they are for. */
const KEYS_EXPLAINED = 3;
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
export function showRoom({ name, address }) {
  document.title = `${name} · Endpaper`;
  const isNamedByAddress = name.toLowerCase().replace(/^the /, "") === address.toLowerCase();
  find("place").textContent = isNamedByAddress ? "" : name;
  find("address").textContent = address;
}

/** @param {Plan} plan */
export function showMap(plan) {
  fill("map", drawPlan(plan));
  find("map-title").textContent = plan.title;
  const entries = plan.legend.map(({ symbol, meaning }) =>
    make(
      "div",
      "",
      symbol === "@" ? make("dt", "lamp", "●") : make("dt", "", symbol),
      make("dd", "", meaning),
    ),
  );
  find("legend").replaceChildren(...entries);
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
  fill("keys", ...[...KEYS].map((key) => make("span", keys.includes(key) ? "held" : "", key)));
  find("keys").ariaLabel = `Keys held: ${[...keys].join(", ")}`;
  find("keys").hidden = !keys;
  find("keys-held").textContent = keys ? `${keys.length} of ${KEYS.length}` : "none yet";
  find("keys-note").hidden = keys.length > KEYS_EXPLAINED;
  find("money").textContent = `$${(cents / 100).toFixed(2)}`;
  // Whatever can be eaten or drunk has a row of its own, and the rest share one to a kind.
  const rows = Map.groupBy(items, ({ use, group }) => use ?? group);
  fill("carried", ...[...rows.values()].map(drawItems));
}

/** @param {Item[]} items */
function drawItems(items) {
  const spans = items.flatMap(({ name, count, command }, at) => [
    { text: at ? ", " : "" },
    { text: name, role: "thing", command },
    { text: count > 1 ? ` ×${count}` : "" },
  ]);
  const { use } = items[0];
  const row = make("li", "", make("span", "", ...drawSpans(spans)));
  if (use) {
    const [link] = drawSpans([{ text: use.split(" ")[0], role: "command", command: use }]);
    if (link instanceof Element) link.ariaLabel = use;
    row.append(link);
  }
  return row;
}

/** @param {Journal} journal */
export function showJournal({ open, clues, lore }) {
  const leads = open.map(({ spans, entry }) => {
    const source = entry
      ? [{ text: " " }, { text: "Reread", role: "faint", command: `journal ${entry}` }]
      : [];
    return make("li", "", ...drawSpans([...spans, ...source]));
  });
  fill("journal", ...(leads.length ? leads : [make("li", "faint emphasis", "Nothing to follow yet.")]));
  const counts = [clues && `${clues} ${clues === 1 ? "clue" : "clues"}`, lore && `${lore} lore`];
  const text = counts.filter(Boolean).join(", ");
  find("gathered").replaceChildren(...drawSpans(text ? [{ text, command: "journal all" }] : []));
}

/** Hides all that belonged to a player who has gone. */
export function clearPanels() {
  for (const panel of find("pockets").children) panel.toggleAttribute("hidden", true);
  document.title = "Endpaper";
}

/** @param {boolean} out Whether the pockets lie over the log, on a screen too narrow for both. */
export function turnOutPockets(out) {
  document.body.classList.toggle("pockets-out", out);
  find("show-pockets").ariaExpanded = String(out);
  setProperties(find("pockets"), { dock: `${find("dock").offsetHeight}px` });
}
