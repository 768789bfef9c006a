<script lang="ts">
  import { connect, detail, events, requestMode, type DisplayMode, type HostContext } from "../back-end/mcp-apps";
  import PlanView from "../plan/PlanView.svelte";
  import Announcer from "../shared/Announcer.svelte";
  import { Attempt } from "../shared/attempt.svelte";
  import { SECOND } from "../shared/clock.svelte";
  import Icon from "../shared/Icon.svelte";
  import Outcome from "../shared/Outcome.svelte";
  import { Loader } from "../shared/loader.svelte";
  import { applyTheme } from "../shared/theme";
  import type { PlanDetail, PlanId } from "../types";
  import Glance from "./Glance.svelte";

  /** A finished plan is still watched, as adding a task revives it. */
  const PAUSE = { live: SECOND, finished: 10 * SECOND };
  const modeNames: Record<DisplayMode, string> = {
    inline: "in the chat",
    pip: "in picture-in-picture",
    fullscreen: "full screen",
  };
  const modeButtons = [
    { wanted: "pip", label: "Picture in picture", icon: "pip" },
    { wanted: "fullscreen", label: "Full screen", icon: "expand" },
  ] as const;

  const loader = new Loader<PlanDetail>();
  const attempt = new Attempt();
  let plan = $state<PlanId>();
  let host = $state.raw<HostContext>({});
  let full = $state(false);
  let inView = $state(true);
  let visibility = $state<DocumentVisibilityState>();

  const mode = $derived(host.displayMode ?? "inline");
  const offered = $derived(host.availableDisplayModes ?? []);
  const room = $derived(host.containerDimensions);
  const maxHeight = $derived(room && ("height" in room ? room.height : room.maxHeight));

  void attempt.run(() =>
    connect({
      plan: (id) => (plan = id),
      failed: (message) => (loader.failure = message),
      context(changed) {
        if (changed.displayMode && changed.displayMode !== mode) attempt.words = "";
        host = { ...host, ...changed };
      },
      closing: () => (plan = undefined),
    }),
  );

  $effect(() => applyTheme(host.theme ?? "system"));

  // A long chat holds many cards, and only those in view keep asking.
  $effect(() => {
    const id = plan;
    if (!id || visibility === "hidden" || !inView) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let watching = true;
    const look = async () => {
      await loader.refresh(() => detail(id));
      const finished = loader.value?.row.plan?.status !== "active";
      if (watching) timer = setTimeout(look, finished || loader.failure ? PAUSE.finished : PAUSE.live);
    };
    void look();
    return () => {
      watching = false;
      clearTimeout(timer);
    };
  });

  function watchView(card: HTMLElement) {
    const observer = new IntersectionObserver((changes) => (inView = changes.at(-1)?.isIntersecting ?? true));
    observer.observe(card);
    return () => observer.disconnect();
  }

  async function switchMode(wanted: DisplayMode) {
    const next = mode === wanted ? "inline" : wanted;
    const granted = await requestMode(next);
    host = { ...host, displayMode: granted };
    if (granted === "fullscreen") full = true;
    return `${granted === next ? "Shown" : "The host shows this"} ${modeNames[granted]}.`;
  }

  const readEvents = async () => (loader.value && plan ? events(plan) : []);
</script>

<svelte:document bind:visibilityState={visibility} />

<main data-mode={mode} style:max-height={maxHeight && `${maxHeight}px`} {@attach watchView}>
  <div class="bar">
    <svelte:element this={full ? "p" : "h1"} class="name one-line" dir="auto">
      {(!full && loader.value?.row.plan?.name) || "ToDoJo"}
    </svelte:element>
    <div class="views" role="group" aria-label="View">
      <button class="button small" aria-pressed={!full} onclick={() => (full = false)}>Compact</button>
      <button class="button small" aria-pressed={full} onclick={() => (full = true)}>Full</button>
    </div>
    {#each modeButtons as { wanted, label, icon } (wanted)}
      {#if offered.includes(wanted)}
        <button
          class="icon-button"
          aria-label={label}
          title={label}
          aria-pressed={mode === wanted}
          onclick={() => attempt.run(() => switchMode(wanted))}
        >
          <Icon name={icon} />
        </button>
      {/if}
    {/each}
  </div>
  <div class="dim"><Outcome of={attempt} /></div>
  {#if loader.failure}<p class="outcome failure whole" role="alert">{loader.failure}</p>{/if}
  {#if loader.value}
    {#if full}
      <PlanView detail={loader.value} {readEvents} />
    {:else}
      <div class="glance"><Glance detail={loader.value} /></div>
    {/if}
    <Announcer rows={[loader.value.row]} />
  {:else if !loader.failure}
    <p class="outcome dim">Waiting for the plan…</p>
  {/if}
</main>

<style>
  :global(html body) {
    background: none;
  }

  main {
    position: relative;
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--ground);
  }

  main[data-mode="fullscreen"] {
    height: 100vh;
    border: 0;
    border-radius: 0;
  }

  .bar {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 5px 6px 5px 13px;
    border-bottom: 1px solid var(--line);
    background: var(--side);
  }

  .name {
    flex: 1;
    color: var(--dim);
    font-size: 12px;
    font-weight: 600;
  }

  .views {
    display: flex;
    gap: 2px;
  }

  .views [aria-pressed="false"] {
    border-color: transparent;
    color: var(--dim);
  }

  .glance {
    overflow-y: auto;
  }

  main :global(.outcome) {
    padding: 6px 13px;
    font-size: 12px;
  }
</style>
