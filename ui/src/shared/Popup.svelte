<!-- A button with a menu beneath it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";
  import { arrowKeys } from "./keys";

  const { label, children }: { label: string; children: Snippet } = $props();

  let open = $state(false);
  let holder: HTMLElement;
  let button: HTMLElement;

  function toggle() {
    open = !open;
    // WebKit on macOS gives a clicked button no focus, so Escape would not reach the menu. Needed while that is so.
    button.focus();
  }

  function closeFromOutside({ target }: Event) {
    open &&= holder.contains(target as Node);
  }

  function close(event: Event) {
    if (!open) return;
    event.stopPropagation();
    open = false;
    button.focus();
  }
</script>

<svelte:window onpointerdown={closeFromOutside} onfocusin={closeFromOutside} />

<div
  class="holder"
  role="presentation"
  bind:this={holder}
  onkeydown={(event) => event.key === "Escape" && close(event)}
  {@attach arrowKeys}
>
  <button class="button" bind:this={button} aria-label={label} aria-expanded={open} onclick={toggle}>
    <Icon name="more" />
  </button>
  <!-- The focus goes back before an item acts, so that a dialog which it opens returns it there. -->
  {#if open}<div class="menu" role="presentation" onclickcapture={() => button.focus()} onclick={close}>
      {@render children()}
    </div>{/if}
</div>

<style>
  .holder {
    position: relative;
    display: flex;
  }

  .button {
    width: 30px;
    height: 30px;
    padding: 0;
  }

  .menu {
    position: absolute;
    z-index: 3;
    top: calc(100% + 4px);
    right: 0;
    min-width: 210px;
    padding: 5px;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--ground);
    box-shadow: var(--shadow);
  }

  .menu :global(hr) {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
