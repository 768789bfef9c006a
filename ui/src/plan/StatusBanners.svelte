<!-- A banner for a plan whose agent is not working, and an answer box for each task that the agent blocked. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { drafts } from "../shared/drafts";
  import Mark from "../shared/Mark.svelte";
  import SendBox from "../shared/SendBox.svelte";
  import { phraseText } from "../shared/time";
  import type { PlanDetail } from "../types";
  import { act, answer, beginAnswer, draftKey, outdatedAnswers, type Editor } from "./editor";

  const { detail, editor, statusButton }: { detail: PlanDetail; editor?: Editor; statusButton?: Snippet } = $props();

  const { row } = $derived(detail);
  // A box with typed text stays, even if the agent has unblocked the task meanwhile.
  const asking = $derived(
    editor
      ? detail.tasks.filter(({ id, takes_answer }) => takes_answer || drafts.get(draftKey(editor, id, "answer")))
      : [],
  );
  const saidBelow = $derived(row.state === "blocked" && asking.length > 0);
  const notable = $derived(detail.can_restore || (row.state !== "working" && row.state !== "done" && !saidBelow));
  const words = $derived([notable && phraseText(row.status), ...row.remarks].filter(Boolean).join(" · "));
</script>

{#if notable}
  <div class="banner status" data-look={row.state}>
    <Mark look={row.state} />
    {#key words}<p class="two-lines">{words}</p>{/key}
    {@render statusButton?.()}
  </div>
{/if}
{#if editor}
  {#each asking as task (task.id)}
    {const key = $derived(draftKey(editor, task.id, "answer"))}
    <section class="banner" data-look={task.status} aria-label="Answer T{task.id}">
      <Mark look={task.status} />
      <div class="ask">
        <p class="whole">
          <strong>T{task.id} is {task.status === "blocked" ? "blocked" : "no longer blocked"}</strong>
          <bdi>{task.reason ?? task.title}</bdi>
        </p>
        {#if task.takes_answer && outdatedAnswers.has(key) && drafts.get(key)}
          <p role="alert">
            <strong>The question has changed.</strong> Your answer was not sent. Send it again to answer this one.
          </p>
        {/if}
        <div class="answer">
          <SendBox
            draftKey={key}
            label="Answer"
            placeholder="Answer the agent"
            button="Send"
            multiline
            began={() => beginAnswer(editor, task.id)}
            send={(text) => answer(editor, task.id, text)}
          />
          {#if task.actions.includes("unblock")}
            <button class="button" onclick={() => act(editor, task.id, "unblock")}>Unblock</button>
          {/if}
        </div>
        <p class="delivery dim"><span>{detail.delivery}</span><span>Shift+Enter for a new line</span></p>
      </div>
    </section>
  {/each}
{/if}

<style>
  .banner {
    display: flex;
    gap: 10px;
    padding: 11px 13px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
  }

  .status {
    align-items: center;
    min-height: 42px;
    padding-block: 6px;
  }

  .status p {
    flex: 1;
    font-variant-numeric: tabular-nums;
  }

  [data-look="needs_you"] {
    border-color: transparent;
    background: var(--violet-wash);
    color: var(--accent);
    font-weight: 600;
  }

  [data-look="blocked"] {
    border-color: transparent;
    background: var(--red-wash);
  }

  .ask {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 7px;
    margin-top: -1px;
  }

  strong {
    margin-right: 4px;
    color: var(--accent);
    font-weight: 600;
  }

  .answer {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 8px;
  }

  .answer > :global(form) {
    flex-basis: 220px;
  }

  .answer > .button {
    min-height: 30px;
  }

  .delivery {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 16px;
    font-size: 12px;
  }
</style>
