//! What the Annex costs: `cargo bench -p endpaper-world --bench annex`.
//!
//! The best of many runs leaves out the machine's other work; the median shows how much of that there was.

use std::hint::black_box;
use std::time::Instant;

use endpaper_world::World;
use endpaper_world::annex::{Company, Location};

const RUNS: i64 = 41;

fn report<T>(name: &str, work: impl Fn(i64) -> T) {
    let time = |run| {
        let start = Instant::now();
        black_box(work(run));
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut costs: Vec<_> = (0..RUNS).map(time).collect();
    costs.sort_by(f64::total_cmp);
    println!("{name:44} {:8.1} {:10.1}", costs[0], costs[costs.len() / 2]);
}

fn main() {
    let annex = World::new("bench").annex();
    let find =
        |run: i64| annex.find(&format!("the number {run} bus"), Company::Noise).expect("plain text").location;
    println!("{:44} {:>8} {:>10}", "", "best ms", "median ms");
    report("open a volume from its location", |run| annex.volume(Location::first().along(run - 20)));
    report("find a text", find);
    report("find a text and open it (a slip, in play)", |run| annex.volume(find(run)));
    report("measure the distance between two slips", |run| find(run).distance_to(&find(-1)));
}
