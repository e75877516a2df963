//! Looking closer at what an event has just named, or at a thing in the shadows.

use endpaper_protocol::text::Line;

use super::stock::Stage;
use crate::horror::is_hunted;
use crate::messages::{Slot, plain, refuse, say};
use crate::nouns::{self, What, differ_in_number};
use crate::parser::{Command, normalised};
use crate::turn::{Done, Stop, Turn};

/// The event that happened where the player still is.
pub(in crate::horror) struct Fresh {
    pub(super) stage: &'static Stage,
    pub(super) slots: Vec<(&'static str, Line)>,
}

impl Fresh {
    /// What it has to say of `noun`, and whether that was written for this very word.
    fn answer(&self, noun: &str) -> Option<(Line, bool)> {
        let slots = Vec::from_iter(self.slots.iter().map(|(name, value)| (*name, value as &dyn Slot)));
        let has_it =
            |text: &str| text.split([' ', '-']).any(|word| word == noun || differ_in_number(word, noun));
        if let Some((_, text)) = self.stage.things.iter().find(|(words, _)| has_it(words)) {
            return Some((text.fill(&slots), true));
        }
        // Any other word of it, or of an answer, leads to the nearest thing that there is to say.
        let mentions =
            |line: &Line| noun.len() > 2 && has_it(&normalised(&plain(line).replace(['.', ','], " ")));
        let answers = || self.stage.things.iter().map(|(_, text)| text.fill(&slots));
        let first = || answers().next().filter(|_| mentions(&self.stage.text.fill(&slots)));
        answers().find(mentions).or_else(first).map(|line| (line, false))
    }
}

/// Answers for a noun of the fresh event, unless it is better known as something else.
pub(in crate::horror) fn attend(turn: &mut Turn, command: &Command) -> Done {
    let noun = command.rest.rsplit(' ').next().unwrap_or_default();
    if is_hunted(turn.player) && matches!(noun, "thing" | "creature" | "monster" | "attendant") {
        return refuse!(turn, "hunt.examined");
    }
    let fresh = turn.player.visit.horror.fresh.as_ref();
    let (line, is_its_own) = fresh.and_then(|fresh| fresh.answer(noun)).ok_or(Stop::Pass)?;
    let is_meant = match nouns::find(turn, command.rest, |_| true) {
        None => true,
        Some(rival) if rival.held => {
            is_its_own && command.verb == "examine" && !command.rest.starts_with("my ")
        }
        Some(rival) => match rival.what {
            What::Scenery => is_its_own,
            What::Exit(_) | What::Shelved(_) => is_its_own && command.verb == "examine",
            _ => false,
        },
    };
    if !is_meant {
        return Err(Stop::Pass);
    }
    turn.say(line);
    if command.verb == "take" {
        say!(turn, "spells.left_alone");
    }
    Ok(())
}
