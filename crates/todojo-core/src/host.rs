//! All that the core knows of an agent host: its id, and what it can do.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// A host's name in commands and in the store. Any text will do, as a later release may know more hosts.
#[derive(Clone, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HostId(pub String);

impl HostId {
    pub fn new(id: &str) -> Self {
        Self(crate::text::clip(id, 40))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Stands for every MCP client that is none of the known hosts.
impl Default for HostId {
    fn default() -> Self {
        Self::new("other")
    }
}

/// The ways in which a host differs that a rule or a view depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    /// Its name for people.
    pub label: &'static str,
    /// The command that reopens a session when the session's id is appended.
    pub resume_command: Option<&'static str>,
    /// It reports when the user answers a dialog. Otherwise its next event has to stand for the answer.
    pub reports_answers: bool,
    /// A tool's reply may never reach the model, so the user's edits go out through hooks instead.
    pub may_drop_replies: bool,
    /// It sends MCP's cancellation also after a call has been answered, so that shows no lost reply.
    pub cancels_every_call: bool,
}

/// Finds a host's capabilities, if this release knows the host.
pub type HostLookup = fn(&HostId) -> Option<&'static Capabilities>;
