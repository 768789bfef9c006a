// Made-up plans, different on every run, so that nothing can be tuned to them.
const WORDS = `add check rewrite trace remove measure migrate document cache parser session retry queue schema
  index token header upload invoice locale worker timeout fixture snapshot the for in across résumé 検索`.split(/\s+/);

const word = () => WORDS[Math.floor(Math.random() * WORDS.length)];
export const phrase = (words) => Array.from({ length: words }, word).join(" ");
export const textOf = (characters) => phrase(characters).slice(0, characters).trim();
export const tasksOf = (count) =>
  Array.from({ length: count }, (_, index) => ({ title: `${phrase(4)} ${index + 1}`, description: phrase(11) }));
