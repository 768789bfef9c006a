//! Every format that a release has written opens whole, and no other file is touched.

use std::path::Path;

use serde_json::{Value, json};
use todojo_core::api::Request;
use todojo_store::Store;

use crate::scratch::{Scratch, contents};

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn from_fixture(name: impl std::fmt::Display) -> Scratch {
    let scratch = Scratch::new();
    scratch.sql(&fixture(&format!("{name}.sql")));
    scratch
}

/// Fields that later releases add are no difference.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => fields.iter().for_each(|(name, value)| assert_holds(&actual[name], value)),
        Value::Array(items) => {
            assert_eq!(actual.as_array().map(Vec::len), Some(items.len()), "{actual}");
            items.iter().enumerate().for_each(|(index, item)| assert_holds(&actual[index], item));
        }
        _ => assert_eq!(actual, expected),
    }
}

fn current_format() -> u32 {
    let mut scratch = Scratch::new();
    scratch.store.check().unwrap();
    assert!(scratch.files("backup").is_empty(), "a new database needs no backup");
    rusqlite::Connection::open(&scratch.paths.database)
        .unwrap()
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .unwrap()
}

#[test]
fn every_format_opens_whole_after_one_backup() {
    let current = current_format();
    for format in 0..=current {
        let mut scratch = from_fixture(format);
        let original = contents(&scratch.paths.database);
        let plans = scratch.plans();
        // Format 0 lacks only a column that can be derived, so it holds the same plans as format 1.
        let expected = fixture(&format!("{}.json", format.max(1))).parse().unwrap();
        assert_holds(&plans.iter().map(|plan| scratch.show(plan)).collect(), &expected);

        for plan in plans {
            let last_number: u32 = scratch
                .select(&format!("SELECT last_number FROM plans WHERE id = '{plan}'"))[0]
                .parse()
                .unwrap();
            assert!(scratch.detail(&plan).tasks.iter().all(|task| task.id.0 <= last_number));
            scratch
                .store
                .handle(Request::Edit { plan: plan.clone(), edit: todojo_core::Edit::Restore })
                .unwrap();
            let reply = scratch.call("new", "add_task", json!({"plan_id": plan, "title": "More"})).unwrap();
            assert!(reply.text.starts_with(&format!("Added T{}.", last_number + 1)));
            scratch.store.handle(Request::Events { plan }).unwrap();
        }
        Store::new(scratch.paths.clone(), |_| None).check().unwrap();
        let backups: Vec<_> =
            scratch.files("backup").iter().map(|name| contents(&scratch.paths.home.join(name))).collect();
        assert_eq!(backups, if format < current { vec![original] } else { vec![] });
    }
}

#[test]
fn failed_upgrades_change_nothing_and_leave_one_backup_however_often_they_are_retried() {
    for format in [1, 2] {
        let mut scratch = from_fixture(format);
        scratch.sql("CREATE TABLE outbox (in_the_way)");
        let before = std::fs::read(&scratch.paths.database).unwrap();
        for _ in 0..3 {
            assert!(scratch.store.check().unwrap_err().message.contains("could not be upgraded"));
        }
        assert_eq!(
            (std::fs::read(&scratch.paths.database).unwrap(), scratch.files("backup").len()),
            (before, 1)
        );
        scratch.sql("DROP TABLE outbox");
        scratch.store.check().unwrap();
        assert_eq!(scratch.files("backup").len(), 1);
    }
}

#[test]
fn the_backup_of_a_finished_upgrade_outlasts_another_upgrade_from_its_format() {
    let mut scratch = from_fixture(2);
    let old = std::fs::read(&scratch.paths.database).unwrap();
    scratch.store.check().unwrap();
    scratch.store = Store::new(scratch.paths.clone(), |_| None);
    std::fs::write(&scratch.paths.database, old).unwrap();
    scratch.store.check().unwrap();
    assert_eq!(scratch.files("backup").len(), 2);
}

#[test]
fn a_running_program_works_through_an_additive_upgrade_and_stops_at_any_other() {
    let mut scratch = Scratch::new();
    scratch.create("a", &["A", "B", "C"]);
    scratch.sql("ALTER TABLE tasks ADD colour TEXT; UPDATE tasks SET colour = 'red'; CREATE TABLE later (x); PRAGMA user_version = 90");
    scratch.call("a", "advance_task", json!({"complete_task_id": 1})).unwrap();
    Store::new(scratch.paths.clone(), |_| None).check().unwrap();
    let is_red = |row: &&Vec<_>| row.last() == Some(&"red".to_owned().into());
    assert_eq!(contents(&scratch.paths.database).iter().filter(is_red).count(), 3);

    scratch.sql("UPDATE store SET oldest_writer = 90");
    let before = contents(&scratch.paths.database);
    let refusal = scratch.call("a", "advance_task", json!({"complete_task_id": 2})).unwrap_err();
    assert!(refusal.message.contains("format 90, from a newer ToDoJo"), "{refusal}");
    assert_eq!(contents(&scratch.paths.database), before);
}

#[test]
fn a_file_that_is_not_ours_to_write_is_named_and_left_byte_for_byte() {
    fn ours(scratch: &Scratch) -> Vec<u8> {
        Store::new(scratch.paths.clone(), |_| None).check().unwrap();
        std::fs::read(&scratch.paths.database).unwrap()
    }
    fn write(path: &Path, bytes: &[u8]) {
        std::fs::write(path, bytes).unwrap();
    }
    type Case = (&'static str, fn(&Scratch));
    let cases: &[Case] = &[
        ("not a ToDoJo database", |s| write(&s.paths.database, "Dear diary\n".repeat(500).as_bytes())),
        ("not a ToDoJo database", |s| write(&s.paths.database, b"short")),
        ("not a ToDoJo database", |s| write(&s.paths.database, b"\n")),
        ("not a ToDoJo database", |s| s.sql("CREATE TABLE plans (id); CREATE TABLE tasks (id)")),
        ("not a ToDoJo database", |s| {
            s.sql("PRAGMA journal_mode = WAL; PRAGMA application_id = 7; CREATE TABLE t (x)")
        }),
        ("is corrupt", |s| write(&s.paths.database, &ours(s)[..9000])),
        ("is corrupt", |s| write(&s.paths.database, &[&ours(s)[..100], &[0xab; 70_000]].concat())),
        ("newer ToDoJo", |s| {
            ours(s);
            s.sql("DROP TABLE store; PRAGMA user_version = 99");
        }),
    ];
    for (cause, arrange) in cases {
        let mut scratch = Scratch::new();
        arrange(&scratch);
        let before = std::fs::read(&scratch.paths.database).unwrap();
        let message = scratch.call("a", "create_task_plan", json!({"tasks": ["A"]})).unwrap_err().message;
        assert!(message.contains(cause) && message.contains("todojo.sqlite"), "{message}");
        assert_eq!(std::fs::read(&scratch.paths.database).unwrap(), before);
    }
}
