//! Every rule of ToDoJo, written once and without I/O: time is an argument.
//!
//! Tools, hooks, commands and windows turn their input into a change of the [`Ledger`], and draw the
//! models in [`view`].

mod ids;
mod ledger;
mod refusal;
mod time;

pub mod export;
pub mod keep_going;
pub mod plan;
pub mod reply;
pub mod session;
pub mod settings;
pub mod text;
pub mod tools;
pub mod view;

pub use ids::{Host, PlanId, SessionId, TaskId};
pub use ledger::{Activity, Call, Caller, Edit, Ledger, Response};
pub use refusal::{Code, Refusal};
pub use settings::Settings;
pub use time::{Interval, MINUTE, Millis, Now, SECOND, Spent, Timeline, Timer};
