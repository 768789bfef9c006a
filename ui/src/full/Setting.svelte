<script lang="ts">
  import { setSetting, type SettingValue } from "../back-end/tauri";
  import Field from "../shared/Field.svelte";
  import Switch from "../shared/Switch.svelte";
  import type { Theme } from "../types";
  import { settings, type Key } from "./settings";
  import { toast } from "./toast.svelte";

  const { key, value }: { key: Key; value: unknown } = $props();

  const [, label, unit] = $derived(settings[key]);
  const themes: Record<Theme, string> = { system: "System", light: "Light", dark: "Dark" };
  const set = (value: SettingValue) => toast.attempt(() => setSetting(key, value));

  /** Text that is not a number is sent as it is, so that the store's refusal explains what is allowed. */
  function parsed(text: string): SettingValue {
    if (Array.isArray(value)) return text.split(",").flatMap((item) => item.trim() || []);
    const number = Number(text.trim() || NaN);
    return typeof value === "number" && Number.isFinite(number) ? number : text.trim();
  }
</script>

<div class="setting">
  {#if typeof value === "boolean"}
    <Switch {label} on={value} {set} />
  {:else if key === "theme" || key === "tray_theme"}
    <span class="label">{label}</span>
    <div class="themes" role="group" aria-label={label}>
      {#each Object.entries(themes) as [theme, name] (theme)}
        <button aria-pressed={value === theme} onclick={() => set(theme)}>{name}</button>
      {/each}
    </div>
  {:else}
    <span class="label">
      {label}{#if unit}<span class="dim">&nbsp;({unit})</span>{/if}
    </span>
    <div class={typeof value === "number" ? "number" : "text"}>
      <Field
        draftKey={key}
        {label}
        stored={Array.isArray(value) ? value.join(", ") : String(value)}
        placeholder={typeof value === "number" ? "" : "None"}
        save={(text) => set(parsed(text))}
      />
    </div>
  {/if}
</div>

<style>
  .setting {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
    min-height: 44px;
  }

  .label {
    flex: 1 1 130px;
  }

  .number {
    width: 76px;
  }

  .number :global(input) {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .text {
    width: 200px;
  }

  .themes {
    display: flex;
    padding: 2px;
    border: 1px solid var(--edge);
    border-radius: 8px;
    background: var(--ground);
  }

  .themes button {
    padding: 3px 11px;
    border-radius: 5px;
    outline-offset: 1px;
  }

  .themes [aria-pressed="true"] {
    background: var(--blue);
    color: var(--ground);
    font-weight: 600;
  }
</style>
