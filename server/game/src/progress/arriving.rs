//! What the thread has to say on a player's first coming to a place.

use endpaper_world::Address;
use endpaper_world::thread::{Fact, Source};

use crate::messages::say;
use crate::turn::Turn;
use crate::walking::Arrival;

/// The new place has been shown.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    if arrival.first {
        show_newcomer_the_way(turn, arrival);
        show_what_was_left(turn);
    }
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
        say!(turn, scene);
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
