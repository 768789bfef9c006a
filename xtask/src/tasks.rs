//! The tasks that build programs and hand over to one command.

use anyhow::{Result, ensure};

use crate::programs::{APP, Profile, SIDECAR};
use crate::shell::{Run, command, is_installed, root, together, tools, words};
use crate::system::{self, BENCH, BUILD, DESKTOP, FUZZ, Package, SUITES};
use crate::{npm, test};

pub fn set_up(packages: &[&[Package]], npm_folders: &[&str]) -> Result<()> {
    together(&[&|| system::install(packages), &|| npm::install(npm_folders)])
}

pub fn start(demo: bool) -> Result<()> {
    set_up(&[BUILD], if demo { &["ui", "."] } else { &["ui"] })?;
    Profile::Dev.build(&[SIDECAR, APP])?;
    let todojo = Profile::Dev.program(SIDECAR);
    if demo {
        return words("node xtask/demo.js").run();
    }
    command(&todojo).run()?;
    println!("The window is open. To see your agents' plans in it, run: {} connect", todojo.display());
    Ok(())
}

pub fn screenshots() -> Result<()> {
    set_up(&[BUILD, DESKTOP, SUITES], &["ui", "."])?;
    Profile::Dev.build(&[SIDECAR, APP])?;
    words("node tests/screenshots.js").run()
}

pub fn faults() -> Result<()> {
    set_up(&[BUILD, DESKTOP, SUITES], &["ui", "."])?;
    Profile::Release.build(&[SIDECAR, APP])?;
    test::node_test("faults")?
        .env("TODOJO_FAULTS", "full")
        .env("TODOJO_TEST_BIN", Profile::Release.folder())
        .run()
}

pub fn bench(arguments: &[String]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmark reads /proc and X11 pixels, so it needs Linux");
    npm::install(&["ui", "."])?;
    let script = || {
        let mut node = words("node --expose-gc bench/run.js");
        node.args(arguments);
        node
    };
    // The script knows which programs its parts measure, and refuses bad arguments before any build.
    if !arguments.iter().any(|argument| argument == "--no-build" || argument == "--help") {
        let programs = script().arg("--programs").read()?;
        let programs: Vec<_> = programs.split_whitespace().collect();
        system::install(&[BUILD, BENCH, if programs.contains(&APP) { DESKTOP } else { &[] }])?;
        Profile::Release.build(&programs)?;
    }
    script().run()
}

pub fn fuzz(mut targets: Vec<String>, seconds: u32) -> Result<()> {
    system::install(&[FUZZ])?;
    let mut program = tools().join("bin").join("cargo-fuzz");
    if is_installed("cargo-fuzz") {
        program = "cargo-fuzz".into();
    } else if !program.exists() {
        words("cargo install --locked --debug cargo-fuzz --root").arg(tools()).run()?;
    }
    if targets.is_empty() {
        targets = command(&program).args(["fuzz", "list"]).read()?.lines().map(String::from).collect();
    }
    for target in targets {
        // New inputs go to the first folder, which keeps them apart from the seeds.
        let corpus = root().join("target").join("fuzz-corpus").join(&target);
        std::fs::create_dir_all(&corpus)?;
        let seeds = root().join("fuzz").join("seeds").join(&target);
        // Sanitizers need a nightly compiler, and safe Rust reports its faults by panicking.
        command(&program)
            .args(["fuzz", "run", "--sanitizer", "none", &target])
            .arg(corpus)
            .args(seeds.exists().then_some(seeds))
            .args(["--", &format!("-max_total_time={seconds}")])
            .run()?;
    }
    Ok(())
}
