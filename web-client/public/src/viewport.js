/** @file The size of what can really be seen. */

import { setProperties } from "./dom.js";

/** Keeps the page above an on-screen keyboard that covers it without resizing it, as Safari's does. */
export function stayAboveKeyboard() {
  const view = visualViewport;
  if (!view) return;
  const fit = () => {
    // Pinching shrinks the visual viewport too, and must not reflow anything.
    const covered = view.scale < 1.01 && view.height < document.documentElement.clientHeight - 1;
    setProperties(document.body, {
      "visible-height": covered ? `${view.height}px` : "100%",
      "visible-top": covered ? `${view.offsetTop}px` : "0",
    });
  };
  view.addEventListener("resize", fit);
  view.addEventListener("scroll", fit);
}

/** The cells that fit on a page of a book. The server sizes pictures and layouts by them. */
export function measureWindow() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const columns = Math.floor((innerWidth - 3 * rem) / (0.46 * rem));
  return { columns: Math.max(40, Math.min(columns, 66)), rows: Math.floor(innerHeight / (1.3 * rem)) };
}
