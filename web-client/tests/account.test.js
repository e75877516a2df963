/** @file Being remembered, registering and logging in. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { address, audit, settled, shows, stage, type } from "./support/browser.js";

const { tab, guest } = stage();
const PASSWORD = "lantern moth-42";

async function submitForm(page, name, password) {
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("dialog").getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a guest is remembered across a reload, with no tap at all", async () => {
  const page = await guest();
  await type(page, "stair");
  const place = await address(page);
  assert.notEqual(place, "Entrance");
  await page.reload();
  await settled(page);
  assert.equal(await address(page), place);
  // What was read is still there, but only the exits of the place as it has just been shown can be tapped.
  assert.deepEqual(await page.locator(".heading .address").allTextContents(), ["Entrance", place, place]);
  assert.equal(await page.locator(".entry:not(:last-child) .exit[data-command]").count(), 0);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByRole("button", { name: "Go in" }).waitFor();
  assert.equal(await page.locator(".entry").count(), 0);
});

test("the register states the server's own rules first, and can show a password", async () => {
  const page = await guest();
  await page.getByRole("button", { name: "Sign the register" }).click();
  for (const [rule, name, password] of [
    ["#name-rule", "I", PASSWORD],
    ["#password-rule", "Ingrid", "moth"],
  ]) {
    const [lengths] = /\d+ to \d+ characters/.exec(await page.locator(rule).innerText());
    await submitForm(page, name, password);
    await shows(page, "#account-error", lengths);
  }
  await page.getByLabel("Show what I type").check();
  assert.equal(await page.locator("#password").getAttribute("type"), "text");
  await audit(page);
});

test("a guest registers by a form, and logs in by one in another browser", async () => {
  const page = await guest();
  await type(page, "note the third stair creaks");
  await page.getByRole("button", { name: "Sign the register" }).click();
  assert.equal(await page.locator("#password").getAttribute("autocomplete"), "new-password");
  await submitForm(page, "Ilse", PASSWORD);
  await page.locator("#guest").waitFor({ state: "hidden" });

  const elsewhere = await tab();
  await elsewhere.goto("/");
  await elsewhere.getByRole("button", { name: "I have been here before" }).click();
  assert.equal(await elsewhere.locator("#password").getAttribute("autocomplete"), "current-password");
  await submitForm(elsewhere, "Ilse", "lantern moth-43");
  await shows(elsewhere, "#account-error", /password/);
  await audit(elsewhere);
  await submitForm(elsewhere, "ilse", PASSWORD);
  await settled(elsewhere);
  assert.match(await type(elsewhere, "notes"), /third stair creaks/);
});

test("a typed password is masked, and is in neither the log, the history nor the transcript", async () => {
  const page = await tab();
  await page.goto("/");
  await page.locator("#line:not([data-waiting])").waitFor();
  await type(page, "create Osei");
  assert.equal(await page.evaluate(() => document.activeElement.type), "password");
  assert.match(await type(page, PASSWORD), /Exits:/);
  assert.equal(await page.locator("#line [type=password]").count(), 0);
  await type(page, "look");
  await page.locator("#command").fill(`register Osei ${PASSWORD}`);
  assert.equal(
    await page.locator("#command").evaluate((field) => getComputedStyle(field).webkitTextSecurity),
    "disc",
  );
  await page.keyboard.press("Enter");
  await settled(page);

  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp"]) {
    await page.keyboard.press(key);
    assert.equal(await page.inputValue("#command"), "look");
  }
  const [download] = await Promise.all([page.waitForEvent("download"), type(page, "/save")]);
  const transcript = await readFile(await download.path(), "utf8");
  assert.match(transcript, /> look\n.*\[Entrance\][^]*> register Osei •+\n/);
  const stored = await page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    return JSON.stringify([localStorage, sessionStorage]);
  });
  assert.match(stored, /register Osei/);
  assert.doesNotMatch(transcript + stored + (await page.content()), /moth-42/);
});

test("logging out revokes the token, even for a copy of it", async () => {
  const page = await guest();
  await type(page, `register Cobb ${PASSWORD}`);
  const storageState = await page.context().storageState();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Log out Cobb" }).click();
  await page.getByRole("button", { name: "Go in" }).waitFor();
  assert.equal(await page.locator(".entry").count(), 0);

  const copy = await tab({ storageState });
  await copy.goto("/");
  await shows(copy, "#status", "no longer remembered");
  await copy.getByRole("button", { name: "Go in" }).click();
  await copy.locator("#guest").waitFor();
});

test("a browser that forbids storage still plays", async () => {
  const page = await tab();
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("", "SecurityError");
      },
    }),
  );
  await page.goto("/");
  await page.getByRole("button", { name: "Go in" }).click();
  await shows(page, ".entry", "Exits:");
});
