import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Sandbox, repository, todojoProgram } from "../support/sandbox.js";
import { codex } from "./support/hosts.js";
import { advance, plan, say } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

test("the README's lines register the server with the real Codex", async (t) => {
  const [, config] = /```toml\n(.*?)```/s.exec(readFileSync(join(repository, "README.md"), "utf8"));
  const sandbox = new Sandbox(t, { PATH: `${dirname(todojoProgram)}:/usr/bin:/bin` });
  const place = await Workplace.start(sandbox, codex, { config, connect: false });
  await place.prompt("Fix the race", plan("Read", "Fix"), advance("T1"), advance("T2"), say("Done."));
  assert.equal(await place.statuses(), "completed completed");
});
