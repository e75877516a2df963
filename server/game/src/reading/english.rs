//! The words of the English that the world puts in books, and who is told when it is read.

use endpaper_protocol::text::Block;
use endpaper_protocol::window::Window;
use endpaper_world::World;
use endpaper_world::books::{Book, English, Scroll};

use super::{layout, lore};
use crate::ending::{Deed, remember};
use crate::turn::Turn;
use crate::{Player, body, messages, progress};

/// A piece of English as it is printed. There is no `player` on the command line.
pub(super) fn wording(
    world: &World,
    player: Option<&Player>,
    window: &Window,
    book: &Book,
    english: English,
) -> Vec<Block> {
    match english {
        English::Lore(number) => lore::passage(number).blocks(),
        English::EndPage(page) => body::end_page_wording(player, page),
        English::Clue => progress::clue_wording(world, player, window, book.call),
    }
}

/// The player has taken a book down.
pub(super) fn on_opening(turn: &mut Turn, book: &Book) {
    if book.scroll.is_none() {
        let (title, _) = layout::printed_title(turn.world, book, &turn.window);
        remember(turn, Deed::Opened(&title));
    }
    body::tire_by_reading(turn);
}

/// The player has just been shown a page with this English on it. Anything said follows the page.
pub(super) fn on_read(turn: &mut Turn, book: &Book, english: English) {
    match english {
        English::Lore(_) => progress::keep_lore(turn, book.call),
        English::Clue => progress::on_reading(turn, book.call),
        English::EndPage(_) => {}
    }
}

/// A Scroll's title and its author.
pub(super) fn scroll_title(world: &World, scroll: Scroll) -> (String, String) {
    (progress::scroll_title(world, scroll), messages::plain(&messages::fill("reading.scroll.author", 0, &[])))
}
