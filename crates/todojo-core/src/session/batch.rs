//! A model may ask for several tool calls at once. It reads none of their results until all have run, so
//! what we tell it beside one result is unknown to the calls that follow.

use serde::{Deserialize, Serialize};

use super::Event;
use crate::{Millis, SECOND};

/// Most hosts do not say where a batch ends. But its calls follow each other at once, and a model is slower.
const FASTEST_MODEL: Millis = SECOND;

/// The tool calls that came from the model's latest response.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Batch {
    last_result_at: Option<Millis>,
    /// The agent has asked for its plan, or has been told that a call was not applied. Its next call is
    /// taken as its answer, or else a very fast model would be turned down again and again.
    awaits_answer: bool,
}

impl Batch {
    /// Applies an event, and returns whether it shows that the model has read all that was sent to it.
    pub(crate) fn shows_reading(&mut self, event: Event, now: Millis) -> bool {
        let follows_at_once = self.last_result_at.is_some_and(|at| (0..FASTEST_MODEL).contains(&(now - at)));
        let has_read = match event {
            Event::ToolStarted | Event::Called | Event::Asked(_) => {
                std::mem::take(&mut self.awaits_answer) || !follows_at_once
            }
            Event::TurnEnded(_) => true,
            _ => false,
        };
        match event {
            Event::ToolEnded { .. } | Event::Called => {
                self.awaits_answer &= follows_at_once;
                self.last_result_at = Some(now);
            }
            Event::Prompt(_) | Event::Compacted | Event::Started { .. } | Event::TurnEnded(_) => {
                *self = Self::default()
            }
            _ => {}
        }
        has_read
    }

    pub(crate) fn await_answer(&mut self) {
        self.awaits_answer = true;
    }
}
