<!-- The queue, or the history. -->
<script lang="ts">
  import Mark from "../shared/Mark.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import { duration, elapsed } from "../shared/time";
  import { statusNames } from "../shared/words";
  import type { Peek, TaskId, Timer } from "../types";
  import TaskFacts from "./TaskFacts.svelte";

  const { peek, work }: { peek: Peek; work: Timer | null } = $props();

  let opened = $state<TaskId | null>(null);
</script>

<div class="panel" role="group" aria-label={peek.is_history ? "History" : "Queue"}>
  <ul>
    {#each peek.tasks as task (task.id)}
      <li data-task="T{task.id}">
        <button
          class="menu-item"
          aria-expanded={opened === task.id}
          onclick={() => (opened = opened === task.id ? null : task.id)}
        >
          <Mark look={task.status} label={statusNames[task.status]} />
          <span class="dim">T{task.id}</span>
          <span class={["title one-line", { struck: task.status === "skipped" }]} dir="auto">{task.title}</span>
          {#if task.edited}<span class="edited dim one-line">{task.edited}</span>{/if}
          <Stopwatch timer={task.work} />
        </button>
        {#if opened === task.id}<dl class="facts"><TaskFacts {task} /></dl>{/if}
      </li>
    {/each}
  </ul>
  <p class="rest dim">
    <span>{peek.rest}</span>
    {#if work}<span class="figures">Work {duration(elapsed(work))}</span>{/if}
  </p>
</div>

<style>
  .menu-item {
    gap: 6px;
    min-height: 26px;
    padding-left: 6px;
  }

  .menu-item > :global(.mark) {
    margin-right: 3px;
  }

  .title {
    flex: 1;
  }

  .edited {
    max-width: 45%;
    font-size: 11px;
  }

  .rest {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    padding: 4px 8px 3px 31px;
    font-size: 11px;
    line-height: 16px;
  }
</style>
