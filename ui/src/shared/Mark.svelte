<!-- A status or a tone, told apart by shape as well as by colour. -->
<script lang="ts">
  import type { Status, Tone } from "../types";
  import { now, SECOND } from "./clock.svelte";

  const { look, label, beating = false }: { look: Status | Tone; label?: string; beating?: boolean } = $props();

  const offBeat = $derived(beating && Math.floor(now() / SECOND) % 2 === 1);
</script>

<svg viewBox="0 0 16 16" data-look={look} role="img" aria-label={label} aria-hidden={!label}>
  {#if look === "active" || look === "working"}
    {#if beating}<circle class={["halo", { "off-beat": offBeat }]} cx="8" cy="8" r="7.5" />{/if}
    <circle cx="8" cy="8" r="4.5" />
  {:else if look === "queued"}
    <circle class="stroke" cx="8" cy="8" r="4.25" />
  {:else if look === "blocked"}
    <path
      fill-rule="evenodd"
      d="M7 2.3a1.15 1.15 0 0 1 2 0l5.7 10a1.15 1.15 0 0 1-1 1.7H2.3a1.15 1.15 0 0 1-1-1.7zM7.2 5.5l.2 4h1.2l.2-4zM7.2 10.6v1.6h1.6v-1.6z"
    />
  {:else if look === "completed" || look === "done"}
    <path class="stroke" d="m3.5 8.5 3 3 6-7" />
  {:else if look === "needs_you"}
    <rect x="3" y="3" width="10" height="10" rx="1.6" transform="rotate(45 8 8)" />
  {:else if look === "stopped"}
    <rect x="4" y="3.5" width="3" height="9" rx="1" />
    <rect x="9" y="3.5" width="3" height="9" rx="1" />
  {:else if look === "ended"}
    <rect x="4" y="4" width="8" height="8" rx="1.5" />
  {:else}
    <path class="stroke" d="M4.5 8h7" />
  {/if}
</svg>

<style>
  svg {
    flex: none;
    width: 16px;
    height: 16px;
    color: var(--tone);
    fill: currentColor;
  }

  .stroke {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .halo {
    fill-opacity: 0.26;
  }

  @media (prefers-reduced-motion: no-preference) {
    .off-beat {
      fill-opacity: 0.12;
    }
  }
</style>
