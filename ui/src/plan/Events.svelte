<script lang="ts">
  import { dayName, exactTime, midnight } from "../shared/time";
  import type { Actor, EventView } from "../types";

  const { events }: { events: EventView[] } = $props();

  const actors: Record<Actor, string> = { agent: "", user: "by you", system: "" };
  const beginsDay = (at: number, index: number) => midnight(at) !== midnight(events[index - 1]?.at ?? Date.now());
</script>

<ol aria-label="Events">
  {#each events as { at, actor, text }, index (index)}
    <li>
      {#if beginsDay(at, index)}<span class="day caption">{dayName(at)}</span>{/if}
      <time class="dim figures">{exactTime(at)}</time>
      <span class="whole"><bdi>{text}</bdi> <span class="dim">{actors[actor]}</span></span>
    </li>
  {:else}
    <li class="dim">Nothing yet</li>
  {/each}
</ol>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px 10px;
    padding: 3px 0;
    font-size: 12px;
  }

  .day {
    grid-column: span 2;
    padding-top: 6px;
  }
</style>
