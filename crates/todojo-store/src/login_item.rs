//! Starts the app when the user logs in. It is here so that `todojo uninstall` needs no GUI to undo it.

use std::path::Path;

use auto_launch::{AutoLaunch, AutoLaunchBuilder, WindowsEnableMode};
use todojo_core::{Code, Refusal};

pub fn is_enabled() -> bool {
    item("").and_then(|item| item.is_enabled()).unwrap_or(false)
}

/// `app` is the absolute path of `todojo-app`.
pub fn enable(app: &Path) -> Result<(), Refusal> {
    item(&escape(&app.to_string_lossy())).and_then(|item| item.enable()).map_err(|cause| refuse("add", cause))
}

/// Succeeds if there is none.
pub fn disable() -> Result<(), Refusal> {
    item("").and_then(|item| item.disable()).map_err(|cause| refuse("remove", cause))
}

fn item(program: &str) -> auto_launch::Result<AutoLaunch> {
    AutoLaunchBuilder::new()
        .set_app_name("ToDoJo")
        .set_app_path(program)
        .set_args(&["--background"])
        .set_windows_enable_mode(WindowsEnableMode::CurrentUser)
        .build()
}

/// The library pastes the path into a command line as it is, except on macOS, where it is a list.
fn escape(path: &str) -> String {
    if cfg!(target_os = "macos") {
        return path.into();
    }
    if cfg!(windows) {
        return format!("\"{path}\"");
    }
    // A desktop entry is unescaped twice: as a string, and then as a quoted argument.
    let escaped = path.chars().map(|c| match c {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{c}"),
        '%' => "%%".into(),
        '\n' => r"\n".into(),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn refuse(action: &str, cause: auto_launch::Error) -> Refusal {
    Refusal::new(Code::Unavailable, format!("Cannot {action} the login item: {cause}."))
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_path_stays_one_argument_of_a_desktop_entry() {
    assert_eq!(escape(r#"/my apps/100%/$"a\b"#), r#""/my apps/100%%/\\$\\"a\\\\b""#);
}
