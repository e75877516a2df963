/** @file The form for logging in and registering. It is a real form, so that password managers know it. */

import { find } from "./dom.js";

/** @import { Name, Packages, Question } from "./messages.js" */

const NAME_RULE = "One word of 2 to 32 characters, starting with a letter.";
const PASSWORD_RULE = "8 to 256 characters. Spaces count, so a few words will do.";

export class Account {
  #dialog = find("account", HTMLDialogElement);
  #form = find("account-form", HTMLFormElement);
  #password = find("password", HTMLInputElement);
  #submit = find("account-submit", HTMLButtonElement);
  #isNew = false;

  /** @param {(question: Question) => void} ask */
  constructor(ask) {
    find("show-login").addEventListener("click", () => this.#open(false));
    find("show-register").addEventListener("click", () => this.#open(true));
    find("account-cancel").addEventListener("click", () => this.#dialog.close());
    const unmask = find("unmask", HTMLInputElement);
    unmask.addEventListener("change", () => (this.#password.type = unmask.checked ? "text" : "password"));
    this.#dialog.addEventListener("close", () => {
      this.#form.reset();
      this.#password.type = "password";
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit.disabled = true;
      const name = find("name", HTMLInputElement).value.trim();
      ask({ type: "login", name, password: this.#password.value, new: this.#isNew });
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** @param {Name | null} who */
  show(who) {
    find("guest").hidden = !who?.guest;
    // A guest who logged out could never come back, so that is left to be typed.
    find("logout").hidden = !who || who.guest;
    find("logout").textContent = `Log out ${who?.name}`;
  }

  /** @param {Packages["Char.Login.Result"]} result */
  answered({ success, message }) {
    if (!this.#submit.disabled) return;
    this.#submit.disabled = false;
    if (success) {
      this.#dialog.close();
    } else {
      find("account-error").textContent = message ?? "That was not accepted.";
      this.#password.select();
    }
  }

  /** @param {boolean} isNew */
  #open(isNew) {
    this.#isNew = isNew;
    find("account-title").textContent = isNew ? "Sign the register" : "Welcome back";
    find("name-rule").textContent = isNew ? NAME_RULE : "";
    find("password-rule").textContent = isNew ? PASSWORD_RULE : "";
    find("account-error").textContent = "";
    this.#submit.textContent = isNew ? "Register" : "Log in";
    this.#submit.disabled = false;
    this.#password.autocomplete = isNew ? "new-password" : "current-password";
    this.#dialog.showModal();
  }
}
