<!-- Hidden from screen readers, as the count beside it says the same. -->
<script lang="ts">
  import type { Segment } from "../types";

  const { segments, abandoned }: { segments: Segment[]; abandoned?: boolean } = $props();
</script>

<div class={["segments", { dense: segments.length > 30 }]} aria-hidden="true">
  {#each segments as { status, tasks }, index (index)}
    <i data-look={abandoned && status === "active" ? "stopped" : status} style:flex-grow={tasks > 1 ? tasks : null}></i>
  {/each}
</div>

<style>
  .segments {
    display: flex;
    gap: 2px;
    height: var(--thickness, 2px);
    overflow: hidden;
  }

  .dense {
    gap: 1px;
  }

  i {
    /* Set inline only where it differs: inline styles on short-lived rows make WebKitGTK 2.50's memory grow. */
    flex-grow: 1;
    min-width: 1px;
    border-radius: 2px;
    background: var(--accent);
  }

  i[data-look="queued"] {
    background: var(--edge);
    opacity: 0.65;
  }
</style>
