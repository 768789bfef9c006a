//! Sessions in the store: their processes, their hosts, their folders, and when they are forgotten.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use todojo_core::api::Request;
use todojo_core::session::{Event, Prompt, Report};
use todojo_core::{Code, Location, MINUTE, Millis, SessionId};
use todojo_store::{Store, processes, system};

use crate::scratch::{Scratch, session};

const PROMPT: Event = Event::Prompt(Prompt::User);
const DAY: Millis = 24 * 60 * MINUTE;

fn report(scratch: &mut Scratch, who: &str, adjust: impl FnOnce(&mut Report)) {
    let mut report = Report::new(session(who), PROMPT);
    adjust(&mut report);
    scratch.store.report(&report, &Default::default()).unwrap();
}

fn statuses(scratch: &mut Scratch) -> Vec<String> {
    scratch.board().rows.into_iter().map(|row| row.short_status).collect()
}

#[test]
fn a_session_whose_process_is_gone_ends_for_readers_and_then_for_good() {
    let mut scratch = Scratch::new();
    let plan = scratch.create("a", &["A"]);
    let mut process = processes::find(std::process::id());
    let stored_as_live = |scratch: &Scratch| scratch.select("SELECT live FROM sessions").concat();
    report(&mut scratch, "a", |report| report.facts.process = process.clone());
    scratch.store.sweep().unwrap();
    assert_eq!((statuses(&mut scratch), stored_as_live(&scratch)), (vec!["Working".into()], "1".into()));

    // The same id, but a process that started at another time.
    process.as_mut().unwrap().started += 100;
    report(&mut scratch, "a", |report| report.facts.process = process);
    assert_eq!((statuses(&mut scratch), stored_as_live(&scratch)), (vec!["Ended early".into()], "1".into()));
    scratch.store.sweep().unwrap();
    assert_eq!(stored_as_live(&scratch), "0");
    assert_eq!(scratch.feed(0).last().unwrap()["kind"], "ended");

    scratch.store.handle(Request::Dismiss { session: session("a"), plan: Some(plan) }).unwrap();
    assert!(scratch.board().is_empty());
}

#[test]
fn a_session_that_left_nothing_is_forgotten_after_a_month_though_no_other_has_vanished() {
    for sweep in [Store::sweep, Store::sweep_if_crowded] {
        let mut scratch = Scratch::new();
        scratch.create("with a plan", &["A"]);
        for who in ["with a plan", "without"] {
            scratch.report(who, PROMPT);
            scratch.report(who, Event::Ended);
        }
        for (days, expected) in [(29, &["with a plan", "without"][..]), (2, &["with a plan"])] {
            scratch.pass(days * DAY);
            sweep(&mut scratch.store).unwrap();
            assert_eq!(scratch.select("SELECT id FROM sessions ORDER BY id"), expected);
        }
    }
}

#[test]
fn a_session_of_a_host_that_this_release_does_not_know_is_like_any_other() {
    let mut scratch = Scratch::new();
    let (parent, child) = (SessionId::new("future", "one"), SessionId::new("future", "two"));
    report(&mut scratch, "", |report| (report.session, report.parent) = (child, Some(parent.clone())));
    let row = scratch.board().rows.remove(0);
    assert_eq!((row.session.unwrap().host.as_str(), row.remarks), ("future", vec!["1 subagent".into()]));
    for id in ["one", "future:one"] {
        assert_eq!(scratch.store.ask(Request::FindSession { id: id.into() }), Ok(parent.clone()));
    }
}

#[test]
fn a_row_that_cannot_be_read_is_skipped_and_the_rest_goes_on() {
    let damage = [
        "UPDATE sessions SET state = '{\"turn\": {\"state\": \"dreaming\"}}' WHERE id = 'bad'",
        "UPDATE sessions SET state = 'not JSON' WHERE id = 'bad'",
        "UPDATE plans SET status = 'frozen' WHERE id = 'BAD'",
        "UPDATE plans SET flags = '[' WHERE id = 'BAD'",
        "UPDATE tasks SET status = 'frozen' WHERE plan = 'BAD' AND number = 2",
        "UPDATE tasks SET title = CAST(x'ff' AS TEXT) WHERE plan = 'BAD'",
        "UPDATE intervals SET kind = 'sleep' WHERE plan = 'BAD'",
        "UPDATE revisions SET changes = '[\"exploded\"]' WHERE plan = 'BAD'",
        "INSERT INTO outbox (plan, at, notice) VALUES ('BAD', 0, '\"shouted\"')",
        "UPDATE activity SET at = 'noon' WHERE session = 'codex:bad'",
    ];
    for statement in damage {
        let mut scratch = Scratch::new();
        let [good, bad] = ["good", "bad"].map(|who| scratch.create(who, &[who, "more"]));
        scratch.sql(&statement.replace("BAD", &bad.0));
        assert!(scratch.board().rows.iter().any(|row| row.headline == "good"), "{statement}");
        assert!(scratch.plans().contains(&good) && scratch.feed(0).len() >= 2, "{statement}");
        scratch.store.sweep().unwrap();
        let events = scratch.store.handle(Request::Events { plan: bad });
        assert!(events.is_ok() || events.is_err_and(|refusal| refusal.code == Code::NotFound), "{statement}");
        scratch.report("bad", PROMPT);
        scratch.create("bad", &["Afresh"]);
        assert!(scratch.board().rows.iter().any(|row| row.headline == "Afresh"), "{statement}");
    }
}

fn git(folder: &Path, words: &[&str]) {
    let mut git = Command::new("git");
    git.current_dir(folder).args([
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]);
    assert!(git.args(words).output().unwrap().status.success(), "git {words:?}");
}

#[test]
fn a_plan_gets_the_branch_of_its_moment_and_a_worktree_its_repository() {
    let mut scratch = Scratch::new();
    let root = dunce::canonicalize(&scratch.paths.home).unwrap();
    let (main, worktree) = (root.join("shop"), root.join("shop-fix"));
    git(&root, &["init", "--initial-branch=main", "shop"]);
    git(&main, &["commit", "--allow-empty", "-m", "Begin"]);
    git(&main, &["worktree", "add", "-b", "fix", "../shop-fix"]);
    let text = |path: &Path| path.to_str().unwrap().to_owned();
    let below = text(&worktree.join("src"));
    assert_eq!(
        system::locate(&below),
        Location { folder: below.clone(), repository: Some(text(&main)), branch: Some("fix".into()) }
    );

    report(&mut scratch, "a", |report| report.facts.location = Some(system::locate(&text(&main))));
    let first = scratch.create("a", &["A"]);
    git(&main, &["switch", "-c", "later"]);
    let second = scratch.create("a", &["B"]);
    assert_eq!(
        [first, second].map(|plan| scratch.show(&plan)["session"]["branch"].clone()),
        [json!("main"), json!("later")]
    );
    assert_eq!(
        scratch.select("SELECT DISTINCT session || ' ' || branch || ' ' || (folder = repository) FROM intervals ORDER BY branch DESC"),
        ["codex:a main 1", "codex:a later 1"]
    );
}

#[test]
fn a_store_keeps_its_id_and_no_other_has_it() {
    let (mut one, mut other) = (Scratch::new(), Scratch::new());
    let id = one.store.id().unwrap();
    one.create("a", &["A"]);
    assert_eq!((one.other_store().id().unwrap(), id.len()), (id.clone(), 32));
    assert_ne!(other.store.id().unwrap(), id);
}

#[test]
fn a_writer_that_timed_out_does_not_keep_the_turn_from_others() {
    let mut scratch = Scratch::new();
    scratch.create("a", &["A"]);
    let mut hurried = scratch.other_store().with_lock_timeout(std::time::Duration::from_millis(5));
    let turn = std::fs::File::open(scratch.paths.home.join("todojo.sqlite-turn")).unwrap();
    turn.lock().unwrap();
    for _ in 0..3 {
        assert!(hurried.handle(Request::Seen { plan: None }).unwrap_err().message.contains("locked"));
    }
    drop(turn);
    scratch.create("a", &["B"]);
}

#[cfg(unix)]
#[test]
fn a_process_is_found_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    // Linux cuts a name at 15 bytes, here within a letter.
    let program = folder.path().join("a) (éééééé");
    std::os::unix::fs::symlink("/bin/sh", &program).unwrap();
    let mut child =
        Command::new(program).args(["-c", "read line"]).stdin(std::process::Stdio::piped()).spawn().unwrap();
    let process = processes::find(child.id()).unwrap();
    assert!(processes::is_alive(&process));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!processes::is_alive(&process));
}
