//! The symbols on the doors of a Lounge's bathrooms, which say whom each is for.

use endpaper_protocol::text::Line;
use endpaper_world::{Address, Exit, Place, RoomKind};

use crate::messages::{fill, say, words};
use crate::nouns::{self, What};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};

fn doors(place: &Place) -> impl Iterator<Item = &Exit> {
    let is_lounge = place.kind.room() == Some(RoomKind::Lounge);
    place.exits.iter().filter(move |exit| is_lounge && matches!(exit.to, Address::Bathroom(_)))
}

/// Their sentence, for the things line.
pub(super) fn in_view(turn: &Turn, place: &Place) -> Option<Line> {
    doors(place).next().map(|_| words!(turn, "bathrooms.marked"))
}

/// Looks at one door, or at the symbols on them all.
pub(super) fn examine(turn: &mut Turn, command: &Command) -> Done {
    let place = turn.place();
    doors(&place).next().ok_or(Stop::Pass)?;
    let only = match command.rest.trim_start_matches("the ") {
        "symbol" | "symbols" | "bathroom" | "bathrooms" => None,
        phrase if nouns::dwells_on(turn, phrase) => return Err(Stop::Pass),
        "sign" | "signs" | "doors" => None,
        phrase => match nouns::find(turn, phrase, |_| true).map(|noun| noun.what) {
            Some(What::Exit(index)) if doors(&place).any(|door| *door == place.exits[index]) => Some(index),
            _ => return Err(Stop::Pass),
        },
    };
    // Forms that follow one another differ, so no two doors of a Lounge are alike.
    let first = turn.world.seed().hash("bathroom symbols", place.address) >> 8;
    for (door, form) in doors(&place).zip(first..) {
        if only.is_none_or(|index| *door == place.exits[index]) {
            say!(turn, "bathrooms.door", way = door.word, symbol = fill("bathrooms.symbol", form, &[]));
        }
    }
    Ok(())
}
