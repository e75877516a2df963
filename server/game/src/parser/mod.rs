//! From a typed line to verbs: several commands a line, `again`, `oops`, questions and near misses.

mod grammar;
mod question;
mod route;
mod spelling;
mod typing;

pub(crate) use grammar::{Entry, Verb, grammar};
pub(crate) use question::{ask, ask_what, suggest};
pub(crate) use spelling::nearest;
pub(crate) use typing::quoted;
use typing::{Token, text_of, tokens};

use crate::messages::{refuse, say};
use crate::turn::{Done, Stop, Turn, sequence};
use crate::{nouns, walking};

/// Commands on one line.
const MOST_COMMANDS: usize = 20;
/// Once a reply has this many blocks the rest of the line is dropped, so that no line makes a vast reply.
const MOST_BLOCKS: usize = 600;

/// One command, as its handler gets it.
#[derive(Clone, Debug)]
pub(crate) struct Command<'a> {
    /// The verb's name in `content/verbs/`.
    pub verb: &'a str,
    /// Which of its wordings was typed, such as "pick up". It is empty for an exit's word alone.
    pub said: &'a str,
    /// The words after it: in lower case, parted by single spaces, without quotes or a final full stop.
    pub rest: &'a str,
    /// What followed it exactly as typed, for text that belongs to the player.
    pub raw: &'a str,
}

impl<'a> Command<'a> {
    /// The words before and after the first of `prepositions`: "key" and "box" in "put key in box".
    pub fn split_at(&self, prepositions: &[&str]) -> (&'a str, Option<&'a str>) {
        let mut start = 0;
        for word in self.rest.split(' ') {
            if prepositions.contains(&word) {
                return (self.rest[..start].trim_end(), Some(self.rest[start + word.len()..].trim_start()));
            }
            start += word.len() + 1;
        }
        (self.rest, None)
    }
}

/// What the parser remembers of the conversation.
#[derive(Default)]
pub(crate) struct Talk {
    /// The command being run, or else the last one, as typed.
    pub last: String,
    /// The name of what `it` means.
    pub it: Option<String>,
    /// The names of what `them` means, when several things were last named together.
    pub them: Vec<String>,
    /// The word of `last` that was not understood, for `oops`.
    pub misheard: Option<String>,
    /// What they have been told since they came to this place.
    pub recall: nouns::Recall,
    question: Option<question::Question>,
}

impl Talk {
    /// The last command with `old` changed to `new`.
    pub fn amended(&self, old: &str, new: &str) -> String {
        let padded = format!(" {} ", text_of(&tokens(&self.last)));
        // The last place is the one furthest from the verb, which may be spelt the same.
        match padded.rfind(&format!(" {old} ")) {
            Some(at) => format!("{} {new}{}", &padded[..at], &padded[at + old.len() + 1..]),
            None => format!("{padded}{new}"),
        }
        .trim()
        .to_owned()
    }
}

/// Runs a line, one command after another, until one is refused or something happens.
pub(crate) fn run_line(turn: &mut Turn, line: &str) {
    let tokens = tokens(line);
    let commands = split(&tokens, line);
    if commands.is_empty() {
        return say!(turn, "parser.empty");
    }
    if commands.len() > MOST_COMMANDS {
        return say!(turn, "parser.too_many", count = commands.len(), most = MOST_COMMANDS);
    }
    for (index, &(tokens, typed)) in commands.iter().enumerate() {
        turn.gap();
        let done = interpret(turn, tokens, line, typed);
        if turn.outcome.quit {
            return;
        }
        if let Some((next, _)) = commands.get(index + 1)
            && (done.is_err() || must_stop(turn))
        {
            // In full, since it may hold a note that would otherwise be lost.
            return say!(turn, "parser.dropped", rest = line[next[0].start..].trim());
        }
    }
}

/// Whether something has happened, or enough has been said, for the rest of the line to be dropped.
fn must_stop(turn: &Turn) -> bool {
    turn.is_interrupted() || turn.outcome.blocks.len() > MOST_BLOCKS
}

/// Each command's words, and its text as typed. A verb that takes the player's own text ends the splitting.
fn split<'a>(mut tokens: &'a [Token], line: &'a str) -> Vec<(&'a [Token], &'a str)> {
    let mut commands = Vec::new();
    while let Some(first) = tokens.first() {
        if first.is_separator() || matches!(first.word.as_str(), "," | "please") {
            tokens = &tokens[1..];
            continue;
        }
        let keeps_text = grammar().find(tokens).is_some_and(|found| found.entry.keeps_text);
        let ends_sentence = |pair: &[Token]| {
            line[..pair[0].end].ends_with('.')
                && pair[0].word.parse::<u32>().is_err()
                && (grammar().find(&pair[1..]).is_some() || walking::is_direction(&pair[1].word))
        };
        let end = (1..tokens.len())
            .find(|&at| !keeps_text && (tokens[at].is_separator() || ends_sentence(&tokens[at - 1..])))
            .unwrap_or(tokens.len());
        let (mut command, rest) = tokens.split_at(end);
        while let [kept @ .., last] = command
            && !keeps_text
            && !kept.is_empty()
            && matches!(last.word.as_str(), "," | "and" | "please")
        {
            command = kept;
        }
        let stop = if keeps_text { line.len() } else { command[command.len() - 1].end };
        commands.push((command, &line[first.start..stop]));
        tokens = rest;
    }
    commands
}

/// Runs one command, or the one that it stands for.
fn interpret(turn: &mut Turn, words: &[Token], line: &str, typed: &str) -> Done {
    let talk = &mut turn.player.visit.talk;
    let (question, misheard) = (talk.question.take(), talk.misheard.take());
    let meant = match (words[0].word.as_str(), &words[1..]) {
        ("again" | "g", []) if talk.last.is_empty() => return refuse!(turn, "parser.nothing_to_repeat"),
        ("again" | "g", []) => talk.last.clone(),
        ("oops" | "o", correction) => match misheard {
            Some(word) if !correction.is_empty() => talk.amended(&word, &text_of(correction)),
            kept => {
                talk.misheard = kept;
                return refuse!(turn, "parser.nothing_to_correct");
            }
        },
        _ => match question.map(|question| question::answer(turn, question, words)).transpose()?.flatten() {
            Some(answered) => answered,
            None => return dispatch(turn, words, line, typed),
        },
    };
    run(turn, &meant)
}

/// Runs one command as if it had been typed.
pub(crate) fn run(turn: &mut Turn, typed: &str) -> Done {
    dispatch(turn, &tokens(typed), typed, typed)
}

fn dispatch(turn: &mut Turn, words: &[Token], line: &str, typed: &str) -> Done {
    typed.clone_into(&mut turn.player.visit.talk.last);
    turn.player.visit.commands += 1;
    let whole = text_of(words);
    if let Some(legs) = route::legs(&whole) {
        return route::walk(turn, &legs);
    }
    let found = grammar().find(words);
    // An exit's word is a command, and wins over any verb that is spelt the same.
    if walking::names_a_way(turn, &whole, found.is_some()) {
        return go(turn, &whole, typed);
    }
    let Some(found) = found else { return not_understood(turn, words, &whole) };
    let raw = line[words[found.words.start - 1].end..words[0].start + typed.len()].trim();
    let rest = text_of(&words[found.words]);
    perform(turn, &Command { verb: &found.entry.name, said: found.said, rest: &rest, raw })
}

fn go(turn: &mut Turn, way: &str, typed: &str) -> Done {
    perform(turn, &Command { verb: "go", said: "", rest: way, raw: typed })
}

fn perform(turn: &mut Turn, command: &Command) -> Done {
    let start = turn.outcome.blocks.len();
    let mut tried = grammar().handlers(command.verb).iter().map(|handler| handler(turn, command));
    let done = match tried.find(|done| *done != Err(Stop::Pass)) {
        Some(done) => done,
        None => refuse!(turn, "parser.not_here", verb = command.verb),
    };
    sequence::after_command(turn, command.verb);
    nouns::remember(turn, command.verb, start);
    done
}

fn not_understood(turn: &mut Turn, words: &[Token], whole: &str) -> Done {
    if nouns::is_in_view(turn, whole) {
        return perform(turn, &Command { verb: "examine", said: "examine", rest: whole, raw: whole });
    }
    let Some(Token { word, .. }) = words.first() else { return refuse!(turn, "parser.empty") };
    if word.parse::<u32>().is_ok() {
        return refuse!(turn, "parser.no_question");
    }
    turn.player.visit.talk.misheard = Some(word.clone());
    let place = turn.place();
    let exits = walking::exit_words(turn, &place);
    match nearest(word, exits.iter().map(|exit| &**exit).chain(grammar().first_words())) {
        Some(near) => {
            let meant = turn.player.visit.talk.amended(word, near);
            question::suggest(turn, &meant);
            let meant = if meant.len() > 60 { near } else { &meant };
            refuse!(turn, "parser.did_you_mean", word = quoted(word), meant = meant)
        }
        None => {
            crate::ending::remember(turn, crate::ending::Deed::Said(whole));
            refuse!(turn, "parser.unknown", word = quoted(word))
        }
    }
}

/// `text` as the parser reads it: lower-case words parted by single spaces.
pub(crate) fn normalised(text: &str) -> String {
    text_of(&tokens(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(line: &str) -> Vec<String> {
        split(&tokens(line), line).into_iter().map(|(_, typed)| typed.to_owned()).collect()
    }

    #[test]
    fn a_line_splits_at_each_way_of_saying_then() {
        assert_eq!(commands("n;e; look, and then s. Look around."), ["n", "e", "look", "s.", "Look around."]);
        assert_eq!(commands(" ; ;then"), [""; 0]);
    }

    #[test]
    fn the_players_own_text_is_never_split() {
        assert_eq!(commands("n then note Left; then right. Look!!"), ["n", "note Left; then right. Look!!"]);
    }

    #[test]
    fn every_example_parses_as_its_own_verb() {
        for entry in grammar().entries() {
            assert!(!entry.help.is_empty() && !entry.examples.is_empty(), "{} has no help", entry.name);
            for example in &entry.examples {
                let found = grammar().find(&tokens(example)).map(|found| found.entry.name.as_str());
                assert_eq!(found, Some(entry.name.as_str()), "{example:?}");
                assert_eq!(commands(example).len(), 1, "{example:?}");
            }
        }
    }
}
