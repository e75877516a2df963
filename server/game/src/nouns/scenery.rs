//! Nouns that only a place's description names.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::{Kind, Place};

use super::{Act, Noun, What};
use crate::messages::{joined, number_in_words, words};
use crate::prose::{Light, Mention, Scene, Sense};
use crate::turn::{Turn, sequence};

fn scene(turn: &mut Turn) -> Scene {
    let place = turn.place();
    sequence::scene(turn, &place)
}

/// The scene that answers for `words`. What low light leaves out of a description can still be gone up to.
fn scene_for(turn: &mut Turn, words: &str) -> Scene {
    let place = turn.place();
    let scene = sequence::scene(turn, &place);
    match sequence::light(turn, &place) {
        Light::Dim | Light::Beam if scene.mention(words) == Mention::Never => {
            sequence::scene_in(turn, &place, Light::Full)
        }
        _ => scene,
    }
}

fn sense(act: Act) -> Option<Sense> {
    match act {
        Act::Examine | Act::Read => Some(Sense::Look),
        Act::LookUnder => Some(Sense::Under),
        Act::Touch => Some(Sense::Touch),
        Act::Smell => Some(Sense::Smell),
        Act::Listen => Some(Sense::Listen),
        Act::Search | Act::Open | Act::Close | Act::Unlock | Act::Use | Act::Push | Act::Pull => None,
    }
}

pub(super) fn noun(words: &[&str]) -> Noun {
    Noun::new(words.join(" "), "", What::Scenery)
}

pub(super) fn mention(turn: &mut Turn, words: &[&str]) -> Mention {
    let words = words.join(" ");
    scene_for(turn, &words).mention(&words)
}

/// What `phrase` means if it names nothing outright: a word from a recent reply, or one half of a described
/// thing's name, as "chess" is of "chessboard".
pub(super) fn half_named(turn: &mut Turn, phrase: &str) -> Option<Noun> {
    let words = Vec::from_iter(phrase.split(' '));
    let words = super::matching::without_article(&words);
    if words.len() <= 3 && turn.player.visit.talk.recall.has_named(phrase) {
        return Some(noun(words));
    }
    let &[word] = words else { return None };
    let is_half = |whole: &str| {
        word.len() >= 4 && whole.len() >= word.len() + 3 && (whole.starts_with(word) || whole.ends_with(word))
    };
    names(turn).iter().find(|name| name.rsplit(' ').next().is_some_and(is_half)).map(|name| noun(&[name]))
}

/// What `examine` would say of a described thing, unless the player has just read it.
pub(super) fn unread_look(turn: &mut Turn, noun: &Noun) -> Option<String> {
    let scene = scene(turn);
    let is_described = matches!(noun.what, What::Scenery) && scene.mention(&noun.name) == Mention::Named;
    let look = scene.answer(Sense::Look, &noun.name).filter(|_| is_described)?;
    // A short answer comes after the sentence of the description that it is about.
    let recall = &turn.player.visit.talk.recall;
    let unread =
        String::from_iter(look.split_inclusive(". ").skip_while(|it| recall.has_said(it.trim_end())));
    Some(unread).filter(|unread| !unread.is_empty())
}

/// Whether `phrase` names one of the things that the description is about.
pub(crate) fn dwells_on(turn: &mut Turn, phrase: &str) -> bool {
    scene(turn).dwells_on(phrase)
}

/// The words of everything described, for near misses.
pub(super) fn names(turn: &mut Turn) -> Vec<String> {
    scene(turn).nouns().map(str::to_lowercase).collect()
}

/// Says what the description has to add about `noun`, and whether there was anything.
pub(super) fn answer(turn: &mut Turn, act: Act, noun: &Noun) -> bool {
    let answer = sense(act).and_then(|sense| scene_for(turn, &noun.name).answer(sense, &noun.name));
    let Some(text) = answer else { return false };
    let is_list = text.starts_with("1. ");
    turn.say(vec![Span::plain(text)]);
    if is_list {
        let work = if turn.place().fixtures.exhibits > 0 { "exhibit" } else { "painting" };
        let line = words!(turn, "scenery.closer", work = work);
        turn.say_as(Role::Faint, line);
    }
    true
}

/// Where a real thing shares its name with something described, says what is to be said of the latter first,
/// and whether there was anything.
pub(super) fn examine_namesake(turn: &mut Turn, phrase: &str) -> bool {
    let scene = scene(turn);
    // The water in a bottle is no rival to the water on the floor.
    let is_contents = |noun: Noun| noun.held && noun.name.ends_with(&format!(" of {phrase}"));
    let is_shared = scene.dwells_on(phrase) && super::is_in_view(turn, phrase)
        || super::find(turn, phrase, |_| true).is_some_and(is_contents) && scene.speaks_of(phrase);
    if is_shared {
        turn.say(Vec::from_iter(scene.answer(Sense::Look, phrase).map(Span::plain)));
    }
    is_shared
}

/// Listens to the whole place, or smells it.
pub(super) fn sense_around(turn: &mut Turn, act: Act) {
    let text = scene(turn).around(sense(act).unwrap_or(Sense::Listen));
    turn.say(vec![Span::plain(text)]);
}

/// The things line's paintings, exhibits or towers, since a description may not reach them all.
pub(crate) fn works_in_view(turn: &mut Turn, place: &Place) -> Option<Line> {
    if let Kind::Void { towers, .. } = &place.kind {
        let letters = towers
            .iter()
            .map(|tower| Span::new(Role::Thing, tower.to_string()).sending(format!("examine tower {tower}")));
        return (!towers.is_empty())
            .then(|| words!(turn, "scenery.towers", letters = joined(letters, "and")));
    }
    let count = |count: u8| number_in_words(count.into());
    match (place.fixtures.paintings, place.fixtures.exhibits) {
        _ if sequence::light(turn, place) == Light::Dark => None,
        (0, 0) => None,
        (1, _) => Some(words!(turn, "scenery.painting")),
        (0, exhibits) => Some(words!(turn, "scenery.exhibits", count = count(exhibits))),
        (paintings, _) => Some(words!(turn, "scenery.paintings", count = count(paintings))),
    }
}
