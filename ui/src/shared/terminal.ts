import { goToTerminal } from "../back-end/tauri";
import type { SessionId } from "../types";

/** Resolves to what to tell the user, if it could not go there. */
export async function visitTerminal(session: SessionId): Promise<string | undefined> {
  if (await goToTerminal(session)) return undefined;
  return "Its terminal is not known for certain. The menu can copy its folder or resume command.";
}
