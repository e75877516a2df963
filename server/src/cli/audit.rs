//! `endpaper audit`: checks Libraries against their rules.

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use endpaper_world::World;
use endpaper_world::audit::audit;
use indicatif::ProgressBar;

use super::Finished;
use crate::config::Setting;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
#[command(after_help = "Examples:
  endpaper audit --seed lantern
  endpaper audit --seeds 1000")]
pub struct Args {
    /// Check the Library with this seed
    #[arg(long, value_name = "TEXT", value_parser = super::seed)]
    seed: Option<String>,
    /// Check the Libraries with seeds 1 to N
    #[arg(long, value_name = "N", value_parser = NonZero::<u32>::parse_setting)]
    seeds: Option<NonZero<u32>>,
}

impl Args {
    pub fn run(self) -> Finished {
        let (libraries, places) = match (self.seed, self.seeds) {
            (Some(seed), _) => (1, audit_one(&seed)?),
            (None, count) => {
                let count = count.map_or(1, NonZero::get).into();
                (count, audit_many(count)?)
            }
        };
        let noun = if libraries == 1 { "Library" } else { "Libraries" };
        Ok(writeln!(io::stdout(), "Every rule holds in {libraries} {noun}, at {places} places.")?)
    }
}

fn audit_one(seed: &str) -> Result<usize, String> {
    audit(&World::new(seed)).map_err(|fault| format!("seed {seed}: {fault}"))
}

/// Shares the seeds among the machine's cores, and stops them all at the first fault.
fn audit_many(count: u64) -> Result<usize, String> {
    let (next, progress) = (AtomicU64::new(1), ProgressBar::new(count));
    let work = || {
        let seeds =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&seed| seed <= count);
        let places: Result<usize, String> =
            seeds.map(|seed| audit_one(&seed.to_string())).inspect(|_| progress.inc(1)).sum();
        places.inspect_err(|_| next.store(count + 1, Ordering::Relaxed))
    };
    let places = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().map_err(|_| "the generator panicked".to_owned())?)
            .sum()
    });
    progress.finish_and_clear();
    places
}
