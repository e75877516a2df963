//! `who` and `follow`: finding another presence, and keeping up with it.

use endpaper_world::{Address, Exit};

use super::board::{Beacon, Route, Stir, Trace};
use super::company::{Company, me};
use super::details::{self, Source};
use super::pipes::first_step;
use super::{seeing, wording};
use crate::ending::{Deed, remember};
use crate::messages::{refuse, say};
use crate::parser::Command;
use crate::turn::{Done, Turn};
use crate::walking::{self, Pace};

/// Seconds for which a pointing arm or a going is an invitation.
const INVITATION: u64 = 60;
/// Seconds for which the trail of the shadow being followed can be made out.
const TRAIL: u64 = 600;

/// Whom a player is after, and whom they have found.
#[derive(Default)]
pub(super) struct Search {
    chase: Option<Chase>,
    /// The latest knocks that they have traced to their source: whose, and when.
    found: [(u32, u64); 4],
}

#[derive(Clone, Copy)]
struct Chase {
    who: u32,
    /// It is over once the player's count of steps is anything else.
    steps: u64,
    /// The ending has been told of it.
    is_counted: bool,
}

fn chase(turn: &Turn) -> Option<Chase> {
    turn.player.visit.presence.search.chase.filter(|chase| chase.steps == turn.player.state.walk.steps)
}

/// Those who have knocked and have not been found since. Any who are here now have been.
fn callers(turn: &mut Turn, company: &Company) -> Vec<Beacon> {
    let mut callers = [company.bearings(turn), turn.game.presence.board.knocks(me(turn))].concat();
    let (here, now, found) = (turn.here(), turn.now, &mut turn.player.visit.presence.search.found);
    callers.retain(|caller| {
        let knock = (caller.who, caller.knock.when);
        let is_calling = caller.knock.loudness(now) > 0 && !found.contains(&knock);
        if is_calling && caller.at == here {
            found.rotate_right(1);
            found[0] = knock;
        }
        is_calling && caller.at != here
    });
    callers
}

/// The knock that is heard over the rest, and the first step towards it: of those that the pipes will lead to, the
/// loudest, or else the one that is being followed, or else the latest.
fn call(turn: &Turn, mut callers: Vec<Beacon>) -> Option<(Beacon, Option<Exit>)> {
    let is_chased = |caller: &Beacon| chase(turn).is_some_and(|chase| chase.who == caller.who);
    callers.sort_by_key(|caller| (caller.knock.loudness(turn.now), is_chased(caller), caller.knock.when));
    let placed =
        callers.iter().rev().take(3).find_map(|caller| Some((*caller, Some(first_step(turn, caller.at)?))));
    placed.or(callers.pop().map(|caller| (caller, None)))
}

/// Somebody else on this floor or stair: the one being followed, or else the latest to move.
fn neighbour(turn: &Turn, company: &Company) -> Option<Beacon> {
    let is_chased = |other: &Beacon| chase(turn).is_some_and(|chase| chase.who == other.who);
    company.bearings(turn).into_iter().max_by_key(is_chased)
}

pub(super) fn who(turn: &mut Turn, _: &Command) -> Done {
    let company = Company::of(turn);
    let (nearest, callers) = (seeing::nearest(turn, &company, true), callers(turn, &company));
    let is_near = company.here(turn).is_some() || company.next_door(turn).is_some();
    let further = match call(turn, callers) {
        Some((caller, step)) if company.earshot.shares_area(&caller.at) => {
            Some(wording::by(turn, step.as_ref(), "presence.who.knock", "presence.who.knock_unplaced"))
        }
        Some((_, step)) => {
            Some(wording::by(turn, step.as_ref(), "presence.who.far", "presence.who.far_unplaced"))
        }
        None => neighbour(turn, &company).filter(|_| !is_near).map(|other| {
            wording::by(
                turn,
                first_step(turn, other.at).as_ref(),
                "presence.who.floor",
                "presence.who.floor_unplaced",
            )
        }),
    };
    say!(
        turn,
        if nearest.is_none() && further.is_none() { "presence.who.nobody" } else { "presence.who.opening" }
    );
    nearest.into_iter().for_each(|line| turn.say(line));
    further.into_iter().for_each(|line| details::say(turn, Source::Sound, line));
    Ok(())
}

/// The going or pointing that `follow` means: by the shadow already being followed if it has been here.
fn lead(turn: &Turn, company: &Company) -> Option<(Trace, Route)> {
    let traces = company.lately(turn, TRAIL);
    let is_occupied = company.here(turn).is_some();
    let is_followed = |trace: &Trace| chase(turn).is_some_and(|chase| chase.who == trace.who);
    let only_followed = traces.iter().any(is_followed);
    for trace in traces.iter().rev().filter(|trace| !only_followed || is_followed(trace)) {
        let is_within = |seconds| trace.when + seconds > turn.now;
        match trace.stir {
            Stir::Went(Some(route))
                if only_followed || is_within(if is_occupied { INVITATION } else { seeing::WARM }) =>
            {
                return Some((*trace, route));
            }
            Stir::Pointed(exit) if is_within(INVITATION) => {
                return Some((*trace, Route { exit, landing: None }));
            }
            Stir::Came(_) if is_occupied => break,
            _ => {}
        }
    }
    None
}

pub(super) fn follow(turn: &mut Turn, command: &Command) -> Done {
    let company = Company::of(turn);
    let names = |words: &[&str]| words.iter().any(|word| command.rest.contains(word));
    if names(&["arrow", "chalk"]) {
        let exit = super::lost::arrow(turn, &company).cloned();
        let Some(exit) = exit else { return refuse!(turn, "presence.follow.no_arrow") };
        return walking::take_exit(turn, &exit, Pace::Ordinary);
    }
    let (callers, chased) = (callers(turn, &company), chase(turn).map(|chase| chase.who));
    let is_on_the_way = callers.iter().any(|caller| Some(caller.who) == chased);
    let call = call(turn, callers).and_then(|(caller, step)| Some((caller, step?)));
    // Someone on their way to a knock is not turned aside by whoever they pass.
    let wants_knock = names(&["knock", "pipe"]);
    let is_intent = wants_knock || is_on_the_way && call.is_some();
    let is_open =
        |route: &Route| company.exit(turn, route.exit).is_some_and(|exit| walking::is_open(turn, exit));
    let is_meant = |(trace, route): &(Trace, Route)| match &call {
        // Where the knocker went through a lock, the pipes may know a way round.
        Some((caller, _)) if is_intent => trace.who == caller.who && is_open(route),
        Some((caller, _)) => {
            Some(trace.who) == chased || trace.when + INVITATION > turn.now || trace.when > caller.knock.when
        }
        None => !wants_knock,
    };
    if let Some((trace, route)) = lead(turn, &company).filter(is_meant)
        && let Some(exit) = company.exit(turn, route.exit)
    {
        return go_after(turn, exit, trace, route);
    }
    if company.here(turn).is_some() && !(is_intent && call.is_some()) {
        return refuse!(
            turn,
            if call.is_some() { "presence.follow.or_knock" } else { "presence.follow.still_here" }
        );
    }
    if !is_intent && let Some(exit) = company.next_door(turn) {
        return walk(turn, "presence.follow.sound", exit);
    }
    let nearby = || neighbour(turn, &company).and_then(|other| Some((other, first_step(turn, other.at)?)));
    match call.or_else(|| nearby().filter(|_| !wants_knock)) {
        Some((other, exit)) => pursue(turn, "presence.follow.sound", &exit, other.who, false),
        None if wants_knock => refuse!(turn, "presence.follow.no_knock"),
        None => refuse!(turn, "presence.follow.nobody"),
    }
}

fn walk(turn: &mut Turn, key: &str, exit: &Exit) -> Done {
    let line = wording::about(turn, key, exit);
    turn.say(line);
    walking::take_exit(turn, exit, Pace::Ordinary)
}

/// Takes a step after somebody. The ending counts a chase once they have been seen to go.
fn pursue(turn: &mut Turn, key: &str, exit: &Exit, who: u32, has_gone: bool) -> Done {
    let was_counted = chase(turn).is_some_and(|chase| chase.who == who && chase.is_counted);
    walk(turn, key, exit)?;
    let steps = turn.player.state.walk.steps;
    turn.player.visit.presence.search.chase = Some(Chase { who, steps, is_counted: was_counted || has_gone });
    if has_gone && !was_counted {
        remember(turn, Deed::Followed);
    }
    Ok(())
}

fn go_after(turn: &mut Turn, exit: &Exit, trace: Trace, route: Route) -> Done {
    if let Some((origin, level)) = route.landing.filter(|_| turn.here() == Address::Entrance) {
        walking::set_z_landing(turn, Address::ZSpiral(origin, level));
    }
    let has_gone = matches!(trace.stir, Stir::Went(_));
    pursue(
        turn,
        if has_gone { "presence.follow.after" } else { "presence.follow.pointed" },
        exit,
        trace.who,
        has_gone,
    )
}
