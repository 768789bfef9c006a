<!-- Menu items that lead to an agent's terminal, or help to find it. -->
<script lang="ts">
  import { copyText } from "../back-end/tauri";
  import type { SessionView } from "../types";
  import Icon from "./Icon.svelte";
  import { visitTerminal } from "./terminal";

  interface Props {
    session: SessionView;
    folder?: string;
    /** Runs what was chosen, and shows the words that it resolves to. */
    choose: (work: () => Promise<string | undefined>) => unknown;
  }
  const { session, folder, choose }: Props = $props();

  async function copy(text: string) {
    await copyText(text);
    return `Copied ${text}`;
  }

  const copies = $derived([
    { label: "Copy folder", text: folder },
    { label: "Copy resume command", text: session.resume_command },
  ]);
</script>

{#if session.has_terminal}
  <button class="menu-item" onclick={() => choose(() => visitTerminal(session.id))}>
    <Icon name="terminal" />Go to terminal
  </button>
{/if}
{#each copies as { label, text } (label)}
  {#if text}
    <button class="menu-item" title={text} onclick={() => choose(() => copy(text))}>
      <Icon name="copy" />{label}
    </button>
  {/if}
{/each}
