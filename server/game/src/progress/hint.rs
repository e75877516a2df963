//! `hint`: a nudge, then a direction, then the answer, about the next thing that the thread needs.

use endpaper_protocol::text::{Role, Span};
use endpaper_world::thread::{CODE_LENGTH, Fact, Guide};
use endpaper_world::{Address, CallNumber};

use super::codes;
use super::leads::{self, Lead};
use crate::ending::{Deed, remember};
use crate::messages::{plain, say};
use crate::parser::Command;
use crate::turn::{Done, Turn};
use crate::{things, walking, wayfinding};

/// Steps given at once: fewer than a line can hold.
const STEPS_GIVEN: usize = 15;

impl Lead {
    /// Its table in `hints.toml`.
    fn table(&self) -> &'static str {
        let Self::Errand(errand) = self else {
            return match self {
                Self::Begin => "begin",
                Self::Signs => "signs",
                Self::Door => "door",
                _ => "life",
            };
        };
        match (&errand.goal, errand.directions.last()) {
            (Fact::StudyHall(_), _) => "study_hall",
            (Fact::Hidden(..), _) => "hidden",
            (Fact::Key(..), _) => "key",
            (Fact::ToolRoom(..), _) => "tool_room",
            (Fact::Cabinet(..), _) => "cabinet",
            (Fact::Office(..), _) => "office",
            (Fact::Electrical(_), _) => "electrical",
            (Fact::Pliers(..), _) => "pliers",
            (Fact::BlueprintRoom(_), _) => "blueprint_room",
            (Fact::Toolbox(_), _) => "toolbox",
            (Fact::Warehouse(_), _) => "warehouse",
            (Fact::Darkness(_), _) => "darkness",
            (Fact::Settled(_), _) => "settled",
            (Fact::Code, _) => "code",
            (_, Some(Fact::Mouth(_))) => "mouth",
            _ => "book",
        }
    }
}

/// A nudge about the part of the address that the player has yet to get right, if any.
fn how_far_off(turn: &Turn, lead: &Lead) -> Option<&'static str> {
    let (here, Lead::Errand(errand)) = (turn.here(), lead) else { return None };
    let goal = errand.goal.address().filter(|&goal| goal != here)?;
    let is_up = |fact: &Fact| matches!(fact, Fact::WayDown(node, _) if here.floor() == Some(node.floor()));
    Some(match errand.directions.last() {
        _ if errand.directions.iter().any(is_up) => "hints.off.way_down",
        _ if here.building() != goal.building() => "hints.off.building",
        Some(Fact::Stairwell(..)) if here.floor() != goal.floor() => "hints.off.high_floor",
        _ if here.floor() != goal.floor() => "hints.off.floor",
        _ if here.corridor() != goal.corridor() => "hints.off.star",
        _ if here.room().map(|room| room.section) != goal.node() => "hints.off.corridor",
        _ => "hints.off.section",
    })
}

pub(super) fn hint(turn: &mut Turn, _: &Command) -> Done {
    let Some((number, lead)) = leads::main_leads(turn).into_iter().next() else {
        say!(turn, "hints.finished");
        return Ok(());
    };
    let (last, times) = turn.player.progress.hinted;
    let times = if last == number { (times + 1).min(3) } else { 1 };
    turn.player.progress.hinted = (number, times);
    remember(turn, Deed::Hinted);
    let table = lead.table();
    let is_for_a_room = turn.here().room().is_some()
        && lead.next_place(turn.here()).is_some_and(|place| place.node() == turn.here().node());
    match times {
        1 => match how_far_off(turn, &lead)
            .filter(|&key| table == "book" || key == "hints.off.section" && is_for_a_room)
        {
            Some(key) => say!(turn, key),
            None => say!(turn, &format!("hints.{table}.nudge")),
        },
        2 => {
            turn.say(lead.in_words(turn));
            if let Some(place) = lead.next_place(turn.here()).filter(|&place| place != turn.here()) {
                wayfinding::advise(turn, place);
            }
            if table != "book" || how_far_off(turn, &lead).is_none() {
                say!(turn, &format!("hints.{table}.direction"));
            }
            if let Lead::Errand(errand) = &lead
                && let Fact::Hidden(_, puzzle) = &errand.goal
            {
                say!(turn, &format!("hints.puzzle.{}", puzzle.name()));
            }
        }
        _ => answer(turn, &lead),
    }
    let key = ["hints.more", "hints.most", "hints.onward"][usize::from(times) - 1];
    let line = crate::messages::words!(turn, key);
    turn.say_as(Role::Faint, line);
    Ok(())
}

/// The next steps from where the player stands, and what to do at the end of them.
fn answer(turn: &mut Turn, lead: &Lead) {
    let (world, thread, progress) = (turn.world, turn.world.thread(), &turn.player.progress);
    let mut guide = Guide::new(world, turn.here());
    guide.z_landing = walking::z_landing(turn);
    guide.powered = progress.has_power(thread.elevator.building);
    guide.most = STEPS_GIVEN;
    let wanted_scroll = |at: &Address| {
        let landing = world.place(at).ok().filter(|_| matches!(at, Address::MasterStair(..)))?;
        (0..CODE_LENGTH as u8)
            .filter(|&sign| !progress.has_sign(sign))
            .find_map(|sign| world.scroll_with(&landing, sign))
    };
    let is_at_door =
        |at: &Address| *at != Address::Heart && world.place(at).is_ok_and(|it| it.exit("heart").is_some());
    let arrived = match lead {
        Lead::Begin => guide.go(Address::Entrance),
        Lead::Errand(errand) => guide.run(errand),
        Lead::Book if guide.at == Address::Heart => Some(()),
        Lead::Signs => guide.descend().and_then(|()| guide.search(|at| wanted_scroll(at).is_some())),
        Lead::Door | Lead::Book => guide.descend().and_then(|()| guide.search(is_at_door)),
    };
    let reading = |call: CallNumber| format!("read {call}; page {}", world.clue_page(&call));
    let deed = match lead {
        Lead::Begin => "read note".to_owned(),
        Lead::Signs => wanted_scroll(&guide.at).map(reading).unwrap_or_default(),
        Lead::Door => codes::passcode_command(world),
        Lead::Book if guide.at == Address::Heart => "read book".to_owned(),
        Lead::Book => "heart; read book".to_owned(),
        Lead::Errand(errand) => match errand.goal {
            Fact::Book(call) | Fact::Hidden(call, _) | Fact::Half(call) => reading(call),
            Fact::Code => codes::code_command(world),
            Fact::Darkness(_) if !things::has_light(turn.player) => {
                "shake flashlight; shine light".to_owned()
            }
            ref goal => {
                let key =
                    if let Fact::Key(key, _) | Fact::Pliers(_, key) = goal { key.letter() } else { ' ' };
                let slots: [(_, &dyn crate::messages::Slot); 2] =
                    [("key", &key), ("pliers", &thread.pliers.to_string())];
                plain(&crate::messages::fill(&format!("hints.{}.deed", lead.table()), 0, &slots))
            }
        },
    };
    let typed = |text: String| Span::new(Role::Command, text.clone()).sending(text);
    let steps = typed(Vec::from_iter(guide.exits.iter().map(|exit| &*exit.word)).join("; "));
    if let Lead::Errand(errand) = lead
        && let Fact::Hidden(call, _) = errand.goal
    {
        say!(turn, "hints.solved", call = call);
    }
    let key = match (arrived, guide.exits.is_empty()) {
        (Some(()), true) => "hints.here",
        (Some(()), false) => "hints.near",
        (None, false) => "hints.far",
        (None, true) => "hints.astray",
    };
    say!(turn, key, steps = steps, deed = typed(deed));
}
