/** @file Restarts, dropped networks, proxies and second tabs. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { address, DESKTOP, enter, overhear, settled, shows, stage, type } from "./support/browser.js";
import { startProxy } from "./support/proxy.js";
import { script } from "./support/script.js";

const { server, tab, guest } = stage();

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`after ${signal} and a restart the player is back on the same spot, and nothing typed meanwhile is sent`, async () => {
    const page = await tab();
    const sent = overhear(page);
    await enter(page);
    await type(page, "stair");
    const place = await address(page);
    await server.stop(signal);
    await shows(page, "#status", "Reconnecting");
    await page.fill("#command", "up");
    await page.keyboard.press("Enter");
    await shows(page, "#status", "Not sent");
    await server.start();
    await shows(page, ".notice", "Connected again");
    assert.equal(await address(page), place);
    assert.equal(await page.inputValue("#command"), "up");
    assert.deepEqual(sent, ["guest", "stair"]);
  });
}

test("over wss and under a prefix, a command whose answer was lost is not sent twice", async (context) => {
  const proxy = await startProxy(server.port);
  context.after(proxy.close);
  const page = await tab({ ...DESKTOP, ignoreHTTPSErrors: true });
  const failures = [];
  page.on("response", (response) => response.ok() || failures.push(response.url()));
  await enter(page, proxy.url);
  const swallowed = proxy.swallowAnswer();
  await page.fill("#command", "note quince");
  await page.keyboard.press("Enter");
  await swallowed;
  proxy.cut();
  await shows(page, ".notice", "No answer came to “note quince”");
  await shows(page, ".notice", "Connected again");
  assert.equal((await type(page, "notes")).match(/quince/g).length, 1);
  assert.deepEqual(failures, []);
});

test("a socket that died in its sleep is found out by a ping and replaced", async () => {
  const page = await tab();
  await page.clock.install();
  const game = await script(page);
  await enter(page);
  game.silent = true;
  await page.clock.runFor(31_000);
  await game.until(() => game.connections > 1 || page.clock.runFor(1000));
  assert(game.heard.some(({ type }) => type === "ping"));
});

test("a second tab takes the player, and the first waits until it is asked", async () => {
  const first = await tab();
  await first.clock.install();
  await enter(first);
  const second = await first.context().newPage();
  await second.goto("/");
  await shows(first, "#status", "another window");
  await settled(second);

  let attempts = 0;
  first.on("websocket", () => (attempts += 1));
  await first.clock.runFor(60_000);
  await first.evaluate(() => dispatchEvent(new Event("online")));
  assert.match(await type(second, "look"), /Exits:/);
  assert.equal(attempts, 0);

  await first.getByRole("button", { name: "Play here instead" }).click();
  await shows(second, "#status", "another window");
  await settled(first);
  assert.match(await type(first, "look"), /Exits:/);
});

test("after quit the page stays out until it is asked", async () => {
  const page = await guest();
  await page.fill("#command", "quit");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Go back in" }).click();
  await settled(page);
  assert.equal(await page.locator(".heading").count(), 2);
  assert.equal(await page.locator(".notice").count(), 0);
});
