//! Type-checks the code for Windows and macOS on Linux. That shows that it compiles, not that it runs.

use std::process::Command;

use anyhow::{Context, Result};

use crate::programs::EVERYTHING;
use crate::shell::{Run, command, root, words};
use crate::system;

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub fn check() -> Result<Command> {
    let selection = EVERYTHING.split(' ').chain(TARGETS.into_iter().flat_map(|target| ["--target", target]));
    let mut cargo = match words("rustup target add").args(TARGETS).read() {
        Ok(_) => {
            let mut clippy = words("cargo clippy --all-targets --keep-going");
            clippy.args(selection).args(["--", "--deny", "warnings"]);
            clippy
        }
        Err(refusal) => {
            let mut check = conda_cargo().with_context(|| format!("{refusal:#}"))?;
            check.args(["check", "--all-targets", "--keep-going"]).args(selection);
            check
        }
    };
    cargo
        .envs([("CC_aarch64_apple_darwin", "clang"), ("AR_aarch64_apple_darwin", "llvm-ar")])
        // Objective-C needs Apple's headers, so its compiler only lists what it would include.
        .env("CFLAGS_aarch64_apple_darwin", "-M -MG")
        // SQLite's C needs each system's headers. Nothing is linked, so any folder will do in its place.
        .env("LIBSQLITE3_SYS_USE_PKG_CONFIG", "1")
        .env("SQLITE3_LIB_DIR", root().join("xtask"));
    Ok(cargo)
}

/// A standard library fits only the compiler that built it, so the compiler comes along.
fn conda_cargo() -> Result<Command> {
    let [windows, macos] = TARGETS.map(|target| format!("rust-std-{target}"));
    let programs = system::from_conda_forge("cross", &["rust", &windows, &macos])?;
    let mut cargo = command(programs.join("cargo"));
    cargo
        .env("RUSTC", programs.join("rustc"))
        // It would look for conda's own linker, which is on the path only in an activated environment.
        .env(
            format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_LINKER", std::env::consts::ARCH.to_uppercase()),
            "cc",
        );
    Ok(cargo)
}
