<script lang="ts">
  import Field from "../shared/Field.svelte";
  import type { TaskView } from "../types";
  import { draftKey, type Editor, type TextField } from "./editor";

  interface Props {
    editor: Editor;
    task: TaskView;
    field: TextField;
    placeholder?: string;
    focused?: boolean;
    done?: () => void;
  }
  const { editor, task, field, ...rest }: Props = $props();

  // Bound to its task now, as the save may come after another has been opened.
  const save = $derived.by(() => {
    const [writer, id, name] = [editor, task.id, field];
    const done = name === "title" ? `Renamed T${id}` : `Saved the ${name} of T${id}`;
    return (text: string, expected: string) =>
      writer.edit({ type: "update", task: id, patch: { [name]: text }, expected: { [name]: expected } }, done);
  });

  let box: Field;
  export const begin = () => box.begin();
</script>

<Field
  bind:this={box}
  draftKey={draftKey(editor, task.id, field)}
  label="{field.charAt(0).toUpperCase()}{field.slice(1)} of T{task.id}"
  stored={task[field] ?? ""}
  kind={field === "title" || field === "reason" ? "wrapping" : "paragraph"}
  {save}
  showsConflicts
  {...rest}
/>
