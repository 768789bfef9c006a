//! The reads that go through history: search, a plan's events, and the feed of all changes.

use memchr::memmem::Finder;
use serde_json::Value;
use todojo_core::plan::Plan;
use todojo_core::view::EventView;
use todojo_core::{Code, PlanId, Records, Refusal, export, text};

use crate::failure::Result;
use crate::load::Need;
use crate::store::Transaction;
use crate::{rows, sql};

const EVENTS_SHOWN: u32 = 500;

/// The plans that a search found, with their sessions.
pub(crate) struct Found {
    pub records: Records,
    ids: Vec<PlanId>,
}

impl Found {
    /// The newest first.
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.ids.iter().filter_map(|id| self.records.plans.get(id))
    }
}

/// Plans older than `before` in whose id, folder or titles every word of `query` occurs.
pub(crate) fn search(tx: &Transaction, query: &str, before: Option<&PlanId>, limit: usize) -> Result<Found> {
    let query = text::clip(query, text::MAX_LINE).to_lowercase();
    let words: Vec<_> = query.split_whitespace().map(Finder::new).collect();
    let position = |id: &PlanId| -> Result<i64> {
        let found = sql::column(tx.db, "SELECT seq FROM plans WHERE id = ?", [&id.0])?.pop();
        Ok(found.ok_or_else(|| Refusal::new(Code::NotFound, format!("There is no plan {id}.")))?)
    };
    let before = before.map(position).transpose()?;
    let mut scan = tx.db.prepare_cached("SELECT text, seq FROM search WHERE seq < ? ORDER BY seq DESC")?;
    let mut rows = scan.query([before.unwrap_or(i64::MAX)])?;
    let mut ids = Vec::new();
    while ids.len() < limit
        && let Some(row) = rows.next()?
    {
        let text = row.get_ref(0)?.as_bytes().unwrap_or_default();
        if words.iter().all(|word| word.find(text).is_some()) {
            let id = sql::column(tx.db, "SELECT id FROM plans WHERE seq = ?", [row.get::<_, i64>(1)?])?;
            ids.extend(id.into_iter().map(PlanId));
        }
    }
    Ok(Found { records: tx.view(&ids.iter().map(Need::Plan).collect::<Vec<_>>())?, ids })
}

/// A plan's latest history, newest first.
pub(crate) fn events(tx: &Transaction, id: &PlanId) -> Result<Vec<EventView>> {
    tx.view(&[Need::Plan(id)])?.plan(id)?;
    let latest =
        |select, order| format!("{select} WHERE plan = ? ORDER BY {order} DESC LIMIT {EVENTS_SHOWN}");
    let mut revisions = sql::each(tx.db, &latest(rows::REVISION, "version"), [&id.0], rows::revision)?;
    let mut activity = sql::each(tx.db, &latest(rows::ACTIVITY, "seq"), [&id.0], rows::activity)?;
    revisions.reverse();
    activity.reverse();
    Ok(EventView::merge(&revisions, &activity))
}

/// The latest `limit` revisions and session events after a value of the change counter, oldest first.
pub(crate) fn feed(tx: &Transaction, after: i64, limit: u32) -> Result<Vec<Value>> {
    let latest = |select, order| format!("{select} WHERE change > ? ORDER BY {order} DESC LIMIT ?");
    let mut entries = sql::each(tx.db, &latest(rows::REVISION, "change"), (after, limit), |row| {
        Ok(export::revision(row.get("change")?, &rows::revision(row)?))
    })?;
    entries.extend(sql::each(tx.db, &latest(rows::ACTIVITY, "seq"), (after, limit), |row| {
        Ok(export::activity(row.get("change")?, &rows::activity(row)?))
    })?);
    entries.sort_by_cached_key(|entry| entry["change"].as_i64());
    Ok(entries.split_off(entries.len().saturating_sub(limit as usize)))
}
