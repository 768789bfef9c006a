//! Claude Code's `sessions/<pid>.json`, the only sign of an Esc or of an answered prompt.
//! The file is not a documented interface, so anything unexpected in it is ignored.
//! This can go once Claude Code has hooks for both.

use serde::Deserialize;
use todojo_core::Millis;
use todojo_core::session::{Ask, Event, Report, Session, State, TurnState};

use super::HOST;
use crate::StatusFile;

pub const STATUS_FILE: StatusFile = StatusFile {
    path: |folder, pid| folder.join("sessions").join(format!("{pid}.json")),
    session: |file| Some(HOST.session(&parse(file)?.session_id)),
    missed: |file, written_at, session| {
        parse(file).map_or(Vec::new(), |file| missed(&file, written_at, session))
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    session_id: String,
    status: String,
    waiting_for: Option<String>,
}

fn parse(file: &[u8]) -> Option<Content> {
    serde_json::from_slice(file).ok()
}

/// The file lags behind the hooks, so it never overrules an event that is newer than itself.
fn missed(file: &Content, written_at: Millis, session: &Session) -> Vec<Report> {
    if session.hooks.last_at.is_none() || session.state() == State::Ended {
        return Vec::new();
    }
    let own = |event| vec![Report::new(session.id.clone(), event)];
    let in_turn = session.turn.state == TurnState::Open || session.keep_going.countdown.is_some();
    let working = session.state() == State::Working;
    match (file.status.as_str(), file.waiting_for.as_deref()) {
        ("idle", _) if in_turn && session.turn.changed_at <= written_at => own(Event::Interrupted),
        ("waiting", Some("permission prompt")) if working => own(Event::Asked(Ask::Permission)),
        ("waiting", Some("input needed")) if working => own(Event::Asked(Ask::Question)),
        ("busy" | "idle", _) => {
            let closed = session.waits.open.iter().filter(|wait| wait.since < written_at);
            let askers = closed.map(|wait| wait.by.as_ref().unwrap_or(&session.id));
            askers.map(|asker| Report::new(asker.clone(), Event::PromptClosed)).collect()
        }
        _ => Vec::new(),
    }
}
