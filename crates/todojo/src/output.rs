//! Standard output for commands. A reader that has gone, such as `head`, is no error.

use std::fmt::Display;
use std::io::{self, Write};

pub fn line(text: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\n").as_bytes())
}

/// Prints a value over several lines.
pub fn json(value: &serde_json::Value) -> io::Result<()> {
    json_text(&format!("{value:#}"))
}

/// Prints JSON, escaping the control characters that it leaves as they are but a terminal obeys.
pub fn json_text(text: &str) -> io::Result<()> {
    let mut escaped = String::with_capacity(text.len());
    for c in text.trim_end().chars() {
        match c {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", c as u32),
            _ => escaped.push(c),
        }
    }
    line(escaped)
}

pub fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
