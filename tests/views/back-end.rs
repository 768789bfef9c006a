//! Answers the windows' commands from a real store, and plays agents into it, a JSON line each way.
//! Its clock can be held in the past, so that a test can live through an hour's work at once.

use std::io::stdin;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use serde::Deserialize;
use serde_json::{Value, json};
use todojo_core::export::{self, Format};
use todojo_core::session::{Ask, Event, Facts, LastWords, Prompt, Report, TurnEnd};
use todojo_core::tools::Dialect;
use todojo_core::view::{Action, Snapshot};
use todojo_core::{Caller, Code, MINUTE, Millis, Now, PlanId, Refusal, SessionId};
use todojo_store::{Paths, Store, config, system};

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Request {
    Snapshot,
    Detail { plan: PlanId },
    Events { plan: PlanId },
    Search { query: String, before: Option<PlanId>, limit: usize },
    Act { action: Action },
    ExportText { plan: PlanId, format: Format },
    SetSetting { key: String, value: Value },
    // The rest play the agents' part.
    Clock { held_at: Option<Millis> },
    Multiply { plans: u32 },
    Renew { sessions: Vec<SessionId> },
    Tool { session: SessionId, name: String, arguments: Value },
    Hook { session: SessionId, parent: Option<SessionId>, event: Hook, facts: Facts },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Hook {
    Prompt,
    Permission,
    Answered,
    Stop,
    End,
}

impl From<Hook> for Event {
    fn from(hook: Hook) -> Self {
        let stop =
            TurnEnd { last_words: LastWords::Statement, patience: Some(60 * MINUTE), ..TurnEnd::default() };
        match hook {
            Hook::Prompt => Event::Prompt(Prompt::User),
            Hook::Permission => Event::Asked(Ask::Permission),
            Hook::Answered => Event::Answered { refused: false },
            Hook::Stop => Event::TurnEnded(stop),
            Hook::End => Event::Ended,
        }
    }
}

/// Copies the store's one plan in a single transaction, as a durable commit for each would take a minute.
fn multiply(paths: &Paths, plans: u32) -> rusqlite::Result<()> {
    rusqlite::Connection::open(&paths.database)?.execute_batch(&format!(
        "BEGIN;
         WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {plans})
         INSERT INTO plans (seq, id, title, status, dismissed, created_at, updated_at, version, last_number, saved)
         SELECT n, 'copy' || n, 'Plan ' || n, status, dismissed, created_at, updated_at, version, last_number, saved
         FROM copies, plans;
         INSERT INTO tasks (key, title, status, status_at)
         SELECT seq << 32 | (key & 0xffffffff), tasks.title, tasks.status, status_at FROM plans, tasks WHERE seq > 1;
         INSERT INTO search SELECT seq, lower(title) FROM plans WHERE seq > 1;
         COMMIT;"
    ))
}

fn answer(store: &mut Store, held: &AtomicI64, request: Request) -> Result<Value, Refusal> {
    let config::Config { settings, problems } = config::load(store.paths());
    Ok(match request {
        Request::Snapshot => {
            let read = store.board(&settings).and_then(|board| Ok((board, store.change_counter()?)));
            let (error, (board, change)) = (read.clone().err(), read.unwrap_or_default());
            json!(Snapshot { board, error, change, settings, problems, ..Snapshot::default() })
        }
        Request::Detail { plan } => json!(store.detail(&plan, &settings)?),
        Request::Events { plan } => json!(store.events(&plan)?),
        Request::Search { query, before, limit } => {
            json!(store.search(&query, before.as_ref(), limit)?.summaries())
        }
        Request::Act { action } => json!(store.act(&action)?),
        Request::ExportText { plan, format } => {
            let ledger = store.plan(&plan)?;
            json!(export::render(&ledger, ledger.plan(&plan)?, format))
        }
        Request::SetSetting { key, value } => json!(config::set(store.paths(), &key, &value)?),
        Request::Clock { held_at } => json!(held.swap(held_at.unwrap_or(0), Ordering::Relaxed)),
        Request::Multiply { plans } => json!(
            multiply(store.paths(), plans)
                .map_err(|error| Refusal::new(Code::Unavailable, error.to_string()))?
        ),
        Request::Renew { sessions } => json!(store.renew(&sessions)?),
        Request::Tool { session, name, arguments } => {
            let call = Dialect::Todojo.parse(&name, &arguments)?;
            json!(store.call(&Caller { session, ..Caller::default() }, &call)?.text)
        }
        Request::Hook { session, parent, event, facts } => {
            let report = Report { parent, facts, takes_context: true, ..Report::new(session, event.into()) };
            json!(store.report(&report, &settings.keep_going)?.context)
        }
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let held = Arc::new(AtomicI64::new(0));
    let clock = held.clone();
    let mut store = Store::new(Paths::from_env()?).with_clock(move || {
        let wall = match clock.load(Ordering::Relaxed) {
            0 => system::now().wall,
            held_at => held_at,
        };
        Now { wall, steady: wall }
    });
    for line in stdin().lines() {
        println!("{}", json!(answer(&mut store, &held, serde_json::from_str(&line?)?)));
    }
    Ok(())
}
