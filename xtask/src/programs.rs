//! Builds `todojo` and `todojo-app`.

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{Run, root, words};

/// Cargo merges the features of all that is selected. Every dev build selects the same, so that each
/// dependency is compiled once.
pub const EVERYTHING: &str = "--locked --workspace --features todojo/card";

/// Adds the programs that the benchmark compares ours with.
pub const FLOORS: &str = "--features floor-sidecar/bench,floor-window/bench";

pub const SIDECAR: &str = "todojo";
pub const APP: &str = "todojo-app";

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

impl Profile {
    pub fn build(self, programs: &[&str]) -> Result<()> {
        let run = |selection: &str, programs: &[&str]| match programs {
            [] => Ok(()),
            _ => words(&format!("cargo build {selection} --bin {}", programs.join(" --bin "))).run(),
        };
        if matches!(self, Self::Dev) {
            return run(EVERYTHING, programs);
        }
        // Apart, as `cargo install` builds them, so that the sidecar gets none of the features that Tauri asks for.
        let (windows, others): (Vec<_>, Vec<_>) =
            programs.iter().partition(|name| [APP, "floor-window"].contains(name));
        run(
            "--locked --release -p todojo -p floor-sidecar --features todojo/card,floor-sidecar/bench",
            &others,
        )?;
        run("--locked --release -p todojo-app -p floor-window --features floor-window/bench", &windows)
    }

    pub fn folder(self) -> PathBuf {
        root().join("target").join(match self {
            Self::Dev => "debug",
            Self::Release => "release",
        })
    }

    pub fn program(self, name: &str) -> PathBuf {
        self.folder().join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }
}
