<!-- Takes new text, which goes nowhere until the user sends it. Enter sends, and Escape discards. -->
<script lang="ts">
  import { drafts, sendDraft } from "./drafts";
  import { isComposing } from "./keys";
  import TextArea from "./TextArea.svelte";

  interface Props {
    draftKey: string;
    label: string;
    placeholder: string;
    button: string;
    /** Whether Shift+Enter breaks the line. */
    multiline?: boolean;
    /** Called as text is typed into the empty box. */
    began?: () => void;
    /** Resolves to whether the text was taken. If not, it comes back. */
    send: (text: string) => Promise<boolean>;
  }
  const { draftKey, label, placeholder, button, multiline, began, send }: Props = $props();

  const value = $derived(drafts.get(draftKey) ?? "");

  function onsubmit(event: Event) {
    event.preventDefault();
    void sendDraft(draftKey, send);
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === "Escape" && drafts.delete(draftKey)) event.stopPropagation();
    // A held Enter must not send again what has just been refused.
    else if (event.key === "Enter" && !event.shiftKey && event.repeat) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey) onsubmit(event);
    else if (event.key === "Enter" && !multiline) event.preventDefault();
  }

  function oninput({ currentTarget }: { currentTarget: { value: string } }) {
    if (!value.trim()) began?.();
    drafts.set(draftKey, currentTarget.value);
  }

  const common = $derived({ "aria-label": label, placeholder, onkeydown, oninput });
</script>

<form {onsubmit}>
  {#if multiline}
    <TextArea {value} {...common} />
  {:else}
    <input class="field" dir="auto" autocomplete="off" {value} {...common} />
  {/if}
  {#if value.trim()}<button class="button primary">{button}</button>{/if}
</form>

<style>
  form {
    --accent: var(--blue);
    display: flex;
    flex: 1;
    align-items: end;
    gap: 8px;
    min-width: 0;
  }

  button {
    min-height: 30px;
  }
</style>
