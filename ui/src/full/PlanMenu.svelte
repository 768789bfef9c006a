<script lang="ts">
  import { perform, copyText, exportFile, exportText } from "../back-end/tauri";
  import Icon from "../shared/Icon.svelte";
  import Popup from "../shared/Popup.svelte";
  import SessionMenu from "../shared/SessionMenu.svelte";
  import type { ExportFormat, PlanDetail } from "../types";
  import Dialog from "./Dialog.svelte";
  import type { OpenPlan } from "./open-plan";
  import { toast } from "./toast.svelte";

  const { open, detail, deleted }: { open: OpenPlan; detail: PlanDetail; deleted: () => void } = $props();

  const formats: [ExportFormat, string][] = [
    ["markdown", "Markdown"],
    ["json", "JSON"],
    ["csv", "CSV"],
  ];
  const { row } = $derived(detail);
  let confirming = $state(false);

  async function copy(format: ExportFormat, name: string) {
    await copyText(await exportText(open.plan, format));
    return `Copied as ${name}`;
  }

  async function save(format: ExportFormat) {
    const path = await exportFile(open.plan, format);
    return path && `Saved to ${path}`;
  }

  async function erase() {
    const leave = deleted;
    await perform({ type: "delete", plan: open.plan });
    leave();
    return "Plan deleted";
  }
</script>

<Popup label="Plan menu">
  {#if row.session}<SessionMenu session={row.session} folder={row.location?.path} choose={toast.attempt} />
    <hr />{/if}
  {#each formats as [format, name] (format)}
    <button class="menu-item" onclick={() => toast.attempt(() => copy(format, name))}>
      <Icon name="copy" />Copy as {name}
    </button>
  {/each}
  {#each formats as [format, name] (format)}
    <button class="menu-item" onclick={() => toast.attempt(() => save(format))}>
      <Icon name="save" />Export as {name}…
    </button>
  {/each}
  <hr />
  {#if detail.can_restore}
    <button class="menu-item" onclick={() => open.restore()}><Icon name="reopen" />Restore</button>
  {/if}
  {#if detail.can_clear}
    <button class="menu-item" onclick={() => open.edit({ type: "clear" }, "Moved to history")}>
      <Icon name="archive" />Clear to history
    </button>
  {/if}
  <button class="menu-item failure" onclick={() => (confirming = true)}><Icon name="trash" />Delete…</button>
</Popup>

{#if confirming}
  <Dialog title="Delete this plan?" close={() => (confirming = false)}>
    <p class="whole"><bdi>{row.plan?.name}</bdi></p>
    <p class="dim">Its tasks, times and events are erased. This cannot be undone.</p>
    <div class="choices">
      <button class="button">Keep</button>
      <button class="button primary" data-look="blocked" onclick={() => toast.attempt(erase)}>Delete</button>
    </div>
  </Dialog>
{/if}
