//! What an event can ask of the place and the moment, and what it can quote from the player's own past.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::things::{EndPage, Good, Item};
use endpaper_world::{Address, KeyLetter, Place};
use serde::{Deserialize, Serialize};

use super::Met;
use super::effects::Props;
use super::stock::Stage;
use crate::horror::clock::Clock;
use crate::horror::{attention, is_gentle, is_refuge};
use crate::messages::{Slot, number_in_words};
use crate::prose::{Condition, Facts};
use crate::turn::Turn;
use crate::walking::Arrival;
use crate::{Player, things};

/// What may be true of a moment, besides the facts of the place.
const MOODS: [&str; 5] = ["closed", "new", "again", "lit", "beat"];
const SLOTS: [&str; 20] = [
    "item",
    "way",
    "note",
    "last_note",
    "note_place",
    "mark",
    "mark_place",
    "bought",
    "bought_place",
    "meal",
    "book",
    "last_book",
    "book_place",
    "end",
    "nap_place",
    "word",
    "key",
    "steps",
    "began",
    "since",
];
/// The most of a player's note that is quoted, in characters.
const LONGEST_QUOTE: usize = 70;

/// Where and when a stage can happen.
pub(super) struct When {
    place: Condition,
    /// Each of [`MOODS`] that it names, and whether that must be so or must not.
    moods: Vec<(String, bool)>,
    /// It asks for a Lounge or the Entrance by name. Nothing else happens in them.
    in_refuge: bool,
    /// Greater for one that asks more of the place.
    pub rarity: u32,
}

impl When {
    pub fn parse(terms: &str) -> Result<Self, String> {
        let mut when = Self { place: Condition::ALWAYS, moods: Vec::new(), in_refuge: false, rarity: 1 };
        for term in terms.split_whitespace() {
            let (word, wanted) = term.strip_prefix('!').map_or((term, true), |word| (word, false));
            if MOODS.contains(&word) {
                when.moods.push((word.to_owned(), wanted));
            } else {
                when.place.require(term)?;
            }
            when.in_refuge |= wanted && word.split('|').any(|kind| matches!(kind, "lounge" | "entrance"));
            when.rarity *= match word {
                _ if !wanted => 1,
                "fitted" | "built" | "room" | "corridor" | "new" => 1,
                // The signs of a patrol are fair warning, so they come before most else.
                "beat" => 20,
                "thirteen" => 8,
                _ => 3,
            };
        }
        if !when.place.limits_kind() {
            when.place.require("fitted")?;
        }
        Ok(when)
    }
}

/// The step that an event may follow.
pub(super) struct Moment<'a> {
    pub place: &'a Place,
    pub arrival: &'a Arrival<'a>,
    facts: Facts,
    moods: Vec<&'static str>,
    grade: u8,
    is_gentle: bool,
}

impl<'a> Moment<'a> {
    pub fn new(turn: &Turn, place: &'a Place, arrival: &'a Arrival<'a>) -> Self {
        let (clock, is_gentle) = (Clock::at(turn.now), is_gentle(turn.player));
        let is_so: [bool; MOODS.len()] = [
            clock.closed && !is_gentle,
            arrival.first,
            !arrival.first,
            things::is_lit(turn.player),
            matches!(place.address, Address::Node(node) if turn.world.is_beat(node.corridor)),
        ];
        let moods = MOODS.into_iter().zip(is_so).filter_map(|(mood, is_so)| is_so.then_some(mood));
        Self {
            place,
            arrival,
            facts: Facts::of(turn.world, place, &turn.world.decor(&place.address), clock.season),
            moods: moods.collect(),
            grade: attention::grade(turn.player),
            is_gentle,
        }
    }

    pub fn suits(&self, stage: &Stage) -> bool {
        stage.grade <= self.grade
            && !(self.is_gentle && stage.changes_play())
            && (stage.when.in_refuge || !is_refuge(self.place))
            && stage.when.place.holds(&self.facts)
            && stage.when.moods.iter().all(|(mood, wanted)| self.moods.contains(&mood.as_str()) == *wanted)
    }
}

/// Which of the player's notes, marks, End Pages and keys an event speaks of. A chain keeps to the same ones.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Subject {
    note: Option<u32>,
    mark: Option<String>,
    end: Option<String>,
    key: Option<char>,
}

impl Subject {
    /// The same, with the player's first of each kind wherever it has none that they still have.
    pub fn renewed(self, player: &Player) -> Self {
        let first_key = || KeyLetter::all().find(|&key| things::has_key(player, key)).map(KeyLetter::letter);
        Self {
            note: self.note.filter(|it| player.notes.contains_key(it)).or(player
                .notes
                .keys()
                .next()
                .copied()),
            mark: self.mark.filter(|it| player.marks.contains_key(it)).or(player
                .marks
                .keys()
                .next()
                .cloned()),
            end: self.end.or(player.ends.keys().next().cloned()),
            key: self.key.or_else(first_key),
        }
    }
}

/// The slot that writers call `name`, with or without a capital.
pub(super) fn slot_named(name: &str) -> Option<&'static str> {
    SLOTS.into_iter().find(|slot| slot.eq_ignore_ascii_case(name))
}

fn line(value: impl Slot) -> Line {
    let mut line = Line::new();
    value.append_to(&mut line);
    line
}

/// The player's own words. A long note is cut between words, so that no address in it is ever cut short.
fn quotation(text: &str) -> Option<Line> {
    let Some((limit, _)) = text.char_indices().nth(LONGEST_QUOTE) else {
        return Some(vec![Span::new(Role::Written, text.to_owned())]);
    };
    Some(vec![Span::new(Role::Written, format!("{}...", text[..limit].rsplit_once(' ')?.0))])
}

/// What fills `slot` for this player, if they have done anything to fill it. It is always true.
pub(super) fn recall(turn: &Turn, slot: &str, met: &Met, props: &Props) -> Option<Line> {
    let (player, steps) = (&*turn.player, turn.player.state.walk.steps);
    let (story, Met { began, subject, .. }) = (&player.story, met);
    let note = subject.note.and_then(|number| player.notes.get(&number));
    let good = |id: &String| Good::with_id(id).map(|good| line(things::counted((Item::Good(good), 1))));
    let title = |title: &str| vec![Span::new(Role::Emphasis, title.to_owned())];
    // Events speak of these as somewhere else.
    let place = |at: Address| (at != turn.here()).then(|| line(at));
    match slot {
        "item" => props.item.map(|item| line(things::counted((item, 1)))),
        "way" => props.exit.as_ref().map(|exit| line(&exit.word)),
        "note" => quotation(&note?.text),
        "last_note" => quotation(&player.notes.values().next_back()?.text),
        "note_place" => place(note?.at),
        "mark" => quotation(subject.mark.as_ref()?),
        "mark_place" => place(*player.marks.get(subject.mark.as_ref()?)?),
        "bought" => good(&story.purchases.as_ref()?.first),
        "bought_place" => place(story.purchases.as_ref()?.first_at),
        "meal" => good(story.last_meal.as_ref()?),
        "book" => Some(title(&story.books.as_ref()?.first)),
        "last_book" => Some(title(&story.books.as_ref()?.last)),
        "book_place" => place(story.books.as_ref()?.first_at),
        "end" => EndPage::all()
            .find(|page| subject.end.as_deref() == Some(page.id()))
            .map(|page| title(page.title())),
        "nap_place" => place(story.sleeps.as_ref()?.first_at),
        "word" => quotation(story.odd_word.as_ref()?),
        "key" => subject.key.map(line),
        "steps" => Some(line(steps)),
        "began" => place(began.0),
        "since" => Some(line(number_in_words(steps.saturating_sub(began.1)))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::plain;

    #[test]
    fn a_long_note_is_never_cut_inside_an_address() {
        let note = format!("{} G4:B2:7:c2", "é".repeat(63));
        assert_eq!(plain(&quotation(&note).unwrap()), "é".repeat(63) + "...");
        assert_eq!(quotation(&"x".repeat(200)), None);
    }
}
