//! Choosing the phrases of one place, and setting them in a paragraph.

use endpaper_world::decor::{Character, Decor};
use endpaper_world::{BuildingPlan, Kind, Place, World};

use super::blanks::Filling;
use super::deal::{Deal, scramble};
use super::facts::Facts;
use super::source::{LIGHT, SMELL, SOUND, Topics, UNSEEN};
use super::stock::{Card, STOCK, Slot};
use super::{Light, Season};

/// The most words in a paragraph. A build that would run over loses its last phrases.
const MOST_WORDS: usize = 70;
/// A room that comes to fewer is given something more to hear or smell. A blank is counted at its longest,
/// hence over 25.
const FEWEST_WORDS_FOR_A_ROOM: usize = 27;
/// The slots whose phrases are known without light, if they claim such a topic.
const AIRY: [&str; 5] = ["character", "sound", "smell", "hush", "air"];

/// A phrase as one place uses it.
#[derive(Clone)]
pub(super) struct Pick {
    pub card: &'static Card,
    /// The building that it is about.
    pub about: Option<BuildingPlan>,
}

/// The description of one place, and the answers behind it.
pub struct Scene {
    pub(super) facts: Facts,
    pub(super) light: Light,
    pub(super) deal: Deal,
    decor: Decor,
    building: Option<BuildingPlan>,
    /// What the paragraph says, in order.
    pub(super) shown: Vec<Pick>,
    /// The slot that its paintings or exhibits come from, and how many it has.
    pub(super) works: (&'static str, usize),
    pub(super) towers: Vec<(BuildingPlan, Character)>,
}

/// Describes `place` as it appears in `light`, to someone who has read nothing else.
pub fn describe(world: &World, place: &Place, light: Light, season: Season) -> Scene {
    describe_edition(world, place, (light, season), 0)
}

/// One edition of that description. They have the same facts and the same works of art, in other phrases.
pub(crate) fn describe_edition(
    world: &World,
    place: &Place,
    (light, season): (Light, Season),
    edition: u8,
) -> Scene {
    let decor = world.decor(&place.address);
    let (light, towers) = match &place.kind {
        // The Void is written for the dark, and no light makes any difference to it.
        Kind::Void { towers, .. } => (
            Light::Full,
            towers.iter().map(|&tower| (world.building(tower).clone(), world.character(tower))).collect(),
        ),
        _ => (light, Vec::new()),
    };
    let building = place.address.building().map(|building| world.building(building));
    let mut scene = Scene {
        facts: Facts::of(world, place, &decor, season),
        light,
        deal: Deal::new(world, &place.address),
        decor,
        building: building.cloned(),
        shown: Vec::with_capacity(6),
        works: match place.fixtures.exhibits {
            0 => ("painting", place.fixtures.paintings.into()),
            exhibits => ("exhibit", exhibits.into()),
        },
        towers,
    };
    scene.compose(place.kind.room().is_some(), edition);
    scene.shade();
    scene
}

impl Scene {
    /// The place's name.
    pub fn title(&self) -> &'static str {
        self.any("title", 0).map_or("", |card| &card.phrase.text)
    }

    /// The whole description, as one paragraph.
    pub fn text(&self) -> String {
        let mut text =
            String::with_capacity(self.shown.iter().map(|pick| pick.card.phrase.text.len() + 32).sum());
        for pick in &self.shown {
            if !text.is_empty() {
                text.push(' ');
            }
            self.filling(pick).add_sentence(&mut text, &pick.card.phrase.text);
        }
        text
    }

    /// The one thing that a place seen before would be known by: what is in it, or else its first sentence.
    pub fn brief(&self) -> String {
        let mut seen = self
            .shown
            .iter()
            .filter(|pick| !is_airy(pick.card) && !matches!(pick.card.phrase.slot, "dim" | "beam" | "tower"));
        let (opening, further) = (seen.next(), seen.next());
        let Some(pick) = further.or(opening).or(self.shown.last()) else { return String::new() };
        self.beginning(pick)
    }

    /// What is taken in of a new place by someone who does not stop: how its paragraph begins.
    pub fn glance(&self) -> String {
        // That the lamps are low is no news at every step.
        let seen = self.shown.iter().find(|pick| !matches!(pick.card.phrase.slot, "dim" | "beam"));
        seen.or(self.shown.first()).map(|pick| self.beginning(pick)).unwrap_or_default()
    }

    /// A phrase as far as the first full stop that leaves something worth reading.
    fn beginning(&self, pick: &Pick) -> String {
        let text = pick.card.phrase.text.as_str();
        let mut beginnings = text.match_indices(". ").map(|(stop, _)| &text[..=stop]);
        let stands_alone = |it: &&str| it.split(' ').count() > 6 && it.matches('"').count().is_multiple_of(2);
        self.word(pick, beginnings.find(stands_alone).unwrap_or(text))
    }

    /// The things that the description dwells on, as it names them.
    pub fn nouns(&self) -> impl Iterator<Item = &'static str> {
        self.shown.iter().flat_map(|pick| pick.card.phrase.nouns.iter().copied())
    }

    /// Where each phrase of the paragraph was written, as a file under `content/` and a line.
    pub fn sources(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.shown.iter().map(|pick| (pick.card.phrase.file, pick.card.phrase.line))
    }

    /// `text`, which is a part of `pick`, with its blanks filled.
    pub(super) fn word(&self, pick: &Pick, text: &str) -> String {
        let mut filled = String::with_capacity(text.len() + 8);
        self.filling(pick).add_sentence(&mut filled, text);
        filled
    }

    fn filling<'a>(&'a self, pick: &'a Pick) -> Filling<'a> {
        Filling { facts: &self.facts, decor: &self.decor, plan: pick.about.as_ref() }
    }

    pub(super) fn pick(&self, card: &'static Card) -> Pick {
        Pick { card, about: self.building.clone() }
    }

    /// A card of the named slot, by chance alone. Each `salt` has its own.
    pub(super) fn any(&self, slot: &str, salt: u64) -> Option<&'static Card> {
        STOCK.slot(slot)?.suiting(&self.facts, scramble(self.deal.own ^ salt)).next()
    }

    /// The first card of `slot` from `start` on that has one of the `wanted` topics, if any are, and clashes
    /// with nothing shown.
    fn draw_from(&self, slot: &'static Slot, start: u64, wanted: Topics) -> Option<Pick> {
        let suits = |card: &&Card| {
            (wanted == 0 || card.phrase.topics & wanted != 0)
                && !self.shown.iter().any(|said| said.card.clashes(card))
        };
        slot.suiting(&self.facts, start).find(suits).map(|card| self.pick(card))
    }

    /// The same, for a slot that no build has called for.
    fn draw(&self, slot: &str, wanted: Topics) -> Option<Pick> {
        self.draw_from(STOCK.slot(slot)?, self.deal.start(slot), wanted)
    }

    /// What is to be heard, or smelt: from the paragraph if it says, or else from the building or the `slot`.
    pub(super) fn sensed(&self, topic: Topics, slot: &str) -> Option<Pick> {
        let said = self.shown.iter().find(|pick| pick.card.phrase.topics & topic != 0).cloned();
        let characteristic = scramble(self.deal.own ^ u64::from(topic)) < u64::MAX / 3;
        said.or_else(|| characteristic.then(|| self.draw("character", topic)).flatten())
            .or_else(|| self.draw(slot, 0))
            .or_else(|| self.draw("character", topic))
    }

    /// The place's paintings or exhibits, in the order in which they are numbered.
    pub(super) fn works(&self) -> impl Iterator<Item = Pick> {
        let (slot, count) = self.works;
        let stock = STOCK.slot(slot).filter(|_| count > 0);
        let cards = stock.into_iter().flat_map(|slot| slot.suiting(&self.facts, self.deal.start(slot.name)));
        // Each place takes its own stride, or the same works would always hang together.
        cards.step_by(1 + (self.deal.own % 7) as usize).take(count).map(|card| self.pick(card))
    }

    /// What is said of the tower at `index` of those in view, from the named slot.
    pub(super) fn tower(&self, index: usize, slot: &str) -> Option<Pick> {
        let (plan, character) = self.towers.get(index)?;
        let facts = self.facts.with_character(*character);
        let card = STOCK.slot(slot)?.suiting(&facts, self.deal.start(slot)).cycle().nth(index)?;
        Some(Pick { card, about: Some(plan.clone()) })
    }

    /// Adds what `slot` has for this place, and says whether it had anything.
    fn add(&mut self, slot: &'static Slot, start: u64) -> bool {
        let before = self.shown.len();
        match slot.name {
            "tower" => {
                // A paragraph goes into one. `examine` lists them all.
                let index = (self.deal.own >> 32) as usize % self.towers.len().max(1);
                self.shown.extend(self.tower(index, "tower"));
            }
            "painting" | "exhibit" => {
                let nth = self.shown.iter().filter(|pick| pick.card.phrase.slot == slot.name).count();
                let work = self.works().nth(nth);
                self.shown.extend(work);
            }
            _ => self.shown.extend(self.draw_from(slot, start, 0)),
        }
        self.shown.len() > before
    }

    fn compose(&mut self, is_room: bool, edition: u8) {
        let positions = self.any("build", 1).into_iter().flat_map(|build| &build.positions);
        for (index, position) in positions.enumerate() {
            // The search stops at the first slot that has something to add.
            position
                .at(self.deal.point(index, edition))
                .any(|(slot, start)| self.add(&STOCK.slots[slot], start));
        }
        let words = |shown: &[Pick]| shown.iter().map(|pick| pick.card.words).sum::<usize>();
        if self.shown.len() < 2 {
            self.shown.extend(self.draw("detail", 0));
        }
        for slot in ["hush", "sound", "smell"] {
            if is_room && words(&self.shown) < FEWEST_WORDS_FOR_A_ROOM {
                self.shown.extend(self.draw(slot, 0));
            }
        }
        while self.shown.len() > 1 && words(&self.shown) > MOST_WORDS {
            self.shown.pop();
        }
    }

    /// Takes away what the light does not show. Whatever is still seen is a part of the fully lit place.
    fn shade(&mut self) {
        let (slot, most_seen) = match self.light {
            Light::Full => return,
            Light::Dim => ("dim", 1),
            Light::Beam => ("beam", 2),
            Light::Dark => ("dark", 0),
        };
        let mut position = 0;
        self.shown.retain(|pick| {
            position += 1;
            let phrase = &pick.card.phrase;
            // The lamps are out, or nearly, so nothing is said of what they show.
            let needs_lamps = phrase.topics & LIGHT != 0 || phrase.text.contains("{lamps}");
            !needs_lamps && (is_airy(pick.card) || position <= most_seen)
        });
        if self.light == Light::Dark {
            // That it is dark must be said, so the rest gives way to that.
            let sensed = std::mem::take(&mut self.shown);
            let dark = STOCK.slot(slot).and_then(|slot| self.draw_from(slot, self.deal.point(0, 0), 0));
            let agrees = |pick: &Pick| dark.as_ref().is_none_or(|dark| !dark.card.clashes(pick.card));
            self.shown = dark.clone().into_iter().chain(sensed.into_iter().filter(agrees)).collect();
            return self.fill_the_dark();
        }
        let is_seen = self.shown.iter().any(|pick| !is_airy(pick.card));
        if !is_seen {
            self.fill_the_dark();
        } else if self.shown.len() == 1 {
            // The other senses make up for the eyes.
            let first = if self.deal.own.is_multiple_of(3) { "smell" } else { "sound" };
            let sensed = ["hush", first, "smell", "sound"].into_iter().find_map(|slot| self.draw(slot, 0));
            self.shown.extend(sensed);
        }
        let gloom = self.draw(slot, 0);
        let after_opening = is_seen && self.light == Light::Dim && self.deal.own.is_multiple_of(2);
        let at = usize::from(after_opening);
        self.shown.splice(at..at, gloom);
    }

    /// Gives a place that cannot be seen its noises and smells, by which its building is known.
    fn fill_the_dark(&mut self) {
        if !self.shown.iter().any(|pick| is_airy(pick.card)) {
            self.shown.extend(self.draw("character", UNSEEN));
        }
        let heard = self.shown.iter().any(|pick| pick.card.phrase.topics & SOUND != 0);
        let more = if heard { self.sensed(SMELL, "smell") } else { self.sensed(SOUND, "sound") };
        let more = more.filter(|more| !self.shown.iter().any(|pick| pick.card.clashes(more.card)));
        self.shown.extend(more);
    }
}

/// Whether a card tells of something heard, smelt or felt, and of nothing seen.
fn is_airy(card: &Card) -> bool {
    card.phrase.topics & UNSEEN != 0 && AIRY.contains(&card.phrase.slot)
}
