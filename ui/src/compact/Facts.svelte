<!-- Lines of a `dl`, leaving out what is unknown. -->
<script lang="ts">
  const { facts }: { facts: Record<string, string | null | undefined> } = $props();
</script>

{#each Object.entries(facts) as [name, text] (name)}
  {#if text}
    <dt>{name}</dt>
    <dd class="whole" dir="auto">{text}</dd>
  {/if}
{/each}
