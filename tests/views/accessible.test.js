import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFits, shows } from "./browser.js";
import { awkward, busyDay } from "./scenes.js";
import { Stage } from "./stage.js";

const button = (within, name) => within.getByRole("button", { name });

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} compact window`, async (t) => {
    const stage = new Stage(t, { fakeClock: true });
    stage.replies.found_hosts = [{ host: "pi", name: "Pi", found: true, connected: false, findings: [] }];
    const page = await stage.compact({ colorScheme });
    await button(page, "Connect").waitFor();
    await assertAccessible(page);

    const { working } = await busyDay(stage);
    await button(page, "1 idle").click();
    for (const name of [/Queue/, /T7/, "Menu"]) {
      await button(page.locator(`[data-row="${working}"]`), name).click();
      await assertAccessible(page);
    }
  });

  test(`axe finds nothing in the ${colorScheme} full window`, async (t) => {
    const stage = new Stage(t, { fakeClock: true });
    const { working, blocked } = await busyDay(stage);
    const findings = [true, false].map((ok) => ({ ok, text: "A finding.", fix: "A fix." }));
    stage.replies.agents = [{ host: "pi", name: "Pi", found: true, connected: true, findings }];
    await stage.setDesktop({ warnings: ["The shortcut is taken."] });
    const page = await stage.full({ colorScheme });
    await page.getByText(/Needs you for/).waitFor();
    await assertAccessible(page);

    await page.locator(`[data-plan="${working}"] button`).click();
    await page.locator("[data-task=T7] > button").click();
    await button(page, "Skip").last().click();
    await button(page, "Undo").waitFor();
    await assertAccessible(page);

    await page.locator(`[data-plan="${blocked}"] button`).click();
    await page.getByRole("textbox", { name: "Answer" }).fill("Plugged in");
    await button(page, "Plan menu").click();
    await assertAccessible(page);
    await button(page, "Delete").click();
    await assertAccessible(page);
    await page.keyboard.press("Escape");

    for (const [name, text] of Object.entries({ Agents: "A finding.", Settings: "Appearance" })) {
      await button(page, name).click();
      await page.getByText(text).first().waitFor();
      await assertAccessible(page);
    }
  });
}

test("any text shows as text, and nothing scrolls sideways at 320 px", async (t) => {
  const stage = new Stage(t);
  const { markup, hebrew, long } = awkward;
  const agent = await stage.session("one", { folder: "f".repeat(90), branch: markup, tmuxPane: "%1" });
  const tasks = Object.values(awkward).map((title) => ({ title, description: `${markup} ${long}` }));
  await agent.plan(`${markup} ${"n".repeat(90)}`, tasks);
  await agent.call("block_task", { task_id: "T1", reason: `${markup} ${long.slice(0, 200)}` });

  const compact = await stage.compact({ width: 320 });
  for (const name of [/Queue/, "Menu", /T1/]) {
    await button(compact, name).first().click();
    await assertFits(compact);
  }
  assert.equal(await compact.locator("dd").first().innerText(), markup);

  const full = await stage.full({ width: 320 });
  await full.locator("[data-task=T1]").waitFor();
  assert.deepEqual(await full.locator("[data-task] .title").allInnerTexts(), Object.values(awkward));
  const style = (locator) =>
    locator.evaluate((text) => {
      const { direction, lineHeight } = getComputedStyle(text);
      return { direction, lines: Math.round(text.clientHeight / parseFloat(lineHeight)) };
    });
  assert.equal((await style(full.locator("[data-task]").getByText(hebrew))).direction, "rtl");
  assert.deepEqual(await style(full.locator("[data-task=T5] .title")), { direction: "ltr", lines: 2 });
  await button(full, "Plan menu").click();
  await assertFits(full);

  await full.locator("[data-task=T5] > button").click();
  const whole = full.getByLabel("Title of T5");
  assert.equal(await whole.inputValue(), long);
  assert.ok(await whole.evaluate((area) => area.scrollHeight <= area.clientHeight), "the drawer shows it whole");
  await button(full, "Whole plan").click();
  await shows(full.getByRole("list", { name: "Events" }), /T1 blocked: <img/);
  await assertFits(full);
  await assertAccessible(full);
  for (const page of [compact, full]) assert.equal(await page.locator("img, b").count(), 0);

  for (const name of ["Settings", "Agents"]) {
    await button(full, "All plans").click();
    await assertFits(full);
    await button(full, name).click();
    await assertFits(full);
  }
});

test("Tab reaches every control with a visible ring, and each list is one stop", async (t) => {
  const stage = new Stage(t, { fakeClock: true });
  const { working } = await busyDay(stage);
  const page = await stage.full({ route: { page: "plan", plan: working } });
  await page.locator("[data-task=T1]").waitFor();
  const stops = [];
  while (stops.at(-1) !== "Add a task" && stops.length < 30) {
    await page.keyboard.press("Tab");
    const [name, outline] = await page.evaluate(() => {
      const { activeElement: focused } = document;
      const { task, plan, card } = focused.parentElement.dataset;
      const name = task ?? plan ?? card ?? focused.ariaLabel ?? (focused.labels[0] ?? focused).innerText;
      return [name.trim(), getComputedStyle(focused).outlineStyle];
    });
    assert.equal(outline, "solid", name);
    stops.push(name);
  }
  const side = ["Search plans", working, "Mark seen", "Agents", "Settings", "Keys"];
  assert.deepEqual(stops, [...side, "Keep going", "Activity", "Plan menu", "T7", "T8", "T13", "T7", "Add a task"]);
});

test("the dot keeps still when motion is reduced", async (t) => {
  const stage = new Stage(t);
  await (await stage.session("one")).plan("Plan");
  const page = await stage.compact({ prepare: (page) => page.clock.install() });
  await page.clock.pauseAt(Date.now() + 600_000);
  const shades = async () => {
    const seen = new Set();
    for (let second = 0; second < 2; second++) {
      await page.clock.runFor(1000);
      seen.add(await page.locator(".halo").evaluate((halo) => getComputedStyle(halo).backgroundColor));
    }
    return seen.size;
  };
  assert.equal(await shades(), 2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await shades(), 1);
});
