//! Keeps every manifest at the workspace's version, and download addresses out of the lock files.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{Run, root, words};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn check() -> Result<()> {
    let mut faults = Vec::new();
    for (path, text) in files()? {
        faults.extend(faults_in(&path, &text)?.iter().map(|fault| format!("{path} {fault}")));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

pub fn sync_version() -> Result<()> {
    for (path, text) in files()?.into_iter().filter(|(path, _)| states_version(path)) {
        let synced = other_versions(&path, &text)?.iter().fold(text.clone(), |text, old| {
            text.replace(&format!("\"version\": \"{old}\""), &format!("\"version\": \"{VERSION}\""))
        });
        if synced != text {
            fs::write(root().join(&path), synced)?;
            println!("{path} is now at {VERSION}");
        }
    }
    Ok(())
}

fn files() -> Result<Vec<(String, String)>> {
    let listing = words("git ls-files -z --cached --others --exclude-standard *.json *Cargo.*").read()?;
    let paths = listing.split('\0').filter(|path| root().join(path).is_file());
    paths.map(|path| Ok((path.into(), fs::read_to_string(root().join(path))?))).collect()
}

fn states_version(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_manifest = ["package.json", "plugin.json", "marketplace.json", "gemini-extension.json"]
        .contains(&name)
        || name.starts_with("tauri.");
    is_manifest && !path.contains("fixtures/")
}

fn faults_in(path: &str, text: &str) -> Result<Vec<String>> {
    let any_line = |is_fault: fn(&str) -> bool, advice: &str| {
        let line = text.lines().map(str::trim).find(|line| is_fault(line));
        Vec::from_iter(line.map(|line| format!("has `{line}`: {advice}")))
    };
    Ok(if path.ends_with("package-lock.json") {
        any_line(
            |line| line.starts_with("\"resolved\": \"http"),
            "run `npm install --omit-lockfile-registry-resolved` there",
        )
    } else if path.ends_with("Cargo.lock") {
        any_line(
            |line| line.starts_with("source = ") && !line.ends_with("/rust-lang/crates.io-index\""),
            "only the default registry may be named",
        )
    } else if path.ends_with("/Cargo.toml") && !text.contains("[workspace]") {
        let inherits = text.lines().any(|line| line == "version.workspace = true");
        Vec::from_iter((!inherits).then(|| "lacks `version.workspace = true`".into()))
    } else if states_version(path) {
        let describe = |found| format!("is at {found}, not {VERSION}: run `cargo xtask sync-version`");
        other_versions(path, text)?.into_iter().map(describe).collect()
    } else {
        Vec::new()
    })
}

fn other_versions(path: &str, text: &str) -> Result<Vec<String>> {
    let manifest: Value = serde_json::from_str(text).with_context(|| format!("{path} is not JSON"))?;
    // A marketplace states its own version and that of each plugin.
    let plugins = manifest["plugins"].as_array().into_iter().flatten();
    let holders = [&manifest, &manifest["metadata"]].into_iter().chain(plugins);
    let versions = holders.filter_map(|holder| holder["version"].as_str());
    Ok(versions.filter(|version| *version != VERSION).map(String::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(path: &str, text: &str) -> usize {
        faults_in(path, text).unwrap().len()
    }

    #[test]
    fn another_version_is_a_fault() {
        assert_eq!(faults("plugin/plugin.json", &format!(r#"{{"version": "{VERSION}"}}"#)), 0);
        assert_eq!(faults("plugin/plugin.json", r#"{"version": "0.0.1"}"#), 1);
        assert_eq!(faults(".claude-plugin/marketplace.json", r#"{"plugins": [{"version": "0.0.1"}]}"#), 1);
        assert_eq!(faults("src-tauri/tauri.conf.json", r#"{"version": "0.0.1"}"#), 1);
        assert_eq!(faults("crates/new/Cargo.toml", "[package]\nversion.workspace = true"), 0);
        assert_eq!(faults("crates/new/Cargo.toml", "[package]\nversion = \"0.0.1\""), 1);
    }

    #[test]
    fn a_mirror_in_a_lock_file_is_a_fault() {
        assert_eq!(faults("ui/package-lock.json", r#"  "resolved": "https://mirror.example/a.tgz","#), 1);
        assert_eq!(faults("Cargo.lock", r#"source = "sparse+https://mirror.example/index/""#), 1);
    }
}
