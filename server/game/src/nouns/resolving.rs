//! From a noun phrase to the things it means: articles, ordinals, `it`, `all`, and asking which.

use super::matching::{Fit, fit, is_plural_of, ordinal, without_article};
use super::{Noun, scenery};
use crate::messages::{refuse, words};
use crate::parser::{self, Command, nearest, normalised, quoted};
use crate::prose::Mention;
use crate::turn::{Done, Turn, sequence};

/// Nouns in one list, as in "take coin, key and can".
const LONGEST_LIST: usize = 20;

fn in_view(turn: &mut Turn) -> Vec<Noun> {
    let place = turn.place();
    sequence::nouns_in_view(turn, &place)
}

/// The nouns that fit `words` best. Those that are `wanted` win over any that are not.
fn best(nouns: &[Noun], words: &[&str], wanted: &dyn Fn(&Noun) -> bool) -> Option<(Fit, Vec<Noun>)> {
    let rank = |noun: &Noun| fit(words, noun).map(|fit| (fit == Fit::Start, !wanted(noun), fit));
    let ranked: Vec<_> = nouns.iter().filter_map(|noun| Some((rank(noun)?, noun))).collect();
    let top = ranked.iter().map(|(rank, _)| *rank).min()?;
    Some((top.2, ranked.into_iter().filter(|(rank, _)| *rank == top).map(|(_, noun)| noun.clone()).collect()))
}

/// The one meant by "second desk", "desk 2" or "last desk".
fn counted(nouns: &[Noun], words: &[&str], wanted: &dyn Fn(&Noun) -> bool) -> Option<Noun> {
    let (number, rest) = match words {
        [] | [_] => return None,
        ["last", rest @ ..] => (None, rest),
        [first, rest @ ..] if ordinal(first).is_some() => (ordinal(first), rest),
        [rest @ .., last] => (Some(last.parse().ok()?), rest),
    };
    let (_, several) = best(nouns, rest, wanted)?;
    several.get(number.unwrap_or(several.len()).checked_sub(1)?).cloned()
}

/// Everything that `phrase` could mean. An ordinal narrows it to one.
fn candidates(turn: &mut Turn, phrase: &str, wanted: &dyn Fn(&Noun) -> bool) -> Vec<Noun> {
    let nouns = in_view(turn);
    let typed: Vec<_> = phrase.split(' ').collect();
    let words = without_article(&typed);
    // "a key" may be the key called A, so the words are tried whole first.
    let whole = (typed[0] == "a").then(|| best(&nouns, &typed, wanted)).flatten();
    let found = whole.or_else(|| best(&nouns, words, wanted));
    if found.is_none()
        && let Some(noun) = counted(&nouns, words, wanted)
    {
        return vec![noun];
    }
    let outranked_by = match &found {
        Some((Fit::Name | Fit::Head | Fit::Number, _)) => None,
        Some((Fit::Adjectives, nouns)) if wanted(&nouns[0]) && !wanted(&scenery::noun(words)) => None,
        Some((Fit::Adjectives, _)) => Some(Mention::Named),
        Some((Fit::Start, _)) | None => Some(Mention::InPassing),
    };
    match outranked_by {
        Some(least) if scenery::mention(turn, words) >= least => vec![scenery::noun(words)],
        _ => found.map(|(_, nouns)| nouns).unwrap_or_default(),
    }
}

/// Whether `phrase` plainly names something here, other than scenery.
pub(crate) fn is_in_view(turn: &mut Turn, phrase: &str) -> bool {
    let words: Vec<_> = phrase.split(' ').collect();
    best(&in_view(turn), without_article(&words), &|_| true).is_some_and(|(fit, _)| fit <= Fit::Number)
}

/// The first thing that `phrase` could mean, saying nothing: for a handler that must decide whether to pass.
pub(crate) fn find(turn: &mut Turn, phrase: &str, wanted: impl Fn(&Noun) -> bool) -> Option<Noun> {
    let phrase = antecedent(turn, phrase).unwrap_or_else(|| phrase.to_owned());
    candidates(turn, &phrase, &wanted).into_iter().next()
}

fn is_pronoun(phrase: &str) -> bool {
    matches!(phrase, "it" | "them" | "that" | "this" | "one" | "those")
}

fn antecedent(turn: &Turn, phrase: &str) -> Option<String> {
    turn.player.visit.talk.it.as_deref().filter(|_| is_pronoun(phrase)).map(normalised)
}

/// The one thing that `phrase` means. The player is asked or told if there are several, or none.
///
/// Things that are `wanted` are preferred, but what comes back may be anything, so that the verb can say
/// why it will not do.
pub(crate) fn resolve(turn: &mut Turn, phrase: &str, wanted: impl Fn(&Noun) -> bool) -> Done<Noun> {
    let meant = antecedent(turn, phrase);
    let mut found = candidates(turn, meant.as_deref().unwrap_or(phrase), &wanted);
    if found.is_empty() && meant.is_none() {
        found.extend(scenery::half_named(turn, phrase));
    }
    let Some(first) = found.first() else { return not_found(turn, phrase, meant) };
    let is_first_of_its_kind = |&(index, noun): &(usize, &Noun)| {
        !found[..index].iter().any(|other| other.name == noun.name && other.held == noun.held)
    };
    let distinct: Vec<_> = found.iter().enumerate().filter(is_first_of_its_kind).collect();
    // The same thing in hand and on the floor is no cause for a question.
    // Nor is a choice among things that the verb will refuse in any case.
    if !wanted(first) || distinct.iter().all(|(_, noun)| noun.name == first.name) {
        let talk = &mut turn.player.visit.talk;
        // "The second desk" is known only by its number, so `it` keeps the words and not the name.
        let typed = meant.as_deref().unwrap_or(phrase);
        let is_counted = typed.split(' ').any(|word| ordinal(word).is_some());
        talk.it = Some(if is_counted { typed.to_owned() } else { first.name.clone() });
        talk.them.clear();
        return Ok(first.clone());
    }
    let talk = &turn.player.visit.talk;
    let choice =
        |(_, noun): (usize, &Noun)| (noun.name.clone(), talk.amended(phrase, &normalised(&noun.name)));
    let mut choices: Vec<_> = distinct.into_iter().map(choice).collect();
    let mut offered = std::collections::HashSet::new();
    choices.retain(|(name, _)| offered.insert(name.clone()));
    let question = words!(turn, "nouns.which");
    parser::ask(turn, question, choices)
}

fn not_found<T>(turn: &mut Turn, phrase: &str, antecedent: Option<String>) -> Done<T> {
    if is_pronoun(phrase) {
        return match antecedent {
            Some(name) => refuse!(turn, "nouns.it_is_gone", name = name),
            None => refuse!(turn, "nouns.no_it", word = quoted(phrase)),
        };
    }
    if matches!(phrase.split(' ').next(), Some("all" | "everything")) {
        return refuse!(turn, "nouns.one_at_a_time");
    }
    let mut known: Vec<_> =
        in_view(turn).iter().map(|noun| format!("{} {}", normalised(&noun.name), noun.also)).collect();
    known.extend(scenery::names(turn));
    let known = || known.iter().flat_map(|words| words.split(' '));
    let typed: Vec<_> = phrase.split(' ').collect();
    let typed = without_article(&typed);
    let strange = typed.iter().find(|word| ordinal(word).is_none() && !known().any(|known| known == **word));
    let strange = strange.or(typed.last()).copied().unwrap_or_default();
    turn.player.visit.talk.misheard = Some(strange.to_owned());
    let phrase = quoted(&typed.join(" "));
    match nearest(strange, known()).filter(|_| typed.len() <= 4 && !known().any(|known| known == strange)) {
        Some(near) => {
            let meant = turn.player.visit.talk.amended(strange, near);
            parser::suggest(turn, &meant);
            refuse!(turn, "nouns.did_you_mean", phrase = phrase, meant = meant)
        }
        None => refuse!(turn, "nouns.not_here", phrase = phrase),
    }
}

/// A command's object. If none was typed, it is the only `wanted` thing in view, or else the player is asked.
pub(crate) fn object(turn: &mut Turn, command: &Command, wanted: impl Fn(&Noun) -> bool) -> Done<Noun> {
    if !command.rest.is_empty() {
        return resolve(turn, command.rest, wanted);
    }
    let mut fitting = in_view(turn).into_iter().filter(wanted);
    match fitting.next() {
        Some(noun) if fitting.all(|other| other.name == noun.name) => {
            turn.player.visit.talk.it = Some(noun.name.clone());
            Ok(noun)
        }
        _ => parser::ask_what(turn, command),
    }
}

/// The things that `phrase` means, which may be a list, a plural, `all`, `all coins` or `all except ...`.
///
/// `all` and plurals give only `wanted` things, perhaps none. What is named singly may be anything.
pub(crate) fn resolve_several(
    turn: &mut Turn,
    phrase: &str,
    wanted: impl Fn(&Noun) -> bool,
) -> Done<Vec<Noun>> {
    if is_pronoun(phrase) && !turn.player.visit.talk.them.is_empty() {
        let mut nouns = in_view(turn);
        nouns.retain(|noun| wanted(noun) && turn.player.visit.talk.them.contains(&noun.name));
        return Ok(nouns);
    }
    let split = [" except for ", " except ", " but not ", " but ", " apart from "];
    let (named, excepted) = split.iter().find_map(|word| phrase.split_once(word)).unwrap_or((phrase, ""));
    let mut nouns = Vec::new();
    for part in list(turn, named) {
        let words: Vec<_> = part.split(' ').collect();
        let (every, words) = match &words[..] {
            ["all" | "everything" | "every" | "both", "of", rest @ ..] => (true, without_article(rest)),
            ["all" | "everything" | "every" | "both", rest @ ..] => (true, without_article(rest)),
            words => (false, without_article(words)),
        };
        let is_plural = |noun: &Noun| {
            let own = format!("{} {}", normalised(&noun.name), noun.also);
            words.last().is_some_and(|last| own.split(' ').any(|own| is_plural_of(last, own)))
        };
        let fitting = in_view(turn).into_iter().filter(|noun| wanted(noun) && fit(words, noun).is_some());
        let several: Vec<_> = fitting.filter(|noun| every || is_plural(noun)).collect();
        if every || !several.is_empty() {
            nouns.extend(several);
        } else {
            nouns.push(resolve(turn, part, &wanted)?);
        }
    }
    for part in list(turn, excepted) {
        let part = antecedent(turn, part).unwrap_or_else(|| part.to_owned());
        let words: Vec<_> = part.split(' ').collect();
        // A slip in an exception must not cost the player the thing they meant to keep.
        if !in_view(turn).iter().any(|noun| fit(without_article(&words), noun).is_some()) {
            return not_found(turn, &part, None);
        }
        nouns.retain(|noun| fit(without_article(&words), noun).is_none());
    }
    if let Some(last) = nouns.last() {
        let talk = &mut turn.player.visit.talk;
        talk.it = Some(last.name.clone());
        talk.them = nouns.iter().map(|noun| noun.name.clone()).collect();
    }
    Ok(nouns)
}

/// The parts of "key, coin and can". A name with "and" in it stays whole.
fn list<'a>(turn: &mut Turn, phrase: &'a str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    for part in phrase.split(',').map(str::trim).take(LONGEST_LIST) {
        let part = part.strip_prefix("and ").unwrap_or(part);
        if part.contains(" and ") && !is_in_view(turn, part) {
            parts.extend(part.split(" and "));
        } else if !part.is_empty() {
            parts.push(part);
        }
    }
    parts.truncate(LONGEST_LIST);
    parts
}
