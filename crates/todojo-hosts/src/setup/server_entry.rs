//! Our entry among a host's MCP servers.

use serde_json::{Map, Value, json};

use super::entry::{Entry, items, object_at};
use super::{EditError, SERVER, Sidecar};
use crate::Host;

/// A server entry with `command`, `args` and `env`.
pub struct ServerEntry {
    /// The key of the object that holds the host's servers.
    pub servers: &'static str,
    /// The host's further fields, which load our tools up front and approve them.
    pub extra: fn() -> Value,
    /// A character that the host would interpret in a path, with no way to escape it.
    pub unquotable: Option<char>,
}

impl ServerEntry {
    fn fields(&self, host: &Host, sidecar: &Sidecar) -> Map<String, Value> {
        let mut fields = Map::new();
        merge(&mut fields, json!({"command": sidecar.program, "args": sidecar.server_args(host)}));
        if sidecar.env().next().is_some() {
            fields.insert("env".into(), sidecar.env_object().into());
        }
        merge(&mut fields, (self.extra)());
        fields
    }
}

impl Entry for ServerEntry {
    fn add(&self, settings: &mut Value, host: &Host, sidecar: &Sidecar) -> Result<(), EditError> {
        if settings[self.servers].get(SERVER).is_some() && self.sidecar(settings).is_none() {
            return Err(EditError::ForeignServer);
        }
        if let Some(special) = self.unquotable.filter(|c| sidecar.hook_words(host).concat().contains(*c)) {
            return Err(EditError::Unquotable(special));
        }
        let entry = object_at(settings, &[self.servers, SERVER])?;
        // A path that has moved back to its usual place must lose its variable.
        if let Some(Value::Object(env)) = entry.get_mut("env") {
            env.retain(|variable, _| !Sidecar::variables().contains(&variable.as_str()));
        }
        merge(entry, self.fields(host, sidecar).into());
        Ok(())
    }

    fn remove(&self, settings: &mut Value, _: &Host, _: &Value) {
        if self.sidecar(settings).is_some()
            && let Some(servers) = settings[self.servers].as_object_mut()
        {
            servers.shift_remove(SERVER);
        }
    }

    fn lines(&self, settings: &Value, host: &Host) -> Vec<String> {
        let ours = self.sidecar(settings).map(|sidecar| self.fields(host, &sidecar)).unwrap_or_default();
        let present =
            ours.iter().filter(|(key, value)| includes(&settings[self.servers][SERVER][key], value));
        present.map(|(key, value)| format!("{}.{SERVER}.{key} = {value}", self.servers)).collect()
    }

    fn sidecar(&self, settings: &Value) -> Option<Sidecar> {
        let entry = &settings[self.servers][SERVER];
        Sidecar::of_entry(entry).filter(|_| entry["args"][0] == "mcp")
    }
}

/// Sets the fields of `ours` in `entry`. What the user added to an object or a list stays, except in `args`.
fn merge(entry: &mut Map<String, Value>, ours: Value) {
    let Value::Object(ours) = ours else { return };
    for (key, value) in ours {
        match (entry.get_mut(&key), value) {
            (Some(Value::Object(fields)), Value::Object(ours)) => fields.extend(ours),
            (Some(Value::Array(list)), Value::Array(mut ours)) if key != "args" => {
                ours.retain(|item| !list.contains(item));
                list.extend(ours);
            }
            (_, value) => drop(entry.insert(key, value)),
        }
    }
}

/// Whether `value` has all that is in `ours`.
fn includes(value: &Value, ours: &Value) -> bool {
    match ours {
        Value::Object(fields) => fields.iter().all(|(key, field)| value[key] == *field),
        Value::Array(all) => all.iter().all(|item| items(value).contains(item)),
        _ => value == ours,
    }
}
