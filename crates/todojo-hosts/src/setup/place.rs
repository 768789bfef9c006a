//! What differs between hosts, as data, and where one installation of a host keeps its files.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use todojo_core::Host;

use super::Shell;
use super::document::Format;
use super::file::{Content, File};
use super::part::{Part, Runner};

pub struct Profile {
    pub host: Host,
    pub program: &'static str,
    /// The variable that moves its folder, and the way from that variable's value to the folder.
    variable: (&'static str, &'static [&'static str]),
    /// The way from the user's home to its folder.
    usual: &'static [&'static str],
    /// Within its folder, but for the one that is named `BESIDE`.
    files: &'static [(&'static str, Content)],
    /// Where its own plugin command notes our plugin: a file, and a JSON pointer into that.
    plugin_notes: &'static [(&'static str, &'static str)],
    pub remove_plugin: &'static str,
    /// Settings that keep ToDoJo from working: a file, a JSON pointer, and the value that does so.
    switches: &'static [(&'static str, &'static str, bool)],
    /// What only the user can do for hooks that are new or changed.
    pub after_new_hooks: Option<&'static str>,
}

/// Claude Code keeps its servers beside its folder, unless the folder was moved.
const BESIDE: &str = ".claude.json";
const SKILL: (&str, Content) =
    ("skills/todojo/SKILL.md", Content::Markdown(include_str!("../../../../plugin/skills/todojo/SKILL.md")));
/// Claude Code runs no hook for a slash command that it does not know.
const STOP_COMMAND: (&str, Content) = (
    "commands/stop-continuation.md",
    Content::Markdown(include_str!("../../../../plugin/claude-code/commands/stop-continuation.md")),
);

const fn shell(on_windows: Shell) -> Runner {
    Runner::Shell(if cfg!(windows) { on_windows } else { Shell::Posix })
}

const PROFILES: &[Profile] = &[
    Profile {
        host: Host::Codex,
        program: "codex",
        variable: ("CODEX_HOME", &[]),
        usual: &[".codex"],
        files: &[
            ("config.toml", Content::Shared(&[Part::Server("mcp_servers")])),
            ("hooks.json", Content::Shared(&[Part::Hooks(shell(Shell::CmdOrPowerShell))])),
            SKILL,
        ],
        plugin_notes: &[("config.toml", "/plugins/todojo@todojo/enabled")],
        remove_plugin: "run `codex plugin remove todojo@todojo`",
        switches: &[
            ("config.toml", "/mcp_servers/todojo/enabled", false),
            ("config.toml", "/features/hooks", false),
        ],
        after_new_hooks: Some("Start Codex and trust ToDoJo's hooks when it asks, or later with /hooks."),
    },
    Profile {
        host: Host::ClaudeCode,
        program: "claude",
        variable: ("CLAUDE_CONFIG_DIR", &[]),
        usual: &[".claude"],
        files: &[
            (BESIDE, Content::Shared(&[Part::Server("mcpServers")])),
            ("settings.json", Content::Shared(&[Part::Hooks(Runner::Direct), Part::Approval])),
            SKILL,
            STOP_COMMAND,
        ],
        plugin_notes: &[("settings.json", "/enabledPlugins/todojo@todojo")],
        remove_plugin: "run `claude plugin uninstall todojo@todojo`",
        switches: &[("settings.json", "/disableAllHooks", true)],
        after_new_hooks: None,
    },
    Profile {
        host: Host::OpenCode,
        program: "opencode",
        variable: ("XDG_CONFIG_HOME", &["opencode"]),
        usual: &[".config", "opencode"],
        files: &[
            ("plugins/todojo.ts", Content::Plugin(include_str!("../../../../plugin/opencode/todojo.ts"))),
            SKILL,
        ],
        plugin_notes: &[("opencode.json", "/plugin"), ("opencode.jsonc", "/plugin")],
        remove_plugin: "take it out of \"plugin\" in opencode.json",
        switches: &[
            ("opencode.json", "/mcp/todojo/enabled", false),
            ("opencode.jsonc", "/mcp/todojo/enabled", false),
        ],
        after_new_hooks: None,
    },
    Profile {
        host: Host::Gemini,
        program: "gemini",
        variable: ("GEMINI_CLI_HOME", &[".gemini"]),
        usual: &[".gemini"],
        files: &[
            (
                "settings.json",
                Content::Shared(&[Part::Server("mcpServers"), Part::Hooks(shell(Shell::PowerShell))]),
            ),
            SKILL,
        ],
        plugin_notes: &[("extensions/todojo/gemini-extension.json", "/mcpServers/todojo")],
        remove_plugin: "run `gemini extensions uninstall todojo`",
        switches: &[
            ("settings.json", "/hooksConfig/enabled", false),
            ("mcp-server-enablement.json", "/todojo/enabled", false),
        ],
        after_new_hooks: None,
    },
    Profile {
        host: Host::Pi,
        program: "pi",
        variable: ("PI_CODING_AGENT_DIR", &[]),
        usual: &[".pi", "agent"],
        files: &[
            ("extensions/todojo.ts", Content::Plugin(include_str!("../../../../plugin/pi/todojo.ts"))),
            SKILL,
        ],
        plugin_notes: &[("settings.json", "/packages")],
        remove_plugin: "run `pi remove` with the folder that `pi list` shows",
        switches: &[("mcp.json", "/mcpServers/todojo/enabled", false)],
        after_new_hooks: None,
    },
];

impl Profile {
    pub fn all() -> &'static [Profile] {
        PROFILES
    }

    pub fn of(host: Host) -> Option<&'static Profile> {
        PROFILES.iter().find(|profile| profile.host == host)
    }

    pub fn variable(&self) -> &'static str {
        self.variable.0
    }

    /// `moved` is the value of its variable, if that is set.
    pub fn place(&self, home: &Path, moved: Option<&Path>) -> Place {
        let (base, way) = moved.map_or((home, self.usual), |moved| (moved, self.variable.1));
        let mut folder = base.to_owned();
        folder.extend(way);
        Place { host: self.host, base: base.into(), folder }
    }
}

/// One installation of a host. A user may have several, such as one for work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub host: Host,
    /// The user's home, or where the host's variable points.
    base: PathBuf,
    pub folder: PathBuf,
}

impl Place {
    pub fn files(&self) -> Vec<File> {
        let files = Profile::of(self.host).into_iter().flat_map(|profile| profile.files);
        files
            .map(|(name, content)| File { host: self.host, path: self.path(name), content: *content })
            .collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        let mut path = if name == BESIDE { self.base.clone() } else { self.folder.clone() };
        path.extend(name.split('/'));
        path
    }

    /// Whether the host's own plugin command has installed ToDoJo. `read` gives a file's text.
    pub fn has_plugin(&self, read: impl Fn(&Path) -> Option<String>) -> bool {
        // OpenCode and Pi list folders, so each one's manifest is asked for its name.
        let is_our_package = |entry: &serde_json::Value| {
            let folder = entry.as_str().or_else(|| entry["source"].as_str()).unwrap_or_default();
            let manifest = self.folder.join(folder.trim_start_matches("file://")).join("package.json");
            setting(&manifest, "/name", &read).is_some_and(|name| {
                name == super::SERVER || name == format!("{}-{}", super::SERVER, self.host.slug())
            })
        };
        let notes = Profile::of(self.host).into_iter().flat_map(|profile| profile.plugin_notes);
        notes.filter_map(|(name, pointer)| setting(&self.path(name), pointer, &read)).any(|note| match note {
            serde_json::Value::Array(entries) => entries.iter().any(is_our_package),
            note => note != false,
        })
    }

    /// The settings that switch our server or hooks off, each as its file and `key = value`.
    pub fn switched_off(&self, read: impl Fn(&Path) -> Option<String>) -> Vec<(PathBuf, String)> {
        let switches = Profile::of(self.host).into_iter().flat_map(|profile| profile.switches);
        switches
            .filter(|(name, pointer, off)| setting(&self.path(name), pointer, &read) == Some((*off).into()))
            .map(|(name, pointer, off)| {
                (self.path(name), format!("{} = {off}", pointer[1..].replace('/', ".")))
            })
            .collect()
    }
}

fn setting(path: &Path, pointer: &str, read: impl Fn(&Path) -> Option<String>) -> Option<serde_json::Value> {
    Format::of(path).read(&read(path)?).ok()?.pointer(pointer).cloned()
}
