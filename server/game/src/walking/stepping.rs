//! One step, or one sudden change of place.

use endpaper_world::{Address, Exit, Passage};

use super::{gates, mark, show_place, showing};
use crate::messages::say;
use crate::turn::{Done, Turn, sequence};

/// Steps that `back` can retrace.
const STEPS_REMEMBERED: usize = 16;

/// How a step is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Looking about on arrival.
    Ordinary,
    /// The same, but undoing the last step.
    Retracing,
    /// On the way to somewhere else: the place is shown only if something happens there.
    Passing,
    /// The same, through a new place: it is given one line, and anything at all that happens there stops the walk.
    Glancing,
}

/// How the player came to be where they are.
pub(crate) struct Arrival<'a> {
    /// Where they were.
    pub from: Address,
    /// The exit they took, or `None` if they were carried off.
    pub exit: Option<&'a Exit>,
    /// They have never been here before.
    pub first: bool,
    /// They are on the way to somewhere else, so the place has not been shown.
    pub is_passing: bool,
    /// The place comes before whatever happens in it. If not, it is shown as that has left it.
    pub is_shown: bool,
}

/// Where `exit` leads this player: the Entrance and the Heart keep their place on the stair.
pub(crate) fn destination(turn: &Turn, exit: &Exit) -> Address {
    let walk = &turn.player.state.walk;
    match (exit.passage, exit.to) {
        (Passage::Resumes, Address::ZSpiral(..)) => walk.z_landing.unwrap_or(exit.to),
        (Passage::Resumes, _) => walk.master_landing.unwrap_or(exit.to),
        _ => exit.to,
    }
}

/// Takes an exit of the player's place, if its gate lets them by.
pub(crate) fn take_exit(turn: &mut Turn, exit: &Exit, pace: Pace) -> Done {
    gates::pass(turn, exit, pace)?;
    sequence::before_leaving(turn, exit)?;
    let (from, to) = (turn.here(), destination(turn, exit));
    let walk = &mut turn.player.state.walk;
    walk.steps += 1;
    match (from, to) {
        (Address::ZSpiral(..), Address::Entrance) => walk.z_landing = Some(from),
        (Address::MasterStair(..), Address::Heart) => walk.master_landing = Some(from),
        _ => {}
    }
    turn.steps += 1;
    let behind = &mut turn.player.visit.footing.behind;
    if pace == Pace::Retracing {
        behind.pop_back();
    } else {
        behind.drain(..behind.len().saturating_sub(STEPS_REMEMBERED - 1));
        behind.push_back(from);
    }
    if pace != Pace::Passing {
        narrate(turn, exit);
    }
    arrive(turn, to, Some(exit), pace);
    Ok(())
}

/// Puts the player somewhere that no exit led, and shows it.
pub(crate) fn relocate(turn: &mut Turn, to: Address) {
    turn.player.visit.footing.behind.clear();
    turn.interrupt();
    arrive(turn, to, None, Pace::Ordinary);
}

fn narrate(turn: &mut Turn, exit: &Exit) {
    use endpaper_world::Way;
    let key = match (exit.way, exit.passage, exit.to) {
        (_, Passage::Mirage, Address::Node(_)) => "walking.through.bricks",
        (_, Passage::Mirage, _) => "walking.through.mirage",
        (Way::Mouth, ..) => "walking.through.mouth",
        (Way::Chute, ..) => "walking.through.chute",
        (Way::Ride, _, to) if to.is_below() => "walking.through.descent",
        (Way::Ride, ..) => "walking.through.ride",
        _ => return,
    };
    say!(turn, key);
}

/// Adds the player's place to those that they have seen, and says whether it is new.
fn remember_place(turn: &mut Turn, pace: Pace) -> bool {
    let mark = mark(turn, &turn.here());
    if turn.player.seen.contains(mark) {
        return false;
    }
    let place = turn.place();
    let edition = sequence::freshest_edition(turn, &place);
    turn.player.seen.insert(mark, edition);
    note_phrases(turn, if pace == Pace::Glancing { 1 } else { usize::MAX });
    true
}

/// Notes that the player has read so many of this place's phrases.
fn note_phrases(turn: &mut Turn, most: usize) {
    let place = turn.place();
    let scene = sequence::scene(turn, &place);
    turn.player.visit.phrases.note(&scene, most);
}

fn arrive(turn: &mut Turn, to: Address, exit: Option<&Exit>, pace: Pace) {
    let from = std::mem::replace(&mut turn.player.state.walk.at, to);
    let first = remember_place(turn, pace);
    let is_shown = matches!(pace, Pace::Ordinary | Pace::Retracing);
    let arrival = Arrival { from, exit, first, is_passing: pace == Pace::Passing, is_shown };
    sequence::on_entering(turn, &arrival);
    let unshown = turn.outcome.blocks.len();
    match pace {
        Pace::Passing => {}
        Pace::Glancing => showing::show_in_passing(turn),
        Pace::Ordinary | Pace::Retracing => {
            turn.gap();
            show_place(turn, arrival.first || turn.player.settings.verbose);
        }
    }
    let said = turn.outcome.blocks.len();
    sequence::after_arriving(turn, &arrival);
    if pace == Pace::Glancing && turn.outcome.blocks.len() > said {
        turn.interrupt();
    }
    if !is_shown && turn.is_interrupted() && turn.here() == to {
        let happened = turn.outcome.blocks.split_off(said);
        turn.outcome.blocks.truncate(unshown);
        turn.gap();
        show_place(turn, arrival.first);
        if arrival.first {
            note_phrases(turn, usize::MAX);
        }
        turn.outcome.blocks.extend(happened);
    }
}
