//! What holds after any sequence of calls, edits and events. Each is also made on a model: records that
//! stay in memory whole, so that whatever the store fails to load or to save shows as a difference.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use strum::VariantArray;
use todojo_core::api::Request;
use todojo_core::plan::{Plan, PlanStatus, Position, Status, TaskPatch};
use todojo_core::session::{Ask, Event, Prompt, Report, State, TurnEnd};
use todojo_core::tools::Dialect;
use todojo_core::{Caller, Edit, Location, PlanId, Records, Refusal, TaskId, export};

use crate::scratch::{Scratch, contents, session};

struct Twins {
    scratch: Scratch,
    model: Records,
}

impl Twins {
    /// Makes a change to the model, which must come to what the store's did.
    fn compare<T: PartialEq + std::fmt::Debug>(
        &mut self,
        stored: Result<T, Refusal>,
        change: impl FnOnce(&mut Records) -> Result<T, Refusal>,
    ) -> Result<(), Refusal> {
        let mut model = Records { now: self.scratch.now(), ..self.model.clone() };
        model.settle();
        assert_eq!(stored, change(&mut model));
        stored?;
        for revision in model.new_revisions.drain(..) {
            model.history.entry(revision.plan.clone()).or_default().push(revision);
        }
        // Every other reply is lost before it is written.
        if let Some(receipt) = model.receipt.take().filter(|receipt| receipt.offered_at % 2 == 0) {
            self.scratch.store.confirm_written().unwrap();
            model.confirm(&receipt);
        }
        self.model = model;
        Ok(())
    }

    fn call(&mut self, caller: &Caller, tool: &str, arguments: Value) -> Result<(), Refusal> {
        let dialect = if tool == "manage_todo_list" { Dialect::Copilot } else { Dialect::Todojo };
        let call = dialect.parse(tool, arguments)?;
        let stored = self.scratch.store.call(caller, &call);
        let created = stored.as_ref().ok().and_then(|outcome| outcome.created.clone());
        self.compare(stored, |model| {
            model.new_plan_id = Some(created.unwrap_or(PlanId("unused".into())));
            let outcome = model.call(caller, &call);
            model.new_plan_id = None;
            outcome
        })
    }

    fn view(&self) -> Records {
        let mut view = Records { now: self.scratch.now(), ..self.model.clone() };
        view.settle();
        view.hide_silence();
        view
    }
}

#[derive(Clone, Copy, Debug)]
struct Step {
    kind: usize,
    a: u32,
    b: u32,
    pause: i64,
}

fn step() -> impl Strategy<Value = Step> {
    let pause = prop_oneof![8 => 0..4000i64, 1 => 0..40_000i64, 1 => 0..900_000i64];
    (0..27usize, 1..7u32, 1..7u32, pause).prop_map(|(kind, a, b, pause)| Step { kind, a, b, pause })
}

fn perform(
    twins: &mut Twins,
    Step { kind, a, b, .. }: Step,
    nth: usize,
    plans: &[Plan],
) -> Result<(), Refusal> {
    let who = session(match b {
        6 => "second",
        5 => "child",
        _ => "first",
    });
    let caller = Caller { parent: (b == 5).then(|| session("first")), session: who, ..Caller::default() };
    let plan = &plans[if a == 6 { plans.len() - 1 } else { 0 }];
    let named = (a == 6 || b == 6).then_some(&plan.id);
    let status = Status::VARIANTS[(a + b) as usize % 5];
    let mut call = |tool, mut arguments: Value| {
        arguments["plan_id"] = json!(named);
        twins.call(&caller, tool, arguments)
    };
    let update = |patch| Edit::Update { task: TaskId(a), patch, expected: None };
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
        15 => Edit::Move {
            task: TaskId(a),
            to: [Position::Up, Position::Down, Position::After(TaskId(b))][b as usize % 3],
        },
        16 | 17 => Edit::Undo { version: plan.version.saturating_sub(b / 3) },
        18 if b == 1 => Edit::Clear,
        18 if b == 2 => Edit::Restore,
        26 => Edit::Answer { task: TaskId(a), text: format!("Answer {nth}"), expected: None },
        18..=20 => {
            let sessions = [session("first"), session("second")];
            let stored = twins.scratch.store.renew(&sessions);
            return twins.compare(stored, |model| {
                sessions.iter().for_each(|id| model.renew(id));
                Ok(())
            });
        }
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
            let event = events[(kind + a as usize) % events.len()];
            let mut report =
                Report { parent: caller.parent, takes_context: b < 3, ..Report::new(caller.session, event) };
            report.facts.location = (a < 3).then(|| Location::new(format!("/no/such/folder/{a}")));
            let stored = twins.scratch.store.report(&report, &Default::default());
            return twins.compare(stored, |model| Ok(model.report(&report, &Default::default())));
        }
    };
    let stored = twins.scratch.store.ask(Request::Edit { plan: plan.id.clone(), edit: edit.clone() });
    twins.compare(stored, |model| model.edit(&plan.id, &edit))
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

fn facts(shown: &Value) -> Vec<[Value; 5]> {
    let tasks = shown["tasks"].as_array().unwrap().iter();
    tasks
        .map(|task| ["task_id", "title", "note", "status", "reason"].map(|name| task[name].clone()))
        .collect()
}

/// Who spent each interval and where, in the model's records.
fn attributions(records: &Records) -> Vec<String> {
    let mut rows = Vec::new();
    for plan in records.plans.values() {
        for (task, interval) in
            plan.tasks.iter().flat_map(|task| task.timeline.0.iter().map(move |i| (task.id.0, i)))
        {
            let folder = interval.attribution.location.as_ref().map_or("", |location| &location.folder);
            rows.push(format!(
                "{} {task} {} {}{folder}",
                plan.id,
                interval.start,
                interval.attribution.session.as_ref().unwrap()
            ));
        }
    }
    rows.sort();
    rows
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2), cases: 48, failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_model_holds_after_every_step(steps in prop::collection::vec(step(), 1..90)) {
        let scratch = Scratch::new();
        let mut other = scratch.other_store();
        let mut twins = Twins { model: Records::new(scratch.now(), |_| None), scratch };
        let first = Caller { session: session("first"), ..Caller::default() };
        twins.call(&first, "create_task_plan", json!({"tasks": ["A", "B", "C", "D", "E"]})).unwrap();
        let mut plans: Vec<Plan> = twins.model.plans.values().cloned().collect();
        let mut ever_used: BTreeSet<_> = plans[0].order().into_iter().map(|id| (plans[0].id.clone(), id)).collect();
        let mut versions = BTreeMap::from([((plans[0].id.clone(), 1), facts(&twins.scratch.show(&plans[0].id)))]);
        for (nth, step) in steps.into_iter().enumerate() {
            if nth % 3 == 0 {
                std::mem::swap(&mut twins.scratch.store, &mut other);
            }
            twins.scratch.pass(step.pause);
            let before = contents(&twins.scratch.paths.database);
            if perform(&mut twins, step, nth, &plans).is_err() {
                prop_assert_eq!(contents(&twins.scratch.paths.database), before, "a refusal changed the store");
            }
            let view = twins.view();
            let now: Vec<_> = twins.scratch.plans().iter().map(|id| view.plans[id].clone()).collect();
            prop_assert_eq!(now.len(), view.plans.len());
            for plan in &now {
                let shown = twins.scratch.show(&plan.id);
                prop_assert_eq!(&shown, &export::whole(&view, plan));
                let earlier = plans.iter().find(|earlier| earlier.id == plan.id);
                for task in plan.tasks.iter().filter(|task| earlier.is_none_or(|earlier| earlier.find(task.id).is_none())) {
                    let restored = matches!(step.kind, 16 | 17);
                    prop_assert!(ever_used.insert((plan.id.clone(), task.id)) || restored, "{} was used again", task.id);
                }
                prop_assert_eq!(plan.order().into_iter().collect::<BTreeSet<_>>().len(), plan.tasks.len());
                prop_assert!(plan.count(Status::Active) <= 1 || plan.flags.parallel);
                prop_assert_eq!(plan.status == PlanStatus::Completed, plan.left() == 0);
                // One version is one state.
                prop_assert_eq!(&*versions.entry((plan.id.clone(), plan.version)).or_insert_with(|| facts(&shown)), &facts(&shown));
                check_time(&shown, view.owner(plan).is_some_and(|owner| owner.state() == State::Working));
            }
            plans = now;
        }
        let stored = "SELECT plan || ' ' || task || ' ' || started_at || ' ' || session || ifnull(folder, '') FROM intervals ORDER BY 1";
        prop_assert_eq!(twins.scratch.select(stored), attributions(&twins.model));
        for ((plan, version), expected) in versions {
            let fork = twins.scratch.fork(&plan, version);
            prop_assert_eq!(facts(&twins.scratch.show(&fork)), expected, "fork at version {}", version);
        }
    }
}
