//! `knock`, `wave`, `point` and `say`: all that crosses over, and none of it in words.

use endpaper_world::Address;
use endpaper_world::lost::ExitTag;

use super::board::{Sign, Stir};
use super::company::{Company, Earshot};
use super::wording;
use crate::messages::{refuse, say};
use crate::parser::Command;
use crate::turn::{Done, Turn};
use crate::{nouns, walking};

/// The seconds that a gesture costs, and how many a player may owe.
const COST: u64 = 3;
const CREDIT: u64 = 3 * COST;

/// Where a gesture is posted. A knock carries to the whole floor or stair.
pub(super) fn signs(earshot: &Earshot, stir: Stir) -> impl Iterator<Item = Sign> {
    let places = std::iter::once(earshot.place).chain((stir == Stir::Knocked).then_some(earshot.area));
    places.map(move |place| Sign { place, stir })
}

/// Makes a gesture, unless there have been too many.
fn make(turn: &mut Turn, stir: Stir) -> Done<Company> {
    let (now, paid) = (turn.now, &mut turn.player.visit.presence.gestured);
    if *paid > now + CREDIT {
        return refuse!(turn, "presence.own.too_many");
    }
    *paid = now.max(*paid) + COST;
    let company = Company::of(turn);
    turn.outcome.signs.extend(signs(&company.earshot, stir));
    Ok(company)
}

pub(super) fn knock(turn: &mut Turn, command: &Command) -> Done {
    make(turn, Stir::Knocked)?;
    if nouns::attempt_if_named(turn, command).is_ok() {
        return Ok(());
    }
    let is_outside = matches!(turn.here(), Address::Void(_));
    say!(turn, if is_outside { "presence.own.stamp" } else { "presence.own.knock" });
    Ok(())
}

pub(super) fn wave(turn: &mut Turn, _: &Command) -> Done {
    let is_seen = make(turn, Stir::Waved)?.here(turn).is_some();
    say!(turn, if is_seen { "presence.own.wave" } else { "presence.own.wave_alone" });
    Ok(())
}

pub(super) fn point(turn: &mut Turn, command: &Command) -> Done {
    if command.rest.is_empty() {
        return refuse!(turn, "presence.own.point_where");
    }
    let exit = walking::exit_named(turn, command.rest)?;
    let is_seen = make(turn, Stir::Pointed(ExitTag::of(&exit.word)))?.here(turn).is_some();
    let line =
        wording::about(turn, if is_seen { "presence.own.point" } else { "presence.own.point_alone" }, &exit);
    turn.say(line);
    Ok(())
}

/// The words are never read, so there is nothing that could carry them.
pub(super) fn speak(turn: &mut Turn, command: &Command) -> Done {
    let is_heard = make(turn, Stir::Murmured)?.here(turn).is_some();
    if nouns::address(turn, command).is_ok() {
        return Ok(());
    }
    let key = match command.verb {
        "shout" => "presence.own.shout",
        _ if is_heard => "presence.own.say",
        _ => "presence.own.say_alone",
    };
    say!(turn, key);
    Ok(())
}
