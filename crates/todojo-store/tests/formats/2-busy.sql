-- Written by ToDoJo 0.3.0: live sessions, a handover, a fork, and every kind of untold edit.
PRAGMA application_id = 1413761615;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE store (
    -- The oldest format whose programs may still use this file.
    oldest_writer INTEGER NOT NULL,
    -- The change counter is this or the last `revisions.change`, whichever is higher. No value is reused.
    changes INTEGER NOT NULL
);
INSERT INTO store VALUES(2,33);
CREATE TABLE sessions (
    key TEXT NOT NULL UNIQUE,
    live INTEGER NOT NULL,
    -- When an ended session that leaves nothing behind may be forgotten.
    expires_at INTEGER,
    state TEXT NOT NULL
);
INSERT INTO sessions VALUES('codex:first',1,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/shop","branch":"rates","agent":null,"client":"codex-mcp-client","process":{"pid":23989,"started":1678},"terminal":null},"plan":null,"other_plans":[],"expects_hooks":false,"last_hook":1798907824850,"turn":"open","turn_at":1798907824850,"ended_at":null,"waits":[],"working_children":[],"last_event":1798907824981,"seen":{"wall":1798907825953,"steady":1679422},"lease":{"renewed":1798907824981},"lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
INSERT INTO sessions VALUES('codex:second',0,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/shop","branch":"rates","agent":null,"client":"codex-mcp-client","process":{"pid":23989,"started":1678},"terminal":null},"plan":"xe5gvb","other_plans":[],"expects_hooks":false,"last_hook":1798907825514,"turn":"finished","turn_at":1798907825395,"ended_at":1798907825514,"waits":[],"working_children":[],"last_event":1798907825514,"seen":{"wall":1798907825963,"steady":1679432},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":3,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":true,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
INSERT INTO sessions VALUES('codex:edited',1,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/shop","branch":"rates","agent":null,"client":"codex-mcp-client","process":{"pid":23989,"started":1678},"terminal":null},"plan":"xndpn5","other_plans":[],"expects_hooks":false,"last_hook":1798907825576,"turn":"open","turn_at":1798907825576,"ended_at":null,"waits":[{"ask":"permission","since":1798907825759,"by":{"host":"codex","id":"helper"}}],"working_children":[],"last_event":1798907825759,"seen":{"wall":1798907825971,"steady":1679440},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
INSERT INTO sessions VALUES('codex:helper',1,NULL,'{"parent":{"host":"codex","id":"edited"},"anonymous":false,"facts":{"cwd":"/home/user/shop","branch":null,"agent":"explore","client":null,"process":null,"terminal":null},"plan":null,"other_plans":[],"expects_hooks":false,"last_hook":1798907825759,"turn":"not_begun","turn_at":1798907825759,"ended_at":null,"waits":[{"ask":"permission","since":1798907825759,"by":null}],"working_children":[],"last_event":1798907825759,"seen":{"wall":1798907825759,"steady":1679228},"lease":"none","lapsed_for":0,"touched":false,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
INSERT INTO sessions VALUES('codex:mirror',1,NULL,'{"parent":null,"anonymous":false,"facts":{"cwd":"/home/user/shop","branch":"rates","agent":null,"client":null,"process":{"pid":23989,"started":1678},"terminal":null},"plan":"nzhb8w","other_plans":[],"expects_hooks":false,"last_hook":1798907825898,"turn":"finished","turn_at":1798907825898,"ended_at":null,"waits":[],"working_children":[],"last_event":1798907825898,"seen":{"wall":1798907825898,"steady":1679366},"lease":"none","lapsed_for":0,"touched":true,"unclaimed":[],"tools_since_touch":0,"reminded":false,"owed_plan":false,"dismissed":false,"keep_going":{"choice":null,"countdown":null,"last":null,"since_prompt":0,"fruitless":0,"asked_past_block":false,"refused":false,"grant_unproven":false,"cancelled":false,"interrupted_at":null,"gave_up_at":null}}');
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
INSERT INTO plans VALUES(1,'xe5gvb','Handed over','active','codex:second',0,NULL,1798907824871,1798907825541,5,4,2,NULL,'{"parallel":false,"mirrored":false,"cleared_by_user":false,"ordered_by_user":false,"untold":[{"removed":4}]}',16,16);
INSERT INTO plans VALUES(2,'xndpn5','Café''s edits','active','codex:edited',0,NULL,1798907825596,1798907825724,9,5,3,'[4,1,2,3,5]','{"parallel":false,"mirrored":false,"cleared_by_user":false,"ordered_by_user":true,"untold":[{"answered":[1,"The 2027 one\n\"exactly\""]},{"edited":{"task":1,"known":{"note":null},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}},{"edited":{"task":1,"known":{"status":["blocked","Which table?"]},"pins":{"added":false,"title":false,"description":false,"note":true,"overruled":null}}},{"added":5},{"edited":{"task":2,"known":{"title":"価格"},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}},{"edited":{"task":2,"known":{"note":null},"pins":{"added":false,"title":true,"description":false,"note":false,"overruled":null}}},{"edited":{"task":3,"known":{"status":["queued",null]},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}},{"reordered":{"known":[1,2,3,4,5],"pinned":false}}]}',26,26);
INSERT INTO plans VALUES(3,'nzhb8w',NULL,'abandoned','codex:mirror',0,NULL,1798907825830,1798907825859,2,2,1,NULL,'{"parallel":false,"mirrored":true,"cleared_by_user":true,"ordered_by_user":false,"untold":["cleared"]}',31,31);
INSERT INTO plans VALUES(4,'hyt37g','Handed over','active',NULL,0,NULL,1798907825923,1798907825943,2,4,2,NULL,'{"parallel":false,"mirrored":false,"cleared_by_user":false,"ordered_by_user":false,"untold":[{"edited":{"task":3,"known":{"status":["queued",null]},"pins":{"added":false,"title":false,"description":false,"note":false,"overruled":null}}}]}',35,35);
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
INSERT INTO tasks VALUES(4294967297,'Measure',NULL,NULL,'completed',NULL,1798907824981,'[{"kind":"work","start":1798907824871,"end":1798907824981}]',NULL,NULL);
INSERT INTO tasks VALUES(4294967298,'Tune',NULL,NULL,'active',NULL,1798907824981,'[{"kind":"work","start":1798907824981,"end":1798907825129},{"kind":"work","start":1798907825129,"end":1798907825260},{"kind":"waiting","start":1798907825260,"end":1798907825260},{"kind":"unconfirmed","start":1798907825260,"end":1798907825294},{"kind":"work","start":1798907825294,"end":1798907825327},{"kind":"waiting","start":1798907825327,"end":1798907825358},{"kind":"work","start":1798907825358,"end":1798907825395}]',NULL,NULL);
INSERT INTO tasks VALUES(4294967299,'Report',NULL,NULL,'queued',NULL,1798907824871,NULL,NULL,NULL);
INSERT INTO tasks VALUES(8589934593,'Read "rates"',NULL,replace('Answer: The 2027 one\n"exactly"','\n',char(10)),'queued',NULL,1798907825619,'[{"kind":"work","start":1798907825596,"end":1798907825599}]','{"added":false,"title":false,"description":false,"note":true,"overruled":"blocked"}',NULL);
INSERT INTO tasks VALUES(8589934594,'All prices',NULL,'{"not": "json"','queued',NULL,1798907825596,NULL,'{"added":false,"title":true,"description":false,"note":true,"overruled":null}',NULL);
INSERT INTO tasks VALUES(8589934595,'Test',NULL,NULL,'blocked','Legal must agree',1798907825706,NULL,'{"added":false,"title":false,"description":false,"note":false,"overruled":"queued"}',NULL);
INSERT INTO tasks VALUES(8589934596,'Ship',NULL,NULL,'queued',NULL,1798907825596,NULL,NULL,NULL);
INSERT INTO tasks VALUES(8589934597,'By hand','With care',NULL,'queued',NULL,1798907825639,NULL,'{"added":true,"title":false,"description":false,"note":false,"overruled":null}',NULL);
INSERT INTO tasks VALUES(12884901889,'One',NULL,NULL,'active',NULL,1798907825830,'[{"kind":"work","start":1798907825830,"end":1798907825859}]',NULL,'{"key":null}');
INSERT INTO tasks VALUES(12884901890,'Two',NULL,NULL,'queued',NULL,1798907825830,NULL,NULL,'{"key":null}');
INSERT INTO tasks VALUES(17179869185,'Measure',NULL,NULL,'completed',NULL,1798907824981,NULL,NULL,NULL);
INSERT INTO tasks VALUES(17179869186,'Tune',NULL,NULL,'active',NULL,1798907824981,NULL,NULL,NULL);
INSERT INTO tasks VALUES(17179869187,'Report',NULL,NULL,'skipped',NULL,1798907825943,NULL,'{"added":false,"title":false,"description":false,"note":false,"overruled":"queued"}',NULL);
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
INSERT INTO revisions VALUES(2,1,1,1798907824871,'agent','["created"]',NULL);
INSERT INTO revisions VALUES(3,1,2,1798907824981,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["completed",null]}}},{"edited":{"task":2,"from":{"status":["queued",null]},"to":{"status":["active",null]}}}]',2);
INSERT INTO revisions VALUES(5,1,3,1798907825129,'agent','["handed_over"]',3);
INSERT INTO revisions VALUES(13,1,4,1798907825435,'user','[{"added":{"task":4}}]',5);
INSERT INTO revisions VALUES(16,1,5,1798907825541,'user','[{"removed":{"task":4,"fields":[{"title":"Added, told, removed"},{"description":null},{"note":null},{"status":["queued",null]}]}}]',13);
INSERT INTO revisions VALUES(18,2,1,1798907825596,'agent','["created"]',NULL);
INSERT INTO revisions VALUES(19,2,2,1798907825599,'agent','[{"edited":{"task":1,"from":{"status":["active",null]},"to":{"status":["blocked","Which table?"]}}}]',18);
INSERT INTO revisions VALUES(20,2,3,1798907825619,'user','[{"edited":{"task":1,"from":{"note":null},"to":{"note":"Answer: The 2027 one\n\"exactly\""}}},{"edited":{"task":1,"from":{"status":["blocked","Which table?"]},"to":{"status":["queued",null]}}}]',19);
INSERT INTO revisions VALUES(21,2,4,1798907825639,'user','[{"added":{"task":5}}]',20);
INSERT INTO revisions VALUES(22,2,5,1798907825655,'user','[{"edited":{"task":2,"from":{"title":"価格"},"to":{"title":"Prices"}}}]',21);
INSERT INTO revisions VALUES(23,2,6,1798907825675,'user','[{"edited":{"task":2,"from":{"title":"Prices"},"to":{"title":"All prices"}}}]',22);
INSERT INTO revisions VALUES(24,2,7,1798907825687,'user','[{"edited":{"task":2,"from":{"note":null},"to":{"note":"{\"not\": \"json\""}}}]',23);
INSERT INTO revisions VALUES(25,2,8,1798907825706,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["blocked","Legal must agree"]}}}]',24);
INSERT INTO revisions VALUES(26,2,9,1798907825724,'user','[{"reordered":{"from":[1,2,3,4,5]}}]',25);
INSERT INTO revisions VALUES(30,3,1,1798907825830,'agent','["created"]',NULL);
INSERT INTO revisions VALUES(31,3,2,1798907825859,'user','[{"plan":{"from":"active","to":"abandoned"}}]',30);
INSERT INTO revisions VALUES(34,4,1,1798907825923,'user','["created"]',NULL);
INSERT INTO revisions VALUES(35,4,2,1798907825943,'user','[{"edited":{"task":3,"from":{"status":["queued",null]},"to":{"status":["skipped",null]}}}]',34);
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
INSERT INTO activity VALUES(1,1,1798907824850,'codex:first',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(2,4,1798907825112,'codex:second',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(3,6,1798907825260,'codex:second','xe5gvb','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(4,7,1798907825294,'codex:second','xe5gvb','working',NULL,'Agent working');
INSERT INTO activity VALUES(5,8,1798907825327,'codex:second','xe5gvb','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(6,9,1798907825358,'codex:second','xe5gvb','working',NULL,'Agent working');
INSERT INTO activity VALUES(7,10,1798907825395,'codex:second','xe5gvb','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(8,11,1798907825395,'codex:second','xe5gvb','no_nudge','off','No nudge: keep going is off');
INSERT INTO activity VALUES(9,15,1798907825514,'codex:second','xe5gvb','ended',NULL,'Session ended');
INSERT INTO activity VALUES(10,17,1798907825576,'codex:edited',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(11,27,1798907825759,'codex:helper',NULL,'needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(12,28,1798907825759,'codex:edited','xndpn5','needs_you',NULL,'Agent needs you');
INSERT INTO activity VALUES(13,29,1798907825793,'codex:mirror',NULL,'working',NULL,'Agent working');
INSERT INTO activity VALUES(14,32,1798907825898,'codex:mirror','nzhb8w','stopped',NULL,'Agent stopped');
INSERT INTO activity VALUES(15,33,1798907825898,'codex:mirror','nzhb8w','no_nudge','off','No nudge: keep going is off');
CREATE TABLE search (
    plan INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
INSERT INTO search VALUES(1,replace('xe5gvb\nshop\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
INSERT INTO search VALUES(2,replace('xndpn5\nshop\ncafé''s edits\nship\nread "rates"\nall prices\ntest\nby hand','\n',char(10)));
INSERT INTO search VALUES(3,replace('nzhb8w\nshop\none\ntwo','\n',char(10)));
INSERT INTO search VALUES(4,replace('hyt37g\nhanded over\nmeasure\ntune\nreport','\n',char(10)));
CREATE INDEX live_sessions ON sessions (key) WHERE live;
CREATE INDEX expiring_sessions ON sessions (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX session_plans ON plans (session, status);
CREATE INDEX live_plans ON plans (seq) WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL;
CREATE INDEX unseen_plans ON plans (unseen_since) WHERE unseen_since IS NOT NULL;
COMMIT;
