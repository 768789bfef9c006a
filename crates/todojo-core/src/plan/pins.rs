//! The user has the last word: what they change is pinned, so that an agent's stale list cannot undo it.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{Field, Status, Task, TaskPatch};
use crate::{Millis, Refusal};

/// Which parts of a task the user has set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pins {
    pub added: bool,
    pub title: bool,
    /// Hashes of the titles that the user replaced, by which an older list still names the task.
    pub former_titles: Vec<u64>,
    pub description: bool,
    pub note: bool,
    /// The status that the user replaced with the present one.
    pub overruled: Option<Status>,
    /// The agent's note and its reason for a block, as they were before the user changed them. They remain
    /// the agent's words when the user adds to them, or brings them back by an undo.
    pub agents_words: Vec<Field>,
}

impl Pins {
    /// Takes from `other` the pin that belongs to `field`.
    pub(super) fn copy(&mut self, field: &Field, other: &Pins) {
        match field {
            Field::Title(_) => self.title = other.title,
            Field::Description(_) => self.description = other.description,
            Field::Note(_) => self.note = other.note,
            Field::Answers(_) => {}
            Field::Status(..) => self.overruled = other.overruled,
        }
    }

    /// The agent's last words in a field that now has the value `current`.
    pub(crate) fn agents_words<'a>(&'a self, current: &'a Field) -> Option<&'a Field> {
        let is_users = match current {
            Field::Note(_) => self.note,
            _ => self.overruled.is_some(),
        };
        match is_users {
            true => self.agents_words.iter().find(|kept| discriminant(*kept) == discriminant(current)),
            false => {
                matches!(current, Field::Note(Some(_)) | Field::Status(Status::Blocked, _)).then_some(current)
            }
        }
    }
}

impl Field {
    /// What `longer` adds to the end of this note. None if it does not begin with it.
    pub(crate) fn addition_in<'a>(&self, longer: &'a str) -> Option<&'a str> {
        let Field::Note(Some(note)) = self else { return None };
        longer.strip_prefix(note.as_str()).map(str::trim)
    }
}

impl Task {
    pub(super) fn unpin(&mut self, patch: &TaskPatch) {
        self.pins.title &= patch.title.as_ref().is_none_or(|title| *title == self.title);
        self.pins.description &= patch.description.is_none() || patch.description == self.description;
        self.pins.note &= patch.note.is_none() || patch.note == self.note;
    }

    /// Whether the patch would change a text that the user has set.
    pub(super) fn rewrites_users_text(&self, patch: &TaskPatch) -> bool {
        let differs = |new: &Option<String>, own: Option<&String>| new.is_some() && new.as_ref() != own;
        (self.pins.title && differs(&patch.title, Some(&self.title)))
            || (self.pins.description && differs(&patch.description, self.description.as_ref()))
            || (self.pins.note && differs(&patch.note, self.note.as_ref()))
    }

    /// The user's part of the note.
    pub(crate) fn users_note(&self) -> Option<&str> {
        let (note, field) = (self.note.as_deref()?, Field::Note(self.note.clone()));
        let agents = self.pins.agents_words(&field);
        Some(agents.and_then(|agents| agents.addition_in(note)).unwrap_or(note)).filter(|own| !own.is_empty())
    }

    pub(crate) fn is_blocked_by_agent(&self) -> bool {
        let status = Field::Status(self.status, self.reason.clone());
        self.pins.agents_words(&status) == Some(&status)
    }

    /// Applies what may be a stale copy of this task. Returns whether it contradicted the user.
    pub(super) fn patch_around_pins(&mut self, patch: TaskPatch, now: Millis) -> Result<bool, Refusal> {
        let differs = patch.status.is_some_and(|status| status != self.status);
        let holds = self.pins.overruled.zip(patch.status).is_some_and(|(replaced, new)| match self.status {
            Status::Completed | Status::Skipped => true,
            // A list may have no word for blocked, so only finishing the task is taken for a decision.
            Status::Blocked => new.is_open() || new == replaced,
            // Held until the agent's copy has caught up.
            Status::Queued | Status::Active => new == replaced,
        });
        if !holds && patch.status.is_some() {
            self.pins.overruled = None;
        }
        let allowed = TaskPatch {
            title: patch.title.filter(|_| !self.pins.title),
            description: patch.description.filter(|_| !self.pins.description),
            note: patch.note.filter(|_| !self.pins.note),
            status: patch.status.filter(|_| !holds),
            reason: patch.reason.filter(|_| self.pins.overruled.is_none()),
        };
        self.patch(&allowed, now)?;
        Ok(holds && differs)
    }

    /// What the user did to it, as the word before "by you".
    pub fn user_verb(&self) -> Option<&'static str> {
        match (self.pins.overruled, self.status) {
            (Some(Status::Blocked), Status::Queued) => Some("unblocked"),
            (Some(Status::Active), Status::Queued) => Some("put back"),
            (Some(_), Status::Queued) => Some("reopened"),
            (Some(_), Status::Blocked) if self.is_blocked_by_agent() => Some("edited"),
            (Some(_), Status::Active) => Some("started"),
            (Some(_), status) => Some(status.word()),
            _ if self.answers.iter().any(|answer| !answer.was_note) => Some("answered"),
            _ if self.pins.added => Some("added"),
            _ if self.pins.title => Some("renamed"),
            _ if self.pins.note || self.pins.description || !self.answers.is_empty() => Some("edited"),
            _ => None,
        }
    }
}
