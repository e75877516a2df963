//! What a page costs, by genre: `cargo bench -p endpaper-world --bench books`.
//!
//! A page is timed from its call number, so finding the room and taking the book down are included. Each is timed
//! in several passes and its best is kept, which leaves out the machine's other work.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use endpaper_world::books::{Format, Spelling};
use endpaper_world::{Building, CallNumber, RoomKind, World};

const ROOMS: usize = 30;
const PASSES: usize = 5;
const FORMAT: Format = Format { spelling: Spelling::Native, columns: 72 };

fn micros(world: &World, call: &CallNumber, page: u16) -> f64 {
    let start = Instant::now();
    black_box(world.book(black_box(call)).ok().and_then(|book| book.page(page, FORMAT)));
    start.elapsed().as_secs_f64() * 1e6
}

/// The books of some rooms of the Stacks.
fn calls(world: &World, rooms: usize) -> impl Iterator<Item = CallNumber> {
    let mut dice = world.seed().dice("bench", ());
    let rooms = (0..rooms).filter_map(move |room| {
        world.open_room(&mut dice, Building::from_index(room % Building::COUNT).floor(1), RoomKind::Stacks)
    });
    rooms
        .filter_map(|room| world.place(&room.into()).ok())
        .flat_map(|place| Vec::from_iter(place.call_numbers()))
}

/// Resident memory, where the system will say.
fn resident() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown").trim().to_owned()
}

fn main() {
    let world = World::new("bench");
    let calls_timed: Vec<_> = calls(&world, ROOMS).collect();
    let (mut warm, mut cold) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..PASSES {
        for call in &calls_timed {
            let book = world.book(call).expect("a shelved book");
            let pages = [
                1,
                2,
                3,
                6,
                7,
                book.pages / 2,
                book.pages / 2 + 1,
                book.pages - 12,
                book.pages - 2,
                book.pages,
            ];
            for page in pages {
                let cost = micros(&world, call, page);
                warm.entry((*call, page)).and_modify(|best: &mut f64| *best = best.min(cost)).or_insert(cost);
            }
        }
        // In a new Library, the first book of each language has to make it.
        let (fresh, mut met) = (World::new("bench"), std::collections::BTreeSet::new());
        for call in calls_timed
            .iter()
            .filter(|call| world.book(call).is_ok_and(|book| met.insert(book.language.id())))
        {
            let cost = micros(&fresh, call, 50);
            cold.entry(*call).and_modify(|best: &mut f64| *best = best.min(cost)).or_insert(cost);
        }
    }

    let mut rows = BTreeMap::from([("(cold language)".to_owned(), Vec::from_iter(cold.into_values()))]);
    for ((call, page), cost) in warm {
        let book = world.book(&call).expect("a shelved book");
        let place = match page {
            6 | 7 if book.pages > 800 => Some("(page 6 or 7)"),
            788.. if page == book.pages - 12 => Some("(page 788 or more)"),
            _ => None,
        };
        let names = [Some("(all)"), place, book.wrong().map(|_| "(going wrong)")]
            .into_iter()
            .flatten()
            .map(str::to_owned);
        names.chain([format!("{:?}", book.genre)]).for_each(|name| rows.entry(name).or_default().push(cost));
    }
    println!("{:20} {:>7} {:>10} {:>8} {:>8}", "", "pages", "median us", "p99 us", "worst us");
    for (name, mut costs) in rows {
        costs.sort_by(f64::total_cmp);
        let at = |percent| costs[(costs.len() - 1) * percent / 100];
        println!("{name:20} {:7} {:10.1} {:8.1} {:8.1}", costs.len(), at(50), at(99), at(100));
    }
    for rooms in [100, 1000] {
        let opened = calls(&world, rooms).inspect(|call| _ = micros(&world, call, 50)).count();
        println!("resident after {opened} more books: {}", resident());
    }
}
