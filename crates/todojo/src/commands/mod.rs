//! The commands that people type.

pub mod events;
pub mod keep_going;
pub mod plan;
pub mod read;
pub mod status;
pub mod task;
