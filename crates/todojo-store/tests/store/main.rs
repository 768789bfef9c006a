//! The store, on real SQLite files.

mod config;
mod formats;
mod history;
mod properties;
mod scratch;
mod sessions;
mod upgrade_from_2;
