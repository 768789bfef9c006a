<script lang="ts">
  import type { TaskView } from "../types";
  import Facts from "./Facts.svelte";

  const { task }: { task: TaskView } = $props();

  const facts = $derived({
    Task: task.title,
    Reason: task.reason,
    Details: task.description,
    Note: task.note,
    Edit: task.edited,
  });
</script>

<Facts {facts} />
