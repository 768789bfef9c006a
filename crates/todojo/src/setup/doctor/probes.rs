//! The checks that run something: our server as a host would start it, and Codex for its trust.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use todojo_core::Host;
use todojo_core::tools::Dialect;
use todojo_hosts::setup::{Place, SERVER, Sidecar};
use todojo_store::Paths;

use super::rpc::Peer;

fn client() -> Value {
    json!({"name": "todojo-doctor", "version": env!("CARGO_PKG_VERSION")})
}

/// Returns how many tools the server lists. It leaves no session behind.
pub fn round_trip(sidecar: &Sidecar, host: Option<Host>) -> anyhow::Result<usize> {
    let mut command = Command::new(&sidecar.program);
    command.args(host.map_or(vec!["mcp"], |host| sidecar.server_args(host)));
    for variable in Paths::VARIABLES {
        command.env_remove(variable);
    }
    let mut server = Peer::start(command.envs(sidecar.env()))?;
    server.ask(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client()}),
    )?;
    server.notify("notifications/initialized")?;
    let listed = server.ask("tools/list", json!({}))?;
    let tools = listed["tools"].as_array().map_or(0, Vec::len);
    ensure!(tools > 0, "it lists no tools");
    // A dialect has no call that reads without opening a session.
    if sidecar.dialect == Dialect::default() {
        let reply = server.ask("tools/call", json!({"name": "list_task_plans", "arguments": {}}))?;
        let text = reply["content"][0]["text"].as_str().context("its reply has no text")?;
        ensure!(reply["isError"] != true, "{}", text.trim_end_matches('.'));
    }
    Ok(tools)
}

/// For each hook of ours that Codex has loaded, whether it will run it. Only Codex can say so.
pub fn codex_trust(codex: &Path, place: &Place) -> anyhow::Result<Vec<bool>> {
    let mut server = Peer::start(Command::new(codex).arg("app-server").current_dir(&place.folder))?;
    server.ask("initialize", json!({"clientInfo": client()}))?;
    server.notify("initialized")?;
    let listed = server.ask("hooks/list", json!({"cwds": [place.folder]}))?;
    let hooks = listed["data"][0]["hooks"].as_array().context("its list of hooks has an unknown form")?;
    let files = place.files();
    let is_ours = |hook: &&Value| {
        hook["pluginId"].as_str().is_some_and(|plugin| plugin.split('@').next() == Some(SERVER))
            || hook["command"]
                .as_str()
                .is_some_and(|command| files.iter().any(|file| file.knows_hook(command)))
    };
    let will_run = |hook: &Value| {
        hook["enabled"] != false && matches!(hook["trustStatus"].as_str(), Some("trusted" | "managed"))
    };
    Ok(hooks.iter().filter(is_ours).map(will_run).collect())
}
