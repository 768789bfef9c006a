-- Times are milliseconds from the Unix epoch. A plan is referred to by its id, and a session by its key.

CREATE TABLE store (
    -- Stays the same for the life of the file, so that a store is known again behind any link.
    id TEXT NOT NULL,
    -- The oldest format whose programs may still use this file.
    oldest_writer INTEGER NOT NULL,
    -- The change counter. No value is used twice.
    changes INTEGER NOT NULL,
    -- Reserved: when the user last looked at the report.
    looked_at INTEGER
);
INSERT INTO store (id, oldest_writer, changes) VALUES (lower(hex(randomblob(16))), 3, 0);

CREATE TABLE sessions (
    -- `host:id`
    key TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    id TEXT NOT NULL,
    -- Reserved: the user's name for it.
    name TEXT,
    -- The next five repeat parts of `state` for queries.
    live INTEGER NOT NULL,
    pid INTEGER,
    last_hook_at INTEGER,
    keep_going INTEGER,
    -- When an ended session that leaves nothing behind may be forgotten.
    expires_at INTEGER,
    -- JSON, with its turn and its waits.
    state TEXT NOT NULL
);
CREATE INDEX sessions_by_id ON sessions (id);
CREATE INDEX live_sessions ON sessions (key) WHERE live;
CREATE INDEX expiring_sessions ON sessions (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE plans (
    -- The order in which plans were made.
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    title TEXT,
    status TEXT NOT NULL,
    session TEXT,
    folder TEXT,
    repository TEXT,
    branch TEXT,
    dismissed INTEGER NOT NULL,
    unseen_since INTEGER,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    worked_at INTEGER NOT NULL,
    version INTEGER NOT NULL,
    last_number INTEGER NOT NULL,
    current_task INTEGER,
    -- JSON, or NULL while the tasks are in the order of their numbers.
    task_order TEXT,
    -- JSON, or NULL if none is set.
    flags TEXT,
    -- Reserved: the host's id for a mirrored list that several sessions share.
    host_list TEXT
);
CREATE INDEX plans_by_session ON plans (session, status);
CREATE INDEX plans_by_work ON plans (worked_at);
CREATE INDEX plans_by_host_list ON plans (host_list) WHERE host_list IS NOT NULL;
CREATE INDEX live_plans ON plans (seq) WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL;
CREATE INDEX unseen_plans ON plans (unseen_since) WHERE unseen_since IS NOT NULL;

CREATE TABLE tasks (
    plan TEXT NOT NULL,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    description TEXT,
    note TEXT,
    status TEXT NOT NULL,
    reason TEXT,
    status_at INTEGER NOT NULL,
    -- These three are JSON, or NULL.
    answers TEXT,
    pins TEXT,
    listed TEXT,
    PRIMARY KEY (plan, number)
) WITHOUT ROWID;

-- Time without a plan has neither plan nor task. The session and the place are those of its start.
CREATE TABLE intervals (
    id INTEGER PRIMARY KEY,
    plan TEXT,
    task INTEGER,
    kind TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    session TEXT,
    folder TEXT,
    repository TEXT,
    branch TEXT,
    -- Reserved: no event proves it.
    approximate INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX intervals_by_task ON intervals (plan, task, started_at);
CREATE INDEX intervals_by_time ON intervals (started_at);
CREATE INDEX intervals_without_plan ON intervals (session, started_at) WHERE plan IS NULL;
-- Any other interval that reaches into a day began on that day or the one before.
CREATE INDEX long_intervals ON intervals (ended_at) WHERE ended_at - started_at > 86400000;

-- What the user did for an agent. A row stays until the agent has heard it.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT,
    plan TEXT,
    at INTEGER NOT NULL,
    -- JSON, with the old and the new value.
    notice TEXT NOT NULL,
    -- When it was last put into a reply, and when that reply was written.
    offered_at INTEGER,
    sent_at INTEGER,
    -- Reserved: whether it should wake a stopped agent.
    wakes INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_plan ON outbox (plan);
CREATE INDEX outbox_by_session ON outbox (session);
CREATE TRIGGER forget_messages AFTER DELETE ON sessions BEGIN DELETE FROM outbox WHERE session = old.key; END;

CREATE TABLE revisions (
    change INTEGER PRIMARY KEY,
    plan TEXT NOT NULL,
    version INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    -- JSON
    changes TEXT NOT NULL,
    UNIQUE (plan, version)
);

CREATE TABLE activity (
    seq INTEGER PRIMARY KEY,
    change INTEGER NOT NULL,
    at INTEGER NOT NULL,
    session TEXT NOT NULL,
    plan TEXT,
    kind TEXT NOT NULL,
    reason TEXT,
    text TEXT NOT NULL
);
CREATE INDEX activity_by_plan ON activity (plan);

-- A plan's id, folder and titles in lower case, by its `seq`. It can be rebuilt from the other tables.
CREATE TABLE search (
    seq INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
