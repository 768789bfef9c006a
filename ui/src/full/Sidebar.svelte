<script lang="ts">
  import { perform } from "../back-end/tauri";
  import Icon from "../shared/Icon.svelte";
  import { isComposing } from "../shared/keys";
  import { troublesOf } from "../shared/troubles";
  import type { Route, Row, Snapshot } from "../types";
  import type { History } from "./history.svelte";
  import PlanList from "./PlanList.svelte";
  import { toast } from "./toast.svelte";

  interface Props {
    snapshot: Snapshot;
    live: Row[];
    history: History;
    route: Route;
    go: (route: Route) => void;
    showKeys: () => void;
  }
  const { snapshot, live, history, route, go, showKeys }: Props = $props();

  let query = $state("");
  let input: HTMLInputElement;
  let list: PlanList;
  const troubles = $derived(troublesOf(snapshot).length);
  const { unseen } = $derived(snapshot.board);

  export function focusSearch() {
    input.focus();
    input.select();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const plan = event.key === "Enter" && list.firstPlan();
    if (plan) go({ page: "plan", plan });
    else if (event.key === "ArrowDown") void list.focusEntry(0);
    else if (event.key === "Escape") query = "";
    else return;
    event.preventDefault();
  }
</script>

<div class="search">
  <Icon name="search" />
  <input
    class="field"
    type="search"
    dir="auto"
    aria-label="Search plans"
    placeholder="Search plans"
    bind:this={input}
    bind:value={query}
    {onkeydown}
  />
  {#if !query}<kbd aria-hidden="true">/</kbd>{/if}
</div>
<PlanList
  bind:this={list}
  {live}
  {history}
  query={query.trim()}
  change={snapshot.change}
  selected={route.page === "plan" ? route.plan : undefined}
  select={(plan) => go({ page: "plan", plan })}
/>
{#if unseen > 0}
  <p class="unseen dim">
    {unseen > 99 ? "99+" : unseen} finished unseen
    <button class="button small" onclick={() => toast.attempt(() => perform({ type: "seen", plan: null }))}>
      Mark seen
    </button>
  </p>
{/if}
<div class="pages">
  <button class="menu-item" aria-current={route.page === "agents"} onclick={() => go({ page: "agents" })}>
    <Icon name="agents" />Agents
  </button>
  <button class="menu-item" aria-current={route.page === "settings"} onclick={() => go({ page: "settings" })}>
    <Icon name="settings" />Settings
    {#if troubles > 0}<span class="troubles">{troubles}<span class="spoken-only"> to fix</span></span>{/if}
  </button>
  <button class="icon-button" aria-label="Keys" title="Keys (?)" onclick={showKeys}>?</button>
</div>

<style>
  .search {
    position: relative;
    display: flex;
    align-items: center;
    margin: 14px 10px 2px;
    color: var(--dim);
  }

  .search > :global(svg) {
    position: absolute;
    left: 8px;
  }

  input {
    padding-left: 29px;
    color: var(--text);
    appearance: none;
  }

  kbd {
    position: absolute;
    right: 7px;
    pointer-events: none;
  }

  .unseen {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 8px 10px 8px 18px;
    font-size: 12px;
  }

  .pages {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 7px 8px;
    border-top: 1px solid var(--line);
  }

  .menu-item {
    gap: 6px;
    width: auto;
  }

  .menu-item[aria-current="true"] {
    background: var(--blue-wash);
  }

  .icon-button {
    margin-left: auto;
  }

  .troubles {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--red);
    color: var(--ground);
    font-size: 11px;
    font-weight: 600;
  }
</style>
