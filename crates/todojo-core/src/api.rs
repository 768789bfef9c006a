//! The one API: every read and action for people, as data. The store's `handle` answers it for the
//! windows, the commands, the chat card and `todojo serve`.

use derive_more::{From, TryInto};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::export::ExportFormat;
use crate::view::{EventView, Overview, PlanDetail, Row, Summary};
use crate::{Edit, Edited, Millis, PlanId, Refusal, SessionId};

/// The version of `todojo serve`'s messages. It rises when a client of the old one would be misled.
pub const PROTOCOL: u32 = 1;

/// A read or an action. `api.rs` in the core names each one's response, which is otherwise `done`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// Gets `overview`: the board and the settings.
    Overview,
    /// Gets `detail`: one plan in full.
    Detail { plan: PlanId },
    /// Gets `events`: a plan's latest history, newest first.
    Events { plan: PlanId },
    /// Gets `summaries` of the plans that hold every word and are older than `before`, newest first.
    Search { query: String, before: Option<PlanId>, limit: usize },
    /// Gets `json`: a search in the form of `todojo list --json`.
    List { query: String, limit: usize },
    /// Gets `text`.
    Export { plan: PlanId, format: ExportFormat },
    /// Gets `json`: the latest events after a value of the change counter, as `todojo events` prints them.
    Feed { after: i64, limit: u32 },
    /// Gets `session`: the one that a host calls `id`, which may be written `host:id`.
    FindSession { id: String },
    /// Gets `row`: that of the session's plan, if it has one to show.
    SessionRow { session: SessionId },
    /// Gets `edited`.
    Edit { plan: PlanId, edit: Edit },
    /// Gets `plan`: an independent copy of a version, by default the latest.
    Fork { plan: PlanId, at: Option<u32> },
    /// Erases a plan for good.
    Delete { plan: PlanId },
    /// Takes a row off the board until its agent needs the user or writes to its plan.
    Dismiss { session: SessionId, plan: Option<PlanId> },
    /// Marks a finished plan as opened, or with none every one.
    Seen { plan: Option<PlanId> },
    /// Switches keep going for one session.
    KeepGoing { session: SessionId, on: bool },
    /// Calls off the nudge that is counting down.
    CancelNudge { session: SessionId },
    /// Sets a dotted key of `config.toml`.
    SetSetting {
        key: String,
        #[cfg_attr(test, ts(type = "string | number | boolean | string[]"))]
        value: Value,
    },
}

/// The answer to a `Request` that was not refused.
#[derive(Clone, Debug, PartialEq, From, TryInto, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum Response {
    Done(()),
    Overview(Overview),
    Detail(PlanDetail),
    Events(Vec<EventView>),
    Summaries(Vec<Summary>),
    Json(#[cfg_attr(test, ts(type = "unknown"))] Value),
    Text(String),
    Session(SessionId),
    Row(Option<Row>),
    Edited(Edited),
    Plan(PlanId),
}

/// A line that `todojo serve` writes. Its client writes `{"id": 1, "request": …}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "messages are never kept in bulk")]
pub enum ServerMessage {
    /// The first line, and again if the store is replaced. `now` lets a client on another machine correct its clock.
    Hello { protocol: u32, version: String, store_id: Option<String>, now: Millis },
    /// The second line, and then one at each change.
    Overview { overview: Overview },
    /// The answer to the request with this id.
    Reply { id: u64, response: Response },
    /// The id is missing if the request's could not be read.
    Refusal { id: Option<u64>, error: Refusal },
}
