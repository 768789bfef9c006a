import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";
import { pi } from "./support/hosts.js";
import { advance, hang, ours, plan, say, use } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

/** Moves to the answer that `/tree` finds by these words. */
async function goTo(terminal, words) {
  await terminal.enter("/tree");
  await terminal.shows(/Session Tree/);
  await terminal.enter(words);
  await terminal.shows(/Summarize branch/);
  await terminal.press("Enter");
  await terminal.lacks(/Summarize branch|Session Tree/);
}

test("the plan follows /tree, /reload, a restart and /fork", async (t) => {
  const sandbox = new Sandbox(t);
  const place = await Workplace.start(sandbox, pi);
  let terminal = await place.open();
  const turn = async (prompt, ...steps) => {
    await place.enter(prompt, ...steps);
    await terminal.shows(new RegExp(steps.at(-1).text));
  };
  await turn("Hello", say("nothingyet"));
  await turn("Plan it", plan("Alpha", "Beta", "Gamma"), say("justplanned"));
  await turn("Do two", advance("T1"), advance("T2"), say("twodone"));
  await terminal.shows(/✓ T2 Beta\s+● T3 Gamma/);
  await place.reaches("stopped");
  const trunk = await place.plan();

  await goTo(terminal, "justplanned");
  await terminal.shows(/● T1 Alpha\s+○ T2 Beta\s+○ T3 Gamma/);
  const copy = await place.plan();
  assert.notEqual(copy.plan_id, trunk.plan_id);
  assert.ok(
    copy.tasks.every((task) => task.intervals.length === 0),
    "no time is counted twice",
  );
  const restored = (request) => {
    assert.match(request, new RegExp(`From ToDoJo: For reference, Plan ${copy.plan_id} has 0/3 done`));
    return ours("skip_task", { task_id: "T2" });
  };
  await turn("Drop the second", restored, say("oneskipped"));
  await terminal.shows(/– T2 Beta/);

  await goTo(terminal, "nothingyet");
  await terminal.lacks(/Alpha/);
  await goTo(terminal, "twodone");
  await terminal.shows(/✓ T1 Alpha\s+✓ T2 Beta\s+● T3 Gamma/);
  const back = await sandbox.json("show", trunk.plan_id);
  assert.deepEqual([back.status, back.tasks], ["active", trunk.tasks]);
  assert.equal(await place.statuses(copy.plan_id), "active skipped queued");

  await terminal.enter("/reload");
  await terminal.shows(/Reloaded[^]*● T3 Gamma/);
  await terminal.close();
  terminal = await place.open(["-c"]);
  await terminal.shows(/✓ T2 Beta\s+● T3 Gamma/);
  assert.equal((await sandbox.json("list")).length, 2, "neither makes a copy");

  // This forks before the last prompt.
  await terminal.enter("/fork");
  await terminal.shows(/Fork from/i);
  await terminal.press("Enter");
  await terminal.shows(/Forked/);
  await terminal.shows(/● T1 Alpha/);
  await terminal.press("C-u");
  await turn(
    "Finish",
    advance("T1"),
    ours("complete_task", { task_id: "T2" }),
    ours("complete_task", { task_id: "T3" }),
    say("alldone"),
  );
  const fork = await place.plan();
  assert.equal(fork.status, "completed");
  assert.notEqual(fork.session.id, trunk.session.id);
  assert.equal(await place.statuses(trunk.plan_id), "completed completed active");

  await terminal.shows(/3\/3 ✓ All done/);
  await terminal.close();
  terminal = await place.open(["-c"]);
  await terminal.enter("/todos");
  await terminal.shows(/✓ T3 Gamma\s+Esc closes/);
  assert.doesNotMatch(await terminal.screen(), /3\/3 ✓ All done/, "a finished list is not restored as live");
});

test("pi --fork takes a copy of the plan", async (t) => {
  const place = await Workplace.start(new Sandbox(t), pi);
  await place.prompt("Plan it", plan("Alpha", "Beta"), say("It is planned."));
  const source = await place.plan();
  await place.run(["--fork", source.session.id, "-p", "Go on"], advance("T1"), say("One is done."));
  assert.deepEqual(
    [await place.statuses(), await place.statuses(source.plan_id)],
    ["completed active", "active queued"],
  );
});

test("the footer, the live list, /todos and the shortcuts", async (t) => {
  const sandbox = new Sandbox(t);
  const place = await Workplace.start(sandbox, pi, { settings: "[pi]\nheight = 6\nhide_delay_seconds = 1\n" });
  const terminal = await place.open();
  const titles = [
    "Alpha",
    "Beta",
    `Wide ${"漢👩‍👩‍👧❤️".repeat(40)}`,
    "Bell\x07\x1b]2;owned\x07",
    ...["E", "F", "G"].map((n) => `Task ${n}`),
  ];
  await place.enter("Work", plan(...titles), advance("T1"), say("onedone"));
  const { plan_id } = await place.plan();

  await terminal.shows(/1\/7 Tasks\s+✓ T1 Alpha\s+● T2 Beta\s+○ T3 Wide .*…\s+○ T4 Bell +\]2;owned\s+3 more: \/todos/);
  await terminal.shows(/^1\/7 ● Beta/m);
  assert.match(
    await terminal.screen({ styled: true }),
    /\[(\d+;)*9m(\S\[[\d;]+m)*Alpha/,
    "a finished task is struck through",
  );
  assert.doesNotMatch(await terminal.title(), /owned/);

  await terminal.type("the editor keeps the focus");
  await sandbox.todojo("task", "rename", plan_id, "T2", "Renamed");
  await terminal.shows(/● T2 Renamed/);
  await terminal.type(" meanwhile");
  await terminal.press("C-u", "C-M-t");
  await terminal.lacks(/T2 Renamed/);
  await terminal.press("C-M-t");
  await terminal.shows(/T2 Renamed/);

  await terminal.resize(79);
  await terminal.lacks(/T2 Renamed/);
  await terminal.shows(/^1\/7 ● Renamed/m);
  await terminal.resize(80);
  await terminal.shows(/T2 Renamed/);

  await place.enter("Think", hang());
  await terminal.enter("/todo");
  await terminal.shows(/○ T7 Task G\s+Esc closes/);
  assert.equal((await place.plan()).session.state, "working", "our own dialog is no question to the user");
  await terminal.press("q");
  await terminal.lacks(/Esc closes/);
  await terminal.press("Escape");
  await place.reaches("stopped");

  await terminal.press("C-M-r");
  await place.enter("Go on", advance("T2"), say("twodone"));
  await terminal.shows(/2\/7 Tasks/);
  await terminal.enter("/todos clear");
  await terminal.lacks(/2\/7 [T●]/);
  assert.equal((await place.plan()).status, "abandoned");

  await place.enter("Small job", plan("Only"), advance("T1"), say("finished"));
  await terminal.shows(/1\/1 ✓ All done/);
  await terminal.lacks(/✓ T1 Only/);
  await terminal.press("C-M-r");
  await terminal.lacks(/✓ All done/);
  assert.equal((await place.plan()).status, "completed");
});

test("another extension's dialog needs the user, and a call that it blocks brings no nudge", async (t) => {
  const sandbox = new Sandbox(t);
  const place = await Workplace.start(sandbox, pi, { settings: "[keep_going]\nenabled = true\n" });
  const gate = join(sandbox.root, "gate.js");
  writeFileSync(
    gate,
    `export default (pi) => pi.on("tool_call", async ({ toolName }, { ui }) =>
       toolName !== "bash" || (await ui.confirm("May it run?", "")) ? undefined : { block: true, reason: "No" });`,
  );
  const terminal = await place.open(["-e", gate]);
  await place.enter("Commit it", plan("Commit", "Push"), use("bash", { command: "true" }));
  await terminal.shows(/May it run/);
  await place.reaches("needs_you");
  place.model.script(say("It is left out."));
  await terminal.press("Escape");
  await terminal.until(async () => assert.deepEqual(await place.decisions(), ["no_nudge: permission_refused"]));
});
