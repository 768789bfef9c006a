<script lang="ts">
  import { icons, type IconName } from "./icons";

  const { name }: { name: IconName } = $props();
</script>

<svg viewBox="0 0 16 16" aria-hidden="true"><path d={icons[name]} /></svg>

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
</style>
