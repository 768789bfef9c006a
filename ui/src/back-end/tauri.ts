// The app's commands and events. A refused command rejects with a `Refusal`.
import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type {
  Action,
  AgentReport,
  EventView,
  Host,
  Place,
  PlanDetail,
  PlanId,
  SessionId,
  Snapshot,
  Summary,
} from "../types";

export type Format = "markdown" | "json" | "csv";
export type SettingValue = string | number | boolean | string[];

/** Gives `receive` the present value and each later one. `early` also reads it before the listener is in place. */
async function follow<T>(
  event: string,
  read: () => Promise<T>,
  receive: (value: T) => void,
  { early = false } = {},
): Promise<void> {
  const heard = { any: false };
  const catchUp = async () => {
    const value = await read();
    // An event that overtook the reply is the newer of the two.
    if (!heard.any) receive(value);
  };
  const listening = listen<T>(event, ({ payload }) => {
    heard.any = true;
    receive(payload);
  });
  if (early) await catchUp();
  await listening;
  await catchUp();
}

export const followSnapshot = (receive: (snapshot: Snapshot) => void) =>
  follow("snapshot", () => invoke<Snapshot>("snapshot"), receive, { early: true });
export const followPlace = (receive: (place: Place) => void) =>
  follow("place", () => invoke<Place>("full_place"), receive);

/** Until the returned function is called, closing the full window waits for `ready`, which may refuse. */
export function beforeClosing(ready: () => Promise<boolean>): () => void {
  const close = async () => (await ready()) && invoke("plugin:window|destroy");
  // Tauri holds a window open for as long as its page listens to this.
  const listening = listen("tauri://close-requested", close, { target: { kind: "Window", label: "full" } });
  return () => void listening.then((stop) => stop());
}

export const detail = (plan: PlanId) => invoke<PlanDetail>("detail", { plan });
export const events = (plan: PlanId) => invoke<EventView[]>("events", { plan });
export const search = (query: string, before: PlanId | null, limit: number) =>
  invoke<Summary[]>("search", { query, before, limit });
/** Resolves to the version that an edit made, if it changed anything. */
export const act = (action: Action) => invoke<number | null>("act", { action });

export const exportText = (plan: PlanId, format: Format) => invoke<string>("export_text", { plan, format });
export const exportFile = (plan: PlanId, format: Format) => invoke<string | null>("export_file", { plan, format });
export const copyText = (text: string) => invoke<null>("copy_text", { text });

export const setSetting = (key: string, value: SettingValue) => invoke<null>("set_setting", { key, value });
export const setStartAtLogin = (on: boolean) => invoke<null>("set_start_at_login", { on });
export const resetPosition = () => invoke<null>("reset_position");

export const agents = () => invoke<AgentReport[]>("agents");
export const foundHosts = () => invoke<AgentReport[]>("found_hosts");
export const connect = (hosts: Host[]) => invoke<string>("connect", { hosts });
export const disconnect = (hosts: Host[]) => invoke<string>("disconnect", { hosts });

/** Resolves to false where the terminal is not known for certain. */
export const goToTerminal = (session: SessionId) => invoke<boolean>("go_to_terminal", { session });
export const openFull = (place: Place) => invoke<null>("open_full", { place });
export const hideCompact = () => invoke<null>("hide_compact");
export const resizeCompact = (height: number) => invoke<null>("resize_compact", { height });
// The command behind `Window.startDragging`, whose whole class would otherwise be bundled.
export const startDragging = () => invoke<null>("plugin:window|start_dragging");
