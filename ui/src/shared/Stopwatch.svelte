<script lang="ts">
  import type { Timer } from "../types";
  import { elapsed, stopwatch } from "./time";

  const { timer }: { timer: Timer | null } = $props();
</script>

{#if timer}
  <span role="timer" class={["figures", { dim: timer.since === null }]}>{stopwatch(elapsed(timer))}</span>
{/if}
