//! Reads the writers' files into phrases. `docs/writing.md` describes the format.

use super::Sense;
use super::blanks;
use super::facts::Condition;
use super::words::stems;

/// A slip in a content file.
#[derive(Debug, thiserror::Error)]
#[error("content/{file}:{line}: {problem}")]
pub(super) struct Slip {
    pub file: String,
    pub line: usize,
    pub problem: String,
}

/// The subjects that a phrase may claim with `~`. The first three need no light to be noticed.
const TOPICS: &[&str] = &[
    "sound", "smell", "feel", "warmth", "draught", "dust", "light", "ceiling", "floor", "walls", "shape",
    "wet", "level",
];

/// A set of [`TOPICS`].
pub(super) type Topics = u32;
pub(super) const SOUND: Topics = 1;
pub(super) const SMELL: Topics = 1 << 1;
pub(super) const LIGHT: Topics = 1 << 6;
pub(super) const UNSEEN: Topics = SOUND | SMELL | 1 << 2;

/// What a phrase says when one of its things is attended to.
#[derive(Debug)]
pub(super) struct Answer {
    pub sense: Sense,
    /// The one noun that it is for, or none if it serves the whole phrase.
    pub noun: Option<&'static str>,
    pub text: &'static str,
}

/// A sentence or two, when it may be used, and what lies behind it.
#[derive(Debug)]
pub(super) struct Phrase {
    pub slot: &'static str,
    pub condition: Condition,
    pub topics: Topics,
    pub text: String,
    /// What it marks with brackets.
    pub nouns: Vec<&'static str>,
    pub answers: Vec<Answer>,
    pub file: &'static str,
    pub line: usize,
}

impl Phrase {
    pub fn slip(&self, problem: impl Into<String>) -> Slip {
        Slip { file: self.file.to_owned(), line: self.line, problem: problem.into() }
    }
}

/// What the last `@` line said of the phrases under it.
#[derive(Clone, Copy)]
struct Heading {
    slot: &'static str,
    condition: Condition,
    topics: Topics,
}

/// Adds the phrases of one file to `phrases`.
pub(super) fn read(file: &'static str, source: &'static str, phrases: &mut Vec<Phrase>) -> Result<(), Slip> {
    let mut heading = None;
    let mut answerable = false;
    for (text, line) in source.lines().zip(1..) {
        let result = if text.trim().is_empty() || text.starts_with('#') {
            Ok(())
        } else if let Some(words) = text.strip_prefix('@') {
            answerable = false;
            read_heading(words).map(|read| heading = Some(read))
        } else if text.starts_with(' ') {
            let phrase = phrases.last_mut().filter(|_| answerable);
            phrase.ok_or("an answer needs a phrase above it".into()).and_then(|to| read_answer(text, to))
        } else {
            answerable = true;
            heading
                .ok_or("a phrase needs an `@ slot` line above it".into())
                .and_then(|heading| read_phrase(text, heading, file, line))
                .map(|phrase| phrases.push(phrase))
        };
        result.map_err(|problem| Slip { file: file.to_owned(), line, problem })?;
    }
    Ok(())
}

fn read_heading(words: &'static str) -> Result<Heading, String> {
    let (slot, terms) = words.trim().split_once(' ').unwrap_or((words.trim(), ""));
    if slot.is_empty() {
        return Err("`@` needs the name of a slot".into());
    }
    let topics = match slot {
        "sound" => SOUND,
        "smell" => SMELL,
        _ => 0,
    };
    narrow(Heading { slot, condition: Condition::ALWAYS, topics }, terms)
}

fn topic(name: &str) -> Option<Topics> {
    TOPICS.iter().position(|topic| *topic == name).map(|index| 1 << index)
}

fn narrow(mut heading: Heading, terms: &str) -> Result<Heading, String> {
    for term in terms.split_whitespace() {
        if let Some(name) = term.strip_prefix('~') {
            heading.topics |= topic(name)
                .ok_or_else(|| format!("`{term}` is no topic; the topics are {}", TOPICS.join(", ")))?;
        } else {
            heading.condition.require(term)?;
        }
    }
    Ok(heading)
}

fn read_phrase(
    text: &'static str,
    heading: Heading,
    file: &'static str,
    line: usize,
) -> Result<Phrase, String> {
    let (terms, text) = match text.strip_prefix('(') {
        Some(rest) => rest.split_once(") ").ok_or("the conditions have no closing `) `")?,
        None => ("", text),
    };
    let Heading { slot, condition, topics } = narrow(heading, terms)?;
    blanks::check(text)?;

    let mut pieces = text.split('[');
    let mut plain = String::with_capacity(text.len());
    plain.extend(pieces.next());
    let mut nouns = Vec::new();
    for piece in pieces {
        let (noun, rest) = piece.split_once(']').ok_or("a `[` is not closed")?;
        nouns.push(noun);
        plain.extend([noun, rest]);
    }
    if plain.contains(']') {
        return Err("a `]` was never opened".into());
    }
    Ok(Phrase { slot, condition, topics, text: plain, nouns, answers: Vec::new(), file, line })
}

fn read_answer(text: &'static str, phrase: &mut Phrase) -> Result<(), String> {
    let mut answer = Answer { sense: Sense::Look, noun: None, text: text.trim() };
    blanks::check(text)?;
    // Prose begins with a capital, so a line that does not begins with a label.
    if answer.text.starts_with(|first: char| first.is_ascii_lowercase()) {
        let (label, rest) =
            answer.text.split_once(": ").ok_or("an answer begins with a capital or `label: `")?;
        answer.text = rest;
        match Sense::from_label(label) {
            Some(sense) => answer.sense = sense,
            None => {
                let noun =
                    phrase.nouns.iter().find(|noun| stems(noun).next_back() == stems(label).next_back());
                answer.noun =
                    Some(noun.ok_or(format!("`{label}` is no sense, and the phrase marks no such noun"))?);
            }
        }
    }
    if phrase.answers.iter().any(|other| (other.sense, other.noun) == (answer.sense, answer.noun)) {
        return Err("the phrase already has this answer".into());
    }
    phrase.answers.push(answer);
    Ok(())
}
