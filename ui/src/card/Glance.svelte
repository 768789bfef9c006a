<!-- The card's compact view: the plan's row, and counts that open its whole queue and history. -->
<script lang="ts">
  import type { Panel } from "../compact/panel";
  import RowPeek from "../compact/RowPeek.svelte";
  import RowView from "../compact/RowView.svelte";
  import type { PlanDetail, Status } from "../types";

  const { detail }: { detail: PlanDetail } = $props();

  let opened = $state<Panel | "queue" | "history" | null>(null);
  const toggle = (what: typeof opened) => (opened = opened === what ? null : what);
  const having = (...statuses: Status[]) => detail.tasks.filter(({ status }) => statuses.includes(status));
  const lists = $derived([
    { name: "queue", words: "queued", tasks: having("queued") },
    { name: "history", words: "in history", tasks: having("completed", "skipped").reverse() },
  ] as const);
  const list = $derived(lists.find(({ name }) => name === opened));
</script>

<ul><RowView row={detail.row} panel={opened === "queue" || opened === "history" ? null : opened} {toggle} /></ul>
<div class="counts">
  {#each lists as { name, words, tasks } (name)}
    {#if tasks.length > 0}
      <button class="button small figures" aria-expanded={opened === name} onclick={() => toggle(name)}>
        {tasks.length}
        {words}
      </button>
    {/if}
  {/each}
</div>
{#if list}
  <RowPeek
    peek={{ is_history: list.name === "history", tasks: list.tasks, rest: detail.tally }}
    work={detail.row.plan?.work ?? null}
  />
{/if}

<style>
  .counts {
    display: flex;
    gap: 6px;
    padding: 7px 8px 7px 35px;
  }
</style>
