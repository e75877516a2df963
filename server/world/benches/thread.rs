//! What the thread costs: `cargo bench -p endpaper-world --bench thread`.
//!
//! Each figure is the best of several passes, which leaves out the machine's other work.

use std::hint::black_box;
use std::time::Instant;

use endpaper_world::thread::{Source, placed_at};
use endpaper_world::{Address, RoomKind, World};

const SEEDS: u32 = 100;
const PASSES: usize = 5;

/// The microseconds that one run takes.
fn cost<T>(runs: u32, mut run: impl FnMut() -> T) -> f64 {
    let mut pass = |_| {
        let start = Instant::now();
        (0..runs).for_each(|_| drop(black_box(run())));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(runs)
    };
    (0..PASSES).map(&mut pass).fold(f64::MAX, f64::min)
}

fn main() {
    let names = [
        "laying the thread",
        "what it left in a room",
        "whether a book has a Clue",
        "a Sticky Note",
        "records",
    ];
    let mut costs = names.map(|_| Vec::new());
    for seed in (0..SEEDS).map(|seed| seed.to_string()) {
        let world = World::new(&seed);
        let (floor, mut dice) = (world.thread().lift.floor(), world.seed().dice("bench", ()));
        let mut room = |kind| Address::Room(world.open_room(&mut dice, floor, kind).expect("a common room"));
        let (stacks, hall) = (room(RoomKind::Stacks), room(RoomKind::StudyHall));
        let book = world.place(&stacks).ok().and_then(|place| place.call_numbers().next()).expect("a book");
        let measured = [
            cost(1, || World::new(&seed).thread().code),
            cost(100, || placed_at(&world, black_box(&stacks))),
            cost(100, || world.holds_clue(black_box(&book))),
            cost(10, || world.clue(&Source::Paper(hall))),
            cost(1, || world.clue(&Source::Paper(Address::Administration(floor.building, 1)))),
        ];
        costs.iter_mut().zip(measured).for_each(|(costs, cost)| costs.push(cost));
    }
    println!("{:26} {:>10} {:>10}", "", "median us", "worst us");
    for (name, mut costs) in names.into_iter().zip(costs) {
        costs.sort_by(f64::total_cmp);
        println!("{name:26} {:10.2} {:10.2}", costs[costs.len() / 2], costs[costs.len() - 1]);
    }
}
