//! One file of a host: its text with ToDoJo, and without. A text of None is a file that is not there.

use std::path::PathBuf;

use serde_json::Value;
use todojo_core::Host;

use super::document::{Format, prune};
use super::part::{Part, Runner};
use super::{Fault, Sidecar};

/// Ends each file that is wholly ours.
const MARK: &str = "Written by `todojo connect`. Upgrades replace this file while it has this line.";
const SETUP: &str = "const setup: Setup = ";
const UNSET: &str = r#"{ command: "todojo", args: [], env: {} };"#;

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    /// The user's settings, with these parts of ours in them.
    Shared(&'static [Part]),
    /// This source, with its setup line filled in.
    Plugin(&'static str),
    /// A text for the model. A file of the user's own takes its place.
    Markdown(&'static str),
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub(super) host: Host,
    pub(super) content: Content,
}

impl File {
    pub fn connect(&self, text: Option<&str>, sidecar: &Sidecar) -> Result<String, Fault> {
        let foreign = text.filter(|text| !text.contains(MARK));
        match (self.content, foreign) {
            (Content::Shared(parts), _) => {
                let text = text.unwrap_or(self.blank());
                let old = self.format().read(text)?;
                let mut new = old.clone();
                parts.iter().try_for_each(|part| part.add(&mut new, self.host, sidecar))?;
                prune(&mut new, &old, &Value::Null);
                self.format().write(text, &new)
            }
            (Content::Plugin(_), Some(_)) => Err(Fault::ForeignFile),
            (Content::Plugin(source), None) => {
                let setup = format!("{SETUP}{};", sidecar.plugin_setup());
                Ok(format!("{}\n// {MARK}\n", source.replacen(&format!("{SETUP}{UNSET}"), &setup, 1)))
            }
            (Content::Markdown(_), Some(users_own)) => Ok(users_own.into()),
            (Content::Markdown(source), None) => Ok(format!("{source}\n<!-- {MARK} -->\n")),
        }
    }

    /// `original` is the text from before we first wrote to the file.
    pub fn disconnect(&self, text: &str, original: Option<&str>) -> Result<Option<String>, Fault> {
        if !self.has_ours(text)? {
            return Ok(Some(text.into()));
        }
        let Content::Shared(parts) = self.content else { return Ok(None) };
        let format = self.format();
        let (full, was) = (format.read(text)?, format.read(original.unwrap_or_default()).unwrap_or_default());
        let mut bare = full.clone();
        parts.iter().for_each(|part| part.remove(&mut bare, self.host, &was));
        prune(&mut bare, &full, &was);
        let stripped = format.write(text, &bare)?;

        // Taking our parts out cannot undo what putting them in did to the layout, as to a file of
        // one line. So if nobody has changed anything else since, the original itself comes back.
        let replayed =
            format.write(original.unwrap_or(self.blank()), &full).and_then(|text| format.write(&text, &bare));
        let untouched = bare == was && replayed.is_ok_and(|replayed| replayed == stripped);
        Ok(if untouched { original.map(Into::into) } else { Some(stripped) })
    }

    pub fn has_ours(&self, text: &str) -> Result<bool, Fault> {
        let Content::Shared(parts) = self.content else { return Ok(text.contains(MARK)) };
        let settings = self.format().read(text)?;
        Ok(parts.iter().any(|part| part.proves_ownership() && !part.lines(&settings, self.host).is_empty()))
    }

    /// Whether it also holds the user's settings.
    pub fn is_shared(&self) -> bool {
        matches!(self.content, Content::Shared(_))
    }

    /// Settings with nothing in them.
    pub fn blank(&self) -> &'static str {
        if self.format() == Format::Json { "{}\n" } else { "" }
    }

    /// The sidecar that this file has the host start as its server.
    pub fn sidecar(&self, text: &str) -> Option<Sidecar> {
        if let Content::Shared(parts) = self.content {
            let settings = self.format().read(text).ok()?;
            return parts.iter().find_map(|part| part.sidecar(&settings));
        }
        let setup = setup_line(text)?.strip_prefix(SETUP)?.strip_suffix(';')?;
        Sidecar::of_entry(&serde_json::from_str(setup).ok()?)
    }

    pub fn has_hooks(&self) -> bool {
        self.runner().is_some()
    }

    /// Whether this file gets our hooks, and would know `command` as one of them.
    pub fn knows_hook(&self, command: &str) -> bool {
        self.runner().is_some_and(|runner| runner.wrote(&serde_json::json!({"command": command}), self.host))
    }

    pub fn has_hooks_after_ours(&self, text: &str) -> bool {
        let settings = self.format().read(text).unwrap_or_default();
        self.runner().is_some_and(|runner| runner.precedes_others(&settings, self.host))
    }

    fn runner(&self) -> Option<Runner> {
        let Content::Shared(parts) = self.content else { return None };
        parts.iter().find_map(|part| if let Part::Hooks(runner) = part { Some(*runner) } else { None })
    }

    /// What is ours in the file, for people to read. The user's settings, and secrets, are not in it.
    pub fn lines(&self, text: &str) -> Vec<String> {
        match (self.content, self.format().read(text)) {
            (Content::Shared(parts), Ok(settings)) => {
                parts.iter().flat_map(|part| part.lines(&settings, self.host)).collect()
            }
            _ => setup_line(text).map(Into::into).into_iter().collect(),
        }
    }

    fn format(&self) -> Format {
        Format::of(&self.path)
    }
}

fn setup_line(text: &str) -> Option<&str> {
    text.lines().find(|line| line.starts_with(SETUP)).filter(|_| text.contains(MARK))
}
