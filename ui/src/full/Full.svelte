<script lang="ts">
  import { tick } from "svelte";
  import { beforeClosing, followPlace, followSnapshot } from "../back-end/tauri";
  import Announcer from "../shared/Announcer.svelte";
  import { unsaved } from "../shared/drafts";
  import Icon from "../shared/Icon.svelte";
  import { isTyping } from "../shared/keys";
  import { applyTheme } from "../shared/theme";
  import type { Place, PlanId, Snapshot } from "../types";
  import AgentsPage from "./AgentsPage.svelte";
  import { History } from "./history.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import PlanPage from "./PlanPage.svelte";
  import SettingsPage from "./SettingsPage.svelte";
  import Sidebar from "./Sidebar.svelte";
  import Toast from "./Toast.svelte";

  const history = new History();
  let snapshot = $state.raw<Snapshot>();
  let place = $state.raw<Place>();
  /** In a narrow window the side list and the page take turns. */
  let listInFront = $state(false);
  let keysShown = $state(false);
  let sidebar = $state<Sidebar>();
  let deleted = $state<PlanId>();
  const live = $derived(snapshot ? [...snapshot.board.rows, ...snapshot.board.folded] : []);

  function go(next: Place) {
    [place, listInFront] = [next, false];
  }

  void followPlace(go);
  void followSnapshot((next) => {
    snapshot = next;
    applyTheme(next.settings.theme);
  });

  // The start page settles on one plan, so that a change of order never swaps the page under the user.
  $effect(() => {
    if (place?.page !== "start") return;
    const plans = [...live.map((row) => row.plan), ...history.plans.slice(0, 2)];
    const plan = plans.find((plan) => plan && plan.id !== deleted)?.id;
    if (plan) place = { page: "plan", plan };
  });

  const hasUnsaved = $derived(unsaved.size > 0);
  const saveAll = async () => (await Promise.all([...unsaved].map((save) => save()))).every(Boolean);
  $effect(() => (hasUnsaved ? beforeClosing(saveAll) : undefined));

  function leaveDeleted(plan: PlanId) {
    deleted = plan;
    go({ page: "start" });
  }

  async function onkeydown(event: KeyboardEvent) {
    const held = event.ctrlKey || event.metaKey;
    if (!held && isTyping(event)) return;
    if (event.key === "?") keysShown = true;
    if (event.key !== (held ? "f" : "/")) return;
    event.preventDefault();
    listInFront = true;
    await tick();
    sidebar?.focusSearch();
  }

  /** The web view's own menu is of use for text. Elsewhere it offers Reload, which would lose drafts. */
  function oncontextmenu(event: MouseEvent) {
    if (!isTyping(event) && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window {onkeydown} {oncontextmenu} />

{#if snapshot && place}
  <div class={["window", { "list-in-front": listInFront }]}>
    <nav aria-label="Plans and pages">
      <div class="turn">
        <button class="menu-item" aria-expanded={listInFront} onclick={() => (listInFront = !listInFront)}>
          <Icon name={listInFront ? "close" : "list"} />All plans
        </button>
      </div>
      <div class="side">
        <Sidebar bind:this={sidebar} {snapshot} {live} {history} {place} {go} showKeys={() => (keysShown = true)} />
      </div>
      <Announcer rows={live} />
    </nav>
    <main>
      {#if snapshot.error}<p class="problem whole" role="alert">{snapshot.error.message}</p>{/if}
      {#if place.page === "plan"}
        {#key place.plan}<PlanPage plan={place.plan} {snapshot} {go} deleted={leaveDeleted} />{/key}
      {:else if place.page === "agents"}
        <AgentsPage />
      {:else if place.page === "settings"}
        <SettingsPage {snapshot} />
      {:else if history.query !== undefined}
        <div class="welcome">
          <h1>No plan yet</h1>
          <p class="dim">When an agent makes a plan, it appears here and in the compact window.</p>
          <button class="button primary" onclick={() => go({ page: "agents" })}>Connect an agent</button>
        </div>
      {/if}
      <Toast />
    </main>
  </div>
  {#if keysShown}<KeysDialog close={() => (keysShown = false)} />{/if}
{/if}

<style>
  .window {
    display: flex;
    height: 100vh;
    overflow: hidden;
  }

  nav,
  .side,
  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  nav {
    flex: 0 0 248px;
    border-right: 1px solid var(--line);
    background: var(--side);
  }

  main :global(.problem) {
    padding: 10px 14px;
    background: var(--red-wash);
    color: var(--red);
  }

  .turn {
    display: none;
    padding: 5px 8px;
  }

  .welcome {
    display: grid;
    justify-items: center;
    gap: 10px;
    margin: auto;
    padding: 24px;
    text-align: center;
  }

  h1 {
    font-size: 19px;
  }

  @media (width < 700px) {
    .window {
      flex-direction: column;
    }

    nav {
      flex: none;
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }

    .turn {
      display: block;
    }

    .list-in-front nav {
      flex: 1;
    }

    .list-in-front main,
    .window:not(.list-in-front) .side {
      display: none;
    }
  }
</style>
