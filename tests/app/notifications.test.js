import test from "node:test";
import { notifications } from "../support/desktop-services.js";
import { becomes, caughtUp, finish, quit, withPlan } from "./support.js";

const before = async (desktop) => ({ received: await notifications(desktop) });
const block = (agent, reason) => agent.call("block_task", { task_id: "T1", reason });
const resume = (agent) => agent.call("start_task", { task_id: "T1" });

test("one for a block, one for a wait and one for a finish, with markup as text", async (t) => {
  const { desktop, app, agent, received } = await withPlan(t, { before, config: "notifications.grace_seconds = 0.3" });
  const expected = [{ title: "Codex in project is blocked", body: "needs &lt;b&gt;keys&lt;/b&gt; &amp; a card" }];
  await block(agent, "needs <b>keys</b> & a card");
  await becomes(() => received, expected);
  await agent.call("update_tasks", { tasks: [{ task_id: "T2", note: "still waiting" }] });
  await caughtUp(app);

  const asks = { hook_event_name: "PermissionRequest", session_id: "second", cwd: desktop.project, tool_name: "Bash" };
  await desktop.run(["hook", "claude-code"], { input: JSON.stringify(asks) });
  expected.push({ title: "Claude Code in project needs you", body: "It asks for permission" });
  await becomes(() => received, expected);

  await finish(agent);
  expected.push({ title: "Codex in project is done", body: "Token refresh" });
  await becomes(() => received, expected);
});

test("none within the grace period, when switched off, while hidden, or for what is old at launch", async (t) => {
  const { desktop, app, agent, received } = await withPlan(t, { before, config: "notifications.grace_seconds = 600" });
  const set = async (key, value) => {
    await app.compact.ask("set_setting", { key: `notifications.${key}`, value });
    await caughtUp(app);
  };
  await block(agent, "brief");
  await caughtUp(app);
  await resume(agent);

  await set("waiting", false);
  await set("finished", false);
  await set("grace_seconds", 0);
  await block(agent, "switched off");
  await caughtUp(app);
  await finish(agent);
  await caughtUp(app);
  await set("waiting", true);
  await set("finished", true);

  await desktop.todojo("window", "hide");
  await agent.plan(["Private"]);
  await block(agent, "on a shared screen");
  await caughtUp(app);
  await desktop.todojo("window", "show");
  await caughtUp(app);

  await quit(desktop, app);
  await caughtUp(await desktop.launch());
  await resume(agent);
  await block(agent, "the only real one");
  await becomes(() => received.map(({ body }) => body), ["the only real one"]);
});
