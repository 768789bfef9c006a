import { samplePlan } from "../support/sample-plan.js";

/** An afternoon with every kind of row, ending at the present. The stage needs a fake clock. Resolves to the plans' ids. */
export async function busyDay(stage) {
  const finish = async (id, folder, title, seconds) => {
    const agent = await stage.session(id, { folder });
    await agent.plan(title, ["Do it"]);
    await stage.pass(seconds);
    await agent.advance(1);
    await agent.hook("end");
  };
  stage.rewind(86_400 + 2100);
  await finish("audit", "auth-service", "Add audit logging", 500);
  stage.rewind(2100 + 432);
  await finish("flaky", "billing", "Flaky checkout test", 432);
  const idle = await stage.session("idle", { host: "gemini", folder: "infra" });
  await idle.plan("Tidy the deploy scripts");
  await idle.hook("stop");
  stage.rewind(1178);

  const tmuxPane = "%1";
  const auth = await stage.session("auth", { folder: "auth-service", branch: "fix-refresh", tmuxPane });
  const working = await auth.plan(samplePlan.title, samplePlan.tasks);
  const edit = (edit) => stage.ask("edit", { plan: working, edit });
  for (const [index, seconds] of [78, 161, 186, 177].entries()) {
    await stage.pass(seconds / 2);
    if (index === 3) {
      await auth.hook("question");
      await stage.pass(190);
      await auth.hook("answered");
    }
    await stage.pass(seconds / 2);
    await auth.advance(index + 1);
  }
  const docs = await stage.session("docs", { host: "opencode" });
  const stopped = await docs.plan("Refresh the docs", ["Rewrite the install page", "Check the links"]);
  const mobile = await stage.session("mobile", { host: "pi" });
  const blocked = await mobile.plan("Bluetooth sync", ["Scan for devices", "Pair with the test device", "Sync"]);
  await mobile.advance(1);
  await edit({ type: "update", task: 6, patch: { status: "skipped" } });
  await stage.pass(252);
  await auth.advance(5);
  await docs.hook("stop");
  await mobile.call("block_task", { task_id: "T2", reason: "no device plugged in" });
  await mobile.hook("stop");
  const billing = await stage.session("billing", { host: "claude-code", tmuxPane });
  const waiting = await billing.plan("Move invoices to v2", ["Back up", "Run the schema migration", "Verify"]);
  await billing.advance(1);
  await stage.pass(92);
  await billing.hook("permission");
  await stage.catchUp();
  await edit({ type: "add", title: "Check the logout path", description: null, after: 8 });
  await stage.caughtUp();
  return { working, stopped, blocked, waiting };
}

/** Text that must show as it is: markup, right-to-left, CJK, emoji, and a word with nowhere to break. */
export const awkward = {
  markup: `<img src=x onerror="document.title='ran'"><b>bold</b> &amp;`,
  hebrew: "תקן את מרוץ הרענון של האסימון (שלב 2)!",
  cjk: "修复令牌刷新的竞争条件 トークン更新 토큰 갱신",
  emoji: "Ship it 🚀 with the 👩‍👩‍👧‍👦 plan 🇯🇵",
  long: `${"unbroken".repeat(20)} ${"and many more words ".repeat(15)}end`,
};
