//! `listen`, `hide` and `run`.

use endpaper_protocol::text::Role;
use endpaper_world::prowlers::{Prowler, Taste, Temper};
use endpaper_world::things::Item;
use endpaper_world::{Address, Exit, Kind};

use super::{call_off, catch, distance, is_plain_way, is_tempted, its, kind, report, way_to_it, whereabouts};
use crate::body::{self, Need};
use crate::horror::{Comfort, attention, bathrooms, glimpses, has, is_hunted, tell};
use crate::messages::{refuse, say, words};
use crate::parser::{self, Command};
use crate::things;
use crate::turn::{Done, Stop, Turn};
use crate::walking::{self, Pace};

/// Steps that a player runs before they stop for breath.
const DASH: usize = 3;
/// Thirst from running, and sleepiness from hiding, in moves.
const STRAIN: u32 = 30;
const RUNNING_NOISE: u32 = 80;

/// What is sure to help. Doing this until the thing has gone always gets a player away.
fn best_move(turn: &mut Turn) -> &'static str {
    let towards = Vec::from_iter(way_to_it(turn).map(|exit| exit.to));
    let is_cornered = way_on(turn, &towards).is_none();
    let snacks = things::goods(turn.player).filter(|good| !good.is_drink());
    let snacks: u64 = snacks.map(|good| u64::from(things::count(turn.player, Item::Good(good)))).sum();
    let Prowler { temper, taste } = kind(turn).0;
    match (is_tempted(turn), taste, temper) {
        (true, Taste::Light, _) => "light off",
        (.., Temper::Thorough) => "run",
        (true, _, Temper::Timid) => "run",
        // Nobody is told to throw away their last food while they have legs.
        (true, ..) if snacks == 1 && !is_cornered && temper != Temper::Swift => "run",
        (true, ..) => "throw food",
        (false, ..) => "hide",
    }
}

pub(in crate::horror) fn listen(turn: &mut Turn, command: &Command) -> Done {
    if !matches!(command.rest, "" | "it" | "thing" | "the thing" | "around" | "room" | "here") {
        return Err(Stop::Pass);
    }
    if turn.player.stake.is_chased() {
        return bathrooms::listen(turn);
    }
    let Some(whereabouts) = whereabouts(turn) else { return listen_for_patrol(turn) };
    let listens = turn.player.visit.horror.listens.saturating_add(1);
    turn.player.visit.horror.listens = listens;
    match listens {
        1 => {
            let tell = its(turn, "tell");
            turn.say(tell);
            turn.say_as(Role::Warning, whereabouts);
            say!(turn, "hunt.unsure");
            return Ok(());
        }
        // Being sure costs a step, but never the last.
        2 if distance(turn) > 1 => {
            say!(turn, "hunt.listening_hard");
            super::after_lingering(turn, false);
            if !is_hunted(turn.player) {
                return Ok(());
            }
        }
        _ => turn.say_as(Role::Warning, whereabouts),
    }
    let best = best_move(turn);
    say!(turn, "hunt.best", command = best);
    Ok(())
}

/// Says that a corridor is patrolled, and then passes, for the ordinary sounds of the place.
fn listen_for_patrol(turn: &mut Turn) -> Done {
    if let Address::Node(node) = turn.here()
        && turn.world.is_beat(node.corridor)
        && super::is_due(turn)
    {
        let line = words!(turn, "hunt.patrolled");
        turn.say_as(Role::Presence, line);
    }
    Err(Stop::Pass)
}

/// While a thing is near, getting away is the only business that a hint can have.
pub(in crate::horror) fn hint(turn: &mut Turn, _: &Command) -> Done {
    if is_hunted(turn.player) { parser::run(turn, "listen") } else { Err(Stop::Pass) }
}

pub(in crate::horror) fn hide(turn: &mut Turn, _: &Command) -> Done {
    if turn.player.stake.is_chased() {
        return refuse!(turn, "bathrooms.no_hiding");
    }
    if turn.player.haunting.hunt.is_none() {
        return refuse!(turn, "hunt.hide.no_need");
    }
    let place = turn.place();
    let cover = match place.kind {
        _ if place.address.is_below() => "hunt.hide.below",
        _ if place.fixtures.desks > 0 => "hunt.hide.desk",
        Kind::Corridor(_) => "hunt.hide.corridor",
        _ => "hunt.hide.corner",
    };
    let line = glimpses::of(turn, cover);
    turn.say(line);
    let Prowler { temper, taste } = kind(turn).0;
    let slip = match (is_tempted(turn), taste) {
        (true, Taste::Light) => "hunt.hide.lit",
        (true, _) => "hunt.hide.smelt",
        (false, _) if temper == Temper::Thorough => "hunt.hide.searched",
        (false, _) => {
            let line = its(turn, "hidden");
            super::end_with(turn, line);
            say!(turn, "hunt.hide.over");
            body::strain(turn, Need::Sleepiness, STRAIN);
            return Ok(());
        }
    };
    give_away(turn, slip);
    Ok(())
}

/// A wrong move brings the thing next door. If it was there already, that is the end.
fn give_away(turn: &mut Turn, why: &str) {
    if distance(turn) == 1 {
        return catch(turn);
    }
    if let Some(hunt) = &mut turn.player.haunting.hunt {
        hunt.trail.truncate(1);
        hunt.aware = true;
    }
    let line = words!(turn, why);
    tell(turn, Role::Presence, line);
    report(turn);
}

/// A way on from here that does not lead to any of `shunned`.
fn way_on(turn: &mut Turn, shunned: &[Address]) -> Option<Exit> {
    let place = turn.place();
    let is_wise = |exit: &&Exit| !shunned.contains(&exit.to) && !matches!(exit.to, Address::Bathroom(_));
    let ways = Vec::from_iter(place.exits.iter().filter(|exit| is_plain_way(turn, exit)).filter(is_wise));
    (!ways.is_empty()).then(|| (*turn.dice("running").pick(&ways)).clone())
}

pub(in crate::horror) fn run(turn: &mut Turn, command: &Command) -> Done {
    if turn.player.stake.is_chased() {
        return bathrooms::run(turn);
    }
    let Some(towards) = way_to_it(turn) else {
        if command.rest.is_empty() {
            return refuse!(turn, "hunt.run.no_need");
        }
        return parser::run(turn, &format!("go {}", command.rest));
    };
    let chosen = turn.place().exit(command.rest).filter(|exit| is_plain_way(turn, exit)).cloned();
    if chosen.as_ref() == Some(&towards) {
        return refuse!(turn, "hunt.run.not_that_way");
    }
    let Prowler { temper, taste } = kind(turn).0;
    let way = chosen.or_else(|| way_on(turn, &[towards.to]));
    let is_silent = has(turn.player, Comfort::Shoes);
    let slip = match (temper, taste) {
        _ if way.is_none() && !matches!(temper, Temper::Thorough | Temper::Timid) => {
            return refuse!(turn, "hunt.run.cornered");
        }
        (_, Taste::Light) if is_tempted(turn) => Some("hunt.run.lit"),
        (Temper::Swift, _) => Some("hunt.run.outpaced"),
        (_, Taste::Noise) if !is_silent => Some("hunt.run.heard"),
        _ => None,
    };
    if !is_silent {
        attention::stir(turn.player, RUNNING_NOISE);
    }
    if let Some(slip) = slip {
        give_away(turn, slip);
        return Ok(());
    }
    say!(turn, if way.is_some() { "hunt.run.away" } else { "hunt.run.past" });
    call_off(turn);
    body::strain(turn, Need::Thirst, STRAIN);
    dash(turn, way.unwrap_or(towards))
}

/// Takes `first` and a few more exits, none of them back, and shows where that ends.
fn dash(turn: &mut Turn, first: Exit) -> Done {
    let (mut behind, mut next) = (Vec::new(), Some(first));
    let said = turn.outcome.blocks.len();
    while let Some(exit) = next.filter(|_| behind.len() < DASH) {
        behind.push(turn.here());
        walking::take_exit(turn, &exit, Pace::Passing)?;
        if turn.is_interrupted() {
            // Whatever stopped them has shown the place.
            return Ok(());
        }
        next = way_on(turn, &behind).filter(|_| !crate::horror::is_refuge(&turn.place()));
    }
    let happened = turn.outcome.blocks.split_off(said);
    turn.gap();
    walking::show_place(turn, true);
    turn.outcome.blocks.extend(happened);
    let line = words!(turn, "hunt.run.over");
    tell(turn, Role::Presence, line);
    turn.interrupt();
    Ok(())
}
