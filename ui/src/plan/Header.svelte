<script lang="ts">
  import type { Snippet } from "svelte";
  import { SECOND } from "../shared/clock.svelte";
  import { dayName, duration, elapsed, timeOfDay } from "../shared/time";
  import { locationText } from "../shared/words";
  import type { PlanDetail, Spent, Timer } from "../types";

  const { detail, controls }: { detail: PlanDetail; controls: Snippet } = $props();

  const { session, plan, location } = $derived(detail.row);
  const day = $derived(dayName(detail.created_at).replace("Today", "").replace("Yesterday", "yesterday"));
  const facts = $derived(
    [
      locationText(location),
      session?.host,
      `started ${day} ${timeOfDay(detail.created_at)}`.replace(/\s+/g, "\u00a0"),
      detail.parallel && "parallel",
    ].filter(Boolean),
  );
  const sums: [Spent, string, Timer | null][] = $derived([
    ["work", "Work", plan?.work ?? null],
    ["waiting", "Waiting for you", detail.waiting],
    ["unconfirmed", "Unconfirmed", detail.unconfirmed],
  ]);
</script>

<header>
  <div class="name">
    {#key plan?.name}<h1 class="two-lines" dir="auto" title={plan?.name}>{plan?.name}</h1>{/key}
    <p class="dim two-lines" title={location?.path}>
      {#each facts as fact, index (index)}{index > 0 ? " · " : ""}<bdi>{fact}</bdi>{/each}
    </p>
  </div>
  <dl>
    {#each sums as [kind, label, timer] (kind)}
      {#if timer && (kind === "work" || timer.ms >= SECOND || timer.since !== null)}
        <div>
          <dt>
            {#if kind !== "work"}<i data-spent={kind}></i>{/if}{label}
          </dt>
          <dd class={["clock figures", { dim: kind !== "work" }]}>
            <span role="timer">{duration(elapsed(timer))}</span>
          </dd>
        </div>
      {/if}
    {/each}
  </dl>
  <div class="controls">{@render controls()}</div>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 10px 22px;
  }

  .name {
    flex: 1 1 240px;
    min-width: 0;
  }

  h1 {
    font-size: 19px;
    font-weight: 650;
    line-height: 25px;
  }

  dl {
    display: flex;
    gap: 20px;
  }

  dl > div {
    display: flex;
    flex-direction: column-reverse;
  }

  dt {
    display: flex;
    align-items: center;
    gap: 5px;
    color: var(--dim);
    font-size: 11px;
    line-height: 18px;
    white-space: nowrap;
  }

  dt i {
    width: 9px;
    height: 9px;
    border-radius: 2px;
  }

  dd {
    width: 4.6em;
    height: 25px;
    font-size: 17px;
    font-weight: 600;
    line-height: 25px;
  }

  dd > [role="timer"] {
    left: 0;
    text-align: left;
  }

  .controls {
    display: flex;
    gap: 6px;
    margin-left: auto;
  }
</style>
