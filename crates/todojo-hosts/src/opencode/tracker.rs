//! Remembers what OpenCode says once and a later event needs. `session.idle`, for one, does not say why.
//!
//! Each hook is a new process, so the plugin keeps this between runs. It holds no prompt or message text.

use serde::{Deserialize, Serialize};
use todojo_core::keep_going::classify_last_words;
use todojo_core::session::{Ask, Event, LastWords, TurnEnd};

use crate::hooks::MAX_COUNTDOWN;
use crate::hooks::lenient::LazyJson;

/// The agent that writes the summary in a compaction.
const COMPACTION: &str = "compaction";

/// The state of one session.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tracker {
    /// The id of the latest prompt, which stands for the turn. None before this process's first.
    pub prompt_id: Option<String>,
    /// The stamp on the latest of our calls in the history. In a fork, that names the original session.
    pub last_stamp: Option<String>,
    /// The requests that the user has not answered, by their ids, the oldest first.
    pub open_requests: Vec<(String, Ask)>,
    turn: RunningTurn,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct RunningTurn {
    /// `busy` or `retry`. Empty between turns.
    status: String,
    /// The model's latest message, and the agent that wrote it.
    message_id: String,
    agent: String,
    #[serde(with = "LastWordsJson")]
    last_words: LastWords,
    /// The name of an error since that message began.
    error: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LastWords")]
enum LastWordsJson {
    Statement,
    Unclear,
    Request,
}

impl Tracker {
    /// Takes note of an event that is not reported by itself.
    pub fn observe(&mut self, kind: &str, properties: LazyJson) {
        let (turn, text) = (&mut self.turn, |pointer| properties.text(pointer));
        match kind {
            "session.status" if text("/status/type") != "idle" => turn.status = text("/status/type"),
            "session.error" => turn.error = Some(text("/error/name")),
            // Messages are also updated between turns: after an abort, and when a fork copies them.
            "message.updated" if turn.status.is_empty() || text("/info/role") != "assistant" => {}
            // A new message shows that the turn got past any error, as when it compacts after an overflow.
            "message.updated" if text("/info/id") != turn.message_id => {
                (turn.message_id, turn.agent) = (text("/info/id"), text("/info/agent"));
                (turn.last_words, turn.error) = Default::default();
            }
            "message.part.updated" if text("/part/type") != "text" => {
                let stamp = properties.field("/part/state/input/_session").parse();
                self.last_stamp = stamp.or(self.last_stamp.take());
            }
            // A summary may quote a question, but it asks none.
            "message.part.updated"
                if text("/part/messageID") == turn.message_id && turn.agent != COMPACTION =>
            {
                turn.last_words = classify_last_words(&text("/part/text"));
            }
            _ => {}
        }
    }

    /// The agent that is answering, if it is one that the user can choose.
    pub fn agent(&self) -> &str {
        if self.turn.agent == COMPACTION { "" } else { &self.turn.agent }
    }

    /// Says how the turn ended, and forgets it. `opencode run` is `headless`: it exits before a nudge is answered.
    pub fn end_turn(&mut self, headless: bool) -> Event {
        let RunningTurn { status, agent, last_words, error, .. } = std::mem::take(&mut self.turn);
        self.open_requests.clear();
        match (error.as_deref(), status.as_str()) {
            // An abort between retries has no error of its own.
            (Some("MessageAbortedError"), _) | (None, "retry") => Event::Interrupted,
            (Some(_), _) => Event::Failed,
            (None, _) => Event::TurnEnded(TurnEnd {
                last_words,
                planning_mode: agent == "plan",
                max_wait: (!headless).then_some(MAX_COUNTDOWN),
                background_work: false,
            }),
        }
    }
}
