//! Claude Code.

mod approval;
mod hooks;
mod status;

use serde_json::json;
use todojo_core::Capabilities;

use crate::setup::{FileContent, HookEntries, HostConfig, SKILL, ServerEntry};
use crate::{Host, Identity};

pub static HOST: Host = Host {
    id: "claude-code",
    capabilities: Capabilities {
        label: "Claude Code",
        resume_command: Some("claude --resume"),
        reports_answers: false,
        may_drop_replies: false,
        cancels_every_call: false,
    },
    client_name: "claude-code",
    server_modes: &["serve", "daemon"],
    subscriptions: hooks::SUBSCRIPTIONS,
    parse: hooks::parse,
    identity: Identity::Stamp,
    status_file: Some(status::STATUS_FILE),
    config: HostConfig {
        program: "claude",
        folder: ".claude",
        variable: "CLAUDE_CONFIG_DIR",
        moved_folder: "",
        files: &[
            ("~/.claude.json", FileContent::Shared(&[&SERVER])),
            ("settings.json", FileContent::Shared(&[&HOOKS, &approval::Approval])),
            SKILL,
            ("commands/stop-continuation.md", FileContent::Markdown(STOP_COMMAND)),
        ],
        plugin_records: &[("settings.json", "/enabledPlugins/todojo@todojo")],
        remove_plugin: "run `claude plugin uninstall todojo@todojo`",
        off_switches: &[("settings.json", "/disableAllHooks", true)],
        after_new_hooks: None,
        after_moved_hooks: None,
    },
    checks: &[],
};

const SERVER: ServerEntry = ServerEntry {
    servers: "mcpServers",
    extra: || json!({"type": "stdio", "alwaysLoad": true}),
    unquotable: None,
};
const HOOKS: HookEntries = HookEntries { shell: None, timeout_scale: 1 };
/// The command has to exist, because Claude Code runs no hook for a slash command that it does not know.
const STOP_COMMAND: &str = include_str!("../../../../plugin/claude-code/commands/stop-continuation.md");
