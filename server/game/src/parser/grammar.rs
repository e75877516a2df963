//! The verbs: their words from `content/verbs/`, and their handlers from the code.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Command;
use super::typing::Token;
use crate::content::File;
use crate::turn::{Done, Turn, sequence};

type Handler = fn(&mut Turn, &Command) -> Done;

/// A verb's name, and one handler for it.
pub(crate) type Verb = (&'static str, Handler);

/// A verb as written in `content/verbs/`, where `walking.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    #[serde(skip)]
    pub name: String,
    /// The file it is in, which is its heading in `help`.
    #[serde(skip)]
    pub group: String,
    pub says: Vec<String>,
    pub usage: String,
    pub help: String,
    pub examples: Vec<String>,
    #[serde(default)]
    pub keeps_text: bool,
    #[serde(default)]
    pub unlisted: bool,
    /// A message that is the whole of the answer, for a verb with no handler.
    #[serde(default)]
    pub reply: Option<String>,
    #[serde(skip)]
    handlers: Vec<Handler>,
}

/// One way of saying a verb: the words before its object, and any after, as in `pick * up`.
struct Wording {
    entry: usize,
    said: String,
    before: Vec<String>,
    after: Option<String>,
}

/// A verb found at the start of some words.
pub(crate) struct Found<'a> {
    pub entry: &'a Entry,
    pub said: &'a str,
    /// Which of the words are its object.
    pub words: Range<usize>,
}

/// Every verb.
pub(crate) struct Grammar {
    entries: Vec<Entry>,
    by_name: HashMap<String, usize>,
    /// Longest first.
    by_first_word: HashMap<String, Vec<Wording>>,
}

/// The grammar, read once.
pub(crate) fn grammar() -> &'static Grammar {
    static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::load);
    &GRAMMAR
}

impl Grammar {
    fn load() -> Self {
        let mut grammar =
            Self { entries: Vec::new(), by_name: HashMap::new(), by_first_word: HashMap::new() };
        for file in File::all_in("verbs") {
            let mut entries = Vec::from_iter(file.parse::<BTreeMap<String, toml::Spanned<Entry>>>());
            entries.sort_by_key(|(_, entry)| entry.span().start);
            for (name, entry) in entries {
                let line = file.text[..entry.span().start].lines().count() + 1;
                let entry = Entry { name, group: file.stem().to_owned(), ..entry.into_inner() };
                grammar.add(entry).unwrap_or_else(|fault| panic!("content/{}:{line}: {fault}", file.path));
            }
        }
        for (name, _) in sequence::VERBS.iter().copied().flatten() {
            assert!(grammar.by_name.contains_key(*name), "the verb {name} is not in content/verbs");
        }
        grammar
    }

    fn add(&mut self, mut entry: Entry) -> Result<(), String> {
        let handlers = sequence::VERBS.iter().copied().flatten().filter(|(name, _)| *name == entry.name);
        entry.handlers = handlers.map(|(_, handler)| *handler).collect();
        if entry.reply.is_some() {
            entry.handlers.push(give_reply);
        }
        if entry.handlers.is_empty() {
            return Err(format!("{} has neither a handler nor a reply", entry.name));
        }
        if self.by_name.insert(entry.name.clone(), self.entries.len()).is_some() {
            return Err(format!("{} is already a verb; add a handler to it instead", entry.name));
        }
        for says in &entry.says {
            let (before, after) =
                says.split_once(" * ").map_or((&**says, None), |(a, b)| (a, Some(b.to_owned())));
            let before: Vec<_> = before.split(' ').map(str::to_owned).collect();
            let rivals = self.by_first_word.entry(before[0].clone()).or_default();
            if let Some(rival) = rivals.iter().find(|rival| rival.before == before && rival.after == after) {
                let owner = self.entries.get(rival.entry).unwrap_or(&entry);
                return Err(format!("{says:?} already means {}", owner.name));
            }
            rivals.push(Wording { entry: self.entries.len(), said: says.replace(" * ", " "), before, after });
            rivals.sort_by_key(|wording| usize::MAX - wording.before.len() - wording.after.iter().count());
        }
        self.entries.push(entry);
        Ok(())
    }

    /// The verb that `words` start with, by its longest wording.
    pub(super) fn find(&self, words: &[Token]) -> Option<Found<'_>> {
        self.by_first_word.get(&words.first()?.word)?.iter().find_map(|wording| {
            let start = wording.before.len();
            if !words.get(..start)?.iter().map(|token| &token.word).eq(&wording.before) {
                return None;
            }
            let end = match &wording.after {
                Some(after) if words.len() > start + 1 && words[words.len() - 1].word == *after => {
                    words.len() - 1
                }
                Some(_) => return None,
                None => words.len(),
            };
            Some(Found { entry: &self.entries[wording.entry], said: &wording.said, words: start..end })
        })
    }

    /// The verb that `text` starts with.
    pub fn verb_of(&self, text: &str) -> Option<&Entry> {
        self.find(&super::tokens(text)).map(|found| found.entry)
    }

    /// The verb called `name`.
    pub fn named(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(name).map(|&index| &self.entries[index])
    }

    pub(super) fn handlers(&self, name: &str) -> &[Handler] {
        self.named(name).map_or(&[], |entry| &entry.handlers)
    }

    /// Every verb, in the order written.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The words that can start a command, listed verbs first.
    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        let (listed, unlisted): (Vec<_>, Vec<_>) = self.entries.iter().partition(|entry| !entry.unlisted);
        listed
            .into_iter()
            .chain(unlisted)
            .flat_map(|entry| &entry.says)
            .filter_map(|says| says.split(' ').next())
    }
}

fn give_reply(turn: &mut Turn, command: &Command) -> Done {
    let reply = grammar().named(command.verb).and_then(|entry| entry.reply.as_deref()).unwrap_or_default();
    crate::messages::say!(turn, reply);
    Ok(())
}
