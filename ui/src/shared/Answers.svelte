<!-- The user's answers on a task, each beneath the question that it answered, and their notes that the agent replaced. -->
<script lang="ts">
  import type { TaskView } from "../types";

  const { answers }: { answers: TaskView["answers"] } = $props();
</script>

<ol aria-label="Answers">
  {#each answers as { question, text, was_note }, index (index)}
    <li>
      {#if was_note}<p class="dim">Your note</p>{:else if question}<p class="whole dim" dir="auto">{question}</p>{/if}
      <p class="answer whole" dir="auto">{text}</p>
    </li>
  {/each}
</ol>

<style>
  li + li {
    margin-top: 8px;
  }

  .answer {
    padding-inline-start: 8px;
    border-inline-start: 2px solid var(--blue);
  }

  p + .answer {
    margin-top: 2px;
  }
</style>
