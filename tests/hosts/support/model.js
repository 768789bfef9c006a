// A model that follows a script, in the wire format of each host's provider.
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

export const say = (text, more) => ({ text, ...more });
/** A call to one of ToDoJo's tools, under whatever name the host gives it. */
export const ours = (tool, args = {}, more) => ({ ours: true, tool, args, ...more });
/** A call to one of the host's own tools. */
export const use = (tool, args = {}, more) => ({ tool, args, ...more });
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
      const events = host.protocol({ tokens: 10, ...step, ...(step.ours && host.ourTool(step.tool)) }, `id${++count}`);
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

export function responses({ text, tool, namespace, args, tokens }, id) {
  const item = tool
    ? { type: "function_call", call_id: id, namespace, name: tool, arguments: JSON.stringify(args) }
    : { type: "message", role: "assistant", id, content: [{ type: "output_text", text }] };
  const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
  return [
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ];
}

export function messages({ text, tool, args, tokens }, id) {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  const [content_block, delta] = tool
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(args) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ];
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", model: "m", content: [], usage } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

export function generateContent({ text, tool, args, tokens }) {
  const parts = [text && { text }, tool && { functionCall: { name: tool, args } }].filter(Boolean);
  return [
    {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens },
      totalTokens: tokens,
    },
  ];
}

export function chatCompletions({ text, tool, args, tokens }, id) {
  const call = { index: 0, id, type: "function", function: { name: tool, arguments: JSON.stringify(args) } };
  const delta = { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: text }) };
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  return [
    { id, choices: [{ index: 0, delta }] },
    { id, choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }], usage },
  ];
}
