// The pages of the real app, through WebDriver.
import assert from "node:assert/strict";
import { eventually } from "./sandbox.js";

export class App {
  #session;
  #current;
  compact = new Page(this, "compact");
  /** Usable once the full window has been opened. */
  full = new Page(this, "full");

  static async connect(server, driver) {
    const app = new App();
    const { sessionId } = await eventually(() => request("POST", `${server}/session`, { capabilities: {} }));
    Object.assign(app, { driver });
    app.#session = `${server}/session/${sessionId}`;
    await eventually(() => app.compact.invoke("snapshot"));
    return app;
  }

  /** Sends a WebDriver command to the page of that name. */
  async send(page, path, body) {
    if (this.#current !== page) await eventually(() => this.#switchTo(page));
    try {
      return await request("POST", `${this.#session}${path}`, body);
    } catch (error) {
      this.#current = undefined;
      throw error;
    }
  }

  async #switchTo(page) {
    this.#current = undefined;
    for (const handle of await request("GET", `${this.#session}/window/handles`)) {
      await request("POST", `${this.#session}/window`, { handle });
      if ((await request("GET", `${this.#session}/url`)).includes(`/${page}.html`)) {
        this.#current = page;
        return;
      }
    }
    throw new Error(`The ${page} window is not open`);
  }
}

class Page {
  constructor(app, name) {
    this.send = (path, body) => app.send(name, path, body);
  }

  /** Runs a function in the page, and resolves to what it returns or resolves to. */
  evaluate(script, ...args) {
    return this.send("/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** Calls one of the app's commands as the page would. A refusal is thrown with its code. */
  async invoke(command, args = {}) {
    const call = `(command, args) => __TAURI_INTERNALS__.invoke(command, args)
      .then((result) => ({ result }), (refusal) => ({ refusal }))`;
    const { result, refusal } = await this.evaluate(call, command, args);
    if (refusal) throw Object.assign(new Error(refusal.message ?? refusal), { code: refusal.code });
    return result;
  }

  /** Sends a request to the store as the page would, and resolves to the value of its response. */
  async ask(type, fields) {
    return (await this.invoke("request", { request: { type, ...fields } })).value;
  }

  /** The visible text of each match, with white space collapsed. */
  async texts(selector) {
    const read = "(selector) => [...document.querySelectorAll(selector)].map((element) => element.innerText)";
    return (await this.evaluate(read, selector)).map((text) => text.replace(/\s+/g, " ").trim());
  }

  rows() {
    return this.texts("[data-row]");
  }

  /** Waits until the page's text matches. */
  shows(pattern) {
    return eventually(async () => assert.match((await this.texts("body")).join(), pattern));
  }

  /** Clicks with the pointer. A selector that starts with `//` is an XPath. */
  async click(selector) {
    // The driver finds the element's position before it clicks, and the page may move in between.
    // A click that misses is swallowed and tried again.
    const arm = `(element) => {
      window.wasHit = false;
      const judge = (event) => {
        window.wasHit = element.contains(event.target);
        if (window.wasHit) return;
        event.preventDefault();
        event.stopPropagation();
      };
      window.disarm?.abort();
      window.disarm = new AbortController();
      addEventListener("click", judge, { capture: true, once: true, signal: window.disarm.signal });
    }`;
    await eventually(async () => {
      const element = await this.#find(selector);
      await this.evaluate(arm, element);
      await this.send(`/element/${Object.values(element)[0]}/click`, {});
      assert.ok(await this.evaluate("() => window.wasHit"), `The click missed ${selector}`);
    });
  }

  /** `\uE007` is Enter. */
  async type(selector, text) {
    const element = await eventually(() => this.#find(selector));
    await this.send(`/element/${Object.values(element)[0]}/value`, { text });
  }

  #find(value) {
    return this.send("/element", { using: value.startsWith("//") ? "xpath" : "css selector", value });
  }
}

async function request(method, url, body) {
  const response = await fetch(url, {
    method,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}: ${value.message}`);
  return value;
}
