// The card's calls to the sidecar, which the chat's host forwards.
import { App, type McpUiDisplayMode, type McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import type { EventView, PlanDetail, PlanId } from "../types";

export type DisplayMode = McpUiDisplayMode;
export type HostContext = McpUiHostContext;

/** What the card hears from the chat that shows it. */
export interface ChatListener {
  /** The call that mounted the card has named its plan. */
  plan(id: PlanId): void;
  failed(message: string): void;
  /** Only what has changed. */
  context(context: HostContext): void;
  closing(): void;
}

interface ToolResult {
  content?: { type: string; text?: string }[];
  isError?: boolean;
}

const app = new App({ name: "ToDoJo", version: "1" }, { availableDisplayModes: ["inline", "pip", "fullscreen"] });

const textOf = (result: ToolResult) => result.content?.find(({ type }) => type === "text")?.text ?? "";

export async function connect(listener: ChatListener): Promise<void> {
  app.addEventListener("toolresult", (result) => {
    const id = result.isError ? undefined : /^Plan ([\w-]+)/.exec(textOf(result))?.[1];
    if (id) listener.plan(id);
    else listener.failed(textOf(result) || "The call named no plan.");
  });
  app.addEventListener("toolcancelled", () => listener.failed("The call was cancelled."));
  app.addEventListener("hostcontextchanged", (context) => listener.context(context));
  app.onteardown = () => {
    listener.closing();
    return {};
  };
  await app.connect();
  listener.context(app.getHostContext() ?? {});
}

async function view(plan_id: PlanId, events: boolean) {
  const result = await app.callServerTool({ name: "get_todojo_view", arguments: { plan_id, events } });
  if (result.isError) throw new Error(textOf(result));
  return result.structuredContent as { detail: PlanDetail; events: EventView[] | null };
}

export const detail = async (plan: PlanId) => (await view(plan, false)).detail;
export const events = async (plan: PlanId) => (await view(plan, true)).events ?? [];

/** Resolves to the mode that the host granted, which need not be the one asked for. */
export const requestMode = async (mode: DisplayMode) => (await app.requestDisplayMode({ mode })).mode;
