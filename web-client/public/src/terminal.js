/** @file The terminal as a whole: what each message from the server does to the page. */

import { Account } from "./account.js";
import { find } from "./dom.js";
import { Input } from "./input.js";
import { Log } from "./log.js";
import { Palette } from "./palette.js";
import {
  clearPanels,
  showInventory,
  showJournal,
  showMap,
  showNeeds,
  showRoom,
  turnOutPockets,
} from "./panels.js";
import { Reader } from "./reader.js";
import { Session } from "./session.js";
import { Settings, SLASH_COMMANDS } from "./settings.js";
import { measureWindow } from "./viewport.js";
import { Ways } from "./ways.js";

/** @import { Block, Journal, OpenBook, Package, Prompt, Question, Room } from "./messages.js" */
/** @import { Asked } from "./session.js" */

/** What is said after each final close, and on the button that undoes it. @type {Record<string, [string, string]>} */
const FAREWELLS = {
  quit: ["Your place is kept.", "Go back in"],
  "taken-over": ["You are playing in another window.", "Play here instead"],
  idle: ["The connection was closed for want of a word.", "Connect again"],
  refused: ["The server has closed the connection.", "Try again"],
};

const NOT_SENT = "Not sent, because there is no connection. Reconnecting…";

export class Terminal {
  #status = "";
  log = new Log();
  palette = new Palette();
  ways = new Ways();
  reader = new Reader((text) => this.session.ask({ type: "input", text }, { kind: "turn", echo: text }));
  account = new Account((question) => this.askAtDoor(question));
  settings = new Settings({
    changed: () => this.session.describe(),
    save: () => this.log.save(),
    logOut: () => this.send("logout"),
  });
  input = new Input({
    send: (line, echo, secret) =>
      !secret && line.startsWith("/") ? this.#obey(line) : this.send(line, echo),
    isPlaying: () => this.session.playing,
    known: () => this.#known(),
  });
  /** @type {Session} */
  session = new Session({
    describe: () => ({ type: "window", ...measureWindow(), spoken: this.settings.spoken, map: true }),
    output: (blocks, asked) => this.#output(blocks, asked),
    package: (message) => this.#package(message),
    prompt: (prompt, asked) => this.#prompt(prompt, asked),
    error: (text) => this.log.notice(text),
    busy: (waiting) => find("line").toggleAttribute("data-waiting", waiting),
    ready: () => this.#ready(),
    closed: (reason, unanswered) => this.#closed(reason, unanswered),
  });

  /** The entry of the reply that is arriving. @type {HTMLElement | null} */
  #entry = null;
  /** The greeting, which is shown only to someone who types at the door. @type {Block[]} */
  #greeting = [];
  /** What was chosen at the door before the connection was ready. @type {Question | null} */
  #knock = null;
  /** @type {Room | null} */
  #room = null;
  /** @type {string[]} */
  #verbs = [];
  #dropped = false;
  #wasRemembered = false;

  start() {
    this.log.restore(this.session.token);
    this.session.open();
    this.#show(this.session.token ? "log" : "door");
  }

  /**
   * Sends a line as if it had been typed.
   * @param {string} line
   * @param {string} [echo]
   * @returns {boolean} Whether it went.
   */
  send(line, echo = line) {
    if (!this.session.ask({ type: "input", text: line }, { kind: "typed", echo })) {
      this.session.open();
      this.#say(NOT_SENT);
      return false;
    }
    turnOutPockets(false);
    if (!this.session.playing) this.#showGreeting();
    return true;
  }

  /**
   * Asks now, or as soon as there is a connection.
   * @param {Question} question
   */
  askAtDoor(question) {
    if (this.session.ask(question, { kind: "form" })) return;
    this.#knock = question;
    this.#say("Connecting…");
    this.session.open();
  }

  /** Goes in as whoever this browser remembers, and otherwise as a new guest. */
  enter() {
    const { token, ready, waiting } = this.session;
    // A second tap must not follow the first in as a command.
    if (ready && waiting) return;
    this.askAtDoor(token ? { type: "resume", token } : { type: "input", text: "guest" });
  }

  rejoin() {
    if (this.session.ready) return this.enter();
    this.#say("Connecting…");
    this.session.open();
  }

  /** @param {string} line */
  #obey(line) {
    this.#showGreeting();
    this.log.notice(this.settings.obey(line), true);
    return true;
  }

  #showGreeting() {
    this.#show("log");
    if (this.#greeting.length) this.log.add(this.#greeting.splice(0), { asked: true });
  }

  /** @param {"door" | "log"} view */
  #show(view) {
    document.body.dataset.view = view;
    const inside = matchMedia("(pointer: coarse)").matches ? "or type" : "";
    this.input.suggest(view === "door" ? "or type guest, create or connect" : inside);
    if (view === "door") this.palette.door();
  }

  /** @type {(text: string, button?: string) => void} */
  #say(text, button = "") {
    this.#status = text;
    find("status-text").textContent = text;
    find("rejoin").textContent = button;
    find("rejoin").hidden = !button;
  }

  /** @type {(blocks: Block[], asked: Asked | undefined) => void} */
  #output(blocks, asked) {
    const isTurn = asked?.kind === "turn" && blocks.some((block) => block.kind === "page");
    if (
      asked?.kind === "greeting" ||
      (!asked && !this.session.playing && document.body.dataset.view === "door")
    ) {
      this.#greeting = blocks;
      return;
    }
    this.#entry = this.log.add(blocks, {
      echo: isTurn || this.#entry ? undefined : asked?.echo,
      asked: asked !== undefined && !(asked.kind === "resume" && this.#dropped),
      replacing: isTurn ? this.reader.entry : null,
    });
    if (!asked) this.#entry = null;
  }

  /** @param {Package} message */
  #package({ package: name, data }) {
    if (name === "Room.Info") this.#arrive(data);
    else if (name === "Room.Map") showMap(data);
    else if (name === "Char.Vitals") showNeeds(data);
    else if (name === "Char.Inventory") showInventory(data);
    else if (name === "Char.Journal") this.#note(data);
    else if (name === "Char.Danger") this.ways.warn(data.commands);
    else if (name === "Char.Commands") this.#verbs = data;
    else if (name === "Char.Login.Result") this.account.answered(data);
    else if (name === "World.Clock") this.palette.tell(data);
    else if (name === "Book.Page" && data) this.#read(data);
    else if (name === "Book.Page") this.reader.shut();
    else if (name === "Char.Name") {
      this.account.show(data);
      this.#greeting = [];
      this.#say("");
      this.#show("log");
    }
  }

  /** @param {Journal} journal */
  #note(journal) {
    showJournal(journal);
    this.ways.follow(journal);
  }

  /** @param {OpenBook} book */
  #read(book) {
    if (book.call !== this.reader.call) this.log.retire(".leaf");
    const boards = this.reader.show(book, this.#entry);
    if (boards) this.palette.line(boards);
  }

  /** @param {Room} room */
  #arrive(room) {
    if (room.address !== this.#room?.address) {
      this.log.retire(".entry");
      // An End Page moves the player and opens a book in one reply.
      if (this.reader.entry !== this.#entry) this.reader.shut();
    }
    this.#room = room;
    showRoom(room);
    this.ways.enter(room);
    this.palette.enter(room);
  }

  /** @type {(prompt: Prompt, asked: Asked | undefined) => void} */
  #prompt(prompt, asked) {
    if (asked?.echo && !this.#entry) this.log.add([], { echo: asked.echo, asked: true });
    if (asked?.kind === "resume") this.#wasRemembered = true;
    if (asked?.kind === "form") {
      this.account.answered({ success: false });
      // A refusal has to be seen, and unless the form shows it, it is in the log.
      if (!this.account.isOpen) this.#show("log");
    }
    const entry = this.#entry;
    this.#entry = null;
    if (!this.session.waiting) this.reader.settle();
    this.input.prompt(prompt);
    // The reply's packages may have opened the log, or changed the height of what lies under it.
    if (entry && !(asked?.kind === "resume" && this.#dropped)) this.log.reveal(entry);
  }

  #ready() {
    this.#say("");
    if (this.session.playing && this.#dropped) this.log.notice("Connected again.");
    this.#dropped = false;
    const knock = this.#knock;
    this.#knock = null;
    if (!this.session.playing && this.session.token) {
      // The door would offer a new guest, whose token would replace one that is still good.
      this.#say("The server could not let you in.", "Try again");
    } else if (!this.session.playing) {
      this.#leave();
    }
    // Another tab may have come in meanwhile, and then this one has just joined it.
    if (knock && (knock.type === "login" || !this.session.playing)) this.askAtDoor(knock);
  }

  #leave() {
    if (this.#wasRemembered) this.#say("This browser is no longer remembered. Log in, or go in afresh.");
    this.#wasRemembered = false;
    this.#room = null;
    this.reader.shut();
    this.account.show(null);
    this.ways.enter(null);
    clearPanels();
    this.#show("door");
  }

  /** @type {(reason: string | null, unanswered: Asked[]) => void} */
  #closed(reason, unanswered) {
    // The line that closed the connection had its answer, though no prompt.
    if (this.#entry) unanswered.shift();
    this.#entry = null;
    this.input.prompt({ spans: [{ text: ">" }], secret: false });
    this.account.answered({ success: false, message: "There is no connection. Try again in a moment." });
    const lost = unanswered.flatMap(({ echo }) => (echo ? [`“${echo}”`] : []));
    if (lost.length) this.log.notice(`No answer came to ${lost.join(", ")}. Nothing has been sent again.`);
    if (reason === null) {
      this.#dropped = this.#room !== null;
      // The retry that a refused line starts can fail at once, and must not wipe out the word that it was refused.
      if (this.#status !== NOT_SENT) this.#say("The connection was lost. Reconnecting…");
    } else if (reason === "idle" && document.body.dataset.view === "door") {
      this.#say("");
    } else if (reason === "quit" && !this.session.token) {
      // Whoever logged out leaves nothing behind: no log, no history and no transcript.
      location.reload();
    } else {
      this.#knock = null;
      if (reason === "refused") this.#showGreeting();
      this.#say(...FAREWELLS[reason]);
    }
  }

  /** What Tab can complete: whatever can still be tapped, newest first, and then the verbs. */
  #known() {
    const links = [
      ...document.querySelectorAll("#pockets span[data-command]"),
      ...this.log.element.querySelectorAll("[data-command]"),
    ].reverse();
    const exits = Object.keys(this.#room?.exits ?? {});
    const commands = links.map((link) => link.getAttribute("data-command") ?? "");
    // A thing is best named as its own command names it, without "a" or "two".
    const names = commands.flatMap((command) => /^\S+ (.+)/.exec(command)?.[1] ?? []);
    const isWhole = (/** @type {string} */ command) => !command.includes(" ");
    return {
      commands: [...exits, ...this.#verbs, ...commands.filter(isWhole), ...SLASH_COMMANDS],
      names: [...names, ...exits],
    };
  }
}
