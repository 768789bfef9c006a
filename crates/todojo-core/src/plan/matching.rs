//! Finds the task that each item of a rewritten list stands for.

use std::collections::{HashMap, VecDeque};
use std::hash::Hasher;

use super::{ListItem, Status, Task};

/// How alike two titles must be, from 0 to 1, to be one task reworded.
const REWORDED: f64 = 0.6;

/// A reworded item is compared with only this many unmatched tasks on either side, so that long lists stay quick.
const REACH: usize = 12;

/// For each item, the position of its task.
pub(super) fn match_items(tasks: &[Task], items: &[ListItem]) -> Vec<Option<usize>> {
    // Most rewrites change statuses alone.
    let same = tasks.iter().zip(items).take_while(|(task, item)| task.title == item.title).count();
    let rest = match_changed(&tasks[same..], &items[same..]).into_iter().map(|at| Some(at? + same));
    (0..same).map(Some).chain(rest).collect()
}

fn match_changed(tasks: &[Task], items: &[ListItem]) -> Vec<Option<usize>> {
    if tasks.is_empty() {
        return vec![None; items.len()];
    }
    let mut by_title: HashMap<u64, VecDeque<usize>> = HashMap::new();
    for (position, task) in tasks.iter().enumerate() {
        let listed = task.listed.as_ref().and_then(|listed| listed.title.as_ref());
        for title in [&task.title].into_iter().chain(listed) {
            by_title.entry(title_hash(title)).or_default().push_back(position);
        }
    }
    // After the present titles, which come first where both match.
    for (position, task) in tasks.iter().enumerate() {
        task.pins
            .former_titles
            .iter()
            .for_each(|hash| by_title.entry(*hash).or_default().push_back(position));
    }
    let mut taken = vec![false; tasks.len()];
    let mut matches: Vec<_> = items
        .iter()
        .map(|item| {
            let candidates = by_title.get_mut(&title_hash(&item.title))?;
            let position =
                std::iter::from_fn(|| candidates.pop_front()).find(|&position| !taken[position])?;
            taken[position] = true;
            Some(position)
        })
        .collect();

    let free: Vec<_> = (0..tasks.len()).filter(|&position| !taken[position]).collect();
    let by_key: HashMap<_, _> =
        free.iter().filter_map(|&position| Some((tasks[position].key()?, position))).collect();
    let mut pairs = Vec::new();
    for (nth, index) in (0..items.len()).filter(|&index| matches[index].is_none()).enumerate() {
        let item = &items[index];
        let near = free.iter().skip(nth.saturating_sub(REACH)).take(2 * REACH);
        let same_key = item.key.as_deref().and_then(|key| by_key.get(key));
        pairs.extend(near.chain(same_key).filter_map(|&at| Some((likeness(&tasks[at], item)?, index, at))));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, index, position) in pairs {
        if matches[index].is_none() && !taken[position] {
            matches[index] = Some(position);
            taken[position] = true;
        }
    }
    matches
}

fn likeness(task: &Task, item: &ListItem) -> Option<f64> {
    let key = item.key.as_deref().filter(|key| Some(*key) == task.key());
    // An id that is a word was chosen for this task. A number may be a position that now holds another.
    if key.is_some_and(|key| key.parse::<u32>().is_err()) {
        return Some(2.0);
    }
    let (old, new) = (normal(task.listed_title()), normal(&item.title));
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let (old_digits, new_digits) = (digits(&old), digits(&new));
    let numbered_apart = old_digits != new_digits && !old_digits.is_empty() && !new_digits.is_empty();
    let fresh_work = task.status == Status::Completed && item.status != Status::Completed;
    if numbered_apart || fresh_work {
        return None;
    }
    let extended = new.starts_with(&format!("{old} ")) || old.starts_with(&format!("{new} "));
    let score = strsim::sorensen_dice(&old, &new).max(if extended { REWORDED } else { 0.0 });
    (score >= REWORDED).then_some(if key.is_some() { score + 0.1 } else { score })
}

/// Lets a title be known again without keeping its text. It is stored, so it must never change.
pub(crate) fn title_hash(title: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(normal(title).as_bytes());
    hasher.finish()
}

/// Without differences of case, spacing and punctuation.
fn normal(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<_> = lower
        .split(|c: char| c.is_whitespace() || c.is_ascii_punctuation())
        .filter(|w| !w.is_empty())
        .collect();
    words.join(" ")
}
