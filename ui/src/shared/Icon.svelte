<script lang="ts">
  import { icons, type IconName } from "./icons";

  const { name }: { name: IconName | "more" } = $props();
</script>

{#if name === "more"}
  <!-- Drawn in CSS like the marks, so that the compact window needs no SVG code (2 MiB) until a menu opens. -->
  <i></i>
{:else}
  <svg viewBox="0 0 16 16" aria-hidden="true"><path d={icons[name]} /></svg>
{/if}

<style>
  svg {
    flex: none;
    width: var(--icon, 15px);
    height: var(--icon, 15px);
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  i {
    width: 4px;
    height: 12px;
    background: radial-gradient(circle, currentColor 1px, transparent 1.5px) 0 0 / 4px 4px;
    forced-color-adjust: none;
  }
</style>
