-- Copies format 2's tables, renamed to old_…, into format 3's. It is plain SQL, so that it stays
-- right however the Rust types change. JSON that is damaged is carried over as it is, or left out.

UPDATE store SET changes =
    (SELECT max(changes, (SELECT ifnull(max(change), 0) FROM old_revisions)) FROM old_store);

CREATE TEMP VIEW readable_sessions AS SELECT *, iif(json_valid(state), state, NULL) AS s FROM old_sessions;

-- Patching an empty object drops the fields that are null, which then take their defaults.
INSERT INTO sessions (key, host, id, live, pid, last_hook_at, keep_going, expires_at, state)
SELECT key, substr(key, 1, instr(key, ':') - 1), substr(key, instr(key, ':') + 1), live,
    s ->> '$.facts.process.pid', s ->> '$.last_hook', s ->> '$.keep_going.choice', expires_at,
    iif(s IS NULL, state, json_patch('{}', json_object(
        'parent', s -> '$.parent',
        'anonymous', s -> '$.anonymous',
        'facts', json_set(json_remove(s -> '$.facts', '$.cwd', '$.branch'), '$.location', json(iif(
            s ->> '$.facts.cwd' IS NULL, NULL,
            json_object('folder', s -> '$.facts.cwd', 'branch', s -> '$.facts.branch')))),
        'hooks', json_object('expected', s -> '$.expects_hooks', 'last_at', s -> '$.last_hook'),
        'plans', json_object(
            'current', s -> '$.plan', 'others', s -> '$.other_plans', 'touched', s -> '$.touched',
            'tools_since_touch', s -> '$.tools_since_touch', 'reminded', s -> '$.reminded',
            'recap_due', s -> '$.owed_plan'),
        'turn', json_object('state', s -> '$.turn', 'changed_at', s -> '$.turn_at'),
        'waits', json_object(
            'open', json((
                SELECT json_group_array(json_set(value, '$.id', wait.key + 1)) FROM json_each(s, '$.waits') wait)),
            'last_id', json_array_length(s, '$.waits')),
        'working_children', s -> '$.working_children',
        'clock', json_object(
            'last_event', s -> '$.last_event', 'seen', s -> '$.seen', 'lease', s -> '$.lease',
            'lapsed_for', s -> '$.lapsed_for', 'unclaimed', s -> '$.unclaimed'),
        'keep_going', s -> '$.keep_going',
        'ended_at', s -> '$.ended_at',
        'dismissed', s -> '$.dismissed')))
FROM readable_sessions;

INSERT INTO revisions (change, plan, version, at, actor, changes)
SELECT change, id, r.version, at, actor, changes FROM old_revisions r JOIN old_plans ON seq = plan;

-- Format 2 kept a folder and a branch only on the session, so a plan gets those that it was shown with.
INSERT INTO plans (seq, id, title, status, session, folder, branch, dismissed, unseen_since, created_at,
    updated_at, worked_at, version, last_number, current_task, task_order, flags)
SELECT seq, id, title, status, session, s ->> '$.facts.cwd', s ->> '$.facts.branch', dismissed, unseen_since,
    created_at, updated_at,
    ifnull((SELECT max(at) FROM revisions WHERE plan = id AND actor != 'user'), created_at),
    version, last_number, current_task, task_order, iif(json_valid(traits), json_remove(traits, '$.untold'), traits)
FROM old_plans LEFT JOIN readable_sessions ON key = session;

INSERT INTO tasks (plan, number, title, description, note, status, reason, status_at, pins, listed)
SELECT id, key & 0xffffffff, t.title, description, note, t.status, reason, status_at, pins, listed
FROM old_tasks t JOIN plans ON seq = key >> 32 ORDER BY id, key;

-- Who worked on a plan before it was handed over was not recorded, so that stays unknown.
CREATE TEMP TABLE handovers (plan TEXT PRIMARY KEY, at INTEGER);
INSERT INTO handovers
SELECT plan, max(at) FROM revisions, json_each(changes) WHERE instr(changes, '"handed_over"') AND json_valid(changes)
    AND atom = 'handed_over' GROUP BY plan;

INSERT INTO intervals (plan, task, kind, started_at, ended_at, session, folder, branch)
SELECT p.id, t.key & 0xffffffff, value ->> 'kind', value ->> 'start', value ->> 'end',
    iif(value ->> 'start' < h.at, NULL, session), folder, branch
FROM old_tasks t JOIN plans p ON seq = t.key >> 32 LEFT JOIN handovers h ON h.plan = p.id,
    json_each(iif(json_valid(intervals), intervals, NULL)) i
ORDER BY t.key, i.key;

-- An untold edit held only what the agent knew. The value that the user set is in their latest revision.
CREATE TEMP TABLE untold AS
SELECT p.id AS plan, session, p.updated_at, n.key AS position,
    ifnull(task_order, (SELECT json_group_array(number ORDER BY number) FROM tasks WHERE plan = p.id)) AS task_order,
    iif(n.type = 'text', json_quote(value), value) AS n
FROM old_plans p, json_each(iif(json_valid(traits), traits, NULL), '$.untold') n;

CREATE TEMP TABLE user_changes AS
SELECT plan, version, at, value AS c FROM revisions, json_each(iif(json_valid(changes), changes, NULL))
WHERE plan IN (SELECT plan FROM untold) AND actor = 'user' AND type = 'object';

INSERT INTO outbox (session, plan, at, notice)
SELECT session, u.plan, ifnull((SELECT max(at) FROM user_changes WHERE plan = u.plan), updated_at), CASE
    WHEN n -> 'added' IS NOT NULL THEN
        json_object('added', json_object('task', number, 'title', title, 'description', description, 'after', json((
            SELECT json_object('task', earlier.number, 'title', earlier.title)
            FROM json_each(iif(json_valid(u.task_order), u.task_order, NULL)) this, json_each(u.task_order) previous, tasks earlier
            WHERE this.value = t.number AND previous.key = this.key - 1
                AND earlier.plan = u.plan AND earlier.number = previous.value))))
    WHEN n -> 'removed' IS NOT NULL THEN
        json_object('removed', json_object('task', n -> 'removed', 'title', (
            SELECT c ->> '$.removed.fields[0].title' FROM user_changes
            WHERE plan = u.plan AND c ->> '$.removed.task' = n ->> 'removed' ORDER BY version DESC LIMIT 1)))
    WHEN n -> 'edited' IS NOT NULL THEN
        json_object('edited', json_object('task', number, 'title', title, 'from', n -> '$.edited.known', 'to', json((
            SELECT c -> '$.edited.to' FROM user_changes
            WHERE plan = u.plan AND c ->> '$.edited.task' = number
                AND (SELECT key FROM json_each(c, '$.edited.to')) = (SELECT key FROM json_each(n, '$.edited.known'))
            ORDER BY version DESC LIMIT 1)), 'pins', n -> '$.edited.pins'))
    WHEN n -> 'answered' IS NOT NULL THEN
        json_object('answered', json_object('task', number, 'title', title, 'text', n -> '$.answered[1]'))
    WHEN n -> 'reordered' IS NOT NULL THEN
        json_object('reordered', json_object('from', n -> '$.reordered.known', 'pinned', n -> '$.reordered.pinned',
            'to', json(iif(json_valid(task_order), task_order, '[]')), 'moves', json_array()))
    ELSE n END
FROM untold u LEFT JOIN tasks t ON t.plan = u.plan
    AND number = coalesce(n ->> 'added', n ->> '$.edited.task', n ->> '$.answered[0]')
ORDER BY u.plan, position;

INSERT INTO activity SELECT seq, change, at, session, plan, kind, reason, text FROM old_activity;
INSERT INTO search SELECT plan, text FROM old_search;

DROP VIEW readable_sessions;
DROP TABLE handovers;
DROP TABLE untold;
DROP TABLE user_changes;
