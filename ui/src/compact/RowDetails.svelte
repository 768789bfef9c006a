<script lang="ts">
  import Mark from "../shared/Mark.svelte";
  import type { Row } from "../types";
  import Facts from "./Facts.svelte";
  import TaskFacts from "./TaskFacts.svelte";

  const { row, status }: { row: Row; status: string } = $props();

  const facts = $derived({
    Status: status,
    Plan: row.plan?.name,
    Folder: row.location?.path,
    Branch: row.location?.branch,
    Agent: row.session?.host,
  });
</script>

<div class="panel" role="group" aria-label="Details">
  <dl class="facts">
    {#if row.task}<TaskFacts task={row.task} />{/if}
    <Facts {facts} />
    {#if row.children.length > 0}
      <dt>Subagents</dt>
      <dd>
        {#each row.children as child (child.key)}
          <p class="child">
            <Mark look={child.state} label={child.short_status} />
            <span class="one-line" dir="auto">{child.headline}</span>
            <span class="dim figures">{child.plan?.progress}</span>
          </p>
        {/each}
      </dd>
    {/if}
  </dl>
</div>

<style>
  .child {
    display: flex;
    align-items: center;
    gap: 6px;
  }
</style>
