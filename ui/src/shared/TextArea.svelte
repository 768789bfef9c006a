<!-- A text area that is as tall as its text. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";

  const { value, ...rest }: HTMLTextareaAttributes = $props();
</script>

<!-- The hidden copy gives the area its height. It can go once every web view has `field-sizing`. -->
<div class="growing">
  <div class="field whole" aria-hidden="true">{value}&nbsp;</div>
  <textarea class="field" dir="auto" rows="1" {value} {...rest}></textarea>
</div>

<style>
  .growing {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }

  .growing > * {
    grid-area: 1 / 1;
    overflow: hidden;
    resize: none;
  }

  .growing > div {
    visibility: hidden;
  }
</style>
