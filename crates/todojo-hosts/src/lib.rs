//! Everything that ToDoJo knows about agent hosts, the programs that run coding agents.
//!
//! Each host has one folder, which exports one [`Host`] description, and one line in [`HOSTS`]. No code
//! outside that folder names the host. The folders are built from what hosts have in common:
//!
//! - [`hooks`] turns a host's event into the core's reports, and formats the answer.
//! - [`setup`] edits a host's configuration files, reversibly.
//! - [`doctor`] has the parts for checking an installation.

mod host;

pub mod doctor;
pub mod hooks;
pub mod setup;

mod claude_code;
mod codex;
mod gemini;
mod opencode;
pub mod pi;

use todojo_core::{Capabilities, HostId};

pub use host::{CallMetadata, Host, Identity, SESSION_VARIABLE, StatusFile};

/// The registry, in the order in which commands list hosts.
#[rustfmt::skip]
pub static HOSTS: &[&Host] = &[
    &codex::HOST,
    &claude_code::HOST,
    &opencode::HOST,
    &gemini::HOST,
    &pi::HOST,
];

pub fn find(id: &str) -> Option<&'static Host> {
    HOSTS.iter().copied().find(|host| host.id == id)
}

/// All that the core learns about a host. None for an MCP client that is not in the registry.
pub fn capabilities(id: &HostId) -> Option<&'static Capabilities> {
    find(id.as_str()).map(|host| &host.capabilities)
}
