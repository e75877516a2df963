//! What descriptions cost: reading all the phrases, describing a place, and answering `examine`.

use std::collections::{HashSet, VecDeque};
use std::hint::black_box;
use std::time::{Duration, Instant};

use endpaper_game::prose::{self, Light, Season, Sense};
use endpaper_world::{Address, Place, World};

const ROUNDS: usize = 200;
const PLACES: usize = 500;

/// The places nearest to `start` that are `wanted`.
fn around(world: &World, start: &str, wanted: fn(&Place) -> bool) -> Vec<Place> {
    let start: Address = start.parse().unwrap();
    let (mut ahead, mut seen) = (VecDeque::from([start]), HashSet::from([start]));
    let places = std::iter::from_fn(|| {
        let place = world.place(&ahead.pop_front()?).unwrap();
        ahead.extend(place.exits.iter().map(|exit| exit.to).filter(|to| seen.insert(*to)));
        Some(place)
    });
    places.filter(wanted).take(PLACES).collect()
}

/// The time for one place, in the round that the rest of the machine disturbed least.
fn quickest<T>(places: &[Place], work: impl Fn(&Place) -> T) -> Duration {
    let round = |_| {
        let start = Instant::now();
        places.iter().for_each(|place| drop(black_box(work(black_box(place)))));
        start.elapsed() / places.len() as u32
    };
    (0..ROUNDS).map(round).min().unwrap()
}

fn main() {
    let start = Instant::now();
    prose::prepare();
    println!("loading every phrase: {:.1?}\n", start.elapsed());

    let world = World::new("prose");
    let describe = |place: &Place| prose::describe(&world, place, Light::Full, Season::Spring);
    println!("{:<10} {:>10} {:>10}", "place", "describe", "examine");
    for (name, places) in [
        ("corridor", around(&world, "G2", |place| place.kind.name() == "corridor")),
        ("room", around(&world, "G2", |place| place.kind.room().is_some())),
        ("landing", around(&world, "Z:G:0", |place| place.kind.name() == "z_spiral")),
        ("void", around(&world, "Void:0:3", |place| place.kind.name() == "void")),
    ] {
        let shown = quickest(&places, |place| {
            let scene = describe(place);
            (scene.title(), scene.text())
        });
        let examined = quickest(&places, |place| describe(place).answer(Sense::Look, "floor"));
        println!("{name:<10} {shown:>10.1?} {examined:>10.1?}");
    }
}
