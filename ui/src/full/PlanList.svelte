<!-- Live plans and the history. Only the entries in view exist, so its length costs nothing. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import { stepped } from "../shared/keys";
  import Mark from "../shared/Mark.svelte";
  import { paintNow } from "../shared/paint";
  import { duration, elapsed } from "../shared/time";
  import type { PlanId, Row } from "../types";
  import { ENTRY_HEIGHT, layOut } from "./entries";
  import type { History } from "./history.svelte";

  interface Props {
    live: Row[];
    history: History;
    query: string;
    change: number;
    selected?: PlanId;
    select: (plan: PlanId) => void;
  }
  const { live, history, query, change, selected, select }: Props = $props();

  /** Entries drawn beyond each edge, and plans read ahead of the last one drawn. */
  const SPARE = 12;
  const AHEAD = 50;

  let list: HTMLElement;
  let scrolled = $state(0);
  let height = $state(0);
  let visited = $state<string>();

  const answered = $derived(history.query);
  const slots = $derived(layOut(live, history.plans, Boolean(answered)));
  const firstBelow = (y: number) => slots.findLastIndex(({ top }) => top < y) + 1;
  const from = $derived(Math.max(0, firstBelow(scrolled) - SPARE));
  const to = $derived(firstBelow(scrolled + height) + SPARE);
  const drawn = $derived(slots.slice(from, to).map((slot) => ({ ...slot, ...slot.entry() })));
  const isDrawn = (key?: string) => drawn.some((entry) => entry.key === key);
  // The list is one Tab stop, as nobody could tab through thousands of plans.
  const stop = $derived([visited, selected].find(isDrawn) ?? drawn[0]?.key);

  // Live rows come with each snapshot. The history is read 200 ms later, so that the open plan is drawn first.
  let followed = $state(untrack(() => change));
  const isBehind = $derived(followed !== change);
  $effect(() => {
    if (isBehind) setTimeout(() => (followed = change), 200);
  });

  $effect(() => {
    const wanted = [query, followed, drawn[0]?.index ?? 0, (drawn.at(-1)?.index ?? 0) + AHEAD] as const;
    untrack(() => void history.show(...wanted));
  });

  $effect(() => {
    if (answered === undefined) return;
    list.scrollTop = scrolled = 0;
    paintNow();
  });

  export async function focusEntry(index: number) {
    const slot = slots[index];
    if (!slot) return;
    if (index < from || index >= to) list.scrollTop = scrolled = slot.top;
    await tick();
    list.querySelectorAll("button")[index - from]?.focus();
  }

  export function firstPlan(): PlanId | undefined {
    return slots.find((slot) => slot.entry().plan)?.entry().plan;
  }

  function move(event: KeyboardEvent, index: number) {
    const next = stepped(event.key, index, slots.length);
    if (next === undefined) return;
    event.preventDefault();
    void focusEntry(next);
  }
</script>

<div class="list" bind:this={list} bind:clientHeight={height} onscroll={() => (scrolled = list.scrollTop)}>
  <ul aria-label="Plans" style:height="{(slots.at(-1)?.top ?? -ENTRY_HEIGHT) + ENTRY_HEIGHT}px">
    {#each drawn as { key, top, heading, plan, look, label, name, about, progress, work, unseen }, index (key)}
      <li style:top="{top}px" style:height="{ENTRY_HEIGHT}px" data-plan={plan} data-look={look}>
        {#if heading}<h2 class="caption">{heading}</h2>{/if}
        <button
          tabindex={key === stop ? 0 : -1}
          aria-current={plan !== undefined && plan === selected}
          aria-disabled={!plan}
          onclick={() => plan && select(plan)}
          onfocus={() => (visited = key)}
          onkeydown={(event) => move(event, from + index)}
        >
          <Mark {look} {label} />
          <span class={["name one-line", { dim: !plan, unseen }]} dir="auto" title={name}>{name}</span>
          <span class="small dim figures">{work ? duration(elapsed(work)) : progress}</span>
          <span class="about small one-line">{about}</span>
          {#if unseen}<span class="new small">Unseen</span>{/if}
        </button>
      </li>
    {/each}
  </ul>
  <p class="empty dim whole" role="status">{history.failure || (answered && !slots.length ? "No plan matches" : "")}</p>
</div>

<style>
  .list {
    flex: 1;
    min-height: 0;
    padding: 0 8px;
    overflow-y: auto;
    overflow-anchor: none;
  }

  ul {
    position: relative;
  }

  li {
    position: absolute;
    width: 100%;
  }

  h2 {
    position: absolute;
    bottom: calc(100% + 4px);
    left: 10px;
  }

  button {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-content: center;
    align-items: center;
    gap: 0 7px;
    width: 100%;
    height: calc(100% - 2px);
    padding: 0 9px 0 8px;
    border-radius: 8px;
    scroll-margin-top: 32px;
  }

  button[aria-disabled="true"] {
    cursor: default;
  }

  button[aria-disabled="false"]:hover {
    background: var(--hover);
  }

  button[aria-disabled][aria-current="true"] {
    background: var(--blue-wash);
  }

  .name {
    font-weight: 500;
  }

  .unseen {
    font-weight: 650;
  }

  .small {
    font-size: 11px;
    text-align: right;
  }

  .about {
    grid-column: 2 / -1;
    color: var(--dim);
    text-align: left;
  }

  .about:has(+ .new) {
    grid-column: 2;
  }

  :is([data-look="needs_you"], [data-look="blocked"]) .about,
  .new {
    color: var(--accent);
    font-weight: 600;
  }

  .empty:not(:empty) {
    padding: 12px 10px;
  }
</style>
