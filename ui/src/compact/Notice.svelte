<!-- What the window shows when it has no rows. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../shared/Icon.svelte";
  import type { Status } from "../types";
  import RowMenu from "./RowMenu.svelte";
  import Strip from "./Strip.svelte";

  interface Props {
    look: Status;
    headline: string;
    remark: string;
    control?: Snippet;
    children: Snippet;
  }
  const { look, headline, remark, control, children }: Props = $props();

  let menuOpen = $state(false);
</script>

<svelte:window oncontextmenu={() => (menuOpen = !menuOpen)} onkeydown={({ key }) => (menuOpen &&= key !== "Escape")} />

<Strip {look}>
  <p class="words">
    <span class="first one-line">{headline}</span>
    <span class="second one-line" title={remark}>{remark}</span>
  </p>
  {@render control?.()}
  <button class="icon-button" aria-label="Menu" aria-expanded={menuOpen} onclick={() => (menuOpen = !menuOpen)}>
    <Icon name="more" />
  </button>
</Strip>
{#if menuOpen}<RowMenu close={() => (menuOpen = false)} />{/if}
{@render children()}
