//! Standard output for commands. A reader that has gone, such as `head`, is no error.

use std::fmt::Display;
use std::io::{self, Write};

pub fn line(text: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\n").as_bytes())
}

/// JSON escapes most control characters, but not all that a terminal obeys.
pub fn json_text(value: &serde_json::Value, pretty: bool) -> String {
    let text = if pretty { format!("{value:#}") } else { value.to_string() };
    let escaped =
        |c: char| if c != '\n' && c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    if text.contains(|c| ('\u{7f}'..='\u{9f}').contains(&c)) {
        text.chars().map(escaped).collect()
    } else {
        text
    }
}

pub fn json(value: &serde_json::Value) -> io::Result<()> {
    line(json_text(value, true))
}

pub fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
