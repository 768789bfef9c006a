use serde_json::json;
use todojo_core::plan::PlanStatus;
use todojo_core::{Code, TaskId};

use crate::world::*;

fn three() -> World {
    World::with_plan(&["Read", "Write", "Test"])
}

#[test]
fn advancing_completes_and_starts_at_one_instant_and_finishes_after_the_last() {
    let mut world = three();
    assert_eq!(world.live(7000).on("advance_task", 1), "1/3 done. Now T2: Write");
    let plan = world.plan();
    assert_eq!(plan.tasks[0].timeline.0[0].end, Some(plan.tasks[1].timeline.0[0].start));
    world.on("advance_task", 2);
    assert_eq!(world.on("advance_task", 3), "3/3 done. Plan complete.");
    assert_eq!(
        (world.plan().status, world.plan().current, world.plan().version),
        (PlanStatus::Completed, None, 4)
    );
}

#[test]
fn a_repeated_transition_changes_nothing() {
    let mut world = World::with_plan(&["A", "B", "C", "D"]);
    for (tool, task) in
        [("advance_task", 1), ("start_task", 2), ("block_task", 2), ("skip_task", 3), ("complete_task", 4)]
    {
        let reply = world.pass(1).on(tool, task);
        let before = world.plan();
        assert_eq!(world.on(tool, task), reply);
        assert_eq!(world.plan(), before, "{tool}");
    }
    world.on("advance_task", 1);
    assert_eq!(world.outline(), "T1✓ T2⚠ T3– T4✓");
}

#[test]
fn a_second_active_task_is_refused_with_the_call_to_make() {
    let mut world = three();
    let refusal = world.refusal("start_task", json!({"task_id": "T3"}));
    assert_says(&refusal, &["T1 is active", "advance_task with complete_task_id T1 and start_task_id T3"]);
    assert_says(
        &world.refusal("update_tasks", json!({"tasks": [{"task_id": 2, "status": "active"}]})),
        &["T1 is active"],
    );
    world.call(
        "update_tasks",
        json!({"tasks": [{"task_id": 2, "status": "active"}, {"task_id": 1, "status": "done"}]}),
    );
    assert_eq!(world.outline(), "T1✓ T2● T3○");
}

#[test]
fn parallel_tasks_sum_apart_and_count_once_for_the_plan() {
    let mut world = World::new();
    world.call("create_task_plan", json!({"tasks": ["A", "B"], "parallel": true}));
    world.live(10_000).on("start_task", 2);
    world.live(20_000).on("complete_task", 1);
    world.live(5000);
    assert_eq!((world.seconds(1)[0], world.seconds(2)[0]), (30, 25));
    assert_eq!(world.plan().work().unwrap().at(world.records.now.wall), 35_000);
}

#[test]
fn a_task_ticked_late_has_an_unknown_duration() {
    let mut world = three();
    world.on("complete_task", 3);
    assert_eq!(world.outline(), "T1● T2○ T3✓");
    assert_eq!(world.plan().tasks[2].work(), None);
}

#[test]
fn a_blocked_task_stays_current_until_another_is_active() {
    let mut world = three();
    assert_eq!(world.pass(1).on("block_task", 1), "0/3 done. T1 blocked. Next T2: Write");
    assert_eq!(world.plan().current, Some(TaskId(1)));
    world.pass(1).on("start_task", 2);
    assert_eq!(world.plan().current, Some(TaskId(2)));
    assert_says(&world.refusal("block_task", json!({"task_id": 2})), &["reason is missing"]);
}

#[test]
fn a_closed_task_is_not_reopened_by_a_plain_transition() {
    let mut world = three();
    world.on("advance_task", 1);
    assert_says(
        &world.refusal("skip_task", json!({"task_id": 1})),
        &["T1 is already completed", "update_tasks"],
    );
    assert_says(&world.refusal("start_task", json!({"task_id": 9})), &["no T9", "T1 to T3"]);
}

#[test]
fn skipped_tasks_are_neither_done_nor_left() {
    let mut world = three();
    assert_eq!(world.on("skip_task", 2), "0/2 done. Now T1: Read");
}

#[test]
fn adding_keeps_numbers_and_revives_a_completed_plan() {
    let mut world = World::with_plan(&["A", "B"]);
    assert_says(&world.call("add_task", json!({"title": "C", "after_task_id": "T1"})), &["Added T3."]);
    assert_eq!(world.outline(), "T1● T3○ T2○");
    for task in [1, 3, 2] {
        world.on("advance_task", task);
    }
    world.call("add_task", json!({"title": "D"}));
    assert_eq!((world.plan().status, world.outline().as_str()), (PlanStatus::Active, "T1✓ T3✓ T2✓ T4○"));
}

#[test]
fn reordering_takes_all_tasks_or_queued_ones_within_their_slots() {
    let mut world = World::with_plan(&["A", "B", "C", "D"]);
    world.call("reorder_tasks", json!({"ordered_task_ids": [4, 2]}));
    assert_eq!(world.outline(), "T1● T4○ T3○ T2○");
    world.call("reorder_tasks", json!({"ordered_task_ids": [3, 2, 1, 4]}));
    assert_eq!(world.outline(), "T3○ T2○ T1● T4○");
    assert_says(&world.refusal("reorder_tasks", json!({"ordered_task_ids": [1, 2]})), &["T1 is active"]);
    assert_says(&world.refusal("reorder_tasks", json!({"ordered_task_ids": [2, 2]})), &["T2 is named twice"]);
}

#[test]
fn limits_are_refused_by_name_and_count_characters() {
    let mut world = three();
    let long = |count| "語".repeat(count);
    world.call(
        "create_task_plan",
        json!({"title": long(160), "tasks": [{"title": long(500), "description": long(4000)}]}),
    );
    let cases = [
        (
            "create_task_plan",
            json!({"title": long(161), "tasks": ["A"]}),
            "plan title is over the limit of 160",
        ),
        ("create_task_plan", json!({"tasks": vec!["A"; 1001]}), "1000 tasks"),
        ("add_task", json!({"title": long(501)}), "task title is over the limit of 500"),
        (
            "add_task",
            json!({"title": "A", "description": long(4001)}),
            "description is over the limit of 4000",
        ),
        ("block_task", json!({"task_id": 1, "reason": long(501)}), "reason is over the limit of 500"),
        ("update_tasks", json!({"task_id": 1, "note": long(4001)}), "note is over the limit of 4000"),
    ];
    for (tool, arguments, cause) in cases {
        let refusal = world.attempt(tool, arguments).unwrap_err();
        assert_eq!(refusal.code, Code::OverLimit);
        assert_says(&refusal.message, &[cause]);
    }
    world.create(&["A"; 1000]);
    assert_says(&world.refusal("add_task", json!({"title": "One more"})), &["1000 tasks"]);
}

#[test]
fn a_reply_is_one_short_line_whatever_the_title() {
    let mut world = World::new();
    let reply = world
        .call("create_task_plan", json!({"tasks": [{"title": format!("a\nb\u{1b}[2J{}", "x".repeat(400))}]}));
    assert!(reply.len() < 140 && !reply.contains(char::is_control), "{reply:?}");
}
