//! What a window is told, and what it is shown of settings and hosts.

use serde::{Deserialize, Serialize};

use super::Board;
use crate::{HostId, PlanId, Refusal, Settings};

/// The present state of one store and its settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    pub board: Board,
    /// Why the store cannot be read.
    pub error: Option<Refusal>,
    /// The store's change counter. When it moves, an open plan or list is worth reading again.
    pub change: i64,
    pub settings: Settings,
    pub problems: Vec<Problem>,
}

/// All that a window is told whenever any of it changes: the overview, and the state of this desktop.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snapshot {
    #[serde(flatten)]
    pub overview: Overview,
    /// What does not work on this desktop, such as a shortcut that is taken.
    pub warnings: Vec<String>,
    pub start_at_login: bool,
    /// Whether the compact window is on screen. Its clock stops while it is not.
    pub compact_visible: bool,
}

/// The page that the full window shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "page", rename_all = "snake_case")]
pub enum Route {
    /// The plan that matters most.
    #[default]
    Start,
    Plan {
        plan: PlanId,
    },
    Agents,
    Settings,
}

/// A line of `config.toml` that was not used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    /// Dotted, such as `window.width`. Empty if the line could not be read at all.
    pub key: String,
    /// Names the file and the line.
    pub message: String,
}

/// One check of `todojo doctor`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub ok: bool,
    pub text: String,
    pub fix: Option<String>,
}

/// What `todojo doctor --json` lists: first ToDoJo itself, with no host, then each host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AgentReport {
    pub host: Option<HostId>,
    pub name: String,
    pub found: bool,
    pub connected: bool,
    pub findings: Vec<Finding>,
}
