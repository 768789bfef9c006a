use serde_json::json;
use todojo_core::session::{Event, Prompt, Report};
use todojo_core::view::Action;
use todojo_core::{Code, Settings};
use todojo_store::FeedEntry;

use crate::scratch::{Scratch, session};

#[test]
fn search_takes_words_in_any_case_and_script_and_pages_newest_first() {
    let mut scratch = Scratch::new();
    let titles = [
        ["Prüfe Übersetzung", "100% done"],
        ["設定画面を翻訳", "It's \"quoted\""],
        ["Fix the race", "Prüfe alles"],
    ];
    let ids = titles.map(|titles| scratch.create("a", &titles));
    let mut found = |query, before, limit| {
        let page = scratch.store.search(query, before, limit).unwrap();
        page.plans().map(|plan| ids.iter().position(|id| *id == plan.id).unwrap()).collect::<Vec<_>>()
    };
    let cases: [(_, &[usize]); 7] = [
        ("", &[2, 1, 0]),
        ("PRÜFE", &[2, 0]),
        ("alles race", &[2]),
        ("翻訳", &[1]),
        ("%", &[0]),
        ("'s \"q", &[1]),
        ("_", &[]),
    ];
    for (query, expected) in cases {
        assert_eq!(found(query, None, 9), expected, "{query}");
    }
    assert_eq!(found("", Some(&ids[2]), 1), [1]);
}

#[test]
fn a_deleted_plans_text_is_gone_from_every_file() {
    let mut scratch = Scratch::new();
    let kept = scratch.create("a", &["Stays here"]);
    let plan = scratch.create("b", &["zebra title", "second"]);
    let long = "zebra ".repeat(600);
    scratch.call("b", "update_tasks", json!({"task_id": 1, "title": "zebra renamed", "note": long})).unwrap();
    scratch.call("b", "block_task", json!({"task_id": 2, "reason": "zebra reason"})).unwrap();
    let holds_it = |scratch: &Scratch| {
        let bytes = scratch
            .files("sqlite")
            .into_iter()
            .flat_map(|name| std::fs::read(scratch.paths.home.join(name)).unwrap());
        memchr::memmem::find(&bytes.collect::<Vec<_>>(), b"zebra").is_some()
    };
    assert!(holds_it(&scratch));
    scratch.store.act(&Action::Delete { plan: plan.clone() }).unwrap();
    assert!(!holds_it(&scratch));
    assert_eq!(scratch.store.plan(&plan).unwrap_err().code, Code::NotFound);
    assert_eq!(scratch.plan(&kept).name(), "Stays here");
}

#[test]
fn the_change_counter_is_never_reused_and_a_renewal_is_no_change() {
    let mut scratch = Scratch::new();
    let plan = scratch.create("a", &["A"]);
    let counter = scratch.store.change_counter().unwrap();
    scratch.pass(5000);
    scratch.store.renew(&[session("a")]).unwrap();
    assert_eq!(scratch.store.change_counter().unwrap(), counter);
    scratch.store.act(&Action::Delete { plan }).unwrap();
    let next = scratch.create("a", &["B"]);
    let feed = scratch.store.feed(counter, 10).unwrap();
    assert!(matches!(&feed[..], [(_, FeedEntry::Revision(revision))] if revision.plan == next), "{feed:?}");
}

#[test]
fn activity_is_bounded_and_revisions_are_not() {
    let mut scratch = Scratch::new();
    scratch.create("a", &["A"]);
    scratch.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12000)
         INSERT INTO activity (change, at, session, kind, text) SELECT 1, 0, 'codex:a', 'working', '' FROM n",
    );
    scratch.store.report(&Report::new(session("a"), Event::Interrupted), &Default::default()).unwrap();
    assert_eq!(scratch.store.feed(0, u32::MAX).unwrap().len(), 10_000 + 1);
}

#[test]
fn a_session_whose_process_is_gone_ends_for_readers_and_then_for_good() {
    let mut scratch = Scratch::new();
    let plan = scratch.create("a", &["A"]);
    let mut report = Report::new(session("a"), Event::Prompt(Prompt::User));
    report.facts.process = todojo_store::processes::find(std::process::id());
    let mut standing = |report: &Report| {
        scratch.store.report(report, &Default::default()).unwrap();
        scratch.store.sweep().unwrap();
        scratch.store.board(&Settings::default()).unwrap().rows[0].short_status.clone()
    };
    assert_eq!(standing(&report), "Working");
    // The same id, but a process that started at another time.
    report.facts.process.as_mut().unwrap().started += 100;
    assert_eq!(standing(&report), "Ended early");
    scratch.store.act(&Action::Dismiss { session: session("a"), plan: Some(plan) }).unwrap();
    assert!(scratch.store.board(&Settings::default()).unwrap().is_empty());
}

#[test]
fn a_finished_plan_is_unseen_until_it_is_opened() {
    let mut scratch = Scratch::new();
    let plans = ["a", "b", "c"].map(|who| {
        let plan = scratch.create(who, &["A"]);
        scratch.call(who, "complete_task", json!({"task_id": 1})).unwrap();
        plan
    });
    for (plan, unseen) in [(Some(plans[0].clone()), 2), (None, 0)] {
        scratch.store.act(&Action::Seen { plan }).unwrap();
        assert_eq!(scratch.store.board(&Settings::default()).unwrap().unseen, unseen);
    }
}

#[cfg(unix)]
#[test]
fn a_process_is_found_whatever_its_name() {
    use std::process::{Command, Stdio};

    use todojo_store::processes;

    let folder = tempfile::tempdir().unwrap();
    // Linux cuts a name at 15 bytes, here within a letter.
    let program = folder.path().join("a) (éééééé");
    std::os::unix::fs::symlink("/bin/sh", &program).unwrap();
    let mut child = Command::new(program).args(["-c", "read line"]).stdin(Stdio::piped()).spawn().unwrap();
    let process = processes::find(child.id()).unwrap();
    assert!(processes::is_alive(&process));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!processes::is_alive(&process));
}

#[test]
fn deleting_a_plan_takes_all_of_its_history_and_none_of_another() {
    let mut scratch = Scratch::new();
    let plans = ["a", "b"].map(|who| scratch.create(who, &["A", "B", "C"]));
    for (task, who) in [(1, "a"), (1, "b"), (2, "b"), (2, "a")] {
        scratch.call(who, "advance_task", json!({"complete_task_id": task})).unwrap();
    }
    scratch.store.act(&Action::Delete { plan: plans[0].clone() }).unwrap();
    let count = "SELECT (SELECT count(*) FROM revisions), (SELECT count(*) FROM tasks)";
    let database = rusqlite::Connection::open(&scratch.paths.database).unwrap();
    assert_eq!(database.query_row(count, [], |row| <(u32, u32)>::try_from(row)), Ok((3, 3)));
    let fork = scratch.store.fork(&plans[1], Some(1)).unwrap();
    assert_eq!(scratch.plan(&fork).progress(), "0/3");
}
