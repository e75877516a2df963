/** @file The real game, played at a desk and on a phone. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { address, audit, enter, newest, PHONE, settled, shows, stage, type } from "./support/browser.js";
import { walkToStacks } from "./support/routes.js";

const { server, tab, guest } = stage();

const onPage = (page, number) => shows(page, "#folio", new RegExp(`^${number} of`));

test("one tap leads from the link to the first room, in under 150 KiB, all from this server", async (context) => {
  const page = await tab();
  const chrome = await page.context().newCDPSession(page);
  await chrome.send("Network.enable");
  let bytes = 0;
  chrome.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  chrome.on("Network.webSocketFrameReceived", ({ response }) => (bytes += response.payloadData.length));
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await enter(page);
  assert.match(await newest(page).innerText(), /Entrance[^]*Exits:/);
  assert.deepEqual([...origins], [new URL(server.url).origin]);
  context.diagnostic(`${Math.round(bytes / 1024)} KiB before the first room`);
  assert(bytes > 20 * 1024 && bytes < 150 * 1024, `${bytes} bytes`);
});

test("exits are tapped, and those of a place left behind no longer can be", async () => {
  const page = await guest();
  const first = page.locator(".entry").first();
  await first.getByRole("button", { name: "stair", exact: true }).click();
  await settled(page);
  assert.match(await address(page), /^Z:/);
  assert.equal(await first.locator(".exit[role=button]").count(), 0);
  assert(await page.locator("#command").evaluate((field) => field === document.activeElement));
});

test("the keyboard alone completes, recalls, follows links and leaves the field", async () => {
  const page = await guest();
  await page.keyboard.type("stai");
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue("#command"), "stair");
  await page.keyboard.press("Enter");
  await settled(page);
  const landing = await address(page);
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#command"), "stair");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "send");

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  assert(await page.evaluate(() => document.activeElement.matches("#log [role=button]")));
  await newest(page).getByRole("button", { name: "up", exact: true }).press("Enter");
  await settled(page);
  assert.notEqual(await address(page), landing);
});

test("a note is a loose sheet, and its lead can be tapped in the journal", async () => {
  const page = await guest();
  await type(page, "read note");
  const lead = await newest(page).locator(".loose .address").first().innerText();
  await page.locator("#journal").getByRole("button", { name: lead }).click();
  await shows(page, ".echo", lead);
});

test("markup in a note stays text", async () => {
  const page = await guest();
  const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script><b>&amp;</b>`;
  await type(page, `note ${markup}`);
  assert((await type(page, "notes")).includes(markup));
  assert.equal(await page.locator("#log :is(img, script, b)").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("at a desk the pockets lie beside the log, and a page is turned in place by key and by click", async () => {
  const page = await guest();
  const [book] = await walkToStacks(page);
  for (const panel of ["#map svg", "#needs", "#keys-note", "#journal"])
    assert(await page.locator(panel).isVisible(), panel);
  await type(page, `read ${book}`);
  await type(page, "page 20");
  const [twentieth, leaves] = [
    await newest(page).locator(".leaf").innerText(),
    await page.locator(".leaf").count(),
  ];
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await onPage(page, 22);
  assert.notEqual(await newest(page).locator(".leaf").innerText(), twentieth);
  await page.getByRole("button", { name: "Previous page" }).click();
  await onPage(page, 21);
  await newest(page)
    .locator(".leaf")
    .click({ position: { x: 12, y: 100 } });
  await onPage(page, 20);
  assert.equal(await newest(page).locator(".leaf").innerText(), twentieth);
  assert.equal(await page.locator(".leaf").count(), leaves);
  await audit(page);
  await page.getByRole("button", { name: "Shut" }).click();
  await page.locator("#reader").waitFor({ state: "hidden" });
});

test("on a phone a page is turned by swipe and by tap, and nothing is wider than the screen", async () => {
  const page = await guest(PHONE);
  const [book] = await walkToStacks(page);
  await type(page, `read ${book}`);
  await type(page, "page 20");
  const chrome = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    chrome.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: 330 })) });
  await touch("touchStart", 280);
  for (const x of [240, 180, 120]) await touch("touchMove", x);
  await touch("touchEnd");
  await onPage(page, 21);
  await newest(page)
    .locator(".leaf")
    .tap({ position: { x: 6, y: 200 } });
  await onPage(page, 20);
  assert(await page.locator("#log").evaluate((log) => log.scrollWidth <= log.clientWidth));
  assert((await page.locator("#reader").boundingBox()).height < 60, "the book's controls fit on one row");
  await audit(page);
});

test("on a phone the pockets fold away, and the input stays above the keyboard", async () => {
  const page = await guest(PHONE);
  await page.getByRole("navigation", { name: "Exits" }).getByRole("button", { name: "stair" }).tap();
  await shows(page, "#address", /^Z:/);
  assert(await page.locator("#pockets").isHidden());
  await page.getByRole("button", { name: "Pockets" }).tap();
  assert(await page.locator("#map svg").isVisible());
  await audit(page);

  const inputEndsBy = (height) =>
    page.waitForFunction(
      (edge) => document.getElementById("command").getBoundingClientRect().bottom <= edge,
      height,
    );
  // Android shrinks the page for its keyboard. Safari shrinks only the visual viewport.
  await page.setViewportSize({ ...PHONE.viewport, height: 400 });
  await inputEndsBy(400);
  await page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 280 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await inputEndsBy(280);
});

test("the theme and the size of text are kept, and axe finds nothing in either theme", async () => {
  const page = await tab();
  await page.goto("/");
  await audit(page);
  await enter(page);
  await audit(page);
  const size = () => newest(page).evaluate((entry) => parseFloat(getComputedStyle(entry).fontSize));
  const before = await size();
  await type(page, "/size 150");
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("radio", { name: "Paper" }).check();
  await audit(page);
  await page.reload();
  await settled(page);
  assert.equal(await size(), before * 1.5);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "paper");
  await audit(page);
});
