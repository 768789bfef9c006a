//! `todojo hook HOST`: one event in, one answer out, and the agent goes on whatever happens here.

mod countdown;
mod facts;
mod options;
mod pi;
mod surroundings;
mod watchdog;

use std::io::{self, IsTerminal, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::Value;
use todojo_core::Refusal;
use todojo_core::session::Event;
use todojo_hosts::hooks::{self, Reading};
use todojo_store::logging;

use crate::app;
use countdown::Countdown;
use options::Options;
use surroundings::Machine;
use watchdog::Watchdog;

const MAX_PAYLOAD: u64 = 256 << 20;
/// A large payload is no fault, so it is given the time that a slow machine needs to parse it.
const PARSED_PER_SECOND: f64 = 10e6;

pub fn run(words: &[String]) {
    // The usual message may quote text of the payload.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(
            "the hook failed at {}",
            panic.location().map(ToString::to_string).unwrap_or_default()
        )
    }));
    let options = Options::parse(words);
    let watchdog = Watchdog::start();
    if let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(|| handle(options, &watchdog))) {
        if tracing::dispatcher::has_been_set() {
            tracing::warn!("{error:#}");
        } else {
            let _ = io::Write::write_all(&mut io::stderr(), format!("todojo: {error:#}\n").as_bytes());
        }
    }
    watchdog.answer();
}

fn handle(options: anyhow::Result<Options>, watchdog: &Watchdog) -> anyhow::Result<()> {
    // First, so that no host is left writing to a closed pipe.
    let payload = payload()?;
    watchdog.extend(Duration::from_secs_f64(payload.len() as f64 / PARSED_PER_SECOND));
    let options = options?;
    if let Ok(paths) = &options.paths {
        logging::start(paths, options.debug);
    }
    let mut machine = Machine::new(options.paths);
    let reading = hooks::read(options.host, &payload, &mut machine)?;
    watchdog.prepare(reading.reply.with(None));
    let answer = follow(reading, &mut machine, watchdog)?;
    watchdog.prepare(answer);
    // Before the store closes, which may take longer than all the rest.
    watchdog.answer();
    Ok(())
}

fn payload() -> anyhow::Result<Vec<u8>> {
    ensure!(!io::stdin().is_terminal(), "A host runs this command, with one event on standard input.");
    let mut payload = Vec::new();
    io::stdin().take(MAX_PAYLOAD).read_to_end(&mut payload).context("Cannot read the event")?;
    Ok(payload)
}

fn follow(mut reading: Reading, machine: &mut Machine, watchdog: &Watchdog) -> Result<Value, Refusal> {
    let mut text = None;
    for mut report in std::mem::take(&mut reading.reports) {
        // A subagent is found, and ends, with its parent.
        if report.parent.is_none() {
            facts::complete(&mut report.facts);
        }
        // Only the end of a turn is judged by the settings, so other events need not read them.
        let ends_turn = matches!(report.event, Event::TurnEnded(_));
        let settings = if ends_turn { machine.settings().keep_going.clone() } else { Default::default() };
        let store = machine.store()?;
        let response = store.report(&report, &settings)?;
        tracing::debug!(session = %report.session, event = ?report.event, "reported");
        text = response.context;
        if response.created_plan {
            app::open_for_new_plan(store.paths());
        }
        match (report.event, response.wait.zip(response.due)) {
            (Event::TurnEnded(end), Some((wait, due))) => {
                reading.reply.countdown(wait).iter().for_each(watchdog::print);
                let wait = Duration::from_millis(wait as u64);
                watchdog.extend(wait + countdown::MARGIN);
                text = Countdown { session: &report.session, wait, due, end }.run(&reading, machine)?;
            }
            (Event::Started { .. }, _) => {
                watchdog.prepare(reading.reply.with(text.as_deref()));
                store.sweep_if_crowded().unwrap_or_else(|refusal| tracing::warn!("{refusal}"));
            }
            _ => {}
        }
    }
    let mut answer = reading.reply.with(text.as_deref());
    if let Some(screen) = &reading.screen {
        pi::serve(screen, machine, &mut answer)?;
    }
    Ok(answer)
}
