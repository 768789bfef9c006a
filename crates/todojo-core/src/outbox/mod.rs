//! What an agent has yet to hear, and how far each message has got.
//!
//! A message is *offered* when a transaction puts it into a reply, *sent* once that reply has been
//! written, and *heard* when the model acts after reading it. Only then is it removed. Whatever fails in
//! between, it goes out again: twice is better than never.

mod notice;
mod wording;

use derive_more::{Deref, DerefMut};

pub use notice::{Move, Notice, TaskName};
pub(crate) use wording::sentences;

use crate::session::{Event, Prompt};
use crate::{Millis, SECOND, SessionId, TaskId};

/// A hook ends within this time. Until then its offer may still be confirmed, so no other repeats it.
const IN_FLIGHT: Millis = SECOND;
/// Stands for an offer that no receipt can confirm any more.
const LAPSED: Millis = 0;

/// One notice on its way to an agent.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// Given by the store. None until it is saved.
    pub id: Option<i64>,
    pub at: Millis,
    pub notice: Notice,
    /// When it was last put into a reply. From then on the agent may know it, so it cannot be withdrawn.
    pub offered_at: Option<Millis>,
    pub sent_at: Option<Millis>,
}

impl Message {
    pub(crate) fn is_due(&self, now: Millis) -> bool {
        self.sent_at.is_none() && self.offered_at.is_none_or(|at| (now - at).abs() >= IN_FLIGHT)
    }

    pub(crate) fn send_again(&mut self) {
        (self.offered_at, self.sent_at) = (self.offered_at.and(Some(LAPSED)), None);
    }
}

/// Names the messages in one reply, for the process that writes it to confirm that it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub session: SessionId,
    pub offered_at: Millis,
}

/// The messages about one plan, or about a session itself, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Outbox(pub Vec<Message>);

impl Outbox {
    pub(crate) fn post(&mut self, notice: Notice, now: Millis) {
        self.push(Message { id: None, at: now, notice, offered_at: None, sent_at: None });
    }

    /// Removes and returns the notices that `which` picks, of those that have never gone out.
    pub(crate) fn withdraw(&mut self, which: impl Fn(&Notice) -> bool) -> Vec<Notice> {
        let picked = |message: &mut Message| message.offered_at.is_none() && which(&message.notice);
        self.extract_if(.., picked).map(|message| message.notice).collect()
    }

    /// All that the agent has not heard.
    pub(crate) fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.iter().map(|message| &message.notice)
    }

    pub(crate) fn has_unheard_edit(&self, task: TaskId) -> bool {
        self.notices().any(|notice| notice.edited_task() == Some(task))
    }

    /// The user's edits that have not gone out.
    pub(crate) fn unsent_edits(&self) -> impl Iterator<Item = &Notice> {
        let unsent = self.iter().filter(|message| message.sent_at.is_none());
        unsent.map(|message| &message.notice).filter(|notice| notice.is_the_users())
    }

    /// Applies what an event of the session shows about the messages that have gone out.
    pub(crate) fn follow(&mut self, event: Event, turn_was_open: bool, has_read: bool) {
        let may_be_lost = match event {
            // An edit must guard against the rest of the batch. Other messages would only pile up.
            Event::ToolStarted | Event::Called | Event::Asked(_) | Event::TurnEnded(_) => {
                return self.retain(|m| m.sent_at.is_none() || (!has_read && m.notice.is_the_users()));
            }
            Event::Interrupted | Event::Failed | Event::Compacted | Event::Started { .. } | Event::Ended => {
                true
            }
            // The last turn never reported its end, so it may have been interrupted.
            Event::Prompt(Prompt::User | Prompt::StopContinuation) => turn_was_open,
            _ => false,
        };
        let is_prompt = matches!(event, Event::Prompt(Prompt::User | Prompt::StopContinuation));
        // No hook is still running when the user sends a prompt, so an unconfirmed offer has failed.
        self.iter_mut()
            .filter(|m| may_be_lost || (is_prompt && m.sent_at.is_none()))
            .for_each(Message::send_again);
    }
}
