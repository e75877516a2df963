//! The Library's clock, which is the same for everyone. It decides the light and the air, and never a way on.

use endpaper_protocol::text::{Role, Span};
use endpaper_world::{Kind, Place};
use serde::Serialize;

use super::{glimpses, is_gentle, is_refuge, tell};
use crate::messages::{number_in_words, words};
use crate::parser::Command;
use crate::prose::Season;
use crate::turn::{Done, Turn};
use crate::walking::Arrival;

/// In seconds. A day of these does not divide a real one, so nobody's evenings are always closed.
const HOUR: u64 = 420;
/// In seconds.
const SEASON: u64 = 7 * 24 * 3_600;
const OPENS: u8 = 5;
/// How many hours before midnight it closes, in each season.
const EARLY: [u8; 4] = [1, 0, 1, 2];
/// While the Library is closed, one place in this many keeps its lamps up.
const LIT_ONE_IN: u64 = 3;

/// One hour, as `World.Clock` sends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Clock {
    hour: u8,
    pub closed: bool,
    pub season: Season,
    /// From 0 to 100.
    light: u8,
    #[serde(skip)]
    closes: u8,
}

impl Clock {
    /// The hour at `now`, in Unix seconds.
    pub fn at(now: u64) -> Self {
        let hour = (now / HOUR % 24) as u8;
        // A season begins at midnight, so that it never moves a closing time that has been announced.
        let season = Season::ALL[((now - now % (24 * HOUR)) / SEASON % 4) as usize];
        let closes = 24 - EARLY[season as usize];
        let closed = !(OPENS..closes).contains(&hour);
        let light = if closed { 25 } else { (70 + 10 * (hour - OPENS).min(closes - 1 - hour)).min(100) };
        Self { hour, closed, season, light, closes }
    }
}

/// The time of year.
pub(crate) fn season(turn: &Turn) -> Season {
    Clock::at(turn.now).season
}

/// Whether a place has lamps that are turned down at closing, and a bell within earshot.
fn keeps_hours(place: &Place) -> bool {
    !place.address.is_below() && !matches!(place.kind, Kind::Void { .. } | Kind::Vent)
}

/// Whether closing hours have turned down the lamps here.
pub(super) fn dims(turn: &Turn, place: &Place) -> bool {
    Clock::at(turn.now).closed
        && !is_gentle(turn.player)
        && keeps_hours(place)
        && !is_refuge(place)
        && !matches!(place.kind, Kind::Foyer | Kind::Elevator)
        && !turn.world.seed().hash("night light", place.address).is_multiple_of(LIT_ONE_IN)
}

/// Rings the bell for a player who has not heard it, and lets the season into a Foyer.
pub(super) fn after_step(turn: &mut Turn, place: &Place, arrival: &Arrival) {
    let clock = Clock::at(turn.now);
    if clock.closed != turn.player.state.attention.closed && !is_gentle(turn.player) && keeps_hours(place) {
        turn.player.state.attention.closed = clock.closed;
        let line = glimpses::of(turn, if clock.closed { "clock.closing" } else { "clock.opening" });
        tell(turn, Role::Presence, line);
    } else if place.kind == Kind::Foyer && arrival.is_shown && turn.variety().is_multiple_of(5) {
        let line = glimpses::of(turn, &format!("clock.air.{}", clock.season.word()));
        turn.say_as(Role::Faint, line);
    }
}

pub(super) fn send(turn: &mut Turn) {
    let clock = Clock::at(turn.now);
    if turn.player.visit.horror.clock.replace(clock) != Some(clock) {
        turn.send("World.Clock", &clock);
    }
}

pub(super) fn time(turn: &mut Turn, _: &Command) -> Done {
    let clock = Clock::at(turn.now);
    let hour = |hour: u8| {
        let key = match hour % 24 {
            0 => "clock.hour.midnight",
            1..12 => "clock.hour.morning",
            12 => "clock.hour.noon",
            13..18 => "clock.hour.afternoon",
            _ => "clock.hour.evening",
        };
        words!(turn, key, number = number_in_words((hour % 12).into()))
    };
    let (key, change) = if clock.closed { ("clock.closed", OPENS) } else { ("clock.open", clock.closes) };
    let mut line =
        words!(turn, key, hour = hour(clock.hour), change = hour(change), season = clock.season.word());
    if keeps_hours(&turn.place()) {
        line.push(Span::plain(" "));
        line.extend(words!(turn, &format!("clock.air.{}", clock.season.word())));
    }
    turn.say(line);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nights_are_longest_in_winter_and_the_light_follows_the_day() {
        let day = |season: u64| (0..24).map(move |hour| Clock::at(season * SEASON + hour * HOUR));
        let nights = [0, 1, 2, 3].map(|season| day(season).filter(|clock| clock.closed).count());
        assert_eq!(nights, [6, 5, 6, 7]);
        let light = Vec::from_iter(day(3).map(|clock| clock.light));
        assert_eq!([light[4], light[5], light[12], light[21], light[22]], [25, 70, 100, 70, 25]);
        assert_eq!(Clock::at(3 * SEASON).season, Season::Winter);
    }
}
