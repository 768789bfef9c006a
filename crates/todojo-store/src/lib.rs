//! Everything that ToDoJo keeps on disk: the SQLite store, settings, logs, and the files through
//! which its processes wake each other.
//!
//! A [`Store`] has two sides. People's reads and actions all go through [`Store::handle`], in `api.rs`.
//! Agents' calls and hosts' events have the methods in `agents.rs`. Either way, an operation lists the
//! rows that it needs, and `store.rs` loads them, lets the core change them, and saves the difference.
//!
//! The schema is `format/3.sql`. [`follow`] and [`doorbell`] tell a reader when to read again.

mod agents;
mod api;
mod connection;
mod failure;
mod format;
mod history;
mod load;
mod paths;
mod queue;
mod rows;
mod save;
mod sql;
mod store;

pub mod atomic;
pub mod config;
pub mod doorbell;
pub mod follow;
pub mod logging;
pub mod login_item;
pub mod processes;
pub mod system;
pub mod window;

pub use failure::io_refusal;
pub use paths::{Paths, private_file};
pub use store::Store;
