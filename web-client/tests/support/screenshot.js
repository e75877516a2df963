/** @file Plays to a page of a book, and saves the picture that the README and the docs show. */

import { fileURLToPath } from "node:url";

import { enter, launch, type } from "./browser.js";
import { walkToStacks } from "./routes.js";
import { Server } from "./server.js";

const [BOOK, PAGE] = [2, 30];

const server = await new Server().start();
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, reducedMotion: "reduce" });
  await enter(page, server.url);
  const books = await walkToStacks(page);
  await type(page, `read ${books[BOOK]}`);
  await type(page, `page ${PAGE}`);
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/browser.png", import.meta.url)) });
} finally {
  await Promise.all([browser.close(), server.remove()]);
}
