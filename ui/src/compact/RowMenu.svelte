<script lang="ts">
  import { perform, hideCompact, openFull } from "../back-end/tauri";
  import { Attempt } from "../shared/attempt.svelte";
  import Icon from "../shared/Icon.svelte";
  import { arrowKeys } from "../shared/keys";
  import Outcome from "../shared/Outcome.svelte";
  import SessionMenu from "../shared/SessionMenu.svelte";
  import Switch from "../shared/Switch.svelte";
  import type { Route, Row } from "../types";
  import { getTroubleCount } from "./context";

  /** With no row it is the menu of the window alone. */
  const { row, close }: { row?: Row; close: () => void } = $props();

  const session = $derived(row?.session);
  const plan = $derived(row?.plan?.id ?? null);
  const route: Route = $derived(plan ? { page: "plan", plan } : { page: "start" });
  const troubles = getTroubleCount();
  const attempt = new Attempt();

  /** The menu stays open only if there is an outcome to show. */
  async function choose(work: () => Promise<unknown>) {
    await attempt.run(work);
    if (!attempt.words) close();
  }
</script>

<div class="panel" role="group" aria-label="Menu" {@attach arrowKeys}>
  <div class="items">
    <button class="menu-item" onclick={() => choose(() => openFull(route))}>
      <Icon name="expand" />Open full window
    </button>
    {#if session}
      <SessionMenu {session} folder={row?.location?.path} {choose} />
      <button class="menu-item" onclick={() => choose(() => perform({ type: "dismiss", session: session.id, plan }))}>
        <Icon name="close" />Dismiss row
      </button>
    {/if}
    <button class="menu-item" onclick={() => choose(hideCompact)}><Icon name="hide" />Hide window</button>
  </div>
  {#if session && session.keep_going !== null}
    <div class="menu-item">
      <Icon name="loop" />
      <Switch
        label="Keep this agent going"
        on={session.keep_going}
        set={(on) => attempt.run(() => perform({ type: "keep_going", session: session.id, on }))}
      />
    </div>
  {/if}
  {#if troubles() > 0}
    <button class="menu-item failure" onclick={() => choose(() => openFull({ page: "settings" }))}>
      <Icon name="settings" />{troubles() === 1 ? "1 problem" : `${troubles()} problems`} in Settings
    </button>
  {/if}
  <Outcome of={attempt} />
</div>

<style>
  .items {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
  }
</style>
