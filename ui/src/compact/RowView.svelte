<!-- One session or plan, with whatever has been opened beneath it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../shared/Icon.svelte";
  import Stopwatch from "../shared/Stopwatch.svelte";
  import { phraseText } from "../shared/time";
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
    /** It is given a function that closes it. */
    menu?: Snippet<[() => void]>;
    cancelNudge?: (session: SessionId) => unknown;
  }
  const { row, panel, toggle, menu, cancelNudge }: Props = $props();

  const { session, plan, task, location } = $derived(row);
  const status = $derived([phraseText(row.status), ...row.remarks].filter(Boolean).join(" · "));
  const dot = (before?: string) => (before ? "\u00a0· " : "");
  let element: HTMLElement | undefined;

  function openMenu(event: MouseEvent) {
    if (!menu) return;
    event.preventDefault();
    toggle("menu");
  }

  function close() {
    if (!panel) return;
    element?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    toggle(panel);
  }
</script>

<svelte:window onkeydown={({ key }) => key === "Escape" && close()} />

<li bind:this={element} data-row={row.key} data-state={row.state} oncontextmenu={openMenu}>
  <Strip look={row.state} segments={plan?.segments}>
    <button class="words" aria-expanded={panel === "details"} onclick={() => toggle("details")}>
      <span class="first">
        {#if task}<span class="number">T{task.id}</span>{/if}
        <span class={["one-line", { dim: !plan }]} dir="auto">{row.headline}</span>
      </span>
      <span class="second">
        <span class="vital">
          {#if status}<span class="status one-line figures">{status}</span>{/if}
          {#if location}<span class="one-line">{dot(status)}<bdi>{location.name}</bdi></span>{/if}
        </span>
        {#if location?.branch}<span class="branch one-line">&nbsp;(<bdi>{location.branch}</bdi>)</span>{/if}
        {#if session}<span class="one-line">{dot(status || location?.name)}<bdi>{session.host}</bdi></span>{/if}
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
    {@render menu?.(close)}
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

  /* As room runs out the host wraps out of sight, then the branch, and then the longer of the rest is cut. */
  .second {
    display: flex;
    flex-wrap: wrap;
    height: 15px;
    overflow: hidden;
  }

  .vital {
    display: grid;
    grid-auto-flow: column;
    max-width: 100%;
  }

  .branch {
    flex: 1 1 44px;
    max-width: max-content;
  }

  :is([data-state="needs_you"], [data-state="blocked"]) .status {
    color: var(--accent);
    font-weight: 600;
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
