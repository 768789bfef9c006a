//! A configuration file as a value, and the smallest edit of its text that gives another value.

use std::path::Path;

use serde_json::Value;

use super::{Fault, json, toml};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Toml,
}

impl Format {
    pub fn of(path: &Path) -> Self {
        if path.extension().is_some_and(|extension| extension == "toml") {
            Format::Toml
        } else {
            Format::Json
        }
    }

    /// Always an object. A file that is empty, or only comments, is an empty one.
    pub fn read(self, text: &str) -> Result<Value, Fault> {
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        match self {
            Format::Json => json::read(body),
            Format::Toml => toml::read(body),
        }
    }

    pub fn write(self, text: &str, wanted: &Value) -> Result<String, Fault> {
        let old = self.read(text)?;
        if old == *wanted {
            return Ok(text.into());
        }
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let edited = match self {
            Format::Json => json::write(body, &old, wanted),
            Format::Toml => toml::write(body, &old, wanted),
        }?;
        // Whatever the user's layout, an edit that says anything else never reaches the disk.
        if !self.read(&edited).is_ok_and(|new| without_empties(&new) == without_empties(wanted)) {
            return Err(Fault::Entangled);
        }
        Ok(format!("{}{edited}", &text[..text.len() - body.len()]))
    }
}

/// In TOML a table may come and go with the last thing in it.
fn without_empties(value: &Value) -> Value {
    let Some(fields) = value.as_object() else { return value.clone() };
    let fields = fields.iter().map(|(key, value)| (key.clone(), without_empties(value)));
    Value::Object(fields.filter(|(_, value)| !is_empty(value)).collect())
}

/// Drops what was emptied on the way from `full` to `value`, unless the `original` had it too.
pub(super) fn prune(value: &mut Value, full: &Value, original: &Value) {
    let Some(fields) = value.as_object_mut() else { return };
    fields.retain(|key, value| {
        prune(value, &full[key], &original[key]);
        !is_empty(value) || is_empty(&full[key]) || original.get(key).is_some()
    });
}

fn is_empty(value: &Value) -> bool {
    value.as_object().is_some_and(serde_json::Map::is_empty) || value.as_array().is_some_and(Vec::is_empty)
}
