<!-- One plan in full, for the full window and the chat card. -->
<script lang="ts">
  import { flushSync, tick, type Snippet } from "svelte";
  import Icon from "../shared/Icon.svelte";
  import Mark from "../shared/Mark.svelte";
  import Segments from "../shared/Segments.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import type { EventView, PlanDetail, PlanId, TaskAction, TaskId } from "../types";
  import Cards from "./Cards.svelte";
  import Drawer from "./Drawer.svelte";
  import { act, type Editor, type TextField } from "./editor";
  import Header from "./Header.svelte";
  import StatusBanners from "./StatusBanners.svelte";
  import TaskList from "./TaskList.svelte";

  interface Props {
    detail: PlanDetail;
    readEvents: () => Promise<EventView[]>;
    editor?: Editor;
    openPlan?: (plan: PlanId) => void;
    keepGoing?: Snippet;
    menu?: Snippet;
    statusButton?: Snippet;
  }
  const { detail, readEvents, editor, openPlan, keepGoing, menu, statusButton }: Props = $props();

  let opened = $state<TaskId | "activity">();
  let drawer = $state<Drawer>();
  let blocking = $state<TaskId>();
  let opener: HTMLElement | null = null;
  const task = $derived(detail.tasks.find(({ id }) => id === opened));
  const drawerOpen = $derived(task !== undefined || opened === "activity");

  function open(what: TaskId | "activity") {
    if (!document.activeElement?.closest("aside")) opener = document.activeElement as HTMLElement | null;
    opened = what;
  }

  function begin(task: TaskId, field: TextField) {
    if (!editor) return;
    open(task);
    flushSync();
    drawer?.begin(field);
  }

  const annotate = (task: TaskId) => begin(task, "note");
  const retitle = (task: TaskId) => begin(task, "title");

  async function perform(task: TaskId, action: TaskAction) {
    if (!editor) return;
    const outcome = act(editor, task, action);
    if (action !== "block") return;
    // The field comes before the block is stored, so that it takes the very next letter.
    blocking = task;
    begin(task, "reason");
    await outcome;
    if (blocking === task) blocking = undefined;
  }

  async function close() {
    opened = undefined;
    await tick();
    opener?.focus();
  }

  const toggle = (what: TaskId | "activity") => (opened === what ? void close() : open(what));

  /** Closes the drawer when the keyboard reaches a control that it covers. */
  function uncover({ target, currentTarget }: FocusEvent) {
    const edge = (currentTarget as Element).nextElementSibling?.getBoundingClientRect().left ?? Infinity;
    if ((target as Element).getBoundingClientRect().left >= edge) opened = undefined;
  }

  // An element that is moved loses the focus, and an agent may reorder the tasks at any moment. So give it back.
  $effect.pre(() => {
    const focused = detail.tasks.length > 0 ? document.activeElement : null;
    void tick().then(() => {
      if (document.activeElement === document.body && focused instanceof HTMLElement) focused.focus();
    });
  });
</script>

<div class="page" role="presentation" onkeydown={({ key }) => key === "Escape" && drawerOpen && close()}>
  <div class={["plan", { covered: drawerOpen }]} data-scrolls onfocusin={uncover}>
    <div class="column">
      <Header {detail}>
        {#snippet controls()}
          {@render keepGoing?.()}
          <button
            class="button activity"
            aria-label="Activity"
            title="Activity"
            aria-expanded={opened === "activity"}
            onclick={() => toggle("activity")}
          >
            <Icon name="history" />
          </button>
          {@render menu?.()}
        {/snippet}
      </Header>
      <Segments segments={detail.row.plan?.segments ?? []} abandoned={detail.row.plan?.status === "abandoned"} />
      <StatusBanners {detail} {editor} {statusButton} />
      <Cards {detail} {toggle} {retitle} />
      <TaskList {detail} {editor} opened={task?.id} {toggle} {annotate} {retitle} {perform} />
      {#if detail.row.children.length > 0}
        <section aria-label="Subagents">
          <h2 class="caption">Subagents</h2>
          {#each detail.row.children as { key, state, short_status, headline, plan, timer } (key)}
            <button class="menu-item" disabled={!openPlan} onclick={() => plan && openPlan?.(plan.id)}>
              <Mark look={state} label={short_status} />
              <span class="child one-line" dir="auto">{headline}</span>
              <span class="dim figures">{plan?.progress}</span>
              <Stopwatch {timer} />
            </button>
          {/each}
        </section>
      {/if}
    </div>
  </div>
  {#if drawerOpen}<Drawer bind:this={drawer} {detail} {task} {editor} {readEvents} {blocking} {perform} {close} />{/if}
</div>

<style>
  .page {
    container: page / inline-size;
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .plan {
    container: plan / inline-size;
    position: relative;
    flex: 1;
    min-width: 0;
    overflow-y: auto;
  }

  .column {
    --thickness: 3px;
    max-width: 1200px;
    margin: auto;
    padding: 18px 24px var(--room-below, 18px);
  }

  /* Block layout, because in a flex column each tick of the header's timer lays out every task again. */
  .column > :global(* + *) {
    margin-top: 13px;
  }

  .activity {
    width: 30px;
    height: 30px;
    padding: 0;
  }

  .menu-item:disabled {
    opacity: 1;
  }

  .child {
    flex: 1;
  }

  @container page (width < 640px) {
    .covered {
      visibility: hidden;
    }

    .covered :global(h1) {
      visibility: visible;
    }
  }

  @container plan (width < 520px) {
    .column {
      padding: 14px 16px var(--room-below, 14px);
    }
  }
</style>
