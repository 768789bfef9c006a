//! What holds after any sequence of calls, edits and events.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use todojo_core::plan::{Plan, PlanStatus, Status, TaskPatch};
use todojo_core::session::{Ask, Event, Prompt, Report, State, TurnEnd};
use todojo_core::view::Action;
use todojo_core::{Edit, PlanId, Refusal, TaskId, export};

use crate::scratch::{Scratch, contents, session};

#[derive(Clone, Copy, Debug)]
struct Step {
    kind: usize,
    a: u32,
    b: u32,
    pause: i64,
}

fn step() -> impl Strategy<Value = Step> {
    let pause = prop_oneof![8 => 0..4000i64, 1 => 0..40_000i64, 1 => 0..900_000i64];
    (0..26usize, 1..7u32, 1..7u32, pause).prop_map(|(kind, a, b, pause)| Step { kind, a, b, pause })
}

fn perform(
    scratch: &mut Scratch,
    Step { kind, a, b, .. }: Step,
    nth: usize,
    plans: &[Plan],
) -> Result<(), Refusal> {
    let who = if b == 6 { "second" } else { "first" };
    let plan = &plans[if a == 6 { plans.len() - 1 } else { 0 }];
    let named = (a == 6 || b == 6).then_some(&plan.id);
    let status = Status::ALL[b as usize % 5];
    let mut call = |tool, mut arguments: Value| {
        arguments["plan_id"] = json!(named);
        scratch.call(who, tool, arguments).map(drop)
    };
    let update = |patch| Edit::Update { task: TaskId(a), patch };
    let edit = match kind {
        0 => {
            return call(
                "create_task_plan",
                json!({"tasks": vec!["Step"; a as usize - 1], "parallel": b == 1}),
            );
        }
        1 | 2 => {
            return call(
                "advance_task",
                json!({"complete_task_id": a, "start_task_id": (b < 4).then_some(b)}),
            );
        }
        3 | 4 => return call("start_task", json!({"task_id": a})),
        5 => return call("complete_task", json!({"task_id": a})),
        6 => return call("block_task", json!({"task_id": a, "reason": format!("Reason {b}")})),
        7 => return call("skip_task", json!({"task_id": a})),
        8 => return call("add_task", json!({"title": format!("Added {nth}"), "after_task_id": a})),
        9 => {
            return call(
                "update_tasks",
                json!({"tasks": [{"id": a, "status": status}, {"id": b, "note": nth}]}),
            );
        }
        10 => return call("reorder_tasks", json!({"ordered_task_ids": [a, b]})),
        11 => {
            let kept = plan
                .tasks
                .iter()
                .rev()
                .filter(|task| task.id.0 != a)
                .map(|task| (task.title.as_str(), task.status));
            let items: Vec<_> = kept
                .chain([("Listed", status)])
                .map(|(title, status)| json!({"title": title, "status": status}))
                .collect();
            return call("manage_todo_list", json!({"todoList": items}));
        }
        12 => Edit::Add {
            title: format!("By hand {nth}"),
            description: None,
            after: (b < 4).then_some(TaskId(a)),
        },
        13 => update(TaskPatch::status(status)),
        14 => update(TaskPatch { title: Some(format!("Renamed {nth}")), ..TaskPatch::default() }),
        15 => Edit::Move { task: TaskId(a), after: (b > 1).then_some(TaskId(b)) },
        16 | 17 => Edit::Undo { version: plan.version.saturating_sub(b / 3) },
        18 if b == 1 => Edit::Clear,
        18..=20 => return scratch.store.renew(&[session("first"), session("second")]),
        _ => {
            let events = [
                Event::Prompt(Prompt::User),
                Event::ToolStarted,
                Event::ToolEnded { duration: (b > 3).then_some(900) },
                Event::Asked(Ask::Permission),
                Event::TurnEnded(TurnEnd::default()),
                Event::Interrupted,
                Event::Ended,
            ];
            let report = Report::new(session(who), events[(kind + a as usize) % events.len()]);
            return scratch.store.report(&report, &Default::default()).map(drop);
        }
    };
    scratch.store.act(&Action::Edit { plan: plan.id.clone(), edit }).map(drop)
}

fn instant(value: &Value) -> Option<i64> {
    Some(value.as_str()?.parse::<jiff::Timestamp>().unwrap().as_millisecond())
}

/// Work time as printed equals the intervals as printed: a sum for a task, a union for the plan.
fn check_time(shown: &Value, working: bool) {
    let now = instant(&shown["as_of"]).unwrap();
    let mut all = Vec::new();
    for task in shown["tasks"].as_array().unwrap() {
        let intervals = task["intervals"].as_array().unwrap();
        let spans: Vec<_> = intervals
            .iter()
            .map(|i| (instant(&i["started_at"]).unwrap(), instant(&i["ended_at"]).unwrap_or(now)))
            .collect();
        assert!(spans.iter().flat_map(|(start, end)| [start, end]).chain([&now]).is_sorted(), "{task}");
        assert_eq!(
            task["work_ms"].as_i64().unwrap_or(0),
            spans.iter().map(|(start, end)| end - start).sum::<i64>()
        );
        let is_open = intervals.iter().any(|interval| interval["ended_at"].is_null());
        assert!(
            !is_open || (task["status"] == "active" && shown["status"] == "active" && working),
            "{shown}"
        );
        all.extend(spans);
    }
    let edges: Vec<_> =
        all.iter().flat_map(|(start, end)| [*start, *end]).collect::<BTreeSet<_>>().into_iter().collect();
    let covered =
        edges.windows(2).filter(|gap| all.iter().any(|(start, end)| *start <= gap[0] && gap[1] <= *end));
    assert_eq!(shown["work_ms"].as_i64().unwrap_or(0), covered.map(|gap| gap[1] - gap[0]).sum::<i64>());
}

fn facts(plan: &Plan) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    plan.tasks.iter().map(|t| (t.id, t.title.clone(), t.note.clone(), t.status, t.reason.clone())).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2), cases: 48, failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_model_holds_after_every_step(steps in prop::collection::vec(step(), 1..90)) {
        let mut scratch = Scratch::new();
        let first = scratch.create("first", &["A", "B", "C", "D", "E"]);
        let mut plans = vec![scratch.plan(&first)];
        let mut ever_used: BTreeSet<(PlanId, TaskId)> = plans[0].order().into_iter().map(|id| (first.clone(), id)).collect();
        let mut versions = BTreeMap::from([((first.clone(), 1), facts(&plans[0]))]);
        let mut other = scratch.other_store();
        for (nth, step) in steps.into_iter().enumerate() {
            if nth % 3 == 0 {
                std::mem::swap(&mut scratch.store, &mut other);
            }
            scratch.pass(step.pause);
            let before = contents(&scratch.paths.database);
            if perform(&mut scratch, step, nth, &plans).is_err() {
                prop_assert_eq!(contents(&scratch.paths.database), before, "a refusal changed the store");
            }
            let page = scratch.store.search("", None, 100).unwrap();
            let read_afresh = scratch.other_store().search("", None, 100).unwrap();
            prop_assert_eq!(&page.records.plans, &read_afresh.records.plans, "a store's own copy is out of date");
            for plan in page.plans() {
                let earlier = plans.iter().find(|earlier| earlier.id == plan.id);
                for task in plan.tasks.iter().filter(|task| earlier.is_none_or(|earlier| earlier.find(task.id).is_none())) {
                    let restored = matches!(step.kind, 16 | 17);
                    prop_assert!(ever_used.insert((plan.id.clone(), task.id)) || restored, "{} was used again", task.id);
                }
                prop_assert_eq!(plan.order().into_iter().collect::<BTreeSet<_>>().len(), plan.tasks.len());
                prop_assert!(plan.count(Status::Active) <= 1 || plan.flags.parallel);
                prop_assert_eq!(plan.status == PlanStatus::Completed, plan.left() == 0);
                // One version is one state.
                prop_assert_eq!(&*versions.entry((plan.id.clone(), plan.version)).or_insert_with(|| facts(plan)), &facts(plan));
                let working = page.records.owner(plan).is_some_and(|owner| owner.state() == State::Working);
                check_time(&export::whole(&page.records, plan), working);
            }
            plans = page.plans().cloned().collect();
        }
        for ((plan, version), expected) in versions {
            let fork = scratch.store.fork(&plan, Some(version)).unwrap();
            prop_assert_eq!(facts(&scratch.plan(&fork)), expected, "fork at version {}", version);
        }
    }
}
