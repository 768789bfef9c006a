//! Users' settings survive `connect` and `disconnect`.

use std::path::Path;

use serde_json::{Value, json};
use todojo_core::tools::Dialect;
use todojo_hosts::setup::{EditError, HostFile, Installation, Sidecar};
use todojo_hosts::{HOSTS, find};

const COPY: &str = "/home/zoë m/.todojo/bin/todojo";

fn file(host: &str, name: &str) -> HostFile {
    let files = Installation::new(find(host).unwrap(), Path::new("/home/zoë m"), None).files();
    files.into_iter().find(|file| file.path.ends_with(name)).unwrap()
}

fn sidecar() -> Sidecar {
    Sidecar { program: COPY.into(), ..Sidecar::default() }
}

fn moved() -> Sidecar {
    let moved = [Some("/data/it's".into()), Some("/data/a.db".into()), None];
    Sidecar { program: "/data/it's/bin/todojo".into(), moved, dialect: Dialect::Copilot }
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

const JSON: &[&str] = &[
    "",
    "\n",
    "{}",
    "\u{feff}{}\r\n",
    "// nothing yet\n",
    r#"{"theme":"dark","n":12345678901234567890123,"x":1.50,"s":"\u00e9\/"}"#,
    "{\n\t\"theme\": \"dark\" // why\n}",
    "{\r\n    \"z\": 1,\r\n    /* mine */\r\n    \"a\": [1, 2],\r\n}\r\n",
    "{\r\n  \"z\": 1,\n  \"a\": 2\r\n}\n",
    "{\n  \"hooks\": {},\n  \"mcpServers\": { },\n  \"permissions\": {\"allow\": []}\n}\n",
    "{\n  \"hooks\": {\"Stop\": [], \"SessionStart\": [{\"hooks\": []}]}\n}\n",
    r#"{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "a"}]}], "disabled": ["b"]}}"#,
    "{\n  \"permissions\": {\n    \"allow\": [\n      \"mcp__todojo\",\n      \"Read\"\n    ]\n  }\n}\n",
];

const TOML: &[&str] = &[
    "",
    "# nothing yet",
    "\u{feff}model = \"x\"\r\n",
    "a.x = 1\nb = 2\na.y = 3\n\n\n",
    "a = 1\r\nb = 2\nc = '''\r\n[mcp_servers.todojo]\r\n'''\n",
    "[mcp_servers]\n",
    "when = 2027-01-02T03:04:05Z\nfar = inf\n[[list]]\nn = 0x10\n",
    "[mcp_servers.other] # mine\ncommand   = 'x'\n\n[projects.\"/a b\"]\ntrust_level = \"trusted\"",
    "mcp_servers.other.command = \"x\"\n",
    "mcp_servers = { other = { command = \"x\" } } # inline\n",
    "mcp_servers = {}\n",
];

fn shared_files() -> Vec<(HostFile, &'static [&'static str])> {
    let files = HOSTS.iter().flat_map(|host| Installation::new(host, Path::new("/home"), None).files());
    let samples = |file: &HostFile| if file.path.ends_with("config.toml") { TOML } else { JSON };
    files.filter(HostFile::is_shared).map(|file| (file.clone(), samples(&file))).collect()
}

#[test]
fn twice_changes_nothing_and_disconnecting_gives_the_original_bytes() {
    for (file, samples) in shared_files() {
        for original in samples.iter().copied().map(Some).chain([None]) {
            let case = format!("{:?} {original:?}", file.path);
            let once = file.connect(original, &sidecar()).expect(&case);
            assert_eq!(file.has_ours(&once), Ok(true), "{case}");
            assert_eq!(file.connect(Some(&once), &sidecar()).unwrap(), once, "{case}");
            assert_eq!(file.disconnect(&once, original).unwrap().as_deref(), original, "{case}");

            let elsewhere = file.connect(Some(&once), &moved()).expect(&case);
            assert!(!elsewhere.contains(COPY), "{case}: {elsewhere}");
            assert_eq!(file.disconnect(&elsewhere, original).unwrap().as_deref(), original, "{case}");
            let back = file.connect(Some(&elsewhere), &sidecar()).expect(&case);
            assert_eq!(file.lines(&back), file.lines(&once), "{case}");
            assert!(!back.contains("TODOJO_"), "{case}: {back}");
        }
    }
}

#[test]
fn connecting_only_inserts_and_in_the_files_own_line_endings() {
    for (file, samples) in shared_files() {
        for original in samples {
            let connected = file.connect(Some(original), &sidecar()).unwrap();
            let mut rest = connected.chars();
            assert!(
                original.chars().all(|c| c == ' ' || rest.any(|kept| kept == c)),
                "{original:?}\n{connected}"
            );
            assert_eq!(connected.starts_with('\u{feff}'), original.starts_with('\u{feff}'));
            if original.contains("\r\n") && !original.replace("\r\n", "").contains('\n') {
                assert!(!connected.replace("\r\n", "").contains('\n'), "{connected:?}");
            }
        }
    }
}

#[test]
fn what_the_user_writes_while_connected_stays() {
    let json = "{\r\n\t// mine\r\n\t\"theme\": \"dark\", // why\r\n\t\"hooks\": {\r\n\t\t\"SessionStart\": [\r\n\
                \t\t\t{\"hooks\": [{\"command\": \"a\"}]}\r\n\t\t]\r\n\t}\r\n}\r\n";
    let toml = "# mine\r\ntheme = \"dark\" # why\r\n\r\n[mcp_servers.other]\r\ncommand = \"a\"\r\n";
    for (file, samples) in shared_files() {
        let original = if samples == TOML { toml } else { json };
        let connected = file.connect(Some(original), &sidecar()).unwrap();
        for (old, new) in [("\"dark\"", "\"light\""), ("mine", "all mine")] {
            let left = file.disconnect(&connected.replace(old, new), Some(original)).unwrap();
            assert_eq!(left.unwrap(), original.replace(old, new), "{:?}", file.path);
        }
        assert_eq!(file.disconnect(&connected, None).unwrap().unwrap(), original, "without a backup");
    }
}

#[test]
fn comments_beside_our_entries_stay() {
    let settings = file("claude-code", "settings.json");
    let original = "{\n  \"a\": 1 // last\n}\n";
    let connected = settings.connect(Some(original), &sidecar()).unwrap();
    let annotated = connected
        .replace("  \"permissions\"", "  // above\n  \"permissions\"")
        .replace("    \"Stop\"", "    // within\n    \"Stop\"");
    let left = settings.disconnect(&annotated, Some(original)).unwrap().unwrap();
    assert_eq!(settings.has_ours(&left), Ok(false));
    for comment in ["// last", "// above", "// within"] {
        assert!(left.contains(comment), "{comment}: {left}");
    }
}

#[test]
fn our_table_goes_however_codex_has_rewritten_it() {
    let config = file("codex", "config.toml");
    let entry = format!("command = '{COPY}'\nargs = [\n  \"mcp\",\n]\n");
    let cases = [
        (
            format!(
                "a = 1\n\n[mcp_servers.todojo]\n{entry}\n# next\n[b]\n\n[mcp_servers.todojo.env]\nA = '1'\n"
            ),
            "a = 1\n\n# next\n[b]\n",
        ),
        (
            format!("[mcp_servers]\ntodojo = {{ command = '{COPY}', args = ['mcp'] }}\nb.c = 1\n"),
            "[mcp_servers]\nb.c = 1\n",
        ),
        (
            format!("mcp_servers.todojo.command = '{COPY}'\na = 1\nmcp_servers.todojo.args = ['mcp']\n"),
            "a = 1\n",
        ),
    ];
    for (text, left) in cases {
        assert_eq!(config.disconnect(&text, None).unwrap().unwrap(), left);
        assert_eq!(config.sidecar(&config.connect(Some(&text), &moved()).unwrap()), Some(moved()));
    }
}

#[test]
fn what_the_user_adds_to_our_server_outlives_a_change_and_is_never_shown() {
    let config = file("codex", "config.toml");
    let added = "startup_timeout_sec = 9 # slow disk\nenv = { KEY = \"s3cret\" }\n";
    let tuned =
        config.connect(None, &sidecar()).unwrap().replace("\"DISPLAY\"", "\"MINE\", \"DISPLAY\"") + added;
    assert_eq!(config.connect(Some(&tuned), &sidecar()).unwrap(), tuned);
    let changed = config.connect(Some(&tuned), &moved()).unwrap();
    for kept in ["startup_timeout_sec = 9 # slow disk\n", "KEY = \"s3cret\"", "\"MINE\""] {
        assert!(changed.contains(kept), "{changed}");
    }
    let shown = config.lines(&changed).concat();
    assert!(shown.contains("TODOJO_HOME") && !shown.contains("s3cret"), "{shown}");
}

#[test]
fn hooks_that_resemble_ours_are_the_users() {
    let lookalikes = [
        "todojo hook codex",
        "/usr/bin/todojo hook codex",
        "/home/u/bin/todojo hook codex",
        "/home/u/.todojo/bin/todojo-notify hook codex",
        "/home/u/.todojo/bin/todojo hook gemini",
        "/home/u/.todojo/bin/todojo hook codex --debug",
        "/home/u/.todojo/bin/todojo hook codex | tee log",
        "/home/u/.todojo/bin/todojo hook codex --log /a;say",
        "/home/u/.todojo/bin/todojo status",
        "~/.todojo/bin/todojo hook codex",
        "echo /home/u/.todojo/bin/todojo hook codex",
        "/other/bin/todojo hook codex --home /data",
    ];
    let hooks = file("codex", "hooks.json");
    let theirs = lookalikes.map(|command| json!({"hooks": [{"type": "command", "command": command}]}));
    let original = format!("{:#}", json!({"hooks": {"Stop": theirs}}));
    assert_eq!(hooks.has_ours(&original), Ok(false));
    let connected = hooks.connect(Some(&original), &sidecar()).unwrap();
    assert_eq!(json_of(&connected)["hooks"]["Stop"].as_array().unwrap()[..theirs.len()], theirs);
    assert_eq!(hooks.disconnect(&connected, None).unwrap().unwrap(), original);
}

#[test]
fn our_hook_keeps_its_position_and_leaves_a_group_that_it_shares() {
    let hooks = file("codex", "hooks.json");
    let theirs = json!({"type": "command", "command": "say done"});
    let mut settings = json_of(&hooks.connect(None, &sidecar()).unwrap());
    settings["hooks"]["Stop"].as_array_mut().unwrap().push(json!({"hooks": [theirs]}));
    settings["hooks"]["SessionStart"][0]["hooks"].as_array_mut().unwrap().push(theirs.clone());
    settings["hooks"]["Retired"] = settings["hooks"]["PreToolUse"].clone();

    let changed = hooks.connect(Some(&format!("{settings:#}")), &moved()).unwrap();
    assert_eq!(hooks.lines(&changed).len(), find("codex").unwrap().subscriptions.len());
    assert_eq!(json_of(&changed)["hooks"]["Stop"][1]["hooks"][0], theirs);
    let left = json!({"hooks": {"SessionStart": [{"hooks": [theirs]}], "Stop": [{"hooks": [theirs]}]}});
    assert_eq!(json_of(&hooks.disconnect(&changed, None).unwrap().unwrap()), left);
}

#[test]
fn another_server_of_our_name_is_neither_replaced_nor_removed() {
    let cases = [
        ("codex", "config.toml", "[mcp_servers.todojo]\ncommand = \"node\"\nargs = [\"todojo.js\"]\n"),
        (
            "claude-code",
            ".claude.json",
            r#"{"mcpServers": {"todojo": {"command": "todojo", "args": ["mcp"]}}}"#,
        ),
        ("gemini", "settings.json", r#"{"mcpServers": {"todojo": {"url": "http://localhost"}}}"#),
    ];
    for (host, name, text) in cases {
        assert_eq!(file(host, name).connect(Some(text), &sidecar()), Err(EditError::ForeignServer));
        assert_eq!(file(host, name).disconnect(text, None).unwrap().unwrap(), text);
    }
    let approval = r#"{"permissions": {"allow": ["mcp__todojo"]}}"#;
    assert_eq!(file("claude-code", "settings.json").disconnect(approval, None).unwrap().unwrap(), approval);
}

#[test]
fn a_file_that_cannot_be_understood_is_refused_without_quoting_it() {
    let cases = [
        ("settings.json", "{\n\"key\": \"s3cret\"\n\"b\": 1}", "line 2 is not valid JSON"),
        ("settings.json", "{\"key\": s3cret}", "line 1 is not valid JSON"),
        ("settings.json", "{\"key\": \"s3cret", "line 1 is not valid JSON"),
        ("settings.json", "{} {}", "line 1 is not valid JSON"),
        ("settings.json", "[\"s3cret\"]", "its content is not an object"),
        ("settings.json", r#"{"hooks": ["s3cret"]}"#, "hooks is not an object"),
        ("settings.json", r#"{"hooks": {"AfterAgent": "s3cret"}}"#, "hooks.AfterAgent is not a list"),
        ("settings.json", r#"{"hooks": {}, "hooks": {"a": []}}"#, "the key \"hooks\" occurs twice"),
        ("config.toml", "a = 1\nkey = s3cret\n", "line 2 is not valid TOML"),
        ("config.toml", "mcp_servers = \"s3cret\"\n", "mcp_servers is not an object"),
    ];
    for (name, text, expected) in cases {
        let host = if name == "config.toml" { "codex" } else { "gemini" };
        let fault = file(host, name).connect(Some(text), &sidecar()).unwrap_err().to_string();
        assert!(fault.starts_with(expected) && !fault.contains("s3cret"), "{text}: {fault}");
    }
}

#[test]
fn a_plugin_carries_its_setup_and_files_without_our_mark_are_the_users() {
    for host in ["opencode", "pi"] {
        let (plugin, skill) = (file(host, "todojo.ts"), file(host, "SKILL.md"));
        let installed = plugin.connect(None, &moved()).unwrap();
        assert_eq!(plugin.sidecar(&installed), Some(moved()));
        assert!(!installed.contains("../hook.ts") && installed.matches("\nexport ").count() == 1, "{host}");
        assert_eq!(plugin.disconnect(&installed, None), Ok(None));
        assert_eq!(plugin.connect(Some("// mine"), &sidecar()), Err(EditError::ForeignFile));
        assert_eq!(skill.connect(Some("mine"), &sidecar()).unwrap(), "mine");
        for file in [plugin, skill] {
            assert_eq!(file.disconnect("mine", None).unwrap().unwrap(), "mine");
        }
    }
}

/// If this has to change, every user must trust the hooks again.
#[cfg(unix)]
#[test]
fn the_hooks_that_codex_trusts_never_change() {
    let command = format!("'{COPY}' hook codex");
    let hooks = json_of(&file("codex", "hooks.json").connect(None, &sidecar()).unwrap());
    for (event, groups) in hooks["hooks"].as_object().unwrap() {
        let timeout = match event.as_str() {
            "Stop" => 300,
            "Interrupt" | "SessionEnd" => 3,
            _ => 10,
        };
        assert_eq!(
            *groups,
            json!([{"hooks": [{"type": "command", "command": command, "timeout": timeout}]}])
        );
    }
}
