//! Opens the database that it is given, commits and exits.

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).context("name a database")?;
    floor_sidecar::commit(&floor_sidecar::open(&path)?)?;
    Ok(())
}
