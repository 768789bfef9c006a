//! A configuration file as a value, and the smallest edit of its text that gives another value.

use std::path::Path;

use serde_json::Value;

use super::{EditError, json, toml};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The language of a configuration file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Json,
    Toml,
}

impl Syntax {
    pub fn of(path: &Path) -> Self {
        if path.extension().is_some_and(|extension| extension == "toml") {
            Syntax::Toml
        } else {
            Syntax::Json
        }
    }

    /// Always an object. A file that is empty, or only comments, is an empty one.
    pub fn read(self, text: &str) -> Result<Value, EditError> {
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        match self {
            Syntax::Json => json::read(body),
            Syntax::Toml => toml::read(body),
        }
    }

    pub fn write(self, text: &str, wanted: &Value) -> Result<String, EditError> {
        let old = self.read(text)?;
        if old == *wanted {
            return Ok(text.into());
        }
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let edited = match self {
            Syntax::Json => json::write(body, &old, wanted),
            Syntax::Toml => toml::write(body, &old, wanted),
        }?;
        // The result is parsed again, so that an unusual layout cannot make us write something unintended.
        if !self.read(&edited).is_ok_and(|new| without_empties(&new) == without_empties(wanted)) {
            return Err(EditError::Entangled);
        }
        Ok(format!("{}{edited}", &text[..text.len() - body.len()]))
    }
}

/// Empty tables are ignored in the comparison, since an implicit TOML table vanishes with its last key.
fn without_empties(value: &Value) -> Value {
    let Some(fields) = value.as_object() else { return value.clone() };
    let fields = fields.iter().map(|(key, value)| (key.clone(), without_empties(value)));
    Value::Object(fields.filter(|(_, value)| !is_empty(value)).collect())
}

/// Removes the objects and lists that have content in `full` and none in `value`, unless `original` has them.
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
