import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "../../ui/node_modules/rolldown/dist/index.mjs";
import { Sandbox } from "../support/sandbox.js";
import { assertAccessible, assertFits, becomes, openPage, shows } from "./browser.js";
import { awkward } from "./scenes.js";

const MIME_TYPE = "text/html;profile=mcp-app";
const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [MIME_TYPE] } } };
/** A host's policy for a card that names no origin. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

const bundled = await build({
  input: join(import.meta.dirname, "card-host.js"),
  write: false,
  output: { format: "iife" },
});
const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Makes a call as a chat's model would, and mounts the card that the tool names. */
async function mount(t, agent, name, input, { hostContext = {}, grant = (mode) => mode, width = 720 } = {}) {
  const { tools } = await agent.client.listTools();
  const uri = tools.find((tool) => tool.name === name)._meta.ui.resourceUri;
  const [{ text, mimeType }] = (await agent.client.readResource({ uri })).contents;
  assert.equal(mimeType, MIME_TYPE);
  const serve = ({ hostname }) => ({
    contentType: "text/html",
    ...(hostname === "card.localhost"
      ? { body: text, headers: { "content-security-policy": POLICY } }
      : { body: "<!doctype html><body style='margin: 0'>" }),
  });
  const page = await openPage(t, serve, { viewport: { width, height: 900 } });
  await page.exposeFunction("callTool", (call) =>
    agent.client.callTool(call).catch(() => ({ isError: true, content: [] })),
  );
  await page.exposeFunction("grant", grant);
  await page.goto("http://chat.localhost/");
  await page.addScriptTag({ content: bundled.output[0].code });
  const result = await agent.attempt(name, input);
  await page.evaluate((call) => window.mountCard(call), { input, result, hostContext });
  await page.frameLocator("iframe").locator("main").waitFor();
  return { page, card: page.frames()[1], plan: /^Plan (\w+)/.exec(result.content[0].text)?.[1] };
}

for (const [handshake, more] of Object.entries({
  initialize: {},
  discover: { versionNegotiation: { mode: "auto" } },
})) {
  test(`after ${handshake}, only a client with MCP Apps hears of the card`, async (t) => {
    const sandbox = new Sandbox(t);
    const apps = await sandbox.agent({ options: { capabilities, ...more } });
    const plain = await sandbox.agent({ options: more });
    const dialect = await sandbox.agent({ args: ["--tools", "todo"], options: { capabilities, ...more } });
    assert.equal(apps.client.getProtocolEra(), handshake === "discover" ? "modern" : "legacy");
    const uiOf = async ({ client }) =>
      (await client.listTools()).tools.flatMap(({ name, _meta }) => (_meta.ui ? [[name, _meta.ui]] : []));

    const [{ uri }] = (await apps.client.listResources()).resources;
    assert.match(uri, /^ui:\/\//);
    assert.deepEqual(await uiOf(apps), [
      ["create_task_plan", { resourceUri: uri }],
      ["render_todojo", { resourceUri: uri }],
      ["get_todojo_view", { visibility: ["app"] }],
    ]);
    const render = (await apps.client.listTools()).tools.find(({ name }) => name === "render_todojo");
    assert.equal(render.annotations.readOnlyHint, true);
    assert.match(render.description, /once, as the last call of a turn/);
    assert.match((await apps.client.readResource({ uri })).contents[0].text, /^<!doctype html>/);
    await assert.rejects(apps.client.readResource({ uri: "ui://todojo/other.html" }));

    const plan_id = await apps.plan(["One"]);
    assert.equal((await apps.attempt("render_todojo", { plan_id })).structuredContent, undefined);
    assert.match(await apps.refusal("render_todojo", {}), /Call render_todojo again with plan_id/);
    for (const agent of [plain, dialect]) {
      assert.deepEqual(await uiOf(agent), []);
      assert.equal(agent.client.getServerCapabilities().resources, undefined);
      assert.match(await agent.refusal("render_todojo", { plan_id }), /no tool/);
    }
  });
}

test("a new plan mounts a card that stays live and consumes no edit", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ options: { capabilities } });
  const tasks = ["First", "Second", "Third"].map((title) => ({ title }));
  const { page, card, plan } = await mount(t, agent, "create_task_plan", { title: "Live", tasks });
  await shows(card.locator("[data-row]"), /^T1 First Active .* 0\/3$/);
  assert.equal(await button(card, "Picture in picture").count(), 0);

  await agent.call("advance_task", { complete_task_id: "T1" });
  await sandbox.todojo("task", "add", plan, "Fourth");
  await button(card, "2 queued").click();
  await shows(card.getByRole("group", { name: "Queue" }), /T3 Third T4 Fourth added by you · agent not told yet/);
  await button(card, "1 in history").click();
  await shows(card.getByRole("group", { name: "History" }), /^T1 First/);
  assert.doesNotMatch(await agent.call("render_todojo", { plan_id: plan }), /The user/);
  assert.match(await agent.call("advance_task", { complete_task_id: "T2" }), /The user added T4/);

  await button(card, "Full").click();
  await shows(card.locator("[data-card]").first(), /Active · T3/);
  await card.locator("[data-task=T1] > button").click();
  await shows(card.getByRole("list", { name: "Events" }), /T1 completed/);
  assert.equal(await card.locator("input, textarea").count(), 0);
  await becomes(async () => (await page.locator("iframe").boundingBox()).height > 300, true);

  await sandbox.todojo("plan", "delete", plan);
  await shows(card.getByRole("alert"), new RegExp(plan));
});

test("render_todojo mounts it again, in the host's theme and the mode that the host grants", async (t) => {
  const agent = await new Sandbox(t).agent({ options: { capabilities } });
  const plan_id = await agent.plan(Object.values(awkward));
  const grants = ["inline", "pip"];
  const hostContext = { theme: "dark", displayMode: "inline", availableDisplayModes: ["inline", "pip"] };
  const options = { hostContext, grant: () => grants.shift(), width: 320 };
  const { page, card } = await mount(t, agent, "render_todojo", { plan_id }, options);
  await card.locator("[data-row]").getByText(awkward.markup).waitFor();

  const pip = button(card, "Picture in picture");
  await pip.click();
  await shows(card.getByRole("status"), /The host shows this in the chat/);
  assert.equal(await pip.getAttribute("aria-pressed"), "false");
  await pip.click();
  await shows(card.getByRole("status"), /Shown in picture-in-picture/);
  assert.equal(await pip.getAttribute("aria-pressed"), "true");

  for (const theme of ["dark", "light"]) {
    await page.evaluate((context) => window.bridge.setHostContext(context), { ...hostContext, theme });
    await becomes(() => card.locator("html").getAttribute("data-theme"), theme);
    for (const view of ["Full", "Compact"]) {
      await button(card, view).click();
      await assertFits(card);
      await assertAccessible(card);
    }
  }
  await page.evaluate(() => window.bridge.sendHostContextChange({ displayMode: "inline" }));
  await becomes(() => pip.getAttribute("aria-pressed"), "false");
  assert.equal(await card.getByRole("status").innerText(), "");
});

test("the card shows an answer with its question, apart from the note", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ options: { capabilities } });
  const plan_id = await agent.plan(["Deploy"]);
  await agent.call("block_task", { task_id: "T1", reason: "Which key?" });
  await sandbox.todojo("task", "answer", plan_id, "T1", "Staging");
  const { card } = await mount(t, agent, "render_todojo", { plan_id });
  await button(card, "Full").click();
  await card.locator("[data-task=T1] > button").click();
  await shows(card.getByRole("list", { name: "Answers" }), /^Which key\? Staging$/);
  assert.equal(await card.getByRole("heading", { name: "Note" }).count(), 0);
});

test("a refused call shows its reason in the card", async (t) => {
  const agent = await new Sandbox(t).agent({ options: { capabilities } });
  const { card } = await mount(t, agent, "render_todojo", { plan_id: "zzzzzz" });
  await shows(card.getByRole("alert"), /zzzzzz/);
});
