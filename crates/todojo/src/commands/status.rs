//! `status`: one line for tmux, a shell prompt or Claude Code's status line.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use serde::Deserialize;
use serde_json::json;
use todojo_core::api::Request;
use todojo_core::view::{Overview, Row, RowState};
use todojo_core::{Code, Millis, Refusal, text};
use todojo_store::{Store, system};

use super::read::clock;
use crate::output;

/// A script may leave standard input open without ever writing to it.
const INPUT_TIMEOUT: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct Options {
    /// Only this session; an agent's status line may give it on standard input
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let rows = if let Some(id) = self.session {
            session_row(store, id)?
        } else if let Some(id) = piped_session() {
            // A status line also runs before its session has reported anything.
            session_row(store, id).or_else(|refusal| {
                if refusal.code == Code::Unavailable { Err(refusal) } else { Ok(vec![]) }
            })?
        } else {
            store.ask::<Overview>(Request::Overview)?.board.into_rows()
        };
        let now = system::now().wall;
        let others = if rows.len() > 1 { format!(" (+{})", rows.len() - 1) } else { String::new() };
        let words = rows.first().map(|row| line(row, now) + &others).unwrap_or_default();
        if !self.json {
            return Ok(output::line(inert(&words))?);
        }
        let first = rows.first();
        let status = json!({
            "text": words,
            "live": rows.len(),
            "plan_id": first.and_then(|row| Some(&row.plan.as_ref()?.id)),
            "task_id": first.and_then(|row| Some(row.task.as_ref()?.id.to_string())),
            "state": first.and_then(|row| Some(row.session.as_ref()?.state)),
        });
        Ok(output::json_text(&status.to_string())?)
    }
}

fn session_row(store: &mut Store, id: String) -> Result<Vec<Row>, Refusal> {
    let session = store.ask(Request::FindSession { id })?;
    Ok(store.ask::<Option<Row>>(Request::SessionRow { session })?.into_iter().collect())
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
    Some(receiver.recv_timeout(INPUT_TIMEOUT).ok()??.session_id)
}

/// `● T7 Update the client retry logic · 2:14 · 5/11`
fn line(row: &Row, now: Millis) -> String {
    let number = row.task.as_ref().map(|task| format!("{} ", task.id)).unwrap_or_default();
    let parts = [
        format!("{} {number}{}", row.state.glyph(), text::clip(&row.headline, 50)),
        clock(row.timer, now),
        row.plan.as_ref().map(|plan| plan.progress.clone()).unwrap_or_default(),
        if row.state == RowState::Working { String::new() } else { text::clip(&row.status.at(now), 60) },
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
