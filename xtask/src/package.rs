//! `cargo xtask package`: the installers, made by Tauri's bundler from our own release build.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::programs::{APP, Profile, SIDECAR};
use crate::shell::{Run, command, root, words};
use crate::system::{self, BUILD, DESKTOP, INSTALL_TEST, SUITES};
use crate::tasks::set_up;
use crate::{npm, test};

pub fn make() -> Result<()> {
    set_up(&[BUILD], &["."])?;
    Profile::Release.build(&[SIDECAR, APP])?;
    stage(&emptied(root().join("target").join("package"))?)?;
    // So that no installer of an older version lies beside the new ones.
    emptied(Profile::Release.folder().join("bundle"))?;
    let mut tauri = npm::tool("tauri bundle --ci --config tauri.package.json");
    match std::env::consts::OS {
        "macos" => tauri.args(["--bundles", "app,dmg"]),
        "windows" => tauri.args(["--bundles", "nsis"]),
        // The Linux file renames the product, or the bundler would call the packages `to-do-jo`.
        _ => tauri.args([
            "--bundles",
            "deb,rpm",
            "--config",
            "tauri.package.linux.json",
            "--config",
            &libc_needs()?,
        ]),
    };
    tauri.current_dir(root().join("src-tauri")).run()
}

/// Puts the files that the packaging configurations name in their place.
fn stage(folder: &Path) -> Result<()> {
    let todojo = Profile::Release.program(SIDECAR);
    // The bundler wants the target in a sidecar's name, and removes it again.
    let target = words("rustc --print host-tuple").read()?;
    fs::copy(&todojo, folder.join(format!("{SIDECAR}-{}{}", target.trim(), std::env::consts::EXE_SUFFIX)))?;
    let completions = emptied(folder.join("completions"))?;
    for (shell, extension) in [("bash", "bash"), ("zsh", "zsh"), ("fish", "fish"), ("powershell", "ps1")] {
        let script = command(&todojo).args(["completions", shell]).env("TODOJO_HOME", folder).read()?;
        fs::write(completions.join(SIDECAR).with_extension(extension), script)?;
    }
    Ok(())
}

/// The bundler adds WebKit, GTK and the tray library, but not how new a C library the programs need.
fn libc_needs() -> Result<String> {
    let headers =
        words("objdump -p").args([SIDECAR, APP].map(|name| Profile::Release.program(name))).read()?;
    let minors =
        headers.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_2.")?.parse::<u32>().ok());
    let minor = minors.max().context("the programs name no version of the C library")?;
    let (deb, rpm) = (format!("libc6 (>= 2.{minor})"), format!("libc.so.6(GLIBC_2.{minor})(64bit)"));
    Ok(json!({"bundle": {"linux": {"deb": {"depends": [deb]}, "rpm": {"depends": [rpm]}}}}).to_string())
}

fn emptied(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

pub fn test_install() -> Result<()> {
    ensure!(
        cfg!(target_os = "linux") && system::is_root()?,
        "this installs and removes the .deb: run it as root on a Debian or Ubuntu machine that you can spare"
    );
    set_up(&[BUILD, DESKTOP, SUITES, INSTALL_TEST], &["ui", ".", "tests/hosts"])?;
    make()?;
    test::node_test("install")?.run()
}
