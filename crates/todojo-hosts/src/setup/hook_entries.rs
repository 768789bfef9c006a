//! Our hooks in the layout that most hosts share: `hooks.EVENT` lists groups, and each group lists hooks.

use serde_json::{Value, json};

use super::entry::{Entry, array_at, items};
use super::{EditError, HookShell, Sidecar};
use crate::Host;

/// One group, with one hook, for each of the host's subscriptions.
pub struct HookEntries {
    /// The shell that runs the command. None if the host takes a program and its arguments.
    pub shell: Option<HookShell>,
    /// 1 if the host counts timeouts in seconds, 1000 if in milliseconds.
    pub timeout_scale: u32,
}

impl Entry for HookEntries {
    fn add(&self, settings: &mut Value, host: &Host, sidecar: &Sidecar) -> Result<(), EditError> {
        let words = sidecar.hook_words(host);
        let mut hook = match self.shell {
            None => json!({"type": "command", "command": words[0], "args": words[1..]}),
            Some(shell) => json!({"type": "command", "command": shell.join(&words)?}),
        };
        for event in host.subscriptions {
            hook["timeout"] = (event.timeout_seconds * self.timeout_scale).into();
            let mut group = event.matcher.map_or(json!({}), |matcher| json!({"matcher": matcher}));
            group["hooks"] = json!([hook]);

            // Our group is replaced where it stands, because Codex records trust by each hook's position.
            let groups = array_at(settings, "hooks", event.name)?;
            let position = groups.iter().position(|group| self.is_our_group(group, host));
            let mut later = groups.split_off(position.unwrap_or(groups.len()));
            self.remove_from(groups, host);
            self.remove_from(&mut later, host);
            groups.extend([group].into_iter().chain(later));
        }
        let is_retired = |name: &str| host.subscriptions.iter().all(|event| event.name != name);
        events(settings)
            .filter(|(name, _)| is_retired(name))
            .for_each(|(_, groups)| self.remove_from(groups, host));
        Ok(())
    }

    fn remove(&self, settings: &mut Value, host: &Host, _: &Value) {
        events(settings).for_each(|(_, groups)| self.remove_from(groups, host));
    }

    fn lines(&self, settings: &Value, host: &Host) -> Vec<String> {
        let lines = hooks_by_event(settings).flat_map(|(event, hooks)| {
            hooks.filter(|hook| self.is_ours(hook, host)).map(move |hook| format!("hooks.{event}: {hook}"))
        });
        lines.collect()
    }

    fn as_hooks(&self) -> Option<&HookEntries> {
        Some(self)
    }
}

impl HookEntries {
    pub(super) fn is_ours(&self, hook: &Value, host: &Host) -> bool {
        let words = match self.shell {
            None => {
                let words = [&hook["command"]].into_iter().chain(items(&hook["args"]));
                words.map(|word| word.as_str().map(String::from)).collect()
            }
            Some(shell) => hook["command"].as_str().and_then(|line| shell.split(line)),
        };
        words.is_some_and(|words: Vec<_>| Sidecar::wrote_hook(&words, host))
    }

    /// Whether taking our hooks out would move one of the user's up its list.
    pub(super) fn precede_others(&self, settings: &Value, host: &Host) -> bool {
        hooks_by_event(settings).any(|(_, hooks)| {
            hooks.map(|hook| self.is_ours(hook, host)).skip_while(|is_ours| !is_ours).any(|is_ours| !is_ours)
        })
    }

    fn is_our_group(&self, group: &Value, host: &Host) -> bool {
        let hooks = items(&group["hooks"]);
        !hooks.is_empty() && hooks.iter().all(|hook| self.is_ours(hook, host))
    }

    /// A group stays if the user has put a hook of their own into it.
    fn remove_from(&self, groups: &mut Vec<Value>, host: &Host) {
        groups.retain(|group| !self.is_our_group(group, host));
        for hooks in groups.iter_mut().filter_map(|group| group.get_mut("hooks")?.as_array_mut()) {
            hooks.retain(|hook| !self.is_ours(hook, host));
        }
    }
}

fn hooks_by_event(settings: &Value) -> impl Iterator<Item = (&String, impl Iterator<Item = &Value>)> {
    let events = settings["hooks"].as_object().into_iter().flatten();
    events.map(|(event, groups)| (event, items(groups).iter().flat_map(|group| items(&group["hooks"]))))
}

fn events(settings: &mut Value) -> impl Iterator<Item = (&String, &mut Vec<Value>)> {
    let events = settings.get_mut("hooks").and_then(Value::as_object_mut).into_iter().flatten();
    events.filter_map(|(event, groups)| Some((event, groups.as_array_mut()?)))
}
