import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../support/sandbox.js";

/** `cargo xtask faults` runs the full size; CI runs the quick one. */
export const size = (quick, full) => (process.env.TODOJO_FAULTS === "full" ? full : quick);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Repeatable numbers from 0 up to 1. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Asks SQLite's own shell, so that the check does not rest on our code. */
export function sql(database, script) {
  return execFileSync("sqlite3", ["-bail", "-cmd", ".timeout 10000", database], {
    input: script,
    encoding: "utf8",
  }).trim();
}

/** A database of ToDoJo 0.2 with two plans, and `extra` more to make its upgrade take a while. */
export function oldDatabase(sandbox, extra = 0) {
  mkdirSync(sandbox.data, { recursive: true });
  sql(
    sandbox.database,
    `BEGIN; ${readFileSync(join(repository, "crates/todojo-store/tests/formats/1.sql"), "utf8")}
     INSERT INTO plans SELECT 'old-' || value, title, created_at, updated_at, 1, 2, 'active', NULL
       FROM generate_series(1, ${extra}), (SELECT * FROM plans LIMIT 1) WHERE value <= ${extra};
     INSERT INTO tasks SELECT id, id, 'T1', 'Task', NULL, 1, 'queued', NULL, created_at, NULL, NULL FROM plans WHERE id LIKE 'old-%';
     COMMIT;`,
  );
}

export const backups = (sandbox) => readdirSync(sandbox.data).filter((name) => name.includes(".backup-format"));
