import { SvelteSet } from "svelte/reactivity";
import { draftBases, drafts, sendDraft } from "../shared/drafts";
import type { IconName } from "../shared/icons";
import type { Edit, PlanId, Position, TaskAction, TaskId, TaskView } from "../types";

/** Makes the user's edits. A view without one is read-only. */
export interface Editor {
  plan: PlanId;
  /** A task as it was last read, which is after the latest edit. */
  task(id: TaskId): TaskView | undefined;
  /** `done` says what happened, beside the offer to undo it. Resolves to whether the edit was taken. */
  edit(edit: Edit, done: string): Promise<boolean>;
}

/** How each action is shown. Which ones a task offers is in its `actions`. */
export const actionButtons: Record<TaskAction, { label: string; done: string; icon: IconName; key: string }> = {
  start: { label: "Start", done: "Started", icon: "start", key: "g" },
  complete: { label: "Complete", done: "Completed", icon: "check", key: "c" },
  skip: { label: "Skip", done: "Skipped", icon: "skip", key: "s" },
  block: { label: "Block", done: "Blocked", icon: "block", key: "b" },
  unblock: { label: "Unblock", done: "Unblocked", icon: "reopen", key: "r" },
  reopen: { label: "Reopen", done: "Reopened", icon: "reopen", key: "r" },
  requeue: { label: "Put back", done: "Put back", icon: "reopen", key: "r" },
};

export function act(editor: Editor, task: TaskId, action: TaskAction) {
  const key = draftKey(editor, task, "answer");
  // An answer unblocks too, and the agent should not go on without one that has been typed.
  if (action === "unblock" && drafts.get(key)?.trim()) return sendDraft(key, (text) => answer(editor, task, text));
  return editor.edit({ type: "act", task, action }, `${actionButtons[action].done} T${task}`);
}

/** The draft keys of answers that were refused because their question had changed. */
export const outdatedAnswers = new SvelteSet<string>();

/** Ties the answer that is being typed to the question on screen. */
export function beginAnswer(editor: Editor, task: TaskId) {
  const key = draftKey(editor, task, "answer");
  draftBases.set(key, editor.task(task)?.reason ?? "");
  outdatedAnswers.delete(key);
}

export async function answer(editor: Editor, task: TaskId, text: string) {
  const key = draftKey(editor, task, "answer");
  // With the question withdrawn, there is no other that the answer could be taken for.
  if (!editor.task(task)?.takes_answer) beginAnswer(editor, task);
  const expected = draftBases.get(key);
  const taken = await editor.edit({ type: "answer", task, text, expected }, `Answered T${task}`);
  if (!taken) {
    beginAnswer(editor, task);
    if (draftBases.get(key) !== expected) outdatedAnswers.add(key);
  }
  return taken;
}

export const move = (editor: Editor, task: TaskId, to: Position) =>
  editor.edit({ type: "move", task, to }, `Moved T${task}`);

export const textFields = ["title", "description", "note", "reason"] as const;
export type TextField = (typeof textFields)[number];

export const draftKey = ({ plan }: Editor, task: TaskId, field: string) => `${plan} ${task} ${field}`;
