import assert from "node:assert/strict";
import test from "node:test";
import { sampleCalls, samplePlan } from "../support/sample-plan.js";
import { Sandbox } from "../support/sandbox.js";
import { definitionTokens, tokens } from "../support/tokens.js";

test("the sample plan runs to its end within the token budget", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ session: "thread-1" });
  let spent = definitionTokens((await agent.client.listTools()).tools);
  const replies = [];
  for (const [tool, args] of sampleCalls) {
    const result = await agent.attempt(tool, args);
    assert.ok(!result.isError && !result.structuredContent && result.content.length === 1);
    replies.push(result.content[0].text);
    spent += tokens(args) + tokens(replies.at(-1));
  }
  t.diagnostic(`${spent} tokens for the plan, ${tokens(agent.client.getInstructions())} for the instructions`);
  assert.ok(spent <= 1449, `${spent} tokens`);
  assert.match(replies[0], /^Plan [a-z][a-z0-9]{5}\. 0\/12 done\. Now T1: Read the existing auth middleware$/);
  assert.equal(replies[6], "6/12 done. Now T7: Verify against the staging provider");
  assert.equal(replies.at(-1), "13/13 done. Plan complete.");

  const [{ tasks: absent, ...listed }] = await sandbox.json("list");
  const { tasks, ...shown } = await sandbox.json("show", listed.plan_id);
  assert.equal(absent, undefined);
  assert.deepEqual({ ...shown, as_of: listed.as_of }, listed);
  assert.deepEqual([shown.title, shown.status, shown.version], [samplePlan.title, "completed", 18]);
  assert.deepEqual([shown.session.host, shown.session.id], ["codex", "thread-1"]);
  assert.deepEqual(
    tasks.map((task) => [task.task_id, task.status, task.intervals.length]),
    Array.from({ length: 13 }, (_, index) => [`T${index + 1}`, "completed", index === 6 ? 2 : 1]),
  );
});

test("the tools are the contract's, with plain schemas that need no approval", async (t) => {
  const { client } = await new Sandbox(t).agent();
  const { tools } = await client.listTools();
  const parameters = tools.map(({ name, inputSchema }) => `${name}(${Object.keys(inputSchema.properties)})`);
  assert.deepEqual(parameters, [
    "create_task_plan(tasks,title,start_first,parallel)",
    "advance_task(complete_task_id,start_task_id,plan_id)",
    "start_task(task_id,plan_id)",
    "complete_task(task_id,plan_id)",
    "block_task(task_id,reason,plan_id)",
    "skip_task(task_id,reason,plan_id)",
    "add_task(title,description,after_task_id,plan_id)",
    "update_tasks(tasks,plan_id)",
    "reorder_tasks(ordered_task_ids,plan_id)",
    "get_task_plan(plan_id)",
    "list_task_plans(query)",
  ]);
  for (const { inputSchema, annotations, _meta } of tools) {
    assert.doesNotMatch(JSON.stringify(inputSchema), /true|"format"|\$ref/);
    assert.deepEqual([annotations.destructiveHint, annotations.openWorldHint], [false, false]);
    assert.equal(_meta["anthropic/alwaysLoad"], true);
  }
  assert.match(client.getInstructions().split("\n")[0], /^(?=.{1,250}$).*create_task_plan.*advance_task/);
});

for (const dialect of ["todojo", "copilot", "pi-todo", "todo"]) {
  test(`${dialect}: the instructions say when to update, within 150 tokens`, async (t) => {
    const { client } = await new Sandbox(t).agent({ args: ["--tools", dialect] });
    const instructions = client.getInstructions();
    t.diagnostic(`${tokens(instructions)} tokens`);
    assert.ok(tokens(instructions) <= 150, `${tokens(instructions)} tokens`);
    assert.match(instructions, /together with your next action.*leave the plan true/);
  });
}

test("a reply does not grow with the plan, and a list of plans is bounded", async (t) => {
  const agent = await new Sandbox(t).agent({ session: "a" });
  await agent.plan(Array.from({ length: 1000 }, (_, index) => `Step ${index + 1}`));
  assert.equal(await agent.call("advance_task", { complete_task_id: "T1" }), "1/1000 done. Now T2: Step 2");
  assert.equal((await agent.call("get_task_plan")).split("\n").length, 1001);
  for (let count = 0; count < 12; count++) await agent.plan([`Job ${count}`]);
  assert.equal((await agent.call("list_task_plans")).split("\n").length, 10);
  assert.match(await agent.call("list_task_plans", { query: "step 999" }), /^\w+ abandoned 1\/1000 .*: Step 1$/);
});
