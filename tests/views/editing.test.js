import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, hasFocus, shows } from "./browser.js";
import { openPlan } from "./open-plan.js";

test("every edit can be made and undone by keyboard, and reaches the agent once", async (t) => {
  const { agent, page, line, stored, press } = await openPlan(t);
  await press("a");
  await page.keyboard.type("Fourth\nFifth\n");
  await stored("title", ["First", "Second", "Third", "Fourth", "Fifth"]);
  await line(5).waitFor();

  await press("Shift+Tab", "End", "Alt+ArrowUp", "Alt+ArrowUp");
  await stored("id", [1, 2, 5, 3, 4]);
  await shows(page.locator("[data-task]").nth(2), /T5/);
  await hasFocus(line(5).locator("> button"));

  await press("F2");
  await page.keyboard.type("Renamed\n");
  await hasFocus(line(5).locator("> button"));
  await press("ArrowDown", "s", "ArrowDown", "c");
  await stored("status", ["active", "queued", "queued", "skipped", "completed"]);
  await shows(line(4), /completed by you · agent not told yet/);
  await press("r");
  await stored("status", ["active", "queued", "queued", "skipped", "queued"]);
  await press("Control+z", "u", "u");
  await stored("status", ["active", "queued", "queued", "queued", "queued"]);

  await press("n");
  await page.keyboard.type("Mind the\ncache");
  await press("Control+Enter");
  await stored("note", [null, null, null, null, "Mind the\ncache"]);
  await shows(line(4), /note/);
  await press("Escape");
  await hasFocus(line(4).locator("> button"));

  assert.match(
    await agent.advance(1),
    /From ToDoJo: The user added T4 "Fourth" after T3 "Third"; added T5 "Fifth" after T4 "Fourth"; moved T5 "Fifth" after T2 "Second"; renamed T5 "Fifth" to "Renamed"; noted on T4 "Fourth": "Mind the\ncache"\.$/,
  );
  await shows(line(5), /added by you$/);
  assert.doesNotMatch(await agent.advance(2), /The user/);
});

test("every edit can be made by mouse, and a refusal is shown", async (t) => {
  const { page, line, stored } = await openPlan(t);
  const use = async (id, name) => {
    await line(id).hover();
    await line(id).getByRole("button", { name, exact: true }).click();
  };
  await use(2, "Skip");
  await stored("status", ["active", "skipped", "queued"]);
  await use(2, "Reopen");
  await use(3, "Complete");
  await stored("status", ["active", "queued", "completed"]);
  await page.getByText("Completed T3").waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await stored("status", ["active", "queued", "queued"]);

  await use(2, "Rename");
  await page.keyboard.type("Clicked away");
  await page.getByRole("heading", { level: 1 }).click();
  await stored("title", ["First", "Clicked away", "Third"]);

  await line(3).hover();
  await line(3).locator(".grip").hover();
  await page.mouse.down();
  const { x, y } = await line(1).boundingBox();
  await page.mouse.move(x, y + 3, { steps: 3 });
  await page.mouse.up();
  await stored("id", [3, 1, 2]);
  await shows(page.locator("[data-task]").first(), /T3/);

  await line(3).locator("> button").click();
  const drawer = page.getByRole("complementary");
  await drawer.getByRole("button", { name: "Move down" }).click();
  await stored("id", [1, 3, 2]);
  await drawer.getByLabel("Description of T3").fill("Saved on leaving");
  await line(2).locator("> button").click();
  await stored("description", [null, "Saved on leaving", null]);

  await drawer.getByLabel("Title of T2").fill("x".repeat(501));
  await page.keyboard.press("Enter");
  await shows(page.locator(".toast"), /500/);
  assert.equal((await drawer.getByLabel("Title of T2").inputValue()).length, 501);
  await page.keyboard.press("Escape");
  assert.equal(await drawer.getByLabel("Title of T2").inputValue(), "Clicked away");
});

test("Start on a queued task switches to it, and Undo switches back", async (t) => {
  const { agent, page, line, stored, press } = await openPlan(t);
  await line(3).locator("> button").click();
  await page.getByRole("complementary").getByRole("button", { name: "Start" }).click();
  await stored("status", ["queued", "queued", "active"]);
  await shows(page.locator("[data-card]").first(), /^Active · T3/);
  await page.getByRole("button", { name: "Undo" }).click();
  await stored("status", ["active", "queued", "queued"]);

  await line(2).locator("> button").focus();
  await press("g");
  await stored("status", ["queued", "active", "queued"]);
  assert.equal(
    await agent.hook("prompt"),
    'From ToDoJo: The user put T1 "First" back in the queue; made T2 "Second" the active task.',
  );
});

test("an agent's updates never destroy, send or interrupt what is being typed", async (t) => {
  const { stage, agent, plan, page, line, stored, press } = await openPlan(t);
  const typeAround = async (field, update) => {
    await page.keyboard.type("ac");
    await press("ArrowLeft");
    await update();
    await hasFocus(field);
    await page.keyboard.type("b");
    assert.equal(await field.inputValue(), "abc");
  };

  await line(2).locator("> button").press("e");
  await typeAround(page.getByLabel("Title of T2"), async () => {
    await agent.call("update_tasks", { tasks: [{ task_id: "T2", title: "Theirs" }] });
    for (const order of ["321", "213", "132"]) {
      await agent.call("reorder_tasks", { ordered_task_ids: [...order] });
      await shows(page.locator("[data-task]").first(), new RegExp(`^T${order[0]}`));
    }
    await (await stage.session("urgent")).hook("permission");
  });
  await stored("title", ["First", "Third", "Theirs"]);
  await page.getByRole("button", { name: "Replace with mine" }).click();
  await hasFocus(line(2).locator("> button"));
  await stored("title", ["First", "Third", "abc"]);

  await press("n");
  await typeAround(page.getByLabel("Note of T2"), async () => {
    await agent.call("update_tasks", { tasks: [{ task_id: "T2", note: "Theirs", status: "completed" }] });
    await shows(page.getByRole("complementary"), /Completed · T2/);
  });
  await page.getByRole("button", { name: "Replace with mine" }).click();
  await stored("note", [null, null, "abc"]);
  await page.getByRole("button", { name: "Close", exact: true }).click();

  await agent.call("block_task", { task_id: "T1", reason: "Which key?" });
  const answer = page.getByRole("textbox", { name: "Answer" });
  await answer.click();
  await typeAround(answer, async () => {
    await agent.call("start_task", { task_id: "T1" });
    await page.getByText("T1 is no longer blocked").waitFor();
  });

  await page.getByRole("button", { name: "Settings" }).click();
  await page.locator(`[data-plan="${plan}"] button`).click();
  assert.equal(await answer.inputValue(), "abc");
});

test("a blocked task takes an answer, and says when it will arrive", async (t) => {
  const { agent, page, stored } = await openPlan(t);
  await agent.call("block_task", { task_id: "T1", reason: "Which key?" });
  await agent.hook("stop");
  await shows(page.getByRole("region", { name: "Answer T1" }), /Which key\?.*arrives with your next prompt/);
  await page.getByRole("textbox", { name: "Answer" }).fill("The staging one");
  await page.getByRole("button", { name: "Send" }).click();
  await stored("status", ["queued", "queued", "queued"]);
  assert.match(await agent.hook("prompt"), /unblocked T1 "First" with the answer "The staging one"/);

  await agent.call("block_task", { task_id: "T2", reason: "No device" });
  await page.getByRole("region", { name: "Answer T2" }).getByRole("button", { name: "Unblock" }).click();
  await stored("status", ["queued", "queued", "queued"]);
});

test("closing the window saves what is being typed, or stays open to say why not", async (t) => {
  const { stage, page, line, stored } = await openPlan(t);
  const holdsWindow = () => page.evaluate(() => "tauri://close-requested" in window.listeners);
  await line(2).locator("> button").press("e");
  assert.equal(await holdsWindow(), false);
  await page.keyboard.insertText("x".repeat(501));
  await becomes(holdsWindow, true);
  await stage.emit("tauri://close-requested");
  await shows(page.locator(".toast"), /500/);
  assert.equal(stage.asked("plugin:window|destroy").length, 0);

  await page.getByLabel("Title of T2").fill("Half typ");
  await stage.emit("tauri://close-requested");
  await becomes(() => stage.asked("plugin:window|destroy").length, 1);
  await stored("title", ["First", "Half typ", "Third"]);
  await becomes(holdsWindow, false);

  await page.getByLabel("Add a task").fill("Not sent");
  await becomes(holdsWindow, true);
  await stage.emit("tauri://close-requested");
  await shows(page.locator(".toast"), /Close again to discard.*Not sent/);
  assert.equal(stage.asked("plugin:window|destroy").length, 1);
  await stage.emit("tauri://close-requested");
  await becomes(() => stage.asked("plugin:window|destroy").length, 2);
  await stored("title", ["First", "Half typ", "Third"]);
});

test("putting the active task back is not called reopening", async (t) => {
  const { agent, page, line, drawer, toast, stored } = await openPlan(t);
  await line(1).locator("> button").click();
  await drawer.getByRole("button", { name: "Put back" }).click();
  await stored("status", ["queued", "queued", "queued"]);
  await shows(toast, /^Put back T1/);
  await shows(line(1), /put back by you/);
  await shows(drawer.getByRole("list", { name: "Events" }), /by you/);
  assert.doesNotMatch(await page.locator("body").innerText(), /reopen/i);
  assert.doesNotMatch(await agent.hook("prompt"), /reopen/i);
});

test("a cleared or abandoned plan can be restored from its page or its menu, in any window", async (t) => {
  const { stage, agent, plan, page, toast } = await openPlan(t);
  const status = (expected) => becomes(async () => (await stage.ask("detail", { plan })).row.plan.status, expected);
  const menu = page.getByRole("button", { name: "Plan menu" });
  const restore = page.getByRole("button", { name: "Restore" });
  await menu.click();
  assert.equal(await restore.count(), 0);
  await page.getByRole("button", { name: "Clear to history" }).click();
  await status("abandoned");

  // A new window has no edits to undo.
  await page.reload();
  stage.navigate({ page: "plan", plan });
  await restore.click();
  await status("active");
  await restore.waitFor({ state: "detached" });
  await toast.getByRole("button", { name: "Undo" }).click();
  await status("abandoned");

  await agent.hook("prompt");
  await restore.click();
  await status("active");
  await agent.hook("prompt");
  await agent.plan("Another");
  await status("abandoned");
  await menu.click();
  assert.equal(await page.getByRole("button", { name: "Clear to history" }).count(), 0);
  await page.locator(".menu").getByRole("button", { name: "Restore" }).click();
  await status("active");
});
