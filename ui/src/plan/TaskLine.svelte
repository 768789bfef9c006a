<script lang="ts">
  import { drafts } from "../shared/drafts";
  import Icon from "../shared/Icon.svelte";
  import Mark from "../shared/Mark.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import type { shownStatus } from "../shared/words";
  import type { TaskAction, TaskView } from "../types";
  import { actionButtons, draftKey, textFields, type Editor } from "./editor";
  import TaskField from "./TaskField.svelte";
  import Timeline from "./Timeline.svelte";

  interface Props {
    task: TaskView;
    status: ReturnType<typeof shownStatus>;
    start: number;
    end: number;
    editor?: Editor;
    opened: boolean;
    /** Whether Tab lands on this task. The whole list is one Tab stop. */
    current: boolean;
    renaming: boolean;
    /** Set on the task being dragged, and on the one whose edge marks where it will land. */
    drag?: "lifted" | "above" | "below";
    toggle: () => void;
    retitle: () => void;
    perform: (action: TaskAction) => void;
    rename: (on: boolean) => void;
    lift: (event: PointerEvent) => void;
  }
  const {
    task,
    status,
    start,
    end,
    editor,
    opened,
    current,
    renaming,
    drag,
    toggle,
    retitle,
    perform,
    rename,
    lift,
  }: Props = $props();

  // Only the row under the pointer has buttons. By keyboard there are the shortcuts and the drawer.
  let pointed = $state(false);
  // A draft outlives its field when its save is refused.
  const unsaved = $derived(editor && !opened && textFields.some((name) => drafts.has(draftKey(editor, task.id, name))));
</script>

<li
  class={[drag, { opened }]}
  data-task="T{task.id}"
  data-look={status.look}
  onpointerenter={() => (pointed = true)}
  onpointerleave={() => (pointed = false)}
>
  {#if renaming && editor}
    <div class="words">
      <Mark look={status.look} label={status.name} />
      <span class="number">T{task.id}</span>
      <div class="rename"><TaskField {editor} {task} field="title" focused done={() => rename(false)} /></div>
    </div>
  {:else}
    <button class="words" tabindex={current ? 0 : -1} aria-expanded={opened} onclick={toggle} ondblclick={retitle}>
      <Mark look={status.look} label={status.name} />
      <span class="number">T{task.id}</span>
      <span class="text">
        {#key task.title}
          <span class={["title two-lines", { struck: task.status === "skipped" }]} dir="auto">{task.title}</span>
        {/key}
        {#if task.note}<span class="tag">note</span>{/if}
        {#if unsaved}<span class="tag unsaved">not saved</span>{/if}
        {#if task.edited}<span class="tag">{task.edited}</span>{/if}
      </span>
    </button>
  {/if}
  <div class="when">
    {#if task.intervals.length > 0}<Timeline intervals={task.intervals} {start} {end} />{/if}
  </div>
  <div class="clock"><Stopwatch timer={task.work} /></div>
  {#if editor && !renaming && (pointed || drag === "lifted")}
    <span class="grip" role="presentation" title="Drag to reorder (Alt+↑, Alt+↓)" onpointerdown={lift}>
      <Icon name="grip" />
    </span>
    <div class="tools">
      <button class="icon-button" tabindex="-1" aria-label="Rename" title="Rename (E)" onclick={() => rename(true)}>
        <Icon name="rename" />
      </button>
      {#each task.actions.slice(0, 2) as action (action)}
        {const { icon, label, key } = $derived(actionButtons[action])}
        <button
          class="icon-button"
          tabindex="-1"
          aria-label={label}
          title="{label} ({key.toUpperCase()})"
          onclick={() => perform(action)}
        >
          <Icon name={icon} />
        </button>
      {/each}
    </div>
  {/if}
</li>

<style>
  li {
    --row: var(--ground);
    position: relative;
    display: grid;
    grid-template-columns: var(--columns);
    align-items: center;
    border-bottom: 1px solid var(--line);
    background: var(--row);
  }

  li:hover {
    --row: var(--raised);
  }

  li.opened {
    --row: var(--blue-wash);
  }

  .words {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 31px;
    padding: 3px 6px;
    border-radius: 6px;
    scroll-margin: 60px;
  }

  .number {
    flex: none;
    min-width: 28px;
    color: var(--dim);
  }

  .text {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 7px;
    min-width: 0;
    padding-block: 3px;
  }

  [data-look="active"] .title {
    font-weight: 600;
  }

  .unsaved {
    border-color: var(--amber);
    color: var(--amber);
  }

  .rename {
    flex: 1;
    min-width: 0;
    margin: -3px 0 -3px -10px;
  }

  .when {
    overflow: hidden;
  }

  .clock {
    width: 52px;
    height: 18px;
  }

  .tools {
    position: absolute;
    right: calc(var(--timeline) + 58px);
    display: flex;
    border-radius: 6px;
    background: var(--row);
  }

  .grip {
    position: absolute;
    top: 0;
    bottom: 0;
    left: -16px;
    display: grid;
    place-items: center;
    width: 18px;
    color: var(--dim);
    cursor: grab;
    touch-action: none;
  }

  .lifted {
    opacity: 0.5;
  }

  .above {
    box-shadow: inset 0 2px var(--blue);
  }

  .below {
    box-shadow: inset 0 -2px var(--blue);
  }

  @container plan (width < 520px) {
    .tools {
      right: 0;
    }
  }
</style>
