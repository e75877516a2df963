//! Everything that is one player's own.
//!
//! The store holds a player as named records. A saved type takes `#[serde(default)]`, so that a field added
//! later opens in older saves.

mod saved;
mod seen;

use endpaper_protocol::window::Overrides;
pub use saved::Change;
use saved::Part;
pub(crate) use saved::{Ledger, Record};
use seen::Seen;
use serde::{Deserialize, Serialize};

use crate::{Game, parser, walking};

/// Declares [`Player`]. A field's name is the key of its records, so renaming one breaks saves.
macro_rules! saved_parts {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// One player: what is saved, and what lasts only while they are connected.
        #[derive(Default)]
        pub struct Player {
            $($(#[$doc])* pub(crate) $name: $kind,)*
            pub(crate) visit: Visit,
        }

        impl Player {
            fn each_part(&mut self, mut with: impl FnMut(&'static str, &mut dyn Part)) {
                $(with(stringify!($name), &mut self.$name);)*
            }
        }
    };
}

saved_parts! {
    /// What nearly every move changes.
    state: Record<State>,
    /// What is fixed when the player first wakes.
    origin: Record<Origin>,
    /// How they like the game shown.
    settings: Record<Settings>,
    /// Where they have been.
    seen: Seen,
    /// Places that they have named.
    marks: Ledger<String, endpaper_world::Address>,
    /// Their own notes, by number.
    notes: Ledger<u32, crate::notes::Note>,
    /// The book in their hands.
    reading: Record<crate::reading::Reading>,
    /// The pages that they have marked.
    bookmarks: Ledger<endpaper_world::CallNumber, crate::reading::Bookmark>,
    /// The volume in their hands, in the Annex.
    annex: Record<crate::annex::InHand>,
    /// What they have asked its catalogue, by number.
    slips: Ledger<u32, crate::annex::Slip>,
    /// How many they have of each item.
    carried: Ledger<endpaper_world::things::Item, u32>,
    /// What they have taken, opened, bought or slept away in each place.
    disturbed: Ledger<endpaper_world::Address, crate::things::Disturbed>,
    /// What they have left in each place.
    dropped: Ledger<endpaper_world::Address, crate::things::Heap>,
    /// Its switch and its charge.
    flashlight: Record<crate::things::Flashlight>,
    /// Their walk since the last End Page.
    life: Record<crate::body::Life>,
    /// The latest walk that ended on each End Page, by its id.
    ends: Ledger<String, crate::body::Walked>,
    /// Each Clue and piece of Lore that they have read, with its number in the order of reading.
    journal: Ledger<endpaper_world::thread::Source, usize>,
    /// The book in which they read each passage of Lore, by its title, so that new passages never change old entries.
    passages: Ledger<String, endpaper_world::CallNumber>,
    /// What they have opened, moved and learned.
    progress: Record<crate::progress::Progress>,
    /// What is going on around them, and their comforts.
    haunting: Record<crate::horror::Haunting>,
    /// The events that have happened to them, by name.
    happened: Ledger<String, crate::horror::Met>,
    /// What they stand to lose in the bathroom that they are in.
    stake: Record<crate::horror::Stake>,
    /// How many times each bathroom has changed for them, by its first room.
    bathrooms: Ledger<endpaper_world::Address, u32>,
    /// What the book of their life will be written from.
    story: Record<crate::ending::Story>,
    /// That book, once they have opened it.
    ending: Record<crate::ending::Ending>,
}

/// What nearly every move changes, in one record so that a move is one small write. Keep it small.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    /// Where they are, and how they came.
    pub walk: walking::Walk,
    /// Their hunger, thirst and sleepiness.
    pub body: crate::body::Body,
    /// How much notice the Library is taking of them.
    pub attention: crate::horror::Attention,
}

/// What is fixed when a player first wakes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    /// Keys this player's own chances, apart from everyone else's.
    pub luck: u64,
    /// When, in Unix seconds.
    pub woke: u64,
}

/// How a player likes the game shown.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// Places are shown in full even when seen before.
    pub verbose: bool,
    /// What they want in place of what was detected.
    pub overrides: Overrides,
    /// Long replies wait for them a screen at a time.
    pub paged: bool,
    /// How much they want of other presences.
    pub shadows: crate::presence::Shadows,
}

/// What lasts for one connection. It is never saved, nor rolled back.
#[derive(Default)]
pub(crate) struct Visit {
    /// A new player's origin, kept here too so that it outlives a failed first commit.
    newborn: Option<Origin>,
    /// Commands run so far.
    pub commands: u64,
    /// The verb of the first of them, which the ending wants.
    pub first_verb: Option<String>,
    /// What `again`, `it`, `oops` and a bare number refer to.
    pub talk: parser::Talk,
    /// The place they stand in, and the steps that `back` can retrace.
    pub footing: walking::Footing,
    /// Whether `Char.Inventory` has been sent, and news of tidying.
    pub things: crate::things::Visit,
    /// Whether the client has the journal.
    pub progress: crate::progress::Visit,
    /// Their place in the book of their life.
    pub ending: crate::ending::Visit,
    /// The shelf that they last looked along.
    pub reading: crate::reading::Visit,
    /// How much this line has asked of the Annex.
    pub annex: crate::annex::Visit,
    /// The event that is still fresh, and the hour last sent.
    pub horror: crate::horror::Visit,
    /// Their shadow, and what they have heard of others.
    pub presence: crate::presence::Visit,
    /// Where a walk that was cut short was going, as it follows `go`.
    pub journey: Option<String>,
    /// The phrases that they have lately read.
    pub phrases: crate::prose::Recent,
    /// What `Char.Vitals` last said.
    pub vitals: crate::body::Vitals,
    /// Where they stood when `Room.Map` was last sent.
    pub mapped: Option<endpaper_world::Address>,
}

/// A stored record that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("the saved record {key:?} cannot be read: {reason}")]
pub struct DamagedSave {
    key: String,
    reason: String,
}

impl Player {
    /// Someone about to wake in the Entrance. `luck` should be random. The first turn saves them.
    pub fn new(_game: &Game, luck: u64, now: u64) -> Self {
        let mut player = Self::default();
        player.visit.newborn = Some(Origin { luck, woke: now });
        player
    }

    /// A player from their stored records, in any order.
    pub fn restore<K: AsRef<str>, V: AsRef<[u8]>>(
        records: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self, DamagedSave> {
        let mut player = Self::default();
        for (key, value) in records {
            let key = key.as_ref();
            let (wanted, entry) = key.split_once('/').unwrap_or((key, ""));
            let mut restored = Err("this version knows no such record".to_owned());
            player.each_part(|name, part| {
                if name == wanted {
                    restored = part.restore(entry, value.as_ref());
                }
            });
            restored.map_err(|reason| DamagedSave { key: key.to_owned(), reason })?;
        }
        Ok(player)
    }

    /// Takes back the last turn, because its changes could not be committed.
    pub fn roll_back(&mut self) {
        self.each_part(|_, part| part.roll_back());
        // All of it may speak of what has now not happened.
        self.visit = Visit {
            newborn: self.visit.newborn.take(),
            commands: self.visit.commands,
            first_verb: self.visit.first_verb.take(),
            presence: std::mem::take(&mut self.visit.presence),
            ..Visit::default()
        };
    }

    /// What they want in place of what was detected about their window.
    pub fn overrides(&self) -> Overrides {
        self.settings.overrides
    }

    /// Whether they have asked for long replies a screen at a time.
    pub fn paged(&self) -> bool {
        self.settings.paged
    }

    /// Where they are.
    pub fn address(&self) -> endpaper_world::Address {
        self.state.walk.at
    }

    pub(crate) fn begin_turn(&mut self) {
        self.each_part(|_, part| part.settle());
        if let Some(origin) = &self.visit.newborn
            && *self.origin != *origin
        {
            *self.origin = origin.clone();
        }
    }

    pub(crate) fn changes(&mut self) -> Vec<Change> {
        let mut changes = Vec::new();
        self.each_part(|name, part| part.changes(name, &mut changes));
        changes
    }
}
