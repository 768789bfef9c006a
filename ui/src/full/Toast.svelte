<script lang="ts">
  import Icon from "../shared/Icon.svelte";
  import Mark from "../shared/Mark.svelte";
  import { toast } from "./toast.svelte";

  const { words, failed, undo } = $derived({ ...toast.message });
</script>

<div class="foot" role="status">
  {#if words}
    <div class="toast">
      {#if failed}<Mark look="blocked" label="Failed" />{/if}
      <p class="whole">{words}</p>
      {#if undo}<button class="button small" onclick={undo}>Undo</button>{/if}
      <button class="icon-button" aria-label="Close message" onclick={() => toast.show()}><Icon name="close" /></button>
    </div>
  {/if}
</div>

<style>
  .foot {
    position: absolute;
    z-index: 4;
    inset: auto 12px 14px;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 560px;
    padding: 6px 6px 6px 14px;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--ground);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }

  p {
    margin-right: 6px;
  }
</style>
