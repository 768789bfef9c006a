// A model that follows a script, in the wire format of each host's provider.
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

export const say = (text, more) => ({ text, ...more });
/** A call to one of ToDoJo's tools, under whatever name the host gives it. */
export const ours = (tool, args = {}, more) => ({ ours: true, tool, args, ...more });
/** A call to one of the host's own tools. */
export const use = (tool, args = {}, more) => ({ tool, args, ...more });
/** Several calls in one response. */
export const together = (...calls) => ({ calls });
/** A script for Codex's code mode, in which its default model calls tools. It sees only what the script prints. */
export const code = (input) => ({ tool: "exec", input });
/** Fails this request and its retries, until the script goes on. */
export const fail = () => ({ status: 400 });
/** Never answers, so that the user can interrupt. */
export const hang = () => ({ hangs: true });

export const plan = (...titles) => ours("create_task_plan", { tasks: titles.map((title) => ({ title })) });
export const advance = (task, more) => ours("advance_task", { complete_task_id: task }, more);

export class Model {
  /** The bodies of the agent's requests, without those for titles and summaries. */
  requests = [];
  #steps = [];
  #subagent = { asks: () => false, steps: [] };
  #failure;
  #errors = [];

  constructor(listener, host) {
    this.url = `http://127.0.0.1:${listener.address().port}`;
    let count = 0;
    this.server = createServer(async (request, response) => {
      const body = await readText(request);
      const step = host.isAgentRequest(body) ? await this.#next(body) : say("Summary.");
      if (step.hangs) return;
      if (step.status) {
        response.writeHead(step.status, { "content-type": "application/json" });
        return response.end(JSON.stringify({ error: { type: "invalid_request_error", message: "Scripted failure" } }));
      }
      const id = `id${++count}`;
      const named = (call, at) => ({ ...call, ...(call.ours && host.ourTool(call.tool)), id: `${id}_${at}` });
      const calls = (step.calls ?? (step.tool ? [step] : [])).map(named);
      const events = host.protocol({ tokens: 10, ...step, calls }, id);
      const streams = /"stream": ?true/.test(body) || request.url.includes("alt=sse");
      response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
      const framed = (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
      response.end(streams ? events.map(framed).join("") : JSON.stringify(events[0]));
    }).listen(listener);
  }

  /** Each step answers one request. A function is given that request, and returns the step. */
  script(...steps) {
    this.#failure = undefined;
    this.#steps.push(...steps);
  }

  /** As `script`, for the requests that `asks` picks out, since a subagent may run beside its parent. */
  scriptSubagent(asks, ...steps) {
    this.#subagent = { asks, steps };
  }

  /** Throws unless the host asked for exactly the scripted steps, and every check among them passed. */
  verify() {
    if (this.#errors.length) throw this.#errors[0];
    const left = this.#steps.length + this.#subagent.steps.length;
    if (left) throw new Error(`${left} scripted steps were not asked for`);
  }

  async #next(body) {
    this.requests.push(body);
    try {
      const step = (this.#subagent.asks(body) ? this.#subagent.steps : this.#steps).shift() ?? this.#failure;
      if (!step) throw new Error(`The host asked for more than the script has: …${body.slice(-300)}`);
      if (step.status) this.#failure = step;
      return typeof step === "function" ? await step(body) : step;
    } catch (error) {
      this.#errors.push(error);
      return say("The script failed. What now?");
    }
  }
}

export function responses({ text, calls, tokens }, id) {
  const items = calls.length
    ? calls.map(({ id, namespace, tool, args, input }) => ({
        call_id: id,
        name: tool,
        ...(input
          ? { type: "custom_tool_call", input }
          : { type: "function_call", namespace, arguments: JSON.stringify(args) }),
      }))
    : [{ type: "message", role: "assistant", id, content: [{ type: "output_text", text }] }];
  const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
  return [
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { id, usage } },
  ];
}

export function messages({ text, calls, tokens }, id) {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  const blocks = calls.map(({ id, tool, args }) => [
    { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(args) },
  ]);
  if (!calls.length)
    blocks.push([
      { type: "text", text: "" },
      { type: "text_delta", text },
    ]);
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", model: "m", content: [], usage } },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: calls.length ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

export function generateContent({ text, calls, tokens }) {
  const parts = calls.map(({ tool, args }) => ({ functionCall: { name: tool, args } }));
  if (text) parts.unshift({ text });
  return [
    {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens },
      totalTokens: tokens,
    },
  ];
}

export function chatCompletions({ text, calls, tokens }, id) {
  const tool_calls = calls.map(({ id, tool, args }, index) => ({
    index,
    id,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(args) },
  }));
  const delta = { role: "assistant", ...(calls.length ? { tool_calls } : { content: text }) };
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  return [
    { id, choices: [{ index: 0, delta }] },
    { id, choices: [{ index: 0, delta: {}, finish_reason: calls.length ? "tool_calls" : "stop" }], usage },
  ];
}
