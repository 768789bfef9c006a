//! Where the user's words and the agent's meet in one task, each stays its author's.

use serde_json::json;
use todojo_core::plan::{Position, TaskAction};
use todojo_core::session::Event;
use todojo_core::view::{PlanDetail, TaskView};
use todojo_core::{Code, Edit, SECOND, TaskId};

use crate::edits::note;
use crate::world::*;

fn shown(world: &World, at: usize) -> TaskView {
    PlanDetail::new(&world.view(), &world.plan(), &world.settings).tasks.remove(at)
}

fn ask(world: &mut World, question: &str) -> String {
    world.call("block_task", json!({"task_id": 1, "reason": question}))
}

fn answer(text: &str, question: &str) -> Edit {
    Edit::Answer { task: TaskId(1), text: text.into(), expected: Some(question.into()) }
}

/// What the agent is told at its next step, after which it has heard.
fn told(world: &mut World) -> String {
    let text = world.context(TOOL_END).unwrap_or_default();
    world.pass(SECOND).hook(Event::ToolStarted);
    text
}

#[test]
fn an_answer_is_never_taken_for_that_of_a_later_question() {
    let mut world = World::with_plan(&["A"]);
    ask(&mut world, "Test on staging?");
    world.edit(answer("Yes", "Test on staging?")).unwrap();
    assert_says(&ask(&mut world.clone(), "Test on staging?"), &["Not applied"]);
    assert_eq!(
        ask(&mut world, "Drop the table?"),
        "0/1 done. T1 blocked. From ToDoJo: The user answered on T1 \"A\" with \"Yes\" to \"Test on staging?\"."
    );
    assert_says(&world.call("get_task_plan", json!({})), &["answer to \"Test on staging?\": Yes"]);
    assert!(shown(&world, 0).takes_answer);
    assert_eq!(world.edit(answer("Do", "Test on staging?")).unwrap_err().code, Code::Conflict);
}

#[test]
fn a_block_that_an_undo_brings_back_is_still_the_agents() {
    let mut world = World::with_plan(&["A"]);
    ask(&mut world, "Drop the table?");
    let version = world.edit(answer("Yes", "Drop the table?")).unwrap().unwrap();
    told(&mut world);
    world.edit(Edit::Undo { version }).unwrap();
    assert_eq!(
        told(&mut world),
        "From ToDoJo: The user took back the answer \"Yes\" on T1 \"A\"; brought back your block of T1 \"A\"."
    );
    assert!(shown(&world, 0).takes_answer);

    let mut world = World::with_plan(&["A"]);
    world.edit(Edit::Act { task: TaskId(1), action: TaskAction::Block }).unwrap();
    assert!(!shown(&world, 0).takes_answer);
}

#[test]
fn only_what_the_user_wrote_in_the_agents_note_is_told_as_theirs() {
    for (edited, first_words) in
        [("Will force-push\nAsk first", "added to your note on"), ("Ask first", "noted on")]
    {
        let mut world = World::with_plan(&["A", "B"]);
        world.call("update_tasks", json!({"task_id": 2, "note": "Will force-push"}));
        let version = world.edit(note(2, edited)).unwrap().unwrap();
        assert_eq!(told(&mut world), format!("From ToDoJo: The user {first_words} T2 \"B\": \"Ask first\"."));
        assert!(world.clone().on("advance_task", 1).ends_with("the user's note: \"Ask first\"."));
        world.edit(Edit::Undo { version }).unwrap();
        assert_eq!(told(&mut world), "From ToDoJo: The user took back their note on T2 \"B\".");
        assert_eq!(world.on("advance_task", 1), "1/2 done. Now T2: B");
    }
}

#[test]
fn the_users_note_stands_when_the_agent_writes_its_own() {
    let mut world = World::with_plan(&["A", "B"]);
    world.edit(note(2, "Never run e2e")).unwrap();
    told(&mut world);
    for progress in ["Looked at it", "Half done"] {
        world.call("update_tasks", json!({"task_id": 2, "note": progress}));
    }
    assert_eq!(shown(&world, 1).note.unwrap(), "Half done");
    assert!(world.on("advance_task", 1).ends_with("For T2 \"B\", the user's note: \"Never run e2e\"."));
}

#[test]
fn a_task_that_the_agent_has_finished_is_not_told_as_queued() {
    let mut world = World::with_plan(&["A", "B"]);
    world.edit(Edit::Act { task: TaskId(2), action: TaskAction::Start }).unwrap();
    assert_eq!(
        world.on("complete_task", 1),
        "1/2 done. Now T2: B. From ToDoJo: The user made T2 \"B\" the active task."
    );
}

#[test]
fn a_move_is_marked_until_it_is_told_and_a_takeover_is_told_to_the_former_owner() {
    let mut world = World::with_plan(&["A", "B", "C"]);
    world.edit(Edit::Move { task: TaskId(3), to: Position::Up }).unwrap();
    assert_eq!(shown(&world, 1).edited.unwrap(), "moved by you · agent not told yet");
    told(&mut world);
    assert_eq!(shown(&world, 1).edited, None);

    world.hook(STOP);
    let plan = world.newest.clone();
    world.be("other", None).call("start_task", json!({"task_id": 1, "plan_id": plan}));
    let told = world.be("main", None).context(PROMPT).unwrap();
    assert_eq!(told, format!("From ToDoJo: Another session has taken over your plan {plan}."));
}
