// Text goes where it was meant to go, and nowhere else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, becomes, hasFocus, shows } from "./browser.js";
import { openPlan } from "./open-plan.js";

/** As shortcuts, this would undo, go to the tasks, skip, complete, open the keys and rename. */
const STRAY = "utsc? e and so on\n";

async function blocked(t) {
  const scene = await openPlan(t);
  await scene.agent.call("block_task", { task_id: "T1", reason: "Which key?" });
  const answer = scene.page.getByRole("textbox", { name: "Answer" });
  await answer.click();
  return { ...scene, answer };
}

/** Types on, and checks that nothing came of it but a hint. */
async function assertIgnored({ page, sent }) {
  const before = sent();
  await page.keyboard.type(STRAY);
  await page.getByText("typing is ignored").waitFor();
  assert.deepEqual(sent(), before);
  assert.equal(await page.getByRole("dialog").count(), 0);
}

test("an answer has several lines, and is shown with its question apart from the note", async (t) => {
  const { stage, agent, page, line, drawer, answer, stored, press, update } = await blocked(t);
  await update(1, { note: "Keys are in the vault" });
  await page.keyboard.type("The staging one");
  await press("Shift+Enter");
  await page.keyboard.type("unless it expired");
  assert.ok(await answer.evaluate((area) => area.scrollHeight <= area.clientHeight), "the box shows every line");
  await press("Enter");
  await answer.waitFor({ state: "detached" });
  assert.match(await agent.hook("prompt"), /The staging one.+unless it expired/s);

  await agent.call("block_task", { task_id: "T1", reason: "Which region?" });
  await answer.fill("Europe");
  await press("Enter");
  await stored("answers", [
    [
      { question: "Which key?", text: "The staging one\nunless it expired" },
      { question: "Which region?", text: "Europe" },
    ],
    [],
    [],
  ]);
  await answer.waitFor({ state: "detached" });
  await line(1).locator("> button").click();
  const listed = /^Which key\?\n+The staging one\nunless it expired\n+Which region\?\n+Europe$/;
  assert.match(await drawer.getByRole("list", { name: "Answers" }).innerText(), listed);
  assert.equal(await drawer.getByLabel("Note of T1").inputValue(), "Keys are in the vault");
  await assertAccessible(page);

  await agent.hook("prompt");
  await agent.call("start_task", { task_id: "T1" });
  const compact = await stage.compact();
  await compact.getByRole("button", { name: /T1/ }).click();
  assert.match(await compact.getByRole("list", { name: "Answers" }).innerText(), listed);
  await assertAccessible(compact);
});

test("an answer that is too long comes back whole", async (t) => {
  const { answer, toast, stored, press } = await blocked(t);
  await answer.fill("x".repeat(4001));
  await press("Enter");
  await shows(toast, /4,?000/);
  assert.equal((await answer.inputValue()).length, 4001);
  await press("Backspace", "Enter");
  await stored("answers", [[{ question: "Which key?", text: "x".repeat(4000) }], [], []]);
});

test("the Enter that ends a composition sends and saves nothing", async (t) => {
  const { page, line, answer, sent, stored, press } = await blocked(t);
  const compose = async (field) => {
    await page.keyboard.insertText("鍵");
    // As Chromium reports it, and as WebKit does.
    for (const marks of [{ isComposing: true }, { keyCode: 229 }]) {
      await field.dispatchEvent("keydown", { key: "Enter", ...marks });
    }
    await page.keyboard.insertText("です");
    assert.equal(await field.inputValue(), "鍵です");
    await press("Enter");
  };
  await compose(answer);
  await answer.waitFor({ state: "detached" });
  await line(2).hover();
  await line(2).getByRole("button", { name: "Rename" }).click();
  await compose(page.getByLabel("Title of T2"));
  await stored("title", ["First", "鍵です", "Third"]);
  assert.deepEqual(sent(), ["answer", "update"]);
});

test("typing on after an answer is sent runs no shortcut, until Escape", async (t) => {
  const scene = await blocked(t);
  const { page, answer, stored, press } = scene;
  await page.keyboard.type("Staging\n");
  await answer.waitFor({ state: "detached" });
  await page.waitForTimeout(1000);
  await assertIgnored(scene);
  await press("Escape", "u");
  await stored("status", ["blocked", "queued", "queued"]);
  await page.getByText("typing is ignored").waitFor({ state: "detached" });
});

for (const [cause, takeAway] of Object.entries({
  "the agent unblocks the task": ({ agent }) => agent.call("start_task", { task_id: "T1" }),
  "the agent completes the task": ({ update }) => update(1, { status: "completed" }),
  "the window is sent to another page": ({ stage }) => stage.navigate({ page: "settings" }),
})) {
  test(`typing runs no shortcut when its field goes because ${cause}`, async (t) => {
    const scene = await blocked(t);
    await takeAway(scene);
    await scene.answer.waitFor({ state: "detached" });
    await assertIgnored(scene);
  });
}

test("typing on after a rename runs no shortcut, until a pause", async (t) => {
  const { page, line, sent, stored, press } = await openPlan(t);
  await line(2).locator("> button").press("e");
  await page.keyboard.type("One");
  await press("Shift+Enter");
  await page.keyboard.type(" line\n");
  // Letters would stay in the field until it goes, so this keeps up the typing with a key that is no text.
  while (await page.getByLabel("Title of T2").count()) await press("Shift");
  await assertIgnored({ page, sent });
  await stored("title", ["First", "One line", "Third"]);
  await page.waitForTimeout(1000);
  await press("s");
  await stored("status", ["active", "skipped", "queued"]);
});

test("N reaches the note whether or not the drawer is open, and adds to it", async (t) => {
  const { page, line, drawer, sent, stored, press, update } = await openPlan(t);
  await update(2, { note: "Theirs." });
  const write = async (text) => {
    await page.keyboard.type(`n${text}`);
    await press("Control+Enter");
  };
  await line(2).locator("> button").focus();
  await write("cut");
  await stored("note", [null, "Theirs.\ncut", null]);
  await line(2).locator("> button").focus();
  await write("use");
  await stored("note", [null, "Theirs.\ncut\nuse", null]);

  await drawer.getByRole("button", { name: "Close" }).click();
  await line(3).locator("> button").click();
  await hasFocus(drawer);
  await write("tus");
  await stored("note", [null, "Theirs.\ncut\nuse", "tus"]);
  assert.deepEqual(sent(), ["update", "update", "update"]);
});

test("typing runs no shortcut when the field that a key asked for does not come", async (t) => {
  const scene = await openPlan(t, { width: 320 });
  const { line, drawer, press } = scene;
  await press("n");
  await assertIgnored(scene);

  // At this width the drawer hides the box for a new task.
  await line(2).locator("> button").click();
  await hasFocus(drawer);
  await press("a");
  await assertIgnored(scene);
});

test("Escape discards a new task's text before it closes the drawer", async (t) => {
  const { page, line, drawer, sent, press } = await openPlan(t);
  await line(2).locator("> button").click();
  await page.keyboard.type("aNever mind");
  await press("Escape");
  await becomes(() => page.getByLabel("Add a task").inputValue(), "");
  assert.equal(await drawer.count(), 1);
  await press("Enter", "Escape");
  await drawer.waitFor({ state: "detached" });
  assert.deepEqual(sent(), []);
});
