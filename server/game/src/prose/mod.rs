//! Descriptions of places, composed from the phrases in `content/places`. `docs/writing.md` is the guide.
//!
//! A description is a function of the seed, the address, the light, the season and an edition. It is cheap
//! enough to make afresh for every command, so only the edition is kept.

mod answers;
mod blanks;
mod build;
mod deal;
mod facts;
mod recent;
mod scene;
mod source;
mod stock;
#[cfg(test)]
mod tests;
mod words;

pub use answers::Mention;
pub(crate) use facts::{Condition, Facts};
pub(crate) use recent::{EDITIONS, Recent};
pub(crate) use scene::describe_edition;
pub use scene::{Scene, describe};
pub(crate) use words::{mentions, stems};

/// How much of a place can be made out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Light {
    /// All of it.
    #[default]
    Full,
    /// The lamps are low: the larger things.
    Dim,
    /// It is unlit, but for the player's flashlight.
    Beam,
    /// Only what can be heard, smelt or felt.
    Dark,
}

/// The time of year, which changes the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

impl Season {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Spring, Self::Summer, Self::Autumn, Self::Winter];
    const WORDS: &[&str] = &["spring", "summer", "autumn", "winter"];

    /// Its name.
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

/// A way of attending to something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Sense {
    Look,
    Touch,
    Under,
    Listen,
    Smell,
}

impl Sense {
    /// The label of its answers in content files, and the name of the slot that has its stock replies.
    fn label(self) -> &'static str {
        match self {
            Self::Look => "enough",
            Self::Touch => "touch",
            Self::Under => "under",
            Self::Listen => "listen",
            Self::Smell => "sniff",
        }
    }

    fn from_label(label: &str) -> Option<Self> {
        [Self::Touch, Self::Under, Self::Listen, Self::Smell].into_iter().find(|sense| sense.label() == label)
    }
}

/// Reads the phrases now, so that the first player does not wait for it.
pub fn prepare() {
    std::sync::LazyLock::force(&stock::STOCK);
}
