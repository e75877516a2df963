/** @file Playing with no keyboard: the journal, the map, the row of exits and the book's bar. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { address, audit, newest, PHONE, settled, shows, stage, type } from "./support/browser.js";
import { walkToStacks } from "./support/routes.js";
import { say, scripted } from "./support/script.js";

const { tab, guest } = stage();

const button = (within, name) => within.getByRole("button", { name, exact: true });
const link = (text, command, role = "address") => ({ text, role, command });
const lastHeard = (game, text) => game.until(() => game.heard.findLast((it) => it.text).text === text);

async function tapInPockets(page, target) {
  await button(page, "Pockets").tap();
  await target.tap();
  await settled(page);
}

test("a call number leads to its room and there opens the book, and every address in a lead is a link", async () => {
  const { page, game } = await scripted(await tab(PHONE));
  const spans = [link("G4:B:7:c2/1.4", "read G4:B:7:c2/1.4"), { text: " by " }, link("G4:B:1", "go G4:B:1")];
  game.gmcp("Char.Journal", { open: [{ text: "", spans, entry: 7 }], clues: 7, lore: 0 });
  game.room("G4");
  for (const [name, sent] of [
    ["G4:B:1", "go G4:B:1"],
    ["G4:B:7:c2/1.4", "go G4:B:7:c2"],
    ["Reread", "journal 7"],
    ["7 clues", "journal all"],
  ]) {
    await tapInPockets(page, button(page.locator("#pockets"), name));
    await lastHeard(game, sent);
  }
  assert.deepEqual(await page.locator("#ways button").allTextContents(), ["north", "east"]);
  game.room("G4:B:7:c2");
  await button(page.locator("#ways"), "read 1.4").tap();
  await lastHeard(game, "read G4:B:7:c2/1.4");
});

test("the ways of escape join the exits while something is near, and the commonest commands are to hand", async () => {
  const { page, game } = await scripted(await tab(PHONE));
  game.room("G4");
  game.gmcp("Char.Danger", { commands: ["listen", "hide", "run"] });
  await button(page.locator("#ways"), "hide").tap();
  await lastHeard(game, "hide");
  await audit(page);
  game.gmcp("Char.Danger", { commands: [] });
  await button(page, "hide").waitFor({ state: "detached" });
  for (const name of ["Look", "Journal", "Hint"]) {
    await button(page, name).tap();
    await lastHeard(game, name.toLowerCase());
  }
  await page.fill("#command", "wait");
  await button(page, "Enter").tap();
  await lastHeard(game, "wait");
});

test("a link that has lapsed is the colour of its sentence", async () => {
  const { page, game } = await scripted(await tab());
  game.output(say("Try ", link("out", "out", "exit"), link("read 1.4", "read 1.4", "command")));
  await shows(page, ".entry", "Try out");
  const inks = () =>
    page
      .locator("#log p:has(.exit), #log p span")
      .evaluateAll((all) => new Set(all.map((it) => getComputedStyle(it).color)).size);
  assert.equal(await inks(), 2);
  game.output(say("Elsewhere."));
  game.room("G5");
  await shows(page, "#address", "G5");
  assert.equal(await inks(), 1);
});

test("English far down a page is brought into view and marked, and what is out of sight is announced", async () => {
  const { page, game } = await scripted(await tab(PHONE));
  const foreign = Array.from({ length: 40 }, () => say("Zusi i lazin la ila."));
  const blocks = [...foreign, say({ text: "This is Fenn.", role: "written" }), ...foreign];
  game.silent = true;
  await page.fill("#command", "skim");
  await page.press("#command", "Enter");
  await lastHeard(game, "skim");
  game.output({ kind: "page", blocks });
  game.gmcp("Book.Page", {
    call: "G4/1.1",
    title: "Zusi",
    page: 396,
    pages: 400,
    binding: "#802020",
    form: "book",
  });
  game.prompt();
  await settled(page);
  const english = page.locator("p", { hasText: "This is Fenn." });
  const { y } = await english.boundingBox();
  assert(y > 50 && y < 200, `${y}`);
  assert.equal(await english.evaluate((it) => getComputedStyle(it, "::before").borderLeftWidth), "2px");
  assert(await button(page, "More below").isVisible());
  assert(await button(page, "Skim").isVisible());
  assert((await page.locator("#reader").boundingBox()).height < 60, "the book's controls fit on one row");
  await button(page, "396 of 400").tap();
  assert.equal(await page.inputValue("#command"), "page ");
});

test("a Scroll, the glowing book and the endpaper each have their own look, and all can be read", async () => {
  const { page, game } = await scripted(await tab());
  const looks = new Set();
  game.silent = true;
  for (const form of ["book", "scroll", "glowing", "endpaper"]) {
    await page.fill("#command", form);
    await page.press("#command", "Enter");
    await lastHeard(game, form);
    game.output({
      kind: "page",
      blocks: [say({ text: "You could ", role: "written" }, { text: "inscribe WORDS", role: "command" })],
    });
    game.gmcp("Book.Page", { call: form, title: form, page: 1, pages: 1, binding: "#802020", form });
    game.prompt();
    await settled(page);
    looks.add(
      await newest(page)
        .locator(".leaf")
        .evaluate((leaf) => getComputedStyle(leaf).boxShadow),
    );
    await audit(page);
  }
  assert.equal(looks.size, 4);
  assert(await button(page, "Skim").isHidden());
  await button(newest(page), "inscribe WORDS").click();
  assert.equal(await page.inputValue("#command"), "inscribe ");
});

test("the map says what its symbols mean, and a tap on a room goes there", async () => {
  const page = await guest(PHONE);
  assert.equal((await page.locator("#whereabouts").textContent()).trim(), "Entrance");
  assert(
    (await page.getByText("You only sat down").boundingBox()).y > 0,
    "the story opens at its first line",
  );
  await walkToStacks(page);
  assert.match(await page.locator("#legend").textContent(), /you.*Stacks/);
  const door = (await address(page)).replace(/:\w+$/, "");
  const rooms = await page.locator("#map rect title").allTextContents();
  assert(rooms.length > 2 && rooms.every((room) => room.startsWith(door)), `${rooms}`);
  const here = await address(page);
  const other = rooms.find((room) => room !== here);
  await tapInPockets(page, page.locator("#map rect", { hasText: other }));
  assert.equal(await address(page), other);
});

test("on a phone a machine's prices are whole, and what is bought is offered to be eaten in the pockets", async () => {
  const page = await guest(PHONE);
  await type(page, "look under machine");
  await type(page, "buy");
  const lines = await newest(page)
    .locator("th, td:has-text('$')")
    .evaluateAll((cells) =>
      cells.map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
      }),
    );
  assert(lines.length > 5 && lines.every((count) => count === 1), `${lines}`);
  assert(await page.locator("#log").evaluate((log) => log.scrollWidth <= log.clientWidth));
  await button(newest(page), "A1").tap();
  await settled(page);
  await tapInPockets(page, page.locator("#carried").getByRole("button", { name: /^(eat|drink) / }));
  assert.match(await newest(page).innerText(), /not hungry enough/);
});
