/** @file The rules of a typed line, which need no browser. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { beforePassword, complete, History } from "../public/src/typing.js";

test("a password is found however its command is typed", () => {
  for (const before of [
    "connect Ilse ",
    " Register.  Ilse  ",
    "CREATE Ilse ",
    "login Ilse ",
    "password ",
    "delete account ",
  ]) {
    assert.equal(beforePassword(`${before}lantern moth`, true), before);
  }
  assert.equal(beforePassword("conect Ilse lantern", false), "conect Ilse ");
});

test("other lines hold no password", () => {
  for (const line of [
    "connect Ilse",
    "password",
    "note the password is moth",
    "registers are here",
    "delete note 3",
  ]) {
    assert.equal(beforePassword(line, true), null, line);
  }
});

test("a line completes to commands at its start and to names after it", () => {
  const known = { commands: ["north", "foyer g", "note"], names: ["brass key", "bread", "north"] };
  assert.deepEqual(complete("No", known), ["north", "note"]);
  assert.deepEqual(complete("foyer ", known).slice(0, 2), ["foyer g", "foyer brass key"]);
  assert.deepEqual(complete("take br", known), ["take brass key", "take bread"]);
  assert.deepEqual(complete("look at brass k", known), ["look at brass key"]);
  assert.deepEqual(complete("take k", known), ["take key"]);
  assert.deepEqual(complete("take z", known), []);
});

test("history skips repeats, stops at its ends and gives the draft back", () => {
  const history = new History();
  for (const line of ["look", "north", "north", null, " "]) history.add(line);
  assert.deepEqual(
    [-1, -1, -1, 1, 1].map((step) => history.move(step, "no")),
    ["north", "look", "look", "north", "no"],
  );
});
