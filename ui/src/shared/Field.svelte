<!-- Edits stored text. Enter or leaving the field saves, and Escape goes back to what is stored. -->
<script lang="ts">
  import { flushSync, onDestroy, untrack } from "svelte";
  import Conflict from "./Conflict.svelte";
  import { draftBases, drafts, unsaved } from "./drafts";
  import { isComposing } from "./keys";
  import TextArea from "./TextArea.svelte";

  interface Props {
    draftKey: string;
    label: string;
    stored: string;
    /** `expected` is the text that the user means to replace. Resolves to whether theirs was taken, or stays a draft. */
    save: (text: string, expected: string) => Promise<boolean>;
    /** Set where `save` refuses to replace other text than `expected`. The field then shows that text. */
    showsConflicts?: boolean;
    /** `wrapping` is one line shown whole. In a `paragraph` Enter breaks the line and Ctrl+Enter saves. */
    kind?: "line" | "wrapping" | "paragraph";
    placeholder?: string;
    focused?: boolean;
    done?: () => void;
  }
  const { draftKey, label, stored, save, showsConflicts, kind = "line", placeholder, focused, done }: Props = $props();

  /** Whether an empty line is shown after the stored text. It is no draft, so by itself it is never saved. */
  let newLine = $state(false);
  const value = $derived(drafts.get(draftKey) ?? (newLine && stored ? `${stored}\n` : stored));
  const dirty = $derived(drafts.has(draftKey));
  const conflicts = $derived(showsConflicts && dirty && stored !== draftBases.get(draftKey) && stored !== value.trim());
  /** The stored text that the user knows of: it was there when they began, or a refusal has pointed to it. */
  let known = untrack(() => stored);
  let saving = Promise.resolve(true);
  let holder: HTMLElement | undefined;
  let field: HTMLInputElement | HTMLTextAreaElement;
  let gone = false;
  onDestroy(() => (gone = true));

  /**
   * Returns a function that saves the draft in place of `expected`, or else of the text that it began from.
   * It copies the props, as the field may be gone when it runs.
   */
  function committer() {
    const [key, send, finish] = [draftKey, save, done];
    async function commit(expected?: string) {
      const text = drafts.get(key);
      if (text !== undefined) {
        if (!(await send(text, expected ?? draftBases.get(key) ?? ""))) {
          if (!gone) known = stored;
          return false;
        }
        // Whatever has been typed meanwhile begins from the text that was just saved.
        draftBases.set(key, (known = text.trim()));
        if ((drafts.get(key) ?? text) !== text) return false;
        drafts.delete(key);
      }
      finish?.();
      return true;
    }
    return (expected?: string) => (saving = saving.then(() => commit(expected)));
  }

  $effect(() => {
    if (!dirty) return;
    const commit = untrack(committer);
    untrack(() => unsaved.add(commit));
    return () => unsaved.delete(commit);
  });

  function discard() {
    drafts.delete(draftKey);
    done?.();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === "Enter" && (kind !== "paragraph" || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      // Shift+Enter asks for a new line, so the text is not finished.
      if (!event.shiftKey && !event.repeat) void committer()(conflicts ? known : undefined);
    } else if (event.key === "Escape" && (dirty || done)) {
      event.stopPropagation();
      discard();
    }
  }

  function onfocusout() {
    // A field also loses the focus when its row is moved or the user turns to another window.
    // In both cases it is the active element again a moment later, and the text is unfinished.
    const commit = committer();
    setTimeout(() => {
      if (holder?.contains(document.activeElement)) return;
      newLine = false;
      void commit();
    });
  }

  function oninput({ currentTarget }: { currentTarget: { value: string } }) {
    if (!dirty) draftBases.set(draftKey, (known = stored));
    drafts.set(draftKey, currentTarget.value);
    newLine = false;
  }

  /** Takes the focus. Typing then adds a line to a paragraph, and replaces any other text. */
  export function begin() {
    newLine = kind === "paragraph" && !dirty;
    flushSync();
    field.focus();
    field.setSelectionRange(kind === "paragraph" ? value.length : 0, value.length);
  }

  function attach(element: HTMLInputElement | HTMLTextAreaElement) {
    field = element;
    if (!focused) return;
    element.focus();
    element.select();
  }

  /** The buttons of a conflict go away with it, so the focus returns to the field first. */
  function settle(choice: () => unknown) {
    field.focus();
    choice();
  }

  const common = $derived({ "aria-label": label, placeholder, onkeydown, oninput });
</script>

<div bind:this={holder} {onfocusout}>
  {#if kind === "line"}
    <input class="field" dir="auto" autocomplete="off" spellcheck="false" {value} {...common} {@attach attach} />
  {:else}
    <TextArea rows={kind === "paragraph" ? 2 : 1} {value} {...common} {@attach attach} />
  {/if}
  {#if conflicts}
    <Conflict {stored} replace={() => settle(() => committer()(stored))} discard={() => settle(discard)} />
  {/if}
</div>
