//! The names of plans, tasks, hosts and sessions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal, text};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanId(pub String);

impl fmt::Display for PlanId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskId(pub u32);

impl fmt::Display for TaskId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "T{}", self.0)
    }
}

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Host {
    Codex,
    ClaudeCode,
    #[serde(rename = "opencode")]
    OpenCode,
    Gemini,
    Pi,
    /// Any other MCP client.
    #[default]
    Other,
}

impl Host {
    pub const KNOWN: [Host; 5] = [Host::Codex, Host::ClaudeCode, Host::OpenCode, Host::Gemini, Host::Pi];

    /// Its name in commands, its name for people, and what it calls itself as an MCP client.
    fn names(self) -> [&'static str; 3] {
        match self {
            Host::Codex => ["codex", "Codex", "codex-mcp-client"],
            Host::ClaudeCode => ["claude-code", "Claude Code", "claude-code"],
            Host::OpenCode => ["opencode", "OpenCode", "opencode"],
            Host::Gemini => ["gemini", "Gemini CLI", "gemini-cli-mcp-client"],
            Host::Pi => ["pi", "Pi", "pi"],
            Host::Other => ["other", "MCP client", ""],
        }
    }

    pub fn slug(self) -> &'static str {
        self.names()[0]
    }

    pub fn label(self) -> &'static str {
        self.names()[1]
    }

    pub fn of_client(name: &str) -> Host {
        Host::KNOWN.into_iter().find(|host| host.names()[2] == name).unwrap_or_default()
    }

    /// Whether it says when the user answers a prompt, so that no other event need stand for that.
    pub(crate) fn reports_answers(self) -> bool {
        matches!(self, Host::OpenCode | Host::Pi)
    }
}

impl FromStr for Host {
    type Err = Refusal;

    fn from_str(slug: &str) -> Result<Self, Refusal> {
        Host::KNOWN.into_iter().find(|host| host.slug() == slug).ok_or_else(|| {
            let known = Host::KNOWN.map(Host::slug).join(", ");
            Refusal::new(
                Code::BadInput,
                format!("Unknown host \"{}\". Choose from {known}.", text::clip(slug, 40)),
            )
        })
    }
}

/// One conversation with one host, by the id that the host gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SessionId {
    pub host: Host,
    pub id: String,
}

impl SessionId {
    pub fn new(host: Host, id: &str) -> Self {
        Self { host, id: text::clip(id, 200) }
    }

    /// The reverse of `to_string`.
    pub fn from_key(key: &str) -> Self {
        let (host, id) = key.split_once(':').unwrap_or(("", key));
        Self { host: host.parse().unwrap_or_default(), id: id.to_owned() }
    }
}

impl fmt::Display for SessionId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.host.slug(), self.id)
    }
}
