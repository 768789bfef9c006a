//! A store in a scratch folder, with a clock that the test moves.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use rusqlite::Connection;
use rusqlite::types::Value;
use todojo_core::api::Request;
use todojo_core::export::ExportFormat;
use todojo_core::session::{Event, Report};
use todojo_core::tools::Dialect;
use todojo_core::view::{Board, Overview, PlanDetail};
use todojo_core::{CallOutcome, Caller, Millis, Now, PlanId, Refusal, SessionId};
use todojo_store::{Paths, Store};

pub struct Scratch {
    pub store: Store,
    pub paths: Paths,
    elapsed: Arc<AtomicI64>,
    _folder: tempfile::TempDir,
}

pub fn session(id: &str) -> SessionId {
    SessionId::new("codex", id)
}

fn now(elapsed: &AtomicI64) -> Now {
    let steady = elapsed.load(Ordering::Relaxed);
    Now { wall: 1_800_000_000_000 + steady, steady }
}

fn open(paths: &Paths, elapsed: &Arc<AtomicI64>) -> Store {
    let elapsed = elapsed.clone();
    Store::new(paths.clone(), |_| None).with_clock(move || now(&elapsed))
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

    pub fn now(&self) -> Now {
        now(&self.elapsed)
    }

    pub fn pass(&self, duration: Millis) {
        self.elapsed.fetch_add(duration, Ordering::Relaxed);
    }

    pub fn call(
        &mut self,
        who: &str,
        tool: &str,
        arguments: serde_json::Value,
    ) -> Result<CallOutcome, Refusal> {
        self.store.call(
            &Caller { session: session(who), ..Caller::default() },
            &Dialect::Todojo.parse(tool, arguments)?,
        )
    }

    pub fn create(&mut self, who: &str, titles: &[&str]) -> PlanId {
        self.call(who, "create_task_plan", serde_json::json!({"tasks": titles})).unwrap().created.unwrap()
    }

    pub fn report(&mut self, who: &str, event: Event) -> Option<String> {
        let report = Report { takes_context: true, ..Report::new(session(who), event) };
        self.store.report(&report, &Default::default()).unwrap().context
    }

    pub fn detail(&mut self, plan: &PlanId) -> PlanDetail {
        self.store.ask(Request::Detail { plan: plan.clone() }).unwrap()
    }

    /// What `todojo show --json` prints.
    pub fn show(&mut self, plan: &PlanId) -> serde_json::Value {
        let request = Request::Export { plan: plan.clone(), format: ExportFormat::Json };
        self.store.ask::<String>(request).unwrap().parse().unwrap()
    }

    /// The ids of all plans, the newest first.
    pub fn plans(&mut self) -> Vec<PlanId> {
        self.search("", None, 999)
    }

    pub fn search(&mut self, query: &str, before: Option<&PlanId>, limit: usize) -> Vec<PlanId> {
        let request = Request::Search { query: query.into(), before: before.cloned(), limit };
        self.store
            .ask::<Vec<todojo_core::view::Summary>>(request)
            .unwrap()
            .into_iter()
            .map(|plan| plan.id)
            .collect()
    }

    pub fn overview(&mut self) -> Overview {
        self.store.ask(Request::Overview).unwrap()
    }

    pub fn board(&mut self) -> Board {
        self.overview().board
    }

    pub fn feed(&mut self, after: i64) -> Vec<serde_json::Value> {
        serde_json::from_value(self.store.ask(Request::Feed { after, limit: u32::MAX }).unwrap()).unwrap()
    }

    pub fn fork(&mut self, plan: &PlanId, at: u32) -> PlanId {
        self.store.ask(Request::Fork { plan: plan.clone(), at: Some(at) }).unwrap()
    }

    /// The first column of each row, as text, straight from the file.
    pub fn select(&self, query: &str) -> Vec<String> {
        let connection = Connection::open(&self.paths.database).unwrap();
        let mut query = connection
            .prepare(&format!("WITH found(x) AS ({query}) SELECT ifnull(CAST(x AS TEXT), 'NULL') FROM found"))
            .unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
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
