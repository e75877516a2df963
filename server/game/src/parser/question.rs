//! Questions put to the player, and their answers. Any other command leaves a question unanswered.

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};

use super::typing::{Token, text_of};
use super::{Command, grammar, normalised};
use crate::messages::{refuse, say};
use crate::turn::{Done, Stop, Turn};
use crate::{nouns, walking};

/// Choices shown for one question.
const MOST_CHOICES: usize = 36;

pub(super) enum Question {
    /// Labels, and the command that each stands for.
    Which(Vec<(String, String)>),
    /// A verb that lacks its object.
    What(String),
    /// A guess at a misspelt command.
    Whether(String),
}

/// Asks a numbered question. Each choice is a label and the command that choosing it runs.
pub(crate) fn ask<T>(turn: &mut Turn, question: Line, mut choices: Vec<(String, String)>) -> Done<T> {
    turn.say(question);
    let more = choices.len().saturating_sub(MOST_CHOICES);
    choices.truncate(MOST_CHOICES);
    for ((label, command), number) in choices.iter().zip(1..) {
        let label = Span::new(Role::Thing, label.clone()).sending(command.clone());
        let spans = vec![Span::plain(format!("{number}. ")), label];
        turn.show(Block::Paragraph(Paragraph { spans, first_indent: 2, indent: 5, ..Paragraph::default() }));
    }
    if more > 0 {
        say!(turn, "parser.more_choices", count = more);
    }
    turn.player.visit.talk.question = Some(Question::Which(choices));
    Err(Stop::Refused)
}

/// Asks for a verb's missing object, which the next line may give alone.
pub(crate) fn ask_what<T>(turn: &mut Turn, command: &Command) -> Done<T> {
    turn.player.visit.talk.question = Some(Question::What(command.said.to_owned()));
    let said = if command.said.len() < 3 { command.verb } else { command.said };
    refuse!(turn, "parser.what", said = said)
}

/// Lets a plain "yes" run `command`.
pub(crate) fn suggest(turn: &mut Turn, command: &str) {
    turn.player.visit.talk.question = Some(Question::Whether(command.to_owned()));
}

/// The command that `words` choose, if they are an answer at all.
pub(super) fn answer(turn: &mut Turn, question: Question, words: &[Token]) -> Done<Option<String>> {
    let text = text_of(words);
    let is_verb = grammar().find(words).is_some();
    let is_command = is_verb || walking::is_direction(&text);
    match question {
        Question::Whether(command) => Ok(matches!(text.as_str(), "y" | "yes").then_some(command)),
        Question::What(said) => {
            // "drink machine" starts like a command, but is the name of something here.
            let is_thing = nouns::is_in_view(turn, &text) && (words.len() > 1 || !is_command);
            let is_answer = is_thing || !is_command && !walking::names_a_way(turn, &text, false);
            Ok(is_answer.then(|| format!("{said} {text}")))
        }
        Question::Which(choices) => {
            let wanted: Vec<_> = text.split(' ').filter(|word| !matches!(*word, "the" | "one")).collect();
            if let [word] = wanted[..]
                && let Some(number) = word.parse().ok().or_else(|| nouns::ordinal(word))
            {
                if let Some((_, command)) = choices.get(usize::wrapping_sub(number, 1)) {
                    return Ok(Some(command.clone()));
                }
                let count = choices.len();
                turn.player.visit.talk.question = Some(Question::Which(choices));
                return refuse!(turn, "parser.no_such_choice", count = count);
            }
            let fits =
                |label: &str| wanted.iter().all(|word| normalised(label).split(' ').any(|own| own == *word));
            let mut fitting = choices.iter().filter(|(label, _)| fits(label));
            Ok(match (fitting.next(), fitting.next()) {
                (Some((_, command)), None) if !is_command => Some(command.clone()),
                _ => None,
            })
        }
    }
}
