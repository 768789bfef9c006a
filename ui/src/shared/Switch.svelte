<script lang="ts">
  const { label, on, set }: { label: string; on: boolean; set: (on: boolean) => unknown } = $props();

  // The switch shows the stored value, so it moves only once the change has been stored.
  function ask(event: Event) {
    event.preventDefault();
    set(!on);
  }
</script>

<label>
  <span>{label}</span>
  <input type="checkbox" role="switch" checked={on} onclick={ask} />
</label>

<style>
  label {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: space-between;
    gap: 10px;
    min-height: 28px;
    cursor: pointer;
  }

  input {
    flex: none;
    width: 28px;
    height: 16px;
    border: 1px solid var(--dim);
    border-radius: 8px;
    background: radial-gradient(circle, var(--dim) 4.5px, transparent 5.25px) left / 14px no-repeat;
    outline-offset: 2px;
    cursor: pointer;
    appearance: none;
  }

  input:checked {
    border-color: var(--blue);
    background: radial-gradient(circle, var(--ground) 5px, transparent 5.75px) right / 14px no-repeat var(--blue);
  }

  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
  }
</style>
