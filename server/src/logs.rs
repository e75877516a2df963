//! Logs, on standard error. A thread of their own writes them, so that a reader who stalls cannot stall play.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::config::{Config, LogFormat};

/// Lines that may wait for a slow reader. Any more are dropped.
const BACKLOG: usize = 4096;

enum Entry {
    Line(Vec<u8>),
    /// Dropped once all that came before it is written.
    Mark(SyncSender<()>),
}

/// The way to the writing thread.
pub struct Logs(SyncSender<Entry>);

impl Logs {
    /// Starts logging, and sends panics there too.
    pub fn start(config: &Config) -> io::Result<Arc<Self>> {
        let (sender, entries) = mpsc::sync_channel(BACKLOG);
        std::thread::Builder::new().name("logs".to_owned()).spawn(move || {
            for entry in entries {
                match entry {
                    Entry::Line(line) => drop(io::stderr().write_all(&line)),
                    Entry::Mark(mark) => drop(mark),
                }
            }
        })?;
        let logs = Arc::new(Self(sender));
        // Libraries may log what passes through them, passwords included, so only their warnings are kept.
        let wanted = Targets::new()
            .with_default(config.log_level.min(Level::WARN))
            .with_target(env!("CARGO_CRATE_NAME"), config.log_level);
        let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let lines = tracing_subscriber::fmt::layer().with_writer(logs.clone()).with_target(false);
        let lines = match config.log_format {
            LogFormat::Text => lines.with_ansi(coloured).boxed(),
            LogFormat::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines.with_filter(wanted)).init();
        std::panic::set_hook(Box::new(|panic| {
            let at = panic.location().map(ToString::to_string);
            tracing::error!(at, cause = ?panic.payload_as_str().unwrap_or_default(), "a bug; please report it");
        }));
        Ok(logs)
    }

    /// Gives what is waiting a moment to be written.
    pub fn drain(&self) {
        let (mark, passed) = mpsc::sync_channel(0);
        if self.0.try_send(Entry::Mark(mark)).is_ok() {
            passed.recv_timeout(Duration::from_secs(2)).ok();
        }
    }
}

impl Write for &Logs {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.try_send(Entry::Line(line.to_vec())).ok();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
