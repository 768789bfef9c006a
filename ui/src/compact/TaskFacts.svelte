<script lang="ts">
  import type { TaskView } from "../types";

  const { task }: { task: TaskView } = $props();

  const facts = $derived({
    Task: task.title,
    Reason: task.reason,
    Details: task.description,
    Note: task.note,
    Edit: task.edited,
  });
</script>

{#each Object.entries(facts) as [name, text] (name)}
  {#if text}
    <dt>{name}</dt>
    <dd class="whole" dir="auto">{text}</dd>
  {/if}
{/each}
