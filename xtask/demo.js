// Plays the sample plan through the real sidecar into a scratch folder, with the window open.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { sampleCalls } from "../tests/support/sample-plan.js";
import { todojoProgram } from "../tests/support/sandbox.js";

const STEP_MS = 3000;
const LAST_LOOK_MS = 10 * 60_000;

const scratch = mkdtempSync(join(tmpdir(), "todojo-demo-"));
const env = { ...process.env, TODOJO_HOME: scratch, TODOJO_DB_PATH: "", TODOJO_LOG_PATH: "" };
const window = (action) => execFileSync(todojoProgram, ["window", action], { env, stdio: "inherit" });

process.on("exit", () => {
  window("quit");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());

try {
  window("show");
} catch {
  process.exit(1); // `todojo` has said why.
}

console.log(`Playing a sample plan into ${scratch}. Ctrl-C closes the window and removes the folder.\n`);
const client = new Client({ name: "todojo-demo", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command: todojoProgram, args: ["mcp"], env }));
for (const [name, args] of sampleCalls) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(`${name} was refused: ${content[0].text}`);
  console.log(name.padEnd(18), content[0].text);
  await sleep(STEP_MS);
}

console.log("\nThe plan is finished. The window stays for ten minutes, or until Ctrl-C.");
await sleep(LAST_LOOK_MS);
await client.close();
