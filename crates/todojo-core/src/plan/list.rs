//! Plans written as lists: by the dialects of other tools, and by hosts' own lists.

use serde::{Deserialize, Serialize};

use super::matching::{match_items, title_hash};
use super::{Plan, PlanStatus, Position, Status, Task, TaskPatch};
use crate::outbox::Notice;
use crate::{Code, Millis, Refusal, TaskId, text};

/// One entry of a list as its caller wrote it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListItem {
    /// The caller's own id for it.
    pub key: Option<String>,
    pub title: String,
    pub description: Option<String>,
    pub note: Option<String>,
    pub status: Status,
}

/// A change to one entry of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemPatch {
    /// The caller's own id, or a position from 1.
    pub key: String,
    pub patch: TaskPatch,
}

/// A write by a tool that knows the plan as a list.
#[derive(Clone, Debug, PartialEq)]
pub enum ListWrite {
    Replace(Vec<ListItem>),
    Append(Vec<ListItem>),
    /// With `exclusive`, starting an item puts any other that is active back in the queue.
    Patch {
        patches: Vec<ItemPatch>,
        exclusive: bool,
    },
    Toggle(TaskId),
    Clear,
}

/// How the caller's list knows a task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listed {
    pub key: Option<String>,
    /// The caller's title, once the task has been given another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Missing from the caller's latest list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

impl Task {
    pub fn key(&self) -> Option<&str> {
        self.listed.as_ref()?.key.as_deref()
    }

    /// The title by which the caller's list knows it.
    pub(crate) fn listed_title(&self) -> &str {
        self.listed.as_ref().and_then(|listed| listed.title.as_ref()).unwrap_or(&self.title)
    }

    pub(super) fn rename(&mut self, title: String) {
        let old = std::mem::replace(&mut self.title, title);
        if let Some(listed) = &mut self.listed {
            listed.title = listed.title.take().or(Some(old)).filter(|known| *known != self.title);
        }
    }

    fn take_item(&mut self, item: &ListItem, now: Millis) -> Result<bool, Refusal> {
        let differs = item.title.trim() != self.title;
        let other_title =
            differs.then(|| text::required("task title", &item.title, text::MAX_LINE)).transpose()?;
        let key = text::optional("id", item.key.as_deref(), text::MAX_LINE)?;
        let patch = TaskPatch {
            title: other_title.clone(),
            description: item.description.clone(),
            note: item.note.clone(),
            status: Some(item.status),
            reason: None,
        };
        let contradicts_user = self.patch_around_pins(patch, now)?;
        self.listed =
            Some(Listed { key, title: other_title.filter(|title| *title != self.title), dropped: false });
        Ok(contradicts_user)
    }
}

impl ListWrite {
    /// Whether it is a later version of the list whose titles had these hashes.
    pub(crate) fn continues(&self, titles: &[u64]) -> bool {
        let ListWrite::Replace(items) = self else { return false };
        let shared = items.iter().filter(|item| titles.contains(&title_hash(&item.title))).count();
        shared * 2 > items.len().min(titles.len()) && !titles.is_empty()
    }

    /// Whether it begins new work, and so a new plan, instead of changing `plan`.
    pub(crate) fn is_new_work(&self, plan: Option<&Plan>) -> bool {
        match (self, plan) {
            (ListWrite::Replace(items), None) => !items.is_empty(),
            (ListWrite::Replace(items), Some(plan)) => {
                let kept = || {
                    let matches = match_items(&plan.tasks, items);
                    items.iter().zip(matches).filter_map(|(item, at)| Some((item, &plan.tasks[at?])))
                };
                let continues = match plan.status {
                    PlanStatus::Active => kept().next().is_some(),
                    // A finished list goes on only if the caller still shows its work as done.
                    PlanStatus::Completed => {
                        kept().any(|(item, task)| !item.status.is_open() || task.pins.overruled.is_some())
                    }
                    PlanStatus::Abandoned => plan.flags.cleared_by_user && kept().count() * 2 > items.len(),
                };
                !continues && !items.is_empty()
            }
            (ListWrite::Append(_), plan) => plan.is_none_or(|plan| plan.status != PlanStatus::Active),
            _ => false,
        }
    }
}

impl Plan {
    /// The tasks that the caller's list holds.
    pub fn listed(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.listed.as_ref().is_none_or(|listed| !listed.dropped))
    }

    /// Returns the tasks that were kept as the user had set them.
    pub(crate) fn write(&mut self, write: &ListWrite, now: Millis) -> Result<Vec<TaskId>, Refusal> {
        let kept = match write {
            ListWrite::Replace(items) if !items.is_empty() => self.replace(items, now)?,
            ListWrite::Replace(_) | ListWrite::Clear => {
                self.abandon();
                Vec::new()
            }
            ListWrite::Append(items) => self.append(items, now)?,
            ListWrite::Patch { patches, exclusive } => self.patch_items(patches, *exclusive, now)?,
            ListWrite::Toggle(id) => {
                let task = self.task_mut(*id)?;
                let status =
                    if task.status == Status::Completed { Status::Queued } else { Status::Completed };
                task.patch_around_pins(TaskPatch::status(status), now)?.then_some(*id).into_iter().collect()
            }
        };

        Ok(kept)
    }

    fn replace(&mut self, items: &[ListItem], now: Millis) -> Result<Vec<TaskId>, Refusal> {
        text::check_task_count(items.len())?;
        let was_removed = |item: &ListItem| {
            let hash = title_hash(&item.title);
            self.flags.removed.contains(&hash)
                && self.tasks.iter().all(|task| title_hash(&task.title) != hash)
        };
        let items = &items
            .iter()
            .filter(|item| self.flags.removed.is_empty() || !was_removed(item))
            .cloned()
            .collect::<Vec<_>>();
        let matches = match_items(&self.tasks, items);
        let mut missing = vec![true; self.tasks.len()];
        let (mut kept, mut order) = (Vec::new(), Vec::new());
        for (item, position) in items.iter().zip(&matches) {
            let task = match *position {
                Some(position) => {
                    missing[position] = false;
                    &mut self.tasks[position]
                }
                None => self.push(&item.title, None, now)?,
            };
            if task.take_item(item, now)? {
                kept.push(task.id);
            }
            order.push(task.id);
        }
        for (task, _) in self.tasks.iter_mut().zip(missing).filter(|(_, missing)| *missing) {
            if task.pins.added || (task.status.is_open() && task.pins.overruled.is_some()) {
                // It stays, but its old id may now be another item's.
                task.listed.iter_mut().for_each(|listed| listed.key = None);
                continue;
            }
            task.listed.get_or_insert_default().dropped = true;
            if task.status.is_open() {
                task.set_status(Status::Skipped, now);
            }
        }

        if self.flags.ordered_by_user {
            for index in (0..order.len()).filter(|&index| matches[index].is_none()) {
                let to =
                    index.checked_sub(1).map_or(Position::Index(1), |before| Position::After(order[before]));
                self.move_task(order[index], to)?;
            }
        } else {
            self.arrange(&order);
        }
        Ok(kept)
    }

    fn append(&mut self, items: &[ListItem], now: Millis) -> Result<Vec<TaskId>, Refusal> {
        for item in items {
            if let Some(key) =
                item.key.as_deref().filter(|key| self.listed().any(|task| task.key() == Some(key)))
            {
                let message = format!(
                    "The id \"{}\" is taken. Choose another, or update that item.",
                    text::clip(key, 40)
                );
                return Err(Refusal::new(Code::Conflict, message));
            }
            if item.status == Status::Active {
                self.requeue_active_except(None, now);
            }
            // An agent that hears of a task which the user added enters it in its own list.
            let hash = title_hash(&item.title);
            let is_it = |task: &Task| {
                task.pins.added
                    && task.listed.is_none()
                    && task.status.is_open()
                    && title_hash(&task.title) == hash
            };
            let task = match self.tasks.iter().position(is_it) {
                Some(position) => &mut self.tasks[position],
                None => self.push(&item.title, None, now)?,
            };
            task.take_item(item, now)?;
        }
        Ok(Vec::new())
    }

    fn patch_items(
        &mut self,
        patches: &[ItemPatch],
        exclusive: bool,
        now: Millis,
    ) -> Result<Vec<TaskId>, Refusal> {
        let mut kept = Vec::new();
        for ItemPatch { key, patch } in patches {
            let id = self.by_key(key)?;
            let task = self.task_mut(id)?;
            if task.patch_around_pins(patch.clone(), now)? {
                kept.push(id);
            } else if exclusive && patch.status == Some(Status::Active) {
                self.requeue_active_except(Some(id), now);
            }
        }
        Ok(kept)
    }

    fn positions_moved_unheard(&self) -> bool {
        let is_unheard_addition = |task: &&Task| {
            self.outbox
                .notices()
                .any(|notice| matches!(notice, Notice::Added { task: added, .. } if *added == task.id))
        };
        // Additions at the end move nothing.
        self.listed().skip_while(|task| !is_unheard_addition(task)).any(|task| !is_unheard_addition(&task))
            || self
                .outbox
                .notices()
                .any(|notice| matches!(notice, Notice::Reordered { .. } | Notice::Removed { .. }))
    }

    fn by_key(&self, key: &str) -> Result<TaskId, Refusal> {
        // In a mirrored list a number is the host's id for an item, so it must not be read as a position.
        let by_position =
            || self.listed().nth(key.parse::<usize>().ok().filter(|_| !self.flags.mirrored)?.checked_sub(1)?);
        let by_number = || self.find(key.strip_prefix('T')?.parse().ok().map(TaskId)?);
        let by_own_id = self.listed().find(|task| task.key() == Some(key));
        if by_own_id.is_none() && by_position().is_some() && self.positions_moved_unheard() {
            return Err(Refusal::new(Code::Conflict, "The positions have changed, so nothing was updated."));
        }
        let found = by_own_id.or_else(by_position).or_else(by_number);
        found.map(|task| task.id).ok_or_else(|| {
            let (key, count) = (text::clip(key, 40), self.listed().count());
            Refusal::new(
                Code::NotFound,
                format!("No item has the id \"{key}\"; positions run from 1 to {count}."),
            )
        })
    }
}
