//! Claude Code's `sessions/<pid>.json`, the only sign of an Esc or of an answered prompt.
//! The file is not a documented interface, so anything unexpected in it means nothing.

use serde::Deserialize;
use todojo_core::session::{Ask, Event, Report, Session, State, Turn};
use todojo_core::{Host, Millis, SessionId};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    session_id: String,
    status: String,
    waiting_for: Option<String>,
}

impl Status {
    pub fn parse(file: &[u8]) -> Option<Self> {
        serde_json::from_slice(file).ok()
    }

    pub fn session(&self) -> SessionId {
        SessionId::new(Host::ClaudeCode, &self.session_id)
    }

    /// What the hooks have left unsaid. The file lags behind them, so it overrules nothing newer than itself.
    pub fn missed(&self, session: &Session, written_at: Millis) -> Vec<Report> {
        if session.last_hook.is_none() || session.state() == State::Ended {
            return Vec::new();
        }
        let own = |event| vec![Report::new(session.id.clone(), event)];
        let in_turn = session.turn == Turn::Open || session.keep_going.countdown.is_some();
        let unasked = session.state() == State::Working;
        match (self.status.as_str(), self.waiting_for.as_deref()) {
            ("idle", _) if in_turn && session.turn_at <= written_at => own(Event::Interrupted),
            ("waiting", Some("permission prompt")) if unasked => own(Event::Asked(Ask::Permission)),
            ("waiting", Some("input needed")) if unasked => own(Event::Asked(Ask::Question)),
            ("busy" | "idle", _) => {
                let over = session.waits.iter().filter(|wait| wait.since < written_at);
                let askers = over.map(|wait| wait.by.as_ref().unwrap_or(&session.id));
                askers.map(|asker| Report::new(asker.clone(), Event::PromptClosed)).collect()
            }
            _ => Vec::new(),
        }
    }
}
