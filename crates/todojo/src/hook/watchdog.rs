//! Answers the host exactly once, and in time even if the input never ends or the disk hangs.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const LIMIT: Duration = Duration::from_millis(900);

struct Pending {
    deadline: Instant,
    /// The best answer so far. None once it has been given.
    answer: Option<Value>,
}

/// Holds the answer, and prints it and exits if the deadline passes.
#[derive(Clone)]
pub struct Watchdog(Arc<Mutex<Pending>>);

impl Watchdog {
    pub fn start() -> Self {
        // The fallback is `{}`, because Gemini CLI shows standard error to the user if a hook prints nothing.
        let pending = Pending { deadline: Instant::now() + LIMIT, answer: Some(json!({})) };
        let watchdog = Self(Arc::new(Mutex::new(pending)));
        let watching = watchdog.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(left) = watching.time_left() {
                std::thread::sleep(left);
            }
            watching.answer();
            std::process::exit(0);
        });
        watchdog
    }

    pub fn extend(&self, by: Duration) {
        self.pending().deadline += by;
    }

    /// Sets the answer that is given from now on.
    pub fn prepare(&self, answer: Value) {
        if let Some(pending) = &mut self.pending().answer {
            *pending = answer;
        }
    }

    /// Returns whether this call wrote it.
    pub fn answer(&self) -> bool {
        // The lock is held while it prints, so that the process cannot end on half a line.
        self.pending().answer.take().is_some_and(|answer| print(&answer).is_ok())
    }

    fn time_left(&self) -> Option<Duration> {
        self.pending().deadline.checked_duration_since(Instant::now())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn print(line: &Value) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}
