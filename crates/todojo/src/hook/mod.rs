//! `todojo hook HOST`: reads one event, prints one answer, and lets the agent go on whatever happens here.

mod context;
mod countdown;
mod facts;
mod options;
mod watchdog;

use std::io::{self, IsTerminal, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::Value;
use todojo_core::Refusal;
use todojo_core::session::Event;
use todojo_hosts::Host;
use todojo_hosts::hooks::{self, HookContext, ParsedEvent};
use todojo_store::logging;

use crate::app;
use context::LazyContext;
use countdown::Countdown;
pub use options::Options;
use watchdog::Watchdog;

const MAX_PAYLOAD: u64 = 256 << 20;
/// A large payload is legitimate, so the deadline grows by the time that a slow machine needs to parse it.
const BYTES_PARSED_PER_SECOND: f64 = 10e6;

pub fn run(options: Options) {
    answer_host(|payload, watchdog| {
        // Without valid paths the event is still parsed, so that a tool call gets its stamp.
        let paths = options.paths();
        if let Ok(paths) = &paths {
            logging::start(paths, options.debug);
        }
        let mut context = LazyContext::new(paths);
        let event = hooks::parse(options.host, payload, &mut context)?;
        watchdog.prepare(event.answer.with(None));
        watchdog.prepare(record(options.host, event, &mut context, watchdog)?);
        // The answer goes out before the store is closed, which can take longer than all the rest.
        if watchdog.answer() {
            context.store()?.confirm_written()?;
        }
        Ok(())
    });
}

/// Explains a usage error, and answers the host all the same.
pub fn refuse(usage: &clap::Error) {
    answer_host(|_, _| Ok(usage.print()?));
}

/// Gives `handle` the payload, and sees that the host is answered even if it fails, panics or hangs.
fn answer_host(handle: impl FnOnce(&[u8], &Watchdog) -> anyhow::Result<()>) {
    // The default panic message may quote the payload.
    std::panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!("the hook failed at {location}");
    }));
    let watchdog = Watchdog::start();
    // The payload is read in any case, so that the host never writes to a closed pipe.
    let outcome = catch_unwind(AssertUnwindSafe(|| handle(&read_payload(&watchdog)?, &watchdog)));
    match outcome {
        Ok(Err(error)) if tracing::dispatcher::has_been_set() => tracing::warn!("{error:#}"),
        Ok(Err(error)) => drop(writeln!(io::stderr(), "todojo: {error:#}")),
        _ => {}
    }
    watchdog.answer();
}

fn read_payload(watchdog: &Watchdog) -> anyhow::Result<Vec<u8>> {
    ensure!(!io::stdin().is_terminal(), "A host runs this command, with one event on standard input.");
    let mut payload = Vec::new();
    io::stdin().take(MAX_PAYLOAD).read_to_end(&mut payload).context("Cannot read the event")?;
    watchdog.extend(Duration::from_secs_f64(payload.len() as f64 / BYTES_PARSED_PER_SECOND));
    Ok(payload)
}

/// Stores the event's reports, waits out any countdown to a nudge, and returns the answer.
fn record(
    host: &Host,
    event: ParsedEvent,
    context: &mut LazyContext,
    watchdog: &Watchdog,
) -> Result<Value, Refusal> {
    let ParsedEvent { reports, answer, was_interrupted, follow_up } = event;
    let mut text = None;
    for mut report in reports {
        facts::complete(&mut report, host);
        // The settings matter only at the end of a turn, so other events do not read their file.
        let ends_turn = matches!(report.event, Event::TurnEnded(_));
        let settings = if ends_turn { context.settings().keep_going.clone() } else { Default::default() };
        let store = context.store()?;
        let outcome = store.report(&report, &settings)?;
        tracing::debug!(session = %report.session, event = ?report.event, "reported");
        text = outcome.context;
        if outcome.created_plan {
            app::open_for_new_plan(store.paths());
        }
        match (report.event, outcome.wait.zip(outcome.due)) {
            (Event::TurnEnded(end), Some((wait, due))) => {
                answer.countdown(wait).iter().for_each(|line| drop(watchdog::print(line)));
                let wait = Duration::from_millis(wait as u64);
                watchdog.extend(wait + countdown::MARGIN);
                let countdown = Countdown { session: &report.session, wait, due, end };
                text = countdown.run(was_interrupted.as_ref(), context)?;
            }
            (Event::Started { .. }, _) => {
                watchdog.prepare(answer.with(text.as_deref()));
                store.sweep_if_crowded().unwrap_or_else(|refusal| tracing::warn!("{refusal}"));
            }
            _ => {}
        }
    }
    let mut answer = answer.with(text.as_deref());
    follow_up.map_or(Ok(()), |follow_up| follow_up(context, &mut answer))?;
    Ok(answer)
}
