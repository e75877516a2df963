//! The darkness that a light drives indoors, the section where it settles, and the book that glows there.

use endpaper_protocol::text::{Line, Role};
use endpaper_world::thread::Source;
use endpaper_world::{Address, CallNumber, Kind, Place, World};

use super::fixtures;
use crate::ending::{Deed, remember};
use crate::messages::{refuse, say, words};
use crate::parser::Command;
use crate::things::{self, Beam};
use crate::turn::{Done, Stop, Turn};
use crate::walking::Arrival;
use crate::{Player, reading, walking};

/// Whether the darkness lies on this place, for this player.
pub(crate) fn is_unlit(world: &World, player: &Player, address: &Address) -> bool {
    player.progress.moved && matches!(address, Address::Room(room) if room.section == world.thread().unlit)
}

/// Whether the player could see the glowing book's page, were they beside it.
pub(super) fn sees_glow(player: &Player) -> bool {
    player.progress.moved && !things::is_lit(player)
}

/// Takes the darkness out of the Void, once this player has moved it.
pub(crate) fn remove_darkness(world: &World, player: &Player, place: &mut Place) {
    if let Kind::Void { darkness, .. } = &mut place.kind {
        *darkness &= !(player.progress.moved && place.address == Address::Void(world.thread().darkness));
    }
}

pub(super) fn shine(turn: &mut Turn, _: &Command) -> Done {
    let (place, spot) = (turn.place(), Address::Void(turn.world.thread().darkness));
    things::spend_beam(turn, |turn, beam| match place.kind {
        Kind::Void { darkness: true, .. } if place.address == spot => {
            say!(turn, if beam == Beam::Weak { "darkness.moves_weak" } else { "darkness.moves" });
            turn.player.progress.moved = true;
            walking::forget_place(turn);
            turn.gap();
            fixtures::show_paper(turn, Source::Paper(spot));
            let line = crate::horror::glimpsed(turn, "leads.found.cap");
            turn.say(line);
        }
        Kind::Void { darkness: true, .. } => say!(turn, "darkness.shifts"),
        Kind::Void { .. } => say!(turn, "darkness.only_void"),
        _ if is_unlit(turn.world, turn.player, &place.address) => say!(turn, "darkness.stays"),
        _ => say!(turn, "darkness.indoors"),
    })
}

/// What there is to say of an unlit room: the glow, or which way it is.
pub(crate) fn in_view(turn: &Turn, place: &Place) -> Option<Line> {
    let room = place.address.room().filter(|_| is_unlit(turn.world, turn.player, &place.address))?;
    if !sees_glow(turn.player) {
        return Some(words!(turn, "darkness.lit"));
    }
    let (section, book) = (turn.world.section(room.section).ok()?, turn.world.thread().glowing.place.room()?);
    Some(match section.way(room.cell, book.cell) {
        Some(way) => words!(turn, "darkness.glow", way = way.word()),
        None => words!(turn, "darkness.book"),
    })
}

/// The darkness makes itself known: fully at the section's door, and then a little in each new room.
pub(super) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    let here = turn.here();
    let (is_in, was_in) = [here, arrival.from].map(|at| is_unlit(turn.world, turn.player, &at)).into();
    let is_dark = sees_glow(turn.player);
    let key = match (is_in, was_in) {
        (true, false) if turn.player.progress.knows_code => "darkness.again",
        (true, false) if is_dark => "darkness.met",
        (true, false) => "darkness.met_lit",
        (true, true) if arrival.first && is_dark && !turn.player.progress.knows_code => "darkness.beside",
        (false, true) if arrival.exit.is_some() && turn.player.progress.knows_code => "darkness.left",
        _ => return,
    };
    turn.gap();
    // Each new room adds one to the places seen, so the forms come in turn.
    let line = crate::messages::fill(key, turn.player.seen.len() as u64, &[]);
    turn.say_as(Role::Presence, line);
    turn.interrupt();
}

/// Attends to the darkness itself, or to the glow from another room.
pub(super) fn attend(turn: &mut Turn, command: &Command) -> Done {
    let key = match command.rest.rsplit(' ').next().unwrap_or_default() {
        _ if !is_unlit(turn.world, turn.player, &turn.here()) => return Err(Stop::Pass),
        _ if command.verb == "give" => "darkness.fed",
        _ if command.verb == "sing" => "darkness.whistled",
        "dark" | "darkness" | "animal" | "dog" | "flank" | "muzzle" if command.verb == "touch" => {
            "darkness.touched"
        }
        "dark" | "darkness" | "animal" | "dog" | "flank" | "muzzle" => "darkness.examined",
        "glow" if sees_glow(turn.player) => "darkness.glow_examined",
        _ => return Err(Stop::Pass),
    };
    say!(turn, key);
    Ok(())
}

/// The player has put their light out.
pub(crate) fn after_dousing(turn: &mut Turn) {
    let place = turn.place();
    if let Some(line) = in_view(turn, &place).filter(|_| sees_glow(turn.player)) {
        remember(turn, Deed::PutOutLight);
        say!(turn, "darkness.eyes_open");
        turn.say_as(Role::Thing, line);
    }
}

pub(super) fn read_glowing_book(turn: &mut Turn) -> Done {
    let call = turn.world.thread().glowing;
    if !sees_glow(turn.player) {
        return refuse!(turn, "darkness.lit");
    }
    reading::open_at(turn, &call, turn.world.clue_page(&call));
    Ok(())
}

/// In the room with the glow, "the book" is that one, unless another is named.
pub(super) fn read_if_glowing(turn: &mut Turn, command: &Command) -> Done {
    let is_there = turn.player.progress.moved && turn.here() == turn.world.thread().glowing.place;
    let is_named = command.rest.contains("glow")
        || matches!(command.rest, "book" | "the book" | "spine") && sees_glow(turn.player);
    if is_there && is_named { read_glowing_book(turn) } else { Err(Stop::Pass) }
}

/// Refuses to let a book or a spine be read where the darkness lies, unless there is a light or it gives its own.
pub(crate) fn must_see(turn: &mut Turn, call: Option<CallNumber>) -> Done {
    let is_dark = is_unlit(turn.world, turn.player, &turn.here()) && !things::is_lit(turn.player);
    if is_dark && call != Some(turn.world.thread().glowing) {
        refuse!(turn, "darkness.too_dark")
    } else {
        Ok(())
    }
}
