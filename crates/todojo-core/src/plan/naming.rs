//! How a task is named to its agent, whose list may know it by another id than its number here.

use super::Plan;
use crate::outbox::Notice;
use crate::tools::Dialect;
use crate::{TaskId, text};

impl Plan {
    /// None where the agent's list has no id for it, as our number would mean another item there.
    pub(crate) fn id_for_agent(&self, id: TaskId) -> Option<String> {
        let own = match self.flags.dialect {
            None if !self.flags.mirrored => return Some(id.to_string()),
            Some(Dialect::Todo) => id.0.to_string(),
            dialect => {
                let (task, position) = self.listed().zip(1..).find(|(task, _)| task.id == id)?;
                let position: String = u32::to_string(&position);
                let is_free = || self.listed().all(|other| other.key() != Some(&position));
                match task.key() {
                    Some(key) => text::clip(key, 40),
                    None if dialect == Some(Dialect::PiTodo) && is_free() => position,
                    None => return None,
                }
            }
        };
        Some(format!("#{own}"))
    }

    /// Why an abandoned plan takes no write. A clear that the agent has yet to hear of is told by its notice.
    pub(crate) fn why_in_history(&self) -> String {
        let told_apart = self.outbox.notices().any(|notice| *notice == Notice::Cleared);
        let why = if self.flags.cleared_by_user && !told_apart {
            "was cleared by the user"
        } else {
            "is in history"
        };
        format!("Plan {} {why}.", self.id)
    }

    /// Such as `T3 "Write the parser"`.
    pub(crate) fn name_for_agent(&self, id: TaskId, title: &str) -> String {
        let id = self.id_for_agent(id).map(|id| id + " ").unwrap_or_default();
        format!("{id}\"{}\"", text::clip_bytes(title, 100))
    }
}
