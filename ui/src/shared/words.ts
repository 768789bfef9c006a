import type { PlanDetail, Row, Status, TaskView } from "../types";

export const statusNames: Record<Status, string> = {
  queued: "Queued",
  active: "Active",
  blocked: "Blocked",
  completed: "Completed",
  skipped: "Skipped",
};

/** A task's mark and the name of its status. Nothing runs in an abandoned plan, so no task there looks live. */
export function shownStatus({ status }: TaskView, { row }: PlanDetail) {
  const left = status === "active" && row.plan?.status === "abandoned";
  return left ? { look: "stopped" as const, name: "Unfinished" } : { look: status, name: statusNames[status] };
}

/** What a failure says, whether it is the back end's `Refusal`, an `Error` or plain text. */
export function messageOf(failure: unknown): string {
  const hasMessage = typeof failure === "object" && failure !== null && "message" in failure;
  return String(hasMessage ? failure.message : failure);
}

/** `auth-service (fix-refresh)`, or empty. */
export function locationText(location: Row["location"]): string {
  return [location?.name, location?.branch && `(${location.branch})`].filter(Boolean).join(" ");
}
