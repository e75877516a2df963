//! The map of a star, unrolled: a row for each corridor, and the turn from each into the next.

use endpaper_world::{Corridor, Door, Feature, StairDoor};

use super::canvas::{Canvas, Drawing, Ink};
use crate::messages::{plain, words};
use crate::turn::Turn;
use crate::walking::has_seen;
use crate::wayfinding::directions::line_name;

fn column(number: u8) -> usize {
    usize::from(number) * 3
}

/// What the player could tell of a node from standing at it.
fn symbol(feature: Feature) -> &'static str {
    match feature {
        Feature::Blank | Feature::Stairwell(StairDoor::Off) => "blank",
        Feature::Door(Door { lock: Some(_), .. }) => "locked",
        Feature::Door(_) => "door",
        Feature::Branch => "branch",
        Feature::Stairwell(_) => "stairwell",
        Feature::Elevator(_) => "elevator",
        Feature::Spiral => "spiral",
        Feature::Electrical => "electrical",
        Feature::Warehouse => "warehouse",
    }
}

/// The star that `own` is in. `at` is the player's node of it, or `None` at the stairhead.
pub(super) fn draw(turn: &Turn, own: Corridor, at: Option<u8>) -> Drawing {
    let building = turn.world.building(own.floor.building);
    let layer = own.path.lines().len() - 1;
    let mut canvas = Canvas::default();
    canvas.tell(words!(turn, "map.spoken.star", node = building.connection, hand = building.hand.word()));
    for number in 1..=building.size {
        canvas.put(column(number), 0, Ink::Faint, &number.to_string());
    }
    let turning = format!("┌{}┘", "─".repeat(column(building.connection) - column(1) - 1));
    for line in 0..building.lines {
        let corridor = own.floor.corridor(own.path.sibling(line));
        let Ok(plan) = turn.world.corridor(corridor) else { continue };
        let y = 2 + usize::from(line) * 2;
        let seen = |number: u8| {
            (corridor, Some(number)) == (own, at) || has_seen(turn, &corridor.node(number).into())
        };
        let before = own.floor.corridor(own.path.sibling((line + building.lines - 1) % building.lines));
        let is_joined = seen(1) || has_seen(turn, &before.node(building.connection).into());
        if is_joined {
            canvas.put(column(1), y - 1, Ink::Faint, &turning);
        }
        if is_joined && line == 0 {
            canvas.put(column(1), 1 + usize::from(building.lines) * 2, Ink::Faint, &turning);
        }
        let mut told = Vec::new();
        let mut is_drawn = false;
        for (node, feature) in plan.features() {
            let (number, x) = (node.number, column(node.number));
            let is_tip = line == 0 && number == building.size;
            let by_turning = number == 1 && is_joined;
            if number < building.size && (seen(number) || seen(number + 1)) {
                canvas.put(x + 1, y, Ink::Faint, "──");
            }
            if seen(number) {
                let mut what = canvas.symbol(x, y, symbol(feature));
                if corridor == own && at == Some(number) {
                    what = format!("{}, {what}", canvas.symbol(x - 1, y, "you"));
                }
                told.push(plain(&words!(turn, "map.spoken.node", number = number, what = what)));
            } else if seen(number - 1) || seen(number + 1) || by_turning || is_tip && at.is_none() {
                canvas.symbol(x, y, "unknown");
            } else {
                continue;
            }
            is_drawn = true;
            canvas.place(x, y, node.into());
            if is_tip {
                canvas.symbol(x + 1, y, if at.is_none() { "you" } else { "way_out" });
            }
        }
        let name = line_name(corridor, layer);
        if is_drawn {
            canvas.put(0, y, Ink::Plain, &name.to_string());
        }
        if !told.is_empty() {
            canvas.tell(words!(turn, "map.spoken.corridor", line = name, nodes = told.join("; ")));
        }
    }
    canvas.finish(match own.path.parent() {
        Some(parent) => words!(turn, "map.title.substar", corridor = own.floor.corridor(parent).to_string()),
        None => words!(turn, "map.title.hub", floor = own.floor.to_string()),
    })
}
