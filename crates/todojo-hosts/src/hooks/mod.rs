//! Reads each host's events, and words the reply to them.

mod events;

pub use events::{PATIENCE, Subscription, subscriptions};
