// Double clicks and drags.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, shows } from "./browser.js";
import { openPlan } from "./open-plan.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });
const numbered = (length) => Array.from({ length }, (_, index) => `Task ${index + 1}`);

/** A double click whose second half comes after `between`, as the page may change that fast. */
async function doubleClick(page, target, between) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await between();
  }
}

test("a double click on Skip does not reopen, and one on Move down moves twice", async (t) => {
  const { page, line, drawer, sent, stored } = await openPlan(t);
  await line(2).hover();
  await doubleClick(page, button(line(2), "Skip"), () => button(line(2), "Reopen").waitFor());
  await line(3).locator("> button").click();
  await doubleClick(page, button(drawer, "Complete"), () => button(drawer, "Reopen").waitFor());

  await line(1).locator("> button").click();
  await doubleClick(page, button(drawer, "Move down"), async () => {});
  await stored("id", [2, 3, 1]);
  await stored("status", ["skipped", "completed", "active"]);
  assert.deepEqual(sent(), ["act", "act", "move", "move"]);
});

test("a double click on Delete does not reach the task that comes to lie under it", async (t) => {
  const { stage, plan, page, drawer } = await openPlan(t, { titles: numbered(20) });
  await (await stage.session("two")).plan("Other", numbered(20));
  await button(page, "Plan menu").click();
  await button(page, "Delete…").click();
  await doubleClick(page, button(page.getByRole("dialog"), "Delete"), async () => {
    await shows(page.getByRole("heading", { level: 1 }), /Other/);
    await page.locator("[data-task]:hover").waitFor();
  });
  assert.equal(await drawer.count(), 0);
  assert.deepEqual(stage.asked("edit"), []);
  assert.deepEqual(stage.asked("delete"), [{ type: "delete", plan }]);
});

test("a double click still selects a word", async (t) => {
  const { page, line, drawer, stored } = await openPlan(t, { titles: ["Alpha beta"] });
  await line(1).locator("> button").click();
  await drawer.getByLabel("Title of T1").dblclick({ position: { x: 20, y: 15 } });
  await page.keyboard.type("Gamma\n");
  await stored("title", ["Gamma beta"]);
});

test("a drag keeps scrolling while the pointer rests at the edge of the list", async (t) => {
  // At this width a bar lies above the list, so its top is not the window's.
  const { stage, plan, page, line } = await openPlan(t, { titles: numbered(60), width: 500, height: 600 });
  const scroller = page.locator("[data-scrolls]");
  const { x, y, height } = await scroller.boundingBox();
  const dragTo = async (edge, arrived) => {
    await line(2).hover();
    await line(2).locator(".grip").hover();
    await page.mouse.down();
    await page.mouse.move(x + 100, edge);
    await becomes(() => scroller.evaluate(arrived), true);
    await page.mouse.up();
  };
  const index = async () => (await stage.ask("detail", { plan })).tasks.findIndex(({ id }) => id === 2);

  await dragTo(y + height - 5, (list) => list.scrollTop + list.clientHeight >= list.scrollHeight - 1);
  await becomes(index, 59);
  await shows(page.locator("[data-task]").last(), /^T2 /);
  assert.ok(y + 10 > 40, "the pointer is clear of the window's own edge");
  await dragTo(y + 10, (list) => list.scrollTop === 0);
  await becomes(index, 0);
});
