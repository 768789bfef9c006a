-- Format 2, as ToDoJo 0.3 writes it.
PRAGMA application_id = 0x54444A4F;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE store (
    -- The oldest format whose programs may still use this file.
    oldest_writer INTEGER NOT NULL,
    -- Counts every change, and is never reused.
    changes INTEGER NOT NULL
);
INSERT INTO store VALUES(2,20);
CREATE TABLE sessions (
    key TEXT NOT NULL UNIQUE,
    live INTEGER NOT NULL,
    -- When an ended session that leaves nothing behind may be forgotten.
    expires_at INTEGER,
    state TEXT NOT NULL
);
INSERT INTO sessions VALUES('codex:thread-1',0,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/project","branch":null,"agent":null,"client":"codex-mcp-client","process":{"pid":25591,"started":3749},"terminal":null},"plan":"rmt7rq","other_plans":[],"expects_hooks":false,"last_hook":1798879840260,"turn":"finished","turn_at":1798879840227,"ended_at":1798879840260,"waits":[],"working_children":[],"last_event":1798879840260,"seen":{"wall":1798879840365,"steady":3751295},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":false,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
INSERT INTO sessions VALUES('codex:thread-2',0,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/project","branch":null,"agent":null,"client":"codex-mcp-client","process":{"pid":25591,"started":3749},"terminal":null},"plan":"bmjqzs","other_plans":[],"expects_hooks":false,"last_hook":1798879840280,"turn":"finished","turn_at":1798879840096,"ended_at":1798879840280,"waits":[],"working_children":[],"last_event":1798879840280,"seen":{"wall":1798879840375,"steady":3751305},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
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
    task_order TEXT NOT NULL,
    traits TEXT
);
INSERT INTO plans VALUES(1,'mv5wxk',NULL,'abandoned','codex:thread-1',0,NULL,1798879839435,1798879839460,2,1,1,'[1]',NULL);
INSERT INTO plans VALUES(2,'rmt7rq','Café menu','active','codex:thread-1',0,NULL,1798879839460,1798879840359,7,5,2,'[1,2,3,5,4]','{"parallel":false,"mirrored":false,"cleared_by_user":false,"ordered_by_user":true,"untold":[{"edited":{"task":3,"known":{"status":["queued",null]},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}},{"added":5},{"reordered":{"known":[1,2,3,4,5],"pinned":false}},{"edited":{"task":4,"known":{"title":"Publish"},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}]}');
INSERT INTO plans VALUES(3,'bmjqzs',NULL,'completed','codex:thread-2',0,1798879840207,1798879840096,1798879840207,2,1,NULL,'[1]',NULL);
CREATE TABLE tasks (
    plan INTEGER NOT NULL,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    description TEXT,
    note TEXT,
    status TEXT NOT NULL,
    reason TEXT,
    status_at INTEGER NOT NULL,
    intervals TEXT,
    pins TEXT,
    listed TEXT,
    PRIMARY KEY (plan, number)
) WITHOUT ROWID;
INSERT INTO tasks VALUES(1,1,'Left behind',NULL,NULL,'active',NULL,1798879839435,'[{"kind":"work","start":1798879839435,"end":1798879839460}]',NULL,NULL);
INSERT INTO tasks VALUES(2,1,'Draft the menu',NULL,NULL,'completed',NULL,1798879839792,'[{"kind":"work","start":1798879839460,"end":1798879839792}]',NULL,NULL);
INSERT INTO tasks VALUES(2,2,'価格を決める',NULL,NULL,'blocked','Supplier hasn''t answered',1798879840057,'[{"kind":"work","start":1798879839792,"end":1798879839815},{"kind":"waiting","start":1798879839815,"end":1798879839815},{"kind":"unconfirmed","start":1798879839815,"end":1798879840035},{"kind":"work","start":1798879840035,"end":1798879840057}]',NULL,NULL);
INSERT INTO tasks VALUES(2,3,'Print it',NULL,NULL,'skipped','Online only',1798879840312,NULL,'{"added":false,"title":false,"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES(2,4,'Publish it',NULL,NULL,'queued',NULL,1798879839460,NULL,'{"added":false,"title":true,"description":false,"note":false,"overruled":null}',NULL);
INSERT INTO tasks VALUES(2,5,'Added by hand',replace('Two lines.\nWith "quotes".','\n',char(10)),NULL,'queued',NULL,1798879840329,NULL,'{"added":true,"title":false,"description":false,"note":false,"overruled":null}',NULL);
INSERT INTO tasks VALUES(3,1,'One step',NULL,'A note','completed',NULL,1798879840207,'[{"kind":"work","start":1798879840096,"end":1798879840207}]',NULL,'{"key":"one","title":"One step","dropped":false}');
CREATE TABLE revisions (
    change INTEGER PRIMARY KEY,
    plan INTEGER NOT NULL,
    version INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    changes TEXT NOT NULL
);
INSERT INTO revisions VALUES(2,1,1,1798879839435,'agent','["created"]');
INSERT INTO revisions VALUES(3,2,1,1798879839460,'agent','["created"]');
INSERT INTO revisions VALUES(4,1,2,1798879839460,'system','[{"plan":{"from":"active","to":"abandoned"}}]');
INSERT INTO revisions VALUES(5,2,2,1798879839792,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"edited":{"task":2,"from":{"status":["queued",null]},"to":{"status":["active",null]}}}]');
INSERT INTO revisions VALUES(8,2,3,1798879840057,'agent','[{"edited":{"task":2,"from":{"status":["active",null]},"to":{"status":["blocked","Supplier hasn''t answered"]}}}]');
INSERT INTO revisions VALUES(10,3,1,1798879840096,'agent','["created"]');
INSERT INTO revisions VALUES(11,3,2,1798879840207,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"plan":{"from":"active","to":"completed"}}]');
INSERT INTO revisions VALUES(17,2,4,1798879840312,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["skipped","Online only"]}}}]');
INSERT INTO revisions VALUES(18,2,5,1798879840329,'user','[{"added":{"task":5}}]');
INSERT INTO revisions VALUES(19,2,6,1798879840343,'user','[{"reordered":{"from":[1,2,3,4,5]}}]');
INSERT INTO revisions VALUES(20,2,7,1798879840359,'user','[{"edited":{"task":4,"from":{"title":"Publish"},"to":{"title":"Publish it"}}}]');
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
INSERT INTO activity VALUES(1,1,1798879839406,'codex:thread-1',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(2,6,1798879839815,'codex:thread-1','rmt7rq','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(3,7,1798879840035,'codex:thread-1','rmt7rq','working',NULL,'Agent working');
INSERT INTO activity VALUES(4,9,1798879840096,'codex:thread-2',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(5,12,1798879840227,'codex:thread-1','rmt7rq','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(6,13,1798879840227,'codex:thread-1','rmt7rq','no_nudge','off','No nudge: keep going is off');
INSERT INTO activity VALUES(7,14,1798879840260,'codex:thread-1','rmt7rq','ended',NULL,'Session ended');
INSERT INTO activity VALUES(8,15,1798879840280,'codex:thread-2','bmjqzs','ended',NULL,'Session ended');
CREATE TABLE search (
    plan INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
INSERT INTO search VALUES(1,replace('mv5wxk\nproject\nleft behind','\n',char(10)));
INSERT INTO search VALUES(2,replace('rmt7rq\nproject\ncafé menu\ndraft the menu\n価格を決める\nprint it\nadded by hand\npublish it','\n',char(10)));
INSERT INTO search VALUES(3,replace('bmjqzs\nproject\none step','\n',char(10)));
CREATE INDEX live_sessions ON sessions (key) WHERE live;
CREATE INDEX expiring_sessions ON sessions (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX session_plans ON plans (session, status);
CREATE INDEX live_plans ON plans (seq) WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL;
CREATE INDEX unseen_plans ON plans (unseen_since) WHERE unseen_since IS NOT NULL;
CREATE INDEX plan_revisions ON revisions (plan, version);
COMMIT;
