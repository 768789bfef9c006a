<!-- Edits stored text. Enter or leaving the field saves, and Escape goes back to what is stored. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { drafts, unsaved } from "./drafts";

  interface Props {
    draftKey: string;
    label: string;
    stored: string;
    /** Resolves to whether the text was taken. If not, the draft stays. */
    save: (text: string) => Promise<boolean>;
    /** `wrapping` is one line shown whole. In a `paragraph` Enter breaks the line and Ctrl+Enter saves. */
    kind?: "line" | "wrapping" | "paragraph";
    placeholder?: string;
    focused?: boolean;
    done?: () => void;
  }
  const { draftKey, label, stored, save, kind = "line", placeholder, focused = false, done }: Props = $props();

  const value = $derived(drafts.get(draftKey) ?? stored);
  const dirty = $derived(drafts.has(draftKey));
  let saving: { text: string; taken: Promise<boolean> } | undefined;

  /** Returns a function that saves the draft. It copies the props, as the field may be gone when it runs. */
  function committer() {
    const [key, send, finish] = [draftKey, save, done];
    return async () => {
      const text = drafts.get(key);
      if (text !== undefined) {
        if (saving?.text !== text) saving = { text, taken: send(text) };
        const taken = await saving.taken;
        saving = undefined;
        if (!taken || (drafts.get(key) ?? text) !== text) return false;
        drafts.delete(key);
      }
      finish?.();
      return true;
    };
  }

  $effect(() => {
    if (!dirty) return;
    const commit = untrack(committer);
    untrack(() => unsaved.add(commit));
    return () => unsaved.delete(commit);
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter" && (kind !== "paragraph" || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      void committer()();
    } else if (event.key === "Escape" && (drafts.delete(draftKey) || done)) {
      event.stopPropagation();
      done?.();
    }
  }

  function onblur({ target }: FocusEvent) {
    // A field also loses the focus when its row is moved or the user turns to another window.
    // In both cases it is the active element again a moment later, and the text is unfinished.
    const commit = committer();
    setTimeout(() => document.activeElement === target || commit());
  }

  function oninput({ currentTarget }: { currentTarget: { value: string } }) {
    drafts.set(draftKey, currentTarget.value);
  }

  function takeFocus(field: HTMLInputElement | HTMLTextAreaElement) {
    if (!focused) return;
    field.focus();
    field.select();
  }

  const common = $derived({ "aria-label": label, placeholder, onkeydown, onblur, oninput });
</script>

{#if kind === "line"}
  <input class="field" dir="auto" autocomplete="off" spellcheck="false" {value} {...common} {@attach takeFocus} />
{:else}
  <!-- The hidden copy gives the area the height of its text. It can go once every web view has `field-sizing`. -->
  <div class="growing">
    <div class="field whole" aria-hidden="true">{value}&nbsp;</div>
    <textarea class="field" dir="auto" rows={kind === "paragraph" ? 2 : 1} {value} {...common} {@attach takeFocus}
    ></textarea>
  </div>
{/if}

<style>
  .growing {
    display: grid;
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
