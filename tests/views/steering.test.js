// What the user tells the agent arrives as it was meant.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, hasFocus, shows } from "./browser.js";
import { openPlan } from "./open-plan.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });

async function asked(t) {
  const scene = await openPlan(t);
  await scene.agent.call("block_task", { task_id: "T1", reason: "Which key?" });
  const banner = scene.page.getByRole("region", { name: "Answer T1" });
  return { ...scene, banner, answer: banner.getByRole("textbox", { name: "Answer" }) };
}

for (const [way, block] of Object.entries({
  B: ({ line }) => line(1).locator("> button").press("b"),
  "a double click on the drawer's Block": async ({ line, drawer }) => {
    await line(1).locator("> button").click();
    await button(drawer, "Block").dblclick();
  },
})) {
  test(`what is typed after ${way} is the reason, even before the block is stored`, async (t) => {
    const scene = await openPlan(t);
    const { stage, page, sent, stored } = scene;
    let release;
    const held = new Promise((resolve) => (release = resolve));
    stage.beforeRequest = ({ type }) => type === "edit" && held;
    await block(scene);
    await page.keyboard.type("Customer");
    release();
    await page.keyboard.type(" sign-off\n", { delay: 20 });
    await stored("reason", ["Customer sign-off", null, null]);
    await stored("status", ["blocked", "queued", "queued"]);
    assert.deepEqual(sent(), ["act", "update"]);
  });
}

// At the smaller width the first click covers the title with the drawer.
for (const width of [1040, 400]) {
  test(`a double click on a title begins a rename at ${width} px`, async (t) => {
    const { page, line, drawer, sent, stored } = await openPlan(t, { width });
    await line(2).getByText("Second").dblclick();
    await page.keyboard.type("Customer sign-off\n");
    await stored("title", ["First", "Customer sign-off", "Third"]);
    await button(drawer, "Close").click();
    await page.locator("[data-card=T1]").getByText("First").dblclick();
    await page.keyboard.type("Use cases\n");
    await stored("title", ["Use cases", "Customer sign-off", "Third"]);
    assert.deepEqual(sent(), ["update", "update"]);
  });
}

for (const [way, unblock] of Object.entries({
  Unblock: ({ banner }) => button(banner, "Unblock").click(),
  R: ({ line }) => line(1).locator("> button").press("r"),
})) {
  test(`${way} sends an answer that has been typed`, async (t) => {
    const scene = await asked(t);
    await scene.answer.fill("Staging");
    await unblock(scene);
    await scene.banner.waitFor({ state: "detached" });
    assert.match(await scene.agent.hook("prompt"), /Staging/);
    assert.deepEqual(scene.sent(), ["answer"]);
  });
}

test("N begins a new line in a note, and by itself saves nothing", async (t) => {
  const { page, line, drawer, sent, stored, press, update } = await openPlan(t);
  await update(2, { note: "Push to main" });
  const note = drawer.getByLabel("Note of T2");
  await line(2).locator("> button").press("n");
  await hasFocus(note);
  await press("Control+Enter", "Tab");
  await becomes(() => note.inputValue(), "Push to main");
  await page.keyboard.type("nNO do not");
  await press("Control+Enter");
  await stored("note", [null, "Push to main\nNO do not", null]);
  assert.deepEqual(sent(), ["update"]);
});

test("the drawer says when an answer will arrive only until it has", async (t) => {
  const { agent, line, drawer, answer } = await asked(t);
  await agent.hook("stop");
  await answer.fill("Staging");
  await answer.press("Enter");
  await answer.waitFor({ state: "detached" });
  await line(1).locator("> button").click();
  await shows(drawer, /with your next prompt/);
  await agent.hook("prompt");
  await agent.hook("stop");
  await drawer.getByText("not told yet").waitFor({ state: "detached" });
  assert.equal(await drawer.locator(".delivery").count(), 0);
});

test("no task of an abandoned plan looks active", async (t) => {
  const { stage, agent, plan, page, line, drawer } = await openPlan(t);
  await agent.plan("Another");
  assert.equal((await stage.ask("detail", { plan })).row.plan.status, "abandoned");
  await shows(page.locator("[data-card=T1]"), /^Unfinished · T1/);
  await line(1).locator("> button").click();
  await shows(drawer, /^Unfinished · T1/);
  assert.equal(await page.locator("main [data-look=active]").count(), 0);
});

test("a task that the user blocked has a reason and Unblock, and no answer box", async (t) => {
  const { page, line, drawer, stored } = await openPlan(t);
  await line(1).locator("> button").press("b");
  await button(drawer, "Unblock").waitFor();
  await hasFocus(drawer.getByLabel("Reason of T1"));
  assert.equal(await page.getByRole("textbox", { name: "Answer" }).count(), 0);
  await button(drawer, "Unblock").click();
  await stored("status", ["queued", "queued", "queued"]);
});

test("an answer goes to a changed question only when it is sent again", async (t) => {
  const { page, banner, answer, stored, press, update } = await asked(t);
  await answer.fill("Yes");
  await update(1, { status: "blocked", reason: "Drop the table?" });
  await shows(banner, /Drop the table\?/);
  await page.keyboard.type(", do\n");
  await shows(banner.getByRole("alert"), /The question has changed/);
  assert.equal(await answer.inputValue(), "Yes, do");
  await stored("answers", [[], [], []]);
  await press("Enter");
  await stored("answers", [[{ question: "Drop the table?", text: "Yes, do" }], [], []]);
});

test("a note that the agent has replaced is shown as the user's note", async (t) => {
  const { agent, page, line, drawer, stored, press, update } = await openPlan(t);
  await line(2).locator("> button").press("n");
  await page.keyboard.type("Never push");
  await press("Control+Enter");
  await stored("note", [null, "Never push", null]);
  assert.match(await agent.hook("prompt"), /Never push/);
  await update(2, { note: "Half done" });
  await stored("note", [null, "Half done", null]);
  await shows(drawer.getByRole("list", { name: "Answers" }), /^Your note Never push$/);
});
