/** @file The colour of the place and the hour, and the marbled papers that take it. */

import { find, make, setProperties } from "./dom.js";
import { marble } from "./marble.js";

/** @import { Clock, Room } from "./messages.js" */
/** @typedef {{hue: number, chroma: number, light: number}} Tint */

const LAMPLIGHT = { hue: 70, chroma: 1, light: 1 };

/** Places that look the same whichever building they are in. @type {[RegExp, Tint][]} */
const KINDS = [
  [/entrance/, LAMPLIGHT],
  [/void/, { hue: 270, chroma: 0.15, light: 0 }],
  [/vent/, { hue: 230, chroma: 0.3, light: 0.3 }],
  [/bathroom/, { hue: 185, chroma: 0.6, light: 0.9 }],
  [/heart|annex/, { hue: 88, chroma: 1.2, light: 1 }],
  [/basement|gallery|museum|substair|master/, { hue: 38, chroma: 1.25, light: 0.25 }],
];
const THIRTEENTH = { hue: 118, chroma: 0.8, light: 0.35 };

/** The hue of the light itself. @type {Record<string, number>} */
const SEASONS = { spring: 115, summer: 88, autumn: 60, winter: 240 };

/** @param {Pick<Room, "environment" | "address">} room */
function tintOf({ environment, address }) {
  const kind = KINDS.find(([pattern]) => pattern.test(environment));
  if (kind) return kind[1];
  const [, building, floor] = /^([A-Y])(\d*)(?::|$)/.exec(address) ?? [];
  if (!building) return { ...LAMPLIGHT, chroma: 0.6, light: 0.7 };
  if (floor === "13") return THIRTEENTH;
  // Steps of nine twenty-fifths of the wheel give every building its own hue, far from its neighbours'.
  return { ...LAMPLIGHT, hue: (20 + (building.charCodeAt(0) - 65) * 9 * 14.4) % 360 };
}

export class Palette {
  #tint = LAMPLIGHT;
  #daylight = 1;
  #lining = make("canvas");
  /** The tint that each sheet was last marbled in. @type {WeakMap<HTMLCanvasElement, string>} */
  #marbled = new WeakMap();

  constructor() {
    this.#lining.ariaHidden = "true";
  }

  /** @param {Room} room */
  enter(room) {
    this.#tint = tintOf(room);
    this.#apply();
    this.#marble(find("edge", HTMLCanvasElement), innerWidth < 992 ? [992, 16] : [48, 1200]);
  }

  /** @param {Clock} clock */
  tell({ closed, season, light }) {
    this.#daylight = Math.min(light / 100, closed ? 0.4 : 1);
    setProperties(document.documentElement, { season: SEASONS[season] ?? SEASONS.summer });
    this.#apply();
  }

  /** Marbles the sheet behind the bookplate. */
  door() {
    this.#marble(find("endpaper", HTMLCanvasElement), [innerWidth, innerHeight], LAMPLIGHT);
  }

  /**
   * Moves the one lining to the boards of the newest book.
   * @param {Element} book
   */
  line(book) {
    this.#marble(this.#lining, [600, 800]);
    book.prepend(this.#lining);
  }

  #apply() {
    const { hue, chroma, light } = this.#tint;
    setProperties(document.documentElement, { hue, chroma, light: Math.min(light, this.#daylight) });
  }

  /** @type {(canvas: HTMLCanvasElement, size: number[], tint?: Tint) => void} */
  #marble(canvas, [width, height], tint = this.#tint) {
    const wanted = `${tint.hue} ${tint.chroma} ${width}`;
    if (this.#marbled.get(canvas) === wanted) return;
    this.#marbled.set(canvas, wanted);
    // The budget keeps a large or dense screen from stalling the page.
    const budget = canvas === this.#lining ? 500_000 : 1_300_000;
    marble(canvas, tint, {
      width,
      height,
      scale: Math.min(devicePixelRatio, Math.sqrt(budget / (width * height))),
    });
  }
}
