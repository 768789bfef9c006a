//! `cargo xtask package`: the installers, made by Tauri's bundler from our own release build.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::programs::{APP, Profile, SIDECAR};
use crate::shell::{Run, command, root, words};
use crate::system::{self, BUILD, DESKTOP, INSTALL_TEST, SUITES};
use crate::tasks::set_up;
use crate::{npm, test};

pub fn make() -> Result<()> {
    set_up(&[BUILD], &["ui", "."])?;
    Profile::Release.build(&[SIDECAR, APP]).run()?;
    stage(&emptied(root().join("target").join("package"))?)?;
    // So that no installer of an older version lies beside the new ones.
    emptied(Profile::Release.folder().join("bundle"))?;
    let formats = match std::env::consts::OS {
        "macos" => "app,dmg",
        "windows" => "nsis",
        _ => "deb,rpm",
    };
    npm::tool(&format!("tauri bundle --ci --bundles {formats} --config src-tauri/tauri.package.json")).run()
}

/// Puts the files that `tauri.package.json` names in their place.
fn stage(folder: &Path) -> Result<()> {
    let todojo = Profile::Release.program(SIDECAR);
    // The bundler wants the target in a sidecar's name, and removes it again.
    let target = words("rustc --print host-tuple").read()?;
    fs::copy(&todojo, folder.join(format!("{SIDECAR}-{}{}", target.trim(), std::env::consts::EXE_SUFFIX)))?;
    for shell in ["bash", "zsh", "fish"] {
        let script = command(&todojo).args(["completions", shell]).env("TODOJO_HOME", folder).read()?;
        fs::write(folder.join(format!("completions.{shell}")), script)?;
    }
    Ok(())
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
