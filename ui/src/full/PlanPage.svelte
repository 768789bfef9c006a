<script lang="ts">
  import { untrack } from "svelte";
  import { perform, events } from "../back-end/tauri";
  import PlanView from "../plan/PlanView.svelte";
  import Icon from "../shared/Icon.svelte";
  import { isTyping } from "../shared/keys";
  import { paintNow } from "../shared/paint";
  import Switch from "../shared/Switch.svelte";
  import { visitTerminal } from "../shared/terminal";
  import type { PlanId, Request, Route, Snapshot } from "../types";
  import type { OpenPlan } from "./open-plan";
  import PlanMenu from "./PlanMenu.svelte";
  import { toast } from "./toast.svelte";

  interface Props {
    /** The page is made anew for each plan. */
    open: OpenPlan;
    snapshot: Snapshot;
    go: (route: Route) => void;
    deleted: (plan: PlanId) => void;
  }
  const { open, snapshot, go, deleted }: Props = $props();

  const change = $derived(snapshot.change);
  const detail = $derived(open.value);
  const row = $derived(detail?.row);
  const session = $derived(row?.session);
  const ask = (request: Request) => toast.attempt(() => perform(request));
  let page: HTMLElement;

  $effect(() => {
    if (open.value) paintNow();
  });

  function readEvents() {
    void change;
    return events(open.plan);
  }

  // The window may be behind others, so a plan that finishes in it is seen only after a click or a key.
  let seenAt: number | undefined;
  function markSeen() {
    if (row?.plan?.status !== "completed" || snapshot.board.unseen === 0 || seenAt === row.plan.version) return;
    seenAt = row.plan.version;
    void ask({ type: "seen", plan: open.plan });
  }
  const loaded = $derived(row !== undefined);
  $effect(() => {
    if (loaded) untrack(markSeen);
  });

  function onkeydown(event: KeyboardEvent) {
    markSeen();
    if (isTyping(event) || event.altKey || document.querySelector("dialog")) return;
    const focus = (selector: string) => () => page.querySelector<HTMLElement>(selector)?.focus();
    const commands: Partial<Record<string, () => unknown>> = {
      "Ctrl+z": () => open.undo(),
      u: () => open.undo(),
      "Shift+U": () => open.undoEarlier(),
      a: focus("[aria-label='Add a task']"),
      t: focus("[data-task] > [tabindex='0']"),
    };
    const run =
      commands[`${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`];
    if (!run) return;
    event.preventDefault();
    run();
  }
</script>

<svelte:window {onkeydown} onpointerdown={markSeen} />

<div class="plan-page" bind:this={page}>
  {#if open.failure}<p class="problem whole" role="alert">{open.failure}</p>{/if}
  {#if detail}
    <PlanView {detail} editor={open} {readEvents} openPlan={(plan) => go({ page: "plan", plan })}>
      {#snippet keepGoing()}
        {#if session && session.keep_going !== null}
          <div class="button">
            <Switch
              label="Keep going"
              on={session.keep_going}
              set={(on) => ask({ type: "keep_going", session: session.id, on })}
            />
          </div>
        {/if}
      {/snippet}
      {#snippet menu()}<PlanMenu {open} {detail} deleted={() => deleted(open.plan)} />{/snippet}
      {#snippet statusButton()}
        {#if detail.can_restore}
          <button class="button small" onclick={() => open.restore()}><Icon name="reopen" />Restore</button>
        {:else if session?.nudge_at}
          <button class="button small" onclick={() => ask({ type: "cancel_nudge", session: session.id })}>
            Cancel
          </button>
        {:else if session?.has_terminal}
          <button class="button small" onclick={() => toast.attempt(() => visitTerminal(session.id))}>
            <Icon name="terminal" />Go to terminal
          </button>
        {/if}
      {/snippet}
    </PlanView>
  {/if}
</div>

<style>
  .plan-page {
    /* So that a message at the foot never hides the last task. */
    --room-below: 64px;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
