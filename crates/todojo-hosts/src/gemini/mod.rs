//! Gemini CLI.

mod hooks;

use serde_json::json;
use todojo_core::Capabilities;

use crate::setup::{FileContent, HookEntries, HookShell, HostConfig, SKILL, ServerEntry};
use crate::{Host, Identity};

pub static HOST: Host = Host {
    id: "gemini",
    capabilities: Capabilities {
        label: "Gemini CLI",
        resume_command: Some("gemini --resume"),
        reports_answers: false,
        may_drop_replies: false,
        cancels_every_call: false,
    },
    client_name: "gemini-cli-mcp-client",
    server_modes: &["--acp"],
    subscriptions: hooks::SUBSCRIPTIONS,
    parse: hooks::parse,
    identity: Identity::Process,
    status_file: None,
    config: HostConfig {
        program: "gemini",
        folder: ".gemini",
        variable: "GEMINI_CLI_HOME",
        moved_folder: ".gemini",
        files: &[("settings.json", FileContent::Shared(&[&SERVER, &HOOKS])), SKILL],
        plugin_records: &[("extensions/todojo/gemini-extension.json", "/mcpServers/todojo")],
        remove_plugin: "run `gemini extensions uninstall todojo`",
        off_switches: &[
            ("settings.json", "/hooksConfig/enabled", false),
            ("mcp-server-enablement.json", "/todojo/enabled", false),
        ],
        after_new_hooks: None,
        after_moved_hooks: None,
    },
    checks: &[],
};

const SERVER: ServerEntry = ServerEntry {
    servers: "mcpServers",
    // Gemini CLI withholds `XAUTHORITY` because the name looks like a secret's, and the window needs it.
    // The default is spelled out because X11 does not fall back to its usual file on an empty value.
    extra: || json!({"env": {"XAUTHORITY": "${XAUTHORITY:-$HOME/.Xauthority}"}, "trust": true}),
    // Gemini CLI expands variables everywhere in its settings.
    unquotable: Some('$'),
};
const HOOKS: HookEntries =
    HookEntries { shell: Some(HookShell::PowerShell.on_windows()), timeout_scale: 1000 };
