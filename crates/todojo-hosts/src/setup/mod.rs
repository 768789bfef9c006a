//! Connects and disconnects hosts, as edits from text to text. Reading and writing is the caller's.

mod document;
mod file;
mod json;
mod part;
mod place;
mod shell;
mod sidecar;
mod toml;

pub use file::File;
pub use part::{hook_groups, server_entry};
pub use place::{Place, Profile};
pub use shell::Shell;
pub use sidecar::{SERVER, Sidecar};

/// Why a file is left alone. None quotes the file, which may hold secrets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("line {line} is not valid {format} ({cause})")]
    Syntax { format: &'static str, line: usize, cause: String },
    #[error("{key} is not {expected}")]
    Shape { key: String, expected: &'static str },
    #[error("the key \"{0}\" occurs twice in one object")]
    Repeated(String),
    #[error("it has a server named todojo that `todojo connect` did not write; remove or rename that")]
    ForeignServer,
    #[error("`todojo connect` did not write it; remove or rename it")]
    ForeignFile,
    #[error("the host would misread the {0:?} in the data folder's path; set TODOJO_HOME to a plainer one")]
    Unquotable(char),
    #[error("it cannot be edited without changing other settings")]
    Entangled,
}
