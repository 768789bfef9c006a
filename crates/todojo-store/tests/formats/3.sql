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
INSERT INTO store VALUES('c731fdc95cb6316e8072e66be3be660d',3,34,NULL);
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
INSERT INTO sessions VALUES('codex:first','codex','first',NULL,1,22693,1798909272793,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":22693,"started":3125},"terminal":null},"hooks":{"expected":false,"last_at":1798909272793},"plans":{"current":null,"others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false},"turn":{"state":"open","changed_at":1798909272793,"id":"turn-1"},"waits":{"open":[],"last_id":0},"working_children":[],"clock":{"last_event":1798909272936,"seen":{"wall":1798909273834,"steady":3127303},"lease":{"renewed":1798909272936},"lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:second','codex','second',NULL,1,22693,1798909273404,1,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":22693,"started":3125},"terminal":null},"hooks":{"expected":false,"last_at":1798909273404},"plans":{"current":"tpecyh","others":[],"touched":true,"tools_since_touch":3,"reminded":false,"recap_due":false},"turn":{"state":"finished","changed_at":1798909273340,"id":"turn-1"},"waits":{"open":[],"last_id":2},"working_children":[],"clock":{"last_event":1798909273404,"seen":{"wall":1798909273842,"steady":3127311},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":true,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:edited','codex','edited',NULL,1,22693,1798909273472,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":"codex-mcp-client","process":{"pid":22693,"started":3125},"terminal":null},"hooks":{"expected":false,"last_at":1798909273472},"plans":{"current":"zamqfe","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false},"turn":{"state":"open","changed_at":1798909273472,"id":"turn-1"},"waits":{"open":[{"id":1,"ask":"permission","since":1798909273672,"by":{"host":"codex","id":"helper"},"call_id":null}],"last_id":1},"working_children":[],"clock":{"last_event":1798909273672,"seen":{"wall":1798909273846,"steady":3127315},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:helper','codex','helper',NULL,1,NULL,1798909273672,NULL,NULL,'{"parent":{"host":"codex","id":"edited"},"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":"explore","client":null,"process":null,"terminal":null},"hooks":{"expected":false,"last_at":1798909273672},"plans":{"current":null,"others":[],"touched":false,"tools_since_touch":0,"reminded":false,"recap_due":false},"turn":{"state":"not_begun","changed_at":1798909273672,"id":"turn-1"},"waits":{"open":[{"id":1,"ask":"permission","since":1798909273672,"by":null,"call_id":null}],"last_id":1},"working_children":[],"clock":{"last_event":1798909273672,"seen":{"wall":1798909273672,"steady":3127141},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
INSERT INTO sessions VALUES('codex:mirror','codex','mirror',NULL,1,22693,1798909273799,NULL,NULL,'{"parent":null,"anonymous":false,"facts":{"location":{"folder":"/home/user/shop","repository":"/home/user/shop","branch":"rates"},"agent":null,"client":null,"process":{"pid":22693,"started":3125},"terminal":null},"hooks":{"expected":false,"last_at":1798909273799},"plans":{"current":"qknk7t","others":[],"touched":true,"tools_since_touch":0,"reminded":false,"recap_due":false},"turn":{"state":"finished","changed_at":1798909273799,"id":"turn-1"},"waits":{"open":[],"last_id":0},"working_children":[],"clock":{"last_event":1798909273799,"seen":{"wall":1798909273799,"steady":3127268},"lease":"none","lapsed_for":0,"unclaimed":[]},"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null},"ended_at":null,"dismissed":false}');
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
INSERT INTO plans VALUES(1,'tpecyh','Handed over','active','codex:second','/home/user/shop','/home/user/shop','rates',0,NULL,1798909272824,1798909273432,1798909273080,5,4,2,NULL,NULL,NULL);
INSERT INTO plans VALUES(2,'zamqfe','Café''s edits','active','codex:edited','/home/user/shop','/home/user/shop','rates',0,NULL,1798909273499,1798909273639,1798909273502,9,5,3,'[4,1,2,3,5]','{"parallel":false,"mirrored":false,"cleared_by_user":false,"ordered_by_user":true}',NULL);
INSERT INTO plans VALUES(3,'qknk7t',NULL,'abandoned','codex:mirror','/home/user/shop','/home/user/shop','rates',0,NULL,1798909273738,1798909273768,1798909273738,2,2,1,NULL,'{"parallel":false,"mirrored":true,"cleared_by_user":true,"ordered_by_user":false}',NULL);
INSERT INTO plans VALUES(4,'uehqxt','Handed over','active',NULL,NULL,NULL,NULL,0,NULL,1798909273809,1798909273827,1798909273809,2,4,2,NULL,NULL,NULL);
CREATE TABLE tasks (
    plan TEXT NOT NULL,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    description TEXT,
    note TEXT,
    -- Reserved: the user's answer, apart from the note.
    answer TEXT,
    status TEXT NOT NULL,
    reason TEXT,
    status_at INTEGER NOT NULL,
    -- Both JSON, or NULL.
    pins TEXT,
    listed TEXT,
    PRIMARY KEY (plan, number)
) WITHOUT ROWID;
INSERT INTO tasks VALUES('qknk7t',1,'One',NULL,NULL,NULL,'active',NULL,1798909273738,NULL,'{"key":null}');
INSERT INTO tasks VALUES('qknk7t',2,'Two',NULL,NULL,NULL,'queued',NULL,1798909273738,NULL,'{"key":null}');
INSERT INTO tasks VALUES('tpecyh',1,'Measure',NULL,NULL,NULL,'completed',NULL,1798909272936,NULL,NULL);
INSERT INTO tasks VALUES('tpecyh',2,'Tune',NULL,NULL,NULL,'active',NULL,1798909272936,NULL,NULL);
INSERT INTO tasks VALUES('tpecyh',3,'Report',NULL,NULL,NULL,'queued',NULL,1798909272824,NULL,NULL);
INSERT INTO tasks VALUES('uehqxt',1,'Measure',NULL,NULL,NULL,'completed',NULL,1798909272936,NULL,NULL);
INSERT INTO tasks VALUES('uehqxt',2,'Tune',NULL,NULL,NULL,'active',NULL,1798909272936,NULL,NULL);
INSERT INTO tasks VALUES('uehqxt',3,'Report',NULL,NULL,NULL,'skipped',NULL,1798909273827,'{"added":false,"title":false,"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES('zamqfe',1,'Read "rates"',NULL,replace('Answer: The 2027 one\n"exactly"','\n',char(10)),NULL,'queued',NULL,1798909273524,'{"added":false,"title":false,"description":false,"note":true,"overruled":"blocked"}',NULL);
INSERT INTO tasks VALUES('zamqfe',2,'All prices',NULL,'{"not": "json"',NULL,'queued',NULL,1798909273499,'{"added":false,"title":true,"description":false,"note":true,"overruled":null}',NULL);
INSERT INTO tasks VALUES('zamqfe',3,'Test',NULL,NULL,NULL,'blocked','Legal must agree',1798909273627,'{"added":false,"title":false,"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES('zamqfe',4,'Ship',NULL,NULL,NULL,'queued',NULL,1798909273499,NULL,NULL);
INSERT INTO tasks VALUES('zamqfe',5,'By hand','With care',NULL,NULL,'queued',NULL,1798909273549,'{"added":true,"title":false,"description":false,"note":false,"overruled":null}',NULL);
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
INSERT INTO intervals VALUES(1,'tpecyh',1,'work',1798909272824,1798909272936,'codex:first','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(2,'tpecyh',2,'work',1798909272936,1798909273080,'codex:first','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(3,'tpecyh',2,'work',1798909273080,1798909273209,'codex:second','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(4,'tpecyh',2,'waiting',1798909273209,1798909273209,'codex:second','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(5,'tpecyh',2,'unconfirmed',1798909273209,1798909273247,'codex:second','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(6,'tpecyh',2,'work',1798909273247,1798909273278,'codex:second','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(7,'tpecyh',2,'waiting',1798909273278,1798909273310,'codex:second','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(8,'tpecyh',2,'work',1798909273310,1798909273340,'codex:second','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(9,'zamqfe',1,'work',1798909273499,1798909273502,'codex:edited','/home/user/shop','/home/user/shop','rates',0);
INSERT INTO intervals VALUES(10,'qknk7t',1,'work',1798909273738,1798909273768,'codex:mirror','/home/user/shop','/home/user/shop','rates',0);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT,
    plan TEXT,
    at INTEGER NOT NULL,
    -- JSON, with the old and the new value.
    notice TEXT NOT NULL,
    -- Reserved: whether it should wake a stopped agent, when it went out, and when the host showed that it arrived.
    wakes INTEGER NOT NULL DEFAULT 0,
    sent_at INTEGER,
    heard_at INTEGER
);
INSERT INTO outbox VALUES(2,'codex:second','tpecyh',1798909273432,'{"removed":{"task":4,"title":"Added, told, removed"}}',0,NULL,NULL);
INSERT INTO outbox VALUES(3,'codex:edited','zamqfe',1798909273524,'{"answered":{"task":1,"title":"Read \"rates\"","text":"The 2027 one\n\"exactly\""}}',0,NULL,NULL);
INSERT INTO outbox VALUES(4,'codex:edited','zamqfe',1798909273524,'{"edited":{"task":1,"title":"Read \"rates\"","from":{"note":null},"to":{"note":"Answer: The 2027 one\n\"exactly\""},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}',0,NULL,NULL);
INSERT INTO outbox VALUES(5,'codex:edited','zamqfe',1798909273524,'{"edited":{"task":1,"title":"Read \"rates\"","from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]},"pins":{"added":false,"title":false,"description":false,"note":true,"overruled":null}}}',0,NULL,NULL);
INSERT INTO outbox VALUES(6,'codex:edited','zamqfe',1798909273549,'{"added":{"task":5,"title":"By hand","description":"With care"}}',0,NULL,NULL);
INSERT INTO outbox VALUES(8,'codex:edited','zamqfe',1798909273596,'{"edited":{"task":2,"title":"All prices","from":{"title":"価格"},"to":{"title":"All prices"},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}',0,NULL,NULL);
INSERT INTO outbox VALUES(9,'codex:edited','zamqfe',1798909273616,'{"edited":{"task":2,"title":"All prices","from":{"note":null},"to":{"note":"{\"not\": \"json\""},"pins":{"added":false,"title":true,"description":false,"note":false,"overruled":null}}}',0,NULL,NULL);
INSERT INTO outbox VALUES(10,'codex:edited','zamqfe',1798909273627,'{"edited":{"task":3,"title":"Test","from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}',0,NULL,NULL);
INSERT INTO outbox VALUES(11,'codex:edited','zamqfe',1798909273639,'{"reordered":{"from":[1,2,3,4,5],"to":[4,1,2,3,5],"pinned":false}}',0,NULL,NULL);
INSERT INTO outbox VALUES(12,'codex:mirror','qknk7t',1798909273768,'"cleared"',0,NULL,NULL);
INSERT INTO outbox VALUES(13,NULL,'uehqxt',1798909273827,'{"edited":{"task":3,"title":"Report","from":{"status":["queued",null]},"to":{"status":["skipped",null]},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}',0,NULL,NULL);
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
INSERT INTO revisions VALUES(2,'tpecyh',1,1798909272824,'agent','["created"]');
INSERT INTO revisions VALUES(3,'tpecyh',2,1798909272936,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"edited":{"task":2,"from":{"status":["queued",null]},"to":{"status":["active",null]}}}]');
INSERT INTO revisions VALUES(5,'tpecyh',3,1798909273080,'agent','["handed_over"]');
INSERT INTO revisions VALUES(13,'tpecyh',4,1798909273365,'user','[{"added":{"task":4}}]');
INSERT INTO revisions VALUES(15,'tpecyh',5,1798909273432,'user','[{"removed":{"task":4,"fields":[{"title":"Added, told, removed"},{"description":null},{"note":null},{"status":["queued",null]}]}}]');
INSERT INTO revisions VALUES(17,'zamqfe',1,1798909273499,'agent','["created"]');
INSERT INTO revisions VALUES(18,'zamqfe',2,1798909273502,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["blocked","Which table?"]}}}]');
INSERT INTO revisions VALUES(19,'zamqfe',3,1798909273524,'user','[{"edited":{"task":1,"from":{"note":null},"to":{"note":"Answer: The 2027 one\n\"exactly\""}}},{"edited":{"task":1,"from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]}}}]');
INSERT INTO revisions VALUES(20,'zamqfe',4,1798909273549,'user','[{"added":{"task":5}}]');
INSERT INTO revisions VALUES(21,'zamqfe',5,1798909273574,'user','[{"edited":{"task":2,"from":{"title":"価格"},"to":{"title":"Prices"}}}]');
INSERT INTO revisions VALUES(22,'zamqfe',6,1798909273596,'user','[{"edited":{"task":2,"from":{"title":"Prices"},"to":{"title":"All prices"}}}]');
INSERT INTO revisions VALUES(23,'zamqfe',7,1798909273616,'user','[{"edited":{"task":2,"from":{"note":null},"to":{"note":"{\"not\": \"json\""}}}]');
INSERT INTO revisions VALUES(24,'zamqfe',8,1798909273627,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]}}}]');
INSERT INTO revisions VALUES(25,'zamqfe',9,1798909273639,'user','[{"reordered":{"from":[1,2,3,4,5]}}]');
INSERT INTO revisions VALUES(29,'qknk7t',1,1798909273738,'agent','["created"]');
INSERT INTO revisions VALUES(30,'qknk7t',2,1798909273768,'user','[{"plan":{"from":"active","to":"abandoned"}}]');
INSERT INTO revisions VALUES(33,'uehqxt',1,1798909273809,'user','["created"]');
INSERT INTO revisions VALUES(34,'uehqxt',2,1798909273827,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["skipped",null]}}}]');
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
INSERT INTO activity VALUES(1,1,1798909272793,'codex:first',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(2,4,1798909273067,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(3,6,1798909273209,'codex:second','tpecyh','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(4,7,1798909273247,'codex:second','tpecyh','working',NULL,'Agent working');
INSERT INTO activity VALUES(5,8,1798909273278,'codex:second','tpecyh','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(6,9,1798909273310,'codex:second','tpecyh','working',NULL,'Agent working');
INSERT INTO activity VALUES(7,10,1798909273340,'codex:second','tpecyh','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(8,11,1798909273340,'codex:second','tpecyh','no_nudge','off','No nudge: keep going is off');
INSERT INTO activity VALUES(9,16,1798909273472,'codex:edited',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(10,26,1798909273672,'codex:helper',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(11,27,1798909273672,'codex:edited','zamqfe','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(12,28,1798909273707,'codex:mirror',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(13,31,1798909273799,'codex:mirror','qknk7t','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(14,32,1798909273799,'codex:mirror','qknk7t','no_nudge','off','No nudge: keep going is off');
CREATE TABLE search (
    seq INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
INSERT INTO search VALUES(1,replace('tpecyh\nshop\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
INSERT INTO search VALUES(2,replace('zamqfe\nshop\ncafé''s edits\nship\nread "rates"\nall prices\ntest\nby hand','\n',char(10)));
INSERT INTO search VALUES(3,replace('qknk7t\nshop\none\ntwo','\n',char(10)));
INSERT INTO search VALUES(4,replace('uehqxt\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('outbox',13);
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
CREATE INDEX activity_by_plan ON activity (plan);
COMMIT;
