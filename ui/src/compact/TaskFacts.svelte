<script lang="ts">
  import Answers from "../shared/Answers.svelte";
  import type { TaskView } from "../types";
  import Facts from "./Facts.svelte";

  const { task }: { task: TaskView } = $props();

  const facts = $derived({
    Task: task.title,
    Reason: task.reason,
    Details: task.description,
    Note: task.note,
  });
</script>

<Facts {facts} />
{#if task.answers.length > 0}
  <dt>From you</dt>
  <dd><Answers answers={task.answers} /></dd>
{/if}
<Facts facts={{ Edit: task.edited }} />
