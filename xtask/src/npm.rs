//! The npm packages of the folders that have a lock file.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, command, root, words};

/// What Vite and ESLint ask for.
const OLDEST_NODE: [u32; 2] = [20, 19];

/// Does nothing for a folder that has no lock file, or whose packages are newer than it.
pub fn install<S: AsRef<str>>(folders: &[S]) -> Result<()> {
    require_node()?;
    for name in folders.iter().map(S::as_ref) {
        let folder = root().join(name);
        let modified = |file| folder.join(file).metadata().and_then(|found| found.modified()).ok();
        if name == "ui" {
            // The build scripts install these too, and must agree on when that is due.
            todojo_build::ui::install_packages()?;
        } else if modified("package-lock.json") > modified("node_modules/.package-lock.json") {
            println!("Installing npm packages in {name}");
            words("npm ci --no-audit --no-fund").current_dir(&folder).read()?;
        }
    }
    Ok(())
}

fn require_node() -> Result<()> {
    let needed = || format!("Node {}.{} or later is needed", OLDEST_NODE[0], OLDEST_NODE[1]);
    let version = words("node --version").read().with_context(needed)?;
    let numbers: Vec<u32> = version.split(['v', '.']).filter_map(|part| part.parse().ok()).collect();
    ensure!(numbers[..] >= OLDEST_NODE[..], "{}, and this is {}", needed(), version.trim());
    Ok(())
}

/// A program from the root's packages.
pub fn tool(line: &str) -> Command {
    let mut npm = command("npm");
    npm.args(["exec", "--no", "--"]).args(line.split_whitespace());
    npm
}
