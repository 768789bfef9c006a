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

/** The formats that released programs wrote: how many plans the dump holds, and SQL that adds one for each `n`. */
export const OLD_FORMATS = {
  1: {
    plans: 2,
    padding: `
      INSERT INTO plans SELECT 'old-' || n, title, created_at, updated_at, 1, 2, 'active', NULL
        FROM numbers, (SELECT * FROM plans LIMIT 1);
      INSERT INTO tasks SELECT id, id, 'T1', 'Task', hex(zeroblob(1500)), 1, 'queued', NULL, created_at, NULL, NULL
        FROM plans WHERE id LIKE 'old-%';`,
  },
  2: {
    plans: 3,
    padding: `
      INSERT INTO plans SELECT 100 + n, 'old-' || n, title, status, NULL, 0, NULL, created_at, updated_at, 1, 1, 1,
        NULL, NULL, 100 + n, 100 + n FROM numbers, plans WHERE seq = 1;
      INSERT INTO tasks SELECT (100 + n) << 32 | 1, title, hex(zeroblob(1500)), NULL, status, NULL, status_at,
        intervals, NULL, NULL FROM numbers, tasks WHERE key = 1 << 32 | 1;
      INSERT INTO revisions SELECT 100 + n, 100 + n, 1, at, actor, changes, NULL FROM numbers, revisions WHERE change = 2;
      INSERT INTO search SELECT 100 + n, text FROM numbers, search WHERE plan = 1;`,
  },
};

/** A database in an old format, with `extra` more plans to make its upgrade take a while. */
export function oldDatabase(sandbox, format, extra = 0) {
  mkdirSync(sandbox.data, { recursive: true });
  sql(
    sandbox.database,
    `PRAGMA synchronous = OFF; ${format >= 2 ? "PRAGMA journal_mode = WAL;" : ""}
     ${readFileSync(join(repository, `crates/todojo-store/tests/formats/${format}.sql`), "utf8")}
     CREATE TEMP VIEW numbers AS SELECT value AS n FROM generate_series(0, ${extra}) WHERE value > 0;
     ${OLD_FORMATS[format].padding}`,
  );
}

export const backups = (sandbox) => readdirSync(sandbox.data).filter((name) => name.includes(".backup-format"));
