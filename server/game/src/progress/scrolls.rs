//! The ordinary pages of the Scrolls: the Copyist's register.

use endpaper_protocol::text::{Block, Paragraph, Role, Span};
use endpaper_world::World;
use endpaper_world::books::{Book, Scroll};
use endpaper_world::thread::{CODE_LENGTH, Fact, Source};

use crate::messages::{self, fill, plain};

/// Entries on a page.
const ENTRIES: u64 = 6;

/// A Scroll's title. No two on one wall are alike.
pub(crate) fn scroll_title(world: &World, scroll: Scroll) -> String {
    let first = world.seed().hash("scroll titles", scroll.building) >> 8;
    plain(&fill("scrolls.title", first + u64::from(scroll.number), &[]))
}

/// Which of the passcode's signs is on this page, if one is.
fn sign_on(world: &World, book: &Book, page: u16) -> Option<u64> {
    book.inserts.iter().find(|insert| insert.page == page)?;
    match world.clue(&Source::Book(book.call))?.facts[..] {
        [Fact::Sign(sign)] => Some(sign.into()),
        _ => None,
    }
}

/// One page of a Scroll.
pub(crate) fn scroll_page(world: &World, book: &Book, page: u16) -> Vec<Block> {
    let Some(scroll) = book.scroll else { return Vec::new() };
    let mut dice = world.seed().dice("scroll page", (scroll.building, scroll.number, page));
    // Each part starts anywhere in its list and moves down it, so that nothing comes twice on a page.
    let mut forms = [(); 3].map(|()| u64::from(dice.next_u32()));
    // Everyone reads the pages with the signs, so each of those has a stretch of the lists to itself.
    if let Some(sign) = sign_on(world, book, page) {
        let start = |list| sign * (messages::forms(list) / CODE_LENGTH) as u64;
        forms = ["scrolls.who", "scrolls.did", "scrolls.then"]
            .map(|list| (world.seed().hash("scroll lists", list) >> 8) + start(list));
    }
    let aside_at = u64::from(dice.below(4 * ENTRIES as u32));
    let mut blocks = Vec::new();
    for entry in 0..ENTRIES {
        forms = forms.map(|form| form + 1 + u64::from(dice.below(3)));
        let part = |key, index: usize| plain(&fill(key, forms[index], &[]));
        let mut text = format!("{} {}.", part("scrolls.who", 0), part("scrolls.did", 1));
        if dice.percent(55) {
            text = format!("{text} {}", part("scrolls.then", 2));
        }
        let mut spans = vec![Span::new(Role::Written, text)];
        if entry == aside_at {
            spans.push(Span::new(Role::Emphasis, format!(" {}", part("scrolls.aside", 1))));
        }
        blocks.push(Block::Paragraph(Paragraph { spans, indent: 2, ..Paragraph::default() }));
    }
    blocks
}
