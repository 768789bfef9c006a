use serde_json::{Value, json};
use todojo_core::plan::{ListWrite, PlanStatus, Status};
use todojo_core::tools::{Dialect, list_items};
use todojo_core::{Edit, TaskId};

use crate::edits::{add, rename};
use crate::world::*;

/// Titles that begin with `x ` are completed, and with `> ` in progress.
fn items(titles: &[&str]) -> Value {
    let item = |(title, id): (&&str, u32)| match title.split_at_checked(2) {
        Some(("x ", title)) => json!({"id": id, "title": title, "status": "completed"}),
        Some(("> ", title)) => json!({"id": id, "title": title, "status": "in-progress"}),
        _ => json!({"id": id, "title": title, "status": "not-started"}),
    };
    titles.iter().zip(1..).map(item).collect()
}

pub fn write(world: &mut World, titles: &[&str]) -> String {
    world.dialect = Dialect::Copilot;
    world.call("manage_todo_list", json!({"operation": "write", "todoList": items(titles)}))
}

pub fn mirror(world: &mut World, titles: &[&str]) {
    world.report(TOOL_END, |report| {
        report.list = Some(ListWrite::Replace(list_items(&items(titles)).unwrap()))
    });
}

pub const FIRST: [&str; 3] = ["> Read the auth middleware", "Write unit tests", "Update the docs"];

pub fn listed() -> World {
    let mut world = World::new();
    write(&mut world, &FIRST);
    world
}

#[test]
fn a_kept_item_keeps_its_number_and_timer_and_a_dropped_one_is_skipped() {
    let mut world = listed();
    let reply =
        write(world.live(20_000), &["Deploy", "Update the docs.", "> Read the existing auth middleware"]);
    assert_eq!(reply, "0/3 done. Now #3: Read the existing auth middleware");
    assert_eq!(world.outline(), "T4○ T3○ T1● T2–");
    assert_eq!(world.live(5000).seconds(1), [25, 0, 0]);
    write(&mut world, &FIRST);
    assert_eq!(world.outline(), "T4– T1● T2○ T3○");
}

#[test]
fn items_that_only_look_alike_are_not_one_task() {
    let mut world = World::new();
    write(&mut world, &["x Fix the login test", "> Port module 1", "Ship"]);
    write(&mut world, &["Fix the logout test", "> Port module 2", "Ship"]);
    assert_eq!(world.outline(), "T1✓ T2– T4○ T5● T3○");
}

#[test]
fn equal_titles_stay_apart() {
    let mut world = World::new();
    write(&mut world, &["> Run tests", "Fix", "Run tests"]);
    write(&mut world, &["x Run tests", "x Fix", "> Run tests"]);
    assert_eq!(world.outline(), "T1✓ T2✓ T3●");
}

#[test]
fn several_in_progress_make_the_plan_parallel_and_a_tiny_list_gets_a_remark() {
    let mut world = World::new();
    assert_says(&write(&mut world, &["> A", "> B"]), &["may not need a list"]);
    assert!(world.plan().flags.parallel);
}

#[test]
fn an_unrelated_list_or_one_after_the_end_is_a_new_plan() {
    let mut world = listed();
    let first = world.newest.clone();
    write(&mut world, &["x Paint the shed", "x Run tests"]);
    let second = world.newest.clone();
    write(&mut world, &["x Paint the shed", "x Run tests"]);
    assert_eq!((world.records.plans[&first].status, &world.newest), (PlanStatus::Abandoned, &second));
    write(&mut world, &["> Mow the lawn", "Run tests"]);
    assert_eq!(
        (world.outline().as_str(), world.records.plans[&second].status),
        ("T1● T2○", PlanStatus::Completed)
    );
}

#[test]
fn an_older_list_undoes_none_of_the_users_edits() {
    let mut world = listed();
    world.user_sets(2, Status::Skipped);
    world.edit(rename(3, "Rewrite the manual")).unwrap();
    world.edit(add("Check logout")).unwrap();
    world.edit(Edit::Move { task: TaskId(3), to: todojo_core::plan::Position::Index(1) }).unwrap();
    for _ in 0..2 {
        assert_says(&write(&mut world, &FIRST), &["Kept as the user set it: #2"]);
        assert_eq!(world.outline(), "T3○ T1● T2– T4○");
        assert_eq!(world.plan().tasks[0].title, "Rewrite the manual");
    }
    write(&mut world, &["x Read the auth middleware", "> Write unit tests", "Update the docs"]);
    assert_eq!(world.outline(), "T3○ T1✓ T2– T4○");

    world.user_sets(1, Status::Queued);
    write(&mut world, &["x Read the auth middleware", "Update the docs"]);
    assert_eq!(world.outline(), "T3○ T1○ T2– T4○");
    write(&mut world, &["> Read the auth middleware", "Update the docs"]);
    write(&mut world, &["x Read the auth middleware", "Update the docs"]);
    assert_eq!(world.outline(), "T3○ T1✓ T2– T4○");

    world.edit(Edit::Clear).unwrap();
    assert_says(&write(&mut world, &FIRST), &["The user cleared"]);
    assert_eq!((world.records.plans.len(), world.plan().status), (1, PlanStatus::Abandoned));
}

#[test]
fn the_users_order_holds_even_after_the_agent_has_taken_it_up() {
    let mut world = listed();
    world.edit(Edit::Move { task: TaskId(3), to: todojo_core::plan::Position::After(TaskId(1)) }).unwrap();
    write(&mut world, &[FIRST[0], FIRST[2], FIRST[1]]);
    write(&mut world, &FIRST);
    assert_eq!(world.outline(), "T1● T3○ T2○");
}

#[test]
fn a_plan_made_with_our_tools_wins_over_a_mirrored_one() {
    let mut world = World::new();
    mirror(&mut world, &FIRST);
    let mirrored = world.newest.clone();
    let ours = world.create(&["Ours"]);
    mirror(&mut world, &FIRST);
    world.on("complete_task", 1);
    mirror(&mut world, &["x Ours"]);
    mirror(&mut world, &["x Read the auth middleware", "x Write unit tests", "x Update the docs"]);
    assert_eq!((world.session().plans.current, world.records.plans.len()), (Some(ours), 2));
    assert_eq!(world.records.plans[&mirrored].status, PlanStatus::Abandoned);
}

#[test]
fn pi_todo_takes_its_own_ids_or_positions_and_updates_atomically() {
    let mut world = World { dialect: Dialect::PiTodo, ..World::new() };
    let items = json!([{"id": "read", "text": "Read", "status": "in_progress"}, {"text": "Write"}, {"id": "1", "text": "Test"}]);
    assert_eq!(world.call("pi_todo", json!({"action": "set", "items": items})), "0/3 done. Now #read: Read");
    world.call("pi_todo", json!({"action": "update", "id": 2, "status": "in_progress", "note": "half"}));
    assert_eq!(world.outline(), "T1○ T2● T3○");
    let update = |last| json!({"action": "update", "items": [{"id": "1", "status": "done"}, {"id": last, "status": "blocked"}]});
    assert_says(&world.refusal("pi_todo", update("nine")), &["No item has the id \"nine\""]);
    assert_eq!(world.outline(), "T1○ T2● T3○");
    world.call("pi_todo", update("read"));
    world.call("pi_todo", json!({"action": "append", "items": ["Ship"]}));
    let listing = "1/4 done. Now #2: Write\n#read blocked: Read\n#2 in_progress: Write | note: half\n#1 done: Test\n#4 pending: Ship";
    assert_eq!(world.call("pi_todo", json!({"action": "list"})), listing);
    let two = json!([{"text": "A", "status": "in_progress"}, {"text": "B", "status": "in_progress"}]);
    assert_says(&world.refusal("pi_todo", json!({"action": "set", "items": two})), &["At most one"]);
    assert_says(
        &world.refusal("pi_todo", json!({"action": "append", "id": "read", "text": "Again"})),
        &["is taken"],
    );
}

#[test]
fn todo_starts_at_one_after_everything_is_complete_and_clear_erases_nothing() {
    let mut world = World { dialect: Dialect::Todo, ..World::new() };
    assert_eq!(world.call("todo", json!({"action": "add", "text": "A"})), "Added #1. 0/1 done. Next #1: A");
    for outline in ["T1✓", "T1○", "T1✓"] {
        world.call("todo", json!({"action": "toggle", "id": 1}));
        assert_eq!(world.outline(), outline);
    }
    assert_says(&world.call("todo", json!({"action": "add", "text": "B"})), &["Added #1."]);
    world.call("todo", json!({"action": "clear"}));
    assert_eq!(world.call("todo", json!({"action": "list"})), "The list is empty.");
    assert_eq!((world.records.plans.len(), world.plan().status), (2, PlanStatus::Abandoned));
}
