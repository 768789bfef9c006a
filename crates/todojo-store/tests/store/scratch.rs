//! A store in a scratch folder, with a clock that the test moves.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use rusqlite::Connection;
use rusqlite::types::Value;
use todojo_core::plan::Plan;
use todojo_core::tools::Dialect;
use todojo_core::{Caller, Host, Millis, Now, PlanId, Refusal, SessionId};
use todojo_store::{Paths, Reply, Store};

pub struct Scratch {
    pub store: Store,
    pub paths: Paths,
    elapsed: Arc<AtomicI64>,
    _folder: tempfile::TempDir,
}

pub fn session(id: &str) -> SessionId {
    SessionId::new(Host::Codex, id)
}

fn open(paths: &Paths, elapsed: &Arc<AtomicI64>) -> Store {
    let clock = elapsed.clone();
    Store::new(paths.clone()).with_clock(move || {
        let steady = clock.load(Ordering::Relaxed);
        Now { wall: 1_800_000_000_000 + steady, steady }
    })
}

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (paths, elapsed) = (Paths::in_folder(folder.path()), Arc::new(AtomicI64::new(0)));
        Self { store: open(&paths, &elapsed), paths, elapsed, _folder: folder }
    }

    /// As another process would have it.
    pub fn other_store(&self) -> Store {
        open(&self.paths, &self.elapsed)
    }

    pub fn pass(&self, duration: Millis) {
        self.elapsed.fetch_add(duration, Ordering::Relaxed);
    }

    pub fn call(&mut self, who: &str, tool: &str, arguments: serde_json::Value) -> Result<Reply, Refusal> {
        let dialect = if tool == "manage_todo_list" { Dialect::Copilot } else { Dialect::Todojo };
        self.store
            .call(&Caller { session: session(who), ..Caller::default() }, &dialect.parse(tool, &arguments)?)
    }

    pub fn create(&mut self, who: &str, titles: &[&str]) -> PlanId {
        self.call(who, "create_task_plan", serde_json::json!({"tasks": titles})).unwrap().created.unwrap()
    }

    pub fn plan(&mut self, id: &PlanId) -> Plan {
        self.store.plan(id).unwrap().plans.remove(id).unwrap()
    }

    pub fn sql(&self, script: &str) {
        Connection::open(&self.paths.database).unwrap().execute_batch(script).unwrap();
    }

    /// The names of the files in the folder that hold `part`.
    pub fn files(&self, part: &str) -> Vec<String> {
        let names = std::fs::read_dir(&self.paths.home)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.contains(part)).collect()
    }
}

/// Every row of every table.
pub fn contents(database: &Path) -> Vec<Vec<Value>> {
    let connection = Connection::open(database).unwrap();
    let rows = |sql: &str| -> Vec<Vec<Value>> {
        let mut query = connection.prepare(sql).unwrap();
        let columns = query.column_count();
        query
            .query_map([], |row| (0..columns).map(|column| row.get(column)).collect())
            .unwrap()
            .map(Result::unwrap)
            .collect()
    };
    let tables =
        rows("SELECT 'SELECT * FROM ' || name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
    tables
        .concat()
        .iter()
        .flat_map(|sql| if let Value::Text(sql) = sql { rows(sql) } else { Vec::new() })
        .collect()
}
