import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const outDir = process.env["TODOJO_UI_OUT"];
// The oldest web views that the windows run in.
const target = ["safari16.4", "chrome111"];

export default defineConfig(({ mode }) =>
  mode === "card"
    ? {
        plugins: [svelte({ configFile: false }), viteSingleFile()],
        build: { target, outDir: outDir ?? "dist", emptyOutDir: false, rolldownOptions: { input: "card.html" } },
      }
    : {
        plugins: [svelte({ configFile: false })],
        build: {
          target,
          outDir: outDir ?? "dist/app",
          emptyOutDir: true,
          modulePreload: { polyfill: false },
          rolldownOptions: { input: ["compact.html", "full.html"] },
        },
      },
);
