<!-- Takes new text, which goes nowhere until the user sends it. -->
<script lang="ts">
  import { drafts } from "./drafts";

  interface Props {
    draftKey: string;
    label: string;
    placeholder: string;
    button: string;
    /** Resolves to whether the text was taken. If not, it comes back. */
    send: (text: string) => Promise<boolean>;
  }
  const { draftKey, label, placeholder, button, send }: Props = $props();

  const value = $derived(drafts.get(draftKey) ?? "");

  async function onsubmit(event: Event) {
    event.preventDefault();
    const [key, text] = [draftKey, value];
    if (!text.trim()) return;
    // Emptied at once, so that the next entry can be typed while this one is stored.
    drafts.delete(key);
    if (!(await send(text))) drafts.set(key, text + (drafts.get(key) ?? ""));
  }
</script>

<form {onsubmit}>
  <input
    class="field"
    dir="auto"
    autocomplete="off"
    aria-label={label}
    {placeholder}
    {value}
    oninput={({ currentTarget }) => drafts.set(draftKey, currentTarget.value)}
  />
  {#if value.trim()}<button class="button primary">{button}</button>{/if}
</form>

<style>
  form {
    --accent: var(--blue);
    display: flex;
    flex: 1;
    gap: 8px;
    min-width: 0;
  }
</style>
