// One Chromium for a test file, and the checks that every page should pass.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { eventually } from "../support/sandbox.js";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "These tests need `chromium` on PATH.");

const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/**
 * A page whose every request is answered by `serve`, so that none reaches a network.
 * The test fails if the page throws, or logs an error such as a breach of its content security policy.
 */
export async function openPage(t, serve, options) {
  const context = await browser.newContext({ locale: "en-GB", timezoneId: "UTC", ...options });
  await context.route("**", (route) => route.fulfill(serve(new URL(route.request().url()))));
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

const flat = (text) => text.replace(/\s+/g, " ").trim();

/** Waits until the element's visible text matches. */
export const shows = (locator, pattern) =>
  eventually(async () => assert.match(flat(await locator.innerText()), pattern));

/** Waits until `read` resolves to `expected`. */
export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));

export const hasFocus = (locator) =>
  becomes(() => locator.evaluate((element) => element === document.activeElement), true);

/** Every rule of axe, including WCAG AA contrast and its best practices. */
export async function assertAccessible(frame) {
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

/** Nothing scrolls sideways, and no control reaches past the edge. */
export async function assertFits(frame) {
  const sticksOut = await frame.evaluate(() => {
    const scrolls = (element) =>
      (element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflowX)) &&
      element.scrollWidth > element.clientWidth;
    const cut = (element) => {
      const { left, right } = element.getBoundingClientRect();
      return element.matches("button, input, textarea") && (left < 0 || right > innerWidth);
    };
    return [...document.querySelectorAll("*")]
      .filter((element) => scrolls(element) || cut(element))
      .map((element) => element.outerHTML.slice(0, 120));
  });
  assert.deepEqual(sticksOut, []);
}
