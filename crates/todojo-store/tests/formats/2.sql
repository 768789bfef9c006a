-- Format 2, as ToDoJo 0.3 writes it.
PRAGMA application_id = 0x54444A4F;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE store (
    -- The oldest format whose programs may still use this file.
    oldest_writer INTEGER NOT NULL,
    -- The change counter is this or the last `revisions.change`, whichever is higher. No value is reused.
    changes INTEGER NOT NULL
);
INSERT INTO store VALUES(2,16);
CREATE TABLE sessions (
    key TEXT NOT NULL UNIQUE,
    live INTEGER NOT NULL,
    -- When an ended session that leaves nothing behind may be forgotten.
    expires_at INTEGER,
    state TEXT NOT NULL
);
INSERT INTO sessions VALUES('codex:thread-1',0,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/project","branch":null,"agent":null,"client":"codex-mcp-client","process":{"pid":25419,"started":6863},"terminal":null},"plan":"uk2rxf","other_plans":[],"expects_hooks":false,"last_hook":1798882953098,"turn":"finished","turn_at":1798882953091,"ended_at":1798882953098,"waits":[],"working_children":[],"last_event":1798882953098,"seen":{"wall":1798882953142,"steady":6864072},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":false,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
INSERT INTO sessions VALUES('codex:thread-2',0,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/project","branch":null,"agent":null,"client":"codex-mcp-client","process":{"pid":25419,"started":6863},"terminal":null},"plan":"gemsbj","other_plans":[],"expects_hooks":false,"last_hook":1798882953104,"turn":"finished","turn_at":1798882952981,"ended_at":1798882953104,"waits":[],"working_children":[],"last_event":1798882953104,"seen":{"wall":1798882953145,"steady":6864075},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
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
INSERT INTO plans VALUES(1,'umfcpj',NULL,'abandoned','codex:thread-1',0,NULL,1798882952443,1798882952447,2,1,1,'[1]',NULL,4,4);
INSERT INTO plans VALUES(2,'uk2rxf','Café menu','active','codex:thread-1',0,NULL,1798882952447,1798882953138,7,5,2,'[1,2,3,5,4]','{"parallel":false,"mirrored":false,"cleared_by_user":false,"ordered_by_user":true,"untold":[{"edited":{"task":3,"known":{"status":["queued",null]},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}},{"added":5},{"reordered":{"known":[1,2,3,4,5],"pinned":false}},{"edited":{"task":4,"known":{"title":"Publish"},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}]}',20,20);
INSERT INTO plans VALUES(3,'gemsbj',NULL,'completed','codex:thread-2',0,1798882953084,1798882952981,1798882953084,2,1,NULL,'[1]',NULL,11,11);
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
INSERT INTO tasks VALUES(4294967297,'Left behind',NULL,NULL,'active',NULL,1798882952443,'[{"kind":"work","start":1798882952443,"end":1798882952447}]',NULL,NULL);
INSERT INTO tasks VALUES(8589934593,'Draft the menu',NULL,NULL,'completed',NULL,1798882952751,'[{"kind":"work","start":1798882952447,"end":1798882952751}]',NULL,NULL);
INSERT INTO tasks VALUES(8589934594,'価格を決める',NULL,NULL,'blocked','Supplier hasn''t answered',1798882952971,'[{"kind":"work","start":1798882952751,"end":1798882952759},{"kind":"waiting","start":1798882952759,"end":1798882952759},{"kind":"unconfirmed","start":1798882952759,"end":1798882952968},{"kind":"work","start":1798882952968,"end":1798882952971}]',NULL,NULL);
INSERT INTO tasks VALUES(8589934595,'Print it',NULL,NULL,'skipped','Online only',1798882953117,NULL,'{"added":false,"title":false,"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES(8589934596,'Publish it',NULL,NULL,'queued',NULL,1798882952447,NULL,'{"added":false,"title":true,"description":false,"note":false,"overruled":null}',NULL);
INSERT INTO tasks VALUES(8589934597,'Added by hand',replace('Two lines.\nWith "quotes".','\n',char(10)),NULL,'queued',NULL,1798882953124,NULL,'{"added":true,"title":false,"description":false,"note":false,"overruled":null}',NULL);
INSERT INTO tasks VALUES(12884901889,'One step',NULL,'A note','completed',NULL,1798882953084,'[{"kind":"work","start":1798882952981,"end":1798882953084}]',NULL,'{"key":"one","title":"One step","dropped":false}');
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
INSERT INTO revisions VALUES(2,1,1,1798882952443,'agent','["created"]',NULL);
INSERT INTO revisions VALUES(3,2,1,1798882952447,'agent','["created"]',NULL);
INSERT INTO revisions VALUES(4,1,2,1798882952447,'system','[{"plan":{"from":"active","to":"abandoned"}}]',2);
INSERT INTO revisions VALUES(5,2,2,1798882952751,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"edited":{"task":2,"from":{"status":["queued",null]},"to":{"status":["active",null]}}}]',3);
INSERT INTO revisions VALUES(8,2,3,1798882952971,'agent','[{"edited":{"task":2,"from":{"status":["active",null]},"to":{"status":["blocked","Supplier hasn''t answered"]}}}]',5);
INSERT INTO revisions VALUES(10,3,1,1798882952981,'agent','["created"]',NULL);
INSERT INTO revisions VALUES(11,3,2,1798882953084,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"plan":{"from":"active","to":"completed"}}]',10);
INSERT INTO revisions VALUES(17,2,4,1798882953117,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["skipped","Online only"]}}}]',8);
INSERT INTO revisions VALUES(18,2,5,1798882953124,'user','[{"added":{"task":5}}]',17);
INSERT INTO revisions VALUES(19,2,6,1798882953132,'user','[{"reordered":{"from":[1,2,3,4,5]}}]',18);
INSERT INTO revisions VALUES(20,2,7,1798882953138,'user','[{"edited":{"task":4,"from":{"title":"Publish"},"to":{"title":"Publish it"}}}]',19);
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
INSERT INTO activity VALUES(1,1,1798882952435,'codex:thread-1',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(2,6,1798882952759,'codex:thread-1','uk2rxf','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(3,7,1798882952968,'codex:thread-1','uk2rxf','working',NULL,'Agent working');
INSERT INTO activity VALUES(4,9,1798882952981,'codex:thread-2',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(5,12,1798882953091,'codex:thread-1','uk2rxf','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(6,13,1798882953091,'codex:thread-1','uk2rxf','no_nudge','off','No nudge: keep going is off');
INSERT INTO activity VALUES(7,14,1798882953098,'codex:thread-1','uk2rxf','ended',NULL,'Session ended');
INSERT INTO activity VALUES(8,15,1798882953104,'codex:thread-2','gemsbj','ended',NULL,'Session ended');
CREATE TABLE search (
    plan INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
INSERT INTO search VALUES(1,replace('umfcpj\nproject\nleft behind','\n',char(10)));
INSERT INTO search VALUES(2,replace('uk2rxf\nproject\ncafé menu\ndraft the menu\n価格を決める\nprint it\nadded by hand\npublish it','\n',char(10)));
INSERT INTO search VALUES(3,replace('gemsbj\nproject\none step','\n',char(10)));
CREATE INDEX live_sessions ON sessions (key) WHERE live;
CREATE INDEX expiring_sessions ON sessions (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX session_plans ON plans (session, status);
CREATE INDEX live_plans ON plans (seq) WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL;
CREATE INDEX unseen_plans ON plans (unseen_since) WHERE unseen_since IS NOT NULL;
COMMIT;
