/** @file Chromium, and a player's hands and eyes on the page. Nothing here sleeps: it waits for what it expects. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { Server } from "./server.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

/** Generous, since only a failing test waits it out. */
const PATIENCE = 60_000;

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  assert(executablePath, "Chromium is not on the PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives a file of tests one server and one Chromium. Any script error or breach of policy fails its test. */
export function stage() {
  const server = new Server();
  const faults = [];
  let browser;
  before(async () => {
    await server.start();
    browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), server.remove()]));

  /** A blank tab, in a browser that has never been here. */
  async function tab(device = DESKTOP) {
    const context = await browser.newContext({ reducedMotion: "reduce", baseURL: server.url, ...device });
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on(
      "console",
      (message) => /Content.Security|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    return context.newPage();
  }

  return { server, tab, guest: async (device) => enter(await tab(device)) };
}

/** Follows the link and taps once. */
export async function enter(page, url = "/") {
  await page.goto(url);
  await page.getByRole("button", { name: "Go in" }).click();
  await settled(page);
  return page;
}

/** Waits until the player is in, and every line has been answered. */
export async function settled(page) {
  await page.locator("body[data-view=log] #line:not([data-waiting])").waitFor();
}

/** Types a line, and returns the newest entry once it has been answered. */
export async function type(page, line) {
  const field = page.locator("#line input:visible");
  await field.fill(line);
  await field.press("Enter");
  await settled(page);
  return newest(page).innerText();
}

export const newest = (page) => page.locator(".entry").last();
export const address = (page) => page.locator("#address").textContent();
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor();

/** Every line that the page sends from now on. */
export function overhear(page) {
  const lines = [];
  page.on("websocket", (socket) =>
    socket.on(
      "framesent",
      ({ payload }) => JSON.parse(payload).type === "input" && lines.push(JSON.parse(payload).text),
    ),
  );
  return lines;
}

/** Fails on any of axe-core's violations, its best practices included. */
export async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
