//! Sitting down, and every kind of nap.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::things::Cause;
use endpaper_world::{Kind, Place, Way};

use super::eating::CONTENT;
use super::end_walk;
use super::needs::{EXHAUSTED, Need};
use super::warnings::word;
use crate::messages::{capitalised, plain, refuse, say, words};
use crate::parser::{self, Command};
use crate::turn::{Done, Turn};
use crate::{Player, nouns, things, walking};

/// One nap on the floor in this many ends in a book.
const FLOOR_ENDS_ONE_IN: u32 = 3;

/// Something to sleep on, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bed {
    Couch,
    Armchair,
    Desk,
    Floor,
}

impl Bed {
    const ALL: [Self; 4] = [Self::Couch, Self::Armchair, Self::Desk, Self::Floor];

    fn named(phrase: &str) -> Option<Self> {
        phrase.split(' ').find_map(|word| match word {
            "couch" | "couches" | "sofa" | "settee" => Some(Self::Couch),
            "armchair" | "armchairs" => Some(Self::Armchair),
            "desk" | "desks" => Some(Self::Desk),
            "floor" | "ground" | "carpet" | "stairs" | "step" | "steps" => Some(Self::Floor),
            _ => None,
        })
    }

    fn name(self) -> &'static str {
        ["couch", "armchair", "desk", "floor"][self as usize]
    }

    fn count_in(self, place: &Place) -> u8 {
        [place.fixtures.couches, place.fixtures.armchairs, place.fixtures.desks, 1][self as usize]
    }

    /// The least and the most sleepiness that it takes away, in moves.
    fn rest(self) -> (u32, u32) {
        [(1_600, 2_000), (1_100, 1_500), (900, 900), (700, 700)][self as usize]
    }
}

/// Takes out of `place` the couches and armchairs that this player has slept away.
pub(crate) fn remove_slept_on(player: &Player, place: &mut Place) {
    let fixtures = &mut place.fixtures;
    if fixtures.couches + fixtures.armchairs > 0
        && let Some(disturbed) = player.disturbed.get(&place.address)
    {
        fixtures.couches = fixtures.couches.saturating_sub(disturbed.couches);
        fixtures.armchairs = fixtures.armchairs.saturating_sub(disturbed.armchairs);
    }
}

/// Adds what can be slept on to a place's things line: "A couch. Two desks."
pub(crate) fn beds_in_view(place: &Place, sentences: &mut Vec<Line>) {
    for bed in [Bed::Couch, Bed::Armchair, Bed::Desk] {
        if let count @ 1.. = bed.count_in(place) {
            let text = capitalised(&things::so_many(bed.name(), count.into()));
            sentences.push(vec![
                Span::new(Role::Thing, text).sending(format!("sit on {}", bed.name())),
                Span::plain("."),
            ]);
        }
    }
}

/// The bed that `phrase` names, if it names one. Where there are armchairs, "chair" is one.
fn bed_in(place: &Place, phrase: &str) -> Option<Bed> {
    Bed::named(phrase)
        .or((phrase.ends_with("chair") && place.fixtures.armchairs > 0).then_some(Bed::Armchair))
}

pub(super) fn sit(turn: &mut Turn, command: &Command) -> Done {
    let place = turn.place();
    let is_usual = |word: &str| matches!(word.trim_end_matches('s'), "chair" | "step" | "stair" | "ground");
    // A sofa that is only described can be sat on, though not slept on.
    let is_described = crate::nouns::dwells_on(turn, command.rest);
    if bed_in(&place, command.rest).is_none_or(|bed| is_described && bed.count_in(&place) == 0)
        && (!command.rest.split(' ').any(is_usual) || is_described)
        && crate::nouns::attempt_if_named(turn, command).is_ok()
    {
        return Ok(());
    }
    let best = || Bed::ALL.into_iter().find(|bed| bed.count_in(&place) > 0).filter(|&bed| bed != Bed::Floor);
    let has_chair = place.fixtures.chairs + place.fixtures.desks > 0;
    let key = match bed_in(&place, command.rest).or_else(|| best().filter(|_| command.rest.is_empty())) {
        Some(bed) if bed.count_in(&place) == 0 => {
            return refuse!(turn, "resting.sleep.none_here", bed = bed.name());
        }
        Some(Bed::Couch) => "resting.sit.couch",
        Some(Bed::Armchair) => "resting.sit.armchair",
        Some(Bed::Desk) => "resting.sit.desk",
        None if has_chair => "resting.sit.chair",
        _ if matches!(place.kind, Kind::Void { .. }) => "resting.sit.ground",
        _ if place.exits.iter().any(|exit| exit.way == Way::Stair) => "resting.sit.stair",
        _ => "resting.sit.floor",
    };
    say!(turn, key);
    Ok(())
}

pub(super) fn sleep(turn: &mut Turn, command: &Command) -> Done {
    let place = turn.place();
    let body = &turn.player.state.body;
    let is_exhausted = body.stage(Need::Sleepiness) >= EXHAUSTED;
    if body.percent(Need::Sleepiness) < CONTENT {
        return refuse!(turn, "resting.sleep.not_sleepy");
    }
    let bed = match (bed_in(&place, command.rest), Bed::ALL.into_iter().find(|bed| bed.count_in(&place) > 0))
    {
        (Some(bed), _) => bed,
        _ if !matches!(command.rest, "" | "here" | "down") => {
            return refuse!(turn, "resting.sleep.not_a_bed");
        }
        // A desk carries the sleeper off, so it is never chosen for them.
        (_, Some(Bed::Desk)) if is_exhausted => {
            let choices =
                [("resting.sleep.at_desk", "sleep at desk"), ("resting.sleep.on_floor", "sleep on floor")];
            let choices = choices.map(|(key, command)| (plain(&words!(turn, key)), command.to_owned()));
            let question = words!(turn, "resting.sleep.which");
            return parser::ask(turn, question, choices.into());
        }
        (_, Some(Bed::Desk)) => return refuse!(turn, "resting.sleep.only_desks"),
        (_, best) => best.unwrap_or(Bed::Floor),
    };
    let count = bed.count_in(&place);
    let number_in =
        |word: &str| nouns::ordinal(word).or(word.parse().ok()).or((word == "last").then_some(count.into()));
    let number = command.rest.split(' ').find_map(number_in).unwrap_or(1);
    match bed {
        _ if count == 0 => refuse!(turn, "resting.sleep.none_here", bed = bed.name()),
        _ if !(1..=count.into()).contains(&number) => {
            refuse!(turn, "resting.sleep.only_so_many", bed = bed.name(), count = count)
        }
        Bed::Floor if !is_exhausted => refuse!(turn, "resting.sleep.not_floor_yet"),
        _ => nap(turn, &place, bed, number as u8),
    }
}

fn nap(turn: &mut Turn, place: &Place, bed: Bed, number: u8) -> Done {
    match bed {
        Bed::Couch | Bed::Armchair => {
            things::may_disturb(turn)?;
            let disturbed = turn.player.disturbed.edit(place.address);
            *(if bed == Bed::Couch { &mut disturbed.couches } else { &mut disturbed.armchairs }) += 1;
            walking::forget_place(turn);
        }
        Bed::Floor if turn.dice("floor nap").one_in(FLOOR_ENDS_ONE_IN) => {
            end_walk(turn, Cause::Sleep);
            return Ok(());
        }
        Bed::Floor | Bed::Desk => {}
    }
    crate::ending::remember(turn, crate::ending::Deed::Slept);
    let (least, most) = bed.rest();
    let rest = turn
        .world
        .seed()
        .dice("comfort", (place.address, bed.name(), bed.count_in(place)))
        .range(least..=most);
    turn.player.state.body.relieve(Need::Sleepiness, rest);
    say!(turn, &format!("resting.sleep.{}", bed.name()));
    match turn.player.state.body.stage(Need::Sleepiness) {
        0 => say!(turn, "resting.sleep.rested"),
        _ => say!(turn, "body.eat.still", word = word(&turn.player.state.body, Need::Sleepiness)),
    }
    if bed == Bed::Desk {
        walking::relocate(turn, turn.world.far_desk(&place.address, number));
    }
    Ok(())
}
