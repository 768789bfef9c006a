//! The manifests in `plugin/` say what `connect` writes. A stale one is rewritten, and fails once.
// On Windows, `connect` quotes its commands for other shells than the manifests do.
#![cfg(unix)]

use std::path::Path;

use serde_json::{Value, json};
use todojo_hosts::setup::{Installation, SERVER, Sidecar};

const DESCRIPTION: &str = "Shows the agent's plan live in ToDoJo";

/// What `connect` writes under one of these keys, in whichever of the host's files has it.
fn written(host: &str, keys: &[&str]) -> Value {
    let on_the_path = Sidecar { program: "todojo".into(), ..Sidecar::default() };
    let files = Installation::new(todojo_hosts::find(host).unwrap(), Path::new("/home"), None).files();
    let mut found = files.iter().filter(|file| file.is_shared()).filter_map(|file| {
        let text = file.connect(None, &on_the_path).unwrap();
        let settings: Value =
            serde_json::from_str(&text).or_else(|_| toml_edit::de::from_str(&text)).unwrap();
        keys.iter().find_map(|key| settings.get(key).cloned())
    });
    found.next().unwrap()
}

fn manifests() -> Vec<(&'static str, Value)> {
    let servers = |host| written(host, &["mcpServers", "mcp_servers"]);
    let hooks = |host| json!({"hooks": written(host, &["hooks"])});
    let plugin = |more: Value| {
        let mut manifest =
            json!({"name": SERVER, "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION});
        manifest.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        manifest
    };
    // Gemini CLI does not let an extension approve its own tools.
    let mut gemini_servers = servers("gemini");
    gemini_servers[SERVER].as_object_mut().unwrap().shift_remove("trust");
    let author = json!({"name": "ToDoJo"});
    vec![
        (
            ".agents/plugins/marketplace.json",
            json!({"name": SERVER, "plugins": [{"name": SERVER, "source": {"source": "local", "path": "./"}}]}),
        ),
        (
            ".codex-plugin/plugin.json",
            plugin(
                json!({"skills": "./skills", "mcpServers": "./codex/mcp.json", "hooks": "./codex/hooks.json"}),
            ),
        ),
        ("codex/mcp.json", json!({"mcpServers": servers("codex")})),
        ("codex/hooks.json", hooks("codex")),
        (
            ".claude-plugin/marketplace.json",
            json!({
                "name": SERVER,
                "description": DESCRIPTION,
                "owner": author,
                "plugins": [{"name": SERVER, "source": "./"}],
            }),
        ),
        (
            ".claude-plugin/plugin.json",
            plugin(json!({
                "author": author,
                "mcpServers": servers("claude-code"),
                "hooks": "./claude-code/hooks.json",
                "commands": "./claude-code/commands",
            })),
        ),
        ("claude-code/hooks.json", hooks("claude-code")),
        ("gemini/gemini-extension.json", plugin(json!({"mcpServers": gemini_servers}))),
        ("gemini/hooks/hooks.json", hooks("gemini")),
    ]
}

#[test]
fn the_manifests_say_what_connect_writes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugin");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap_or_default();
    let mut stale: Vec<_> = manifests()
        .into_iter()
        .filter(|(name, wanted)| serde_json::from_str::<Value>(&read(name)).ok().as_ref() != Some(wanted))
        .map(|(name, wanted)| (name, format!("{wanted:#}\n")))
        .collect();
    // An extension is copied out of its own folder, which cannot be plugin/ itself: Claude Code would
    // take hooks/hooks.json for its own.
    let (copy, skill) = ("gemini/skills/todojo/SKILL.md", read("skills/todojo/SKILL.md"));
    stale.extend((read(copy) != skill).then_some((copy, skill)));

    for (name, text) in &stale {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let names: Vec<_> = stale.iter().map(|(name, _)| name).collect();
    assert!(names.is_empty(), "Rewrote {names:?}. Run `npx prettier --write plugin`, and commit them.");
}
