//! Looking closer at what an event has just named.

use endpaper_protocol::text::Line;

use super::stock::Stage;
use crate::horror::glimpses::{has_word, mentions};
use crate::messages::Slot;

/// The event that happened where the player still is.
pub(in crate::horror) struct Fresh {
    pub(super) stage: &'static Stage,
    pub(super) slots: Vec<(&'static str, Line)>,
}

impl Fresh {
    /// What it has to say of `noun`, and whether that was written for this very word.
    pub(in crate::horror) fn answer(&self, noun: &str) -> Option<(Line, bool)> {
        let slots = Vec::from_iter(self.slots.iter().map(|(name, value)| (*name, value as &dyn Slot)));
        if let Some((_, text)) = self.stage.things.iter().find(|(words, _)| has_word(words, noun)) {
            return Some((text.fill(&slots), true));
        }
        // Any other word of it, or of an answer, leads to the nearest thing that there is to say.
        let mentions = |line: &Line| mentions(line, noun);
        let answers = || self.stage.things.iter().map(|(_, text)| text.fill(&slots));
        let first = || answers().next().filter(|_| mentions(&self.stage.text.fill(&slots)));
        answers().find(mentions).or_else(first).map(|line| (line, false))
    }
}
