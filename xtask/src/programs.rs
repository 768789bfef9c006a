//! Builds `todojo` and `todojo-app`.

use std::path::PathBuf;
use std::process::Command;

use crate::shell::{root, words};

/// Cargo merges the features of all that is selected. Every task selects the same, so that each
/// dependency is compiled once, and narrows the build with `--bin`.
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
    pub fn build(self, programs: &[&str]) -> Command {
        let mut cargo = words(&format!("cargo build {EVERYTHING}"));
        if matches!(self, Self::Release) {
            cargo.arg("--release");
        }
        cargo.args(programs.iter().flat_map(|program| ["--bin", program]));
        cargo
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
