//! What we add to a settings file that belongs to the user.

use serde_json::{Map, Value, json};

use super::{EditError, HookEntries, Sidecar};
use crate::Host;

/// One kind of entry, such as our server or our hooks. A host with its own layout implements this.
pub trait Entry: Sync {
    /// Adds it, or brings it up to date.
    fn add(&self, settings: &mut Value, host: &Host, sidecar: &Sidecar) -> Result<(), EditError>;

    /// `original` is what the file held before we first wrote to it.
    fn remove(&self, settings: &mut Value, host: &Host, original: &Value);

    /// What the settings hold of it, for people to read. It must show nothing that the user wrote.
    fn lines(&self, settings: &Value, host: &Host) -> Vec<String>;

    /// False if the user could have written the same, so that it does not show that `connect` ran.
    fn proves_ownership(&self) -> bool {
        true
    }

    /// The sidecar that it registers as the server.
    fn sidecar(&self, _settings: &Value) -> Option<Sidecar> {
        None
    }

    fn as_hooks(&self) -> Option<&HookEntries> {
        None
    }
}

/// The elements of an array. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The object at `path`, which is created if it is missing.
pub fn object_at<'a>(value: &'a mut Value, path: &[&str]) -> Result<&'a mut Map<String, Value>, EditError> {
    let mut found = value.as_object_mut();
    for (depth, key) in path.iter().enumerate() {
        found = found.and_then(|fields| fields.entry(*key).or_insert(json!({})).as_object_mut());
        if found.is_none() {
            return Err(EditError::WrongType { key: path[..=depth].join("."), expected: "an object" });
        }
    }
    found.ok_or(EditError::Entangled)
}

/// The array at `object.key`, which is created if it is missing.
pub fn array_at<'a>(value: &'a mut Value, object: &str, key: &str) -> Result<&'a mut Vec<Value>, EditError> {
    let list = object_at(value, &[object])?.entry(key).or_insert(json!([]));
    list.as_array_mut()
        .ok_or_else(|| EditError::WrongType { key: format!("{object}.{key}"), expected: "a list" })
}
