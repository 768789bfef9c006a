//! Logs to a file of bounded size, and warnings to standard error too.

use std::io::{self, Write};
use std::path::Path;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::{Paths, private_file};

/// The log is moved aside at this size, over the previous one.
const ROTATE_AT: u64 = 1 << 20;

pub fn start(paths: &Paths, debug: bool) {
    // Only our own crates: libraries log whole messages, and with them prompts and tool inputs.
    let ours = |level| Targets::new().with_target("todojo", level);
    let path = paths.log.clone();
    let file = tracing_subscriber::fmt::layer()
        .with_writer(move || {
            open(&path).map_or_else(|_| Box::new(io::sink()) as Box<dyn Write>, |file| Box::new(file))
        })
        .log_internal_errors(false)
        .with_filter(ours(if debug { LevelFilter::DEBUG } else { LevelFilter::WARN }));
    let terminal =
        tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false).without_time();
    let _ = tracing_subscriber::registry()
        .with(file)
        .with(terminal.with_filter(ours(LevelFilter::WARN)))
        .try_init();
}

/// Opened anew for each line, because many processes share the file and any of them may rotate it.
fn open(path: &Path) -> io::Result<std::fs::File> {
    path.parent().map_or(Ok(()), Paths::create_folder)?;
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() >= ROTATE_AT) {
        let _ = std::fs::rename(path, path.with_added_extension("1"));
    }
    private_file().create(true).append(true).open(path)
}
