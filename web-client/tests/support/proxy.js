/** @file A reverse proxy as a host would set one up: TLS outside, and the game under a path. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";

const PREFIX = "/games/library";

export async function startProxy(port) {
  const flags =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout - -days 1";
  const pem = execFileSync("openssl", flags.split(" "), { stdio: "pipe" });
  const inner = (url) => (url.startsWith(`${PREFIX}/`) ? url.slice(PREFIX.length) : "/outside-the-prefix");
  const tunnels = new Set();

  const proxy = createServer({ key: pem, cert: pem }, ({ url, headers }, response) => {
    const asked = request({ host: "127.0.0.1", port, path: inner(url), headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    asked.on("error", () => response.destroy()).end();
  });
  proxy.on("upgrade", ({ url, headers }, outside) => {
    const inside = connect(port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    inside.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    inside.pipe(outside).pipe(inside);
    for (const socket of [inside, outside]) socket.on("error", () => socket.destroy());
    tunnels.add({ inside, outside });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const cut = () => {
    for (const { inside, outside } of tunnels) [inside, outside].forEach((socket) => socket.destroy());
    tunnels.clear();
  };
  return {
    url: `https://127.0.0.1:${proxy.address().port}${PREFIX}/`,
    cut,
    /** Lets commands through but no answers, and resolves once one has been swallowed. */
    swallowAnswer() {
      const { inside } = [...tunnels].at(-1);
      return new Promise((resolve) =>
        inside
          .unpipe()
          .on("data", (bytes) => bytes.includes('"prompt"') && resolve())
          .resume(),
      );
    },
    close() {
      cut();
      proxy.close().closeAllConnections();
    },
  };
}
