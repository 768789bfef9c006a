<script lang="ts">
  import { flushSync, tick, untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { now, SECOND } from "../shared/clock.svelte";
  import Icon from "../shared/Icon.svelte";
  import { isTyping, stepped } from "../shared/keys";
  import SendBox from "../shared/SendBox.svelte";
  import { DAY, exactTime, MINUTE, shortDate, timeOfDay } from "../shared/time";
  import { shownStatus } from "../shared/words";
  import type { PlanDetail, TaskAction, TaskId } from "../types";
  import { actionButtons, draftKey, move, type Editor } from "./editor";
  import { LINE_HEIGHT, indexesNear, withGaps } from "./gaps";
  import { Reorder, taskOf } from "./reorder.svelte";
  import TaskLine from "./TaskLine.svelte";

  interface Props {
    detail: PlanDetail;
    editor?: Editor;
    opened?: TaskId;
    toggle: (task: TaskId) => void;
    /** Opens a task with the cursor in its note. */
    annotate: (task: TaskId) => void;
    /** Opens a task with its title selected. */
    retitle: (task: TaskId) => void;
    perform: (task: TaskId, action: TaskAction) => void;
  }
  const { detail, editor, opened, toggle, annotate, retitle, perform }: Props = $props();

  const { tasks } = $derived(detail);
  /** As many as fit beneath the heading and the cards, which take some seven lines. */
  const DRAWN_AT_ONCE = Math.max(12, Math.ceil(innerHeight / LINE_HEIGHT) - 7);
  const reorder = new Reorder();
  /** Further tasks are drawn once they have come near the screen, as a plan may have a thousand. */
  const reached = new SvelteSet<TaskId | undefined>();
  let list: HTMLElement;
  let visited = $state<TaskId>();
  let renaming = $state<TaskId>();
  const current = $derived((tasks.find(({ id }) => id === visited) ?? detail.row.task ?? tasks[0])?.id);

  const start = $derived(detail.span_start ?? 0);
  const end = $derived.by(() => {
    if (detail.span_start === null) return 1;
    if (detail.span_end !== null) return Math.max(detail.span_end, start + 1);
    // The end advances in steps of about a pixel, so that the bars are not redrawn for nothing.
    const step = Math.ceil((now() - start + 1) / 300 / SECOND) * SECOND || SECOND;
    return Math.max(Math.ceil(now() / step) * step, start + 1);
  });
  const stamp = $derived(end - start > DAY ? shortDate : end - start > 2 * MINUTE ? timeOfDay : exactTime);

  const items = $derived(
    withGaps(tasks, ({ id }, index) => index < DRAWN_AT_ONCE || id === current || id === renaming || reached.has(id)),
  );

  function reach() {
    for (const gap of list.querySelectorAll<HTMLElement>("[data-gap]")) {
      for (const { id } of tasks.slice(...indexesNear(gap))) reached.add(id);
    }
  }

  // When a plan is opened, what lies beyond the screen waits until the rest has been painted.
  let painted = $state(false);
  $effect(() => {
    const timer = setTimeout(() => (painted = true), 100);
    return () => clearTimeout(timer);
  });
  $effect(() => {
    if (painted && tasks.length > DRAWN_AT_ONCE) untrack(reach);
  });

  function focus(task?: TaskId) {
    reached.add(task);
    flushSync();
    list.querySelector<HTMLElement>(`[data-task="T${task}"] > button`)?.focus();
  }

  async function rename(task: TaskId, on: boolean) {
    if (on || renaming === task) renaming = on ? task : undefined;
    await tick();
    if (document.activeElement === document.body) focus(task);
  }

  function lift(event: PointerEvent, task: TaskId) {
    if (event.button !== 0) return;
    event.preventDefault();
    reorder.lift(task, list, (to) => editor && move(editor, task, to));
  }

  /** What a key does to the task at `index`, if anything. */
  function command({ key, altKey }: KeyboardEvent, index: number): (() => unknown) | undefined {
    const task = tasks[index];
    const next = stepped(key, index, tasks.length);
    if (next !== undefined && !altKey) return () => focus(tasks[next]?.id);
    if (!editor || !task) return undefined;
    const action = task.actions.find((action) => actionButtons[action].key === key);
    const commands: Partial<Record<string, () => unknown>> = altKey
      ? { ArrowUp: () => move(editor, task.id, "up"), ArrowDown: () => move(editor, task.id, "down") }
      : { e: () => rename(task.id, true), F2: () => rename(task.id, true), n: () => annotate(task.id) };
    return action && !altKey ? () => perform(task.id, action) : commands[key];
  }

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event) || event.ctrlKey || event.metaKey) return;
    const focused = taskOf(event.target as Element);
    const index = tasks.findIndex(({ id }) => id === focused);
    const run = command(event, index);
    if (!run) return;
    event.preventDefault();
    run();
  }
</script>

<svelte:window onscrollcapture={reach} onresize={reach} />

<section aria-label="Tasks" class={{ untimed: detail.span_start === null }}>
  <div class="head dim">
    <p class="tally">{[detail.tally, ...(detail.row.state === "working" ? detail.row.remarks : [])].join(" · ")}</p>
    {#if detail.span_start !== null}
      <p class="axis figures" aria-hidden="true">
        <span>{stamp(start)}</span>
        <span>{detail.span_end === null ? "now" : stamp(end)}</span>
      </p>
    {/if}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (it handles the keys pressed on its buttons) -->
  <ol bind:this={list} {onkeydown} onfocusin={({ target }) => (visited = taskOf(target as Element))}>
    {#each items as { key, task, index, count } (key)}
      {#if task}
        <TaskLine
          {task}
          status={shownStatus(task, detail)}
          {start}
          {end}
          {editor}
          opened={task.id === opened}
          current={task.id === current}
          renaming={task.id === renaming}
          drag={reorder.look(task.id)}
          toggle={() => toggle(task.id)}
          retitle={() => retitle(task.id)}
          perform={(action) => perform(task.id, action)}
          rename={(on) => rename(task.id, on)}
          lift={(event) => lift(event, task.id)}
        />
      {:else}
        <li data-gap={index} style:height="{count * LINE_HEIGHT}px" aria-hidden="true"></li>
      {/if}
    {/each}
  </ol>
  {#if editor}
    <div class="add">
      <Icon name="add" />
      <SendBox
        draftKey={draftKey(editor, 0, "add")}
        label="Add a task"
        placeholder="Add a task"
        button="Add"
        send={(title) => editor.edit({ type: "add", title, description: null, after: null }, "Added a task")}
      />
    </div>
  {/if}
</section>

<style>
  section {
    --timeline: 32cqw;
    --columns: minmax(0, 1fr) var(--timeline) 58px;
    margin-inline: -6px;
  }

  .untimed {
    --timeline: 0px;
  }

  .head {
    display: grid;
    grid-template-columns: var(--columns);
    align-items: end;
    padding-bottom: 5px;
    border-bottom: 1px solid var(--line);
    font-size: 11px;
  }

  .tally {
    padding-inline: 8px;
  }

  .axis {
    display: flex;
    justify-content: space-between;
    overflow: hidden;
  }

  .add {
    display: flex;
    align-items: center;
    gap: 35px;
    padding: 3px 0 0 6px;
    color: var(--dim);
  }

  .add :global(.field) {
    color: var(--text);
  }

  .add :global(.field:not(:hover, :focus)) {
    border-color: transparent;
  }

  @container plan (width < 520px) {
    section {
      --timeline: 14cqw;
    }

    .head {
      display: block;
    }

    .axis {
      display: none;
    }
  }
</style>
