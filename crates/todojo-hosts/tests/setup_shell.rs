//! Hook commands for each shell, and each host's folder.

use std::path::Path;

use todojo_hosts::setup::{EditError, HookShell, Installation};

#[test]
fn a_command_is_quoted_for_its_shell_and_read_back() {
    let cases = [
        (HookShell::Posix, "/home/u/todojo", "/d", "/home/u/todojo --home /d"),
        (HookShell::Posix, "/home/zoë m/todojo", "/$d", "'/home/zoë m/todojo' --home '/$d'"),
        (HookShell::PowerShell, r"C:\Zoë\todojo.exe", r"D:\d", r"& C:\Zoë\todojo.exe --home D:\d"),
        (
            HookShell::PowerShell,
            r"C:\O'B m\todojo.exe",
            r"D:\$d’s",
            r"& 'C:\O''B m\todojo.exe' --home 'D:\$d’’s'",
        ),
        (HookShell::CmdOrPowerShell, r"C:\Zoë\todojo.exe", r"D:\a b", r#"C:\Zoë\todojo.exe --home "D:\a b""#),
        (
            HookShell::CmdOrPowerShell,
            r"C:\O'B m\todojo.exe",
            r"D:\a b",
            r#"cmd /d /c call "C:\O'B m\todojo.exe" --home "D:\a b""#,
        ),
    ];
    for (shell, program, home, line) in cases {
        let words = [program, "--home", home];
        assert_eq!(shell.join(&words).unwrap(), line);
        assert_eq!(shell.split(line).unwrap(), words);
        assert_eq!(shell.split(&format!("{line}; beep")), None);
    }
}

#[test]
fn a_path_that_cmd_and_powershell_would_read_differently_is_refused() {
    for special in ['%', '$', '`', '^', '&'] {
        let path = format!(r"C:\a{special}b\todojo.exe");
        assert_eq!(HookShell::CmdOrPowerShell.join(&[&path]), Err(EditError::Unquotable(special)));
    }
}

#[test]
fn a_hosts_variable_moves_its_files() {
    let cases = [
        ("codex", "CODEX_HOME", "/h/.codex/config.toml", "/m/config.toml"),
        ("claude-code", "CLAUDE_CONFIG_DIR", "/h/.claude.json", "/m/.claude.json"),
        (
            "opencode",
            "XDG_CONFIG_HOME",
            "/h/.config/opencode/plugins/todojo.ts",
            "/m/opencode/plugins/todojo.ts",
        ),
        ("gemini", "GEMINI_CLI_HOME", "/h/.gemini/settings.json", "/m/.gemini/settings.json"),
        ("pi", "PI_CODING_AGENT_DIR", "/h/.pi/agent/extensions/todojo.ts", "/m/extensions/todojo.ts"),
    ];
    for (host, variable, usual, moved) in cases {
        let host = todojo_hosts::find(host).unwrap();
        let first = |moved| Installation::new(host, Path::new("/h"), moved).files().remove(0).path;
        assert_eq!(host.config.variable, variable);
        assert_eq!([first(None), first(Some(Path::new("/m")))], [usual, moved].map(Path::new));
    }
}
