//! The record of what a player has really done. It keeps firsts, lasts, mosts and counts, so it never grows.

use endpaper_world::things::{Cause, Good};
use endpaper_world::{Address, Building};
use serde::{Deserialize, Serialize};

use crate::turn::Turn;

/// Seconds between looks at the clock, so that few moves write this record.
const TICK: u64 = 300;
/// Seconds away that part one sitting from the next.
const ABSENCE: u64 = 3_600;
/// Kinds of food and drink that are counted.
const TASTES: usize = 12;
/// Ends that are remembered with their place.
const ENDS: usize = 4;
/// The longest word that is kept.
const LONGEST_WORD: usize = 16;

/// Something that the Copyist takes note of.
pub(crate) enum Deed<'a> {
    /// Read one of the main thread's Clues for the first time.
    FoundClue {
        /// It was the note on the chair.
        is_first: bool,
    },
    /// Opened a book with this title.
    Opened(&'a str),
    /// Bought this.
    Bought(Good),
    /// Ate or drank this.
    Consumed(Good),
    /// Slept on purpose.
    Slept,
    /// Came to an End Page, here.
    Ended(Cause),
    /// Put the light out where the darkness had settled.
    PutOutLight,
    /// Set off after a shadow.
    Followed,
    /// Asked for a hint.
    Hinted,
    /// Gave a keypad or the door a wrong code.
    WrongCode,
    /// Typed this lone word, which meant nothing.
    Said(&'a str),
}

/// How often something was done, with the first and the latest time.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally<T> {
    pub count: u32,
    pub first: T,
    pub first_at: Address,
    pub last: T,
}

fn tally<T: Clone>(tally: &mut Option<Tally<T>>, what: T, at: Address) {
    let tally = tally.get_or_insert_with(|| Tally {
        count: 0,
        first: what.clone(),
        first_at: at,
        last: what.clone(),
    });
    (tally.count, tally.last) = (tally.count.saturating_add(1), what);
}

/// All that is kept. Goods are kept by their ids.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Story {
    pub(super) first_verb: Option<String>,
    /// Steps taken before reading the note on the chair.
    pub(super) note_after: Option<u64>,
    /// The count of steps at the latest Clue, and the longest walk between two with where it ended.
    clue_step: u64,
    pub(super) longest_gap: Option<(u64, Address)>,
    /// Steps in each building, up to the count of steps `settled`, and the building they have been in since.
    steps_in: [u64; Building::COUNT],
    settled: u64,
    building: Option<Building>,
    pub(super) highest_floor: u8,
    pub(super) furthest_out: u16,
    pub(super) deepest_bathroom: u8,
    pub(crate) books: Option<Tally<String>>,
    pub(crate) purchases: Option<Tally<String>>,
    pub(super) cents_spent: u64,
    pub(crate) last_meal: Option<String>,
    /// Never an overcount: a new taste takes the place of the rarest, and starts from one.
    pub(super) tastes: Vec<(String, u32)>,
    pub(crate) sleeps: Option<Tally<()>>,
    pub(super) end_count: u32,
    pub(super) ends: Vec<(Cause, Address)>,
    pub(super) shadows_followed: u32,
    pub(super) put_out_light: bool,
    pub(super) hints: u32,
    pub(super) wrong_codes: u32,
    pub(crate) odd_word: Option<String>,
    /// When they were last known to be playing, in Unix seconds.
    last_seen: u64,
    pub(super) absences: u32,
    pub(super) longest_absence: u64,
}

impl Story {
    /// Steps in each building, for a player who has taken `steps` in all.
    pub(super) fn steps_in(&self, steps: u64) -> [u64; Building::COUNT] {
        let mut steps_in = self.steps_in;
        if let Some(building) = self.building {
            steps_in[building.index()] += steps.saturating_sub(self.settled).max(1);
        }
        steps_in
    }

    fn taste(&mut self, id: &str) {
        self.tastes.sort_by_key(|&(_, count)| u32::MAX - count);
        match self.tastes.iter_mut().find(|(known, _)| known == id) {
            Some((_, count)) => *count = count.saturating_add(1),
            None => {
                self.tastes.truncate(TASTES - 1);
                self.tastes.push((id.to_owned(), 1));
            }
        }
    }
}

/// Takes note of a deed, unless the book is already written.
pub(crate) fn remember(turn: &mut Turn, deed: Deed) {
    if super::has_ended(turn.player) {
        return;
    }
    let (here, steps) = (turn.here(), turn.player.state.walk.steps);
    let story = &mut *turn.player.story;
    let add_one = |count: &mut u32| *count = count.saturating_add(1);
    match deed {
        Deed::FoundClue { is_first } => {
            let gap = steps.saturating_sub(std::mem::replace(&mut story.clue_step, steps));
            story.note_after = story.note_after.or(is_first.then_some(steps));
            if story.longest_gap.is_none_or(|(longest, _)| gap > longest) {
                story.longest_gap = Some((gap, here));
            }
        }
        Deed::Opened(title) if story.books.as_ref().is_some_and(|books| books.last == title) => {}
        Deed::Opened(title) => tally(&mut story.books, title.to_owned(), here),
        Deed::Bought(good) => {
            tally(&mut story.purchases, good.facts().id.clone(), here);
            story.cents_spent = story.cents_spent.saturating_add(good.facts().price);
        }
        Deed::Consumed(good) => {
            story.last_meal = Some(good.facts().id.clone());
            story.taste(&good.facts().id);
        }
        Deed::Slept => tally(&mut story.sleeps, (), here),
        Deed::Ended(cause) => {
            add_one(&mut story.end_count);
            if story.ends.len() < ENDS && story.ends.iter().all(|&(earlier, _)| earlier != cause) {
                story.ends.push((cause, here));
            }
        }
        Deed::PutOutLight => story.put_out_light = true,
        Deed::Followed => add_one(&mut story.shadows_followed),
        Deed::Hinted => add_one(&mut story.hints),
        Deed::WrongCode => add_one(&mut story.wrong_codes),
        // Only plain small letters, so that a password typed in the wrong place is unlikely to be kept.
        Deed::Said(word)
            if (3..=LONGEST_WORD).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_lowercase()) =>
        {
            story.odd_word.get_or_insert_with(|| word.to_owned());
        }
        Deed::Said(_) => {}
    }
}

/// The player has come to a new place. The record is touched only when there is something new for it.
pub(crate) fn after_arriving(turn: &mut Turn) {
    turn.player.visit.ending.page = None;
    let (here, steps, now) = (turn.here(), turn.player.state.walk.steps, turn.now);
    let story = &mut turn.player.story;
    if here.building() != story.building {
        story.steps_in = story.steps_in(steps);
        (story.settled, story.building) = (steps, here.building());
    }
    match here {
        Address::Node(node) if node.floor().number > story.highest_floor => {
            story.highest_floor = node.floor().number
        }
        Address::Void(spot) if spot.distance > story.furthest_out => story.furthest_out = spot.distance,
        Address::Bathroom(it) if it.trail.depth() > story.deepest_bathroom => {
            story.deepest_bathroom = it.trail.depth()
        }
        _ => {}
    }
    let away = now.saturating_sub(story.last_seen);
    if away >= TICK {
        if away >= ABSENCE && story.last_seen > 0 {
            story.absences = story.absences.saturating_add(1);
            story.longest_absence = story.longest_absence.max(away);
        }
        story.last_seen = now;
    }
}

/// A command has run. The very first is held back until something else is saved, since looking writes nothing.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    if turn.player.story.first_verb.is_none() {
        let first = turn.player.visit.first_verb.get_or_insert_with(|| verb.to_owned()).clone();
        if turn.player.state.is_touched() {
            turn.player.story.first_verb = Some(first);
        }
    }
}
