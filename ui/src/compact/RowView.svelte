<!-- One session or plan, with whatever has been opened beneath it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../shared/Icon.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import { spoken } from "../shared/time";
  import { whereabouts } from "../shared/words";
  import type { Row, SessionId } from "../types";
  import type { Panel } from "./panel";
  import RowDetails from "./RowDetails.svelte";
  import RowPeek from "./RowPeek.svelte";
  import Strip from "./Strip.svelte";

  interface Props {
    row: Row;
    panel: Panel | null;
    /** Opens that panel, or closes it if it is open. */
    toggle: (panel: Panel) => void;
    menu?: Snippet;
    cancelNudge?: (session: SessionId) => unknown;
  }
  const { row, panel, toggle, menu, cancelNudge }: Props = $props();

  const { session, plan, task } = $derived(row);
  const status = $derived([spoken(row.status), ...row.remarks].filter(Boolean).join(" · "));
  const place = $derived(whereabouts(session));
  let element: HTMLElement;

  function openMenu(event: MouseEvent) {
    if (!menu) return;
    event.preventDefault();
    toggle("menu");
  }

  function closeOnEscape({ key }: KeyboardEvent) {
    if (key !== "Escape" || !panel) return;
    element.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    toggle(panel);
  }
</script>

<svelte:window onkeydown={closeOnEscape} />

<li bind:this={element} data-row={row.key} data-tone={row.tone} oncontextmenu={openMenu}>
  <Strip look={row.tone} segments={plan?.segments}>
    <button class="words" aria-expanded={panel === "details"} onclick={() => toggle("details")}>
      <span class="first">
        {#if task}<span class="number">T{task.id}</span>{/if}
        <span class={["one-line", { dim: !plan }]} dir="auto">{row.headline}</span>
      </span>
      <span class="second">
        {#if status}<span class="status one-line figures">{status}</span>{/if}
        {#if place}<span class="place one-line"><bdi>{place}</bdi></span>{/if}
        {#if session}<span class="host one-line"><bdi>{session.host}</bdi></span>{/if}
      </span>
    </button>
    {#if session && session.nudge_at !== null && cancelNudge}
      <button class="button small" onclick={() => cancelNudge(session.id)}>Cancel</button>
    {:else}
      {#if session?.keep_going}
        <span class="keeps-going" role="img" aria-label="Keep going is on" title="Keep going is on">
          <Icon name="loop" />
        </span>
      {/if}
      <Stopwatch timer={row.timer} />
    {/if}
    {#if plan}
      <button
        class="button small count figures"
        aria-label="{plan.progress} done. {plan.peek.is_history ? 'History' : 'Queue'}"
        aria-expanded={panel === "peek"}
        onclick={() => toggle("peek")}
      >
        {plan.progress}
      </button>
    {/if}
    {#if menu}
      <button class="icon-button" aria-label="Menu" aria-expanded={panel === "menu"} onclick={() => toggle("menu")}>
        <Icon name="more" />
      </button>
    {/if}
  </Strip>
  {#if panel === "details"}
    <RowDetails {row} {status} />
  {:else if panel === "peek" && plan}
    <RowPeek peek={plan.peek} work={plan.work} />
  {:else if panel === "menu"}
    {@render menu?.()}
  {/if}
</li>

<style>
  .first {
    display: flex;
    gap: 6px;
  }

  .number {
    color: var(--dim);
    font-weight: 400;
  }

  .second {
    display: flex;
    overflow: hidden;
  }

  .second > * + *::before {
    content: "·";
    margin: 0 4px;
  }

  /* When room runs out the host goes first, then the end of the status. The folder tells rows apart. */
  .host {
    flex-shrink: 100000;
  }

  .place {
    flex: none;
    max-width: 62%;
  }

  :is([data-tone="needs_you"], [data-tone="blocked"]) .status {
    color: var(--tone);
    font-weight: 600;
  }

  :is([data-tone="needs_you"], [data-tone="blocked"]) .place {
    max-width: 34%;
  }

  .keeps-going {
    --icon: 13px;
    display: flex;
    color: var(--dim);
  }

  .count {
    min-width: 42px;
    margin-left: 3px;
    padding: 0 6px;
    color: var(--dim);
    font-weight: 400;
  }

  .icon-button {
    width: 24px;
    margin-left: -3px;
  }
</style>
