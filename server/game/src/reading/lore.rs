//! Lore: the passages of English that are scattered through the shelves. They are in `content/lore/`.

use std::sync::LazyLock;

use endpaper_protocol::text::{Align, Block, Line, Paragraph, Role, Span};
use endpaper_world::books::English;
use endpaper_world::{CallNumber, World};
use serde::Deserialize;

use super::layout::aligned;
use crate::Player;
use crate::content::File;
use crate::messages::Template;

static PASSAGES: LazyLock<Vec<Passage>> =
    LazyLock::new(|| File::all_in("lore").iter().flat_map(|file| file.parse::<Story>().passage).collect());

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Story {
    passage: Vec<Passage>,
}

/// One piece of Lore.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Passage {
    /// Its heading, which no other passage has. Saves hold it.
    pub title: String,
    text: Paragraphs,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Paragraphs(Vec<Line>);

impl TryFrom<String> for Paragraphs {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.split("\n\n")
            .map(|paragraph| Ok(Template::parse(paragraph)?.fill(&[])))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

/// The passage that a book's Lore number stands for.
pub(crate) fn passage(number: u32) -> &'static Passage {
    &PASSAGES[number as usize % PASSAGES.len()]
}

/// The passage that a book holds, if any.
pub(crate) fn in_book(world: &World, call: &CallNumber) -> Option<&'static Passage> {
    if let English::Lore(number) = world.lore_in(call)?.english { Some(passage(number)) } else { None }
}

/// Whether the player has read the passage that a book holds, there or in another.
pub(crate) fn is_known(world: &World, player: &Player, call: &CallNumber) -> bool {
    in_book(world, call).is_some_and(|passage| player.passages.contains_key(&passage.title))
}

/// The passage that the player read in a book.
pub(crate) fn as_read(world: &World, player: &Player, call: &CallNumber) -> Option<&'static Passage> {
    let kept = PASSAGES.iter().find(|passage| player.passages.get(&passage.title) == Some(call));
    kept.or_else(|| in_book(world, call))
}

impl Passage {
    /// The passage as it is set in a page.
    pub fn blocks(&self) -> Vec<Block> {
        let paragraphs = self.text.0.iter().enumerate().map(|(index, line)| {
            let mut spans = line.clone();
            spans
                .iter_mut()
                .filter(|span| span.role == Role::Plain)
                .for_each(|span| span.role = Role::Written);
            Block::Paragraph(Paragraph {
                spans,
                first_indent: if index == 0 { 0 } else { 3 },
                ..Paragraph::default()
            })
        });
        let title = aligned(Align::Centre, vec![Span::new(Role::Title, self.title.clone())]);
        [title, Block::Gap].into_iter().chain(paragraphs).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::plain;

    #[test]
    fn every_passage_has_a_title_of_its_own_and_fits_a_page() {
        let mut titles = std::collections::BTreeSet::new();
        for Passage { title, text } in PASSAGES.iter() {
            assert!(titles.insert(title), "two passages are called {title}");
            let words: usize = text.0.iter().map(|line| plain(line).split_whitespace().count()).sum();
            assert!((20..=260).contains(&words), "{title} has {words} words");
        }
    }
}
