//! What `cargo xtask test` runs, and what each step needs.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::programs::{EVERYTHING, FLOORS};
use crate::shell::{Run, command, is_installed, names_in, root, words};
use crate::system::{self, BUILD, CROSS, DESKTOP, Package, SUITES};
use crate::{cross, manifests, npm};

/// The other suites need X11, tmux or Linux's own means of causing faults.
const PORTABLE_SUITES: [&str; 1] = ["sidecar"];
const LINUX: bool = cfg!(target_os = "linux");

/// Steps of one lane run in turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// Reads the source alone, while the programs are built.
    Source,
    /// Needs the built programs.
    Tests,
    /// Compiles at a low priority, while the tests run.
    Lints,
}

type Print<'a> = &'a mut dyn FnMut(&str);
type Action = Box<dyn Fn(Print) -> Result<()> + Sync>;

pub struct Step {
    pub name: String,
    pub lane: Lane,
    pub by_default: bool,
    pub system: Vec<&'static [Package]>,
    pub npm: Vec<String>,
    pub action: Action,
}

impl Step {
    fn new(name: &str, lane: Lane, action: impl Fn(Print) -> Result<()> + Sync + 'static) -> Self {
        let system = if lane == Lane::Source { Vec::new() } else { vec![BUILD] };
        let npm = vec![".".into(), "ui".into()];
        Self { name: name.into(), lane, by_default: true, system, npm, action: Box::new(action) }
    }

    fn of(name: &str, lane: Lane, make: impl Fn() -> Result<Command> + Sync + 'static) -> Self {
        Self::new(name, lane, move |print| {
            let command = make()?;
            if lane == Lane::Lints { yielding(command) } else { command }.each_line(print)
        })
    }

    fn needing(mut self, packages: &[&'static [Package]]) -> Self {
        self.system.extend(packages);
        self
    }

    fn by_default_if(self, by_default: bool) -> Self {
        Self { by_default, ..self }
    }
}

/// With the tests' own targets, whose dependencies would otherwise change features and cause a second build.
pub fn build() -> Step {
    // Windows cannot replace the running xtask.
    Step::of("build", Lane::Tests, || {
        Ok(words(&format!("cargo build {EVERYTHING} --exclude xtask --all-targets")))
    })
}

pub fn all() -> Result<Vec<Step>> {
    use Lane::{Lints, Source, Tests};
    let mut steps = vec![
        Step::new("manifests", Source, |_| manifests::check()),
        Step::of("rustfmt", Source, || Ok(words("cargo fmt --all --check"))),
        Step::of("prettier", Source, || Ok(npm::tool("prettier --check ."))),
        Step::of("eslint", Source, || Ok(npm::tool("eslint --max-warnings 0 ."))),
        Step::of("plugin-types", Source, || Ok(npm::tool("tsc"))),
        Step::of("ui-types", Source, || Ok(words("npm --prefix ui run check"))),
        // Neither Debian nor actionlint's makers offer it through a tool that every contributor has.
        Step::of("workflow", Source, actionlint).by_default_if(LINUX && std::env::var_os("CI").is_some()),
        Step::of("clippy", Lints, || {
            Ok(words(&format!(
                "cargo clippy {EVERYTHING} {FLOORS} --all-targets --keep-going -- --deny warnings"
            )))
        }),
        Step::of("cross-check", Lints, cross::check).needing(&[CROSS]).by_default_if(LINUX),
        Step::of("cargo", Tests, || {
            Ok(words(&format!("cargo test {EVERYTHING} --all-targets --no-fail-fast --quiet")))
        }),
    ];
    let has_tests = |folder: &Path| test_files(folder).is_ok_and(|files| !files.is_empty());
    // That suite changes the system, and has a task of its own.
    for name in names_in(&root().join("tests"), has_tests)?.into_iter().filter(|name| name != "install") {
        let suite = name.clone();
        let mut step = Step::of(&name, Tests, move || node_test(&suite))
            .needing(&[DESKTOP, SUITES])
            .by_default_if(LINUX || PORTABLE_SUITES.contains(&name.as_str()));
        // The tests of `todojo connect` borrow the real hosts.
        step.npm.push(format!("tests/{}", if name == "connect" { "hosts" } else { &name }));
        steps.push(step);
    }
    Ok(steps)
}

fn test_files(folder: &Path) -> Result<Vec<String>> {
    names_in(folder, |file| file.to_string_lossy().ends_with(".test.js"))
}

/// Names each file, since Node 20 and later versions read a folder or a pattern differently.
pub fn node_test(suite: &str) -> Result<Command> {
    let files = test_files(&root().join("tests").join(suite))?;
    ensure!(!files.is_empty(), "tests/{suite} holds no tests");
    let mut node = words("node --test --test-reporter=spec");
    node.args(files.iter().map(|file| format!("tests/{suite}/{file}")));
    Ok(node)
}

fn actionlint() -> Result<Command> {
    if is_installed("actionlint") {
        return Ok(command("actionlint"));
    }
    Ok(command(system::from_conda_forge("actionlint", &["actionlint"])?.join("actionlint")))
}

/// The same command, at a priority that leaves the tests their share of the processor.
fn yielding(original: Command) -> Command {
    if !cfg!(unix) {
        return original;
    }
    let mut nice = words("nice -n 19");
    nice.arg(original.get_program()).args(original.get_args());
    nice.envs(original.get_envs().filter_map(|(name, value)| Some((name, value?))));
    nice
}
