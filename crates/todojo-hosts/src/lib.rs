//! What ToDoJo knows about each agent host: how to read its events, and how to set it up.

pub mod hooks;
pub mod setup;
