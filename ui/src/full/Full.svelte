<script lang="ts">
  import { tick, untrack } from "svelte";
  import { beforeClosing, followRoute, followSnapshot } from "../back-end/tauri";
  import Announcer from "../shared/Announcer.svelte";
  import { drafts, unsaved } from "../shared/drafts";
  import Icon from "../shared/Icon.svelte";
  import { isTyping } from "../shared/keys";
  import { applyTheme } from "../shared/theme";
  import type { Route, PlanId, Snapshot } from "../types";
  import AgentsPage from "./AgentsPage.svelte";
  import { History } from "./history.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import { OpenPlan } from "./open-plan";
  import PlanPage from "./PlanPage.svelte";
  import SettingsPage from "./SettingsPage.svelte";
  import Sidebar from "./Sidebar.svelte";
  import Toast from "./Toast.svelte";
  import { toast } from "./toast.svelte";

  const history = new History();
  let snapshot = $state.raw<Snapshot>();
  let route = $state.raw<Route>();
  let open = $state.raw<OpenPlan>();
  /** In a narrow window either the side list or the page is shown. */
  let listInFront = $state(false);
  let keysShown = $state(false);
  let sidebar = $state<Sidebar>();
  let deleted = $state<PlanId>();
  const live = $derived(snapshot ? [...snapshot.board.rows, ...snapshot.board.folded] : []);

  // A new route or snapshot is shown only once its plan has been read, so that the page does not flicker.
  let wanted: { route: Route; open?: OpenPlan } | undefined;
  async function navigate(next: Route) {
    const openPlan = (plan: PlanId) => (plan === open?.plan ? open : new OpenPlan(plan));
    const target = (wanted = { route: next, open: next.page === "plan" ? openPlan(next.plan) : undefined });
    await target.open?.read();
    if (target === wanted) [route, open, listInFront] = [next, target.open, false];
  }
  const go = (next: Route) => void navigate(next);

  // A snapshot also comes when only time has changed a row, as when a lease lapses.
  let latest: Snapshot;
  async function receive(next: Snapshot) {
    latest = next;
    if (!next.error) await wanted?.open?.read();
    snapshot = latest;
    applyTheme(latest.settings.theme);
  }

  void followRoute(go);
  void followSnapshot((next) => void receive(next));

  // The start page settles on one plan, so that a change of order never swaps the page under the user.
  const firstPlan = $derived(
    [...live.map((row) => row.plan), ...history.plans.slice(0, 2)].find((plan) => plan && plan.id !== deleted)?.id,
  );
  $effect(() => {
    const plan = route?.page === "start" && firstPlan;
    if (plan && wanted?.route.page === "start") untrack(() => go({ page: "plan", plan }));
  });

  const typed = () => [...drafts.values()].filter((text) => text.trim()).join(", ");
  const holdsText = $derived(unsaved.size > 0 || typed() !== "");
  let warnedOf = "";
  async function mayClose() {
    if (!(await Promise.all([...unsaved].map((save) => save()))).every(Boolean)) return false;
    // The remaining drafts are answers and new tasks, which are sent only when the user says so.
    if (!typed() || typed() === warnedOf) return true;
    warnedOf = typed();
    toast.show({ words: `Close again to discard what you have not sent: ${warnedOf}`, failed: true });
    return false;
  }
  $effect(() => (holdsText ? beforeClosing(mayClose) : undefined));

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

{#if snapshot && route}
  <div class={["window", { "list-in-front": listInFront }]}>
    <nav aria-label="Plans and pages">
      <div class="turn">
        <button class="menu-item" aria-expanded={listInFront} onclick={() => (listInFront = !listInFront)}>
          <Icon name={listInFront ? "close" : "list"} />All plans
        </button>
      </div>
      <div class="side">
        <Sidebar bind:this={sidebar} {snapshot} {live} {history} {route} {go} showKeys={() => (keysShown = true)} />
      </div>
      <Announcer rows={live} />
    </nav>
    <main>
      {#if snapshot.error}<p class="problem whole" role="alert">{snapshot.error.message}</p>{/if}
      {#if open}
        {#key open}<PlanPage {open} {snapshot} {go} deleted={leaveDeleted} />{/key}
      {:else if route.page === "agents"}
        <AgentsPage />
      {:else if route.page === "settings"}
        <SettingsPage {snapshot} />
      {:else if history.query !== undefined && !firstPlan}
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
