// The app's commands. A refused command rejects with a `Refusal`.
import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type {
  AgentReport,
  Edit,
  ExportFormat,
  HostId,
  PlanId,
  Request,
  Response,
  Route,
  SessionId,
  Snapshot,
} from "../types";

export type SettingValue = Extract<Request, { type: "set_setting" }>["value"];

/** Gives `receive` the present value and each later one. The command answers when the value has changed. */
async function follow<T>(command: string, receive: (value: T) => void): Promise<never> {
  for (let after: number | undefined; ;) {
    const value = await invoke<T & { serial: number }>(command, { after });
    after = value.serial;
    receive(value);
  }
}

export const followSnapshot = (receive: (snapshot: Snapshot) => void) => follow("snapshot", receive);
export const followRoute = (receive: (route: Route) => void) => follow("route", receive);

/** Until the returned function is called, closing the full window waits for `ready`, which may refuse. */
export function beforeClosing(ready: () => Promise<boolean>): () => void {
  const close = async () => (await ready()) && invoke("plugin:window|destroy");
  // Tauri holds a window open for as long as its page listens to this.
  const listening = listen("tauri://close-requested", close, { target: { kind: "Window", label: "full" } });
  return () => void listening.then((stop) => stop());
}

type Values = { [Each in Response as Each["type"]]: Each extends { value: infer Value } ? Value : undefined };

/** Sends a request to the store, and resolves to the value of its response, which must be of the `expected` type. */
async function ask<Type extends keyof Values>(expected: Type, request: Request): Promise<Values[Type]> {
  const response = await invoke<{ type: string; value: Values[Type] }>("request", { request });
  if (response.type !== expected) throw new Error(`The request "${request.type}" was answered by "${response.type}".`);
  return response.value;
}

/** For a request whose response has no value. */
export const perform = (request: Request) => ask("done", request);
export const detail = (plan: PlanId) => ask("detail", { type: "detail", plan });
export const events = (plan: PlanId) => ask("events", { type: "events", plan });
export const search = (query: string, before: PlanId | null, limit: number) =>
  ask("summaries", { type: "search", query, before, limit });
export const editPlan = (plan: PlanId, edit: Edit) => ask("edited", { type: "edit", plan, edit });
export const exportText = (plan: PlanId, format: ExportFormat) => ask("text", { type: "export", plan, format });
export const setSetting = (key: string, value: SettingValue) => perform({ type: "set_setting", key, value });

export const exportFile = (plan: PlanId, format: ExportFormat) =>
  invoke<string | null>("export_file", { plan, format });
export const copyText = (text: string) => invoke<null>("copy_text", { text });

export const setStartAtLogin = (on: boolean) => invoke<null>("set_start_at_login", { on });
export const resetPosition = () => invoke<null>("reset_position");

export const agents = () => invoke<AgentReport[]>("agents");
export const foundHosts = () => invoke<AgentReport[]>("found_hosts");
export const connect = (hosts: HostId[]) => invoke<string>("connect", { hosts });
export const disconnect = (hosts: HostId[]) => invoke<string>("disconnect", { hosts });

/** Resolves to false where the terminal is not known for certain. */
export const goToTerminal = (session: SessionId) => invoke<boolean>("go_to_terminal", { session });
export const openFull = (route: Route) => invoke<null>("open_full", { route });
export const hideCompact = () => invoke<null>("hide_compact");
export const resizeCompact = (height: number) => invoke<null>("resize_compact", { height });
// The command behind `Window.startDragging`, whose whole class would otherwise be bundled.
export const startDragging = () => invoke<null>("plugin:window|start_dragging");
