use serde_json::json;
use todojo_core::api::Request;
use todojo_core::plan::{Plan, Status, Task};
use todojo_core::session::{Ask, Branch, Event::*, Prompt, Report, TurnEnd};
use todojo_core::settings::PiSettings;
use todojo_core::tools::Dialect;
use todojo_core::{Millis, PlanId, Records, Refusal, SessionId, TaskId};
use todojo_hosts::hooks::HookStore;
use todojo_hosts::pi::{PiView, StyledLine, Viewport};
use unicode_width::UnicodeWidthStr;

use crate::{Known, PLAIN_END, TOOL_ENDED, check, read};

const HOST: &str = "pi";

#[test]
#[rustfmt::skip]
fn events() {
    let (text, mark) = ("It is fixed.", json!({"plan": "k7m2qd", "version": 3}));
    check(HOST, vec![
        ("session_start", json!({"reason": "new"}), Some(Started { resumed: false }), false),
        ("session_start", json!({"reason": "startup", "mark": mark}), Some(Started { resumed: true }), false),
        ("session_start", json!({"reason": "reload", "mark": mark}), Some(Started { resumed: false }), false),
        ("before_agent_start", json!({"text": "Fix it", "source": "interactive"}), Some(Prompt(Prompt::User)), true),
        ("input", json!({"text": "Fix it", "source": "extension"}), Some(Prompt(Prompt::Automatic)), false),
        ("tool_execution_start", json!({}), Some(ToolStarted), false),
        ("tool_result", json!({}), Some(TOOL_ENDED), true),
        ("tool_result", json!({"nested": true}), Some(TOOL_ENDED), false),
        ("ui_prompt_start", json!({"kind": "confirm"}), Some(Asked(Ask::Permission)), false),
        ("ui_prompt_start", json!({"kind": "input"}), Some(Asked(Ask::Question)), false),
        ("ui_prompt_start", json!({"kind": "custom", "idle": true}), None, false),
        ("ui_prompt_end", json!({}), Some(PromptClosed), false),
        ("session_compact", json!({}), Some(Compacted), false),
        ("agent_before_settle", json!({"text": text}), Some(TurnEnded(PLAIN_END)), false),
        ("agent_before_settle", json!({"text": text, "continues": true}), Some(TurnEnded(TurnEnd { background_work: true, ..PLAIN_END })), false),
        ("agent_before_settle", json!({"outcome": "error"}), Some(Failed), false),
        ("agent_settled", json!({"aborted": true}), Some(Interrupted), false),
        ("agent_settled", json!({"aborted": false}), None, false),
        ("session_shutdown", json!({"reason": "reload"}), None, false),
        ("session_shutdown", json!({"reason": "fork"}), Some(Ended), false),
        ("refresh", json!({}), None, false),
    ]);
}

#[test]
fn a_move_in_the_tree_goes_to_its_mark() {
    let branch = |mark| read(HOST, "session_tree", json!({"mark": mark})).reports.remove(0).branch;
    assert_eq!(branch(json!(null)), Some(Branch::Empty));
    assert_eq!(
        branch(json!({"plan": "p", "version": 3})),
        Some(Branch::At { plan: PlanId("p".into()), version: 3 })
    );
}

impl HookStore for Known {
    fn doorbell(&mut self) -> Result<String, Refusal> {
        Ok("/run".into())
    }

    fn records(&mut self, _: &SessionId) -> Result<Records, Refusal> {
        panic!("loading needs no session")
    }

    fn report(&mut self, _: &Report) -> Result<(), Refusal> {
        panic!("loading writes nothing")
    }

    fn request(&mut self, _: Request) -> Result<(), Refusal> {
        panic!("loading writes nothing")
    }
}

#[test]
fn the_instructions_follow_the_dialect() {
    for (args, dialect) in [(json!([]), Dialect::Todojo), (json!(["--tools", "pi-todo"]), Dialect::PiTodo)] {
        let (follow_up, mut answer) =
            (read(HOST, "load", json!({"args": args})).follow_up.unwrap(), json!({}));
        follow_up(&mut Known::default(), &mut answer).unwrap();
        assert_eq!(answer["setup"]["instructions"], dialect.instructions());
    }
}

/// A plan last changed at 1000, with the task after the `done` ones active.
fn plan(tasks: u32, done: u32, title: &str) -> Plan {
    let mut plan = Plan::new(PlanId("p".into()), 1000);
    plan.tasks.extend((1..=tasks).map(|number| {
        let status = match number {
            _ if number <= done => Status::Completed,
            _ if number == done + 1 => Status::Active,
            _ => Status::Queued,
        };
        Task { status, ..Task::new(TaskId(number), title.into(), 0) }
    }));
    plan.reconcile();
    plan
}

fn view(plan: &Plan, settings: &PiSettings, columns: usize, opened_at: Millis, now: Millis) -> PiView {
    PiView::new(&Viewport { columns, full: true, opened_at }, Some(plan), settings, now)
}

fn text(lines: &[StyledLine]) -> Vec<String> {
    lines.iter().map(|line| format!("{}{}", line.lead, line.text)).collect()
}

#[test]
fn the_live_list_keeps_the_current_task_within_its_height() {
    for (height, done) in (2..12).flat_map(|height| (0..9).map(move |done| (height, done))) {
        let settings = PiSettings { height, ..PiSettings::default() };
        let lines = text(&view(&plan(9, done, "Do"), &settings, 100, 0, 0).live);
        assert_eq!(lines.len(), height.min(10) as usize);
        assert!(lines.contains(&format!("● T{} Do", done + 1)), "{lines:?}");
    }
}

#[test]
fn no_line_is_wider_than_the_terminal_or_can_steer_it() {
    let settings = PiSettings { min_terminal_width: 0, ..PiSettings::default() };
    let plan = plan(2, 1, &"word 漢字 ❤\u{fe0f}\x1b[2J\n".repeat(20));
    for columns in 0..90 {
        let view = view(&plan, &settings, columns, 0, 0);
        assert!(text(&view.live).iter().all(|line| line.width() <= columns.min(60)));
        for line in [text(&view.live), text(&view.full)].concat() {
            assert!(line.width() <= columns && !line.contains(char::is_control), "{columns}: {line}");
        }
        assert!(!view.footer.unwrap().contains(char::is_control));
    }
    assert_eq!(text(&view(&plan, &settings, 40, 0, 0).full).concat().matches('漢').count(), 40);
}

#[test]
fn the_live_list_hides_when_narrow_finished_or_restored() {
    let (open, finished) = (plan(2, 0, "Do"), plan(2, 2, "Do"));
    let shows = |plan, columns, opened_at, now| {
        let view = view(plan, &PiSettings::default(), columns, opened_at, now);
        (!view.live.is_empty(), view.footer.is_some(), view.expires_in)
    };
    assert_eq!(shows(&open, 80, 2000, 9000), (true, true, None));
    assert_eq!(shows(&open, 79, 0, 0), (false, true, None));
    assert_eq!(shows(&finished, 80, 0, 2000), (true, true, Some(4000)));
    assert_eq!(shows(&finished, 80, 0, 6000), (false, true, None));
    assert_eq!(shows(&finished, 80, 1500, 2000), (false, false, None));
}
