//! What the thread has to say on a player's first coming to a place.

use endpaper_world::Address;
use endpaper_world::thread::{Errand, Fact, Source};

use super::leads;
use crate::messages::{self, say};
use crate::turn::Turn;
use crate::walking::Arrival;

/// The fewest steps between one trace and the next.
const TRACES_APART: u64 = 15;
/// The notes that are read before the first letter.
const NOTES: usize = 2;
/// The letters, up to the one that leads to the vents.
const LETTERS: usize = 13;

/// The new place has been shown.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    super::darkness::after_arriving(turn, arrival);
    if arrival.first {
        show_newcomer_the_way(turn, arrival);
        show_what_was_left(turn);
        show_trace(turn, arrival);
    }
}

/// Signs of those who went this way before, on turning into a corridor that leads where the thread does.
fn show_trace(turn: &mut Turn, arrival: &Arrival) {
    let Address::Node(node) = turn.here() else { return };
    let (thread, steps) = (turn.world.thread(), turn.player.state.walk.steps);
    let is_along = |place: Address| {
        place.corridor().is_some_and(|to| {
            to.floor == node.floor() && to.path.lines().starts_with(node.corridor.path.lines())
        })
    };
    let is_wanted = |errand: &Errand| {
        errand.directions.iter().chain([&errand.goal]).filter_map(Fact::address).any(is_along)
    };
    // The cheap tests come first, since this is asked at most new steps.
    if arrival.from.corridor() == Some(node.corridor)
        || steps < turn.player.progress.traced_at + TRACES_APART
        || !thread.errands.iter().any(is_wanted)
        || !leads::main_leads(turn).iter().filter_map(|(_, lead)| lead.next_place(node.into())).any(is_along)
    {
        return;
    }
    let is_late = turn.player.journal.contains_key(&Source::Paper(Address::Overseer(thread.lift.floor())));
    let read = thread.clues.iter().filter(|(source, _)| turn.player.journal.contains_key(source)).count();
    let (key, progress) = (if is_late { "traces.late" } else { "traces.early" }, &mut turn.player.progress);
    let shown = progress.traces[usize::from(is_late)].max(if is_late { 0 } else { earliest_trace(read) });
    if usize::from(shown) < messages::forms(key) {
        (progress.traces[usize::from(is_late)], progress.traced_at) = (shown + 1, steps);
        turn.gap();
        crate::presence::show_left_behind(turn, messages::fill(key, shown.into(), &[]));
    }
}

/// The early traces follow the party as it dwindles, so those that the letters have overtaken are passed over.
fn earliest_trace(clues_read: usize) -> u8 {
    (clues_read.saturating_sub(NOTES) * messages::forms("traces.early") / LETTERS).saturating_sub(2) as u8
}

/// A small scene at each of the far places that the memo and the first Blueprint send a player to.
fn show_what_was_left(turn: &mut Turn) {
    let (thread, here) = (turn.world.thread(), turn.here());
    if here.building() != Some(thread.elevator.building) || !matches!(here, Address::Room(_)) {
        return;
    }
    let fetched =
        thread.errands.iter().filter(|errand| matches!(errand.directions.last(), Some(Fact::Ride(..))));
    let scenes = ["leads.found.spare_0", "leads.found.spare_1", "leads.found.toolbox"];
    if let Some((_, scene)) = fetched.zip(scenes).find(|(errand, _)| errand.goal.address() == Some(here)) {
        turn.gap();
        let line = crate::horror::glimpsed(turn, scene);
        turn.say(line);
        turn.interrupt();
    }
}

/// The first few minutes: one line at each place where a newcomer has to choose.
fn show_newcomer_the_way(turn: &mut Turn, arrival: &Arrival) {
    let thread = turn.world.thread();
    let (hall, here) = (thread.study_hall, turn.here());
    let has_read = |place: Address| turn.player.journal.contains_key(&Source::Paper(place));
    if turn.player.journal.len() > 1 {
        return;
    }
    let key = match here {
        Address::ZSpiral(..) if arrival.from == Address::Entrance && !has_read(Address::Entrance) => {
            "leads.first.unread"
        }
        _ if !has_read(Address::Entrance) => return,
        Address::ZSpiral(..) if arrival.from == Address::Entrance => "leads.first.landing",
        Address::Foyer(building) if building == hall.section.building() => "leads.first.foyer",
        Address::Foyer(_) if matches!(arrival.from, Address::ZSpiral(..)) => "leads.first.wrong_foyer",
        Address::Stairhead(floor) if floor == hall.section.floor() => "leads.first.stairhead",
        Address::Node(node) if node == hall.section => "leads.first.door",
        Address::Room(room) if room != hall && arrival.from == hall.section.into() => "leads.first.section",
        _ => return,
    };
    let (building, floor, node) =
        (hall.section.building().letter(), hall.section.floor().number, hall.section.number);
    let (cell, way) = (hall.cell.to_string(), thread.first_turn);
    say!(
        turn,
        key,
        building = building,
        floor = floor,
        node = node,
        cell = cell,
        way = way,
        room = hall.to_string()
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_are_not_still_walking_after_the_letters_have_parted_them() {
        let traces = |read| {
            let forms = messages::unfilled("traces.early").skip(earliest_trace(read).into());
            Vec::from_iter(forms.map(|line| messages::plain(&line).to_lowercase()))
        };
        assert_eq!(traces(NOTES + 1).len(), messages::forms("traces.early"));
        assert!(!traces(10).is_empty() && traces(10).iter().all(|trace| !trace.contains("five")));
    }
}
