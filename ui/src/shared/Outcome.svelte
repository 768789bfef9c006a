<script lang="ts">
  import type { Attempt } from "./attempt.svelte";

  const { of }: { of: Attempt } = $props();
</script>

<div role="status">
  {#if of.words}<p class={["outcome whole", { failure: of.failed }]}>{of.words}</p>{/if}
</div>
