//! Turns what went wrong with the database into words that name the cause and the remedy.

use std::io;
use std::path::Path;

use rusqlite::ErrorCode;
use todojo_core::{Code, Refusal};

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Says nothing of the value, which may be the user's text.
    #[error("it holds a value that cannot be read")]
    Json(#[from] serde_json::Error),
    #[error("it holds a value that cannot be read")]
    Unreadable,
    #[error("it is not a ToDoJo database. It was left as it is; move it away, or set TODOJO_DB_PATH")]
    Foreign,
    #[error("it or its folder is read-only or cannot be opened. Check the permissions and try again")]
    ReadOnly,
    #[error("another program holds it locked. Nothing was changed; try again")]
    Busy,
    #[error(
        "it has format {0}, from a newer ToDoJo. It was left as it is; upgrade ToDoJo and restart the agent"
    )]
    Newer(u32),
    #[error("it could not be upgraded, and was left as it is: {0}")]
    Upgrade(String),
}

impl Failure {
    pub fn is_busy(&self) -> bool {
        matches!(self, Failure::Busy) || self.code() == Some(ErrorCode::DatabaseBusy)
    }

    fn code(&self) -> Option<ErrorCode> {
        if let Failure::Sqlite(error) = self { error.sqlite_error_code() } else { None }
    }

    pub fn cause(&self) -> String {
        match self.code() {
            Some(ErrorCode::DatabaseBusy) => Failure::Busy.to_string(),
            Some(ErrorCode::DiskFull) => {
                "the disk is full. Nothing was changed; free some space and try again".into()
            }
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                Failure::ReadOnly.to_string()
            }
            Some(ErrorCode::SystemIoFailure) => {
                "the disk failed to read or write, and may be full. Try again".into()
            }
            Some(ErrorCode::NotADatabase) => Failure::Foreign.to_string(),
            Some(ErrorCode::DatabaseCorrupt) => {
                "it is corrupt. It was left as it is; restore a backup, or move it away to start afresh"
                    .into()
            }
            _ => self.to_string(),
        }
    }

    pub fn into_refusal(self, database: &Path) -> Refusal {
        match self {
            Failure::Refused(refusal) => refusal,
            failure => {
                let message =
                    format!("ToDoJo cannot use its store {}: {}.", database.display(), failure.cause());
                Refusal::new(Code::Unavailable, message)
            }
        }
    }
}

/// "Cannot `action` `path`: the cause."
pub fn io_refusal(action: &str, path: &Path, cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::Unavailable, format!("Cannot {action} {}: {cause}.", path.display()))
}
