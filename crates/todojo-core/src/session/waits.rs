//! The dialogs and questions that wait for the user, and which event ends which.

use serde::{Deserialize, Serialize};

use super::{Ask, Event, Prompt};
use crate::{Millis, SessionId};

/// One dialog or question that waits for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    /// Never used twice in a session.
    pub id: u32,
    pub ask: Ask,
    pub since: Millis,
    /// The subagent that asks, if it is not the session itself.
    pub by: Option<SessionId>,
    /// The host's id for the tool call or the request.
    pub call_id: Option<String>,
}

/// A session's waits, with those of its subagents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waits {
    /// The oldest first.
    pub open: Vec<Wait>,
    last_id: u32,
}

impl Waits {
    /// Hosts report one dialog through several events, so a repeat begins nothing.
    pub(super) fn begin(&mut self, ask: Ask, by: Option<&SessionId>, call_id: Option<&str>, now: Millis) {
        let repeats =
            |wait: &Wait| wait.by.as_ref() == by && (wait.ask == ask || wait.ask != Ask::OpenQuestion);
        if !self.open.iter().any(repeats) {
            self.last_id += 1;
            let (id, by, call_id) = (self.last_id, by.cloned(), call_id.map(Into::into));
            self.open.push(Wait { id, ask, since: now, by, call_id });
        }
    }

    /// Removes and returns the waits that an event of the session, or of its subagent `by`, shows to be over.
    pub(super) fn end(&mut self, event: Event, by: Option<&SessionId>, reports_answers: bool) -> Vec<Wait> {
        let ends = |wait: &mut Wait| match event {
            Event::Asked(_) | Event::Compacted => false,
            Event::Prompt(Prompt::User | Prompt::StopContinuation) | Event::Started { .. } | Event::Ended
                if by.is_none() =>
            {
                true
            }
            _ if wait.ask == Ask::OpenQuestion => {
                wait.by.is_some() && wait.by.as_ref() == by && event.ends_turn()
            }
            Event::Answered { .. } | Event::PromptClosed if by.is_none() && !reports_answers => true,
            Event::ToolStarted | Event::ToolEnded { .. } | Event::Called if reports_answers => false,
            Event::Interrupted | Event::Failed if by.is_none() => true,
            _ => wait.by.as_ref() == by,
        };
        self.open.extract_if(.., ends).collect()
    }
}
