//! The words of the English that the world puts in books, and who is told when it is read.

use endpaper_protocol::text::{Block, Line};
use endpaper_world::World;
use endpaper_world::books::{Book, English, Scroll};

use super::lore;
use crate::turn::Turn;
use crate::{Player, body, messages};

/// A piece of English as it is printed. There is no `player` on the command line.
pub(super) fn wording(_world: &World, player: Option<&Player>, _book: &Book, english: English) -> Vec<Block> {
    match english {
        English::Lore(number) => lore::passage(number).blocks(),
        English::EndPage(page) => body::end_page_wording(player, page),
    }
}

/// The player has taken a book down.
pub(super) fn on_opening(turn: &mut Turn, _book: &Book) {
    body::tire_by_reading(turn);
}

/// The player has just been shown a page with this English on it. Anything said follows the page.
pub(super) fn on_read(_turn: &mut Turn, _book: &Book, _english: English) {}

/// A Scroll's title and its author.
pub(super) fn scroll_title(_world: &World, scroll: Scroll) -> (String, String) {
    let slots: [(_, &dyn messages::Slot); 2] =
        [("wall", &scroll.building.letter()), ("number", &scroll.number)];
    ["reading.scroll.title", "reading.scroll.author"]
        .map(|key| messages::plain(&messages::fill(key, 0, &slots)))
        .into()
}

/// The ordinary text of one page of a Scroll.
pub(super) fn scroll_page(_world: &World, _book: &Book, _page: u16) -> Vec<Block> {
    vec![Block::line(Line::new())]
}
