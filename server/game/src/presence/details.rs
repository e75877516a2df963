//! Things that a line about a shadow or a trace names in passing, and what comes of looking at them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use endpaper_protocol::text::{Line, Span};
use serde::Deserialize;

use super::Seen;
use crate::content::File;
use crate::messages;
use crate::nouns::{Noun, What};
use crate::turn::Turn;

/// Lines in one place whose nouns can still be looked at.
const REMEMBERED: usize = 6;

/// What a line was about, which is the table of `content/details.toml` that it answers from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Source {
    /// Part of a shadow, which goes when it does.
    Shadow,
    Sound,
    Trace,
    Leavings,
    Corridor,
}

/// Each answer, under the words for the thing.
static DETAILS: LazyLock<BTreeMap<Source, BTreeMap<String, String>>> =
    LazyLock::new(|| File::open("details.toml").parse());

/// The latest lines that the player has read here.
#[derive(Default)]
pub(super) struct Named(VecDeque<(Source, String)>);

/// Lets what a line names be examined, until the player moves.
pub(super) fn note(turn: &mut Turn, source: Source, line: &[Span]) {
    let (Named(lines), text) = (&mut turn.player.visit.presence.named, messages::plain(line));
    lines.truncate(REMEMBERED - 1);
    lines.push_front((source, text));
}

/// The same, for a line that is said at once.
pub(crate) fn say(turn: &mut Turn, source: Source, line: Line) {
    note(turn, source, &line);
    turn.say(line);
}

/// Each thing that a line names: its table, its words and its answer.
fn named_in(source: Source, line: &str) -> Vec<(Source, &'static str, &'static str)> {
    let line = line.to_lowercase();
    let is_named = |words: &str| {
        words.split(' ').any(|word| line.split(|it: char| !it.is_alphabetic()).any(|it| it == word))
    };
    // A shadow is heard as well as seen.
    let tables = std::iter::once(source).chain((source == Source::Shadow).then_some(Source::Sound));
    let all = tables
        .flat_map(|table| DETAILS[&table].iter().map(move |(words, answer)| (table, &**words, &**answer)));
    all.filter(|(_, words, _)| is_named(words)).collect()
}

/// Adds what the latest lines have named, by whichever of its words nothing more solid has taken.
pub(super) fn nouns(turn: &Turn, nouns: &mut Vec<Noun>) {
    for (source, words, answer) in
        turn.player.visit.presence.named.0.iter().flat_map(|(source, line)| named_in(*source, line))
    {
        let has = |noun: &Noun, word: &str| {
            noun.name.split(' ').chain(noun.also.split(' ')).any(|own| own.eq_ignore_ascii_case(word))
        };
        let free = Vec::from_iter(words.split(' ').filter(|word| !nouns.iter().any(|noun| has(noun, word))));
        if let Some((name, also)) = free.split_first() {
            nouns.push(Noun::new(*name, also.join(" "), What::Presence(Seen::Detail(source, answer))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(value: &toml::Value) -> Vec<String> {
        match value {
            toml::Value::Table(table) => table.values().flat_map(texts).collect(),
            toml::Value::Array(forms) => forms.iter().flat_map(texts).collect(),
            text => Vec::from_iter(text.as_str().map(str::to_owned)),
        }
    }

    #[test]
    fn every_line_names_something_to_examine_and_every_answer_can_be_reached() {
        let written = [
            (Source::Shadow, "presence", &["here", "told", "settled", "dark"][..]),
            (Source::Sound, "presence", &["faint", "next_door"]),
            (Source::Trace, "presence", &["trace"]),
            (Source::Leavings, "lost", &["chalk", "camp", "diary"]),
            (Source::Corridor, "traces", &["early", "late"]),
        ];
        let (mut bare, mut reached) = (Vec::new(), Vec::new());
        for (source, file, tables) in written {
            let file: toml::Table = File::open(&format!("messages/{file}.toml")).parse();
            for line in tables.iter().flat_map(|table| texts(&file[*table])) {
                let named = named_in(source, &line);
                // What is only words is all there is to read.
                let is_writing = source == Source::Leavings || line.starts_with("It ");
                bare.extend((named.is_empty() && !is_writing).then_some(line));
                reached.extend(named);
            }
        }
        let all = DETAILS.values().flatten().filter(|(_, answer)| !reached.iter().any(|it| it.2 == *answer));
        assert_eq!((bare, Vec::from_iter(all.map(|(words, _)| words))), (Vec::new(), Vec::new()));
    }
}
