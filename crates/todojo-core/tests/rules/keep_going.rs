use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use todojo_core::keep_going::{classify_last_words, classify_prompt};
use todojo_core::plan::Status;
use todojo_core::session::{Ask, Event, LastWords, Prompt, State, TurnEnd};
use todojo_core::{Edit, Millis, SECOND};

use crate::world::*;

fn switched_on(tasks: usize) -> World {
    let mut world = World::with_plan(&vec!["Step"; tasks]);
    world.settings.keep_going.enabled = true;
    world
}

/// Ends the turn as a hook does. Returns the wait and the nudge, or else the recorded reason.
fn stop(
    world: &mut World,
    end: TurnEnd,
    meanwhile: impl FnOnce(&mut World),
) -> Result<(Millis, String), String> {
    let response = world.hook(Event::TurnEnded(end));
    let nudge = response.wait.zip(response.due).and_then(|(wait, due)| {
        meanwhile(world.pass(wait));
        let settings = world.settings.keep_going.clone();
        Some((wait, world.with(|records, id| records.nudge(id, due, end, &settings))?))
    });
    nudge.ok_or_else(|| {
        world.records.new_activity.iter().rev().find_map(|entry| entry.reason.clone()).unwrap_or_default()
    })
}

fn wait(world: &mut World) -> Result<Millis, String> {
    stop(world, END, |_| {}).map(|(wait, _)| wait / SECOND)
}

#[test]
fn a_turn_that_ends_with_work_left_is_nudged_after_a_countdown() {
    let mut world = switched_on(2);
    let mut counting = world.clone();
    counting.hook(STOP);
    assert_eq!(counting.status_line(), "Keeps going in 2s, 2 left");
    let (wait, text) = stop(&mut world, END, |_| {}).unwrap();
    assert_eq!((wait, world.session().state()), (2 * SECOND, State::Working));
    assert_says(&text, &["T1 \"Step\"", "block it", "grants no permission"]);
    assert_eq!(classify_prompt(&text, &world.settings.keep_going), Prompt::Automatic);
}

#[test]
fn every_guard_holds_the_nudge_back_and_records_why() {
    type Case = (&'static str, fn(&mut World, &mut TurnEnd));
    let cases: &[Case] = &[
        ("off", |world, _| world.settings = Default::default()),
        ("off", |world, _| world.with(|records, id| records.set_keep_going(id, false)).unwrap()),
        ("off", |world, _| {
            world.hook(Event::Prompt(Prompt::StopContinuation));
            world.hook(Event::Ended);
            world.hook(PROMPT);
            world.on("start_task", 1);
        }),
        ("nothing_left", |world, _| drop([world.on("advance_task", 1), world.on("advance_task", 2)])),
        ("abandoned", |world, _| drop(world.edit(Edit::Clear))),
        ("subagent", |world, _| drop(world.be("child", Some("main")).create(&["A"]))),
        ("skipped_agent", |world, _| {
            drop(world.report(TOOL_END, |r| r.facts.agent = Some("Prometheus".into())))
        }),
        ("cannot_continue", |_, end| end.max_wait = None),
        ("interrupted", |world, _| drop(world.hook(Event::Interrupted))),
        ("interrupted", |world, _| {
            world.hook(Event::Interrupted);
            world.pass(SECOND).hook(PROMPT);
            world.pass(SECOND).on("start_task", 1);
        }),
        ("api_error", |world, _| drop(world.hook(Event::Failed))),
        ("permission_refused", |world, _| drop(world.hook(Event::Answered { refused: true }))),
        ("permission_refused", |world, _| drop(world.hook(Event::Asked(Ask::Permission)))),
        ("permission_refused", |world, _| {
            world.hook(Event::Asked(Ask::Permission));
            world.on("start_task", 1);
        }),
        ("permission_refused", |world, _| {
            drop([Event::Asked(Ask::Permission), Event::PromptClosed].map(|event| world.hook(event)))
        }),
        ("waiting_for_user", |_, end| end.last_words = LastWords::Request),
        ("waiting_for_user", |world, _| drop(world.hook(Event::Asked(Ask::OpenQuestion)))),
        ("unclear", |_, end| end.last_words = LastWords::Unclear),
        ("background_work", |_, end| end.background_work = true),
        ("background_work", |world, _| {
            world.be("child", Some("main")).hook(Event::ToolStarted);
            world.be("main", None);
        }),
        ("planning_mode", |_, end| end.planning_mode = true),
        ("plan_untouched", |world, _| {
            world.hook(PROMPT);
            world.call("get_task_plan", json!({}));
        }),
        ("blocked", |world, _| drop([world.on("block_task", 1), world.on("block_task", 2)])),
        ("hook_timeout", |_, end| end.max_wait = Some(SECOND)),
    ];
    for (index, (reason, arrange)) in cases.iter().enumerate() {
        let (mut world, mut end) = (switched_on(2), END);
        arrange(&mut world, &mut end);
        assert_eq!(stop(&mut world, end, |_| {}), Err(reason.to_string()), "case {index}");
    }
}

#[test]
fn anything_that_happens_in_the_countdown_calls_it_off() {
    type Case = (&'static str, fn(&mut World));
    let cases: &[Case] = &[
        ("new_activity", |world| drop(world.hook(PROMPT))),
        ("new_activity", |world| drop(world.hook(Event::ToolStarted))),
        ("new_activity", |world| drop(world.hook(Event::Interrupted))),
        ("new_activity", |world| drop(world.on("start_task", 1))),
        ("new_activity", |world| drop(world.edit(crate::edits::add("More")))),
        ("new_activity", |world| {
            world.be("child", Some("main")).hook(Event::ToolStarted);
            world.be("main", None);
        }),
        ("cancelled", |world| world.with(|records, id| records.cancel_nudge(id)).unwrap()),
        ("off", |world| world.settings.keep_going.enabled = false),
    ];
    for (reason, meanwhile) in cases {
        assert_eq!(stop(&mut switched_on(2), END, meanwhile), Err(reason.to_string()));
    }
}

#[test]
fn a_permission_whose_tool_ran_was_granted() {
    let mut world = switched_on(2);
    for event in [Event::Asked(Ask::Permission), Event::PromptClosed, TOOL_END] {
        world.hook(event);
    }
    assert_eq!(wait(&mut world), Ok(2));
}

#[test]
fn tasks_behind_a_block_get_one_nudge() {
    let mut world = switched_on(3);
    world.on("block_task", 1);
    assert_says(
        &stop(&mut world, END, |_| {}).unwrap().1,
        &["T1 \"Step\" is blocked", "do not depend on it", "T2"],
    );
    assert_eq!(wait(&mut world), Err("blocked".into()));
}

#[test]
fn waits_double_without_progress_and_it_gives_up_with_one_alert() {
    let mut world = switched_on(3);
    assert_eq!(wait(&mut world), Ok(2));
    world.on("advance_task", 1);
    for expected in [5, 10, 20, 40, 80] {
        assert_eq!(wait(&mut world), Ok(expected));
        // Neither new tasks, their completion, rewording nor skipping is progress.
        world.call("add_task", json!({"title": "Busywork"}));
        world.on("complete_task", world.plan().last_number);
        world.call("update_tasks", json!({"task_id": 2, "title": format!("Step {expected}")}));
    }
    assert_eq!(wait(&mut world), Err("no_progress".into()));
    assert_eq!(world.status_line(), "Gave up nudging, 2 left");
    let alerts = world.board().alerts;
    assert_eq!(wait(world.pass(SECOND)), Err("no_progress".into()));
    assert_eq!((alerts.len(), &alerts), (1, &world.board().alerts));

    world.hook(PROMPT);
    world.on("start_task", 2);
    assert!(wait(&mut world).is_ok());
}

#[test]
fn progress_is_nudged_at_most_25_times_a_prompt() {
    let mut world = switched_on(40);
    for task in 1..=25 {
        assert!(wait(&mut world).is_ok());
        world.hook(Event::Prompt(Prompt::Automatic));
        world.on("advance_task", task);
    }
    assert_eq!(wait(&mut world), Err("prompt_limit".into()));
}

#[test]
fn last_messages_are_read_cautiously() {
    let cases = [
        ("T1 is done. Next I'll write the tests.", LastWords::Statement),
        ("Replaced `unwrap()` with `?`. See https://example.com/a?b=1\n```\nx?.y\n```", LastWords::Statement),
        ("Shall I commit?\n\nThe diff is above.", LastWords::Request),
        ("Ready to deploy. Let me know.", LastWords::Request),
        ("I’ll push once you approve", LastWords::Request),
        ("続けてもいいですか？", LastWords::Request),
        ("请确认", LastWords::Request),
        ("An odd ` mark. Is that fine?", LastWords::Request),
        ("I stopped, as you asked.", LastWords::Unclear),
        ("I cannot reach the database.", LastWords::Unclear),
        ("Дай знать, когда будет готово.", LastWords::Unclear),
        ("Dime si sigo con el despliegue.", LastWords::Unclear),
        ("", LastWords::Unclear),
    ];
    for (message, expected) in cases {
        assert_eq!(classify_last_words(message), expected, "{message}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), cases: 60, failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_sequence_of_events_exceeds_the_bounds(prompts in 0..3u8, steps in prop::collection::vec((0..40u8, 0..9000i64), 0..250)) {
        let mut world = switched_on(40);
        let (mut since_prompt, mut fruitless, mut last_nudge) = (0, 0, None);
        let mut open_at_nudge = Vec::new();
        for (step, pause) in steps {
            world.pass(pause / 10);
            let first_open = world.plan().focus().map_or(1, |task| task.id.0);
            match step {
                0 if prompts > 0 => {
                    world.hook(PROMPT);
                    (since_prompt, fruitless) = (0, 0);
                }
                1 if prompts > 1 => drop(world.hook(Event::Interrupted)),
                2 => drop(world.hook(Event::Prompt(Prompt::Automatic))),
                3 => drop(world.hook(Event::Started { resumed: true })),
                4 => drop(world.call("add_task", json!({"title": "More"}))),
                5 if pause < 900 => drop(world.create(&["Step"; 40])),
                6 => drop(world.attempt("skip_task", json!({"task_id": first_open}))),
                7 => drop(world.attempt("update_tasks", json!({"task_id": 1, "status": "queued"}))),
                8..20 => drop(world.attempt("advance_task", json!({"complete_task_id": first_open}))),
                _ => {
                    let Ok((wait, _)) = stop(&mut world, END, |_| {}) else { continue };
                    let (plan, now) = (world.plan(), world.records.now.wall);
                    if plan.with_status(Status::Completed).any(|task| open_at_nudge.contains(&(plan.id.clone(), task.id))) {
                        fruitless = 0;
                    }
                    prop_assert!(last_nudge.is_none_or(|last| now - last >= (5 * SECOND) << fruitless));
                    (since_prompt, fruitless, last_nudge) = (since_prompt + 1, fruitless + 1, Some(now));
                    open_at_nudge = plan.tasks.iter().filter(|t| t.status.is_open()).map(|t| (plan.id.clone(), t.id)).collect();
                    prop_assert!(since_prompt <= 25 && fruitless <= 5 && Some(wait) <= END.max_wait);
                }
            }
        }
    }
}
