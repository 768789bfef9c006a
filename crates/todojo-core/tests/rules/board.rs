use todojo_core::plan::Status;
use todojo_core::session::{Ask, Event, LastWords, TurnEnd};
use todojo_core::view::{AlertKind, Attention, PlanDetail, RowState};
use todojo_core::{MINUTE, SECOND};

use crate::world::*;

fn headlines(world: &World) -> Vec<String> {
    world.board().rows.into_iter().map(|row| row.headline).collect()
}

#[test]
fn whoever_needs_the_user_comes_first_and_the_rest_folds() {
    let mut world = World::new();
    for name in ["old", "gone"] {
        world.be(name, None).create(&[name, "more"]);
        world.hook(if name == "old" { STOP } else { Event::Ended });
    }
    world.pass(16 * MINUTE);
    for name in ["stopped", "working", "blocked", "asking", "working too", "working three"] {
        world.pass(1).be(name, None).create(&[name, "more"]);
    }
    world.be("stopped", None).hook(STOP);
    world.be("blocked", None).on("block_task", 1);
    world.be("asking", None).hook(Event::Asked(Ask::Permission));
    assert_eq!(headlines(&world), ["asking", "blocked", "working", "working too", "working three"]);
    let board = world.board();
    assert_eq!(
        (board.folded_label.as_str(), board.attention),
        ("2 idle · 1 ended early", Attention::NeedsYou)
    );
    assert_eq!(board.alerts.len(), 2);
}

#[test]
fn a_row_says_how_the_turn_ended() {
    let asked = Event::TurnEnded(TurnEnd { last_words: LastWords::Request, ..END });
    let cases = [
        (STOP, "Stopped"),
        (asked, "Asked you something"),
        (Event::Interrupted, "Interrupted"),
        (Event::Failed, "API error"),
        (Event::Ended, "Ended early"),
    ];
    for (event, words) in cases {
        let mut world = World::with_plan(&["A", "B", "C", "D"]);
        world.hook(event);
        assert_eq!(world.status_line(), format!("{words}, 4 left"));
        assert_eq!(world.pass(3 * MINUTE).status_line(), format!("{words} 3m ago, 4 left"));
    }
}

#[test]
fn a_finished_plan_lingers_alerts_once_and_leaves() {
    let mut world = World::with_plan(&["Ship"]);
    world.on("advance_task", 1);
    world.hook(STOP);
    assert_eq!(headlines(world.pass(4 * SECOND)), ["All done: Ship"]);
    assert_eq!(world.board().alerts[0].kind, AlertKind::Finished);
    assert!(world.pass(SECOND).board().is_empty() && world.plan().unseen);
    world.hook(PROMPT);
    assert_eq!(headlines(&world), ["No plan"]);
}

#[test]
fn the_users_own_edits_raise_no_alert() {
    let mut world = World::with_plan(&["Ship"]);
    for status in [Status::Blocked, Status::Completed] {
        world.user_sets(1, status);
        assert_eq!((world.board().rows.len(), world.board().alerts), (1, vec![]));
    }
}

#[test]
fn a_session_without_a_plan_can_need_the_user() {
    let mut world = World::new();
    world.hook(Event::Asked(Ask::Question));
    assert_eq!(
        (world.board().rows[0].state, headlines(&world)),
        (RowState::NeedsYou, vec!["No plan".into()])
    );
    world.hook(Event::Ended);
    assert!(world.board().is_empty());
}

#[test]
fn a_dismissed_row_returns_when_its_agent_asks_or_moves() {
    let mut world = World::with_plan(&["A", "B"]);
    let plan = world.newest.clone();
    world.with(|records, id| records.dismiss(id, Some(&plan))).unwrap();
    assert!(world.board().is_empty());
    world.hook(Event::Asked(Ask::Question));
    assert_eq!(headlines(&world), ["A"]);
    world.hook(TOOL_END);
    assert!(world.board().is_empty());
    world.on("advance_task", 1);
    assert_eq!(headlines(&world), ["B"]);
}

#[test]
fn a_connected_host_without_hooks_is_named() {
    let mut world = World::new();
    world.caller.expects_hooks = true;
    world.create(&["A"]);
    assert_eq!(world.board().rows[0].remarks, ["hooks are not running"]);
    world.hook(TOOL_END);
    assert!(world.board().rows[0].remarks.is_empty());
}

#[test]
fn the_cards_are_the_focus_and_the_next_two_or_else_recent_ones() {
    let mut world = World::with_plan(&["A", "B", "C", "D", "E"]);
    let cards = |world: &World| {
        let detail = PlanDetail::new(&world.view(), &world.plan(), &world.settings);
        detail.cards.into_iter().map(|task| task.title).collect::<String>()
    };
    assert_eq!(
        (cards(&world).as_str(), world.board().rows[0].plan.clone().unwrap().peek.rest.as_str()),
        ("ABC", "1 more queued")
    );
    for task in 1..=4 {
        world.pass(1).on("advance_task", task);
    }
    assert_eq!(cards(&world), "EDC");
}
