<script lang="ts">
  import Dialog from "./Dialog.svelte";

  const { close }: { close: () => void } = $props();

  const keys: [string[], string][] = [
    [["/"], "Search plans"],
    [["T"], "Go to the tasks"],
    [["↑", "↓"], "Move through a list"],
    [["Enter"], "Open a task"],
    [["A"], "Add a task"],
    [["E", "F2"], "Rename"],
    [["N"], "Write a note"],
    [["C"], "Complete"],
    [["S"], "Skip"],
    [["R"], "Reopen, unblock or put back"],
    [["G"], "Start"],
    [["B"], "Block"],
    [["Alt+↑", "Alt+↓"], "Reorder"],
    [["U", "Ctrl+Z"], "Undo"],
    [["Shift+U"], "Undo past a refused undo"],
    [["Esc"], "Close, or discard typing"],
  ];
</script>

<Dialog title="Keys" {close}>
  <dl>
    {#each keys as [presses, effect] (effect)}
      <dt>{effect}</dt>
      <dd>
        {#each presses as press (press)}<kbd>{press}</kbd>{/each}
      </dd>
    {/each}
  </dl>
  <div class="choices"><button class="button">Close</button></div>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 6px;
  }

  dd {
    display: flex;
    align-items: center;
    justify-content: end;
    gap: 4px;
  }
</style>
