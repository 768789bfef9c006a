<!-- All of one task, for the drawer. -->
<script lang="ts">
  import Answers from "../shared/Answers.svelte";
  import { drafts } from "../shared/drafts";
  import Icon from "../shared/Icon.svelte";
  import type { TaskAction, TaskView } from "../types";
  import { actionButtons, draftKey, move, type Editor, type TextField } from "./editor";
  import TaskField from "./TaskField.svelte";

  interface Props {
    task: TaskView;
    editor?: Editor;
    delivery: string;
    /** Whether the user's block of this task is on its way. */
    blocking: boolean;
    perform: (action: TaskAction) => void;
  }
  const { task, editor, delivery, blocking, perform }: Props = $props();

  const fields = [
    { field: "reason", name: "Reason", placeholder: "Why" },
    { field: "description", name: "Description", placeholder: "What the task is about" },
    { field: "note", name: "Note", placeholder: "Anything the agent should know" },
  ] as const;
  const hasReason = $derived(
    blocking ||
      task.status === "blocked" ||
      task.status === "skipped" ||
      (editor && drafts.has(draftKey(editor, task.id, "reason"))),
  );

  const boxes = $state<Partial<Record<TextField, TaskField>>>({});
  export const begin = (field: TextField) => boxes[field]?.begin();
</script>

<div class="title">
  {#if editor}
    <TaskField bind:this={boxes.title} {editor} {task} field="title" />
  {:else}
    <p class="whole" dir="auto">{task.title}</p>
  {/if}
</div>
{#if task.edited}<p><span class="tag">{task.edited}</span></p>{/if}
{#if editor && task.untold}<p class="delivery dim">{delivery}</p>{/if}
{#if editor}
  <div class="actions">
    <!-- Keyed by index, so that the button that was pressed keeps the focus as its meaning changes. -->
    {#each task.actions as action, index (index)}
      {const { icon, label } = $derived(actionButtons[action])}
      <button class="button small" onclick={() => perform(action)}>
        <Icon name={icon} />{label}
      </button>
    {/each}
    <button class="button small" data-repeats onclick={() => move(editor, task.id, "up")}>
      <Icon name="up" />Move up
    </button>
    <button class="button small" data-repeats onclick={() => move(editor, task.id, "down")}>
      <Icon name="down" />Move down
    </button>
  </div>
{/if}
{#each fields as { field, name, placeholder } (field)}
  {#if editor ? field !== "reason" || hasReason : task[field]}
    <div>
      <h3 class="caption">{name}</h3>
      {#if editor}
        <TaskField bind:this={boxes[field]} {editor} {task} {field} {placeholder} />
      {:else}
        <p class="whole" dir="auto">{task[field]}</p>
      {/if}
    </div>
  {/if}
{/each}
{#if task.answers.length > 0}
  <div>
    <h3 class="caption">From you</h3>
    <Answers answers={task.answers} />
  </div>
{/if}

<style>
  .title {
    font-size: 15px;
    font-weight: 600;
  }

  .title :global(.growing) {
    margin: -6px -10px;
  }

  .title :global(.field) {
    line-height: 21px;
  }

  .title :global(.field:not(:hover, :focus)) {
    border-color: transparent;
    background: none;
  }

  .actions {
    --icon: 13px;
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }

  .actions .button {
    gap: 4px;
    padding: 0 7px 0 5px;
  }

  h3 {
    margin-bottom: 4px;
  }

  .delivery {
    margin-top: -6px;
    font-size: 11.5px;
  }
</style>
