//! Counts and timings, for Prometheus. They hold nothing about any one player.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::{Host, lock, now};

/// Each limit is logged no more often than this, so that meeting one cannot flood the log.
const LOGGED_EVERY: Duration = Duration::from_secs(60);

/// Handles on the live figures. Clones share them.
#[derive(Clone)]
pub struct Metrics(Arc<Figures>);

struct Figures {
    commands: Counter,
    slow_commands: Counter,
    writes: Counter,
    commit_failures: Counter,
    panics: Counter,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    /// When each limit was last logged.
    logged: Mutex<BTreeMap<&'static str, Instant>>,
    commits: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        Self(Arc::new(Figures {
            commands: Counter::default(),
            slow_commands: Counter::default(),
            writes: Counter::default(),
            commit_failures: Counter::default(),
            panics: Counter::default(),
            refusals: Family::default(),
            logged: Mutex::default(),
            commits: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
        }))
    }
}

impl Metrics {
    pub fn command(&self) {
        self.0.commands.inc();
    }

    pub fn slow_command(&self) {
        self.0.slow_commands.inc();
    }

    pub fn commands(&self) -> u64 {
        self.0.commands.get()
    }

    pub fn panicked(&self) {
        self.0.panics.inc();
    }

    pub fn refused(&self, reason: &'static str, address: IpAddr) {
        self.0.refusals.get_or_create(&[("reason", reason)]).inc();
        let mut logged = lock(&self.0.logged);
        if logged.get(reason).is_none_or(|at| at.elapsed() >= LOGGED_EVERY) {
            logged.insert(reason, Instant::now());
            tracing::info!(reason, %address, "a limit was met");
        }
    }

    pub fn committed(&self, writes: usize, took: Duration, succeeded: bool) {
        if succeeded {
            self.0.writes.inc_by(writes as u64);
            self.0.commits.observe(took.as_secs_f64());
        } else {
            self.0.commit_failures.inc();
        }
    }
}

impl Host {
    /// Every figure, in the OpenMetrics text format.
    pub(crate) fn metrics_page(&self) -> String {
        let figures = &self.metrics.0;
        let mut registry = Registry::with_prefix("endpaper");
        registry.register("commands", "Commands played", figures.commands.clone());
        registry.register("slow_commands", "Commands played on the worker", figures.slow_commands.clone());
        registry.register("writes", "Changes committed", figures.writes.clone());
        registry.register("commit_seconds", "Time taken by each transaction", figures.commits.clone());
        registry.register("commit_failures", "Transactions that failed", figures.commit_failures.clone());
        registry.register("refusals", "Times that a limit was applied", figures.refusals.clone());
        registry.register("panics", "Connections ended by a bug", figures.panics.clone());
        let (connections, players) = self.roster.count();
        // With no backup it counts from the start, so that an alert on it fires all the same.
        let backup_age = self.age_of_backup().map_or(now().saturating_sub(self.started), |age| age.as_secs());
        for (name, help, value) in [
            ("connections", "Open connections", Some(connections as u64)),
            ("players", "Connections that are past the greeting", Some(players as u64)),
            ("start_time_seconds", "When the server started", Some(self.started)),
            (
                "database_bytes",
                "Size of the database",
                self.store.database().metadata().ok().map(|file| file.len()),
            ),
            ("backup_age_seconds", "Age of the newest backup", Some(backup_age)),
        ] {
            if let Some(value) = value {
                registry.register(name, help, ConstGauge::new(value as i64));
            }
        }
        let mut page = String::new();
        prometheus_client::encoding::text::encode(&mut page, &registry).expect("a string takes any text");
        page
    }
}
