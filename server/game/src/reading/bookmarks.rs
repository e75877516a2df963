//! Bookmarks: one to a book, and saved.

use endpaper_protocol::text::{Block, Paragraph, Role, Span};
use endpaper_world::CallNumber;
use serde::{Deserialize, Serialize};

use super::{layout, turning};
use crate::messages::{refuse, say, words};
use crate::parser::Command;
use crate::turn::{Done, Turn};

const MOST_BOOKMARKS: usize = 200;

/// A slip left in a book.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(super) page: u16,
    /// As it was shown then, so that listing bookmarks opens no books.
    title: String,
}

pub(super) fn bookmark(turn: &mut Turn, command: &Command) -> Done {
    if matches!(command.rest, "remove" | "delete" | "off") {
        return remove(turn, &Command { rest: "", ..command.clone() });
    }
    let (book, page) = turning::in_hand(turn)?;
    let moved = turn.player.bookmarks.contains_key(&book.call);
    if !moved && turn.player.bookmarks.len() >= MOST_BOOKMARKS {
        return refuse!(turn, "reading.bookmark.full", most = MOST_BOOKMARKS);
    }
    let title = layout::printed_title(turn.world, &book, &turn.window).0;
    turn.player.bookmarks.insert(book.call, Bookmark { page, title });
    say!(turn, if moved { "reading.bookmark.moved" } else { "reading.bookmark.left" }, page = page);
    Ok(())
}

pub(super) fn list(turn: &mut Turn, _: &Command) -> Done {
    if turn.player.bookmarks.is_empty() {
        say!(turn, "reading.bookmark.none");
    }
    let entries = turn.player.bookmarks.iter().zip(1_u32..).map(|((call, mark), number)| {
        let title = Span::new(Role::Emphasis, mark.title.clone());
        let spans = words!(
            turn,
            "reading.bookmark.entry",
            number = number,
            title = title,
            page = mark.page,
            call = call
        );
        Block::Paragraph(Paragraph { spans, indent: 3, ..Paragraph::default() })
    });
    let entries: Vec<_> = entries.collect();
    turn.outcome.blocks.extend(entries);
    Ok(())
}

/// Takes out the open book's bookmark, or one named by its number in the list or its call number.
pub(super) fn remove(turn: &mut Turn, command: &Command) -> Done {
    let call = match (command.rest, command.rest.parse::<usize>()) {
        ("", _) => turn.player.reading.open.map(|(call, _)| call),
        (_, Ok(number)) => turn.player.bookmarks.keys().nth(number.wrapping_sub(1)).copied(),
        (call, _) => call.parse::<CallNumber>().ok(),
    };
    match call.and_then(|call| turn.player.bookmarks.remove(&call)) {
        Some(mark) => say!(turn, "reading.bookmark.removed", title = Span::new(Role::Emphasis, mark.title)),
        None => return refuse!(turn, "reading.bookmark.which"),
    }
    Ok(())
}
