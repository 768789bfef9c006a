<!-- Shows the text that was stored while the user typed theirs, and asks which to keep. -->
<script lang="ts">
  const { stored, replace, discard }: { stored: string; replace: () => void; discard: () => void } = $props();

  // WebKit on macOS gives a clicked button no focus, so the click would count as leaving the field.
  const onmousedown = (event: Event) => event.preventDefault();
</script>

<div class="conflict">
  <div role="alert">
    <p class="what">{stored ? "Changed while you were typing, to:" : "Erased while you were typing."}</p>
    {#if stored}<p class="whole" dir="auto">{stored}</p>{/if}
  </div>
  <div class="choices">
    <button class="button small" {onmousedown} onclick={replace}>Replace with mine</button>
    <button class="button small" {onmousedown} onclick={discard}>Discard mine</button>
  </div>
</div>

<style>
  .conflict {
    margin: 8px 0 4px;
    padding: 7px 9px 9px;
    border: 1px solid var(--amber);
    border-radius: 7px;
    background: var(--ground);
    font-size: 12.5px;
    font-weight: 400;
  }

  .what {
    color: var(--amber);
    font-weight: 600;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
    margin-top: 7px;
  }
</style>
