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
INSERT INTO store VALUES('3f9bddd494995c04cf90b3622ac5633d',3,33,NULL);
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
INSERT INTO sessions VALUES('codex:first','codex','first',NULL,1,3089,1798912655232,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":3089,"started":6508},"terminal":null},"hooks":{"expected":false,"last_at":1798912655232},"plans":{"current":"v2fnbh","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"open","changed_at":1798912655232,"id":"turn-1","batch":{"last_result_at":1798912655357,"awaits_answer":false}},"waits":{"open":[],"last_id":0},"working_children":[],"clock":{"last_event":1798912655357,"seen":{"wall":1798912656187,"steady":6509655},"lease":{"lapsed":1798912656187},"lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:second','codex','second',NULL,1,3089,1798912655810,1,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":null,"process":{"pid":3089,"started":6508},"terminal":null},"hooks":{"expected":false,"last_at":1798912655810},"plans":{"current":null,"others":[],"touched":false,"tools_since_touch":3,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"finished","changed_at":1798912655753,"id":"turn-1","batch":{"last_result_at":1798912655810,"awaits_answer":false}},"waits":{"open":[],"last_id":2},"working_children":[],"clock":{"last_event":1798912655810,"seen":{"wall":1798912655810,"steady":6509279},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":true,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:edited','codex','edited',NULL,1,3089,1798912655891,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":3089,"started":6508},"terminal":null},"hooks":{"expected":false,"last_at":1798912655891},"plans":{"current":"zdkfqq","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"open","changed_at":1798912655891,"id":"turn-1","batch":{"last_result_at":1798912655923,"awaits_answer":false}},"waits":{"open":[{"id":1,"ask":"permission","since":1798912656041,"by":{"host":"codex","id":"helper"},"call_id":null}],"last_id":1},"working_children":[],"clock":{"last_event":1798912656041,"seen":{"wall":1798912656194,"steady":6509663},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:helper','codex','helper',NULL,1,NULL,1798912656041,NULL,NULL,'{"parent":{"host":"codex","id":"edited"},"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":"explore","client":null,"process":null,"terminal":null},"hooks":{"expected":false,"last_at":1798912656041},"plans":{"current":null,"others":[],"touched":false,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"not_begun","changed_at":1798912656041,"id":"turn-1","batch":{"last_result_at":null,"awaits_answer":false}},"waits":{"open":[{"id":1,"ask":"permission","since":1798912656041,"by":null,"call_id":null}],"last_id":1},"working_children":[],"clock":{"last_event":1798912656041,"seen":{"wall":1798912656041,"steady":6509510},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:mirror','codex','mirror',NULL,1,3089,1798912656164,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":null,"process":{"pid":3089,"started":6508},"terminal":null},"hooks":{"expected":false,"last_at":1798912656164},"plans":{"current":"mnmxph","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false,"deleted":[]},"turn":{"state":"finished","changed_at":1798912656164,"id":"turn-1","batch":{"last_result_at":null,"awaits_answer":false}},"waits":{"open":[],"last_id":0},"working_children":[],"clock":{"last_event":1798912656164,"seen":{"wall":1798912656164,"steady":6509633},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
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
INSERT INTO plans VALUES(1,'v2fnbh','Handed over','active','codex:first','/home/user/shop','/home/user/shop','rates',0,NULL,1798912655250,1798912655844,1798912655357,4,4,2,NULL,NULL,NULL);
INSERT INTO plans VALUES(2,'zdkfqq','Café''s edits','active','codex:edited','/home/user/shop','/home/user/shop','rates',0,NULL,1798912655919,1798912656011,1798912655923,9,5,3,'[4,1,2,3,5]','{"parallel":false,"mirrored":false,"dialect":null,"removed":[],"cleared_by_user":false,"ordered_by_user":true}',NULL);
INSERT INTO plans VALUES(3,'mnmxph',NULL,'abandoned','codex:mirror','/home/user/shop','/home/user/shop','rates',0,NULL,1798912656104,1798912656131,1798912656104,2,2,1,NULL,'{"parallel":false,"mirrored":true,"dialect":null,"removed":[],"cleared_by_user":true,"ordered_by_user":false}',NULL);
INSERT INTO plans VALUES(4,'uvse7h','Handed over','active',NULL,NULL,NULL,NULL,0,NULL,1798912656176,1798912656183,1798912656176,2,4,2,NULL,NULL,NULL);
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
INSERT INTO tasks VALUES('mnmxph',1,'One',NULL,NULL,'active',NULL,1798912656104,NULL,NULL,'{"key":null}');
INSERT INTO tasks VALUES('mnmxph',2,'Two',NULL,NULL,'queued',NULL,1798912656104,NULL,NULL,'{"key":null}');
INSERT INTO tasks VALUES('uvse7h',1,'Measure',NULL,NULL,'completed',NULL,1798912655357,NULL,NULL,NULL);
INSERT INTO tasks VALUES('uvse7h',2,'Tune',NULL,NULL,'active',NULL,1798912655357,NULL,NULL,NULL);
INSERT INTO tasks VALUES('uvse7h',3,'Report',NULL,NULL,'skipped',NULL,1798912656183,NULL,'{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":"queued","agents_words":[]}',NULL);
INSERT INTO tasks VALUES('v2fnbh',1,'Measure',NULL,NULL,'completed',NULL,1798912655357,NULL,NULL,NULL);
INSERT INTO tasks VALUES('v2fnbh',2,'Tune',NULL,NULL,'active',NULL,1798912655357,NULL,NULL,NULL);
INSERT INTO tasks VALUES('v2fnbh',3,'Report',NULL,NULL,'queued',NULL,1798912655250,NULL,NULL,NULL);
INSERT INTO tasks VALUES('zdkfqq',1,'Read "rates"',NULL,NULL,'queued',NULL,1798912655938,'[{"question":"Which table?","text":"The 2027 one\n\"exactly\""}]','{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":"blocked","agents_words":[{"status":["blocked","Which table?"]}]}',NULL);
INSERT INTO tasks VALUES('zdkfqq',2,'All prices',NULL,'{"not": "json"','queued',NULL,1798912655919,NULL,'{"added":false,"title":true,"former_titles":[7362216939128209480,10551437062856786939],"description":false,"note":true,"overruled":null,"agents_words":[]}',NULL);
INSERT INTO tasks VALUES('zdkfqq',3,'Test',NULL,NULL,'blocked','Legal must agree',1798912656000,NULL,'{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":"queued","agents_words":[]}',NULL);
INSERT INTO tasks VALUES('zdkfqq',4,'Ship',NULL,NULL,'queued',NULL,1798912655919,NULL,NULL,NULL);
INSERT INTO tasks VALUES('zdkfqq',5,'By hand','With care',NULL,'queued',NULL,1798912655952,NULL,'{"added":true,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null,"agents_words":[]}',NULL);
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
INSERT INTO intervals VALUES(1,'v2fnbh',1,'work',1798912655250,1798912655357,'codex:first','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(3,'zdkfqq',1,'work',1798912655919,1798912655923,'codex:edited','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(4,'mnmxph',1,'work',1798912656104,1798912656131,'codex:mirror','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(5,'v2fnbh',2,'work',1798912655357,1798912656187,'codex:first','/home/user/shop','/home/user/shop','rates',0);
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
INSERT INTO outbox VALUES(2,'codex:edited','zdkfqq',1798912655938,'{"answered":{"task":1,"title":"Read \"rates\"","question":"Which table?","text":"The 2027 one\n\"exactly\""}}',NULL,NULL,0);
INSERT INTO outbox VALUES(3,'codex:edited','zdkfqq',1798912655938,'{"edited":{"task":1,"title":"Read \"rates\"","from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null,"agents_words":[]}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(4,'codex:edited','zdkfqq',1798912655952,'{"added":{"task":5,"title":"By hand","description":"With care","after":{"task":4,"title":"Ship"}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(6,'codex:edited','zdkfqq',1798912655975,'{"edited":{"task":2,"title":"All prices","from":{"title":"価格"},"to":{"title":"All prices"},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null,"agents_words":[]}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(7,'codex:edited','zdkfqq',1798912655986,'{"edited":{"task":2,"title":"All prices","from":{"note":null},"to":{"note":"{\"not\": \"json\""},"pins":{"added":false,"title":true,"former_titles":[7362216939128209480,10551437062856786939],"description":false,"note":false,"overruled":null,"agents_words":[]}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(8,'codex:edited','zdkfqq',1798912656000,'{"edited":{"task":3,"title":"Test","from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null,"agents_words":[]}}}',NULL,NULL,0);
INSERT INTO outbox VALUES(9,'codex:edited','zdkfqq',1798912656011,'{"reordered":{"from":[1,2,3,4,5],"to":[4,1,2,3,5],"pinned":false,"moves":[{"moved":{"task":4,"title":"Ship"},"after":null}]}}',NULL,NULL,0);
INSERT INTO outbox VALUES(10,'codex:mirror','mnmxph',1798912656131,'"cleared"',NULL,NULL,0);
INSERT INTO outbox VALUES(11,NULL,'uvse7h',1798912656183,'{"edited":{"task":3,"title":"Report","from":{"status":["queued",null]},"to":{"status":["skipped",null]},"pins":{"added":false,"title":false,"former_titles":[],"description":false,"note":false,"overruled":null,"agents_words":[]}}}',NULL,NULL,0);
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
INSERT INTO revisions VALUES(2,'v2fnbh',1,1798912655250,'agent','["created"]');
INSERT INTO revisions VALUES(3,'v2fnbh',2,1798912655357,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"edited":{"task":2,"from":{"status":["queued",null]},"to":{"status":["active",null]}}}]');
INSERT INTO revisions VALUES(11,'v2fnbh',3,1798912655774,'user','[{"added":{"task":4}}]');
INSERT INTO revisions VALUES(13,'v2fnbh',4,1798912655844,'user','[{"removed":{"task":4,"fields":[{"title":"Added, told, removed"},{"description":null},{"note":null},{"answers":[]},{"status":["queued",null]}]}}]');
INSERT INTO revisions VALUES(15,'zdkfqq',1,1798912655919,'agent','["created"]');
INSERT INTO revisions VALUES(16,'zdkfqq',2,1798912655923,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["blocked","Which table?"]}}}]');
INSERT INTO revisions VALUES(17,'zdkfqq',3,1798912655938,'user','[{"edited":{"task":1,"from":{"answers":[]},"to":{"answers":[{"question":"Which table?","text":"The 2027 one\n\"exactly\""}]}}},{"edited":{"task":1,"from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]}}}]');
INSERT INTO revisions VALUES(18,'zdkfqq',4,1798912655952,'user','[{"added":{"task":5}}]');
INSERT INTO revisions VALUES(19,'zdkfqq',5,1798912655959,'user','[{"edited":{"task":2,"from":{"title":"価格"},"to":{"title":"Prices"}}}]');
INSERT INTO revisions VALUES(20,'zdkfqq',6,1798912655975,'user','[{"edited":{"task":2,"from":{"title":"Prices"},"to":{"title":"All prices"}}}]');
INSERT INTO revisions VALUES(21,'zdkfqq',7,1798912655986,'user','[{"edited":{"task":2,"from":{"note":null},"to":{"note":"{\"not\": \"json\""}}}]');
INSERT INTO revisions VALUES(22,'zdkfqq',8,1798912656000,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]}}}]');
INSERT INTO revisions VALUES(23,'zdkfqq',9,1798912656011,'user','[{"reordered":{"from":[1,2,3,4,5]}}]');
INSERT INTO revisions VALUES(27,'mnmxph',1,1798912656104,'agent','["created"]');
INSERT INTO revisions VALUES(28,'mnmxph',2,1798912656131,'user','[{"plan":{"from":"active","to":"abandoned"}}]');
INSERT INTO revisions VALUES(31,'uvse7h',1,1798912656176,'user','["created"]');
INSERT INTO revisions VALUES(32,'uvse7h',2,1798912656183,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["skipped",null]}}}]');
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
INSERT INTO activity VALUES(1,1,1798912655232,'codex:first',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(2,4,1798912655490,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(3,5,1798912655631,'codex:second',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(4,6,1798912655663,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(5,7,1798912655692,'codex:second',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(6,8,1798912655725,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(7,9,1798912655753,'codex:second',NULL,'stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(8,14,1798912655891,'codex:edited',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(9,24,1798912656041,'codex:helper',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(10,25,1798912656041,'codex:edited','zdkfqq','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(11,26,1798912656070,'codex:mirror',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(12,29,1798912656164,'codex:mirror','mnmxph','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(13,30,1798912656164,'codex:mirror','mnmxph','no_nudge','off','No nudge: keep going is off');
INSERT INTO activity VALUES(14,33,1798912656187,'codex:first','v2fnbh','stopped',NULL,'Agent stopped');
CREATE TABLE search (
    seq INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
INSERT INTO search VALUES(1,replace('v2fnbh\nshop\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
INSERT INTO search VALUES(2,replace('zdkfqq\nshop\ncafé''s edits\nship\nread "rates"\nall prices\ntest\nby hand','\n',char(10)));
INSERT INTO search VALUES(3,replace('mnmxph\nshop\none\ntwo','\n',char(10)));
INSERT INTO search VALUES(4,replace('uvse7h\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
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
