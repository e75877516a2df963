//! What comes of trying a verb on a thing that has no rule for it, from `content/attempts.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use endpaper_protocol::text::Span;
use serde::Deserialize;

use super::matching::{differ_in_number, without_article};
use super::{Noun, What, resolving, scenery};
use crate::content::File;
use crate::messages::{Template, say};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};
use crate::walking;

/// Words that may stand between a verb and its object.
const PREPOSITIONS: [&str; 18] = [
    "to", "towards", "toward", "at", "on", "onto", "upon", "in", "into", "inside", "through", "under",
    "over", "up", "down", "from", "with", "out",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attempt {
    said: Vec<String>,
    any: Vec<String>,
    #[serde(default)]
    on: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    refuses: bool,
}

static ATTEMPTS: LazyLock<BTreeMap<String, Attempt>> = LazyLock::new(|| File::open("attempts.toml").parse());

impl Attempt {
    fn called(said: &str) -> Option<&'static Self> {
        ATTEMPTS.values().find(|attempt| attempt.said.iter().any(|own| own == said))
    }

    /// The replies written for the thing that `name` ends in. In "bucket of sand" that is the bucket.
    fn particular(&self, name: &str) -> Option<&[String]> {
        let head = name.split(" of ").next()?.rsplit(' ').next()?;
        let is_it = |noun: &str| noun == head || differ_in_number(noun, head);
        self.on.iter().find(|(nouns, _)| nouns.split(' ').any(is_it)).map(|(_, forms)| &forms[..])
    }
}

/// The preposition that `rest` opens with, if any, and the object after it.
fn parted(rest: &str) -> (Option<&str>, &str) {
    let lead = rest.split_once(' ').filter(|(first, _)| PREPOSITIONS.contains(first));
    lead.map_or((None, rest), |(first, object)| {
        (Some(first), object.strip_prefix("of ").unwrap_or_else(|| parted(object).1))
    })
}

fn reply(turn: &mut Turn, forms: &[String], name: &str, more: Option<String>) {
    let form = &forms[(turn.variety() % forms.len() as u64) as usize];
    let mut line = Template::parse(form).map(|form| form.fill(&[("name", &name)])).unwrap_or_default();
    line.extend(more.map(|more| Span::plain(format!(" {more}"))));
    turn.say(line);
}

/// Answers `command` for `noun`, which its own module has no use for. Passes if nothing is written for the verb.
pub(crate) fn attempt(turn: &mut Turn, command: &Command, noun: &Noun) -> Done {
    let (preposition, object) = parted(command.rest);
    let attempt = preposition
        .and_then(|word| Attempt::called(&format!("{} {word}", command.said)))
        .or_else(|| Attempt::called(command.said))
        .ok_or(Stop::Pass)?;
    let typed = Vec::from_iter(object.split(' '));
    let typed = without_article(&typed).join(" ");
    let particular = attempt.particular(&typed).or_else(|| attempt.particular(&noun.name));
    // "The north" is no name for a thing.
    let name = match noun.what {
        What::Exit(_) if typed.ends_with("door") => "door",
        What::Exit(_) => "way through",
        _ => &noun.name,
    };
    match particular {
        _ if noun.held => say!(turn, "nouns.stock.held", name = name),
        Some(forms) => reply(turn, forms, name, None),
        None => {
            let more = scenery::unread_look(turn, noun);
            reply(turn, &attempt.any, name, more);
        }
    }
    if attempt.refuses { Err(Stop::Refused) } else { Ok(()) }
}

/// The same, for a verb that has not looked for its object. Passes if that names nothing here.
pub(crate) fn attempt_if_named(turn: &mut Turn, command: &Command) -> Done {
    let (_, object) = parted(command.rest);
    if object.is_empty() || walking::is_direction(object) {
        return Err(Stop::Pass);
    }
    let noun = resolving::find(turn, object, |_| true).or_else(|| scenery::half_named(turn, object));
    attempt(turn, command, &noun.ok_or(Stop::Pass)?)
}

/// `talk to` someone, or `speak into` something. Passes if the words are only words.
pub(crate) fn address(turn: &mut Turn, command: &Command) -> Done {
    let (preposition, object) = parted(command.rest);
    let is_addressed = match command.said {
        "ask" | "tell" => true,
        "say" => false,
        _ => matches!(preposition, Some("to" | "into" | "with" | "down" | "through")),
    };
    let object =
        [" about ", " for "].iter().fold(object, |rest, word| rest.split(word).next().unwrap_or(rest));
    if !is_addressed || crate::horror::ask_at_hatch(turn, object).is_ok() {
        return if is_addressed { Ok(()) } else { Err(Stop::Pass) };
    }
    if let Some(forms) = ATTEMPTS.get("call").and_then(|call| call.particular(object)) {
        reply(turn, forms, object, None);
        return Ok(());
    }
    match resolving::find(turn, object, |_| true) {
        Some(Noun { what: What::Presence(_), .. }) => Err(Stop::Pass),
        _ => attempt_if_named(turn, &Command { rest: object, ..command.clone() }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::plain;
    use crate::parser::grammar;

    #[test]
    fn every_wording_is_a_verb_with_one_attempt_and_every_reply_is_sound() {
        for (name, attempt) in ATTEMPTS.iter() {
            assert_eq!(attempt.said.is_empty(), attempt.any.is_empty(), "{name}");
            for said in &attempt.said {
                assert!(grammar().verb_of(said).is_some(), "{said:?} is no verb");
                assert!(std::ptr::eq(Attempt::called(said).unwrap(), attempt), "{said:?} is answered twice");
            }
            assert!(attempt.on.values().all(|forms| !forms.is_empty()), "{name}");
            for form in attempt.any.iter().chain(attempt.on.values().flatten()) {
                let text = plain(&Template::parse(form).unwrap().fill(&[("name", &"@")]));
                assert!(!["@ is ", "@ has ", "@ was "].iter().any(|it| text.contains(it)), "{form}");
            }
        }
    }

    #[test]
    fn every_wording_of_a_verb_that_falls_back_on_an_attempt_has_one() {
        for verb in ["open", "close", "unlock", "search", "use", "push", "pull", "drink"] {
            for said in &grammar().named(verb).unwrap().says {
                assert!(Attempt::called(&said.replace(" * ", " ")).is_some(), "{said:?}");
            }
        }
    }
}
