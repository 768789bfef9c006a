//! The store's transactions: load a ledger, let the core change it, save the difference.

use std::collections::HashMap;
use std::time::Duration;

use todojo_core::{Ledger, MINUTE, Millis, Now, Refusal};

use crate::connection::Database;
use crate::failure::{Failure, Result};
use crate::load::Loader;
use crate::save::save;
use crate::{Paths, doorbell, format, processes, system};

/// A session whose process is unknown is taken to be gone after this much silence.
const FORGOTTEN: Millis = 24 * 60 * MINUTE;

/// Opens its file on first use, and again after any failure, so it recovers without a restart.
pub struct Store {
    paths: Paths,
    database: Option<Database>,
    patience: Duration,
    clock: Box<dyn Fn() -> Now + Send>,
}

/// An open transaction.
pub(crate) struct Transaction<'a> {
    pub stored: Loader<'a>,
    pub counter: i64,
    /// Read once the transaction has begun, so that it is never before anything stored.
    pub now: Now,
    /// Whether the doorbell should ring after the commit.
    pub changed: bool,
}

impl Transaction<'_> {
    /// What has been loaded, brought up to now.
    pub fn ledger(&self) -> Ledger {
        let mut ledger = self.stored.ledger(self.now);
        ledger.settle();
        ledger
    }

    /// As `ledger`, for anyone but a session's own host, who cannot assume that it still runs.
    pub fn checked_ledger(&self) -> Ledger {
        let mut ledger = self.ledger();
        let mut known = HashMap::new();
        ledger.vanish(|session| match &session.facts.process {
            Some(process) => {
                !*known.entry((process.pid, process.started)).or_insert_with(|| processes::is_alive(process))
            }
            None => self.now.wall - session.last_event > FORGOTTEN,
        });
        ledger
    }

    /// What a reader should see. Nothing of it is written.
    pub fn view(&self) -> Ledger {
        let mut ledger = self.checked_ledger();
        ledger.hide_silence();
        ledger
    }

    pub fn save(&mut self, ledger: &Ledger) -> Result<()> {
        self.changed |= save(&mut self.stored, ledger, self.counter)?;
        Ok(())
    }
}

impl Store {
    pub fn new(paths: Paths) -> Self {
        Self { paths, database: None, patience: Duration::from_secs(5), clock: Box::new(system::now) }
    }

    /// How long to wait for a lock. It takes effect when the file is opened.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub fn with_clock(self, clock: impl Fn() -> Now + Send + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    pub(crate) fn read<T>(&mut self, work: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T, Refusal> {
        self.with_database(|database, clock| Ok(transact(database, "BEGIN", clock, work)?.0))
    }

    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T, Refusal> {
        let (result, changed) = self.with_database(|database, clock| {
            let _turn = database.await_turn()?;
            let outcome = transact(database, "BEGIN IMMEDIATE", clock, work)?;
            // The write is safe by now, whatever comes of this.
            database
                .bound_wal()
                .unwrap_or_else(|failure| tracing::debug!("the WAL was not emptied: {failure}"));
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
        let database = self.database.take().map_or_else(|| Database::open(path, self.patience), Ok);
        let result = database.and_then(|database| work(self.database.insert(database), &self.clock));
        result.map_err(|failure| {
            if !failure.is_busy() && !matches!(failure, Failure::Refused(_)) {
                self.database.take().into_iter().for_each(Database::abandon);
            }
            failure.into_refusal(path)
        })
    }
}

/// Also returns whether anything changed.
fn transact<T>(
    database: &Database,
    begin: &str,
    clock: &dyn Fn() -> Now,
    work: impl FnOnce(&mut Transaction) -> Result<T>,
) -> Result<(T, bool)> {
    let connection = &database.connection;
    let run = |sql| connection.prepare_cached(sql)?.execute([]);
    run(begin)?;
    let attempt = || {
        let counter = format::admit(connection)?;
        let stored = Loader::new(connection, database.recent.take());
        let mut transaction = Transaction { stored, counter, now: clock(), changed: false };
        let result = work(&mut transaction)?;
        run("COMMIT")?;
        database.recent.set(transaction.stored.into_recent());
        Ok((result, transaction.changed))
    };
    attempt().inspect_err(|_| drop(run("ROLLBACK")))
}
