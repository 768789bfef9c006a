//! `cargo xtask test`: sets up, runs every step whatever fails, and ends with the totals.

mod report;
mod steps;

use anyhow::{Result, bail};

use crate::shell::{Run, together, words};
use crate::{npm, system};
pub use report::AlreadyReported;
use report::Report;
pub use steps::node_test;
use steps::{Lane, Step};

pub fn list() -> Result<()> {
    steps::all()?.iter().for_each(|step| println!("{}", step.name));
    Ok(())
}

pub fn run(only: &[String]) -> Result<()> {
    let steps = select(only)?;
    let report = Report::new(steps.len() == 1);
    let in_lane = |lane| steps.iter().filter(move |step| step.lane == lane);
    let run_lane = |lane| {
        in_lane(lane).for_each(|step| _ = report.run(step));
        Ok(())
    };

    let (suite_folders, folders): (Vec<_>, Vec<_>) =
        steps.iter().flat_map(|step| &step.npm).partition(|folder| folder.starts_with("tests/"));
    let mut packages: Vec<_> = steps.iter().flat_map(|step| step.system.iter().copied()).collect();
    packages.sort();
    packages.dedup();
    together(&[&|| system::install(&packages), &|| npm::install(&folders), &|| {
        words("cargo fetch --locked --target host-tuple").read().map(drop)
    }])?;

    // Compiling keeps both cores busy, so it is paired with downloads and with suites that mostly wait.
    let build = || match in_lane(Lane::Tests).next() {
        Some(_) if !report.run(&steps::build()) => bail!("nothing can be tested until the build is fixed"),
        _ => Ok(()),
    };
    let prepared =
        together(&[&build, &|| run_lane(Lane::Source).and_then(|()| npm::install(&suite_folders))]);
    match prepared {
        Ok(()) => together(&[&|| run_lane(Lane::Tests), &|| run_lane(Lane::Lints)])?,
        Err(error) => report.fail("set-up", &error),
    }
    report.close()
}

fn select(only: &[String]) -> Result<Vec<Step>> {
    let mut steps = steps::all()?;
    let names: Vec<_> = steps.iter().map(|step| step.name.as_str()).collect();
    if let Some(unknown) = only.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no step \"{unknown}\". The steps are: {}", names.join(", "));
    }
    steps.retain(|step| if only.is_empty() { step.by_default } else { only.contains(&step.name) });
    Ok(steps)
}
