//! Single cases of what an agent is told, and of what its calls may not undo.

use serde_json::json;
use todojo_core::plan::{ListItem, ListWrite, PlanStatus, Position, Status, TaskAction, TaskPatch};
use todojo_core::session::{Ask, Event};
use todojo_core::tools::Dialect;
use todojo_core::view::PlanDetail;
use todojo_core::{Code, Edit, MINUTE, SECOND, TaskId};

use crate::edits::{add, note, rename};
use crate::lists::{FIRST, listed, mirror, write};
use crate::world::*;

fn block(task: u32, reason: &str) -> Edit {
    let patch = TaskPatch { reason: Some(reason.into()), ..TaskPatch::status(Status::Blocked) };
    Edit::Update { task: TaskId(task), patch, expected: None }
}

fn answer(task: u32, text: &str) -> Edit {
    Edit::Answer { task: TaskId(task), text: text.into(), expected: None }
}

#[test]
fn a_call_that_crosses_a_block_leaves_it_and_says_so_once() {
    let mut world = World::with_plan(&["Write the parser", "Test"]);
    world.edit(block(1, "Wait for legal")).unwrap();
    assert_eq!(
        world.on("advance_task", 1),
        "0/2 done. Now T2: Test. Not applied in full. Kept as the user set it: T1 \"Write the parser\". \
         From ToDoJo: The user marked T1 \"Write the parser\" blocked: \"Wait for legal\"."
    );
    assert_eq!(world.on("complete_task", 1), "1/2 done. Now T2: Test", "once it has heard, it decides");
}

#[test]
fn a_later_call_of_the_same_response_has_not_heard_what_an_earlier_one_was_told() {
    type Earlier = fn(&mut World);
    let earlier_calls: [Earlier; 3] = [
        |world| _ = world.call("add_task", json!({"title": "C"})),
        |world| _ = world.context(TOOL_END),
        |world| {
            world.context(TOOL_END);
            world.hook(Event::ToolStarted);
            world.hook(Event::Asked(Ask::Permission));
            world.pass(MINUTE).hook(TOOL_END);
        },
    ];
    for earlier in earlier_calls {
        let mut world = World::with_plan(&["A", "B"]);
        world.edit(block(1, "Legal")).unwrap();
        earlier(&mut world);
        assert!(!world.clone().pass(2 * SECOND).on("advance_task", 1).contains("Not applied"));
        world.pass(100).hook(Event::ToolStarted);
        assert_says(&world.on("advance_task", 1), &["Not applied", "T1 \"A\", blocked (Legal)"]);
    }
}

#[test]
fn messages_do_not_pile_up_for_a_client_that_never_pauses() {
    let mut world = World::new();
    for _ in 0..5 {
        world.create(&["A", "B"]);
        world.on("advance_task", 1);
    }
    assert!(world.records.plans.values().all(|plan| plan.outbox.is_empty()));
}

#[test]
fn the_rest_of_a_crossing_call_counts_and_the_users_choice_of_task_holds() {
    let mut world = World::with_plan(&["A", "B", "Hotfix"]);
    world.edit(Edit::Act { task: TaskId(3), action: TaskAction::Start }).unwrap();
    let edited = PlanDetail::new(&world.view(), &world.plan(), &world.settings).tasks[0].edited.clone();
    assert_eq!(edited.unwrap(), "put back by you · agent not told yet");
    let reply = world.call("advance_task", json!({"complete_task_id": 1, "start_task_id": 2}));
    assert_says(&reply, &["Now T3: Hotfix", "Not applied", "made T3 \"Hotfix\" the active task"]);
    assert_eq!(world.outline(), "T1✓ T2○ T3●");

    let mut world = listed();
    world.edit(Edit::Act { task: TaskId(3), action: TaskAction::Start }).unwrap();
    for _ in 0..2 {
        write(&mut world, &["x Read the auth middleware", "> Write unit tests", "Update the docs"]);
        assert_eq!((world.outline().as_str(), world.plan().flags.parallel), ("T1✓ T2○ T3●", false));
    }
}

#[test]
fn a_message_goes_out_again_unless_it_was_written_and_the_model_acted() {
    type Fate = fn(&mut World);
    let fates: [(Fate, bool); 7] = [
        (|world| _ = world.hook(Event::ToolStarted), false),
        (|world| _ = world.hook(STOP), false),
        (|world| _ = world.hook(Event::Interrupted), true),
        (|world| _ = world.hook(Event::Failed), true),
        (|world| _ = world.hook(Event::Compacted), true),
        (|world| _ = world.hook(Event::Started { resumed: true }), true),
        (|world| _ = world.hook(PROMPT), true),
    ];
    for (nth, (fate, again)) in fates.into_iter().enumerate() {
        for written in [true, false] {
            let mut world = World::with_plan(&["A"]);
            world.edit(add("Check logout")).unwrap();
            world.loses_output = !written;
            assert_says(&world.context(TOOL_END).unwrap(), &["added T2"]);
            assert_eq!(world.context(TOOL_END), None, "a hook that runs beside the first does not repeat it");
            fate(world.pass(SECOND));
            let told = world.context(TOOL_END).is_some_and(|text| text.contains("added T2"));
            assert_eq!(told, again || !written, "fate {nth}, written {written}");
        }
    }
}

#[test]
fn an_undo_withdraws_a_message_that_has_not_gone_out_and_is_told_after_one_that_has() {
    for (edit, undone) in [
        (answer(1, "Port 3"), "took back the answer \"Port 3\""),
        (add("B"), "removed T2 \"B\""),
        (Edit::Clear, "restored"),
    ] {
        let mut world = World::with_plan(&["A"]);
        let version = world.edit(edit.clone()).unwrap().unwrap();
        world.edit(Edit::Undo { version }).unwrap();
        assert_eq!(world.context(TOOL_END), None);
        let version = world.edit(edit).unwrap().unwrap();
        world.context(TOOL_END).unwrap();
        world.edit(Edit::Undo { version }).unwrap();
        assert!(world.context(TOOL_END).unwrap().replace("T3", "T2").contains(undone), "{undone}");
    }
}

#[test]
fn an_answer_has_its_own_limit_keeps_its_lines_and_outlasts_a_new_plan() {
    let mut world = World::with_plan(&["A"]);
    world.call("update_tasks", json!({"task_id": 1, "note": "n".repeat(3995)}));
    world.on("block_task", 1);
    assert_eq!(world.edit(answer(1, &"y".repeat(4001))).unwrap_err().code, Code::OverLimit);
    world.edit(answer(1, "Port 5432\nand keep the cache")).unwrap();
    world.edit(note(1, "Port 6543 after all")).unwrap();
    let old = world.newest.clone();
    let reply = world.call("create_task_plan", json!({"tasks": ["Other work"]}));
    let expected = format!(
        "Plan {old}: the user unblocked T1 \"A\" with the answer \"Port 5432\nand keep the cache\" to \"no device\"; noted on T1 \"A\": \
         \"Port 6543 after all\".\nYour call abandoned plan {old} \"A\", with 1 left."
    );
    assert_says(&reply, &[&expected]);
}

#[test]
fn notes_and_answers_are_repeated_when_their_task_starts_and_in_every_recap() {
    let mut world = World::with_plan(&["A", "Test"]);
    world.call("update_tasks", json!({"task_id": 1, "note": "The agent's own"}));
    world.on("block_task", 2);
    world.edit(answer(2, "Use the simulator")).unwrap();
    world.edit(note(2, "Never run e2e")).unwrap();
    let standing = "For T2 \"Test\", the user's answer to \"no device\": \"Use the simulator\"; their note: \"Never run e2e\".";
    let together = world.clone().on("advance_task", 1);
    assert_eq!([together.matches("simulator").count(), together.matches("e2e").count()], [1, 1]);
    world.context(TOOL_END);
    world.pass(SECOND).hook(Event::ToolStarted);
    for event in [Event::Compacted, Event::Started { resumed: true }] {
        let recap = world.context(event).unwrap();
        assert!(
            recap.ends_with(standing) && !recap.contains("agent's own") && !recap.contains("paused"),
            "{recap}"
        );
    }
    assert_eq!(world.on("advance_task", 1), format!("1/2 done. Now T2: Test. From ToDoJo: {standing}"));
}

#[test]
fn a_list_agent_is_told_in_its_own_ids_where_a_task_went() {
    let edit = |world: &mut World| {
        world.edit(Edit::Add { title: "Lint".into(), description: None, after: Some(TaskId(3)) }).unwrap();
        world.edit(Edit::Move { task: TaskId(2), to: Position::Index(1) }).unwrap();
        world.context(TOOL_END).unwrap()
    };
    let mut world = listed();
    write(&mut world, &[FIRST[2], FIRST[0], FIRST[1]]);
    assert_eq!(
        edit(&mut world),
        "From ToDoJo: The user added \"Lint\" after #1 \"Update the docs\"; moved #3 \"Write unit tests\" to the top."
    );
    let mut world = World::new();
    let item = |title: &str| ListItem { title: title.into(), ..ListItem::default() };
    world.report(TOOL_END, |report| report.list = Some(ListWrite::Replace(["A", "B", "C"].map(item).into())));
    assert_eq!(edit(&mut world), "From ToDoJo: The user added \"Lint\" after \"C\"; moved \"B\" to the top.");
    world.report(TOOL_END, |report| report.list = Some(ListWrite::Append(vec![item("Lint")])));
    assert_eq!(world.plan().tasks.len(), 4, "the agent's own entry for it is the same task");
}

#[test]
fn a_position_that_the_user_has_shifted_updates_nothing_until_the_agent_has_heard() {
    let mut world = World { dialect: Dialect::PiTodo, ..World::new() };
    world.call("pi_todo", json!({"action": "set", "items": ["A", "B"]}));
    world.edit(Edit::Move { task: TaskId(2), to: Position::Up }).unwrap();
    let done = json!({"action": "update", "id": 1, "status": "done"});
    assert_says(
        &world.refusal("pi_todo", done.clone()),
        &["positions have changed", "moved #1 \"B\" to the top"],
    );
    world.call("pi_todo", done);
    assert_eq!(world.outline(), "T2✓ T1○");
}

#[test]
fn an_older_list_undoes_no_rename_block_or_removal_after_the_agent_had_caught_up() {
    let mut world = listed();
    world.edit(block(1, "Legal")).unwrap();
    world.edit(rename(2, "Cover the edge cases")).unwrap();
    let version = world.edit(add("Check logout")).unwrap().unwrap();
    write(&mut world, &FIRST);
    let caught_up = json!([
        {"title": "Read the auth middleware", "status": "blocked"}, {"title": "Cover the edge cases"}, {"title": FIRST[2]}, {"title": "Check logout"}
    ]);
    world.call("manage_todo_list", json!({"todoList": caught_up}));
    world.edit(Edit::Undo { version }).unwrap_or_else(|refusal| panic!("{refusal}"));
    for older in [
        &[FIRST[0], FIRST[1], FIRST[2], "Check logout"][..],
        &["Read the auth middleware", FIRST[1], FIRST[2], "Check logout"],
    ] {
        write(&mut world, older);
        assert_eq!(
            (world.outline().as_str(), world.plan().tasks[1].title.as_str()),
            ("T1⚠ T2○ T3○", "Cover the edge cases")
        );
    }
}

#[test]
fn a_clear_holds_until_it_is_heard_and_a_restore_is_told() {
    let mut world = World::with_plan(&["A", "B"]);
    let by_id = json!({"complete_task_id": 1, "plan_id": world.newest});
    world.edit(Edit::Clear).unwrap();
    assert_eq!(world.refusal("advance_task", by_id.clone()).matches("cleared").count(), 1);
    world.edit(note(1, "Dropped")).unwrap();
    assert_eq!(world.plan().status, PlanStatus::Abandoned);
    world.clone().call("advance_task", by_id);

    world.pass(60 * MINUTE).edit(Edit::Restore).unwrap();
    assert_says(&world.on("advance_task", 1), &["Now T2", "restored this plan"]);
}

#[test]
fn a_deleted_list_is_told_and_does_not_come_back() {
    let mut world = World::new();
    mirror(&mut world, &FIRST);
    let plan = world.newest.clone();
    world.with(|records, _| records.delete(&plan)).unwrap();
    mirror(&mut world, &["x Read the auth middleware", "> Write unit tests", "Update the docs", "And more"]);
    assert!(world.records.plans.is_empty());
    assert_eq!(world.context(TOOL_END).unwrap(), format!("From ToDoJo: The user deleted your plan {plan}."));
    mirror(&mut world, &["> Something else", "Entirely"]);
    assert_eq!(world.outline(), "T1● T2○");
}

#[test]
fn a_plan_cannot_be_taken_from_a_session_that_works_or_waits() {
    type Case = (fn(&mut World), bool);
    let cases: [Case; 6] = [
        (|_| {}, false),
        (|world| _ = world.hook(Event::Asked(Ask::Permission)), false),
        (|world| _ = (world.on("block_task", 1), world.hook(STOP)), false),
        (|world| _ = world.hook(STOP), true),
        (|world| _ = world.live(11 * MINUTE), true),
        (|world| _ = world.hook(Event::Ended), true),
    ];
    for (nth, (arrange, may_take)) in cases.into_iter().enumerate() {
        let mut world = World::with_plan(&["A", "B"]);
        arrange(&mut world);
        let (view, plan) = (world.view(), world.plan());
        let listed = todojo_core::reply::summaries(&view, &session("other"), [&plan].into_iter());
        let taken = world.be("other", None).attempt("start_task", json!({"task_id": 1, "plan_id": plan.id}));
        assert_eq!((taken.is_ok(), !listed.contains("in use")), (may_take, may_take), "case {nth}");
    }
}

#[test]
fn an_undo_or_a_save_never_erases_what_the_agent_did_since() {
    let cases = [
        (add("C"), json!({"task_id": 3, "note": "Found the cause"}), "update_tasks"),
        (
            Edit::Move { task: TaskId(2), to: Position::Up },
            json!({"ordered_task_ids": [1, 2]}),
            "reorder_tasks",
        ),
        (note(1, "Mine"), json!({"task_id": 1, "note": "Found the cause"}), "update_tasks"),
    ];
    for (edit, arguments, tool) in cases {
        let mut world = World::with_plan(&["A", "B"]);
        let version = world.edit(edit).unwrap().unwrap();
        world.context(TOOL_END);
        world.pass(SECOND).call(tool, arguments);
        assert_eq!(world.edit(Edit::Undo { version }).unwrap_err().code, Code::Conflict);
    }
    let mut world = World::with_plan(&["A"]);
    world.call("update_tasks", json!({"task_id": 1, "note": "Found the cause"}));
    let patch = |text: &str| TaskPatch { note: Some(text.into()), ..TaskPatch::default() };
    let save = |began_from| Edit::Update {
        task: TaskId(1),
        patch: patch("Mine"),
        expected: Some(patch(began_from)),
    };
    assert_eq!(world.edit(save("")).unwrap_err().code, Code::Conflict);
    world.edit(save("Found the cause")).unwrap();
}

#[test]
fn an_extra_field_renames_nothing_and_current_means_active() {
    let mut world = World::with_plan(&["A", "B"]);
    let tasks = json!([{"task_id": 1, "status": "done", "summary": "Added a mutex", "label": "x"}, {"task_id": 2, "status": "current"}]);
    world.call("update_tasks", json!({"tasks": tasks}));
    assert_eq!((world.outline().as_str(), world.plan().name()), ("T1✓ T2●", "A"));
}
