<script lang="ts">
  import { perform } from "../back-end/tauri";
  import Icon from "../shared/Icon.svelte";
  import type { Board, SessionId } from "../types";
  import type { Panel } from "./panel";
  import RowMenu from "./RowMenu.svelte";
  import RowView from "./RowView.svelte";
  import { Attempt } from "../shared/attempt.svelte";
  import Outcome from "../shared/Outcome.svelte";
  import { inOrder, keepPlaces, type RowSlot } from "./steady";

  /** While `held`, which is while the pointer is over the window, rows change in place but do not move. */
  const { board, held }: { board: Board; held: boolean } = $props();

  let unfolded = $state(false);
  let opened = $state<{ key: string; panel: Panel } | null>(null);
  const cancelling = new Attempt();

  let last: { above: RowSlot[]; below: RowSlot[] } = { above: [], below: [] };
  const { above, below } = $derived.by(() => {
    const folded = unfolded ? board.folded : [];
    if (!held) return (last = { above: inOrder(board.rows), below: inOrder(folded) });
    const all = [...board.rows, ...board.folded];
    const outside = (slots: RowSlot[]) => (row: { key: string }) => !slots.some((slot) => slot.row.key === row.key);
    const lower = unfolded ? last.below : [];
    const upper = keepPlaces(last.above, board.rows.filter(outside(lower)), all);
    return (last = { above: upper, below: keepPlaces(lower, folded.filter(outside(upper)), all) });
  });

  function toggle(key: string, panel: Panel) {
    opened = opened?.key === key && opened.panel === panel ? null : { key, panel };
  }

  const cancelNudge = (session: SessionId) => cancelling.run(() => perform({ type: "cancel_nudge", session }));
</script>

{#snippet list(slots: RowSlot[], label: string)}
  <ul aria-label={label}>
    {#each slots as { row, gone } (row.key)}
      {#if gone}
        <li class="gone dim one-line"><bdi>{row.plan?.name ?? row.session?.host}</bdi> has left the list</li>
      {:else}
        <RowView
          {row}
          panel={opened?.key === row.key ? opened.panel : null}
          toggle={(panel) => {
            toggle(row.key, panel);
          }}
          {cancelNudge}
        >
          {#snippet menu(close)}<RowMenu {row} {close} />{/snippet}
        </RowView>
      {/if}
    {/each}
  </ul>
{/snippet}

{#if above.length > 0}{@render list(above, "Agents")}{/if}
{#if board.folded.length > 0}
  <button class="fold dim" aria-expanded={unfolded} onclick={() => (unfolded = !unfolded)}>
    <Icon name={unfolded ? "up" : "down"} /><span class="one-line">{board.folded_label}</span>
  </button>
{/if}
{#if below.length > 0}{@render list(below, "Folded agents")}{/if}
{#if cancelling.failed}<div class="panel"><Outcome of={cancelling} /></div>{/if}

<style>
  .gone {
    height: 44px;
    padding: 0 12px 0 36px;
    border-bottom: 1px solid var(--line);
    font-size: 12px;
    line-height: 42px;
  }

  .fold {
    --icon: 12px;
    display: flex;
    align-items: center;
    gap: 11px;
    width: 100%;
    height: 24px;
    padding: 0 13px;
    font-size: 11px;
  }

  .fold:hover {
    background: var(--hover);
  }
</style>
