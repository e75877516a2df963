//! Prints the descriptions along a walk, for a writer to read.
//!
//! `cargo run -p endpaper-game --example walk -- WHAT [COUNT] [SEED] [LIGHT]`, where `WHAT` is the character of a
//! building (`damp`) or the name of a walk (`vents`).

#[path = "../tests/play/walks.rs"]
mod walks;

use std::io::Write;

use endpaper_game::prose::{Light, Season, describe};
use endpaper_world::{Building, Place, World};

fn main() -> Result<(), String> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let argument = |index: usize, default| arguments.get(index).map_or(default, String::as_str);
    let (what, world) = (argument(0, "anywhere"), World::new(argument(2, "lantern")));
    let count = argument(1, "40").parse().map_err(|_| "the count is not a number")?;
    let light = match argument(3, "full") {
        "full" => Light::Full,
        "dim" => Light::Dim,
        "beam" => Light::Beam,
        "dark" => Light::Dark,
        _ => return Err("the light is full, dim, beam or dark".into()),
    };
    let season = Season::ALL[world.seed().hash("a writer's season", 0) as usize % Season::ALL.len()];
    for place in places(&world, what)?.take(count) {
        let scene = describe(&world, &place, light, season);
        // A pager that has been closed is no fault.
        if writeln!(std::io::stdout(), "{} {}\n{}\n", scene.title(), place.address, scene.text()).is_err() {
            break;
        }
    }
    Ok(())
}

fn places<'a>(world: &'a World, what: &str) -> Result<Box<dyn Iterator<Item = Place> + 'a>, String> {
    let named = Building::all().find(|&building| world.character(building).word() == what);
    let (name, building) = named.map_or((what, Building::from_index(6)), |building| ("sections", building));
    if name == "elevators" {
        return Ok(Box::new(walks::rides(world, building)));
    }
    let all = walks::walks(world, building);
    let names = Vec::from_iter(all.iter().map(|walk| walk.0)).join(", ");
    let walk = all.into_iter().find(|walk| walk.0 == name);
    let (_, start, bounds) =
        walk.ok_or(format!("{what} is no building's character, nor elevators, {names}"))?;
    Ok(Box::new(walks::walk(world, start, bounds)))
}
