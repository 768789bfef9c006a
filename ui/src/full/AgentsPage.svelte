<script lang="ts">
  import { agents, connect, disconnect, foundHosts } from "../back-end/tauri";
  import { Attempt } from "../shared/attempt.svelte";
  import Mark from "../shared/Mark.svelte";
  import Outcome from "../shared/Outcome.svelte";
  import type { AgentReport, HostId } from "../types";
  import Sheet from "./Sheet.svelte";

  const changing = new Attempt();
  const checking = new Attempt();
  let reports = $state.raw<AgentReport[]>([]);
  let checks = 0;
  const unconnected = $derived(reports.flatMap(({ host, found, connected }) => (found && !connected && host) || []));

  /** Keeps the findings on screen until there are new ones. */
  async function quickly(): Promise<AgentReport[]> {
    const hosts = await foundHosts();
    const update = (old: AgentReport) => ({
      ...old,
      ...hosts.find(({ name }) => name === old.name),
      findings: old.findings,
    });
    return reports.length > 0 ? reports.map(update) : hosts;
  }

  /** The hosts appear at once, and their findings when the slower checks are done. */
  async function check() {
    const turn = ++checks;
    for (const read of [quickly, agents]) {
      const fresh = await read();
      if (turn !== checks) return;
      reports = fresh;
    }
  }

  async function change(how: typeof connect, hosts: HostId[]) {
    await changing.run(() => how(hosts));
    await checking.run(check);
  }

  void checking.run(check);
</script>

<Sheet title="Agents" lead="Connecting gives a host ToDoJo’s tools and hooks. Disconnecting takes them away again.">
  <div class="line">
    {#if unconnected.length > 1}
      <button class="button primary" disabled={changing.busy} onclick={() => change(connect, unconnected)}>
        Connect all found
      </button>
    {/if}
    <button class="button" disabled={checking.busy} onclick={() => checking.run(check)}>
      {checking.busy ? "Checking…" : "Check again"}
    </button>
  </div>
  <div class="outcomes"><Outcome of={changing} /><Outcome of={checking} /></div>
  {#each reports as { host, name, found, connected, findings } (name)}
    <section class="box" aria-label={name}>
      <div class="line">
        <h2>{name}</h2>
        {#if host}
          <span class={["connection", connected ? "connected" : "dim"]}>
            {connected ? "Connected" : found ? "Not connected" : "Not found"}
          </span>
          {#if found || connected}
            <button
              class="button small"
              aria-label="{connected ? 'Disconnect' : 'Connect'} {name}"
              disabled={changing.busy}
              onclick={() => change(connected ? disconnect : connect, [host])}
            >
              {connected ? "Disconnect" : "Connect"}
            </button>
          {/if}
        {/if}
      </div>
      {#if findings.length > 0}
        <ul>
          {#each findings as { ok, text, fix }, index (index)}
            <li>
              <Mark look={ok ? "done" : "blocked"} label={ok ? "Fine" : "Problem"} />
              <div>
                <p class="whole">{text}</p>
                {#if fix}<p class="whole dim">{fix}</p>{/if}
              </div>
            </li>
          {/each}
        </ul>
      {/if}
    </section>
  {/each}
</Sheet>

<style>
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 10px;
  }

  .box .line {
    min-height: 42px;
  }

  h2 {
    font-size: 14px;
    font-weight: 600;
  }

  .connection {
    flex: 1;
    font-size: 12px;
  }

  .connected {
    color: var(--green);
  }

  .outcomes:not(:has(:global(p))) {
    position: absolute;
  }

  .outcomes :global(p) {
    padding: 10px 14px;
    border-radius: 10px;
    background: var(--blue-wash);
  }

  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 8px;
    padding: 3px 0;
    font-size: 12.5px;
  }
</style>
