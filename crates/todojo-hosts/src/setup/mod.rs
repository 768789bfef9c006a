//! Connects and disconnects hosts, as edits from one text to another. The caller writes the files.

mod document;
mod file;
mod hook_entries;
mod installation;
mod json;
mod server_entry;
mod shell;
mod sidecar;
mod toml;

pub(crate) mod entry;

pub use file::HostFile;
pub(crate) use file::{FileContent, SKILL};
pub(crate) use hook_entries::HookEntries;
pub use installation::{HostConfig, Installation};
pub(crate) use server_entry::ServerEntry;
pub use shell::HookShell;
pub use sidecar::{SERVER, Sidecar};

/// Why a file is left alone. No message quotes the file, which may hold secrets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("line {line} is not valid {format} ({cause})")]
    Syntax { format: &'static str, line: usize, cause: String },
    #[error("{key} is not {expected}")]
    WrongType { key: String, expected: &'static str },
    #[error("the key \"{0}\" occurs twice in one object")]
    RepeatedKey(String),
    #[error("it has a server named todojo that `todojo connect` did not write; remove or rename that")]
    ForeignServer,
    #[error("`todojo connect` did not write it; remove or rename it")]
    ForeignFile,
    #[error("the host would misread the {0:?} in the data folder's path; set TODOJO_HOME to a plainer one")]
    Unquotable(char),
    #[error("it cannot be edited without changing other settings")]
    Entangled,
}
