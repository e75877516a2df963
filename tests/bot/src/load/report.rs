//! What a run of the load generator found.

use std::time::Duration;
use std::{fmt, io};

use serde_json::{Value, json};

const PERCENTILES: [(&str, usize); 5] =
    [("p50", 500), ("p90", 900), ("p99", 990), ("p99.9", 999), ("max", 1000)];

/// What is counted during a run.
#[derive(Default)]
pub(super) struct Tally {
    pub waits: Vec<Duration>,
    pub pages: usize,
}

/// The figures of one run.
pub struct Report {
    players: u32,
    took: Duration,
    /// Every command's latency, least first.
    waits: Vec<Duration>,
    /// How many of the replies were a page of a book.
    pub pages: usize,
    /// Why each dropped player was dropped.
    pub dropped: Vec<io::Error>,
}

impl Report {
    pub(super) fn new(
        players: u32,
        took: Duration,
        Tally { mut waits, pages }: Tally,
        dropped: Vec<io::Error>,
    ) -> Self {
        waits.sort_unstable();
        Self { players, took, waits, pages, dropped }
    }

    /// How many commands were answered.
    pub fn commands(&self) -> usize {
        self.waits.len()
    }

    /// Commands a second.
    pub fn rate(&self) -> f64 {
        self.commands() as f64 / self.took.as_secs_f64()
    }

    /// The latency, in milliseconds, that this many commands in a thousand were within.
    pub fn latency(&self, per_thousand: usize) -> f64 {
        let rank = (self.commands() * per_thousand).div_ceil(1000);
        self.waits.get(rank.saturating_sub(1)).map_or(f64::NAN, |wait| wait.as_secs_f64() * 1000.0)
    }

    /// The same figures, for a program.
    pub fn to_json(&self) -> Value {
        json!({
            "players": self.players,
            "seconds": self.took.as_secs_f64(),
            "commands": self.commands(),
            "pages": self.pages,
            "dropped": self.dropped.len(),
            "latency_ms": Value::from_iter(PERCENTILES.map(|(name, share)| (name, self.latency(share)))),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (players, commands, seconds) = (self.players, self.commands(), self.took.as_secs_f64());
        write!(
            out,
            "{players} players, {commands} commands in {seconds:.1} s ({:.0} a second), ",
            self.rate()
        )?;
        write!(out, "{} pages read, {} dropped\nlatency in ms:", self.pages, self.dropped.len())?;
        PERCENTILES.iter().try_for_each(|(name, share)| write!(out, "  {name} {:.2}", self.latency(*share)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_nearest_rank() {
        let waits = (1..=200).rev().map(Duration::from_secs).collect();
        let report = Report::new(1, Duration::from_secs(4), Tally { waits, pages: 0 }, Vec::new());
        assert_eq!(
            PERCENTILES.map(|(_, share)| report.latency(share) / 1000.0),
            [100.0, 180.0, 198.0, 200.0, 200.0]
        );
        assert_eq!(report.rate(), 50.0);
    }
}
