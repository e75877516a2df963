//! Maps of the places that lie on a plain grid: the Foyers, the vents and the Void.

use endpaper_protocol::text::Span;
use endpaper_world::{Address, Building, Duct, Floor, VoidSpot};

use super::canvas::{Canvas, Drawing, Ink};
use crate::messages::{joined, words};
use crate::turn::Turn;
use crate::walking::has_seen;

/// Junctions, or steps of the Void, shown each way.
const REACH: u8 = 3;

pub(super) fn foyers(turn: &Turn, own: Building) -> Drawing {
    let mut canvas = Canvas::default();
    let mut visited = Vec::new();
    for building in Building::all() {
        let (x, y) = (2 + building.index() % 5 * 4, building.index() / 5 * 2);
        canvas.place(x, y, Address::Foyer(building));
        if has_seen(turn, &Address::Foyer(building)) {
            canvas.put(x, y, Ink::Plain, &building.to_string());
            visited.push(Span::plain(building.to_string()));
        } else {
            canvas.put(x, y, Ink::Faint, "·");
        }
        if building == own {
            canvas.symbol(x - 1, y, "you");
        }
    }
    canvas.tell(words!(turn, "map.spoken.foyers", own = own.letter(), visited = joined(visited, "and")));
    canvas.finish(words!(turn, "map.title.foyers"))
}

/// One level of the vents, around the player.
pub(super) fn vents(turn: &Turn, floor: Floor, own: Duct) -> Drawing {
    let mut canvas = Canvas::default();
    let around = |middle: u8| (middle.saturating_sub(REACH).max(1)..=middle.saturating_add(REACH)).zip(0..);
    for (south, row) in around(own.south) {
        for (east, column) in around(own.east) {
            let duct = Duct { east, south, ..own };
            let address = Address::Vent(floor, duct);
            let Some(place) = has_seen(turn, &address).then(|| turn.world.place(&address).ok()).flatten()
            else {
                continue;
            };
            let (x, y) = (5 + column * 4, 2 + row * 2);
            canvas.place(x, y, address);
            canvas.put(x, 0, Ink::Faint, &east.to_string());
            canvas.put(0, y, Ink::Faint, &south.to_string());
            for exit in &place.exits {
                match &*exit.word {
                    "north" => canvas.put(x, y - 1, Ink::Faint, "│"),
                    "south" => canvas.put(x, y + 1, Ink::Faint, "│"),
                    "east" => canvas.put(x + 1, y, Ink::Faint, "──"),
                    "west" => canvas.put(x - 2, y, Ink::Faint, "──"),
                    _ => {}
                }
            }
            let symbol = match (place.exit("up").is_some(), place.exit("down").is_some()) {
                _ if duct == own => "you",
                (true, true) => "both_ducts",
                (true, false) => "duct_up",
                (false, true) => "duct_down",
                (false, false) => "junction",
            };
            let what = canvas.symbol(x, y, symbol);
            let ways = joined(place.exits.iter().map(|exit| Span::plain(exit.word.clone())), "and");
            canvas.tell(words!(turn, "map.spoken.room", cell = duct.to_string(), what = what, ways = ways));
        }
    }
    canvas.finish(words!(turn, "map.title.vents", floor = floor.to_string(), level = own.up))
}

/// The Void unrolled, with the wall along the bottom.
pub(super) fn void(turn: &Turn, own: VoidSpot) -> Drawing {
    let mut canvas = Canvas::default();
    let nearest = own.distance.saturating_sub(REACH.into());
    let distances = nearest..=own.distance.saturating_add(REACH.into());
    let foot = distances.len();
    let mut trodden = Vec::new();
    for (y, distance) in distances.rev().enumerate() {
        canvas.put(0, y, Ink::Faint, &format!("{distance:>3}"));
        for column in 0..=2 * REACH {
            let spot = VoidSpot::new(own.steps() + VoidSpot::BEARINGS + column - REACH, distance);
            let x = 6 + usize::from(column) * 4;
            canvas.put(x - 1, foot + 1, Ink::Faint, &format!("{:^3}", spot.bearing()));
            if nearest == 0 {
                canvas.put(x - 2, foot, Ink::Faint, "────");
            }
            if nearest == 0 && spot.steps() == 0 {
                canvas.symbol(x, foot, "entrance");
            }
            if spot == own {
                canvas.symbol(x, y, "you");
            } else if has_seen(turn, &Address::Void(spot)) {
                canvas.symbol(x, y, "trodden");
                trodden.push(Span::plain(Address::Void(spot).to_string()));
            }
        }
    }
    canvas.tell(words!(turn, "map.spoken.void", bearing = own.bearing(), distance = own.distance));
    if !trodden.is_empty() {
        canvas.tell(words!(turn, "map.spoken.trodden", spots = joined(trodden, "and")));
    }
    canvas.finish(words!(turn, "map.title.void"))
}
