//! The one way to transact: load what an operation needs, check it, apply the change, and save it.

use std::collections::HashMap;
use std::time::Duration;

use rusqlite::{Connection, Params};
use todojo_core::outbox::Receipt;
use todojo_core::{HostLookup, MINUTE, Millis, Now, Records, Refusal, SessionId};

use crate::connection::Database;
use crate::failure::{Failure, Result};
use crate::load::{Need, load};
use crate::save::save;
use crate::{Paths, doorbell, format, processes, sql, system};

/// A session whose process is unknown is taken to be gone after this much silence.
const FORGOTTEN: Millis = 24 * 60 * MINUTE;

/// The database of one data folder. It opens its file on first use, and again after any failure, so it
/// recovers without a restart.
pub struct Store {
    paths: Paths,
    hosts: HostLookup,
    database: Option<Database>,
    lock_timeout: Duration,
    clock: Box<dyn Fn() -> Now + Send>,
    /// For the messages in the latest reply, until `confirm_written` says that it went out.
    pub(crate) receipt: Option<Receipt>,
}

/// An open transaction.
pub(crate) struct Transaction<'a> {
    pub db: &'a Connection,
    /// The change counter. Raising it wakes the readers after the commit.
    pub counter: i64,
    /// Read once the transaction has begun, so that it is never before anything stored.
    pub now: Now,
    hosts: HostLookup,
}

impl Transaction<'_> {
    /// The records as a reader should see them now. Nothing of that is written.
    pub fn view(&self, needs: &[Need]) -> Result<Records> {
        let mut records = load(self.db, needs, self.now, self.hosts)?;
        bring_up_to_now(&mut records, needs);
        records.hide_silence();
        Ok(records)
    }
}

impl Store {
    pub fn new(paths: Paths, hosts: HostLookup) -> Self {
        Self {
            paths,
            hosts,
            database: None,
            lock_timeout: Duration::from_secs(5),
            clock: Box::new(system::now),
            receipt: None,
        }
    }

    /// How long to wait for a lock. It takes effect when the file is opened.
    pub fn with_lock_timeout(self, lock_timeout: Duration) -> Self {
        Self { lock_timeout, ..self }
    }

    pub fn with_clock(self, clock: impl Fn() -> Now + Send + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    /// Tells this store from every other, for as long as its file lasts.
    pub fn id(&mut self) -> Result<String, Refusal> {
        self.read(|tx| Ok(sql::column::<String>(tx.db, "SELECT id FROM store", [])?.concat()))
    }

    /// Runs SQLite's integrity check.
    pub fn check(&mut self) -> Result<(), Refusal> {
        self.read(|tx| match sql::column::<String>(tx.db, "PRAGMA integrity_check(1)", [])?.concat() {
            verdict if verdict == "ok" => Ok(()),
            verdict => Err(Failure::Io(std::io::Error::other(format!("it is corrupt ({verdict})")))),
        })
    }

    pub(crate) fn read<T>(&mut self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T, Refusal> {
        self.transact(false, |tx| work(tx))
    }

    /// Every change to sessions and plans goes through here. After a refusal nothing is saved.
    pub(crate) fn write<T>(
        &mut self,
        needs: &[Need],
        change: impl FnOnce(&mut Records) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (result, receipt) = self.transact(true, |tx| {
            let stored = load(tx.db, needs, tx.now, tx.hosts)?;
            let mut records = stored.clone();
            bring_up_to_now(&mut records, needs);
            let result = change(&mut records)?;
            tx.counter = save(tx.db, &stored, &records, tx.counter)?;
            Ok((result, records.receipt))
        })?;
        self.receipt = receipt.or(self.receipt.take());
        Ok(result)
    }

    /// One statement that needs no rule of the core, and may reach too many rows to load.
    pub(crate) fn write_in_bulk(&mut self, statement: &str, params: impl Params) -> Result<(), Refusal> {
        self.transact(true, |tx| {
            tx.counter += i64::from(sql::run(tx.db, statement, params)? > 0);
            Ok(())
        })
    }

    fn transact<T>(
        &mut self,
        writes: bool,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T, Refusal> {
        let hosts = self.hosts;
        let (result, changed) = self.with_database(|database, clock| {
            let _turn = writes.then(|| database.await_turn()).transpose()?;
            let db = &database.connection;
            sql::run(db, if writes { "BEGIN IMMEDIATE" } else { "BEGIN" }, [])?;
            let attempt = || {
                let counter = format::admit(db)?;
                let mut transaction = Transaction { db, counter, now: clock(), hosts };
                let result = work(&mut transaction)?;
                let changed = transaction.counter != counter;
                if changed {
                    sql::run(db, "UPDATE store SET changes = ?", [transaction.counter])?;
                }
                sql::run(db, "COMMIT", []).map(|_| (result, changed))
            };
            let outcome = attempt().inspect_err(|_| drop(sql::run(db, "ROLLBACK", [])))?;
            // The write is safe by now, so a failure here must not fail it.
            if writes && let Err(failure) = database.bound_wal() {
                tracing::debug!("the WAL was not emptied: {failure}");
            }
            Ok(outcome)
        })?;
        if changed {
            doorbell::ring(&self.paths);
        }
        Ok(result)
    }

    pub(crate) fn with_database<T>(
        &mut self,
        work: impl FnOnce(&Database, &dyn Fn() -> Now) -> Result<T>,
    ) -> Result<T, Refusal> {
        let path = &self.paths.database;
        if let Some(moved) = self.database.take_if(|database| !database.is_at(path)) {
            tracing::warn!("{} was deleted or replaced; opening what is there now", path.display());
            moved.abandon();
        }
        let database = self.database.take().map_or_else(|| Database::open(path, self.lock_timeout), Ok);
        let result = database.and_then(|database| work(self.database.insert(database), &self.clock));
        result.map_err(|failure| {
            if !failure.is_busy() && !matches!(failure, Failure::Refused(_)) {
                self.database.take().into_iter().for_each(Database::abandon);
            }
            failure.into_refusal(path)
        })
    }
}

/// Accounts for what has happened without a write: time has passed, hosts have died, branches have changed.
fn bring_up_to_now(records: &mut Records, needs: &[Need]) {
    records.settle();
    let callers: Vec<_> =
        needs.iter().filter_map(|need| if let Need::Caller(id) = need { Some(*id) } else { None }).collect();
    if needs.contains(&Need::NewPlan) {
        for session in records.sessions.values_mut().filter(|session| callers.contains(&&session.id)) {
            session.facts.location = session.facts.location.take().map(|known| system::locate(&known.folder));
        }
    }

    // A subagent runs in its parent's process, so a caller proves its whole family to be alive.
    let root = |id: &SessionId| records.ancestors(id).pop().unwrap_or_else(|| id.clone());
    let living_roots: Vec<_> = callers.into_iter().map(root).collect();
    let mut alive = HashMap::new();
    let live = records.sessions.values().filter(|session| session.ended_at.is_none());
    let gone = live.filter(|session| !living_roots.contains(&root(&session.id))).filter(|session| {
        match &session.facts.process {
            Some(process) => {
                !*alive.entry((process.pid, process.started)).or_insert_with(|| processes::is_alive(process))
            }
            None => records.now.wall - session.clock.last_event > FORGOTTEN,
        }
    });
    let gone = gone.map(|session| session.id.clone()).collect();
    records.end_vanished(gone);
}
