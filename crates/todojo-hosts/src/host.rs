//! The description that each host's folder exports.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};
use todojo_core::session::{Report, Session};
use todojo_core::view::Finding;
use todojo_core::{Capabilities, HostId, Millis, SessionId};

use crate::hooks::{Parser, Subscription};
use crate::setup::{HostConfig, Installation};

/// Names the session of a server that serves only one. Any MCP client may set it.
pub const SESSION_VARIABLE: &str = "TODOJO_SESSION";

/// One agent host: all that the rest of ToDoJo needs to connect it and follow its sessions.
pub struct Host {
    /// Its name in commands and in the store. It must never change.
    pub id: &'static str,
    pub capabilities: Capabilities,
    /// What it calls itself in the MCP handshake.
    pub client_name: &'static str,
    /// Arguments that start it as a server. Its sessions are then shown in other terminals than its own.
    pub server_modes: &'static [&'static str],
    /// The events that its configuration sends to `todojo hook`. Empty if a plugin subscribes instead.
    pub subscriptions: &'static [Subscription],
    pub parse: Parser,
    pub identity: Identity,
    pub status_file: Option<StatusFile>,
    pub config: HostConfig,
    /// What `todojo doctor` checks besides the checks that every host gets.
    pub checks: &'static [fn(&Installation) -> Finding],
}

/// How the server learns which of a host's sessions makes a tool call.
#[derive(Clone, Copy)]
pub enum Identity {
    /// A hook or plugin adds `_session` to the arguments, and `_parent` for a subagent.
    Stamp,
    /// The host starts one server per session, with the session's id in this environment variable.
    Variable(&'static str),
    /// The call's `_meta` says. The function is given the client's name too, and ignores other clients' calls.
    Metadata(fn(&str, &Map<String, Value>) -> Option<CallMetadata>),
    /// One process starts both the hooks and the server, and holds one session at a time.
    Process,
}

/// What a host says about a tool call in its `_meta`.
pub struct CallMetadata {
    pub session: SessionId,
    pub parent: Option<SessionId>,
    /// The root of the session's project, which need not be where the host started the server.
    pub workspace: Option<String>,
}

/// A file in which a host notes what its hooks do not report. The server watches it.
pub struct StatusFile {
    /// Its path, given the host's folder and process id.
    pub path: fn(&Path, u32) -> PathBuf,
    /// The session that the file's content is about.
    pub session: fn(&[u8]) -> Option<SessionId>,
    /// The events that this session has missed, given the content and the time at which it was written.
    pub missed: fn(&[u8], Millis, &Session) -> Vec<Report>,
}

impl Host {
    pub fn host_id(&self) -> HostId {
        HostId::new(self.id)
    }

    /// Its name for people.
    pub fn label(&self) -> &'static str {
        self.capabilities.label
    }

    pub fn session(&self, id: &str) -> SessionId {
        SessionId::new(self.id, id)
    }
}

impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id)
    }
}

impl Serialize for Host {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Host {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::find(&String::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("unknown host"))
    }
}
