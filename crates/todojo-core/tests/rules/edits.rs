use serde_json::json;
use todojo_core::plan::{PlanStatus, Position, Status, TaskPatch};
use todojo_core::session::Event;
use todojo_core::view::PlanDetail;
use todojo_core::{Edit, SECOND, TaskId};

use crate::world::*;

pub fn add(title: &str) -> Edit {
    Edit::Add { title: title.into(), description: None, after: None }
}

pub fn rename(task: u32, title: &str) -> Edit {
    Edit::Update {
        task: TaskId(task),
        patch: TaskPatch { title: Some(title.into()), ..TaskPatch::default() },
        expected: None,
    }
}

pub fn note(task: u32, text: &str) -> Edit {
    let patch = TaskPatch { note: Some(text.into()), ..TaskPatch::default() };
    Edit::Update { task: TaskId(task), patch, expected: None }
}

#[test]
fn the_agent_is_told_of_edits_once_and_the_views_show_whether_it_was() {
    let mut world = World::with_plan(&["A", "B", "C"]);
    world.edit(add("Check logout")).unwrap();
    world.user_sets(2, Status::Skipped);
    let chip = |world: &World| {
        PlanDetail::new(&world.view(), &world.plan(), &world.settings).tasks[3].edited.clone().unwrap()
    };
    assert_eq!(chip(&world), "added by you · agent not told yet");
    assert_eq!(world.board().rows[0].remarks, ["agent not told yet"]);

    let plan = world.newest.clone();
    assert!(!world.be("other", None).call("get_task_plan", json!({"plan_id": plan})).contains("The user"));
    let reply = world.be("main", None).on("advance_task", 1);
    assert_eq!(
        reply,
        "1/3 done. Now T3: C. From ToDoJo: The user added T4 \"Check logout\" after T3 \"C\"; marked T2 \"B\" skipped."
    );
    assert_eq!((world.context(TOOL_END), chip(&world).as_str()), (None, "added by you"));
}

#[test]
fn a_host_that_may_drop_replies_is_told_by_its_hook_where_it_has_one() {
    let mut world = World::new();
    world.caller.session.host = todojo_core::HostId::new("drops-replies");
    world.create(&["A"]);
    world.edit(add("B")).unwrap();
    assert_says(&world.on("start_task", 1), &["The user added T2"]);
    world.hook(Event::ToolStarted);
    world.edit(add("C")).unwrap();
    assert_eq!(world.on("start_task", 1), "0/3 done. Now T1: A");
    assert_says(&world.context(TOOL_END).unwrap(), &["The user added T3"]);
}

#[test]
fn many_edits_are_spread_over_replies_and_none_is_lost() {
    let mut world = World::with_plan(&["A"]);
    for number in 0..100 {
        world.edit(add(&format!("Extra task {number}"))).unwrap();
    }
    let told: Vec<_> = std::iter::from_fn(|| world.context(TOOL_END)).collect();
    assert!(told.iter().all(|text| text.len() < 800));
    assert_eq!(told.concat().matches("added T").count(), 100);
}

#[test]
fn a_task_that_the_user_closed_holds_against_the_agents_tools() {
    let mut world = World::with_plan(&["A", "B", "C"]);
    world.user_sets(2, Status::Skipped);
    world.context(TOOL_END);
    assert_says(
        &world.pass(SECOND).refusal("advance_task", json!({"complete_task_id": 1, "start_task_id": 2})),
        &["skipped by the user"],
    );
    world.on("start_task", 1);
    let stale = json!({"tasks": [{"task_id": 1, "status": "active"}, {"task_id": 2, "status": "queued"}]});
    assert_says(&world.call("update_tasks", stale), &["Kept as the user set it: T2"]);
    assert_eq!(world.outline(), "T1● T2– T3○");
    world.call("update_tasks", json!({"tasks": [{"task_id": 2, "status": "queued"}]}));
    assert_eq!(world.outline(), "T1● T2○ T3○");
}

#[test]
fn an_answer_unblocks_and_reaches_the_agent_with_its_next_prompt() {
    let mut world = World::with_plan(&["A"]);
    world.on("block_task", 1);
    world.hook(STOP);
    assert_says(&PlanDetail::new(&world.view(), &world.plan(), &world.settings).delivery, &["next prompt"]);
    world.edit(Edit::Answer { task: TaskId(1), text: "Use port 3".into(), expected: None }).unwrap();
    assert_eq!(
        world.context(PROMPT).unwrap(),
        "From ToDoJo: The user unblocked T1 \"A\" with the answer \"Use port 3\" to \"no device\"."
    );
    assert_eq!(world.outline(), "T1○");
}

#[test]
fn a_cleared_plan_stays_cleared_until_it_is_named() {
    let mut world = World::with_plan(&["A", "B"]);
    world.live(5000).edit(Edit::Clear).unwrap();
    for said in ["The user cleared this plan", "cleared by the user"] {
        assert_says(&world.refusal("advance_task", json!({"complete_task_id": 1})), &[said]);
    }
    assert!(world.board().is_empty());
    assert_eq!(world.live(5000).seconds(1), [5, 0, 0]);
}

#[test]
fn every_edit_can_be_undone_in_turn() {
    let mut world = World::with_plan(&["A", "B", "C"]);
    let facts = |world: &World| {
        let plan = world.plan();
        (
            plan.status,
            plan.tasks
                .into_iter()
                .map(|task| (task.id, task.title.clone(), task.note.clone(), task.status))
                .collect::<Vec<_>>(),
        )
    };
    let edits = [
        rename(2, "Bee"),
        Edit::Add { title: "D".into(), description: None, after: Some(TaskId(1)) },
        Edit::Move { task: TaskId(3), to: Position::Index(1) },
        Edit::Update { task: TaskId(1), patch: TaskPatch::status(Status::Blocked), expected: None },
        Edit::Answer { task: TaskId(1), text: "Yes".into(), expected: None },
        Edit::Clear,
    ];
    let history: Vec<_> =
        edits.into_iter().map(|edit| (facts(&world), world.edit(edit).unwrap().unwrap())).collect();
    assert_eq!(world.plan().status, PlanStatus::Abandoned);
    for (before, version) in history.into_iter().rev() {
        world.edit(Edit::Undo { version }).unwrap();
        assert_eq!(facts(&world), before);
    }
    assert_eq!(world.context(TOOL_END), None, "the agent never knew, so there is nothing to tell");
    world.edit(add("E")).unwrap();
    assert_eq!(world.outline(), "T1● T2○ T3○ T5○");
}

#[test]
fn an_undo_never_takes_back_the_agents_work() {
    let mut world = World::with_plan(&["A"]);
    let version = world.edit(add("B")).unwrap().unwrap();
    world.on("advance_task", 1);
    for version in [version, version + 1, 1] {
        assert_says(&world.edit(Edit::Undo { version }).unwrap_err().message, &["an undo would erase"]);
    }
}

#[test]
fn a_move_goes_where_it_says_and_a_step_past_the_end_changes_nothing() {
    use Position::*;
    let cases = [
        (2, Up, "BACD"),
        (2, Down, "ACBD"),
        (1, Up, "ABCD"),
        (4, Down, "ABCD"),
        (1, After(TaskId(3)), "BCAD"),
        (4, After(TaskId(1)), "ADBC"),
        (1, Before(TaskId(3)), "BACD"),
        (4, Before(TaskId(1)), "DABC"),
        (2, After(TaskId(2)), "ABCD"),
        (2, Before(TaskId(2)), "ABCD"),
        (1, Index(4), "BCDA"),
        (3, Index(1), "CABD"),
    ];
    for (task, to, expected) in cases {
        let mut world = World::with_plan(&["A", "B", "C", "D"]);
        let version = world.edit(Edit::Move { task: TaskId(task), to }).unwrap();
        let titles: String = world.plan().tasks.into_iter().map(|task| task.title).collect();
        assert_eq!((titles.as_str(), version.is_some()), (expected, expected != "ABCD"), "T{task} {to:?}");
    }
    for to in [Index(0), Index(5), After(TaskId(9)), Before(TaskId(9))] {
        World::with_plan(&["A", "B", "C", "D"]).edit(Edit::Move { task: TaskId(1), to }).unwrap_err();
    }
}

#[test]
fn every_action_that_a_task_offers_is_taken_and_can_be_undone() {
    let mut world = World::with_plan(&["Done", "Skipped", "Blocked", "Active", "Queued"]);
    for (tool, task) in [("complete_task", 1), ("skip_task", 2), ("block_task", 3), ("start_task", 4)] {
        world.on(tool, task);
    }
    for task in PlanDetail::new(&world.view(), &world.plan(), &world.settings).tasks {
        assert!(!task.actions.is_empty());
        assert_eq!(task.takes_answer, task.title == "Blocked");
        for action in task.actions {
            let mut tried = world.clone();
            let version =
                tried.edit(Edit::Act { task: task.id, action }).unwrap().expect("it changes something");
            assert!(tried.plan().count(Status::Active) <= 1, "{action:?}");
            tried.edit(Edit::Undo { version }).unwrap();
            assert_eq!((tried.outline(), tried.context(TOOL_END)), (world.outline(), None), "{action:?}");
        }
    }
}

#[test]
fn a_note_is_told_whether_it_comes_before_or_after_an_answer() {
    let note = note(1, "Mind the cache");
    let answer = Edit::Answer { task: TaskId(1), text: "Port 3".into(), expected: None };
    for edits in [[&note, &answer], [&answer, &note]] {
        let mut world = World::with_plan(&["A"]);
        world.on("block_task", 1);
        edits.into_iter().for_each(|edit| _ = world.edit(edit.clone()).unwrap());
        assert_says(&world.context(TOOL_END).unwrap(), &["Mind the cache", "Port 3"]);
    }
}
