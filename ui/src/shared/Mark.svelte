<!-- A task's status or a row's state, told apart by shape as well as by colour. Not SVG, whose code costs a web view 2 MiB. -->
<script lang="ts">
  import type { Status, RowState } from "../types";
  import { now, SECOND } from "./clock.svelte";

  const { look, label, beating = false }: { look: Status | RowState; label?: string; beating?: boolean } = $props();

  const offBeat = $derived(beating && Math.floor(now() / SECOND) % 2 === 1);
</script>

<span
  class={["mark", { halo: beating && (look === "active" || look === "working"), "off-beat": offBeat }]}
  data-look={look}
  role="img"
  aria-label={label}
  aria-hidden={!label}
></span>

<style>
  .mark {
    --shape: inset(7.2px 3.7px round 0.8px);
    display: block;
    flex: none;
    width: 16px;
    height: 16px;
    forced-color-adjust: none;
  }

  .mark::before {
    content: "";
    display: block;
    height: 100%;
    background: var(--accent);
    clip-path: var(--shape);
  }

  .mark:is([data-look="active"], [data-look="working"]) {
    --shape: circle(4.5px);
  }

  .mark[data-look="queued"] {
    --shape: path(evenodd, "M8 3a5 5 0 0 0 0 10A5 5 0 0 0 8 3zM8 4.6a3.4 3.4 0 0 0 0 6.8 3.4 3.4 0 0 0 0-6.8z");
  }

  .mark[data-look="blocked"] {
    --shape: path(
      evenodd,
      "M7 2.3a1.15 1.15 0 0 1 2 0l5.7 10a1.15 1.15 0 0 1-1 1.7H2.3a1.15 1.15 0 0 1-1-1.7zM7.2 5.5l.2 4h1.2l.2-4zM7.2 10.6v1.6h1.6v-1.6z"
    );
  }

  .mark:is([data-look="completed"], [data-look="done"]) {
    --shape: path("M2.93 9.07a.8.8 0 0 1 1.14-1.14l2.38 2.39 5.44-6.34a.8.8 0 0 1 1.22 1.04l-6 7a.8.8 0 0 1-1.18.05z");
  }

  .mark[data-look="needs_you"]::before {
    --shape: inset(3px round 1.6px);
    rotate: 45deg;
  }

  .mark[data-look="stopped"] {
    --shape: path("M4 4.5q0-1 1-1h1q1 0 1 1v7q0 1-1 1H5q-1 0-1-1zM9 4.5q0-1 1-1h1q1 0 1 1v7q0 1-1 1h-1q-1 0-1-1z");
  }

  .mark[data-look="ended"] {
    --shape: inset(4px round 1.5px);
  }

  .halo {
    border-radius: 50%;
    background: color-mix(in srgb, var(--accent) var(--shade, 26%), transparent);
  }

  @media (prefers-reduced-motion: no-preference) {
    .off-beat {
      --shade: 12%;
    }
  }
</style>
