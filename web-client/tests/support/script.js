/** @file A scripted game behind the real page, for states that real play takes hours to reach. */

import assert from "node:assert/strict";

import { enter } from "./browser.js";

export const say = (...spans) => ({
  kind: "paragraph",
  spans: spans.map((span) => (typeof span === "string" ? { text: span } : span)),
});

/** Plays the server's part on `page`: every question is answered with a bare prompt. */
export async function script(page) {
  const game = {
    heard: [],
    send: (message) => game.socket.send(JSON.stringify(message)),
    output: (...blocks) => game.send({ type: "output", blocks }),
    gmcp: (name, data) => game.send({ type: "gmcp", package: name, data }),
    prompt: (spans = [{ text: "> " }]) => game.send({ type: "prompt", text: "", secret: false, spans }),
    room: (address, environment = "stacks") =>
      game.gmcp("Room.Info", {
        name: "Stacks",
        area: "Building G",
        environment,
        address,
        exits: { north: 1, east: 2 },
      }),
    /** Waits for something that the page does to the script. */
    async until(isDone) {
      const deadline = Date.now() + 60_000;
      while ((await isDone()) !== true) assert(Date.now() < deadline, `never true: ${isDone}`);
    },
    silent: false,
    connections: 0,
  };
  await page.routeWebSocket(/\/ws$/, (socket) => {
    game.socket = socket;
    game.connections += 1;
    socket.onMessage((frame) => {
      const message = JSON.parse(frame);
      game.heard.push(message);
      if (game.silent || message.type === "window") return;
      if (message.type === "ping") return game.send({ type: "pong" });
      if (message.text === "guest") game.gmcp("Char.Name", { name: null, guest: true });
      game.prompt();
    });
    game.prompt();
  });
  return game;
}

/** The same, with a guest already in. */
export async function scripted(page) {
  const game = await script(page);
  await enter(page);
  return { page, game };
}

export const ROLES = "title address exit thing command emphasis faint written warning presence".split(" ");

/** A line in every role, and in the palest and the darkest of a span's own inks. */
export const EVERY_INK = say(
  "plain ",
  ...ROLES.map((role) => ({ text: `${role} `, role })),
  { text: "swelling ", role: "swelling", level: 1 },
  ...["#ffff80", "#00ff00", "#000060", "#ff0000"].map((colour) => ({ text: `${colour} `, colour })),
);
