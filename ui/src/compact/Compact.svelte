<script lang="ts">
  import { followSnapshot, resizeCompact } from "../back-end/tauri";
  import Announcer from "../shared/Announcer.svelte";
  import { setWindowShown } from "../shared/clock.svelte";
  import { applyTheme } from "../shared/theme";
  import { troublesOf } from "../shared/troubles";
  import type { Snapshot } from "../types";
  import { setTroubleCount } from "./context";
  import { dragsWindow } from "./drag";
  import Notice from "./Notice.svelte";
  import Rows from "./Rows.svelte";
  import Welcome from "./Welcome.svelte";

  let snapshot = $state.raw<Snapshot>();
  let pointerInside = $state(false);
  const rows = $derived(snapshot ? [...snapshot.board.rows, ...snapshot.board.folded] : []);
  const shown = $derived(snapshot?.compact_visible ?? false);
  setTroubleCount(() => (snapshot ? troublesOf(snapshot).length : 0));

  void followSnapshot((next) => {
    snapshot = next;
    // A window that is hidden under the pointer gets no `pointerleave`.
    pointerInside &&= next.compact_visible;
    applyTheme(next.settings.theme);
    setWindowShown(next.compact_visible);
  });

  let toldHeight = 0;
  function fitWindow(content: HTMLElement) {
    const tell = () => {
      const height = Math.ceil(content.getBoundingClientRect().height);
      if (height > 0 && height !== toldHeight) void resizeCompact((toldHeight = height));
    };
    const observer = new ResizeObserver(tell);
    observer.observe(content);
    // The observer does not fire in a hidden page, yet the window should have the right size before it is shown.
    // Measuring also lays the page out, which makes WebKitGTK paint it a frame sooner, as `paintNow` does.
    $effect(() => {
      if (snapshot) tell();
    });
    return () => {
      observer.disconnect();
    };
  }
</script>

<svelte:window
  oncontextmenu={(event) => {
    event.preventDefault();
  }}
/>

<main
  onpointermove={() => (pointerInside = true)}
  onpointerleave={() => (pointerInside = false)}
  {@attach dragsWindow}
  {@attach fitWindow}
>
  <h1 class="spoken-only">ToDoJo</h1>
  {#if snapshot?.error}
    <Notice look="blocked" headline="Plans cannot be read" remark="ToDoJo keeps trying">
      <div class="panel"><p class="outcome whole" role="alert">{snapshot.error.message}</p></div>
    </Notice>
  {:else if snapshot && rows.length > 0}
    <Rows board={snapshot.board} held={pointerInside} />
  {:else if snapshot}
    <Welcome {shown} startAtLogin={snapshot.start_at_login} />
  {/if}
  {#if snapshot}<Announcer {rows} />{/if}
</main>

<style>
  /* The window follows the content's height, so a scroll bar would only flicker. */
  :global(html) {
    scrollbar-width: none;
  }

  :global(::-webkit-scrollbar) {
    display: none;
  }

  main {
    position: relative;
    overflow: hidden;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }

  /* The window has no frame, and an edge drawn over the rows adds nothing to their height. */
  main::after {
    content: "";
    position: absolute;
    inset: 0;
    border: 1px solid var(--edge);
    pointer-events: none;
  }
</style>
