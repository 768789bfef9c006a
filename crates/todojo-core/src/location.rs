//! Where work happens.

use serde::{Deserialize, Serialize};

/// A working folder, and what git said of it at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub folder: String,
    /// The repository's main folder, which its worktrees share.
    pub repository: Option<String>,
    pub branch: Option<String>,
}

impl Location {
    pub fn new(folder: impl Into<String>) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }

    /// The last part of the folder, whichever system the path is from.
    pub fn name(&self) -> &str {
        self.folder.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(&self.folder)
    }
}
