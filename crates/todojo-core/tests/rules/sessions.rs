use serde_json::json;
use todojo_core::plan::PlanStatus;
use todojo_core::session::{Ask, Branch, Event, Prompt, State};
use todojo_core::{Location, MINUTE, SECOND};

use crate::world::*;

#[test]
fn only_a_prompt_a_tool_start_or_a_nudge_means_working() {
    let mut world = World::new();
    let steps = [
        (Event::Started { resumed: false }, State::Stopped),
        (PROMPT, State::Working),
        (Event::Asked(Ask::Permission), State::NeedsYou),
        (TOOL_END, State::Working),
        (STOP, State::Stopped),
        (TOOL_END, State::Stopped),
        (Event::Prompt(Prompt::Automatic), State::Working),
        (Event::Asked(Ask::OpenQuestion), State::NeedsYou),
        (TOOL_END, State::NeedsYou),
        (STOP, State::NeedsYou),
        (PROMPT, State::Working),
        (Event::Ended, State::Ended),
        (STOP, State::Ended),
        (Event::Started { resumed: true }, State::Stopped),
        (Event::ToolStarted, State::Working),
    ];
    for (step, (event, state)) in steps.into_iter().enumerate() {
        world.pass(SECOND).hook(event);
        assert_eq!(world.session().state(), state, "step {step}");
    }
}

#[test]
fn a_new_plan_abandons_the_unfinished_one_and_a_write_by_id_revives_it() {
    let mut world = World::with_plan(&["A", "B"]);
    let (old, new) = (world.newest.clone(), world.create(&["C"]));
    assert_eq!(world.records.plans[&old].status, PlanStatus::Abandoned);
    world.call("advance_task", json!({"complete_task_id": 1, "plan_id": old}));
    assert_eq!(
        [&old, &new].map(|id| world.records.plans[id].status),
        [PlanStatus::Active, PlanStatus::Abandoned]
    );
    assert_eq!(world.session().plans.current, Some(old));
}

#[test]
fn a_shared_connection_keeps_every_plan_and_refuses_to_guess() {
    let mut world = World::new();
    world.caller.anonymous = true;
    let (first, second) = (world.create(&["A"]), world.create(&["B"]));
    assert_says(&world.refusal("complete_task", json!({"task_id": 1})), &[&first.0, &second.0, "plan_id"]);
    world.call("complete_task", json!({"task_id": 1, "plan_id": second}));
    assert_eq!(world.on("start_task", 1), "0/1 done. Now T1: A");
}

#[test]
fn on_a_shared_connection_one_chat_does_not_keep_anothers_timer_running() {
    let mut world = World::new();
    world.caller.anonymous = true;
    let (left, busy) = (world.create(&["A", "B"]), world.create(&["Step"; 20]));
    for task in 1..=15 {
        world.live(4 * MINUTE).call("advance_task", json!({"complete_task_id": task, "plan_id": busy}));
    }
    assert_eq!(world.seconds(15), [240, 0, 0]);
    world.newest = left.clone();
    assert_eq!(world.seconds(1), [0, 0, 720]);
    world.call("advance_task", json!({"complete_task_id": 1, "plan_id": left}));
    assert_eq!(world.live(MINUTE).seconds(2), [60, 0, 0]);
}

#[test]
fn starting_a_task_moves_the_plan_and_counts_no_time_twice() {
    let mut world = World::with_plan(&["A", "B"]);
    let plan = world.newest.clone();
    world.live(10 * SECOND).be("other", None).call("add_task", json!({"title": "C", "plan_id": plan}));
    assert_eq!(world.plan().session, Some(session("main")));
    world.be("main", None).hook(STOP);
    world.be("other", None).call("start_task", json!({"task_id": 1, "plan_id": plan}));
    assert_eq!(world.plan().session, Some(session("other")));
    world.be("main", None).hook(STOP);
    assert_eq!(world.session().plans.current, None);
    assert_eq!(world.be("other", None).live(10 * SECOND).seconds(1), [20, 0, 0]);
}

#[test]
fn a_subagent_nests_under_its_parent_and_keeps_it_working() {
    let mut world = World::with_plan(&["Parent's"]);
    let parents = world.newest.clone();
    world.be("child", Some("main")).create(&["Child's"]);
    world.call("start_task", json!({"task_id": 1, "plan_id": parents}));
    world.be("main", None).hook(STOP);
    let board = world.board();
    assert_eq!((board.rows.len(), board.rows[0].headline.as_str()), (1, "Parent's"));
    assert_eq!(board.rows[0].children[0].headline, "Child's");
    assert_eq!((world.session().state(), world.session().plans.current), (State::Working, Some(parents)));

    world.be("child", None).hook(Event::Asked(Ask::Permission));
    world.be("main", None).hook(TOOL_END);
    assert_eq!(world.session().state(), State::NeedsYou);
    world.be("child", None).on("complete_task", 1);
    world.hook(STOP);
    assert_eq!(world.be("main", None).session().state(), State::Stopped);
    assert!(world.board().alerts.is_empty() && world.board().rows[0].children.is_empty());
}

#[test]
fn a_subagents_stop_is_not_its_parents_but_an_interrupt_ends_the_subagent() {
    let mut world = World::with_plan(&["A"]);
    world.be("one", Some("main")).hook(Event::ToolStarted);
    world.hook(STOP);
    world.be("two", Some("main")).hook(Event::ToolStarted);
    assert_eq!(world.be("main", None).session().state(), State::Working);
    world.hook(Event::Interrupted);
    assert_eq!(world.be("two", None).session().state(), State::Ended);
}

#[test]
fn the_plan_comes_back_once_after_compaction_as_bounded_fact() {
    let title = "検証".repeat(200);
    let mut world = World::with_plan(&[title.as_str(); 1000]);
    world.hook(Event::Compacted);
    let restored = world.context(TOOL_END).unwrap();
    assert_says(&restored, &["0/1000 done", "T1 active", "more are open"]);
    assert!(restored.len() < 800);
    assert_eq!(world.context(TOOL_END), None);

    world.hook(STOP);
    assert_says(&world.context(Event::Started { resumed: true }).unwrap(), &["T1 active"]);
    world.edit(todojo_core::Edit::Clear).unwrap();
    assert_eq!(world.context(Event::Compacted).as_deref(), Some("From ToDoJo: The user cleared this plan."));
}

#[test]
fn long_work_earns_one_reminder_and_a_mark() {
    let reminders = |world: &mut World, tools| {
        (0..tools).filter_map(|_| world.live(10 * SECOND).context(TOOL_END)).count()
    };
    let mut world = World::new();
    world.hook(PROMPT);
    assert_eq!((reminders(&mut world, 8), reminders(&mut world, 100)), (0, 1));
    world.create(&["A"]);
    assert_eq!(reminders(&mut world, 72), 1);
    assert_eq!(world.board().rows[0].remarks, ["plan not updated for 12m"]);
}

#[test]
fn going_back_shows_the_list_as_it_was_and_returning_finds_the_other_branch() {
    let mut world = World::with_plan(&["A", "B", "C"]);
    let trunk = world.newest.clone();
    world.live(MINUTE).on("advance_task", 1);
    world.hook(STOP);
    let go =
        |world: &mut World, branch| world.report(Event::Noted, |report| report.branch = Some(branch)).plan;

    let (copy, _) = go(&mut world, Branch::At { plan: trunk.clone(), version: 1 }).unwrap();
    assert_ne!(copy, trunk);
    assert_eq!((world.outline().as_str(), world.seconds(1)), ("T1● T2○ T3○", [0, 0, 0]));
    assert_eq!(go(&mut world, Branch::Empty), None);
    assert_eq!(go(&mut world, Branch::At { plan: trunk.clone(), version: 2 }).unwrap().0, trunk);
    world.newest = trunk.clone();
    assert_eq!((world.outline().as_str(), world.seconds(1)), ("T1✓ T2● T3○", [60, 0, 0]));
    assert_eq!(world.plan().status, PlanStatus::Active);

    let (forked, _) = go(world.be("fork", None), Branch::Of(session("main"))).unwrap();
    assert_eq!((world.outline().as_str(), world.plan().work().unwrap().ms), ("T1✓ T2● T3○", 0));
    world.on("advance_task", 2);
    world.on("advance_task", 3);
    assert_eq!(world.records.plans[&trunk].left(), 2);
    assert_eq!(go(world.be("late", None), Branch::At { plan: forked, version: 3 }), None);
}

#[test]
fn a_plan_and_its_time_stay_where_they_were_when_the_session_moves() {
    let prompt_in = |world: &mut World, folder: &str| {
        world.report(PROMPT, |report| report.facts.location = Some(Location::new(folder)));
    };
    let mut world = World::new();
    world.caller.facts.location = Some(Location::new("/where/the/server/began"));
    prompt_in(&mut world, "/alpha");
    world.create(&["A", "B"]);
    world.live(MINUTE).hook(STOP);
    prompt_in(&mut world, "/beta");
    world.live(MINUTE).on("advance_task", 1);

    assert_eq!(world.board().rows[0].location.as_ref().unwrap().name, "alpha");
    let intervals = world.plan().tasks.remove(0).timeline.0;
    let folders: Vec<_> = intervals.iter().map(|i| i.attribution.location.as_ref().unwrap().name()).collect();
    assert_eq!(folders, ["alpha", "beta"]);
    world.create(&["Next"]);
    assert_eq!(world.plan().location, Some(Location::new("/beta")));
    world.be("child", Some("main")).create(&["Child's"]);
    assert_eq!(world.plan().location, Some(Location::new("/beta")));
    world.be("without hooks", None).create(&["Other"]);
    assert_eq!(world.plan().location, world.caller.facts.location);
}

#[test]
fn each_wait_has_an_id_of_its_own_and_keeps_the_hosts() {
    let mut world = World::new();
    let waits = ["call-1", "call-2"].map(|call| {
        world.report(Event::Asked(Ask::Permission), |report| report.call_id = Some(call.into()));
        let (wait, alert) = (world.session().waits.open.remove(0), world.board().alerts.remove(0));
        world.hook(TOOL_END);
        (wait.id, wait.call_id.unwrap(), alert.key)
    });
    assert_eq!(waits.each_ref().map(|(id, call, _)| (*id, call.as_str())), [(1, "call-1"), (2, "call-2")]);
    assert_ne!(waits[0].2, waits[1].2, "two waits in one millisecond are two alerts");
}
