/**
 * @file Marbled paper, made as a marbler makes it: bands of colour, raked one way, combed the other, then curled.
 * Each stroke is a shear or a twist, so a pixel finds its colour by undoing them in turn.
 */

/** Each band's share of the repeat, its lightness and chroma, and its turn from the place's own hue. */
const BANDS = [
  [5, 0.34, 0.09, -42],
  [0.7, 0.78, 0.05, 10],
  [3, 0.24, 0.04, 170],
  [1.6, 0.58, 0.1, 0],
  [0.5, 0.16, 0.02, 0],
  [3, 0.4, 0.11, -40],
  [2.4, 0.36, 0.05, 150],
  [0.6, 0.74, 0.05, 10],
  [2.6, 0.2, 0.04, -40],
  [1, 0.52, 0.09, -5],
];
const STEPS = 512;

/** A sheet takes millions of sines, and looking them up is several times quicker. */
const SINES = Float32Array.from({ length: 1 << 14 }, (_, at) => Math.sin((at / (1 << 13)) * Math.PI));
const sine = (/** @type {number} */ angle) => SINES[(angle * ((1 << 13) / Math.PI)) & (SINES.length - 1)];

/**
 * One repeat of the bands, as pixels.
 * @param {{hue: number, chroma: number}} tint
 */
function mixColours({ hue, chroma }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: STEPS, height: 1 });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint32Array(STEPS);
  const gradient = context.createLinearGradient(0, 0, STEPS, 0);
  const total = BANDS.reduce((sum, [share]) => sum + share, 0);
  let start = 0;
  for (const [share, lightness, strength, turn] of BANDS) {
    const colour = `oklch(${lightness} ${strength * chroma} ${hue + turn})`;
    // The little gap between stops softens each edge.
    gradient.addColorStop((start + 0.2) / total, colour);
    gradient.addColorStop((start + share - 0.2) / total, colour);
    start += share;
  }
  context.fillStyle = gradient;
  context.fillRect(0, 0, STEPS, 1);
  return new Uint32Array(context.getImageData(0, 0, STEPS, 1).data.buffer);
}

/**
 * Marbles the whole of a canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {{hue: number, chroma: number}} tint
 * @param {{width: number, height: number, scale: number}} sheet Its size in CSS pixels, and its pixels to one of those.
 */
export function marble(canvas, tint, { width, height, scale }) {
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = canvas.getContext("2d");
  if (!context) return;
  const colours = mixColours(tint);
  const image = context.createImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  const reach = Math.max(width, height) * 0.62;
  for (let at = 0; at < pixels.length; at++) {
    const across = (at % canvas.width) / scale - width / 2;
    const down = Math.floor(at / canvas.width) / scale - height / 2;
    // One slow curl, with its eye in the middle of the sheet.
    const twist = 2.1 * Math.max(0, 1 - Math.sqrt(across * across + down * down) / reach) ** 2;
    const sin = sine(twist);
    const cos = sine(twist + Math.PI / 2);
    let x = across * cos - down * sin;
    let y = across * sin + down * cos;
    // The hand wavers.
    x += 13 * sine(y / 71 + tint.hue) + 4 * sine(y / 29 + x / 83);
    // The comb drags the colours into scallops, between its teeth.
    const tooth = x / 27 - Math.floor(x / 27);
    y += 46 * Math.sqrt(tooth * (1 - tooth));
    // The rake has left the bands uneven.
    y += 30 * sine(x / 113 + y / 160) + 9 * sine(y / 23 + x / 61);
    pixels[at] = colours[Math.floor((y / 92 + 1000) * STEPS) % STEPS];
  }
  context.putImageData(image, 0, 0);
}
