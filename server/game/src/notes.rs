//! The player's own notes.

use endpaper_protocol::text::{Block, Paragraph, Role, Span};
use endpaper_world::Address;
use serde::{Deserialize, Serialize};

use crate::messages::{Slot, refuse, say};
use crate::parser::{Command, Verb, quoted};
use crate::turn::{Done, Turn};

const MOST_NOTES: usize = 2_000;
/// In characters.
const LONGEST_NOTE: usize = 1_000;
/// In bytes, for all notes together, so that `notes` can always be sent whole.
const MOST_TEXT: usize = 500_000;

pub(crate) const VERBS: &[Verb] = &[("note", note), ("notes", notes), ("erase", erase)];

/// Something the player wrote, and where.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    /// Exactly as typed.
    pub text: String,
    /// Where they stood.
    pub at: Address,
}

fn note(turn: &mut Turn, command: &Command) -> Done {
    let length = command.raw.chars().count();
    if length == 0 {
        // In the Entrance, a bare "note" means the one on the chair.
        if crate::nouns::is_in_view(turn, "note") && command.said == "note" {
            return crate::parser::run(turn, "read note");
        }
        return refuse!(turn, "notes.what");
    }
    if length > LONGEST_NOTE {
        return refuse!(turn, "notes.too_long", length = length, most = LONGEST_NOTE);
    }
    let notes = &turn.player.notes;
    let written: usize = notes.values().map(|note| note.text.len()).sum();
    if notes.len() >= MOST_NOTES || written + command.raw.len() > MOST_TEXT {
        return refuse!(turn, "notes.full", count = turn.player.notes.len());
    }
    let number = add(turn, command.raw.to_owned());
    say!(turn, "notes.written", number = number);
    Ok(())
}

/// Writes a note here, and gives its number.
pub(crate) fn add(turn: &mut Turn, text: String) -> u32 {
    let number = turn.player.notes.last_key_value().map_or(1, |(last, _)| last + 1);
    let note = Note { text, at: turn.here() };
    turn.player.notes.insert(number, note);
    number
}

/// Whether a note that the player did not write would be far from costing them one of their own.
pub(crate) fn has_room(player: &crate::Player) -> bool {
    player.notes.len() < MOST_NOTES / 10
}

fn notes(turn: &mut Turn, command: &Command) -> Done {
    let wanted = turn.player.notes.iter().filter(|(_, note)| {
        command.rest.is_empty() || format!("{} {}", note.text, note.at).to_lowercase().contains(command.rest)
    });
    let blocks: Vec<_> = wanted
        .map(|(number, note)| {
            let mut spans =
                vec![Span::plain(format!("{number}. ")), Span::new(Role::Written, note.text.clone())];
            spans.push(Span::plain(" ("));
            note.at.append_to(&mut spans);
            spans.push(Span::plain(")"));
            Block::Paragraph(Paragraph { spans, indent: 3, ..Paragraph::default() })
        })
        .collect();
    match (blocks.is_empty(), command.rest) {
        (true, "") => say!(turn, "notes.none"),
        (true, word) => say!(turn, "notes.none_with", word = quoted(word)),
        (false, _) => turn.outcome.blocks.extend(blocks),
    }
    Ok(())
}

fn erase(turn: &mut Turn, command: &Command) -> Done {
    let Ok(number) = command.rest.trim_start_matches("note ").parse() else {
        return refuse!(turn, "notes.erase_which");
    };
    let Some(note) = turn.player.notes.remove(&number) else {
        return refuse!(turn, "notes.no_such", number = number);
    };
    say!(turn, "notes.erased", text = Span::new(Role::Written, note.text));
    Ok(())
}
