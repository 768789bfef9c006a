//! Every rule of ToDoJo, written once and without I/O: time is an argument.
//!
//! Start at [`Records`], the sessions and plans that one transaction works on. Three kinds of input
//! change them: an agent's [`Call`], a host's [`session::Report`], and a person's [`api::Request`].
//!
//! - [`plan`] and [`session`] hold the two state machines, and [`keep_going`] decides about nudges.
//! - [`tools`] reads an agent's arguments, [`reply`] words the replies, and [`outbox`] carries the user's edits.
//! - [`view`] holds the finished models that windows and commands draw.
//!
//! Nothing here knows a host by name. What hosts do differently arrives as [`Capabilities`].

mod host;
mod ids;
mod location;
mod records;
mod refusal;
mod time;

pub mod api;
pub mod export;
pub mod keep_going;
pub mod outbox;
pub mod plan;
pub mod reply;
pub mod session;
pub mod settings;
pub mod text;
pub mod tools;
pub mod view;

pub use host::{Capabilities, HostId, HostLookup};
pub use ids::{PlanId, SessionId, TaskId};
pub use location::Location;
pub use records::{Activity, Call, CallOutcome, Caller, Edit, Edited, Loaded, Records, ReportOutcome};
pub use refusal::{Code, Refusal};
pub use settings::Settings;
pub use time::{Attribution, Interval, MINUTE, Millis, Now, SECOND, Spent, Timeline, Timer};
