<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, close, children }: { title: string; close: () => void; children: Snippet } = $props();
</script>

<dialog aria-label={title} onclose={close} {@attach (dialog) => dialog.showModal()}>
  <form method="dialog">
    <h2>{title}</h2>
    {@render children()}
  </form>
</dialog>

<style>
  dialog {
    width: min(420px, 100vw - 24px);
    max-width: none;
    padding: 20px;
    border: 1px solid var(--edge);
    border-radius: 12px;
    background: var(--ground);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: #0b0d1280;
  }

  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }

  h2 {
    font-size: 15px;
    font-weight: 600;
  }

  form :global(.choices) {
    display: flex;
    justify-content: end;
    gap: 8px;
  }
</style>
