/** @file Ways through the test seed's Library, found with `endpaper inspect` so that no test depends on its plan. */

import { execFileSync } from "node:child_process";

import { type } from "./browser.js";
import { BINARY, SEED } from "./server.js";

const ask = (...words) => JSON.parse(execFileSync(BINARY, [...words, "--seed", SEED, "--json"]));

/** The exits that lead from the Entrance to some Stacks, behind no lock, and the books there. */
function findStacks() {
  const [queue, seen] = [[{ address: "Entrance", path: [] }], new Set()];
  for (;;) {
    const { address, path } = queue.pop();
    const { kind, exits, gates, passages, books } = ask("inspect", address);
    if (kind === "stacks") return { path, books };
    for (const [word, to] of Object.entries(exits)) {
      const leadsInward =
        path.length < 2 ? /^(stair|up|down|foyer)/.test(word) : !/^(Z|Void)|stairwell|spiral/.test(to);
      if (!leadsInward || gates[word] || passages[word]?.startsWith("blocked") || seen.has(to)) continue;
      seen.add(to);
      queue.push({ address: to, path: [...path, word] });
      queue.sort(
        (a, b) => a.address.split(":").length - b.address.split(":").length || b.path.length - a.path.length,
      );
    }
  }
}

let stacks;

/** Walks a new guest to the Stacks, and returns the call numbers there. */
export async function walkToStacks(page) {
  stacks ??= findStacks();
  for (const word of stacks.path) await type(page, word);
  return stacks.books;
}
