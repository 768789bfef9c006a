CREATE TABLE store (
    -- The oldest format whose programs may still use this file.
    oldest_writer INTEGER NOT NULL,
    -- The change counter is this or the last `revisions.change`, whichever is higher. No value is reused.
    changes INTEGER NOT NULL
);
INSERT INTO store VALUES (2, 0);

CREATE TABLE sessions (
    key TEXT NOT NULL UNIQUE,
    live INTEGER NOT NULL,
    -- When an ended session that leaves nothing behind may be forgotten.
    expires_at INTEGER,
    state TEXT NOT NULL
);
CREATE INDEX live_sessions ON sessions (key) WHERE live;
CREATE INDEX expiring_sessions ON sessions (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE plans (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    title TEXT,
    status TEXT NOT NULL,
    session TEXT,
    dismissed INTEGER NOT NULL,
    unseen_since INTEGER,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    version INTEGER NOT NULL,
    last_number INTEGER NOT NULL,
    current_task INTEGER,
    -- NULL while the tasks are in the order of their numbers.
    task_order TEXT,
    traits TEXT,
    -- The change counter at its last write, by which a process knows that its copy of the tasks still holds.
    saved INTEGER NOT NULL,
    last_revision INTEGER
);
CREATE INDEX session_plans ON plans (session, status);
CREATE INDEX live_plans ON plans (seq) WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL;
CREATE INDEX unseen_plans ON plans (unseen_since) WHERE unseen_since IS NOT NULL;

CREATE TABLE tasks (
    -- The plan's `seq` << 32 | the task's number. SQLite appends by one integer much faster than by two.
    key INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    description TEXT,
    note TEXT,
    status TEXT NOT NULL,
    reason TEXT,
    status_at INTEGER NOT NULL,
    intervals TEXT,
    pins TEXT,
    listed TEXT
);

CREATE TABLE revisions (
    change INTEGER PRIMARY KEY,
    plan INTEGER NOT NULL,
    version INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    changes TEXT NOT NULL,
    -- Links a plan's revisions. An index would be one more page to sync in every commit.
    previous INTEGER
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

-- A plan's id, folder and titles in lower case, packed close for a search to scan.
CREATE TABLE search (
    plan INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
