/** @file The real binary, on free loopback ports and a data folder of its own. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.ENDPAPER_BIN ?? fileURLToPath(new URL("../../../target/debug/endpaper", import.meta.url));
export const SEED = "marbled";

export class Server {
  port = 0;
  #folder = mkdtempSync(join(tmpdir(), "endpaper-"));
  #process;

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** Starts it, on the port that it had before if it has run already. */
  async start() {
    const ports = ["--telnet", "127.0.0.1:0", "--web", `127.0.0.1:${this.port}`];
    const flags = ["--seed", SEED, "--data", this.#folder, "--exempt", "127.0.0.0/8", ...ports];
    // The same luck and hour on every run, so that the same things befall a player.
    const env = { ...process.env, ENDPAPER_TEST_MOMENT: "1800014400" };
    this.#process = spawn(BINARY, ["serve", ...flags], { env });
    let complaints = "";
    this.#process.stderr.on("data", (text) => (complaints += text));
    const ready = await new Promise((resolve, reject) => {
      createInterface(this.#process.stdout).once("line", resolve);
      this.#process.once("close", () => reject(new Error(`the server stopped: ${complaints}`)));
      this.#process.once("error", () =>
        reject(new Error(`cannot run ${BINARY}: build it, or set ENDPAPER_BIN`)),
      );
    });
    this.port = Number(/web=\S+:(\d+)/.exec(ready)[1]);
    return this;
  }

  async stop(signal = "SIGKILL") {
    if (this.#process?.pid && this.#process.kill(signal)) await once(this.#process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }
}
