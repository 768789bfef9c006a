use serde_json::json;
use todojo_core::api::Request;
use todojo_core::session::Event;
use todojo_core::{Code, Edit, TaskId};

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
        scratch
            .search(query, before, limit)
            .iter()
            .map(|plan| ids.iter().position(|id| id == plan).unwrap())
            .collect::<Vec<_>>()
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
    let edit = Edit::Answer { task: TaskId(2), text: "zebra answer".into(), expected: None };
    scratch.store.handle(Request::Edit { plan: plan.clone(), edit }).unwrap();
    let holds_it = |scratch: &Scratch| {
        let bytes = scratch
            .files("sqlite")
            .into_iter()
            .flat_map(|name| std::fs::read(scratch.paths.home.join(name)).unwrap());
        memchr::memmem::find(&bytes.collect::<Vec<_>>(), b"zebra").is_some()
    };
    assert!(holds_it(&scratch));
    scratch.store.handle(Request::Delete { plan: plan.clone() }).unwrap();
    assert!(!holds_it(&scratch));
    assert_eq!(scratch.store.handle(Request::Detail { plan }).unwrap_err().code, Code::NotFound);
    assert_eq!(scratch.detail(&kept).row.headline, "Stays here");
}

#[test]
fn the_change_counter_is_never_reused_and_a_renewal_is_no_change() {
    let mut scratch = Scratch::new();
    let plan = scratch.create("a", &["A"]);
    let counter = scratch.overview().change;
    scratch.pass(5000);
    scratch.store.renew(&[session("a")]).unwrap();
    assert_eq!(scratch.overview().change, counter);
    scratch.store.handle(Request::Delete { plan }).unwrap();
    let next = scratch.create("a", &["B"]);
    let feed = scratch.feed(counter);
    assert!(
        matches!(&feed[..], [event] if event["kind"] == "plan" && event["plan_id"] == next.0),
        "{feed:?}"
    );
}

#[test]
fn activity_is_bounded_and_revisions_are_not() {
    let mut scratch = Scratch::new();
    scratch.create("a", &["A"]);
    scratch.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12000)
         INSERT INTO activity (change, at, session, kind, text) SELECT 1, 0, 'codex:a', 'working', '' FROM n",
    );
    scratch.report("a", Event::Interrupted);
    assert_eq!(scratch.feed(0).len(), 10_000 + 1);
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
        scratch.store.handle(Request::Seen { plan }).unwrap();
        assert_eq!(scratch.board().unseen, unseen);
    }
}

#[test]
fn deleting_a_plan_takes_all_of_its_history_and_none_of_another() {
    let mut scratch = Scratch::new();
    let plans = ["a", "b"].map(|who| scratch.create(who, &["A", "B", "C"]));
    for (task, who) in [(1, "a"), (1, "b"), (2, "b"), (2, "a")] {
        scratch.call(who, "advance_task", json!({"complete_task_id": task})).unwrap();
    }
    scratch.store.handle(Request::Delete { plan: plans[0].clone() }).unwrap();
    let counts = ["revisions", "tasks", "intervals"]
        .map(|table| scratch.select(&format!("SELECT count(*) FROM {table}")).concat());
    assert_eq!(counts, ["3", "3", "3"]);
    let fork = scratch.fork(&plans[1], 1);
    assert_eq!(scratch.detail(&fork).row.plan.unwrap().progress, "0/3");
}
