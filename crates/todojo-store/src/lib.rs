//! Everything that ToDoJo keeps on disk: the SQLite store, settings, logs, and the files through
//! which its processes wake each other.

mod connection;
mod failure;
mod format;
mod load;
mod paths;
mod queue;
mod reads;
mod save;
mod store;
mod writes;

pub mod atomic;
pub mod config;
pub mod doorbell;
pub mod logging;
pub mod login_item;
pub mod processes;
pub mod system;
pub mod window;

pub use failure::io_refusal;
pub use paths::{Paths, private_file};
pub use reads::{FeedEntry, Page};
pub use store::Store;
pub use writes::Reply;
