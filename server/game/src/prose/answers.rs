//! What a place says when one of its things is examined, touched, smelt or listened to.
//!
//! Typed words are looked for among the towers and works of art, then the nouns that the paragraph marks, then
//! the standing nouns that any such place has (walls, floor, light), and last in every word that the place has
//! shown or could have answered with. So no word of a description is ever unknown.

use super::scene::{Pick, Scene};
use super::source::{SMELL, SOUND, UNSEEN};
use super::stock::STOCK;
use super::words::{mentions, stems};
use super::{Light, Sense};
use crate::nouns::ordinal;

/// The slots that say what a standing noun is made of. Each begins with that noun.
pub(super) const MATERIALS: [&str; 3] = ["wall:called", "floor:called", "{lamps}"];

/// Standing nouns for what the player has on, as stems.
const WORN: [&str; 5] = ["coat", "shoe", "cuff", "watch", "ticket"];

/// How far a description speaks of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// Not at all.
    Never,
    /// The word comes up, so a real thing of that name is more likely meant.
    InPassing,
    /// It is one of the things described, or something that any such place has.
    Named,
}

/// What some words were found to mean.
enum Meant {
    /// A phrase of the paragraph, and the noun in it if that was marked.
    Subject(Pick, Option<&'static str>),
    /// A phrase that has not been shown, whose own words are the answer.
    Standing(Pick),
    /// Something put together for the occasion.
    Composed(String),
    /// A word from an answer, which has no answer of its own.
    Exhausted,
}

impl Scene {
    /// Whether `words`, such as "the ceiling fan", name anything here.
    pub fn mention(&self, words: &str) -> Mention {
        match self.find(words) {
            None => Mention::Never,
            Some(Meant::Subject(_, None) | Meant::Exhausted) => Mention::InPassing,
            Some(_) => Mention::Named,
        }
    }

    /// What comes of attending to the thing that `words` name, if they name one.
    pub fn answer(&self, sense: Sense, words: &str) -> Option<String> {
        let meant = self.find(words)?;
        let unseen = matches!(&meant, Meant::Subject(pick, _) if pick.card.phrase.topics & UNSEEN != 0);
        let unlit = self.light == Light::Dark && matches!(sense, Sense::Look | Sense::Under) && !unseen;
        let written = match meant {
            _ if unlit => None,
            Meant::Subject(pick, noun) if sense == Sense::Look => self.look(&pick, noun, words),
            Meant::Subject(pick, noun) => {
                self.written(&pick, sense, noun).or_else(|| self.as_any_such(sense, words))
            }
            Meant::Standing(pick) if sense == Sense::Look => Some(self.word(&pick, &pick.card.phrase.text)),
            Meant::Standing(pick) => {
                self.written(&pick, sense, None).or_else(|| self.as_any_such(sense, words))
            }
            Meant::Composed(text) => Some(text).filter(|_| sense == Sense::Look),
            Meant::Exhausted => None,
        };
        let salt = words.bytes().map(u64::from).sum();
        written.or_else(|| {
            Some(self.any(if unlit { "unlit" } else { sense.label() }, salt)?.phrase.text.clone())
        })
    }

    /// The reply to `listen` or `smell` alone: more about what the paragraph told of, or else something new.
    pub fn around(&self, sense: Sense) -> String {
        let Some(pick) = self.in_the_air(sense) else { return String::new() };
        let more = self.written(&pick, sense, None).unwrap_or_default();
        format!("{} {more}", self.word(&pick, &pick.card.phrase.text))
    }

    fn in_the_air(&self, sense: Sense) -> Option<Pick> {
        if sense == Sense::Smell { self.sensed(SMELL, "smell") } else { self.sensed(SOUND, "sound") }
    }

    /// The answer that a phrase has for a sense. One about a sound or a smell needs no separate answer for it.
    fn written(&self, pick: &Pick, sense: Sense, noun: Option<&str>) -> Option<String> {
        let phrase = &pick.card.phrase;
        let find =
            |sense, noun| phrase.answers.iter().find(|answer| answer.sense == sense && answer.noun == noun);
        let is_its_own = match sense {
            Sense::Listen => phrase.topics & SOUND != 0,
            Sense::Smell => phrase.topics & SMELL != 0,
            _ => false,
        };
        let answer = find(sense, noun)
            .or_else(|| find(sense, None))
            .or_else(|| find(Sense::Look, None).filter(|_| is_its_own));
        answer.map(|answer| self.word(pick, answer.text))
    }

    fn find(&self, words: &str) -> Option<Meant> {
        if let Some(text) = self.about_towers(words).or_else(|| self.about_works(words)) {
            return Some(Meant::Composed(text));
        }
        // In "the bucket of sand" it is the bucket that is meant.
        let head = stems(words.split(" of ").next()?).next_back().or_else(|| stems(words).next_back())?;
        let fits = |text: &str| stems(words).all(|stem| mentions(text, &stem));
        let says = |pick: &Pick| fits(&self.word(pick, &pick.card.phrase.text));

        let marked = |pick: &Pick, loosely: bool| {
            let is_it = |noun: &&&str| {
                stems(noun).next_back().as_ref() == Some(&head) || loosely && mentions(noun, &head)
            };
            let noun = pick.card.phrase.nouns.iter().find(is_it).filter(|_| says(pick))?;
            Some(Meant::Subject(pick.clone(), Some(noun)))
        };
        let standing = || self.standing(&head).or_else(|| self.material(&head)).map(Meant::Standing);
        let is_one_word = stems(words).nth(1).is_none();
        let found = self.shown.iter().find_map(|pick| marked(pick, false));
        // A coat on a peg is more likely meant than the one that the player has on.
        let is_anothers = |pick: &Pick| {
            let phrase = &pick.card.phrase;
            // A "ticket dispenser" is no ticket.
            let is_part = phrase.nouns.iter().any(|noun| mentions(noun, &head));
            says(pick) && !is_part && !phrase.text.to_lowercase().contains("your ")
        };
        let is_outshone = WORN.contains(&&*head) && self.shown.iter().any(is_anothers);
        let found = found.or_else(|| (is_one_word && !is_outshone).then(standing).flatten());
        let found = found.or_else(|| self.shown.iter().find_map(|pick| marked(pick, true)));
        let found = found.or_else(|| {
            self.shown
                .iter()
                .find(|pick| !pick.card.phrase.answers.is_empty() && says(pick))
                .map(|pick| Meant::Subject(pick.clone(), None))
        });
        found.or_else(|| {
            let unshown = self
                .works()
                .chain([Sense::Listen, Sense::Smell].into_iter().filter_map(|sense| self.in_the_air(sense)));
            let known = Vec::from_iter(self.shown.iter().cloned().chain(unshown));
            let in_answer = |pick: &Pick| {
                pick.card.phrase.answers.iter().any(|answer| fits(&self.word(pick, answer.text)))
            };
            let subject = known
                .iter()
                .find(|pick| !pick.card.phrase.answers.is_empty() && says(pick))
                .map(|pick| Meant::Subject(pick.clone(), None));
            subject.or_else(standing).or_else(|| {
                known.iter().any(|pick| says(pick) || in_answer(pick)).then_some(Meant::Exhausted)
            })
        })
    }

    /// The answer for a noun that any such place has.
    fn standing(&self, stem: &str) -> Option<Pick> {
        let card = STOCK.standing(stem).find_map(|slot| self.any(slot.name, slot.cards.len() as u64))?;
        Some(self.pick(card))
    }

    /// What any wall, desk or the like in such a place would give to a sense other than sight.
    fn as_any_such(&self, sense: Sense, words: &str) -> Option<String> {
        let mut cards =
            STOCK.standing(&stems(words).next_back()?).flat_map(|slot| slot.suiting(&self.facts, 0));
        cards.find_map(|card| self.written(&self.pick(card), sense, None))
    }

    /// The answer for the floor, say, to someone who calls it "parquet".
    fn material(&self, stem: &str) -> Option<Pick> {
        let is_made_of_it = |slot: &&&str| {
            self.any(slot, 0)
                .is_some_and(|card| mentions(&self.word(&self.pick(card), &card.phrase.text), stem))
        };
        self.standing(&stems(MATERIALS.iter().find(is_made_of_it)?).next()?)
    }

    /// Whether `words` name one of the things that the paragraph is about.
    pub fn dwells_on(&self, words: &str) -> bool {
        matches!(self.find(words), Some(Meant::Subject(_, Some(_))))
    }

    /// Whether the paragraph has `words` in it, marked or not.
    pub(crate) fn speaks_of(&self, words: &str) -> bool {
        matches!(self.find(words), Some(Meant::Subject(..)))
    }

    /// A look at a phrase. An answer that would not be understood alone (a very short one, or one reached by a
    /// word in passing) comes after the sentences that name what it is about.
    fn look(&self, pick: &Pick, noun: Option<&str>, words: &str) -> Option<String> {
        let answer = self.written(pick, Sense::Look, noun)?;
        let has_its_own = pick.card.phrase.answers.iter().any(|answer| answer.noun.is_some());
        let stands_alone = noun.is_some() && (has_its_own || answer.split(' ').count() > 7);
        if stands_alone {
            return Some(answer);
        }
        let text = self.word(pick, &pick.card.phrase.text);
        let names = |sentence: &str, words: &str| stems(words).any(|stem| mentions(sentence, &stem));
        let sentences = Vec::from_iter(text.split_inclusive(". "));
        let has_an_answer = |noun: &&&str| pick.card.phrase.answers.iter().any(|it| it.noun == Some(**noun));
        let subject = pick.card.phrase.nouns.iter().find(|noun| !has_an_answer(noun));
        let is_needed =
            |sentence: &&str| names(sentence, words) || subject.is_some_and(|it| names(sentence, it));
        // Whatever follows those is left out, unless that would cut a quotation short.
        let needed = sentences.iter().rposition(is_needed).filter(|_| !text.contains('"'));
        let lead = sentences[..needed.map_or(sentences.len(), |last| last + 1)].concat();
        Some(format!("{} {}", lead.trim_end(), self.written(pick, Sense::Look, None).unwrap_or_default()))
    }

    /// A phrase followed by its answer.
    fn in_full(&self, pick: &Pick) -> String {
        let more = self.written(pick, Sense::Look, None).unwrap_or_default();
        format!("{} {more}", self.word(pick, &pick.card.phrase.text))
    }

    /// The answer to "towers", "tower g" or "g".
    fn about_towers(&self, words: &str) -> Option<String> {
        self.towers.first()?;
        let is_tower = |word: &str| matches!(word, "tower" | "towers" | "building" | "buildings");
        let rest = Vec::from_iter(words.split(' ').filter(|word| !is_tower(word) && *word != "the"));
        match rest[..] {
            [] => {
                let each = (0..).map_while(|index| self.tower(index, "survey"));
                Some(Vec::from_iter(each.map(|pick| self.word(&pick, &pick.card.phrase.text))).join("\n"))
            }
            [letter] => {
                let is_it = |(plan, _): &(endpaper_world::BuildingPlan, _)| {
                    letter.eq_ignore_ascii_case(&plan.building.to_string())
                };
                let index = self.towers.iter().position(is_it)?;
                let parts = ["survey", "exterior"].into_iter().filter_map(|slot| self.tower(index, slot));
                Some(Vec::from_iter(parts.map(|pick| self.word(&pick, &pick.card.phrase.text))).join(" "))
            }
            _ => None,
        }
    }

    /// The answer to "paintings", "painting 3" or "the third exhibit".
    fn about_works(&self, words: &str) -> Option<String> {
        let (slot, count) = self.works;
        let is_work = |stem: &String| stem == slot || slot == "painting" && stem == "picture";
        stems(words).find(is_work).filter(|_| count > 0)?;
        let rest = Vec::from_iter(stems(words).filter(|stem| !is_work(stem)));
        match &rest[..] {
            [] if count == 1 => self.works().next().map(|work| self.in_full(&work)),
            [] => {
                let lines = self
                    .works()
                    .zip(1..)
                    .map(|(work, number)| format!("{number}. {}", work.card.phrase.text));
                Some(Vec::from_iter(lines).join("\n"))
            }
            [number] => {
                let number: usize = number.parse().ok().or_else(|| ordinal(number))?;
                self.works().nth(number.checked_sub(1)?).map(|work| self.in_full(&work))
            }
            _ => None,
        }
    }
}
