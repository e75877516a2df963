//! Where some of the Lost are at each second, and what they can be seen to do.

use std::num::NonZeroU16;

use crate::Address;

/// What a shadow can be seen to do, whether it is a player's or one of the Lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Doing {
    #[default]
    Standing,
    Reading,
    Sleeping,
    Buying,
    Eating,
    Searching,
    Writing,
    Sitting,
}

impl Doing {
    /// All of them, in order.
    pub const ALL: [Self; 8] = [
        Self::Standing,
        Self::Reading,
        Self::Sleeping,
        Self::Buying,
        Self::Eating,
        Self::Searching,
        Self::Writing,
        Self::Sitting,
    ];

    /// Its word in content files.
    pub fn word(self) -> &'static str {
        ["standing", "reading", "sleeping", "buying", "eating", "searching", "writing", "sitting"]
            [self as usize]
    }
}

/// An exit's word in two bytes. No two exits of one place have the same tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitTag(NonZeroU16);

impl ExitTag {
    /// The tag of the exit with this word.
    pub fn of(word: &str) -> Self {
        let hash = word.bytes().fold(0_u16, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        Self(NonZeroU16::new(hash).unwrap_or(NonZeroU16::MAX))
    }
}

/// A spell of doing one thing in one place. It lasts until the next begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stay {
    /// Seconds after the itinerary begins.
    pub(super) at: u32,
    pub(super) site: u16,
    /// The exit by which they left the last place, if they have just done so.
    pub left_by: Option<ExitTag>,
    /// The exit of this place that they came in by.
    pub came_by: Option<ExitTag>,
    /// What they are doing.
    pub doing: Doing,
    /// How many they are. The last stay of all has nobody, and marks their going.
    pub number: u8,
    /// Their mean Hope, from 0 to 100.
    pub hope: u8,
    /// Their mean Lucidity, from 0 to 100.
    pub lucidity: u8,
    /// It begins with a knock, in case anyone is there.
    pub knocks: bool,
}

/// A walk through real exits, with the time of each step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Itinerary {
    /// When it begins, in Unix seconds.
    pub begins: u64,
    pub(super) sites: Vec<Address>,
    pub(super) stays: Vec<Stay>,
}

impl Itinerary {
    /// The stays that have begun by `now`, the latest last.
    pub fn so_far(&self, now: u64) -> &[Stay] {
        &self.stays[..self.stays.partition_point(|stay| self.time_of(stay) <= now)]
    }

    /// The stay under way at `now`, unless they have not come yet or are gone.
    pub fn at(&self, now: u64) -> Option<&Stay> {
        self.so_far(now).last().filter(|stay| stay.number > 0)
    }

    /// The stays that begin after `now`.
    pub fn ahead(&self, now: u64) -> &[Stay] {
        &self.stays[self.so_far(now).len()..]
    }

    /// When a stay begins, in Unix seconds.
    pub fn time_of(&self, stay: &Stay) -> u64 {
        self.begins + u64::from(stay.at)
    }

    /// Where a stay is.
    pub fn place_of(&self, stay: &Stay) -> &Address {
        &self.sites[usize::from(stay.site)]
    }
}
