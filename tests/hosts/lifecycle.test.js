import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";
import { hosts } from "./support/hosts.js";
import { advance, plan, say } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

for (const host of hosts) {
  test(`${host.name}: connect, plan, advance, stop, resume, disconnect`, async (t) => {
    const sandbox = new Sandbox(t);
    const place = await Workplace.start(sandbox, host);
    await place.prompt(
      "Fix the race",
      (request) => {
        assert.match(request, /advance_task/, "the tools are declared up front");
        assert.match(request, /Shows the user your plan live/, "the instructions reach the model");
        return plan("Read the middleware", "Fix the refresh", "Run the tests");
      },
      async () => {
        const { plan_id, session } = await place.plan();
        assert.deepEqual([session.host, session.state, session.cwd], [host.name, "working", sandbox.project]);
        await sandbox.todojo("task", "rename", plan_id, "T3", "Run every test twice");
        return advance("T1");
      },
      (request) => {
        assert.equal(request.split("Run every test twice").length - 1, 1, "the user's edit is told once");
        return say("The first one is done.");
      },
    );
    await place.reaches("ended");
    const first = await place.plan();
    assert.equal(await place.statuses(), "completed active queued");
    assert.ok(first.tasks[0].work_ms > 0);
    assert.deepEqual(await place.decisions(), ["no_nudge: off"], "the hooks saw the turn end");

    await place.resume(
      "Go on",
      (request) => {
        assert.match(request, new RegExp(`From ToDoJo: For reference, Plan ${first.plan_id} has 1/3 done`));
        return advance("T2");
      },
      say("The second one is done."),
    );
    assert.equal(await place.statuses(first.plan_id), "completed completed active");
    assert.equal((await place.plan()).session.id, first.session.id);
    assert.equal((await sandbox.json("list")).length, 1);

    await sandbox.todojo("disconnect", host.name);
    const events = await sandbox.todojo("events", "--json");
    await place.prompt("Hello", (request) => {
      assert.doesNotMatch(request, /advance_task/);
      return say("Hello.");
    });
    assert.equal(await sandbox.todojo("events", "--json"), events, "no hook runs any more");
  });
}
