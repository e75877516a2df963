//! What the player has lately been told, so that a word which the game has just used is never unknown to it.

use endpaper_protocol::text::{Block, Role, Span};

use crate::parser::grammar;
use crate::prose::{mentions, stems};
use crate::turn::Turn;

/// The most text that is kept, in bytes: a place, and half a dozen answers about it.
const KEPT: usize = 1_500;
/// The files of `content/verbs/` whose replies are about the place. The rest are about the game, or the pockets.
const OF_THE_PLACE: [&str; 5] = ["looking", "walking", "asides", "company", "danger"];
/// What the game lists when it is there. It speaks of these when they are wanted, which is when they are not.
const REAL: &str = "key screwdriver flashlight battery pliers money coin penny nickel dime quarter dollar bill book \
    machine cabinet elevator lounge exit journal";

/// The replies since the player came to this place.
#[derive(Default)]
pub(crate) struct Recall(String);

impl Recall {
    /// Whether every word of `phrase` has been used.
    pub(super) fn has_named(&self, phrase: &str) -> bool {
        let is_known = |stem: String| mentions(&self.0, &stem) && !mentions(REAL, &stem);
        stems(phrase).next().is_some() && stems(phrase).all(is_known)
    }

    /// Whether `text` has been said, word for word.
    pub(super) fn has_said(&self, text: &str) -> bool {
        self.0.contains(text)
    }
}

/// Keeps what one command has added to the reply, which is all from the block at `start`.
pub(crate) fn remember(turn: &mut Turn, verb: &str, start: usize) {
    let (talk, blocks) = (&mut turn.player.visit.talk, turn.outcome.blocks.get(start..).unwrap_or_default());
    let Recall(kept) = &mut talk.recall;
    let arrival = blocks.iter().rposition(|block| matches!(block, Block::Heading { .. }));
    let is_of_the_place = || {
        matches!(verb, "take" | "sit" | "drink")
            || grammar().named(verb).is_some_and(|entry| OF_THE_PLACE.contains(&entry.group.as_str()))
    };
    // A reply to a word that was not understood quotes it.
    if arrival.is_none() && (talk.misheard.is_some() || !is_of_the_place()) {
        return;
    }
    if arrival.is_some() && verb != "look" {
        kept.clear();
    }
    let is_prose = |span: &&Span| {
        !matches!(span.role, Role::Thing | Role::Command | Role::Exit | Role::Address)
            && span.text.len() < KEPT
    };
    let paragraphs = blocks[arrival.unwrap_or(0)..].iter().filter_map(|block| match block {
        Block::Paragraph(paragraph) => Some(&paragraph.spans),
        _ => None,
    });
    let texts = paragraphs.flatten().filter(is_prose).map(|span| &*span.text);
    // Room is made first, so that the buffer never grows for text that is about to go.
    let mut coming: usize = texts.clone().map(|text| text.len() + 1).sum();
    let excess = (kept.len() + coming).saturating_sub(KEPT);
    if excess > 0 {
        let space = kept.bytes().skip(excess).position(|byte| byte == b' ');
        kept.drain(..space.map_or(kept.len(), |space| excess + space));
    }
    for text in texts {
        if coming <= KEPT {
            kept.push_str(text);
            kept.push(' ');
        }
        coming -= text.len() + 1;
    }
}
