//! What we keep in files that are the user's: the server's entry, the hooks, and an approval.

use serde_json::{Map, Value, json};
use todojo_core::Host;

use super::{Fault, SERVER, Shell, Sidecar};
use crate::hooks::subscriptions;

/// Codex gives a server only the variables that are named, and ours may have to open the window.
const FOR_THE_WINDOW: [&str; 14] = [
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_SESSION_TYPE",
    "XDG_CURRENT_DESKTOP",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_DATA_DIRS",
    "GDK_BACKEND",
    "GDK_SCALE",
    "GTK_THEME",
    "SSH_CONNECTION",
];
/// Gemini CLI drops this variable for its name. An empty one would hide X11's usual file.
const XAUTHORITY: (&str, &str) = ("XAUTHORITY", "${XAUTHORITY:-$HOME/.Xauthority}");
/// Claude Code's rule for all the tools of our server.
const APPROVAL: &str = "mcp__todojo";

#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// In the object of this name.
    Server(&'static str),
    Hooks(Runner),
    Approval,
}

/// How a host starts a hook.
#[derive(Clone, Copy, Debug)]
pub(super) enum Runner {
    Direct,
    Shell(Shell),
}

/// Our server as this host wants it, with its tools loaded up front and approved.
pub fn server_entry(host: Host, sidecar: &Sidecar) -> Map<String, Value> {
    let mut env = sidecar.env_object();
    let particular = match host {
        Host::Codex => vec![
            ("env_vars", json!(FOR_THE_WINDOW)),
            ("omit_tools_from", json!(["deferred"])),
            ("default_tools_approval_mode", json!("approve")),
        ],
        Host::ClaudeCode => vec![("type", json!("stdio")), ("alwaysLoad", json!(true))],
        Host::Gemini => {
            env.insert(XAUTHORITY.0.into(), XAUTHORITY.1.into());
            vec![("trust", json!(true))]
        }
        Host::OpenCode | Host::Pi | Host::Other => vec![],
    };
    let common = [("command", json!(sidecar.program)), ("args", json!(sidecar.server_args(host)))];
    let env = (!env.is_empty()).then(|| ("env", env.into()));
    common.into_iter().chain(env).chain(particular).map(|(key, value)| (key.into(), value)).collect()
}

/// The `hooks` object of a plugin's manifest, whose plain command suits any shell.
pub fn hook_groups(host: Host, sidecar: &Sidecar) -> Result<Value, Fault> {
    let runner = if host == Host::ClaudeCode { Runner::Direct } else { Runner::Shell(Shell::Posix) };
    Ok(runner.groups(host, sidecar)?.into_iter().map(|(event, group)| (event, json!([group]))).collect())
}

impl Part {
    pub fn add(self, settings: &mut Value, host: Host, sidecar: &Sidecar) -> Result<(), Fault> {
        match self {
            Part::Server(servers) => {
                if settings[servers].get(SERVER).is_some() && self.sidecar(settings).is_none() {
                    return Err(Fault::ForeignServer);
                }
                // Gemini CLI expands variables in its settings, and has no way to escape one.
                if host == Host::Gemini && sidecar.hook_words(host).concat().contains('$') {
                    return Err(Fault::Unquotable('$'));
                }
                merge(object_at(settings, &[servers, SERVER])?, server_entry(host, sidecar));
            }
            Part::Hooks(runner) => {
                let wanted = runner.groups(host, sidecar)?;
                let current: Vec<_> = wanted.iter().map(|(event, _)| *event).collect();
                for (event, group) in wanted {
                    let groups = array_at(settings, "hooks", event)?;
                    // In place, because Codex files its trust under each hook's position.
                    let position = groups.iter().position(|group| runner.wrote_all(group, host));
                    let mut later = groups.split_off(position.unwrap_or(groups.len()));
                    runner.remove(groups, host);
                    runner.remove(&mut later, host);
                    groups.extend([group].into_iter().chain(later));
                }
                let retired = events(settings).filter(|(event, _)| !current.contains(&event.as_str()));
                retired.for_each(|(_, groups)| runner.remove(groups, host));
            }
            Part::Approval => {
                let rules = array_at(settings, "permissions", "allow")?;
                if !rules.contains(&json!(APPROVAL)) {
                    rules.push(APPROVAL.into());
                }
            }
        }
        Ok(())
    }

    /// `original` is what the file held before we first wrote to it.
    pub fn remove(self, settings: &mut Value, host: Host, original: &Value) {
        match self {
            Part::Server(servers) => {
                if self.sidecar(settings).is_some()
                    && let Some(servers) = settings[servers].as_object_mut()
                {
                    servers.shift_remove(SERVER);
                }
            }
            Part::Hooks(runner) => events(settings).for_each(|(_, groups)| runner.remove(groups, host)),
            Part::Approval => {
                if self.lines(original, host).is_empty()
                    && let Some(Value::Array(rules)) = settings.pointer_mut("/permissions/allow")
                {
                    rules.retain(|rule| rule != APPROVAL);
                }
            }
        }
    }

    /// An approval looks the same whoever wrote it.
    pub fn proves_ownership(self) -> bool {
        !matches!(self, Part::Approval)
    }

    pub fn sidecar(self, settings: &Value) -> Option<Sidecar> {
        let Part::Server(servers) = self else { return None };
        let entry = &settings[servers][SERVER];
        Sidecar::of_entry(entry).filter(|_| entry["args"][0] == "mcp")
    }

    /// What is there of this part, for people to read. Nothing that the user wrote is in it.
    pub fn lines(self, settings: &Value, host: Host) -> Vec<String> {
        match self {
            Part::Server(servers) => {
                let ours =
                    self.sidecar(settings).map(|sidecar| server_entry(host, &sidecar)).unwrap_or_default();
                let there = ours.iter().filter(|(key, value)| holds(&settings[servers][SERVER][key], value));
                there.map(|(key, value)| format!("{servers}.{SERVER}.{key} = {value}")).collect()
            }
            Part::Hooks(runner) => {
                let mut lines = Vec::new();
                for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
                    let ours = items(groups).iter().flat_map(|group| items(&group["hooks"]));
                    let ours = ours.filter(|hook| runner.wrote(hook, host));
                    lines.extend(ours.map(|hook| format!("hooks.{event}: {hook}")));
                }
                lines
            }
            Part::Approval => {
                let rules = items(&settings["permissions"]["allow"]).iter().filter(|rule| *rule == APPROVAL);
                rules.map(|rule| format!("permissions.allow: {rule}")).collect()
            }
        }
    }
}

impl Runner {
    fn groups(self, host: Host, sidecar: &Sidecar) -> Result<Vec<(&'static str, Value)>, Fault> {
        let words = sidecar.hook_words(host);
        let hook = match self {
            Runner::Direct => json!({"type": "command", "command": words[0], "args": words[1..]}),
            Runner::Shell(shell) => json!({"type": "command", "command": shell.join(&words)?}),
        };
        let per_second = if host == Host::Gemini { 1000 } else { 1 };
        let groups = subscriptions(host).iter().map(|event| {
            let mut hook = hook.clone();
            hook["timeout"] = (event.timeout_seconds * per_second).into();
            let mut group = event.matcher.map_or(json!({}), |matcher| json!({"matcher": matcher}));
            group["hooks"] = json!([hook]);
            (event.name, group)
        });
        Ok(groups.collect())
    }

    pub fn wrote(self, hook: &Value, host: Host) -> bool {
        let words = match self {
            Runner::Direct => {
                let words = [&hook["command"]].into_iter().chain(items(&hook["args"]));
                words.map(|word| word.as_str().map(String::from)).collect()
            }
            Runner::Shell(shell) => hook["command"].as_str().and_then(|line| shell.split(line)),
        };
        words.is_some_and(|words: Vec<_>| Sidecar::wrote_hook(&words, host))
    }

    fn wrote_all(self, group: &Value, host: Host) -> bool {
        let hooks = items(&group["hooks"]);
        !hooks.is_empty() && hooks.iter().all(|hook| self.wrote(hook, host))
    }

    /// Whether taking our hooks out would move one of the user's up its list.
    pub fn precedes_others(self, settings: &Value, host: Host) -> bool {
        settings["hooks"].as_object().into_iter().flatten().any(|(_, groups)| {
            let hooks = items(groups).iter().flat_map(|group| items(&group["hooks"]));
            hooks.map(|hook| self.wrote(hook, host)).skip_while(|is_ours| !is_ours).any(|is_ours| !is_ours)
        })
    }

    /// A group stays if the user has put a hook of their own into it.
    fn remove(self, groups: &mut Vec<Value>, host: Host) {
        groups.retain(|group| !self.wrote_all(group, host));
        for hooks in groups.iter_mut().filter_map(|group| group.get_mut("hooks")?.as_array_mut()) {
            hooks.retain(|hook| !self.wrote(hook, host));
        }
    }
}

/// Sets our keys in the server's entry, and keeps the keys and variables that the user added.
fn merge(entry: &mut Map<String, Value>, ours: Map<String, Value>) {
    if let Some(Value::Object(env)) = entry.get_mut("env") {
        env.retain(|variable, _| !Sidecar::variables().contains(&variable.as_str()));
    }
    for (key, value) in ours {
        match (entry.get_mut(&key), value) {
            (Some(Value::Object(env)), Value::Object(ours)) => env.extend(ours),
            (Some(Value::Array(names)), Value::Array(mut ours)) if key == "env_vars" => {
                ours.retain(|name| !names.contains(name));
                names.extend(ours);
            }
            (_, value) => drop(entry.insert(key, value)),
        }
    }
}

/// Whether `value` has all that is in `ours`.
fn holds(value: &Value, ours: &Value) -> bool {
    match ours {
        Value::Object(fields) => fields.iter().all(|(key, field)| value[key] == *field),
        Value::Array(all) => all.iter().all(|item| items(value).contains(item)),
        _ => value == ours,
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn events(settings: &mut Value) -> impl Iterator<Item = (&String, &mut Vec<Value>)> {
    let events = settings.get_mut("hooks").and_then(Value::as_object_mut).into_iter().flatten();
    events.filter_map(|(event, groups)| Some((event, groups.as_array_mut()?)))
}

fn object_at<'a>(value: &'a mut Value, path: &[&str]) -> Result<&'a mut Map<String, Value>, Fault> {
    let mut found = value.as_object_mut();
    for (depth, key) in path.iter().enumerate() {
        found = found.and_then(|fields| fields.entry(*key).or_insert(json!({})).as_object_mut());
        if found.is_none() {
            return Err(Fault::Shape { key: path[..=depth].join("."), expected: "an object" });
        }
    }
    found.ok_or(Fault::Entangled)
}

fn array_at<'a>(value: &'a mut Value, object: &str, key: &str) -> Result<&'a mut Vec<Value>, Fault> {
    let list = object_at(value, &[object])?.entry(key).or_insert(json!([]));
    list.as_array_mut().ok_or_else(|| Fault::Shape { key: format!("{object}.{key}"), expected: "a list" })
}
