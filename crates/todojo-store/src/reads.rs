//! Every question to the store. None of them writes.

use memchr::memmem::Finder;
use todojo_core::plan::{Plan, Revision};
use todojo_core::session::Session;
use todojo_core::settings::millis;
use todojo_core::view::{Board, EventView, PlanDetail, Summary};
use todojo_core::{Activity, Code, Host, Ledger, MINUTE, Millis, PlanId, Refusal, SessionId, Settings, text};

use crate::Store;
use crate::failure::{Failure, Result};
use crate::load::{Loader, activity, revision};

/// Besides the plans of live sessions. Older ones come into view as these are dismissed.
const UNFINISHED_SHOWN: u32 = 50;
const EVENTS_SHOWN: u32 = 500;

/// Some plans, newest first, with their sessions.
pub struct Page {
    pub ledger: Ledger,
    ids: Vec<PlanId>,
}

impl Page {
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.ids.iter().filter_map(|id| self.ledger.plans.get(id))
    }

    pub fn summaries(&self) -> Vec<Summary> {
        self.plans().map(|plan| Summary::new(&self.ledger, plan)).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum FeedEntry {
    Revision(Revision),
    Activity(Activity),
}

impl Store {
    /// Rises with every change, so an equal value means that only time has passed.
    pub fn change_counter(&mut self) -> Result<i64, Refusal> {
        self.read(|tx| Ok(tx.counter))
    }

    pub fn board(&mut self, settings: &Settings) -> Result<Board, Refusal> {
        self.read(|tx| {
            let stored = &mut tx.stored;
            stored.sessions_from("SELECT key FROM sessions WHERE live", [])?;
            let unfinished =
                "SELECT id FROM plans WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL
                              ORDER BY seq DESC LIMIT ?1";
            stored.plans_from(unfinished, [UNFINISHED_SHOWN])?;
            let recent = tx.now.wall - millis(settings.window.hide_delay_seconds).max(MINUTE);
            stored.plans_from(
                "SELECT id FROM plans WHERE unseen_since > ?1 ORDER BY unseen_since DESC LIMIT 50",
                [recent],
            )?;
            let unseen = stored.column(
                "SELECT count(*) FROM (SELECT 1 FROM plans WHERE unseen_since IS NOT NULL LIMIT 100)",
                [],
            )?;
            Ok(Board::new(&tx.view(), unseen[0], settings))
        })
    }

    /// A ledger that holds the plan and its session.
    pub fn plan(&mut self, id: &PlanId) -> Result<Ledger, Refusal> {
        let ledger = self.read(|tx| tx.stored.plan(id).map(|()| tx.view()))?;
        ledger.plan(id)?;
        Ok(ledger)
    }

    pub fn detail(&mut self, id: &PlanId, settings: &Settings) -> Result<PlanDetail, Refusal> {
        let ledger = self.plan(id)?;
        Ok(PlanDetail::new(&ledger, ledger.plan(id)?, settings))
    }

    /// A ledger that holds the session, if there is one, and its current plan.
    pub fn session(&mut self, id: &SessionId) -> Result<Ledger, Refusal> {
        self.read(|tx| tx.stored.session(id).map(|()| tx.view()))
    }

    /// The session that a host calls `id`. It may be written `host:id`.
    pub fn find_session(&mut self, id: &str) -> Result<SessionId, Refusal> {
        let hosts = Host::KNOWN.into_iter().chain([Host::Other]);
        let candidates: Vec<_> =
            hosts.map(|host| SessionId::new(host, id)).chain([SessionId::from_key(id)]).collect();
        let known = self.read(|tx| {
            let exists = |id: &SessionId| {
                tx.stored.column::<String>("SELECT key FROM sessions WHERE key = ?1", [id.to_string()])
            };
            candidates.iter().map(exists).collect::<Result<Vec<_>>>()
        })?;
        let mut known = known.concat();
        known.dedup();
        match &known[..] {
            [only] => Ok(SessionId::from_key(only)),
            [] => {
                Err(Refusal::new(Code::NotFound, format!("There is no session \"{}\".", text::clip(id, 80))))
            }
            several => Err(Refusal::new(Code::Ambiguous, format!("That could be {}.", several.join(" or ")))),
        }
    }

    /// The live session that hooks last reported from a host's process, leaving out subagents.
    pub fn session_of_process(&mut self, host: Host, pid: u32) -> Result<Option<Session>, Refusal> {
        self.read(|tx| {
            let sql = "SELECT key FROM sessions WHERE live AND state ->> '$.facts.process.pid' = ?1";
            tx.stored.sessions_from(sql, [pid])?;
            let sessions = tx.ledger().sessions.into_values();
            let own = sessions.filter(|session| {
                session.id.host == host && session.parent.is_none() && session.ended_at.is_none()
            });
            Ok(own.filter(|session| session.last_hook.is_some()).max_by_key(|session| session.last_hook))
        })
    }

    /// When a hook of this host last ran.
    pub fn last_hook(&mut self, host: Host) -> Result<Option<Millis>, Refusal> {
        let sql =
            "SELECT max(state ->> '$.last_hook') FROM sessions WHERE key > ?1 || ':' AND key < ?1 || ';'";
        self.read(|tx| Ok(tx.stored.column(sql, [host.slug()])?[0]))
    }

    /// Plans older than `before` in whose id, folder or titles every word of `query` occurs.
    pub fn search(&mut self, query: &str, before: Option<&PlanId>, limit: usize) -> Result<Page, Refusal> {
        let query = text::clip(query, text::MAX_LINE).to_lowercase();
        let words: Vec<_> = query.split_whitespace().map(Finder::new).collect();
        self.read(|tx| {
            let before = before
                .map(|id| tx.stored.column::<i64>("SELECT seq FROM plans WHERE id = ?1", [&id.0]))
                .transpose()?;
            let before = before.and_then(|rows| rows.first().copied()).unwrap_or(i64::MAX);
            let mut ids = Vec::new();
            for row in matching_rows(&tx.stored, &words, before, limit)? {
                ids.extend(tx.stored.plans_from("SELECT id FROM plans WHERE seq = ?1", [row])?);
            }
            Ok(Page { ledger: tx.view(), ids })
        })
    }

    /// A plan's latest history, newest first.
    pub fn events(&mut self, id: &PlanId) -> Result<Vec<EventView>, Refusal> {
        self.read(|tx| {
            tx.stored.plan(id)?;
            let version = tx.ledger().plan(id)?.version;
            let revisions = tx.stored.revisions(id, version.saturating_sub(EVENTS_SHOWN))?;
            let sql = "SELECT * FROM (SELECT at, session, plan, kind, reason, text, seq FROM activity WHERE plan = ?1
                       ORDER BY seq DESC LIMIT ?2) ORDER BY seq";
            Ok(EventView::merge(&revisions, &tx.stored.each(sql, (&id.0, EVENTS_SHOWN), activity)?))
        })
    }

    /// The latest `limit` revisions and session events after a value of the change counter, oldest first.
    pub fn feed(&mut self, after: i64, limit: u32) -> Result<Vec<(i64, FeedEntry)>, Refusal> {
        self.read(|tx| {
            let sql = "SELECT revisions.version, at, actor, changes, change, id FROM revisions JOIN plans ON seq = plan
                       WHERE change > ?1 ORDER BY change DESC LIMIT ?2";
            let mut entries = tx.stored.each(sql, (after, limit), |row| {
                Ok((row.get(4)?, FeedEntry::Revision(revision(PlanId(row.get(5)?), row)?)))
            })?;
            let sql = "SELECT at, session, plan, kind, reason, text, change FROM activity WHERE change > ?1
                       ORDER BY seq DESC LIMIT ?2";
            entries.extend(tx.stored.each(sql, (after, limit), |row| Ok((row.get(6)?, FeedEntry::Activity(activity(row)?))))?);
            entries.sort_by_key(|(change, _)| *change);
            Ok(entries.split_off(entries.len().saturating_sub(limit as usize)))
        })
    }

    /// Runs SQLite's integrity check.
    pub fn check(&mut self) -> Result<(), Refusal> {
        self.read(|tx| match tx.stored.column::<String>("PRAGMA integrity_check(1)", [])?.concat() {
            verdict if verdict == "ok" => Ok(()),
            verdict => Err(Failure::Io(std::io::Error::other(format!("it is corrupt ({verdict})")))),
        })
    }
}

fn matching_rows(stored: &Loader, words: &[Finder], before: i64, limit: usize) -> Result<Vec<i64>> {
    let mut query = stored
        .connection
        .prepare_cached("SELECT text, plan FROM search WHERE plan < ?1 ORDER BY plan DESC")?;
    let mut rows = query.query([before])?;
    let mut found = Vec::new();
    while found.len() < limit
        && let Some(row) = rows.next()?
    {
        let text = row.get_ref(0)?.as_bytes().map_err(rusqlite::Error::from)?;
        if words.iter().all(|word| word.find(text).is_some()) {
            found.push(row.get(1)?);
        }
    }
    Ok(found)
}
