//! What has to be installed on the system. Debian and Ubuntu get it; elsewhere it is named.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::shell::{Run, command, is_installed, tools, words};

/// A Debian package, and how to tell on any Linux that what it holds is there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Package(&'static str, Sign);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Program(&'static str),
    Library(&'static str),
    Font(&'static str),
}

use Sign::{Font, Library, Program};

pub const BUILD: &[Package] = &[
    Package("build-essential", Program("cc")),
    Package("pkg-config", Program("pkg-config")),
    Package("libwebkit2gtk-4.1-dev", Library("webkit2gtk-4.1")),
    Package("libayatana-appindicator3-dev", Library("ayatana-appindicator3-0.1")),
    Package("librsvg2-dev", Library("librsvg-2.0")),
    Package("libdbus-1-dev", Library("dbus-1")),
];

/// A desktop without a screen, and the means to drive it and look at it.
pub const DESKTOP: &[Package] = &[
    Package("xvfb", Program("Xvfb")),
    Package("openbox", Program("openbox")),
    Package("xdotool", Program("xdotool")),
    Package("x11-utils", Program("xprop")),
    Package("dbus", Program("dbus-daemon")),
    Package("webkit2gtk-driver", Program("WebKitWebDriver")),
    Package("imagemagick", Program("import")),
    Package("xterm", Program("xterm")),
    Package("fontconfig", Program("fc-list")),
    Package("fonts-inter", Font("Inter")),
    Package("fonts-noto-core", Font("Noto Sans")),
    Package("fonts-noto-cjk", Font("Noto Sans CJK JP")),
    Package("fonts-noto-color-emoji", Font("Noto Color Emoji")),
];

pub const SUITES: &[Package] = &[
    Package("chromium", Program("chromium")),
    Package("tmux", Program("tmux")),
    Package("sqlite3", Program("sqlite3")),
    Package("git", Program("git")),
    Package("faketime", Program("faketime")),
    Package("util-linux", Program("unshare")),
    Package("iproute2", Program("ip")),
    Package("python3", Program("python3")),
    Package("weston", Program("weston")),
    Package("xwayland", Program("Xwayland")),
    Package("xclip", Program("xclip")),
];

pub const BENCH: &[Package] =
    &[Package("sqlite3", Program("sqlite3")), Package("bsdutils", Program("script"))];
pub const CROSS: &[Package] = &[Package("clang", Program("clang")), Package("llvm", Program("llvm-ar"))];
pub const FUZZ: &[Package] = &[Package("g++", Program("g++"))];
pub const INSTALL_TEST: &[Package] = &[Package("rpm", Program("rpm"))];

impl Sign {
    fn is_present(self) -> bool {
        match self {
            Program(name) => is_installed(name),
            Library(name) => command("pkg-config").args(["--exists", name]).read().is_ok(),
            Font(family) => command("fc-list").args(["--quiet", family]).read().is_ok(),
        }
    }

    fn describe(self) -> String {
        match self {
            Program(name) => format!("the program {name}"),
            Library(name) => format!("the development files of {name}"),
            Font(family) => format!("the font {family}"),
        }
    }
}

/// macOS and Windows bring their own web view, and need nothing beyond what Rust needs.
pub fn install(groups: &[&[Package]]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let missing: Vec<_> = groups.concat().into_iter().filter(|Package(_, sign)| !sign.is_present()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !is_installed("apt-get") {
        let list =
            missing.iter().map(|Package(name, sign)| format!("\n  {} (Debian: {name})", sign.describe()));
        bail!("install these with your package manager, then run this again:{}", list.collect::<String>());
    }
    let names = missing.iter().map(|Package(name, _)| *name).collect::<Vec<_>>().join(" ");
    println!("Installing system packages: {names}");
    let sudo = if is_root()? { "" } else { "sudo" };
    let apt = format!("{sudo} env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300");
    // One unreachable source fails the update, though the packages may well come from another.
    if let Err(error) = words(&format!("{apt} update")).run() {
        eprintln!("{error:#}");
    }
    words(&format!("{apt} install --yes --no-install-recommends {names}"))
        .read()
        .map(drop)
        .with_context(|| format!("as root, run `apt-get install {names}`, then run this again"))
}

pub fn is_root() -> Result<bool> {
    Ok(words("id -u").read()?.trim() == "0")
}

/// Installs what Debian lacks from conda-forge into target/tools, and returns the folder of its programs.
pub fn from_conda_forge(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = tools().join(name);
    let complete = prefix.join("complete");
    if !complete.exists() {
        let conda = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find(|program| is_installed(program))
            .with_context(|| format!("micromamba or conda is needed to install {}", packages.join(", ")))?;
        words(&format!("{conda} create --yes --quiet --override-channels --channel conda-forge --prefix"))
            .arg(&prefix)
            .args(packages)
            .read()?;
        std::fs::write(complete, "")?;
    }
    Ok(prefix.join("bin"))
}
