//! `who` and `follow`: finding another presence, and keeping up with it.

use endpaper_world::lost::DAY;
use endpaper_world::thread::Guide;
use endpaper_world::{Address, Exit};

use super::board::{Route, Stir, Trace};
use super::company::{Company, bearing, me};
use super::{seeing, wording};
use crate::ending::{Deed, remember};
use crate::messages::{refuse, say};
use crate::parser::Command;
use crate::turn::{Done, Turn};
use crate::walking::{self, Pace};

/// Seconds for which the pipes hold a knock.
const ECHO: u64 = 900;
/// Seconds for which a pointing arm is an invitation.
const INVITATION: u64 = 60;

/// Somebody out of earshot, and the first step towards them if it can be told.
struct Bearing {
    /// The message that tells of it, with a step and without.
    keys: [&'static str; 2],
    step: Option<Exit>,
}

fn first_step(turn: &Turn, goal: Address) -> Option<Exit> {
    // The pipes stop at the ground floor, and give away no secret of the game's.
    if goal.is_below() || turn.here().is_below() || goal.is_on_thirteen() != turn.here().is_on_thirteen() {
        return None;
    }
    let mut guide = Guide::new(turn.world, turn.here());
    (guide.z_landing, guide.most) = (walking::z_landing(turn), 1);
    guide.go(goal);
    guide.exits.pop()
}

/// The latest knock on this floor or stair, or else the latest anywhere, or else anyone on this floor or stair.
/// The Lost knock too, and one party a day is heard from afar by whoever has nobody nearer.
fn find_bearing(turn: &Turn, company: &Company) -> Option<Bearing> {
    let (shared, now) = (&turn.game.presence, turn.now);
    let has_knocked = |&(_, knocked): &(Address, u64)| knocked + ECHO > now;
    let near = company.bearings(turn, ECHO);
    let far = Vec::from_iter(shared.board.knocks(me(turn)).iter().map(|knock| (knock.at, knock.knocked)));
    let latest = |knocks: &[(Address, u64)]| knocks.iter().copied().filter(has_knocked).max_by_key(|it| it.1);
    let lost = || {
        let building = endpaper_world::Building::from_index((now / DAY) as usize);
        let days = shared.parties.on(turn.world, building.floor(1), now)?;
        bearing(&days.today.itinerary, now, ECHO).filter(has_knocked)
    };
    // A player's knock outranks one of the Lost's on the way to it, or a friend could never be reached.
    let called = latest(&far).map(|(at, _)| at);
    let area = super::company::area_of;
    let is_far = |at: &Address| area(at) != area(&turn.here());
    let by_players = &near[company.lost_bearings(turn, 0).len()..];
    const KNOCK: [&str; 2] = ["presence.who.knock", "presence.who.knock_unplaced"];
    const FAR: [&str; 2] = ["presence.who.far", "presence.who.far_unplaced"];
    let (goal, keys) = match (latest(by_players), called.filter(is_far), near.last()) {
        (Some((at, _)), ..) => (at, KNOCK),
        (None, Some(at), _) => (at, FAR),
        (None, None, Some(nearby)) if has_knocked(nearby) => (nearby.0, KNOCK),
        (None, None, Some(&(at, _))) => (at, ["presence.who.floor", "presence.who.floor_unplaced"]),
        (None, None, None) => (lost()?.0, FAR),
    };
    Some(Bearing { keys, step: first_step(turn, goal) })
}

pub(super) fn who(turn: &mut Turn, _: &Command) -> Done {
    let company = Company::of(turn);
    let nearest = seeing::nearest(turn, &company);
    let is_near = company.here(turn).is_some() || company.next_door(turn).is_some();
    let bearing = if is_near { None } else { find_bearing(turn, &company) };
    say!(
        turn,
        if nearest.is_none() && bearing.is_none() { "presence.who.nobody" } else { "presence.who.opening" }
    );
    let further = bearing.map(|it| wording::by(turn, it.step.as_ref(), it.keys[0], it.keys[1]));
    nearest.into_iter().chain(further).for_each(|line| turn.say(line));
    Ok(())
}

/// The going or pointing that `follow` means: by the shadow already being followed if it is among them.
fn lead(turn: &Turn, company: &Company) -> Option<(Trace, Route)> {
    let traces = company.lately(turn, seeing::WARM);
    let is_occupied = company.here(turn).is_some();
    let following =
        turn.player.visit.presence.following.filter(|&(_, steps)| steps == turn.player.state.walk.steps);
    let is_followed = |trace: &Trace| following.is_some_and(|(who, _)| who == trace.who);
    let only_followed = traces.iter().any(is_followed);
    for trace in traces.iter().rev().filter(|trace| !only_followed || is_followed(trace)) {
        match trace.stir {
            Stir::Went(Some(route))
                if !is_occupied || only_followed || trace.when + INVITATION > turn.now =>
            {
                return Some((*trace, route));
            }
            Stir::Pointed(exit) if trace.when + INVITATION > turn.now => {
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
    if command.rest.contains("arrow") || command.rest.contains("chalk") {
        let exit = super::lost::arrow(turn, &company).cloned();
        let Some(exit) = exit else { return refuse!(turn, "presence.follow.no_arrow") };
        return walking::take_exit(turn, &exit, Pace::Ordinary);
    }
    if let Some((trace, route)) = lead(turn, &company)
        && let Some(exit) = company.exit(turn, route.exit)
    {
        return go_after(turn, exit, trace, route);
    }
    if company.here(turn).is_some() {
        return refuse!(turn, "presence.follow.still_here");
    }
    // Footsteps next door may be a stranger's, so a knock comes first.
    let bearing = find_bearing(turn, &company).and_then(|bearing| bearing.step);
    let Some(exit) = bearing.or_else(|| company.next_door(turn).cloned()) else {
        return refuse!(turn, "presence.follow.nobody");
    };
    walk(turn, "presence.follow.sound", &exit)
}

fn walk(turn: &mut Turn, key: &str, exit: &Exit) -> Done {
    let line = wording::about(turn, key, exit);
    turn.say(line);
    walking::take_exit(turn, exit, Pace::Ordinary)
}

fn go_after(turn: &mut Turn, exit: &Exit, trace: Trace, route: Route) -> Done {
    let steps = turn.player.state.walk.steps;
    let is_new_chase = turn.player.visit.presence.following != Some((trace.who, steps));
    if let Some((origin, level)) = route.landing.filter(|_| turn.here() == Address::Entrance) {
        walking::set_z_landing(turn, Address::ZSpiral(origin, level));
    }
    let has_gone = matches!(trace.stir, Stir::Went(_));
    walk(turn, if has_gone { "presence.follow.after" } else { "presence.follow.pointed" }, exit)?;
    turn.player.visit.presence.following = Some((trace.who, steps + 1));
    if is_new_chase && has_gone {
        remember(turn, Deed::Followed);
    }
    Ok(())
}
