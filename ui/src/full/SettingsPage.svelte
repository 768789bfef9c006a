<script lang="ts">
  import { resetPosition, setStartAtLogin } from "../back-end/tauri";
  import Switch from "../shared/Switch.svelte";
  import { troublesOf } from "../shared/troubles";
  import type { Snapshot } from "../types";
  import Setting from "./Setting.svelte";
  import { groups, keys, settings, valueOf } from "./settings";
  import Sheet from "./Sheet.svelte";
  import { toast } from "./toast.svelte";

  const { snapshot }: { snapshot: Snapshot } = $props();

  const troubles = $derived(troublesOf(snapshot));
  const reset = () => resetPosition().then(() => "The window is back in its first place");
</script>

<Sheet title="Settings" lead="Kept in config.toml. Changes apply at once.">
  {#each troubles as trouble, index (index)}<p class="problem whole" role="alert">{trouble}</p>{/each}
  {#each groups as group (group)}
    <section aria-label={group}>
      <h2 class="caption">{group}</h2>
      <div class="box">
        {#each keys.filter((key) => settings[key][0] === group) as key (key)}
          <Setting {key} value={valueOf(snapshot.settings, key)} />
        {/each}
        {#if group === "Compact window"}
          <div class="line">
            <Switch
              label="Start at login"
              on={snapshot.start_at_login}
              set={(on) => toast.attempt(() => setStartAtLogin(on))}
            />
          </div>
          <div class="line">
            Position <button class="button" onclick={() => toast.attempt(reset)}>Reset position</button>
          </div>
        {/if}
      </div>
    </section>
  {/each}
</Sheet>

<style>
  h2 {
    padding: 4px 2px 6px;
  }

  .problem {
    border-radius: 10px;
  }

  .line {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 44px;
  }
</style>
