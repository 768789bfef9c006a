<script lang="ts">
  import Mark from "../shared/Mark.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import { shownStatus } from "../shared/words";
  import type { PlanDetail, TaskId } from "../types";

  interface Props {
    detail: PlanDetail;
    toggle: (task: TaskId) => void;
    retitle: (task: TaskId) => void;
  }
  const { detail, toggle, retitle }: Props = $props();
</script>

<ul aria-label="Now and next">
  {#each detail.cards as task (task.id)}
    {const { look, name } = $derived(shownStatus(task, detail))}
    <li class={{ focus: task.id === detail.row.task?.id }} data-look={look} data-card="T{task.id}">
      <button onclick={() => toggle(task.id)} ondblclick={() => retitle(task.id)}>
        <span class="top">
          <Mark {look} beating={task.work?.since != null} />
          <span class="status">{name} · T{task.id}</span>
          {#if task.work}<span class="clock"><Stopwatch timer={task.work} /></span>{/if}
        </span>

        {#key task.title}<span class="title two-lines" dir="auto">{task.title}</span>{/key}
        {#key task.description}
          {#if task.description}<span class="about dim two-lines" dir="auto">{task.description}</span>{/if}
        {/key}
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    gap: 10px;
  }

  li {
    display: flex;
    flex: 1;
    min-width: 0;
  }

  .focus {
    flex-grow: 1.65;
  }

  button {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: stretch;
    gap: 5px;
    min-width: 0;
    padding: 11px 13px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
  }

  button:hover {
    background: var(--hover);
  }

  .focus button {
    border-color: var(--accent);
  }

  .top {
    display: flex;
    align-items: center;
    gap: 5px;
    margin-left: -2px;
    color: var(--accent);
    font-size: 11.5px;
    font-weight: 600;
  }

  .clock {
    width: 32px;
    height: 16px;
  }

  .status {
    flex: 1;
    white-space: nowrap;
  }

  .title {
    font-size: 14px;
    font-weight: 600;
    line-height: 19px;
  }

  .focus .title {
    font-size: 16.5px;
    line-height: 22px;
  }

  .about {
    font-size: 12.5px;
  }

  @container plan (width < 560px) {
    ul {
      flex-direction: column;
      gap: 6px;
    }

    li:not(.focus) .about {
      display: none;
    }
  }
</style>
