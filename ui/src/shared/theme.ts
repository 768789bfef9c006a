import type { Theme } from "../types";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let chosen: Theme = "system";

export function applyTheme(theme: Theme) {
  chosen = theme;
  const shown = theme === "system" ? (systemIsDark.matches ? "dark" : "light") : theme;
  const { dataset } = document.documentElement;
  if (dataset.theme !== shown) dataset.theme = shown;
}

systemIsDark.addEventListener("change", () => {
  applyTheme(chosen);
});
applyTheme(chosen);
