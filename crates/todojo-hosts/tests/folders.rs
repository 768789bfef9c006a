//! A host is a folder: no code outside it names the host. Comments and unit tests may.

use std::path::{Path, PathBuf};

use todojo_hosts::HOSTS;

/// Released names that contain a host's: the `pi-todo` dialect and the `[pi]` table of the settings.
const RELEASED_NAMES: [&str; 7] =
    ["pi-todo", "pi_todo", "PiTodo", "check_pi_rules", "PiSettings", "pub pi:", "\"pi."];

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Whether a line of code has `name` in a string or an identifier, in any case.
fn mentions(line: &str, name: &str) -> bool {
    let code = if line.trim_start().starts_with("//") { "" } else { line.split(" // ").next().unwrap() };
    let code = RELEASED_NAMES.iter().fold(code.to_owned(), |code, released| code.replace(released, ""));
    let (code, lower) = (code.as_bytes(), code.to_ascii_lowercase());
    let is_word_edge = |at: usize| match (code.get(at.wrapping_sub(1)), code.get(at)) {
        (Some(before), Some(after)) if before.is_ascii_alphabetic() && after.is_ascii_alphabetic() => {
            before.is_ascii_lowercase() && after.is_ascii_uppercase()
        }
        _ => true,
    };
    lower.match_indices(name).any(|(at, _)| is_word_edge(at) && is_word_edge(at + name.len()))
}

#[test]
fn no_code_outside_a_hosts_folder_names_it() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = own.parent().unwrap().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        crates.chain([own.join("../../src-tauri")]).flat_map(|root| rust_files(&root.join("src"))).collect();
    let mut found = Vec::new();
    for host in HOSTS {
        let (folder, name) =
            (own.join("src").join(host.id.replace('-', "_")), host.id.split('-').next().unwrap());
        assert!(files.contains(&folder.join("mod.rs")), "{} is missing", folder.display());
        for file in files.iter().filter(|file| !file.starts_with(&folder) && **file != own.join("src/lib.rs"))
        {
            let source = std::fs::read_to_string(file).unwrap();
            let lines = source.lines().take_while(|line| *line != "mod tests {").zip(1..);
            let naming = lines.filter(|(line, _)| mentions(line, name));
            found
                .extend(naming.map(|(line, number)| format!("{}:{number}: {}", file.display(), line.trim())));
        }
    }
    assert!(found.is_empty(), "Put these behind the host's description:\n{}", found.join("\n"));
}

#[test]
fn a_name_is_found_in_code_but_not_in_comments_or_other_words() {
    for line in ["id == \"pi\" // why", "let view = PiView::new();", "fn is_pi()", "\"https://a/PI_DIR\""] {
        assert!(mentions(line, "pi"), "{line}");
    }
    for line in ["/// Pi does", "f(); // as Pi does", "api::Request", "pid", "Dialect::PiTodo => \"pi-todo\""]
    {
        assert!(!mentions(line, "pi"), "{line}");
    }
    assert!(mentions("Host::OpenCode", "opencode") && mentions("isClaudeCode", "claude"));
}
