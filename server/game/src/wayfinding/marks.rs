//! Names that a player gives to places.

use endpaper_protocol::text::{Role, Span};
use endpaper_world::Address;

use crate::messages::{refuse, say};
use crate::parser::{Command, quoted};
use crate::turn::{Done, Turn};
use crate::walking;

const MOST_MARKS: usize = 500;
/// In characters.
const LONGEST_NAME: usize = 40;

pub(super) fn mark(turn: &mut Turn, command: &Command) -> Done {
    let name = ["this as ", "here as ", "as "].iter().find_map(|lead| command.rest.strip_prefix(lead));
    let name = name.unwrap_or(command.rest);
    if matches!(name, "" | "this" | "here") {
        return refuse!(turn, "wayfinding.marks.what");
    }
    if name.chars().count() > LONGEST_NAME {
        return refuse!(turn, "wayfinding.marks.too_long", most = LONGEST_NAME);
    }
    if walking::is_exit_word(name) || name.parse::<Address>().is_ok() {
        return refuse!(turn, "wayfinding.marks.taken", name = quoted(name));
    }
    let (here, before) = (turn.here(), turn.player.marks.get(name).copied());
    if before.is_none() && turn.player.marks.len() >= MOST_MARKS {
        return refuse!(turn, "wayfinding.marks.full", most = MOST_MARKS);
    }
    turn.player.marks.insert(name.to_owned(), here);
    match before.filter(|before| *before != here) {
        Some(before) => say!(turn, "wayfinding.marks.moved", name = name, before = before),
        None => say!(turn, "wayfinding.marks.made", name = name),
    }
    Ok(())
}

pub(super) fn marks(turn: &mut Turn, _: &Command) -> Done {
    if turn.player.marks.is_empty() {
        say!(turn, "wayfinding.marks.none");
    }
    for (name, address) in turn.player.marks.clone() {
        let name = Span::new(Role::Written, name.clone()).sending(format!("go {name}"));
        say!(turn, "wayfinding.marks.entry", name = name, address = address);
    }
    Ok(())
}

pub(super) fn unmark(turn: &mut Turn, command: &Command) -> Done {
    match turn.player.marks.remove(&command.rest.to_owned()) {
        Some(address) => say!(turn, "wayfinding.marks.gone", address = address),
        None => return refuse!(turn, "wayfinding.marks.unknown", name = quoted(command.rest)),
    }
    Ok(())
}
