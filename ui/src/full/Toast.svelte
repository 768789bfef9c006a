<script lang="ts">
  import Icon from "../shared/Icon.svelte";
  import Mark from "../shared/Mark.svelte";
  import { toast } from "./toast.svelte";
  import { typingGuard } from "./typing-guard.svelte";

  const { words, failed, button } = $derived({ ...toast.message });
</script>

<div class="foot" role="status">
  {#if typingGuard.dropping}
    <div class="toast">
      <p>No field has the cursor, so typing is ignored. <kbd>Esc</kbd> turns shortcuts back on.</p>
    </div>
  {/if}
  {#if words}
    <div class="toast">
      {#if failed}<Mark look="blocked" label="Failed" />{/if}
      <div class="body">
        <p class="whole">{words}</p>
        {#if button}<button class="button small" onclick={button.run}>{button.label}</button>{/if}
      </div>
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
    flex-direction: column;
    align-items: center;
    gap: 6px;
    pointer-events: none;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: min(560px, 100%);
    padding: 6px 6px 6px 14px;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--ground);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }

  .body {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 8px;
    min-width: 0;
  }

  .button {
    flex: initial;
    white-space: normal;
  }

  p {
    margin-right: 6px;
  }
</style>
