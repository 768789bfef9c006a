use serde_json::json;
use todojo_core::Settings;
use todojo_core::settings::Theme;
use todojo_store::config::{self, Config};

use crate::scratch::Scratch;

const CLEAN: &str = "# Mine\ntheme = \"dark\"\n\n[window]\nwidth = 500 # wide\nhide_delay_seconds = 0\n";

fn loaded(bytes: impl AsRef<[u8]>) -> Config {
    let scratch = Scratch::new();
    std::fs::write(scratch.paths.config(), bytes).unwrap();
    config::load(&scratch.paths)
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = loaded(CLEAN);
    assert_eq!(
        (clean.settings.theme, clean.settings.window.width, &clean.problems[..]),
        (Theme::Dark, 500, &[][..])
    );
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.trim_end().into(),
        utf16,
    ] {
        assert_eq!(loaded(saved), clean);
    }
    for empty in ["", "\u{feff}", "\n# Nothing\n"] {
        assert_eq!(loaded(empty), Config::default());
    }
}

#[test]
fn a_bad_value_is_named_with_its_line_and_only_it_falls_back() {
    let cases = [
        (
            "width = \"wide\"",
            "line 3: window.width must be a whole number from 320 to 1600; the default is 440.",
        ),
        ("width = 20", "line 3: window.width must be a whole number"),
        ("hide_delay_seconds = nan", "line 3: window.hide_delay_seconds must be a number"),
        ("widht = 500", "line 3: window.widht is not a setting."),
        ("open_automatically = no", "line 3: "),
        ("max_rows = 5", "line 4: "),
    ];
    for (line, message) in cases {
        let Config { settings, problems } =
            loaded(format!("theme = \"dark\"\n[window]\n{line}\nmax_rows = 5\n"));
        assert_eq!(settings, Settings { theme: Theme::Dark, ..Settings::default() }, "{line}");
        assert!(problems.len() == 1 && problems[0].message.contains(message), "{problems:?}");
    }
}

#[test]
fn setting_a_value_keeps_the_rest_of_the_file() {
    let scratch = Scratch::new();
    let text = || std::fs::read_to_string(scratch.paths.config()).unwrap();
    let saved = CLEAN.replace('\n', "\r\n");
    std::fs::write(scratch.paths.config(), &saved).unwrap();
    config::set(&scratch.paths, "window.width", &json!(600)).unwrap();
    assert_eq!(text(), saved.replace("500", "600"));
    assert!(
        config::set(&scratch.paths, "theme", &json!("pink"))
            .unwrap_err()
            .message
            .contains("\"light\" or \"dark\"")
    );
    config::set(&scratch.paths, "keep_going.stop_text", &json!("\"halt\"\n[x]")).unwrap();
    assert_eq!(config::load(&scratch.paths).settings.keep_going.stop_text, "\"halt\"\n[x]");

    std::fs::write(scratch.paths.config(), "theme = dark\n").unwrap();
    assert!(config::set(&scratch.paths, "window.width", &json!(600)).unwrap_err().message.contains("line 1"));
    assert_eq!(text(), "theme = dark\n");
}
