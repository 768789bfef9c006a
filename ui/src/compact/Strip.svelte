<!-- The 44 px frame that every row shares: a mark, two lines of text, and controls. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Mark from "../shared/Mark.svelte";
  import Segments from "../shared/Segments.svelte";
  import type { Segment, Status, RowState } from "../types";

  const { look, segments, children }: { look: RowState | Status; segments?: Segment[]; children: Snippet } = $props();
</script>

<div class="strip" data-look={look}>
  <Mark {look} beating={look === "working"} />
  {@render children()}
  <div class="foot">
    {#if segments}<Segments {segments} />{/if}
  </div>
</div>

<style>
  .strip {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    height: 44px;
    padding: 0 5px 2px 11px;
    /* So that a timer's tick repaints only this row. */
    contain: strict;
  }

  .strip[data-look="needs_you"] {
    background: var(--violet-wash);
  }

  .strip[data-look="blocked"] {
    background: var(--red-wash);
  }

  .foot {
    position: absolute;
    inset: auto 1px 1px;
  }

  .foot:not(:has(*)) {
    inset: auto 0 0;
    border-top: 1px solid var(--line);
  }

  .strip :global(.words) {
    display: grid;
    flex: 1;
    align-content: center;
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
    height: 38px;
    padding: 0 3px;
    border-radius: 5px;
  }

  .strip :global(.first) {
    font-weight: 600;
    line-height: 18px;
  }

  .strip :global(.second) {
    color: var(--dim);
    font-size: 11px;
    line-height: 15px;
  }
</style>
