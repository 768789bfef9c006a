//! The upgrade from format 2. `2-busy.json` is what ToDoJo 0.3.0 itself said of `2-busy.sql`.

use serde_json::{Value, json};
use todojo_core::api::Request;
use todojo_core::session::{Event, Session};
use todojo_core::{Edit, PlanId};

use crate::formats::{assert_holds, fixture, from_fixture};
use crate::scratch::Scratch;

fn as_released() -> Value {
    fixture("2-busy.json").parse().unwrap()
}

fn plan_of(scratch: &Scratch, session: &str) -> PlanId {
    PlanId(scratch.select(&format!("SELECT id FROM plans WHERE session = 'codex:{session}'")).concat())
}

#[test]
fn every_plan_interval_event_and_old_version_is_as_it_was() {
    let (mut scratch, released) = (from_fixture("2-busy"), as_released());
    let intervals = "SELECT value ->> 'kind' || (value ->> 'start') || ifnull(value ->> 'end', '')
                     FROM tasks, json_each(intervals) ORDER BY 1";
    let intervals = scratch.select(intervals);
    let plans = scratch.plans();
    assert_holds(&plans.iter().map(|plan| scratch.show(plan)).collect(), &released["plans"]);
    assert_eq!(Value::from(scratch.feed(0)), released["events"]);
    assert_eq!(
        scratch.select("SELECT kind || started_at || ifnull(ended_at, '') FROM intervals ORDER BY 1"),
        intervals
    );
    assert!(
        ["work", "waiting", "unconfirmed"]
            .iter()
            .all(|kind| intervals.iter().any(|row| row.starts_with(kind)))
    );

    let last_change = released["events"].as_array().unwrap().last().unwrap()["change"].as_i64().unwrap();
    for plan in plans {
        for (version, expected) in (1..).zip(released["versions"][&plan.0].as_array().unwrap()) {
            let fork = scratch.fork(&plan, version);
            let tasks = scratch.show(&fork)["tasks"].as_array().unwrap().clone();
            let brief = |task: &Value| {
                json!(["task_id", "title", "status", "note", "reason"].map(|name| &task[name]))
            };
            assert_eq!(&tasks.iter().map(brief).collect::<Value>(), expected, "{plan} at {version}");
            assert!(
                scratch.feed(last_change).iter().any(|event| event["plan_id"] == fork.0),
                "the counter went back"
            );
        }
    }
}

#[test]
fn every_untold_edit_is_told() {
    let expected = [
        ("second", r#"removed T4 "Added, told, removed""#),
        (
            "edited",
            r#"unblocked T1 "Read "rates"" with the answer "The 2027 one
"exactly""; added T5 "By hand" after T3 "Test", described as "With care"; renamed T2 "価格" to "All prices"; noted on T2 "All prices": "{"not": "json""; marked T3 "Test" blocked: "Legal must agree"; reordered the tasks, so the queue begins T4 "Ship", T1 "Read "rates"", T2 "All prices", T5 "By hand""#,
        ),
        ("mirror", "cleared this plan"),
    ];
    let mut scratch = from_fixture("2-busy");
    for (session, edits) in expected {
        let told = scratch.report(session, Event::ToolEnded { duration: None }).unwrap();
        assert_eq!(told, format!("From ToDoJo: The user {edits}."));
        assert_eq!(
            told.matches("; ").count(),
            as_released()["told"][session].as_str().unwrap().matches("; ").count()
        );
    }
}

#[test]
fn an_untold_edit_can_still_be_undone_without_a_trace() {
    let mut scratch = from_fixture("2-busy");
    scratch.store.check().unwrap();
    let plan = plan_of(&scratch, "edited");
    for version in (3..=9).rev() {
        scratch.store.handle(Request::Edit { plan: plan.clone(), edit: Edit::Undo { version } }).unwrap();
    }
    assert_eq!(scratch.report("edited", Event::ToolEnded { duration: None }), None);
    assert!(scratch.detail(&plan).tasks.iter().all(|task| task.edited.is_none()));
}

#[test]
fn time_before_a_handover_is_not_given_to_the_later_session() {
    let mut scratch = from_fixture("2-busy");
    scratch.store.check().unwrap();
    let plan = plan_of(&scratch, "second");
    let sessions = scratch
        .select(&format!("SELECT DISTINCT session FROM intervals WHERE plan = '{plan}' ORDER BY started_at"));
    assert_eq!(sessions, ["NULL", "codex:second"]);
}

#[test]
fn every_field_of_a_session_survives() {
    let other = json!({"host": "codex", "id": "helper"});
    let terminal = json!({"tmux_socket": "/s", "tmux_pane": "%1", "x11_window": 7, "macos_bundle": "b"});
    let keep_going = json!({"choice": false, "countdown": 1, "last": {"at": 2, "plan": "p", "open": [1]}, "since_prompt": 3,
        "fruitless": 4, "asked_past_block": true, "refused": true, "grant_unproven": true, "cancelled": true,
        "interrupted_at": 5, "gave_up_at": 6});
    let fields = [
        ("/parent", "/parent", other.clone()),
        ("/anonymous", "/anonymous", json!(true)),
        ("/facts/cwd", "/facts/location/folder", json!("C:\\a \"b\"")),
        ("/facts/branch", "/facts/location/branch", json!("null")),
        ("/facts/agent", "/facts/agent", json!("explore")),
        ("/facts/client", "/facts/client", json!("[1]")),
        ("/facts/process", "/facts/process", json!({"pid": 1, "started": 2})),
        ("/facts/terminal", "/facts/terminal", terminal),
        ("/plan", "/plans/current", json!("p")),
        ("/other_plans", "/plans/others", json!(["q"])),
        ("/expects_hooks", "/hooks/expected", json!(true)),
        ("/last_hook", "/hooks/last_at", json!(11)),
        ("/turn", "/turn/state", json!("asked")),
        ("/turn_at", "/turn/changed_at", json!(12)),
        ("/ended_at", "/ended_at", json!(13)),
        (
            "/waits",
            "/waits/open",
            json!([{"ask": "question", "since": 14, "by": null}, {"ask": "permission", "since": 15, "by": other}]),
        ),
        ("/working_children", "/working_children", json!([other])),
        ("/last_event", "/clock/last_event", json!(16)),
        ("/seen", "/clock/seen", json!({"wall": 17, "steady": 18})),
        ("/lease", "/clock/lease", json!({"lapsed": 19})),
        ("/lapsed_for", "/clock/lapsed_for", json!(20)),
        ("/touched", "/plans/touched", json!(true)),
        ("/unclaimed", "/clock/unclaimed", json!([{"kind": "work", "start": 21, "end": null}])),
        ("/tools_since_touch", "/plans/tools_since_touch", json!(22)),
        ("/reminded", "/plans/reminded", json!(true)),
        ("/owed_plan", "/plans/recap_due", json!(true)),
        ("/dismissed", "/dismissed", json!(true)),
        ("/keep_going", "/keep_going", keep_going),
    ];
    let mut scratch = from_fixture("2-busy");
    let state =
        |scratch: &Scratch| scratch.select("SELECT state FROM sessions WHERE key = 'codex:first'").concat();
    let mut old: Value = state(&scratch).parse().unwrap();
    assert_eq!(old.as_object().unwrap().len() - 1 + old["facts"].as_object().unwrap().len(), fields.len());
    fields.iter().for_each(|(from, _, value)| *old.pointer_mut(from).unwrap() = value.clone());
    scratch.sql(&format!("UPDATE sessions SET state = '{old}' WHERE key = 'codex:first'"));

    scratch.store.check().unwrap();
    let session: Session = serde_json::from_str(&state(&scratch)).unwrap();
    fields.iter().for_each(|(_, to, value)| assert_holds(json!(session).pointer(to).unwrap(), value));
    assert_eq!(session.waits.open.iter().map(|wait| wait.id).collect::<Vec<_>>(), [1, 2]);
    let columns = "SELECT concat_ws(' ', host, id, pid, last_hook_at, keep_going) FROM sessions WHERE key = 'codex:first'";
    assert_eq!(scratch.select(columns), ["codex first 1 11 0"]);
}

#[test]
fn damaged_rows_do_not_stop_the_upgrade() {
    let mut scratch = from_fixture("2-busy");
    scratch.sql(
        "UPDATE sessions SET state = '{' WHERE key = 'codex:mirror'; UPDATE plans SET traits = '{' WHERE seq = 4;
         UPDATE tasks SET intervals = '[' WHERE key >> 32 = 3; UPDATE revisions SET changes = '[' WHERE plan = 3",
    );
    assert_eq!(scratch.plans().len(), 3);
    assert_eq!(scratch.select("SELECT count(*) FROM plans"), ["4"]);
}
