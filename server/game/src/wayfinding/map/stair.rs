//! The map of a stair: the landings above and below, and what opens from those that were seen.

use endpaper_world::{Address, Exit, Passage, SubstairLanding};

use super::canvas::{Canvas, Drawing, Ink};
use crate::messages::words;
use crate::turn::Turn;
use crate::walking::has_seen;

/// Landings shown each way.
const REACH: i32 = 6;

/// The landing `by` above `address`, and its label.
fn landing(address: Address, by: i32) -> Option<(Address, String)> {
    let signed = |level: i32| if level == 0 { "0".to_owned() } else { format!("{level:+}") };
    let moved = |level: i32, at: &dyn Fn(i32) -> Address| {
        level.checked_add(by).map(|level| (at(level), signed(level)))
    };
    match address {
        Address::ZSpiral(origin, level) => moved(level, &|level| Address::ZSpiral(origin, level)),
        Address::Spiral(spiral, level) => moved(level, &|level| Address::Spiral(spiral, level)),
        Address::Substair(at) => moved(at.level, &|level| Address::Substair(SubstairLanding { level, ..at })),
        Address::MasterStair(origin, level) => moved(level, &|level| Address::MasterStair(origin, level)),
        Address::Stairwell(shaft) => {
            let floor = u8::try_from(i32::from(shaft.floor.number) + by).ok()?;
            Some((Address::Stairwell(shaft.on_floor(floor)), floor.to_string()))
        }
        Address::Annex(room) => room.moved(by.into()).map(|at| (Address::Annex(at), at.along.to_string())),
        _ => None,
    }
}

/// The shortest true name for where an exit goes.
fn door_name(exit: &Exit) -> String {
    match (exit.word.split_once(' '), exit.passage) {
        (Some((_, letter)), _) => letter.to_uppercase(),
        (None, Passage::Mirage) => exit.to.to_string(),
        _ => exit.word.to_string(),
    }
}

pub(super) fn draw(turn: &Turn, centre: Address) -> Drawing {
    let mut canvas = Canvas::default();
    let near: Vec<_> = (-REACH..=REACH).rev().filter_map(|by| landing(centre, by)).collect();
    let is_known = |index: usize| {
        near.get(index).is_some_and(|(address, _)| *address == centre || has_seen(turn, address))
    };
    let width = near.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    let shown = (0..near.len()).filter(|&index| (index.saturating_sub(1)..=index + 1).any(is_known));
    let places = shown.filter_map(|index| Some((turn.world.place(&near[index].0).ok()?, &near[index].1)));
    for (y, (place, label)) in places.enumerate() {
        canvas.put(0, y, Ink::Faint, &format!("{label:>width$} │"));
        canvas.place(width + 2, y, place.address);
        let mut what = if has_seen(turn, &place.address) {
            let doors = place.exits.iter().filter(|exit| !matches!(&*exit.word, "up" | "down"));
            let doors = doors.map(door_name).collect::<Vec<_>>();
            canvas.put(width + 1, y, Ink::Faint, "├");
            canvas.put(width + 3, y, Ink::Plain, &doors.join(" "));
            doors.join(", ")
        } else {
            canvas.symbol(width + 3, y, "unknown")
        };
        if place.address == centre {
            what = format!("{}, {what}", canvas.symbol(width + 1, y, "you"));
        }
        canvas.tell(words!(turn, "map.spoken.landing", label = label, what = what));
    }
    let kind = turn.world.place(&centre).map_or("z_spiral", |place| place.kind.name());
    canvas.finish(words!(turn, &format!("map.title.{kind}")))
}
