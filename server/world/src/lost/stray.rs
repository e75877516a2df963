//! Strays: those who have lost their party too. One can be in any place, for a few minutes.

use super::{Doing, ExitTag, Itinerary, Stay};
use crate::chance::Dice;
use crate::{Address, Exit, Gate, Passage, Place, World};

/// Whether a stray would take `exit` unprompted. They have no keys, and are worth following nowhere deadly.
fn is_inviting(here: &Address, exit: &Exit) -> bool {
    let is_deeper = match (here, exit.to) {
        (Address::Void(from), Address::Void(to)) => to.distance > from.distance,
        (Address::Bathroom(from), Address::Bathroom(to)) => to.trail.depth() > from.trail.depth(),
        (_, Address::Void(_) | Address::Bathroom(_)) => true,
        _ => false,
    };
    is_passable(exit) && !is_deeper
}

fn is_passable(exit: &Exit) -> bool {
    let is_plain = match exit.passage {
        Passage::TwoWay | Passage::Mirage => true,
        Passage::Resumes => matches!(exit.to, Address::ZSpiral(..)),
        Passage::OneWay | Passage::Blocked(_) => false,
    };
    is_plain && exit.gate == Gate::Open && exit.is_listed()
}

/// Something that there is to do in `place`.
fn pastime(dice: &mut Dice, place: &Place) -> Doing {
    let fixtures = &place.fixtures;
    let choices = [
        (Doing::Standing, 3),
        (Doing::Searching, 2),
        (Doing::Writing, 1),
        (Doing::Reading, 6 * u32::from(!fixtures.shelves.is_empty())),
        (Doing::Buying, 4 * u32::from(fixtures.snack_machines)),
        (Doing::Sitting, 2 * u32::from(fixtures.chairs > 0)),
    ];
    dice.weighted(&choices, |&(_, weight)| weight).map_or(Doing::Standing, |&(doing, _)| doing)
}

impl World {
    /// The stray who comes into a place at the second `now`. One who is `shown` a way out soon takes it.
    pub fn stray(&self, from: &Address, now: u64, shown: Option<ExitTag>) -> Option<Itinerary> {
        let mut dice = self.seed().dice("stray", (from, now));
        let mut place = self.place(from).ok()?;
        let ways_in = Vec::from_iter(place.exits.iter().filter(|exit| is_inviting(from, exit)));
        let mut stay = Stay {
            came_by: ways_in.get(dice.index(ways_in.len())).map(|exit| ExitTag::of(&exit.word)),
            number: 1,
            hope: dice.range(if shown.is_some() { 60..=90 } else { 25..=85 }) as u8,
            lucidity: dice.range(if shown.is_some() { 50..=90 } else { 25..=90 }) as u8,
            ..Stay::default()
        };
        let mut walk = Itinerary { begins: now, sites: vec![*from], stays: vec![stay] };
        for step in 0..dice.range(7..=14) {
            let asked =
                |exit: &&Exit| step == 0 && Some(ExitTag::of(&exit.word)) == shown && is_passable(exit);
            let asked = place.exits.iter().find(asked);
            stay.at += dice.range(4..=9);
            if asked.is_none() && (step == 0 || dice.percent(40)) {
                let doing = pastime(&mut dice, &place);
                walk.stays.push(Stay { doing, left_by: None, came_by: None, knocks: dice.one_in(6), ..stay });
                stay.at += dice.range(20..=50);
            }
            let appeal = |exit: &Exit| match Some(ExitTag::of(&exit.word)) == stay.came_by {
                _ if !is_inviting(&place.address, exit) => 0,
                true => 1,
                false => 20,
            };
            let Some(exit) = asked.or_else(|| dice.weighted(&place.exits, appeal)) else { break };
            let beyond = self.place(&exit.to).ok()?;
            stay.left_by = Some(ExitTag::of(&exit.word));
            let back = beyond.exit_to(&place.address);
            stay.came_by = back.or(beyond.exit("stair")).map(|back| ExitTag::of(&back.word));
            stay.site += 1;
            walk.sites.push(beyond.address);
            walk.stays.push(stay);
            place = beyond;
        }
        walk.stays.push(Stay { at: stay.at + dice.range(8..=30), site: stay.site, ..Stay::default() });
        Some(walk)
    }
}
