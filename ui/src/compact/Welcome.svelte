<script lang="ts">
  import { connect, foundHosts, setStartAtLogin } from "../back-end/tauri";
  import { Attempt } from "../shared/attempt.svelte";
  import Outcome from "../shared/Outcome.svelte";
  import Switch from "../shared/Switch.svelte";
  import type { AgentReport } from "../types";
  import Notice from "./Notice.svelte";

  const { shown, startAtLogin }: { shown: boolean; startAtLogin: boolean } = $props();

  const attempt = new Attempt();
  let found = $state.raw<AgentReport[]>();
  const unconnected = $derived(found?.filter((report) => !report.connected) ?? []);
  const names = (reports: AgentReport[]) => new Intl.ListFormat("en").format(reports.map((report) => report.name));

  const remark = $derived.by(() => {
    if (!found) return "An agent’s next plan appears here";
    if (unconnected.length > 0) return `${names(unconnected)} found on this computer`;
    return found.length > 0 ? `Waiting for ${names(found)}` : "No coding agent found on this computer";
  });

  async function look() {
    found = (await foundHosts()).filter((report) => report.host && report.found);
  }

  const connectAll = () => connect(unconnected.flatMap((report) => report.host ?? [])).finally(look);

  $effect(() => {
    if (shown) void attempt.run(look);
  });
</script>

<Notice look="queued" headline="No plan yet" {remark}>
  {#snippet control()}
    {#if unconnected.length > 0}
      <button class="button small primary" disabled={attempt.busy} onclick={() => attempt.run(connectAll)}>
        Connect
      </button>
    {/if}
  {/snippet}
  <div class="panel">
    <div class="login dim">
      <Switch label="Start at login" on={startAtLogin} set={(on) => attempt.run(() => setStartAtLogin(on))} />
    </div>
    <Outcome of={attempt} />
  </div>
</Notice>

<style>
  .primary {
    --accent: var(--blue);
  }

  .panel {
    padding-block: 1px;
  }

  .login {
    padding: 0 8px 0 31px;
    font-size: 12px;
  }
</style>
