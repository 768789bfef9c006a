import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";
import { claudeCode, hosts, opencode } from "./support/hosts.js";
import { advance, plan, say } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

const settings = `[keep_going]
enabled = true
countdown_seconds = 0.1
cooldown_seconds = 0
after_interrupt_seconds = 0
`;

const whenNudgedTo = (task, step) => (request) => {
  assert.match(request.slice(request.lastIndexOf("[ToDoJo] Your plan")), new RegExp(`^.{0,60}Next is ${task}`));
  return step;
};
const stopsEarly = () => [
  plan("Read", "Fix"),
  say("I have read it."),
  whenNudgedTo("T1", advance("T1")),
  say("That is one."),
  whenNudgedTo("T2", advance("T2")),
  say("All done."),
];

for (const host of hosts) {
  test(`${host.name}: keeps going in its own interface`, async (t) => {
    const place = await Workplace.start(new Sandbox(t), host, { settings });
    const terminal = await place.open();
    let seen = 0;
    const decides = async (...expected) => {
      await terminal.until(async () => assert.deepEqual((await place.decisions()).slice(seen), expected));
      await place.reaches("stopped");
      place.model.verify();
      seen += expected.length;
    };

    await t.test("one that stops early is carried to the end", async () => {
      await place.enter("First job", ...stopsEarly());
      await decides("nudge", "nudge", "no_nudge: nothing_left");
      assert.equal(await place.statuses(), "completed completed");
    });
    await t.test("one that never progresses is let go", async () => {
      await place.enter(
        "Second job",
        plan("Think", "Act"),
        ...[1, 2, 3, 4, 5, 6].map((n) => say(`It is at step ${n}.`)),
      );
      await decides(...Array(5).fill("nudge"), "gave_up: no_progress");
    });
    await t.test("one that asks is left alone", async () => {
      await place.enter("Third job", plan("Test", "Commit"), advance("T1"), say("The tests pass. Shall I commit?"));
      await decides("no_nudge: waiting_for_user");
    });
    await t.test("/stop-continuation can be typed, and holds", async () => {
      await place.enter(host.stopText ?? "/stop-continuation please", say("Noted."));
      await decides("no_nudge: off");
      await place.enter("Fourth job", plan("Draft", "Send"), say("I have drafted it."));
      await decides("no_nudge: off");
    });
  });

  test(`${host.name}: without an interface, ${host === opencode ? "cannot be continued" : "is carried to the end"}`, async (t) => {
    const place = await Workplace.start(new Sandbox(t), host, { settings });
    if (host === opencode) {
      await place.prompt("A job", plan("Read", "Fix"), say("I have read it."));
      assert.deepEqual(await place.decisions(), ["no_nudge: cannot_continue"]);
    } else {
      await place.prompt("A job", ...stopsEarly());
      assert.equal(await place.statuses(), "completed completed");
    }
  });
}

test("claude-code: its own cap on continuations does not cut a long plan short", async (t) => {
  const place = await Workplace.start(new Sandbox(t), claudeCode, { settings });
  const tasks = Array.from({ length: 12 }, (_, n) => `T${n + 1}`);
  const steps = tasks.flatMap((task) => [whenNudgedTo(task, advance(task)), say("One more is done.")]);
  await place.prompt("A long job", plan(...tasks), say("It is planned."), ...steps);
  assert.equal((await place.plan()).status, "completed");
});

// OpenCode is idle during the countdown, so its Esc has nothing to interrupt.
for (const host of hosts.filter((host) => host !== opencode)) {
  test(`${host.name}: Esc during the countdown calls the nudge off`, async (t) => {
    const sandbox = new Sandbox(t);
    const place = await Workplace.start(sandbox, host, { settings: settings.replace("0.1", "200") });
    const terminal = await place.open();
    await place.enter("First job", plan("Read", "Fix"), say("I have read it."));
    await terminal.until(async () => assert.match(await sandbox.todojo("status"), /Keeps going in/));
    await terminal.press("Escape");
    await terminal.until(async () => assert.match(await sandbox.todojo("status"), /Interrupted/));
    await place.enter("Are we fine", say("Yes."));
    await terminal.until(async () => assert.equal((await place.decisions()).at(-1), "no_nudge: plan_untouched"));
  });
}
