//! `help`, from `content/help/` and the verbs' own entries, and `quit`.

use std::sync::LazyLock;

use endpaper_protocol::text::{Block, Paragraph, Role, Span};
use serde::Deserialize;

use crate::content::File;
use crate::messages::{Template, capitalised, joined, refuse, say};
use crate::parser::{Command, Entry, Verb, grammar, nearest, quoted};
use crate::turn::{Done, Turn};

pub(crate) const VERBS: &[Verb] = &[("help", help), ("quit", quit)];

/// A file of `content/help/`, where `addresses.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    also: Vec<String>,
    text: String,
}

struct Topic {
    name: String,
    also: Vec<String>,
    text: Template,
}

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let read = |file: File| {
        let Written { also, text } = file.parse();
        let text = Template::parse(&text).unwrap_or_else(|fault| panic!("content/{}: {fault}", file.path));
        Topic { name: file.stem().to_owned(), also, text }
    };
    File::all_in("help").into_iter().map(read).collect()
});

fn listed() -> impl Iterator<Item = &'static Entry> {
    grammar().entries().iter().filter(|entry| !entry.unlisted)
}

fn link(word: &str) -> Span {
    Span::new(Role::Command, word.to_owned()).sending(format!("help {word}"))
}

fn help(turn: &mut Turn, command: &Command) -> Done {
    let asked = ["with ", "on ", "about "]
        .iter()
        .find_map(|lead| command.rest.strip_prefix(lead))
        .unwrap_or(command.rest);
    let topic =
        TOPICS.iter().find(|topic| topic.name == asked || topic.also.iter().any(|also| also == asked));
    let verb = grammar().named(asked).or_else(|| grammar().verb_of(asked));
    // The Annex's verbs are a secret until it is reached.
    let is_told =
        |entry: &&Entry| !entry.unlisted || asked == "annex" && crate::ending::has_ended(turn.player);
    let group =
        Vec::from_iter(grammar().entries().iter().filter(|entry| entry.group == asked).filter(is_told));
    match (asked, topic, verb) {
        ("" | "me" | "topics", ..) => {
            say!(turn, "help.opening", topics = joined(TOPICS.iter().map(|topic| link(&topic.name)), "and"));
        }
        ("commands" | "verbs" | "all", ..) => list_verbs(turn),
        (_, Some(topic), _) => {
            turn.show(Span::new(Role::Title, capitalised(&topic.name)).into());
            turn.say(topic.text.fill(&[]));
        }
        (_, None, Some(verb)) => explain(turn, verb),
        (_, None, None) if !group.is_empty() => group.into_iter().for_each(|entry| explain(turn, entry)),
        (_, None, None) => {
            let known = TOPICS.iter().map(|topic| topic.name.as_str()).chain(grammar().first_words());
            return match nearest(asked, known) {
                Some(near) => refuse!(turn, "help.near", asked = quoted(asked), near = near),
                None => refuse!(turn, "help.unknown", asked = quoted(asked)),
            };
        }
    }
    Ok(())
}

fn list_verbs(turn: &mut Turn) {
    for group in Vec::from_iter(listed()).chunk_by(|one, other| one.group == other.group) {
        let mut spans = vec![Span::new(Role::Title, capitalised(&group[0].group) + ": ")];
        spans.extend(group.iter().flat_map(|entry| [link(&entry.says[0]), Span::plain(", ")]));
        spans.pop();
        turn.show(Block::Paragraph(Paragraph { spans, indent: 2, ..Paragraph::default() }));
    }
    turn.gap();
    say!(turn, "help.after_verbs");
}

fn explain(turn: &mut Turn, verb: &Entry) {
    turn.gap();
    turn.show(Span::new(Role::Title, verb.usage.clone()).into());
    turn.say(
        Template::parse(&verb.help)
            .map_or_else(|_| vec![Span::plain(verb.help.clone())], |help| help.fill(&[])),
    );
    let typed = |text: &String| Span::new(Role::Command, text.replace('*', "..."));
    if verb.says.len() > 1 {
        say!(turn, "help.also", words = joined(verb.says.iter().skip(1).take(8).map(typed), "or"));
    }
    say!(turn, "help.examples", examples = joined(verb.examples.iter().map(typed), "or"));
}

/// Tells a client which words start a command, for completion.
pub(crate) fn send_commands(turn: &mut Turn) {
    turn.send("Char.Commands", &Vec::from_iter(listed().map(|entry| &entry.says[0])));
}

fn quit(turn: &mut Turn, _: &Command) -> Done {
    say!(turn, "help.farewell");
    turn.outcome.quit = true;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walking::is_exit_word;

    /// Words that the parser or the host answers before any verb is looked for.
    const NOT_VERBS: [&str; 9] =
        ["again", "g", "oops", "register", "password", "logout", "connect", "create", "guest"];

    #[test]
    fn every_command_that_help_shows_is_understood() {
        let topics = TOPICS.iter().map(|topic| topic.text.fill(&[]));
        let verbs = grammar().entries().iter().map(|verb| Template::parse(&verb.help).unwrap().fill(&[]));
        for span in topics.chain(verbs).flatten().filter(|span| span.role == Role::Command) {
            let first = span.text.split([' ', ';']).next().unwrap();
            let is_known =
                grammar().verb_of(&span.text).is_some() || is_exit_word(first) || NOT_VERBS.contains(&first);
            assert!(is_known || span.text == "delete account", "help shows {:?}", span.text);
        }
    }
}
