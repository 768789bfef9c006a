-- The tables of ToDoJo 0.2, format 0.
PRAGMA user_version = 0;
CREATE TABLE plans (id TEXT PRIMARY KEY, title TEXT, created_at TEXT NOT NULL, updated_at TEXT NOT NULL,
    version INTEGER NOT NULL, next_task_number INTEGER NOT NULL, status TEXT NOT NULL);
CREATE TABLE tasks (id TEXT PRIMARY KEY, plan_id TEXT NOT NULL REFERENCES plans(id), display_id TEXT NOT NULL,
    title TEXT NOT NULL, description TEXT, task_order INTEGER NOT NULL, status TEXT NOT NULL, block_reason TEXT,
    created_at TEXT NOT NULL, completed_at TEXT, skipped_at TEXT, UNIQUE(plan_id, display_id), UNIQUE(plan_id, task_order));
CREATE TABLE intervals (id INTEGER PRIMARY KEY, task_id TEXT NOT NULL REFERENCES tasks(id), started_at TEXT NOT NULL, ended_at TEXT);
CREATE INDEX task_plan_order ON tasks(plan_id, task_order);
CREATE INDEX interval_task ON intervals(task_id, started_at);
INSERT INTO plans VALUES ('5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'Café menu — 献立 🍜', '2026-11-05T09:00:00.000Z', '2026-11-05T09:03:20.000Z', 7, 7, 'active');
INSERT INTO tasks VALUES ('5b1f0c1e-1', '5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'T1', 'Draft the menu', 'Two lines.
With "quotes".', 1, 'completed', NULL, '2026-11-05T09:00:00.000Z', '2026-11-05T09:01:00.000Z', NULL);
INSERT INTO intervals VALUES (NULL, '5b1f0c1e-1', '2026-11-05T09:00:00.000Z', '2026-11-05T09:00:20.000Z');
INSERT INTO intervals VALUES (NULL, '5b1f0c1e-1', '2026-11-05T09:00:30.000Z', '2026-11-05T09:01:00.000Z');
INSERT INTO tasks VALUES ('5b1f0c1e-2', '5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'T2', '価格を決める', NULL, 2, 'blocked', 'Supplier hasn''t answered', '2026-11-05T09:00:00.000Z', NULL, NULL);
INSERT INTO intervals VALUES (NULL, '5b1f0c1e-2', '2026-11-05T09:01:00.000Z', '2026-11-05T09:01:30.000Z');
INSERT INTO tasks VALUES ('5b1f0c1e-3', '5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'T3', 'Print it', NULL, 3, 'skipped', 'Online only', '2026-11-05T09:00:00.000Z', NULL, '2026-11-05T09:01:35.000Z');
INSERT INTO tasks VALUES ('5b1f0c1e-4', '5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'T4', 'تدقيق الترجمة', NULL, 4, 'active', NULL, '2026-11-05T09:00:00.000Z', NULL, NULL);
INSERT INTO intervals VALUES (NULL, '5b1f0c1e-4', '2026-11-05T09:02:30.000Z', NULL);
INSERT INTO tasks VALUES ('5b1f0c1e-6', '5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'T6', 'Added later', NULL, 5, 'queued', NULL, '2026-11-05T09:00:00.000Z', NULL, NULL);
INSERT INTO tasks VALUES ('5b1f0c1e-5', '5b1f0c1e-7d52-4c0a-9a43-0e6f1d2a8c01', 'T5', 'Publish', NULL, 6, 'queued', NULL, '2026-11-05T09:00:00.000Z', NULL, NULL);
INSERT INTO plans VALUES ('9c7e44d0-2b1a-4f6e-8d35-6a0b9e3c7f02', NULL, '2026-11-05T09:05:00.000Z', '2026-11-05T09:05:45.000Z', 2, 2, 'completed');
INSERT INTO tasks VALUES ('9c7e44d0-1', '9c7e44d0-2b1a-4f6e-8d35-6a0b9e3c7f02', 'T1', 'One step', NULL, 1, 'completed', NULL, '2026-11-05T09:05:00.000Z', '2026-11-05T09:05:45.000Z', NULL);
INSERT INTO intervals VALUES (NULL, '9c7e44d0-1', '2026-11-05T09:05:00.000Z', '2026-11-05T09:05:45.000Z');
