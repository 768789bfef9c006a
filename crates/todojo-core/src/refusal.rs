//! Why something was not done. A refused change changes nothing.

use serde::{Deserialize, Serialize};

/// What a caller may react to, so that nobody matches on a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadInput,
    OverLimit,
    NotFound,
    Ambiguous,
    /// The plan's state does not allow it.
    Conflict,
    /// The store, a file or the system failed.
    Unavailable,
}

/// Why a call or a request was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    /// The cause, for anyone.
    pub message: String,
    /// The tool call to make instead, for an agent.
    #[serde(skip)]
    pub instead: Option<String>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), instead: None }
    }

    pub fn instead(self, call: impl Into<String>) -> Self {
        Self { instead: Some(call.into()), ..self }
    }

    pub fn for_agent(&self) -> String {
        match &self.instead {
            Some(call) => format!("{} Call {call}.", self.message),
            None => self.message.clone(),
        }
    }
}
