//! One test for each case that defines time.

use serde_json::json;
use todojo_core::plan::{ListItem, ListWrite, Status};
use todojo_core::session::{Ask, Event, State};
use todojo_core::{MINUTE, SECOND};

use crate::world::*;

const HOUR: i64 = 60 * MINUTE;

/// T1 has been worked on for a minute, up to an event.
fn after_a_minute() -> World {
    let mut world = World::with_plan(&["A", "B"]);
    world.live(MINUTE).hook(Event::ToolStarted);
    world
}

/// As `after_a_minute`, with a host's own list and so no sidecar.
fn without_sidecar() -> World {
    let mut world = World::new();
    let item = ListItem { title: "A".into(), status: Status::Active, ..ListItem::default() };
    world.hook(PROMPT);
    world.report(TOOL_END, |report| report.list = Some(ListWrite::Replace(vec![item])));
    world.pass(MINUTE).hook(Event::ToolStarted);
    world
}

#[test]
fn the_interval_closes_when_the_turn_ends_in_any_way() {
    for event in [STOP, Event::Interrupted, Event::Failed] {
        let mut world = after_a_minute();
        world.live(5 * SECOND).hook(event);
        assert_eq!(world.live(HOUR).seconds(1), [65, 0, 0]);
        assert_eq!(world.session().state(), State::Stopped);
    }
}

#[test]
fn a_new_turn_counts_from_its_prompt_but_only_if_it_touches_the_plan() {
    let mut world = after_a_minute();
    world.hook(STOP);
    world.live(HOUR).hook(PROMPT);
    world.live(30 * SECOND).call("get_task_plan", json!({}));
    world.hook(STOP);
    assert_eq!(world.seconds(1), [60, 0, 0]);

    world.live(HOUR).hook(PROMPT);
    world.live(10 * SECOND).hook(Event::Asked(Ask::Question));
    world.live(20 * SECOND).hook(TOOL_END);
    assert_eq!(world.live(10 * SECOND).seconds(1), [60, 0, 0]);
    world.on("advance_task", 1);
    assert_eq!(world.seconds(1), [80, 20, 0]);
}

#[test]
fn a_turn_that_makes_a_new_plan_adds_nothing_to_the_old_one() {
    let mut world = after_a_minute();
    let old = world.newest.clone();
    world.hook(STOP);
    world.hook(PROMPT);
    world.live(MINUTE).create(&["Other work"]);
    assert_eq!(world.live(5 * SECOND).seconds(1), [5, 0, 0]);
    world.newest = old;
    assert_eq!(world.seconds(1), [60, 0, 0]);
}

#[test]
fn a_killed_sidecar_counts_up_to_its_last_renewal_and_a_later_one_opens_a_new_interval() {
    let mut world = after_a_minute();
    world.live(13 * SECOND).pass(2 * MINUTE);
    assert_eq!((world.seconds(1), world.session().state()), ([70, 0, 0], State::Stopped));
    world.live(15 * SECOND);
    assert_eq!((world.seconds(1), world.session().state()), ([80, 0, 0], State::Working));
    assert_eq!(world.plan().tasks[0].timeline.0.len(), 2);
}

#[test]
fn a_sleeping_laptop_is_no_work_even_if_a_hook_wakes_first() {
    for mut world in [after_a_minute(), without_sidecar()] {
        world.records.now.wall += 8 * MINUTE;
        world.hook(TOOL_END);
        world.pass(4 * SECOND).hook(STOP);
        assert_eq!(world.seconds(1), [64, 0, 0]);
    }
}

#[test]
fn a_long_sleep_is_not_taken_for_the_agents_silence() {
    let mut world = World::new();
    world.create(&["A", "B"]);
    world.live(MINUTE).pass(8 * HOUR);
    assert_eq!(world.live(35 * SECOND).seconds(1), [90, 0, 0]);
    world.on("advance_task", 1);
    assert_eq!(world.seconds(1), [90, 0, 0]);
}

#[test]
fn a_turn_that_never_reported_its_end_counts_up_to_its_last_event() {
    for event in [PROMPT, Event::Ended, Event::Started { resumed: true }] {
        let mut world = after_a_minute();
        world.live(8 * SECOND).hook(event);
        assert_eq!(world.seconds(1), [60, 0, 0]);
    }
}

#[test]
fn silence_stops_the_timer_until_an_event_of_the_turn_confirms_it() {
    let mut world = after_a_minute();
    assert_eq!(world.live(9 * MINUTE).seconds(1), [600, 0, 0]);
    assert_eq!(world.live(21 * MINUTE).seconds(1), [60, 0, 0]);
    assert_eq!(world.status_line(), "No activity for 30m, 2 left");
    world.hook(TOOL_END);
    assert_eq!(world.seconds(1), [1860, 0, 0]);
}

#[test]
fn silence_is_not_frozen_into_a_task_that_the_user_closes() {
    let mut world = after_a_minute();
    world.live(HOUR).user_sets(1, Status::Completed);
    world.user_sets(2, Status::Skipped);
    world.hook(TOOL_END);
    assert_eq!(world.seconds(1), [60, 0, 0]);
}

#[test]
fn without_a_sidecar_only_a_short_gap_is_work() {
    let mut world = without_sidecar();
    world.pass(9 * MINUTE).hook(TOOL_END);
    world.pass(11 * MINUTE).hook(TOOL_END);
    assert_eq!(world.pass(5 * SECOND).seconds(1), [605, 0, 660]);
}

#[test]
fn without_hooks_a_long_gap_between_calls_is_unconfirmed() {
    let mut world = World::new();
    world.create(&["A", "B", "C"]);
    world.live(9 * MINUTE).on("advance_task", 1);
    world.live(11 * MINUTE).on("advance_task", 2);
    assert_eq!((world.seconds(1), world.seconds(2)), ([540, 0, 0], [0, 0, 660]));
}

#[test]
fn an_unreported_answer_is_split_by_the_tools_duration_or_else_unconfirmed() {
    let cases = [
        (Event::ToolEnded { duration: Some(10 * SECOND) }, [70, 30, 0]),
        (Event::ToolEnded { duration: Some(HOUR) }, [100, 0, 0]),
        (TOOL_END, [60, 0, 40]),
        (STOP, [60, 0, 40]),
        (Event::Answered { refused: false }, [60, 40, 0]),
    ];
    for (next, expected) in cases {
        let mut world = after_a_minute();
        world.hook(Event::Asked(Ask::Permission));
        world.live(6 * SECOND).hook(Event::Asked(Ask::Permission));
        assert_eq!(world.live(34 * SECOND).status_line(), "Needs you for 40s: permission");
        world.hook(next);
        assert_eq!(world.seconds(1), expected, "{next:?}");
    }
}

#[test]
fn a_host_that_reports_answers_waits_through_other_tools() {
    let mut world = World::new();
    world.caller.session.host = todojo_core::HostId::new("reports-answers");
    world.create(&["A"]);
    world.hook(Event::Asked(Ask::Permission));
    world.live(5 * SECOND).hook(TOOL_END);
    world.live(5 * SECOND).hook(Event::Answered { refused: false });
    assert_eq!(world.live(5 * SECOND).seconds(1), [5, 10, 0]);
}

#[test]
fn a_clock_jump_neither_inflates_nor_reverses_a_duration() {
    for jump in [-24 * HOUR, -HOUR, -8 * SECOND, 8 * SECOND, 5 * MINUTE, 24 * HOUR] {
        for mut world in [after_a_minute(), without_sidecar()] {
            world.records.now.wall += jump;
            assert_eq!(world.seconds(1), [60, 0, 0], "read after {jump}");
            world.hook(TOOL_END);
            world.pass(10 * SECOND).hook(Event::Asked(Ask::Question));
            world.pass(5 * SECOND).records.now.wall += jump;
            world.pass(5 * SECOND).hook(TOOL_END);
            assert_eq!(world.seconds(1), [70, 10, 0], "written after {jump}");
            assert_eq!(world.plan().work().unwrap().at(world.records.now.wall), 70 * SECOND);
        }
    }
}

#[test]
fn a_restart_of_the_machine_ends_the_session_at_its_last_renewal() {
    let mut world = after_a_minute();
    world.live(10 * SECOND).pass(3 * SECOND).records.now.steady = 0;
    assert_eq!((world.seconds(1), world.session().state()), ([70, 0, 0], State::Ended));
}

#[test]
fn a_sidecars_exit_stops_the_timer_and_ends_only_a_session_without_identity() {
    for (anonymous, state) in [(false, State::Stopped), (true, State::Ended)] {
        let mut world = World::new();
        world.caller.anonymous = anonymous;
        world.create(&["A"]);
        world.live(12 * SECOND).with(|records, id| records.release(id));
        assert_eq!((world.pass(MINUTE).seconds(1), world.session().state()), ([12, 0, 0], state));
    }
}

#[test]
fn a_task_that_the_user_starts_waits_for_the_agent() {
    let mut world = after_a_minute();
    world.on("complete_task", 1);
    world.hook(STOP);
    world.user_sets(2, Status::Active);
    assert_eq!(world.live(HOUR).seconds(2), [0, 0, 0]);
}
