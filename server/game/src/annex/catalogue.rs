//! The catalogue and its slips. A location is as long as a book, so a slip holds the question and not the answer.

use endpaper_protocol::text::{Block, Paragraph, Role, Span};
use endpaper_world::annex::{Company, Found, Galleries, LINE, Location, PAGE};
use endpaper_world::{Address, AnnexRoom};
use serde::{Deserialize, Serialize};

use super::volumes::{self, Gallery};
use super::{gallery, printing, take_time};
use crate::messages::{refuse, say, words};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};
use crate::{ending, walking};

const MOST_SLIPS: usize = 200;
/// The slip that is waiting for every player, for the book of their own life.
const LIFE: u32 = 1;
/// The most of a slip's text that a list shows.
const LONGEST_SHOWN: usize = 60;

/// What the catalogue was asked.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slip {
    text: String,
    alone: bool,
    /// Names its gallery in addresses.
    mark: u32,
}

fn life_mark(turn: &Turn) -> u32 {
    turn.world.annex().mark(&turn.player.origin.luck.to_string(), Company::Nothing)
}

fn mark_of(turn: &Turn, number: u32) -> Option<u32> {
    if number == LIFE { Some(life_mark(turn)) } else { turn.player.slips.get(&number).map(|slip| slip.mark) }
}

/// Asks the catalogue again what the slip with this mark asked it.
pub(super) fn look_up(turn: &Turn, mark: u32) -> Option<Found> {
    let annex = turn.world.annex();
    match turn.player.slips.values().find(|slip| slip.mark == mark) {
        Some(slip) => annex.find(&slip.text, if slip.alone { Company::Alone } else { Company::Noise }).ok(),
        None if mark == 0 => Some(Found { location: Location::first(), at: 0..0 }),
        None if mark == life_mark(turn) => {
            annex.find(&printing::typed_out(&ending::life_in_full(turn)), Company::Nothing).ok()
        }
        None => None,
    }
}

pub(super) fn find(turn: &mut Turn, command: &Command) -> Done {
    if gallery(turn).is_err() {
        return refuse!(
            turn,
            if ending::has_ended(turn.player) { "annex.find.go_there" } else { "annex.find.no_catalogue" }
        );
    }
    let raw = command.raw;
    let quotes = [('"', '"'), ('\u{201c}', '\u{201d}')];
    let typed =
        quotes.iter().find_map(|&(open, close)| raw.strip_prefix(open)?.strip_suffix(close)).unwrap_or(raw);
    let (text, alone) = (printing::in_annex_alphabet(typed), command.said.ends_with("alone"));
    if text.trim().is_empty() {
        return refuse!(turn, "annex.find.what");
    }
    if text.len() > PAGE {
        return refuse!(turn, "annex.find.too_long", length = text.len(), most = PAGE);
    }
    let mark = turn.world.annex().mark(&text, if alone { Company::Alone } else { Company::Noise });
    let slips = &turn.player.slips;
    let held = slips.iter().find(|(_, slip)| slip.mark == mark).map(|(number, _)| *number);
    if held.is_none() && slips.len() >= MOST_SLIPS {
        return refuse!(turn, "annex.find.full", most = MOST_SLIPS);
    }
    let number = held.unwrap_or_else(|| slips.last_key_value().map_or(LIFE, |(last, _)| *last) + 1);
    take_time(turn)?;
    if text != typed {
        say!(turn, "annex.find.respelt", text = Span::new(Role::Written, text.clone()));
    }
    say!(turn, if held.is_some() { "annex.find.again" } else { "annex.find.printed" }, number = number);
    turn.player.slips.insert(number, Slip { text, alone, mark });
    go_to(turn, mark)
}

pub(super) fn follow(turn: &mut Turn, command: &Command, _: AnnexRoom) -> Done {
    let Some(mark) = command.rest.parse().ok().and_then(|number| mark_of(turn, number)) else {
        return if command.rest.is_empty() { list(turn, command) } else { refuse!(turn, "annex.slip.which") };
    };
    take_time(turn)?;
    go_to(turn, mark)
}

/// Takes the player to a slip's gallery, and opens its volume at the text.
fn go_to(turn: &mut Turn, mark: u32) -> Done {
    let (room, found) = (AnnexRoom { slip: mark, along: 0 }, look_up(turn, mark).ok_or(Stop::Pass)?);
    if turn.here() != Address::Annex(room) {
        say!(turn, "annex.slip.walk");
        turn.gap();
        walking::relocate(turn, Address::Annex(room));
        // The step may have been the last of their walk.
        if turn.here() != Address::Annex(room) {
            return Ok(());
        }
        turn.gap();
    }
    let ((shelf, volume), start) = (found.location.place(), found.at.start);
    let (page, line, character) = (start / PAGE + 1, start % PAGE / LINE + 1, start % LINE + 1);
    let key = if mark == life_mark(turn) { "annex.slip.life" } else { "annex.slip.here" };
    say!(turn, key, shelf = shelf, volume = volume, page = page, line = line, character = character);
    volumes::show(turn, Gallery { room, found }, (shelf, volume), page);
    Ok(())
}

pub(super) fn list(turn: &mut Turn, _: &Command) -> Done {
    if !walking::has_seen(turn, &Address::Annex(AnnexRoom::default())) && gallery(turn).is_err() {
        return refuse!(turn, "annex.slip.none");
    }
    let link =
        |number: u32| Span::new(Role::Command, format!("slip {number}")).sending(format!("slip {number}"));
    let others = turn.player.slips.iter().map(|(&number, slip)| {
        let cut = slip.text.get(..LONGEST_SHOWN).filter(|_| slip.text.len() > LONGEST_SHOWN);
        let text = Span::new(Role::Written, cut.map_or(slip.text.clone(), |start| format!("{start}...")));
        words!(
            turn,
            if slip.alone { "annex.slip.alone" } else { "annex.slip.amid" },
            slip = link(number),
            text = text
        )
    });
    let lines = std::iter::once(words!(turn, "annex.slip.own", slip = link(LIFE))).chain(others);
    let blocks: Vec<_> =
        lines.map(|spans| Block::Paragraph(Paragraph { spans, indent: 3, ..Paragraph::default() })).collect();
    turn.outcome.blocks.extend(blocks);
    Ok(())
}

pub(super) fn discard(turn: &mut Turn, command: &Command) -> Done {
    let number = command.rest.parse().unwrap_or(0);
    match mark_of(turn, number) {
        None => refuse!(turn, "annex.slip.which"),
        Some(_) if number == LIFE => refuse!(turn, "annex.slip.keep_own"),
        Some(mark) if gallery(turn).is_ok_and(|room| room.slip == mark) => refuse!(turn, "annex.slip.in_use"),
        Some(_) => {
            turn.player.slips.remove(&number);
            say!(turn, "annex.slip.discarded", number = number);
            Ok(())
        }
    }
}

/// How far it is to the gallery of a slip: by default, to the player's own life.
pub(super) fn distance(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    let number = command.rest.rsplit(' ').next().and_then(|last| last.parse().ok()).unwrap_or(LIFE);
    let Some(mark) = mark_of(turn, number) else { return refuse!(turn, "annex.slip.which") };
    let here = Gallery::reckon(turn, room)?.found.location.along(room.along);
    let distance = here.distance_to(&look_up(turn, mark).ok_or(Stop::Pass)?.location);
    let what = words!(
        turn,
        if number == LIFE { "annex.distance.life" } else { "annex.distance.slip" },
        number = number
    );
    let way = if distance.rightward { "right" } else { "left" };
    match distance.galleries {
        Galleries::Exactly(0) => say!(turn, "annex.distance.here", what = what),
        Galleries::Exactly(1) => say!(turn, "annex.distance.next", what = what, way = way),
        Galleries::Exactly(count) => {
            say!(turn, "annex.distance.near", what = what, count = grouped(count), way = way)
        }
        Galleries::About { leading, power } => say!(
            turn,
            "annex.distance.far",
            what = what,
            way = way,
            begins = (leading * 1000.0) as u64,
            digits = grouped(power + 1),
            pages = grouped((power + 1).div_ceil(PAGE as u64)),
        ),
    }
    Ok(())
}

/// "2,594,771".
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
