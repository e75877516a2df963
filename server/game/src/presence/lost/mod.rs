//! The Lost as a player meets them: each floor's party, a stray for whoever has been long alone, and their answers.

mod leavings;
mod telling;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use endpaper_world::lost::{Doing, Itinerary, Party, Stay};
use endpaper_world::{Address, Building, Floor, World};
pub(super) use leavings::{arrow, leavings_here, leavings_in_view, read_leavings};
pub use telling::{chronicled, introduced};

use super::board::{Stir, lock};
use super::company::Company;
use crate::turn::Turn;

/// More floors than any building has.
const FLOORS: usize = 52;
/// Seconds that a floor's party is kept after anyone asked for it. It is some 50 KB, and a millisecond to work out again.
const KEPT_FOR: u64 = 120;
/// The least and the most seconds alone before a stray comes: after connecting, and after any meeting.
const FIRST_WAIT: (u64, u64) = (300, 660);
const LATER_WAIT: (u64, u64) = (1_200, 2_400);
/// The Hope that each gesture gives, until the meeting ends.
const CHEER: u8 = 20;
/// Below this Lucidity, an answer need not fit the question.
const MUDDLED: u8 = 35;
/// A waiting player listens at least this often, in seconds.
const LONGEST_LULL: u64 = 300;

/// A floor's party, and what yesterday's left behind.
pub(super) struct Days {
    day: u64,
    pub today: Party,
    yesterday: Option<Party>,
}

/// A floor's days, and when they were last asked for.
type Kept = (Arc<Days>, u64);

/// The parties that someone has lately been near. A floor has one slot.
pub(super) struct Parties {
    slots: Vec<Mutex<Option<Kept>>>,
    /// When the slots were last swept.
    swept: AtomicU64,
}

impl Default for Parties {
    fn default() -> Self {
        let slots = (0..Building::COUNT * FLOORS).map(|_| Mutex::default()).collect();
        Self { slots, swept: AtomicU64::new(0) }
    }
}

impl Parties {
    pub fn on(&self, world: &World, floor: Floor, now: u64) -> Option<Arc<Days>> {
        if self.swept.load(Relaxed).abs_diff(now) >= KEPT_FOR / 4 {
            self.swept.store(now, Relaxed);
            for slot in &self.slots {
                lock(slot).take_if(|(_, asked)| asked.abs_diff(now) >= KEPT_FOR);
            }
        }
        let day = world.day_on(floor, now);
        let mut slot = lock(self.slots.get(floor.building.index() * FLOORS + usize::from(floor.number))?);
        if slot.as_ref().is_none_or(|(days, _)| days.day != day) {
            let today = Party { spirits: Vec::new(), ..world.party(floor, day)? };
            let yesterday = day.checked_sub(1).and_then(|day| world.party(floor, day));
            let trimmed = |party| Party { spirits: Vec::new(), itinerary: Itinerary::default(), ..party };
            *slot = Some((Arc::new(Days { day, today, yesterday: yesterday.map(trimmed) }), now));
        }
        let (days, asked) = slot.as_mut()?;
        *asked = now;
        Some(Arc::clone(days))
    }
}

/// One player's dealings with the Lost.
#[derive(Default)]
pub(super) struct Meeting {
    /// When they will have been alone for long enough to make out a stray.
    lonely_at: u64,
    pub stray: Option<Arc<Itinerary>>,
    /// The Hope that their gestures have given.
    cheer: u8,
    /// When the latest will be answered, and how.
    pub answer: Option<(u64, Stir)>,
}

/// Starts the wait for a stray afresh.
pub(super) fn expect_company(turn: &mut Turn, is_first: bool) {
    let (least, most) = if is_first { FIRST_WAIT } else { LATER_WAIT };
    turn.player.visit.presence.meeting.lonely_at =
        turn.now + least + (turn.player.origin.luck ^ turn.now) % (most - least);
}

/// Brings a stray to a player who is due one, and says whether it did.
pub(super) fn summon_stray(turn: &mut Turn) -> bool {
    let here = turn.here();
    let lonely_at = turn.player.visit.presence.meeting.lonely_at;
    if lonely_at == 0 || turn.now < lonely_at || matches!(here, Address::Heart | Address::Annex(_)) {
        return false;
    }
    turn.player.visit.presence.meeting.stray = turn.world.stray(&here, turn.now, None).map(Arc::new);
    expect_company(turn, false);
    true
}

/// Those of the Lost who are here, or else next door, and which.
fn within_earshot<'a>(turn: &Turn, company: &'a Company) -> Option<(&'a Itinerary, &'a Stay, bool)> {
    let at = |address, is_here| {
        company.lost_at(address, turn.now).next().map(|(walk, stay)| (walk, stay, is_here))
    };
    at(turn.here(), true)
        .or_else(|| company.neighbours(turn).into_iter().find_map(|(_, address, _)| at(address, false)))
}

/// Ends the meeting once they are out of earshot, and forgets a stray whose last trace is cold.
pub(super) fn keep_meeting(turn: &mut Turn, company: &Company) {
    let is_over = turn.player.visit.presence.meeting.cheer > 0 && within_earshot(turn, company).is_none();
    let meeting = &mut turn.player.visit.presence.meeting;
    if is_over {
        (meeting.cheer, meeting.answer) = (0, None);
    }
    meeting.stray.take_if(|stray| stray.ahead(turn.now.saturating_sub(super::seeing::WARM)).is_empty());
}

/// Seconds until one of the Lost next does anything that the player might notice.
pub(super) fn lull(turn: &Turn, company: &Company) -> u64 {
    let meeting = &turn.player.visit.presence.meeting;
    let moves = company.walks().filter_map(|walk| Some(walk.time_of(walk.ahead(turn.now).first()?)));
    let times = moves.chain([meeting.lonely_at]).chain(meeting.answer.map(|(when, _)| when));
    times.filter(|&time| time > turn.now).map(|time| time - turn.now).fold(LONGEST_LULL, u64::min)
}

/// Lets any of the Lost who notice a gesture answer it, after as long as a person takes to type.
pub(super) fn answer(turn: &mut Turn, company: &Company, gesture: Stir) {
    let Some((walk, stay, is_here)) = within_earshot(turn, company) else { return };
    let is_noise = matches!(gesture, Stir::Knocked | Stir::Murmured);
    if !is_noise && (!is_here || stay.doing == Doing::Sleeping) {
        return;
    }
    let (here, now) = (turn.here(), turn.now);
    let mut dice =
        turn.world.seed().dice("answer", (turn.player.origin.luck, turn.player.visit.commands, now));
    let visit = &mut turn.player.visit.presence;
    let meeting = &mut visit.meeting;
    meeting.cheer = meeting.cheer.saturating_add(CHEER);
    if !dice.percent(u32::from(stay.hope) + u32::from(meeting.cheer)) {
        return;
    }
    let their_way = walk.ahead(now).iter().find_map(|stay| stay.left_by);
    let is_stray = meeting.stray.as_deref().is_some_and(|stray| std::ptr::eq(stray, walk));
    let stir = match gesture {
        _ if stay.lucidity < MUDDLED => *dice.pick(&[Stir::Murmured, Stir::Knocked]),
        // Someone with no party has nothing better to do than go where they are shown.
        Stir::Pointed(exit) if is_stray => {
            meeting.stray = turn.world.stray(&here, now, Some(exit)).map(Arc::new);
            visit.heard.second = now;
            return;
        }
        Stir::Pointed(exit) => their_way.filter(|&way| way != exit).map_or(Stir::Waved, Stir::Pointed),
        Stir::Waved if meeting.cheer > CHEER => their_way.map_or(Stir::Waved, Stir::Pointed),
        Stir::Murmured if is_here && dice.one_in(3) => Stir::Waved,
        same => same,
    };
    meeting.answer = Some((now + u64::from(dice.range(2..=5)), stir));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_floor_is_let_go_once_nobody_has_been_on_it_for_a_while() {
        let (world, parties) = (World::new("parties"), Parties::default());
        let [left, lived_on] = [1, 2].map(|number| Building::from_index(0).floor(number));
        let dawn = world.dawn(lived_on, 20_000);
        let ask = |floor, second| Arc::downgrade(&parties.on(&world, floor, dawn + second).unwrap());
        let first = [ask(left, 0), ask(lived_on, 0)];
        for (second, kept) in [(KEPT_FOR / 2, [1, 1]), (KEPT_FOR, [0, 1]), (KEPT_FOR * 3 / 2, [0, 1])] {
            ask(lived_on, second);
            assert_eq!(first.each_ref().map(std::sync::Weak::strong_count), kept);
        }
    }
}
