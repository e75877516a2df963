//! What a place costs, by kind: `cargo bench -p endpaper-world --bench places`.
//!
//! The places are the audit's, so the deepest layers and the millionth landings are among them. Each is timed
//! several times, in separate passes, and its best is kept, which leaves out the machine's other work.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use endpaper_world::{Address, World, audit};

const SEEDS: u32 = 20;
const PASSES: usize = 3;

fn is_extreme(address: &Address) -> Option<&'static str> {
    match address {
        Address::Spiral(_, level) if level.unsigned_abs() >= 1_000_000 => Some("(spiral, 10^6 down)"),
        Address::Room(room) if room.section.corridor.path.layer() == 5 => Some("(room, fifth layer)"),
        _ => None,
    }
}

fn main() {
    let mut costs = BTreeMap::<_, Vec<f64>>::new();
    for seed in 0..SEEDS {
        let world = World::new(&seed.to_string());
        let places = audit::sample(&world);
        let mut best = vec![f64::MAX; places.len()];
        for _ in 0..PASSES {
            for (address, best) in places.iter().zip(&mut best) {
                let start = Instant::now();
                black_box(world.place(black_box(address)).is_ok());
                *best = best.min(start.elapsed().as_secs_f64() * 1e6);
            }
        }
        for (address, cost) in places.iter().zip(best) {
            let kind = world.place(address).expect("a sampled place").kind.name();
            for row in [kind, "(all)"].into_iter().chain(is_extreme(address)) {
                costs.entry(row).or_default().push(cost);
            }
        }
    }
    println!("{:20} {:>7} {:>10} {:>8}", "kind", "places", "median us", "p99 us");
    for (kind, mut costs) in costs {
        costs.sort_by(f64::total_cmp);
        let at = |percent| costs[costs.len() * percent / 100];
        println!("{kind:20} {:7} {:10.2} {:8.2}", costs.len(), at(50), at(99));
    }
}
