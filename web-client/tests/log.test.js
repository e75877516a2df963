/** @file The log and the look, with a scripted game that can say anything at any time. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { audit, DESKTOP, newest, shows, stage, type } from "./support/browser.js";
import { EVERY_INK, say, scripted } from "./support/script.js";

const { tab } = stage();

async function chatter(page, game, from, to) {
  for (let number = from; number <= to; number++) game.output(say(`Footstep ${number}.`));
  await shows(page, ".entry", `Footstep ${to}.`);
}

const top = async (page, text) => Math.round((await page.getByText(text).boundingBox()).y);

test("the log is bounded, follows the game, and holds still while it is read back", async () => {
  const { page, game } = await scripted(await tab());
  await chatter(page, game, 1, 350);
  assert((await page.getByRole("log").locator(".entry").count()) <= 300);
  assert((await top(page, "Footstep 350.")) < DESKTOP.viewport.height);

  await page.keyboard.press("PageUp");
  const before = await top(page, "Footstep 330.");
  await chatter(page, game, 351, 720);
  assert((await page.locator(".entry").count()) <= 600);
  assert(Math.abs((await top(page, "Footstep 330.")) - before) <= 2);

  await page.getByRole("button", { name: "More below" }).click();
  assert((await top(page, "Footstep 720.")) < DESKTOP.viewport.height);
});

test("text reflows when the window narrows, and its end stays in view", async () => {
  const { page, game } = await scripted(await tab());
  game.output(say("shelf ".repeat(60), "x".repeat(200)));
  await chatter(page, game, 1, 3);
  await page.setViewportSize({ width: 320, height: 480 });
  await page.waitForFunction(() => {
    const log = document.getElementById("log");
    return log.clientWidth <= 320 && log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  });
  assert(await page.locator("#log").evaluate((log) => log.scrollWidth <= log.clientWidth));
});

test("after a step, only the links that mean the same anywhere can still be tapped", async () => {
  const { page, game } = await scripted(await tab());
  const commands = ["take penny", "read 1.4", "read G4:B2:7:c2/1.4", "go G4:B2:7"];
  const heading = { kind: "heading", title: { text: "Stacks" }, address: { text: "G4" } };
  game.output(say(...commands.map((command) => ({ text: command, command }))));
  game.output(heading, say({ text: "south", role: "exit", command: "south" }));
  game.room("G4");
  await shows(page, "#address", "G4");
  assert.deepEqual(await page.getByRole("log").getByRole("button").allInnerTexts(), [
    ...commands.slice(2),
    "south",
  ]);
});

test("a plate is drawn in its true colours, and a layout has a spoken form", async () => {
  const { page, game } = await scripted(await tab());
  const rows = [[{ text: "▀▀", ink: "#a1b2c3", ground: "#102030" }]];
  const picture = { kind: "picture", width: 2, centred: true, spoken: "Two bands.", rows };
  game.output({
    kind: "page",
    blocks: [picture, { kind: "either", blocks: [say("o o o")], spoken: "Three rings." }],
  });
  const plate = page.getByRole("img", { name: "Two bands." });
  await plate.waitFor();
  const bands = await plate
    .locator("path")
    .evaluateAll((paths) => paths.map((path) => [getComputedStyle(path).fill, path.getBBox().height]));
  assert.deepEqual(bands, [
    ["rgb(16, 32, 48)", 2],
    ["rgb(161, 178, 195)", 1],
  ]);
  const heard = await newest(page).ariaSnapshot();
  assert(heard.includes("Three rings.") && !heard.includes("o o o"), heard);
  await audit(page);
});

test("the address in the prompt swells, and moves only for those who allow motion", async () => {
  const { page, game } = await scripted(await tab());
  const sizes = [];
  for (const level of [1, 2, 3, 4]) {
    game.prompt([{ text: `K${level}`, role: "swelling", level }]);
    await shows(page, "#prompt", `K${level}`);
    sizes.push((await page.locator("#prompt .swelling").boundingBox()).width);
  }
  assert(
    sizes.every((size, at) => at === 0 || size > sizes[at - 1]),
    `${sizes}`,
  );
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.waitForFunction(() => document.getAnimations().length > 0);
});

/** Runs in the page. The colours of the ground and the title, and the worst contrast of any text with what is behind it. */
function measureColours() {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colour) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...context.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const ratios = [...document.querySelectorAll(".entry p, .entry span, #pockets h2, #guest, #needs dd")].map(
    (element) => {
      const ground = getComputedStyle(element.closest(".paper, #pockets, body")).backgroundColor;
      const pair = [getComputedStyle(element).color, ground].map(luminance);
      return [Math.max(...pair) / Math.min(...pair), element.outerHTML];
    },
  );
  const look =
    getComputedStyle(document.body).backgroundColor +
    getComputedStyle(document.querySelector(".title")).color;
  return { look, worst: ratios.sort(([a], [b]) => a - b)[0] };
}

test("the palette follows the place and the hour, and every ink keeps AA contrast in all of them", async () => {
  const { page, game } = await scripted(await tab());
  game.output(EVERY_INK, { kind: "page", blocks: [EVERY_INK] });
  const words = { hunger: "Fed", thirst: "Parched", sleepiness: "Rested" };
  game.gmcp("Char.Vitals", { hunger: 0, thirst: 90, sleepiness: 0, words });
  const places = [
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXY"].map((building) => [`${building}4`, "corridor"]),
    ...[
      ["G13", "corridor"],
      ["Void:1:1", "void"],
      ["G:sub1", "sub_basement"],
      ["Heart", "heart"],
    ],
  ];
  const clocks = [
    { closed: false, season: "summer", light: 100 },
    { closed: true, season: "winter", light: 0 },
  ];
  for (const theme of ["dark", "paper"]) {
    await type(page, `/theme ${theme}`);
    const looks = new Set();
    for (const clock of clocks) {
      game.gmcp("World.Clock", clock);
      for (const [address, environment] of places) {
        game.room(address, environment);
        await page.waitForFunction(
          (wanted) => document.getElementById("address").textContent === wanted,
          address,
        );
        const { look, worst } = await page.evaluate(measureColours);
        assert(worst[0] >= 4.5, `${theme}, ${address}, light ${clock.light}: ${worst}`);
        looks.add(look);
      }
    }
    // The Void is as dark by day as by night.
    assert(looks.size >= places.length * clocks.length - 1, `${looks.size} looks in ${theme}`);
  }
});

test("Enter and the arrows belong to an IME while it is composing", async () => {
  const { page, game } = await scripted(await tab());
  await type(page, "look");
  const chrome = await page.context().newCDPSession(page);
  await chrome.send("Input.imeSetComposition", { text: "ほん", selectionStart: 2, selectionEnd: 2 });
  for (const key of ["ArrowUp", "Enter"]) {
    await chrome.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 });
  }
  await chrome.send("Input.insertText", { text: "本" });
  await page.keyboard.press("Enter");
  await shows(page, ".echo", "本");
  assert.deepEqual(
    game.heard.flatMap(({ text }) => text ?? []),
    ["guest", "look", "本"],
  );
});
