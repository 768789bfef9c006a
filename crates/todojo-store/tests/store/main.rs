//! The store, on real SQLite files.

mod config;
mod formats;
mod history;
mod properties;
mod scratch;
