//! The core's rules, on a fake clock.

mod arguments;
mod authorship;
mod board;
mod delivery;
mod edits;
mod export;
mod keep_going;
mod lists;
mod sessions;
mod steering;
mod timers;
mod transitions;
mod world;
