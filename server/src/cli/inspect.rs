//! `endpaper inspect`: the structure of one place, locked or not.

use std::io::{self, Write};

use endpaper_world::{Address, Corridor, Gate, Listing, Passage, Place, World};
use serde_json::{Map, Value, json};

use super::Finished;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  endpaper inspect --seed lantern G
  endpaper inspect --seed lantern G4:B2          every node of a corridor
  endpaper inspect --seed lantern G4:B2:5 --json")]
pub struct Args {
    /// The Library's seed
    #[arg(long, value_name = "TEXT", value_parser = super::seed)]
    seed: String,
    /// A place such as G, G4:B2:7:c2, Z:G:-2 or Void:120:3, or a whole corridor such as G4:B2
    address: String,
    /// Print JSON, with `address`, `kind`, `exits` and `books`. An exit that leads nowhere has the place's own address
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Finished {
        let (world, typed) = (World::new(&self.seed), self.address);
        let mut out = io::stdout().lock();
        if let Ok(corridor) = typed.parse::<Corridor>() {
            let nodes = world.corridor(corridor)?.features().map(|(node, _)| world.place(&node.into()));
            let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
            if self.json {
                return Ok(writeln!(out, "{}", corridor_json(corridor, &nodes))?);
            }
            return Ok(nodes.iter().try_for_each(|node| describe(&world, node, &mut out))?);
        }
        let place = world.place(&typed.parse::<Address>()?)?;
        if self.json {
            return Ok(writeln!(out, "{}", place_json(&place))?);
        }
        Ok(describe(&world, &place, &mut out)?)
    }
}

fn describe(world: &World, place: &Place, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{} ({})", place.address, place.kind.name())?;
    place.exits.iter().try_for_each(|exit| writeln!(out, "  {exit}"))?;
    let fixtures = place.fixtures.inventory();
    if !fixtures.is_empty() {
        writeln!(out, "  has {}", fixtures.join(", "))?;
    }
    for (shelf, number) in place.fixtures.shelves.iter().zip(1..) {
        writeln!(out, "  books {}/{number}.1 to {number}.{}", place.address, shelf.books)?;
    }
    match world.listing(&place.address) {
        Some(Listing::Vents { junction, route }) => {
            writeln!(out, "  cabinet: the Overseer is at {junction}, by {}", route.join(", "))
        }
        Some(Listing::Landings(lines)) => lines.iter().try_for_each(|line| {
            let doors: Vec<_> = line.doors.iter().map(ToString::to_string).collect();
            writeln!(out, "  cabinet: {:+3} {}", line.level, doors.join(", "))
        }),
        None => Ok(()),
    }
}

/// A blocked exit leaves a player where they are, so in `exits` it has the place's own address.
fn place_json(place: &Place) -> Value {
    let by_word = |value: fn(&endpaper_world::Exit) -> Option<Value>| -> Map<_, _> {
        place.exits.iter().filter_map(|exit| Some((exit.word.to_string(), value(exit)?))).collect()
    };
    json!({
        "address": place.address,
        "kind": place.kind.name(),
        "exits": by_word(|exit| Some(json!(exit.to))),
        "gates": by_word(|exit| (exit.gate != Gate::Open).then(|| json!(exit.gate.to_string()))),
        "passages": by_word(|exit| match exit.passage {
            Passage::TwoWay => None,
            Passage::OneWay => Some(json!("one_way")),
            Passage::Mirage => Some(json!("mirage")),
            Passage::Resumes => Some(json!("resumes")),
            Passage::Blocked(obstacle) => Some(json!(format!("blocked: {}", obstacle.name()))),
        }),
        "fixtures": place.fixtures.inventory(),
        "books": place.call_numbers().collect::<Vec<_>>(),
    })
}

fn corridor_json(corridor: Corridor, nodes: &[Place]) -> Value {
    let nodes: Vec<_> = nodes.iter().map(place_json).collect();
    json!({ "address": corridor, "kind": "whole_corridor", "exits": {}, "books": [], "nodes": nodes })
}
