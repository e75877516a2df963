//! Looking closer at what has just been heard or half seen: an event, a thing in the shadows, the closing bell.
//!
//! A table of messages answers for its own nouns in `see`, and for any other of its words with `glimpse`.

use std::collections::VecDeque;

use endpaper_protocol::text::{Line, Span};

use super::{hunt, is_hunted};
use crate::messages::{self, plain, say, words};
use crate::nouns::{self, What, differ_in_number};
use crate::parser::{Command, normalised};
use crate::turn::{Done, Stop, Turn};

/// Lines that are remembered. A meeting tells of itself in about so many.
const KEPT: usize = 8;
/// What a player may call whatever is after them.
const PURSUER: [&str; 7] = ["thing", "creature", "monster", "attendant", "it", "him", "her"];
/// What every place answers for as the player's own, unless something has just happened to it.
const OWN: &str = "hand finger foot feet shoe sleeve coat cuff face hair tooth teeth";

/// Lines lately told, the latest first, each with the table of messages that it is from.
pub(super) type Glimpses = VecDeque<(String, Line)>;

/// The message `key`, whose nouns can now be examined.
pub(crate) fn of(turn: &mut Turn, key: &str) -> Line {
    let line = words!(turn, key);
    remember(turn, key.split('.').next().unwrap_or_default().to_owned(), &line);
    line
}

pub(super) fn remember(turn: &mut Turn, table: String, line: &Line) {
    let glimpses = &mut turn.player.visit.horror.glimpses;
    glimpses.truncate(KEPT - 1);
    glimpses.push_front((table, line.clone()));
}

/// Whether `noun`, or its plural or singular, is one of `words`.
pub(super) fn has_word(words: &str, noun: &str) -> bool {
    words.split([' ', '-']).any(|word| word == noun || differ_in_number(word, noun))
}

pub(super) fn mentions(line: &[Span], noun: &str) -> bool {
    let unstopped = plain(line).replace(['.', ',', ':', ';', '?', '!', '"'], " ").replace("'s ", " ");
    let is_a_name = noun.len() > 2 && noun != "everything" && crate::prose::stems(noun).next().is_some();
    is_a_name && has_word(&normalised(&unstopped), noun)
}

/// The key of what `table` has written for `noun`.
fn key_for(table: &str, noun: &str) -> Option<String> {
    let nouns =
        messages::names_in(&format!("{table}.see")).into_iter().find(|nouns| has_word(nouns, noun))?;
    Some(format!("{table}.see.{nouns}"))
}

/// What there is to say of `noun`, and whether that was written for this very word.
fn answer(turn: &mut Turn, noun: &str) -> Option<(Line, bool)> {
    let visit = &turn.player.visit.horror;
    if is_hunted(turn.player) && PURSUER.contains(&noun) {
        let table = if turn.player.stake.is_chased() { "bathrooms".to_owned() } else { hunt::table(turn) };
        return Some((words!(turn, &format!("{table}.glimpse")), true));
    }
    let of_event = visit.fresh.as_ref().and_then(|fresh| fresh.answer(noun));
    of_event.or_else(|| {
        let (table, _) = visit.glimpses.iter().find(|(_, line)| mentions(line, noun))?;
        let key = key_for(table, noun);
        let is_its_own = key.is_some();
        Some((words!(turn, &key.unwrap_or_else(|| format!("{table}.glimpse"))), is_its_own))
    })
}

/// Answers for a noun that was glimpsed, unless it is better known as something else.
pub(super) fn attend(turn: &mut Turn, command: &Command) -> Done {
    let noun = command.rest.rsplit(' ').next().unwrap_or_default();
    let (line, is_its_own) = answer(turn, noun).ok_or(Stop::Pass)?;
    let is_meant = match nouns::find(turn, command.rest, |_| true) {
        None => true,
        Some(rival) if rival.held => {
            is_its_own && command.verb == "examine" && !command.rest.starts_with("my ")
        }
        Some(rival) => match rival.what {
            What::Scenery => is_its_own || has_word(OWN, noun),
            What::Exit(_) | What::Shelved(_) => is_its_own && command.verb == "examine",
            _ => false,
        },
    };
    if !is_meant {
        return Err(Stop::Pass);
    }
    turn.say(line);
    if command.verb == "take" || !is_its_own && matches!(command.verb, "pull" | "push" | "use") {
        say!(turn, "spells.left_alone");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use endpaper_world::decor::Character;

    use super::*;

    /// The lines of a table that a player is told, as against those that answer them.
    fn told(table: &str) -> Vec<(&'static str, Line)> {
        let names = messages::names_in(table).into_iter().filter(|name| !name.starts_with("see."));
        let forms = |name| messages::unfilled(&format!("{table}.{name}")).map(move |line| (name, line));
        names.flat_map(forms).collect()
    }

    #[test]
    fn a_word_that_names_nothing_is_never_taken_for_a_glimpse() {
        let line = [Span::plain("All that you get is the wet, and everything is over.")];
        assert_eq!(
            ["wet", "all", "everything", "that"].map(|word| mentions(&line, word)),
            [true, false, false, false]
        );
    }

    #[test]
    fn every_table_answers_for_nouns_that_it_names_and_every_warning_has_one() {
        let kinds = Character::WORDS.iter().chain(&["below"]).map(|word| format!("prowlers.{word}"));
        let mut faults = Vec::new();
        for table in kinds.chain(["bathrooms", "clock", "hunt", "leads", "spells"].map(String::from)) {
            let file = format!("content/messages/{}.toml", table.replace('.', "/"));
            let (told, seen) = (told(&table), messages::names_in(&format!("{table}.see")));
            let names = |nouns: &str, line: &Line| nouns.split(' ').any(|noun| mentions(line, noun));
            let idle = seen.iter().filter(|nouns| !told.iter().any(|(_, line)| names(nouns, line)));
            faults.extend(idle.map(|nouns| format!("{file}: nothing names any of `{nouns}`")));
            let warnings = told.iter().filter(|(name, _)| {
                ["far", "near", "close", "notice", "wakes", "closing", "opening"].contains(name)
            });
            let bare = warnings.filter(|(_, line)| !seen.iter().any(|nouns| names(nouns, line)));
            faults.extend(bare.map(|(_, line)| format!("{file}: nothing to `see` in {:?}", plain(line))));
            if !messages::exists(&format!("{table}.glimpse")) {
                faults.push(format!("{file}: there is no `glimpse`"));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
