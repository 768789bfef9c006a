-- Format 3, as ToDoJo 0.4 writes it.
PRAGMA application_id = 1413761615;
PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO store VALUES('d3830f8ebe5ea69f1a012d8b5ab5d392',3,33,NULL);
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
INSERT INTO sessions VALUES('codex:first','codex','first',NULL,1,22368,1798910279967,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":22368,"started":4133},"terminal":null},"hooks":{"expected":false,"last_at":1798910279967},"plans":{"current":"chbrwq","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"open","changed_at":1798910279967,"id":"turn-1"},"waits":{"open":[],"last_id":0},"working_children":[],"clock":{"last_event":1798910280084,"seen":{"wall":1798910280802,"steady":4134271},"lease":{"lapsed":1798910280802},"lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:second','codex','second',NULL,1,22368,1798910280523,1,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":null,"process":{"pid":22368,"started":4133},"terminal":null},"hooks":{"expected":false,"last_at":1798910280523},"plans":{"current":null,"others":[],"touched":false,"tools_since_touch":3,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"finished","changed_at":1798910280465,"id":"turn-1"},"waits":{"open":[],"last_id":2},"working_children":[],"clock":{"last_event":1798910280523,"seen":{"wall":1798910280523,"steady":4133991},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":true,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:edited','codex','edited',NULL,1,22368,1798910280571,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":22368,"started":4133},"terminal":null},"hooks":{"expected":false,"last_at":1798910280571},"plans":{"current":"zmnnny","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"open","changed_at":1798910280571,"id":"turn-1"},"waits":{"open":[{"id":1,"ask":"permission","since":1798910280679,"by":{"host":"codex","id":"helper"},"call_id":null}],"last_id":1},"working_children":[],"clock":{"last_event":1798910280679,"seen":{"wall":1798910280807,"steady":4134276},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:helper','codex','helper',NULL,1,NULL,1798910280679,NULL,NULL,'{"parent":{"host":"codex","id":"edited"},"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":"explore","client":null,"process":null,"terminal":null},"hooks":{"expected":false,"last_at":1798910280679},"plans":{"current":null,"others":[],"touched":false,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"not_begun","changed_at":1798910280679,"id":"turn-1"},"waits":{"open":[{"id":1,"ask":"permission","since":1798910280679,"by":null,"call_id":null}],"last_id":1},"working_children":[],"clock":{"last_event":1798910280679,"seen":{"wall":1798910280679,"steady":4134147},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:mirror','codex','mirror',NULL,1,22368,1798910280778,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":null,"process":{"pid":22368,"started":4133},"terminal":null},"hooks":{"expected":false,"last_at":1798910280778},"plans":{"current":"zsg47h","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"finished","changed_at":1798910280778,"id":"turn-1"},"waits":{"open":[],"last_id":0},"working_children":[],"clock":{"last_event":1798910280778,"seen":{"wall":1798910280778,"steady":4134247},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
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
INSERT INTO plans VALUES(1,'chbrwq','Handed over','active','codex:first','/home/user/shop','/home/user/shop','rates',0,NULL,1798910279979,1798910280539,1798910280084,4,4,2,NULL,NULL,NULL);
INSERT INTO plans VALUES(2,'zmnnny','Café''s edits','active','codex:edited','/home/user/shop','/home/user/shop','rates',0,NULL,1798910280581,1798910280650,1798910280583,9,5,3,'[4,1,2,3,5]','{"parallel":false,"mirrored":false,"dialect":null,"removed":[],"cleared_by_user":false,"ordered_by_user":true}',NULL);
INSERT INTO plans VALUES(3,'zsg47h',NULL,'abandoned','codex:mirror','/home/user/shop','/home/user/shop','rates',0,NULL,1798910280737,1798910280749,1798910280737,2,2,1,NULL,'{"parallel":false,"mirrored":true,"dialect":null,"removed":[],"cleared_by_user":true,"ordered_by_user":false}',NULL);
INSERT INTO plans VALUES(4,'se754z','Handed over','active',NULL,NULL,NULL,NULL,0,NULL,1798910280786,1798910280798,1798910280786,2,4,2,NULL,NULL,NULL);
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
INSERT INTO tasks VALUES('chbrwq',1,'Measure',NULL,NULL,'completed',NULL,1798910280084,NULL,NULL,NULL);
INSERT INTO tasks VALUES('chbrwq',2,'Tune',NULL,NULL,'active',NULL,1798910280084,NULL,NULL,NULL);
INSERT INTO tasks VALUES('chbrwq',3,'Report',NULL,NULL,'queued',NULL,1798910279979,NULL,NULL,NULL);
INSERT INTO tasks VALUES('se754z',1,'Measure',NULL,NULL,'completed',NULL,1798910280084,NULL,NULL,NULL);
INSERT INTO tasks VALUES('se754z',2,'Tune',NULL,NULL,'active',NULL,1798910280084,NULL,NULL,NULL);
INSERT INTO tasks VALUES('se754z',3,'Report',NULL,NULL,'skipped',NULL,1798910280798,NULL,'{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES('zmnnny',1,'Read "rates"',NULL,NULL,'queued',NULL,1798910280589,'[{"question":"Which table?","text":"The 2027 one\n\"exactly\""}]','{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":"blocked"}',NULL);
INSERT INTO tasks VALUES('zmnnny',2,'All prices',NULL,'{"not": "json"','queued',NULL,1798910280581,NULL,'{"added":false,"title":true,"former_titles":[7362216939128209480,10551437062856786939],"description":false,"note":true,"overruled":null}',NULL);
INSERT INTO tasks VALUES('zmnnny',3,'Test',NULL,NULL,'blocked','Legal must agree',1798910280642,NULL,'{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES('zmnnny',4,'Ship',NULL,NULL,'queued',NULL,1798910280581,NULL,NULL,NULL);
INSERT INTO tasks VALUES('zmnnny',5,'By hand','With care',NULL,'queued',NULL,1798910280601,NULL,'{"added":true,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null}',NULL);
INSERT INTO tasks VALUES('zsg47h',1,'One',NULL,NULL,'active',NULL,1798910280737,NULL,NULL,'{"key":null}');
INSERT INTO tasks VALUES('zsg47h',2,'Two',NULL,NULL,'queued',NULL,1798910280737,NULL,NULL,'{"key":null}');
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
INSERT INTO intervals VALUES(1,'chbrwq',1,'work',1798910279979,1798910280084,'codex:first','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(3,'zmnnny',1,'work',1798910280581,1798910280583,'codex:edited','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(4,'zsg47h',1,'work',1798910280737,1798910280749,'codex:mirror','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(5,'chbrwq',2,'work',1798910280084,1798910280802,'codex:first','/home/user/shop','/home/user/shop','rates',0);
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
INSERT INTO outbox VALUES(2,'codex:edited','zmnnny',1798910280589,'{"answered":{"task":1,"title":"Read \"rates\"","text":"The 2027 one\n\"exactly\""}}',NULL,NULL,0);
INSERT INTO outbox VALUES(3,'codex:edited','zmnnny',1798910280589,'{"edited":{"task":1,"title":"Read \"rates\"","from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(4,'codex:edited','zmnnny',1798910280601,'{"added":{"task":5,"title":"By hand","description":"With care","after":{"task":4,"title":"Ship"}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(6,'codex:edited','zmnnny',1798910280625,'{"edited":{"task":2,"title":"All prices","from":{"title":"価格"},"to":{"title":"All prices"},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(7,'codex:edited','zmnnny',1798910280634,'{"edited":{"task":2,"title":"All prices","from":{"note":null},"to":{"note":"{\"not\": \"json\""},"pins":{"added":false,"title":true,"former_titles":[7362216939128209480,10551437062856786939],"description":false,"note":false,"overruled":null}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(8,'codex:edited','zmnnny',1798910280642,'{"edited":{"task":3,"title":"Test","from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(9,'codex:edited','zmnnny',1798910280650,'{"reordered":{"from":[1,2,3,4,5],"to":[4,1,2,3,5],"pinned":false,"moves":[{"moved":{"task":4,"title":"Ship"},"after":null}]}}',NULL,NULL,0);
INSERT INTO outbox VALUES(10,'codex:mirror','zsg47h',1798910280749,'"cleared"',NULL,NULL,0);
INSERT INTO outbox VALUES(11,NULL,'se754z',1798910280798,'{"edited":{"task":3,"title":"Report","from":{"status":["queued",null]},"to":{"status":["skipped",null]},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null}}}',NULL,NULL,0);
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
INSERT INTO revisions VALUES(2,'chbrwq',1,1798910279979,'agent','["created"]');
INSERT INTO revisions VALUES(3,'chbrwq',2,1798910280084,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"edited":{"task":2,"from":{"status":["queued",null]},"to":{"status":["active",null]}}}]');
INSERT INTO revisions VALUES(11,'chbrwq',3,1798910280483,'user','[{"added":{"task":4}}]');
INSERT INTO revisions VALUES(13,'chbrwq',4,1798910280539,'user','[{"removed":{"task":4,"fields":[{"title":"Added, told, removed"},{"description":null},{"note":null},{"answers":[]},{"status":["queued",null]}]}}]');
INSERT INTO revisions VALUES(15,'zmnnny',1,1798910280581,'agent','["created"]');
INSERT INTO revisions VALUES(16,'zmnnny',2,1798910280583,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["blocked","Which table?"]}}}]');
INSERT INTO revisions VALUES(17,'zmnnny',3,1798910280589,'user','[{"edited":{"task":1,"from":{"answers":[]},"to":{"answers":[{"question":"Which table?","text":"The 2027 one\n\"exactly\""}]}}},{"edited":{"task":1,"from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]}}}]');
INSERT INTO revisions VALUES(18,'zmnnny',4,1798910280601,'user','[{"added":{"task":5}}]');
INSERT INTO revisions VALUES(19,'zmnnny',5,1798910280612,'user','[{"edited":{"task":2,"from":{"title":"価格"},"to":{"title":"Prices"}}}]');
INSERT INTO revisions VALUES(20,'zmnnny',6,1798910280625,'user','[{"edited":{"task":2,"from":{"title":"Prices"},"to":{"title":"All prices"}}}]');
INSERT INTO revisions VALUES(21,'zmnnny',7,1798910280634,'user','[{"edited":{"task":2,"from":{"note":null},"to":{"note":"{\"not\": \"json\""}}}]');
INSERT INTO revisions VALUES(22,'zmnnny',8,1798910280642,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]}}}]');
INSERT INTO revisions VALUES(23,'zmnnny',9,1798910280650,'user','[{"reordered":{"from":[1,2,3,4,5]}}]');
INSERT INTO revisions VALUES(27,'zsg47h',1,1798910280737,'agent','["created"]');
INSERT INTO revisions VALUES(28,'zsg47h',2,1798910280749,'user','[{"plan":{"from":"active","to":"abandoned"}}]');
INSERT INTO revisions VALUES(31,'se754z',1,1798910280786,'user','["created"]');
INSERT INTO revisions VALUES(32,'se754z',2,1798910280798,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["skipped",null]}}}]');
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
INSERT INTO activity VALUES(1,1,1798910279967,'codex:first',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(2,4,1798910280215,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(3,5,1798910280353,'codex:second',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(4,6,1798910280381,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(5,7,1798910280408,'codex:second',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(6,8,1798910280436,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(7,9,1798910280465,'codex:second',NULL,'stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(8,14,1798910280571,'codex:edited',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(9,24,1798910280679,'codex:helper',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(10,25,1798910280679,'codex:edited','zmnnny','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(11,26,1798910280706,'codex:mirror',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(12,29,1798910280778,'codex:mirror','zsg47h','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(13,30,1798910280778,'codex:mirror','zsg47h','no_nudge','off','No nudge: keep going is off');
INSERT INTO activity VALUES(14,33,1798910280802,'codex:first','chbrwq','stopped',NULL,'Agent stopped');
CREATE TABLE search (
    seq INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
INSERT INTO search VALUES(1,replace('chbrwq\nshop\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
INSERT INTO search VALUES(2,replace('zmnnny\nshop\ncafé''s edits\nship\nread "rates"\nall prices\ntest\nby hand','\n',char(10)));
INSERT INTO search VALUES(3,replace('zsg47h\nshop\none\ntwo','\n',char(10)));
INSERT INTO search VALUES(4,replace('se754z\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('outbox',11);
CREATE INDEX sessions_by_id ON sessions (id);
CREATE INDEX live_sessions ON sessions (key) WHERE live;
CREATE INDEX expiring_sessions ON sessions (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX plans_by_session ON plans (session, status);
CREATE INDEX plans_by_work ON plans (worked_at);
CREATE INDEX plans_by_host_list ON plans (host_list) WHERE host_list IS NOT NULL;
CREATE INDEX live_plans ON plans (seq) WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL;
CREATE INDEX unseen_plans ON plans (unseen_since) WHERE unseen_since IS NOT NULL;
CREATE INDEX intervals_by_task ON intervals (plan, task, started_at);
CREATE INDEX intervals_by_time ON intervals (started_at);
CREATE INDEX intervals_without_plan ON intervals (session, started_at) WHERE plan IS NULL;
CREATE INDEX long_intervals ON intervals (ended_at) WHERE ended_at - started_at > 86400000;
CREATE INDEX outbox_by_plan ON outbox (plan);
CREATE INDEX outbox_by_session ON outbox (session);
CREATE TRIGGER forget_messages AFTER DELETE ON sessions BEGIN DELETE FROM outbox WHERE session = old.key; END;
CREATE INDEX activity_by_plan ON activity (plan);
COMMIT;
