<!-- One task's intervals on the plan's span of time. -->
<script lang="ts">
  import { SECOND } from "../shared/clock.svelte";
  import { duration, exactTime } from "../shared/time";
  import type { IntervalView, Spent } from "../types";

  const { intervals, start, end }: { intervals: IntervalView[]; start: number; end: number } = $props();

  const names: Record<Spent, string> = { work: "Work", waiting: "Waiting for you", unconfirmed: "Unconfirmed" };
  // Each bar has a least width, which would make much of a wait that lasted a blink.
  const drawn = $derived(
    intervals.filter(({ kind, start, end }) => kind === "work" || (end ?? Infinity) - start >= SECOND),
  );
  const share = (ms: number) => `${Math.min(100, Math.max(0, (ms / (end - start)) * 100)).toFixed(2)}%`;

  function explain({ currentTarget }: { currentTarget: HTMLElement }, { kind, start, end }: IntervalView) {
    const length = end === null ? "since" : `for ${duration(end - start)} from`;
    currentTarget.title = `${names[kind]} ${length} ${exactTime(start)}`;
  }
</script>

<div class="timeline" aria-hidden="true">
  {#each drawn as interval, index (index)}
    <i
      role="presentation"
      data-spent={interval.kind}
      style:left={share(interval.start - start)}
      style:width={share((interval.end ?? end) - interval.start)}
      onpointerenter={(event) => explain(event, interval)}
    ></i>
  {/each}
</div>

<style>
  .timeline {
    position: relative;
    height: 8px;
  }

  i {
    position: absolute;
    min-width: 3px;
    height: 100%;
    border-radius: 2px;
  }
</style>
