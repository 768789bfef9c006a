//! `status`: one line for tmux, a shell prompt or Claude Code's status line.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use serde::Deserialize;
use serde_json::json;
use todojo_core::plan::PlanStatus;
use todojo_core::view::{Row, Tone};
use todojo_core::{Host, Millis, SessionId, Settings, text};
use todojo_store::{Store, config, system};

use super::read::clock;
use crate::output;

/// A script may leave standard input open without ever writing to it.
const INPUT_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct Options {
    /// Only this session; Claude Code's status line gives it on standard input
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let settings = config::load(store.paths()).settings;
        let session = match &self.session {
            Some(id) => Some(store.find_session(id)?),
            None => piped_session()
                .map(|id| store.find_session(&id).unwrap_or(SessionId::new(Host::ClaudeCode, &id))),
        };
        let rows = match session {
            Some(session) => own_row(store, &session, &settings)?.into_iter().collect(),
            None => {
                let board = store.board(&settings)?;
                [board.rows, board.folded].concat()
            }
        };
        let now = system::now().wall;
        let others = if rows.len() > 1 { format!(" (+{})", rows.len() - 1) } else { String::new() };
        let words = rows.first().map(|row| line(row, now) + &others).unwrap_or_default();
        if !self.json {
            return Ok(output::line(inert(&words))?);
        }
        let first = rows.first();
        Ok(output::line(output::json_text(
            &json!({
                "text": words,
                "live": rows.len(),
                "plan_id": first.and_then(|row| Some(&row.plan.as_ref()?.id)),
                "task_id": first.and_then(|row| Some(row.task.as_ref()?.id.to_string())),
                "state": first.and_then(|row| Some(row.session.as_ref()?.state)),
            }),
            false,
        ))?)
    }
}

fn own_row(store: &mut Store, id: &SessionId, settings: &Settings) -> anyhow::Result<Option<Row>> {
    let ledger = store.session(id)?;
    let session = ledger.sessions.get(id);
    let plan = ledger.current_plan(id).filter(|plan| match plan.status {
        PlanStatus::Active => true,
        // Until the next prompt.
        PlanStatus::Completed => session.is_some_and(|session| session.touched),
        PlanStatus::Abandoned => false,
    });
    Ok(plan.map(|plan| Row::new(session, Some(plan), settings, ledger.now.wall)))
}

fn piped_session() -> Option<String> {
    #[derive(Deserialize)]
    struct Input {
        session_id: String,
    }
    if io::stdin().is_terminal() {
        return None;
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = serde_json::Deserializer::from_reader(io::stdin().lock().take(1 << 20));
        sender.send(Input::deserialize(&mut input).ok())
    });
    Some(receiver.recv_timeout(INPUT_PATIENCE).ok()??.session_id)
}

/// `● T7 Update the client retry logic · 2:14 · 5/11`
fn line(row: &Row, now: Millis) -> String {
    let number = row.task.as_ref().map(|task| format!("{} ", task.id)).unwrap_or_default();
    let parts = [
        format!("{} {number}{}", row.tone.glyph(), text::clip(&row.headline, 50)),
        clock(row.timer, now),
        row.plan.as_ref().map(|plan| plan.progress.clone()).unwrap_or_default(),
        if row.tone == Tone::Working { String::new() } else { text::clip(&row.status.at(now), 60) },
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// tmux and shell prompts expand what they are given, so their signs become look-alikes.
fn inert(line: &str) -> String {
    let following = line.chars().skip(1).chain([' ']);
    let swapped = line.chars().zip(following).map(|pair| match pair {
        ('#', next) if !next.is_ascii_digit() && next != ' ' => '＃',
        ('%', next) if next != ' ' => '％',
        ('$', next) if next != ' ' => '＄',
        ('\\', _) => '＼',
        ('`', _) => '\'',
        (other, _) => other,
    });
    swapped.collect()
}
