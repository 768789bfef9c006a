// The user and the agent change the same thing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFits, becomes, hasFocus, shows } from "./browser.js";
import { openPlan } from "./open-plan.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });

/** The user has typed "Mine" in a field of T1, and the agent has written "Theirs" there meanwhile. */
async function crossed(t, name, options) {
  const scene = await openPlan(t, options);
  const { agent, line, drawer, update } = scene;
  if (name === "reason") await agent.call("block_task", { task_id: "T1", reason: "No device" });
  await line(1).locator("> button").click();
  const field = drawer.getByLabel(`${name} of T1`);
  await field.fill("Mine");
  await update(1, { [name]: "Theirs" });
  const holds = (text) =>
    becomes(async () => (await scene.stage.ask("detail", { plan: scene.plan })).tasks[0][name], text);
  return { ...scene, field, holds, notice: drawer.getByRole("alert") };
}

const refused = (toast) => toast.getByRole("img", { name: "Failed" }).waitFor();

for (const name of ["title", "description", "note", "reason"]) {
  test(`the agent's new ${name} is shown, and only a second save replaces it`, async (t) => {
    const { field, notice, toast, holds, press } = await crossed(t, name);
    await shows(notice, /^Changed while you were typing, to: Theirs$/);
    await press("Control+Enter");
    await refused(toast);
    await holds("Theirs");
    assert.equal(await field.inputValue(), "Mine");
    await press("Control+Enter");
    await holds("Mine");
    await notice.waitFor({ state: "detached" });
  });
}

test("a second save does not replace what the agent wrote after the first", async (t) => {
  const { toast, holds, press, update, sent } = await crossed(t, "note");
  await press("Control+Enter");
  await refused(toast);
  await update(1, { note: "Newer" });
  await button(toast, "Close message").dispatchEvent("click");
  await press("Control+Enter");
  await refused(toast);
  assert.equal(sent().length, 2);
  await holds("Newer");
});

test("leaving the field or closing the window never replaces the agent's text", async (t) => {
  const { stage, page, line, drawer, field, notice, toast, holds } = await crossed(t, "note", { width: 320 });
  await assertFits(page);
  await assertAccessible(page);
  for (let times = 0; times < 2; times++) {
    await stage.emit("tauri://close-requested");
    await refused(toast);
    await button(toast, "Close message").dispatchEvent("click");
  }
  await button(drawer, "Close").click();
  await refused(toast);
  await shows(line(1), /not saved/);
  await stage.emit("tauri://close-requested");
  await shows(toast, /Close again to discard.*Mine/);
  assert.equal(stage.asked("plugin:window|destroy").length, 0);
  await holds("Theirs");

  await line(1).locator("> button").click();
  assert.equal(await field.inputValue(), "Mine");
  await shows(notice, /Theirs/);
  await button(drawer, "Discard mine").click();
  await becomes(() => field.inputValue(), "Theirs");
  await hasFocus(field);
});

test("a change that is not on screen yet is not replaced either", async (t) => {
  const { stage, plan, page, line, drawer, stored, press } = await openPlan(t);
  await line(1).locator("> button").press("n");
  await page.keyboard.type("Mine");
  // The other write lands after the key and before the save.
  stage.beforeRequest = async ({ type }) => {
    if (type !== "edit") return;
    stage.beforeRequest = undefined;
    await stage.todojo("task", "note", plan, "T1", "Theirs");
  };
  await press("Control+Enter");
  await refused(page.locator(".toast"));
  await shows(drawer.getByRole("alert"), /Theirs/);
  await stored("note", ["Theirs", null, null]);
  await press("Control+Enter");
  await stored("note", ["Mine", null, null]);
});

test("typing on while one's own save is under way is no conflict", async (t) => {
  const { stage, page, line, drawer, toast, stored, press } = await openPlan(t);
  await line(1).locator("> button").press("n");
  await page.keyboard.type("One ");
  stage.beforeRequest = async ({ type }) => {
    if (type !== "edit") return;
    stage.beforeRequest = undefined;
    await page.keyboard.insertText("two");
  };
  await press("Control+Enter");
  await shows(toast, /Saved the note/);
  assert.equal(await drawer.getByRole("alert").count(), 0);
  await button(drawer, "Close").click();
  await stored("note", ["One two", null, null]);
});

test("a refused undo stays on the stack, and the edits before it can still be undone", async (t) => {
  const { agent, page, line, toast, stored, press, update } = await openPlan(t, { width: 320 });
  await line(2).locator("> button").press("s");
  await line(3).locator("> button").press("s");
  await line(1).locator("> button").press("e");
  await page.keyboard.type("Mine\n");
  await stored("title", ["Mine", "Second", "Third"]);
  await agent.hook("prompt");
  await update(1, { title: "Theirs" });

  for (let times = 0; times < 2; times++) {
    await button(toast, "Close message").click();
    await press("u");
    await shows(toast, /^Not undone: Renamed T1\. .+ Undo “Skipped T3”$/);
  }
  await assertFits(page);
  await stored("status", ["active", "skipped", "skipped"]);
  await button(toast, "Undo “Skipped T3”").click();
  await stored("status", ["active", "skipped", "queued"]);
  await press("Shift+U");
  await stored("status", ["active", "queued", "queued"]);
  await stored("title", ["Theirs", "Second", "Third"]);
});

test("an undo that failed can be tried again", async (t) => {
  const { stage, line, toast, stored, press } = await openPlan(t);
  await line(2).locator("> button").press("s");
  await shows(toast, /Skipped T2/);
  stage.beforeRequest = ({ type }) => type === "edit" && { error: { code: "unavailable", message: "Busy." } };
  await press("u");
  await shows(toast, /^Not undone: Skipped T2\. Busy\.$/);
  stage.beforeRequest = undefined;
  await press("u");
  await stored("status", ["active", "queued", "queued"]);
});
