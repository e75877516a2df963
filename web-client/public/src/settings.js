/** @file The page's own settings, which are kept in this browser. Each can be chosen in a dialog or typed after a slash. */

import { find, setProperties } from "./dom.js";
import { recall, remember } from "./storage.js";

export const SLASH_COMMANDS = [
  "/help",
  "/theme dark",
  "/theme paper",
  "/size",
  "/spoken on",
  "/spoken off",
  "/save",
];

const HELP = `/theme dark or /theme paper changes the look.
/size 120 sets the text, from 80 to 180 per cent.
/spoken on describes pictures in words.
/save keeps the transcript as a file.
Up and Down recall a line, Tab completes one, and Escape clears it. Page Up and Page Down scroll. \
While a book is open, Left and Right turn its pages. For the game itself, type help.`;

export class Settings {
  #dialog = find("settings", HTMLDialogElement);
  #size = find("size", HTMLInputElement);
  #spoken = find("spoken", HTMLInputElement);
  #theme = /** @type {RadioNodeList} */ (find("settings-form", HTMLFormElement).elements.namedItem("theme"));
  #page;

  /** @param {{changed: () => void, save: () => void, logOut: () => void}} page */
  constructor(page) {
    this.#page = page;
    this.#theme.value = recall("theme") === "paper" ? "paper" : "dark";
    this.#size.value = recall("size") ?? "100";
    this.#spoken.checked = recall("spoken") === "true";
    this.#apply();
    this.#dialog.addEventListener("change", () => this.#keep());
    find("show-settings").addEventListener("click", () => this.#dialog.showModal());
    find("save").addEventListener("click", page.save);
    find("logout").addEventListener("click", () => {
      this.#dialog.close();
      page.logOut();
    });
  }

  get spoken() {
    return this.#spoken.checked;
  }

  /**
   * Obeys a line that begins with a slash.
   * @param {string} line
   * @returns {string} What to tell the player.
   */
  obey(line) {
    const command = line.trim().toLowerCase().replace(/\s+/g, " ");
    const [verb, value = ""] = command.split(" ");
    if (command === "/save") {
      this.#page.save();
      return "The transcript is in your downloads.";
    }
    if (verb === "/theme" && SLASH_COMMANDS.includes(command)) this.#theme.value = value;
    else if (verb === "/spoken" && SLASH_COMMANDS.includes(command)) this.#spoken.checked = value === "on";
    else if (verb === "/size" && /^\d+%?$/.test(value)) this.#size.value = value.replace("%", "");
    else return HELP;
    this.#keep();
    return `The theme is ${this.#theme.value}, text is at ${this.#size.value}%, and pictures are ${this.spoken ? "described" : "drawn"}.`;
  }

  #keep() {
    remember("theme", this.#theme.value);
    remember("size", this.#size.value);
    remember("spoken", String(this.spoken));
    this.#apply();
    this.#page.changed();
  }

  #apply() {
    document.documentElement.dataset.theme = this.#theme.value;
    document
      .querySelector("meta[name=theme-color]")
      ?.setAttribute("content", this.#theme.value === "dark" ? "#14100c" : "#f3eee1");
    setProperties(document.documentElement, { size: this.#size.valueAsNumber / 100 });
  }
}
