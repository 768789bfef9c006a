<!-- Tells a screen reader of rows that have changed, and nothing of passing time. -->
<script lang="ts">
  import type { Row } from "../types";

  const { rows }: { rows: Row[] } = $props();

  let known: string[] | undefined;
  let news = $state("");

  function sentence({ plan, session, location, short_status, headline }: Row): string {
    const subject = plan?.name ?? location?.name ?? session?.host;
    return [subject, short_status, headline, plan?.progress].filter(Boolean).join(", ");
  }

  $effect(() => {
    const sentences = rows.map(sentence);
    const changed = sentences.filter((said) => known && !known.includes(said));
    if (changed.length > 0) news = changed.join(". ");
    known = sentences;
  });
</script>

<p class="spoken-only" aria-live="polite">{news}</p>
