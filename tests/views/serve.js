// A client of `todojo serve`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { todojoProgram } from "../support/sandbox.js";

export class Serve {
  #child;
  #waiting = new Map();
  #lastId = 0;
  #crashed;

  /** `onOverview` is given each overview that the server pushes. */
  constructor(sandbox, onOverview) {
    this.#child = spawn(todojoProgram, ["serve"], { env: sandbox.env, stdio: ["pipe", "pipe", "inherit"] });
    this.#child.stdin.on("error", () => {});
    createInterface(this.#child.stdout).on("line", (line) => {
      const message = JSON.parse(line);
      if (message.type === "overview") onOverview(message.overview);
      else this.#waiting.get(message.id)?.(message);
    });
    const exited = once(this.#child, "exit");
    let stopping = false;
    this.#crashed = new Promise((done) =>
      exited.then(([code]) => stopping || done({ error: { message: `todojo serve exited with ${code}` } })),
    );
    sandbox.defer(() => {
      stopping = true;
      this.#child.stdin.end();
      return exited;
    });
  }

  /** Resolves to `{ response }`, or to `{ error }` for a refusal. */
  send(request) {
    const id = ++this.#lastId;
    this.#child.stdin.write(`${JSON.stringify({ id, request })}\n`);
    return Promise.race([new Promise((done) => this.#waiting.set(id, done)), this.#crashed]);
  }
}
