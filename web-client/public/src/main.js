/** @file Starts the terminal, and binds the keys and taps that work anywhere on the page. */

import { find } from "./dom.js";
import { turnOutPockets } from "./panels.js";
import { Terminal } from "./terminal.js";
import { stayAboveKeyboard } from "./viewport.js";

const terminal = new Terminal();

/** On a touch screen, focusing the field would raise a keyboard that nobody asked for. */
function returnToInput() {
  if (matchMedia("(pointer: fine)").matches) terminal.input.focus();
}

/** @param {EventTarget | null} target */
function commandOf(target) {
  const command = target instanceof Element && target.closest("[data-command]")?.getAttribute("data-command");
  return command && terminal.ways.next(command);
}

/** @param {string} command One that ends in a space is left in the field, to be finished. */
function follow(command) {
  if (command.endsWith(" ")) terminal.input.begin(command);
  else terminal.send(command);
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const { key, target } = event;
  if (
    event.isComposing ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]")
  )
    return;
  const command = target instanceof HTMLSpanElement && commandOf(target);
  if (command && (key === "Enter" || key === " ")) {
    follow(command);
    terminal.input.focus();
  } else if ((key === "PageUp" || key === "PageDown") && target !== find("pockets")) {
    terminal.log.page(key === "PageUp" ? -1 : 1);
  } else if (
    (key === "ArrowLeft" || key === "ArrowRight") &&
    terminal.reader.call &&
    terminal.input.isEmpty &&
    !event.shiftKey
  ) {
    terminal.reader.turn(key === "ArrowLeft" ? -1 : 1);
  } else {
    if (key === "Escape") turnOutPockets(false);
    // Typing anywhere types a command.
    if (key.length === 1 && key !== " ") terminal.input.focus();
    return;
  }
  event.preventDefault();
}

document.addEventListener("keydown", pressed);

document.addEventListener("click", ({ target }) => {
  const command = commandOf(target);
  const isSelecting = target instanceof HTMLSpanElement && getSelection()?.isCollapsed === false;
  if (!command || isSelecting) return;
  follow(command);
  returnToInput();
});

find("enter").addEventListener("click", () => {
  terminal.enter();
  returnToInput();
});
find("rejoin").addEventListener("click", () => {
  terminal.rejoin();
  returnToInput();
});
find("folio").addEventListener("click", () => follow("page "));
find("show-pockets").addEventListener("click", () =>
  turnOutPockets(find("show-pockets").ariaExpanded !== "true"),
);
find("log").addEventListener("pointerdown", () => turnOutPockets(false));
find("account").addEventListener("close", returnToInput);

// A phone may discard a tab that is out of sight without another word.
document.addEventListener("visibilitychange", () => terminal.log.putBy(terminal.session.token));
addEventListener("pagehide", () => terminal.log.putBy(terminal.session.token));

let resizing = 0;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => terminal.session.describe(), 250);
});

stayAboveKeyboard();
terminal.start();
returnToInput();
