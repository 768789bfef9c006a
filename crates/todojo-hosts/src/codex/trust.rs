//! Checks that Codex trusts our hooks. It skips those that it does not trust, often without a word.

use std::path::Path;
use std::process::Command;

use anyhow::Context;
use serde_json::{Value, json};
use todojo_core::view::Finding;

use super::hooks::SUBSCRIPTIONS;
use crate::doctor::{RpcProcess, client_info, failed, passed};
use crate::setup::{Installation, SERVER};

pub const HOW_TO_TRUST: &str = "Start Codex and trust ToDoJo's hooks when it asks, or later with /hooks.";

pub fn check(installation: &Installation) -> Finding {
    let Some(codex) = installation.program() else {
        return passed("Whether Codex trusts the hooks is unknown, as `codex` is not on the PATH.");
    };
    let expected = SUBSCRIPTIONS.len();
    match loaded_hooks(&codex, installation) {
        Err(error) => failed(
            format!("Codex does not say whether it trusts the hooks: {error:#}."),
            "Check that Codex starts and is up to date.",
        ),
        Ok(hooks) if hooks.len() < expected => failed(
            format!("Codex loads {} of the {expected} hooks.", hooks.len()),
            "Start Codex and see what /hooks reports. It allows no comments in hooks.json.",
        ),
        Ok(hooks) => match hooks.iter().filter(|will_run| !**will_run).count() {
            0 => passed("Codex trusts the hooks."),
            refused => failed(
                format!("Codex does not trust, or has switched off, {refused} of the {} hooks.", hooks.len()),
                HOW_TO_TRUST,
            ),
        },
    }
}

/// Asks Codex, for each hook of ours that it has loaded, whether it will run it.
fn loaded_hooks(codex: &Path, installation: &Installation) -> anyhow::Result<Vec<bool>> {
    let folder = &installation.folder;
    let mut server = RpcProcess::start(Command::new(codex).arg("app-server").current_dir(folder))?;
    server.ask("initialize", json!({"clientInfo": client_info()}))?;
    server.notify("initialized")?;
    let listed = server.ask("hooks/list", json!({"cwds": [folder]}))?;
    let hooks = listed["data"][0]["hooks"].as_array().context("its list of hooks has an unknown form")?;
    let files = installation.files();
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
