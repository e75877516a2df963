//! The map of a section: its grid of rooms.

use endpaper_protocol::text::Span;
use endpaper_world::{Address, Compass, Room};

use super::canvas::{Canvas, Drawing, Ink};
use crate::messages::{joined, words};
use crate::turn::Turn;
use crate::walking::has_seen;

/// The middle cell of a room's three.
fn position(room: Room) -> (usize, usize) {
    (3 + usize::from(room.cell.column()) * 5, 1 + usize::from(room.cell.row()) * 2)
}

pub(super) fn draw(turn: &Turn, here: Room) -> Drawing {
    let mut canvas = Canvas::default();
    let title = words!(turn, "map.title.section", node = here.section.to_string());
    let Ok(section) = turn.world.section(here.section) else { return canvas.finish(title) };
    let mouths = turn.world.mouths(here.section).unwrap_or_default();
    let mut seen: Vec<_> =
        section.rooms().filter(|(room, _)| *room == here || has_seen(turn, &(*room).into())).collect();
    seen.sort_by_key(|(room, _)| *room != here);
    for (room, kind) in seen {
        let (x, y) = position(room);
        label(&mut canvas, room);
        canvas.place(x, y, room.into());
        canvas.put(x - 1, y, Ink::Faint, "[ ]");
        let mut names = vec![canvas.symbol(x, y, kind.name())];
        if mouths.iter().any(|mouth| mouth.near == room) {
            names.push(canvas.symbol(x + 1, y, "mouth"));
        } else if section.spiral().is_some_and(|spiral| spiral.cell == Some(room.cell)) {
            names.push(canvas.symbol(x + 1, y, "spiral"));
        } else if room == section.entrance() {
            names.push(canvas.symbol(x + 1, y, "way_out"));
        }
        if room == here {
            names.insert(0, canvas.symbol(x - 1, y, "you"));
        }
        let mut untried = Vec::new();
        for (way, cell) in section.doorways(room.cell) {
            match way {
                Compass::North => canvas.put(x, y - 1, Ink::Faint, "│"),
                Compass::South => canvas.put(x, y + 1, Ink::Faint, "│"),
                Compass::East => canvas.put(x + 2, y, Ink::Faint, "──"),
                Compass::West => canvas.put(x - 3, y, Ink::Faint, "──"),
            }
            let beyond = section.room(cell);
            if !has_seen(turn, &beyond.into()) {
                let (x, y) = position(beyond);
                canvas.symbol(x, y, "unknown");
                label(&mut canvas, beyond);
                canvas.place_by(x, y, beyond.into(), format!("go {}; {}", Address::Room(room), way.word()));
                untried.push(Span::plain(way.word()));
            }
        }
        let ways = joined(section.doorways(room.cell).map(|(way, _)| Span::plain(way.word())), "and");
        let key = if untried.is_empty() { "map.spoken.room" } else { "map.spoken.room_untried" };
        let (cell, untried) = (room.cell.to_string(), joined(untried, "or"));
        canvas.tell(words!(turn, key, cell = cell, what = names.join(", "), ways = ways, untried = untried));
    }
    canvas.finish(title)
}

fn label(canvas: &mut Canvas, room: Room) {
    let ((x, y), name) = (position(room), room.cell.to_string());
    canvas.put(x, 0, Ink::Faint, &name[..1]);
    canvas.put(0, y, Ink::Faint, &name[1..]);
}
