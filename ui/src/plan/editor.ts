import type { IconName } from "../shared/icons";
import type { Edit, PlanId, Status, TaskId, TaskView } from "../types";

/** Makes the user's edits. Views that are given none only read. */
export interface Editor {
  plan: PlanId;
  /** `done` says what happened, beside the offer to undo it. Resolves to whether the edit was taken. */
  edit(edit: Edit, done: string): Promise<boolean>;
  /** Moves a task one place up or down. */
  shift(task: TaskId, by: -1 | 1): Promise<boolean>;
}

export interface Step {
  label: string;
  done: string;
  to: Status;
  icon: IconName;
  key: string;
}

const start: Step = { label: "Start", done: "Started", to: "active", icon: "start", key: "g" };
const complete: Step = { label: "Complete", done: "Completed", to: "completed", icon: "check", key: "c" };
const skip: Step = { label: "Skip", done: "Skipped", to: "skipped", icon: "skip", key: "s" };
const block: Step = { label: "Block", done: "Blocked", to: "blocked", icon: "block", key: "b" };
const reopen: Step = { label: "Reopen", done: "Reopened", to: "queued", icon: "reopen", key: "r" };
const requeue: Step = { ...reopen, label: "Queue", done: "Queued" };
export const unblock: Step = { ...reopen, label: "Unblock", done: "Unblocked" };

/** The buttons worth offering, the likeliest first. The store lets the user make any transition. */
export const steps: Record<Status, Step[]> = {
  queued: [complete, skip, start, block],
  active: [complete, skip, requeue, block],
  blocked: [unblock, skip, complete],
  completed: [reopen],
  skipped: [reopen],
};

export const take = (editor: Editor, { id }: TaskView, { to, done }: Step) =>
  editor.edit({ type: "update", task: id, patch: { status: to } }, `${done} T${id}`);

export const draftKey = ({ plan }: Editor, task: TaskId, field: string) => `${plan} ${task} ${field}`;
