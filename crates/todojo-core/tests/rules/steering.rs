//! What the user says is what the agent hears, however their edits, its calls and lost replies interleave.
//! Every text is unique, and begins with `u` if the user wrote it and with `a` if the agent did.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use todojo_core::plan::{ListWrite, Plan, PlanStatus, Position, Status, Task, TaskAction, TaskPatch};
use todojo_core::session::Event;
use todojo_core::tools::{Dialect, list_items};
use todojo_core::{Edit, SECOND, TaskId};

use crate::world::*;

#[derive(Clone, Copy, Debug)]
struct Step {
    kind: u8,
    a: usize,
    b: usize,
}

/// The truth, kept apart from the product.
struct Model {
    world: World,
    /// None for the host's own list.
    dialect: Option<Dialect>,
    /// Each state of the plan that the agent has seen, the latest last.
    copies: Vec<Plan>,
    /// All that has reached the model from ToDoJo.
    heard: String,
    /// For each field whose value is the user's, the words that tell of it.
    standing: BTreeMap<(TaskId, &'static str), String>,
    /// The order that the user set, until the agent has heard of a move.
    unheard_order: Option<Vec<TaskId>>,
    /// Each title that a task has had, and each value that the user gave to it.
    titles: BTreeMap<String, TaskId>,
    users_values: BTreeSet<(TaskId, String)>,
    undoable: Vec<u32>,
    /// Replies to the calls of one response, which the model reads when the last has run.
    unread: Vec<String>,
}

fn values(task: &Task) -> [(&'static str, String); 4] {
    let status = format!(
        "{}{}",
        task.status,
        task.reason.as_ref().map(|reason| format!(": \"{reason}\"")).unwrap_or_default()
    );
    let answer = task.answers.iter().rfind(|answer| !answer.was_note).map(|answer| answer.text.clone());
    [
        ("title", task.title.clone()),
        ("note", task.note.clone().unwrap_or_default()),
        ("status", status),
        ("answer", answer.unwrap_or_default()),
    ]
}

fn value(plan: &Plan, task: TaskId, field: &str) -> Option<String> {
    values(plan.find(task)?).into_iter().find(|(name, _)| *name == field).map(|(_, value)| value)
}

impl Model {
    fn new(dialect: Option<Dialect>) -> Self {
        let mut world = World { dialect: dialect.unwrap_or_default(), ..World::new() };
        world.hook(PROMPT);
        let titles = ["alder", "aspen", "acacia", "apple", "ash"];
        let items: Value = titles.iter().map(|title| json!({"id": title, "title": title})).collect();
        match dialect {
            Some(Dialect::Todojo) => drop(world.create(&titles)),
            Some(Dialect::Copilot) => drop(world.call("manage_todo_list", json!({"todoList": items}))),
            Some(Dialect::PiTodo) => drop(world.call("pi_todo", json!({"action": "set", "items": items}))),
            Some(Dialect::Todo) => drop(world.call("todo", json!({"action": "add", "items": titles}))),
            None => drop(world.report(TOOL_END, |report| {
                report.list = Some(ListWrite::Replace(list_items(&items).unwrap()))
            })),
        }
        let (copies, titles) =
            (vec![world.plan()], world.plan().tasks.into_iter().map(|task| (task.title, task.id)).collect());
        let (heard, standing, users_values, undoable, unread) = Default::default();
        Self {
            world,
            dialect,
            copies,
            titles,
            heard,
            standing,
            users_values,
            undoable,
            unread,
            unheard_order: None,
        }
    }

    fn user(&mut self, Step { kind, a, b }: Step, text: String) {
        let before = self.world.plan();
        let task = before.tasks[a % before.tasks.len()].id;
        let update = |patch| Edit::Update { task, patch, expected: None };
        let with_reason =
            |status| update(TaskPatch { reason: Some(text.clone()), ..TaskPatch::status(status) });
        let edit = match kind {
            0 => Edit::Add { title: text, description: None, after: Some(task) },
            1 => update(TaskPatch { title: Some(text), ..TaskPatch::default() }),
            2 => update(TaskPatch { note: Some(text), ..TaskPatch::default() }),
            3 => with_reason(Status::Blocked),
            4 => with_reason(Status::Skipped),
            5 => Edit::Act {
                task,
                action: [TaskAction::Start, TaskAction::Complete, TaskAction::Reopen][b % 3],
            },
            6 => Edit::Answer { task, text, expected: None },
            7 => Edit::Move { task, to: Position::Index(1 + b % before.tasks.len()) },
            _ => Edit::Undo { version: self.undoable.pop().unwrap_or_default() },
        };
        let is_undo = matches!(edit, Edit::Undo { .. });
        let Ok(Some(version)) = self.world.edit(edit) else { return };
        self.undoable.extend((!is_undo).then_some(version));
        let after = self.world.plan();
        self.standing.retain(|(task, _), _| after.find(*task).is_some());
        for task in &after.tasks {
            for (field, new) in values(task)
                .into_iter()
                .filter(|(field, new)| value(&before, task.id, field).as_ref() != Some(new))
            {
                self.users_values.insert((task.id, new.clone()));
                // An undo gives back an older value, which the agent may always have known.
                if !is_undo && (new.starts_with('u') || new.contains("\"u")) {
                    self.standing.insert((task.id, field), new);
                } else {
                    self.standing.remove(&(task.id, field));
                }
            }
        }
        if kind >= 7 {
            // Moves may cancel out, and then there is nothing to hear or to keep.
            let is_posted =
                after.outbox.iter().any(|message| format!("{:?}", message.notice).starts_with("Reordered"));
            self.unheard_order = (kind == 7 && is_posted).then(|| after.order());
        }
    }

    /// Acts on what it last saw, or for a whole list on any copy that it ever had.
    fn agent(&mut self, Step { kind, a, b }: Step, text: String) -> Option<String> {
        let copy = self.copies[if kind == 9 { b % self.copies.len() } else { self.copies.len() - 1 }].clone();
        let task = &copy.tasks[a % copy.tasks.len()];
        let status = [Status::Completed, Status::Active, Status::Queued][b % 3];
        let key = |task: &Task| task.key().map_or(format!("new{}", task.id), String::from);
        let item = |each: &Task| {
            let status = if each.id == task.id { status } else { each.status };
            let shown = if status == Status::Blocked { Status::Queued } else { status };
            json!({"id": key(each), "title": each.title, "status": shown, "note": (kind == 10 && each.id == task.id).then_some(&text)})
        };
        let items: Value = copy.tasks.iter().map(item).collect();
        let (tool, arguments) = match (self.dialect, kind) {
            (None, _) => {
                self.world.hook(Event::ToolStarted);
                let list = Some(ListWrite::Replace(list_items(&items).unwrap()));
                return self
                    .world
                    .report(TOOL_END, |report| (report.list, report.takes_context) = (list, true))
                    .context;
            }
            (Some(Dialect::Copilot), _) => ("manage_todo_list", json!({"todoList": items})),
            (Some(Dialect::PiTodo), 9) => ("pi_todo", json!({"action": "set", "items": items})),
            (Some(Dialect::PiTodo), _) => {
                ("pi_todo", json!({"action": "update", "id": key(task), "status": status, "note": text}))
            }
            (Some(Dialect::Todo), _) => ("todo", json!({"action": "toggle", "id": task.id})),
            (_, 9) => {
                let patch =
                    |task: &Task| json!({"task_id": task.id, "title": task.title, "status": task.status});
                ("update_tasks", json!({"tasks": copy.tasks.iter().map(patch).collect::<Value>()}))
            }
            (_, 10) => {
                ("update_tasks", json!({"task_id": task.id, "note": text, "title": format!("{text}t")}))
            }
            (_, 11) => ("advance_task", json!({"complete_task_id": task.id})),
            (_, 12) => (
                "reorder_tasks",
                json!({"ordered_task_ids": copy.order().into_iter().rev().collect::<Vec<_>>()}),
            ),
            _ => (["start_task", "complete_task", "skip_task"][b % 3], json!({"task_id": task.id})),
        };
        let reply = self.world.attempt(tool, arguments);
        Some(reply.unwrap_or_else(|refusal| format!("Not applied. {}", refusal.message)))
    }

    /// Everything that is told as the user's must be the user's.
    fn hear(&mut self, reply: Option<String>) {
        let Some((_, told)) = reply.as_deref().and_then(|reply| reply.split_once("From ToDoJo: ")) else {
            return;
        };
        let edits = told.lines().filter_map(|line| line.strip_prefix("The user ")?.strip_suffix('.'));
        let clauses: Vec<_> = edits.flat_map(|edits| edits.split("; ")).collect();
        for clause in &clauses {
            let quoted: Vec<_> = clause.split('"').skip(1).step_by(2).collect();
            let task = quoted.first().and_then(|title| self.titles.get(*title)).copied();
            let claim = match clause.split(' ').next().unwrap() {
                "added" => quoted[0].to_owned(),
                "renamed" | "noted" | "answered" => quoted[1].to_owned(),
                "unblocked" if quoted.len() > 1 => quoted[1].to_owned(),
                "marked" => clause.split_once("\" ").unwrap().1.to_owned(),
                "made" => "active".into(),
                "put" | "reopened" | "unblocked" => "queued".into(),
                _ => continue,
            };
            assert!(self.users_values.contains(&(task.unwrap(), claim)), "the user never {clause}");
            let shows_our_number = clause
                .split(' ')
                .any(|word| word.strip_prefix('T').is_some_and(|n| n.parse::<u32>().is_ok()));
            assert!(!shows_our_number || self.dialect == Some(Dialect::Todojo), "{clause}");
        }
        if clauses.iter().any(|clause| clause.starts_with("moved") || clause.starts_with("reordered")) {
            self.unheard_order = None;
        }
        self.heard += told;
    }

    fn read(&mut self) {
        for reply in std::mem::take(&mut self.unread) {
            self.hear(Some(reply));
        }
        self.world.pass(2 * SECOND);
    }

    fn step(&mut self, step: Step, nth: usize, fate: u8) {
        let text = |writer| {
            format!(
                "{writer}{nth}x{}",
                "qwrtzpsdfg".chars().cycle().skip(nth).step_by(nth % 7 + 1).take(6).collect::<String>()
            )
        };
        let first_plan = self.world.newest.clone();
        if step.kind <= 8 {
            self.world.pass(10);
            self.user(step, text('u'));
        } else {
            // One reply in five is never written, and one in five is written but interrupted.
            self.world.loses_output = fate == 0;
            let reply = match step.kind {
                14 => self.world.context(TOOL_END),
                15 => self.world.context(Event::Compacted),
                _ => self.agent(step, text('a')),
            };
            self.world.loses_output = false;
            self.world.newest = first_plan;
            let plan = self.world.plan();
            for ((task, field), said) in &self.standing {
                let holds = value(&plan, *task, field).as_ref() == Some(said);
                assert!(holds || self.heard.contains(said), "{said} on {task} was overwritten unheard");
            }
            self.standing.retain(|(task, field), said| value(&plan, *task, field).as_ref() == Some(said));
            if let Some(order) = &self.unheard_order {
                let common = |of: &[TaskId], with: &[TaskId]| {
                    of.iter().filter(|id| with.contains(id)).copied().collect::<Vec<_>>()
                };
                assert_eq!(
                    common(&plan.order(), order),
                    common(order, &plan.order()),
                    "a move was overwritten unheard"
                );
            }
            let takes_an_answer = |reply: &String| reply.contains("Not applied");
            match fate {
                // The response has another call. One that follows a refusal cannot be told from an answer to it.
                4 if step.kind != 15 && !reply.as_ref().is_some_and(takes_an_answer) => {
                    self.unread.extend(reply)
                }
                0 => self.read(),
                1 => {
                    self.unread.clear();
                    // Some hosts do not report the interrupt, only the next prompt.
                    if step.b.is_multiple_of(2) {
                        self.world.hook(Event::Interrupted);
                    }
                    self.world.hook(PROMPT);
                }
                _ => {
                    self.unread.extend(reply);
                    self.read();
                    self.copies.push(plan);
                }
            }
        }
        self.titles.extend(self.world.plan().tasks.into_iter().map(|task| (task.title, task.id)));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(14), cases: 400, failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_edit_is_heard_as_it_was_made_and_none_is_overwritten_before(
        dialect in prop::sample::select(vec![Some(Dialect::Todojo), Some(Dialect::Copilot), Some(Dialect::PiTodo), Some(Dialect::Todo), None]),
        steps in prop::collection::vec((0..16u8, 0..12usize, 0..12usize, 0..5u8), 1..40),
    ) {
        let mut model = Model::new(dialect);
        for (nth, (kind, a, b, fate)) in steps.into_iter().enumerate() {
            model.step(Step { kind, a, b }, nth, fate);
            // A list that has become new work leaves nothing here to edit.
            if model.world.plan().status == PlanStatus::Abandoned || model.world.records.plans.len() > 1 {
                break;
            }
        }
        model.read();
        while let Some(reply) = model.world.pass(2 * SECOND).context(TOOL_END).filter(|reply| reply.contains("From ToDoJo")) {
            // The edits of a plan that was left behind come under its name.
            model.hear(Some(reply.replace(": the user ", ":\nThe user ")));
        }
        for said in model.standing.values() {
            prop_assert!(model.heard.contains(said), "{} was never heard in {}", said, model.heard);
        }
    }
}
