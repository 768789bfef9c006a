<!-- One task in full, or with none the history of the whole plan. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Icon from "../shared/Icon.svelte";
  import { isTyping } from "../shared/keys";
  import Mark from "../shared/Mark.svelte";
  import { Loader } from "../shared/loader.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import { shownStatus } from "../shared/words";
  import type { EventView, PlanDetail, TaskAction, TaskId, TaskView } from "../types";
  import type { Editor, TextField } from "./editor";
  import Events from "./Events.svelte";
  import TaskSheet from "./TaskSheet.svelte";

  interface Props {
    detail: PlanDetail;
    task?: TaskView;
    editor?: Editor;
    /** Called again whenever what it reads changes. */
    readEvents: () => Promise<EventView[]>;
    /** The task whose block is on its way. */
    blocking?: TaskId;
    perform: (task: TaskId, action: TaskAction) => void;
    close: () => void;
  }
  const { detail, task, editor, readEvents, blocking, perform, close }: Props = $props();

  const events = new Loader<EventView[]>();
  let wholePlan = $state(false);
  let drawer: HTMLElement;
  let sheet = $state<TaskSheet>();
  const status = $derived(task && shownStatus(task, detail));
  const shown = $derived(events.value?.filter((event) => !task || wholePlan || event.task === task.id));

  $effect(() => void events.refresh(readEvents));

  onMount(() => {
    if (!drawer.contains(document.activeElement)) drawer.focus();
  });

  export const begin = (field: TextField) => sheet?.begin(field);

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const field = ({ n: "note", e: "title", F2: "title" } as const)[event.key];
    if (!field) return;
    event.preventDefault();
    begin(field);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (it handles the keys pressed on its buttons) -->
<aside bind:this={drawer} tabindex="-1" {onkeydown} aria-label={task ? `Details of T${task.id}` : "Activity"}>
  <div class="top" data-look={status?.look}>
    {#if task && status}
      <Mark look={status.look} />
      <h2>{status.name} · T{task.id}</h2>
      <Stopwatch timer={task.work} />
    {:else}
      <h2>Activity</h2>
    {/if}
    <button class="icon-button" aria-label="Close" onclick={close}><Icon name="close" /></button>
  </div>
  {#if task}
    {#key task.id}<TaskSheet
        bind:this={sheet}
        {task}
        {editor}
        delivery={detail.delivery}
        blocking={blocking === task.id}
        perform={(action) => perform(task.id, action)}
      />{/key}
  {/if}
  <div>
    {#if task}
      <div class="scope">
        <h3 class="caption">Events</h3>
        <button class="button small" aria-pressed={wholePlan} onclick={() => (wholePlan = !wholePlan)}>
          Whole plan
        </button>
      </div>
    {/if}
    {#if events.failure}<p class="failure whole">{events.failure}</p>{:else if shown}<Events events={shown} />{/if}
  </div>
</aside>

<style>
  /* It lies over the timeline, so that opening it never moves the task that was clicked. */
  aside {
    position: absolute;
    z-index: 2;
    inset: 0 0 0 auto;
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 14px;
    width: 330px;
    padding: 14px 18px 24px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    background: var(--raised);
    box-shadow: var(--shadow);
    outline: none;
  }

  .top {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-bottom: -4px;
  }

  h2 {
    flex: 1;
    color: var(--accent);
    font-size: 12.5px;
    font-weight: 600;
  }

  .scope {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 12px 0 4px;
    border-top: 1px solid var(--line);
  }

  @container page (width >= 1200px) {
    aside {
      position: static;
      box-shadow: none;
    }
  }

  @container page (width < 640px) {
    aside {
      width: 100%;
      border: 0;
      box-shadow: none;
    }
  }
</style>
