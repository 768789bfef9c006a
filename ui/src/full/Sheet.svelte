<!-- The frame of a page that is a column of boxes. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, lead, children }: { title: string; lead: string; children: Snippet } = $props();
</script>

<div class="scroller">
  <div class="sheet">
    <header>
      <h1>{title}</h1>
      <p class="dim">{lead}</p>
    </header>
    {@render children()}
  </div>
</div>

<style>
  .scroller {
    position: relative;
    flex: 1;
    overflow-y: auto;
  }

  .sheet {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    max-width: 680px;
    margin: auto;
    padding: 18px min(24px, 4vw) 64px;
  }

  h1 {
    font-size: 19px;
    font-weight: 650;
  }

  .sheet :global(.box) {
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
  }

  .sheet :global(.box > *) {
    padding: 7px 14px;
  }

  .sheet :global(.box > * + *) {
    border-top: 1px solid var(--line);
  }
</style>
