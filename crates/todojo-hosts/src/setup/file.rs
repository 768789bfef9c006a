//! Adds ToDoJo to the text of one file, and takes it out again. A text of None means that there is no file.

use std::path::PathBuf;

use serde_json::Value;

use super::document::{Syntax, prune};
use super::entry::Entry;
use super::{EditError, HookEntries, Sidecar};
use crate::Host;

/// Ends each file that is wholly ours.
const MARK: &str = "Written by `todojo connect`. Upgrades replace this file while it has this line.";
/// The module that our plugins share, and the line with which each imports it.
const RUNNER: &str = include_str!("../../../../plugin/hook.ts");
const RUNNER_IMPORT: &str = "import { command, hookRunner, setup } from \"../hook.ts\";\n";
/// The start of the runner's line that says how to start the sidecar, and the rest of it in the source.
const SETUP: &str = "const setup: Setup = ";
const UNSET: &str = r#"{ command: "todojo", args: [], env: {} };"#;

/// The skill that tells an agent when and how to keep a plan.
pub const SKILL: (&str, FileContent) = (
    "skills/todojo/SKILL.md",
    FileContent::Markdown(include_str!("../../../../plugin/skills/todojo/SKILL.md")),
);

/// What `connect` puts into a file.
#[derive(Clone, Copy)]
pub enum FileContent {
    /// The user's settings, with these entries of ours in them.
    Shared(&'static [&'static dyn Entry]),
    /// This TypeScript source, with the runner inlined and its setup line filled in.
    Plugin(&'static str),
    /// A text for the model. If the user has their own file there, that is kept.
    Markdown(&'static str),
}

/// One file that `connect` writes to.
#[derive(Clone)]
pub struct HostFile {
    pub path: PathBuf,
    pub(super) host: &'static Host,
    pub(super) content: FileContent,
}

impl HostFile {
    pub fn connect(&self, text: Option<&str>, sidecar: &Sidecar) -> Result<String, EditError> {
        let foreign = text.filter(|text| !text.contains(MARK));
        match (self.content, foreign) {
            (FileContent::Shared(entries), _) => {
                let text = text.unwrap_or(self.blank());
                let old = self.syntax().read(text)?;
                let mut new = old.clone();
                entries.iter().try_for_each(|entry| entry.add(&mut new, self.host, sidecar))?;
                prune(&mut new, &old, &Value::Null);
                self.syntax().write(text, &new)
            }
            (FileContent::Plugin(_), Some(_)) => Err(EditError::ForeignFile),
            (FileContent::Plugin(source), None) => {
                let setup = format!("{SETUP}{};", sidecar.plugin_setup());
                // The runner loses its exports, because a host may take every export for a plugin.
                let runner =
                    RUNNER.replace("\nexport ", "\n").replacen(&format!("{SETUP}{UNSET}"), &setup, 1);
                Ok(format!("{}\n// {MARK}\n", source.replacen(RUNNER_IMPORT, &format!("\n{runner}"), 1)))
            }
            (FileContent::Markdown(_), Some(users_own)) => Ok(users_own.into()),
            (FileContent::Markdown(source), None) => Ok(format!("{source}\n<!-- {MARK} -->\n")),
        }
    }

    /// `original` is the text from before we first wrote to the file.
    pub fn disconnect(&self, text: &str, original: Option<&str>) -> Result<Option<String>, EditError> {
        if !self.has_ours(text)? {
            return Ok(Some(text.into()));
        }
        let FileContent::Shared(entries) = self.content else { return Ok(None) };
        let syntax = self.syntax();
        let (full, was) = (syntax.read(text)?, syntax.read(original.unwrap_or_default()).unwrap_or_default());
        let mut bare = full.clone();
        entries.iter().for_each(|entry| entry.remove(&mut bare, self.host, &was));
        prune(&mut bare, &full, &was);
        let stripped = syntax.write(text, &bare)?;

        // Adding our entries may have changed the layout, for example by spreading one line over many,
        // and removing them does not undo that. So if nothing else has changed, the original is restored.
        let replayed =
            syntax.write(original.unwrap_or(self.blank()), &full).and_then(|text| syntax.write(&text, &bare));
        let untouched = bare == was && replayed.is_ok_and(|replayed| replayed == stripped);
        Ok(if untouched { original.map(Into::into) } else { Some(stripped) })
    }

    pub fn has_ours(&self, text: &str) -> Result<bool, EditError> {
        let FileContent::Shared(entries) = self.content else { return Ok(text.contains(MARK)) };
        let settings = self.syntax().read(text)?;
        Ok(entries
            .iter()
            .any(|entry| entry.proves_ownership() && !entry.lines(&settings, self.host).is_empty()))
    }

    /// Whether it also holds the user's settings.
    pub fn is_shared(&self) -> bool {
        matches!(self.content, FileContent::Shared(_))
    }

    /// The text of a settings file with nothing in it.
    pub fn blank(&self) -> &'static str {
        if self.syntax() == Syntax::Json { "{}\n" } else { "" }
    }

    /// The sidecar that this text registers as the server.
    pub fn sidecar(&self, text: &str) -> Option<Sidecar> {
        if let FileContent::Shared(entries) = self.content {
            let settings = self.syntax().read(text).ok()?;
            return entries.iter().find_map(|entry| entry.sidecar(&settings));
        }
        let setup = setup_line(text)?.strip_prefix(SETUP)?.strip_suffix(';')?;
        Sidecar::of_entry(&serde_json::from_str(setup).ok()?)
    }

    pub fn has_hooks(&self) -> bool {
        self.hooks().is_some()
    }

    /// Whether `command` is one of the hooks that `connect` writes to this file.
    pub fn knows_hook(&self, command: &str) -> bool {
        self.hooks().is_some_and(|hooks| hooks.is_ours(&serde_json::json!({"command": command}), self.host))
    }

    pub fn has_hooks_after_ours(&self, text: &str) -> bool {
        let settings = self.syntax().read(text).unwrap_or_default();
        self.hooks().is_some_and(|hooks| hooks.precede_others(&settings, self.host))
    }

    fn hooks(&self) -> Option<&'static HookEntries> {
        let FileContent::Shared(entries) = self.content else { return None };
        entries.iter().find_map(|entry| entry.as_hooks())
    }

    /// What is ours in the file, for people to read. The user's settings, and secrets, are not in it.
    pub fn lines(&self, text: &str) -> Vec<String> {
        match (self.content, self.syntax().read(text)) {
            (FileContent::Shared(entries), Ok(settings)) => {
                entries.iter().flat_map(|entry| entry.lines(&settings, self.host)).collect()
            }
            _ => setup_line(text).map(Into::into).into_iter().collect(),
        }
    }

    fn syntax(&self) -> Syntax {
        Syntax::of(&self.path)
    }
}

fn setup_line(text: &str) -> Option<&str> {
    text.lines().find(|line| line.starts_with(SETUP)).filter(|_| text.contains(MARK))
}
