/** @file Plays to a page of a book, and saves the picture that the README and the docs show. */

import { fileURLToPath } from "node:url";

import { enter, launch, type } from "./browser.js";
import { walkToStacks } from "./routes.js";
import { Server } from "./server.js";

const STROLL = ["take all", "south", "east", "read 1.3", "page 30"];

const server = await new Server().start();
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, reducedMotion: "reduce" });
  await enter(page, server.url);
  await type(page, "read note");
  await walkToStacks(page);
  for (const line of STROLL) await type(page, line);
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/browser.png", import.meta.url)) });
} finally {
  await Promise.all([browser.close(), server.remove()]);
}
