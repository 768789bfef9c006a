//! Builds `ui/` with npm from a cargo build script, so that `cargo build` is the only build command.
//!
//! The app's script calls [`ui::windows`], and the sidecar's calls [`ui::card`].

pub mod ui;
