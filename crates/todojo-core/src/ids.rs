//! The names of plans, tasks and sessions.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::{Code, HostId, Refusal, text};

/// A plan's id, such as `k7m2qd`.
#[derive(Clone, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanId(pub String);

/// Takes an id as models and people quote it, such as `Plan K7M2QD.`
impl From<&str> for PlanId {
    fn from(quoted: &str) -> Self {
        let lower = quoted.to_lowercase();
        let mut words = lower.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|w| !w.is_empty());
        let id = words.find(|word| !["plan", "id"].contains(word));
        Self(text::clip(id.unwrap_or(&lower), 64))
    }
}

/// A task's permanent number within its plan, written `T7`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[display("T{_0}")]
pub struct TaskId(pub u32);

/// Takes `T7`, `7`, `#7`, `task-7`, `[T7]` and `T7: Its title`, but not `T7, T8`.
impl FromStr for TaskId {
    type Err = Refusal;

    fn from_str(quoted: &str) -> Result<Self, Refusal> {
        let lower = quoted.trim().to_lowercase();
        let head = match lower.split_once(':') {
            Some((head, _title)) if head.contains(|c: char| c.is_ascii_digit()) => head,
            _ => &lower,
        };
        let words = head.split(|c: char| c.is_ascii_digit() || !c.is_alphanumeric());
        let decorated = words.into_iter().all(|word| ["", "t", "task", "id", "no", "step"].contains(&word));
        let mut numbers = head.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        match (numbers.next().map(str::parse), numbers.next()) {
            (Some(Ok(number)), None) if decorated && !head.starts_with('-') => Ok(Self(number)),
            _ => Err(Refusal::new(
                Code::BadInput,
                format!("\"{}\" is not one task id such as T3.", text::clip(quoted, 40)),
            )),
        }
    }
}

/// One conversation with one host, by the id that the host gave it. Written `host:id`.
#[derive(Clone, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[display("{host}:{id}")]
pub struct SessionId {
    pub host: HostId,
    pub id: String,
}

impl SessionId {
    pub fn new(host: &str, id: &str) -> Self {
        Self { host: HostId::new(host), id: text::clip(id, 200) }
    }

    /// The reverse of `to_string`. Text without a host belongs to none of the known ones.
    pub fn from_key(key: &str) -> Self {
        match key.split_once(':') {
            Some((host, id)) => Self::new(host, id),
            None => Self::new(HostId::default().as_str(), key),
        }
    }
}
