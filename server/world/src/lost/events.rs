//! What happens to a party, and what it leaves behind. Members are named by their place in the party's list.

use super::ExitTag;
use crate::{Address, CallNumber};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// When, in Unix seconds.
    pub time: u64,
    /// Where.
    pub place: Address,
    /// What.
    pub what: Happening,
}

/// Why a party makes for the way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It has as many books as it can carry.
    Laden,
    /// Its morale is gone.
    Broken,
    /// Its time is up, or it has run out of rooms that it dares to try.
    Spent,
}

/// What can happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// They came on to the floor.
    SetOut,
    /// They found a Lounge, and stocked up.
    FoundLounge,
    /// They had a meal.
    Ate,
    /// It was time for one, and there was nothing left.
    WentHungry,
    /// They made camp, and slept.
    Camped,
    /// This member found a book worth carrying.
    Found(u8),
    /// They met the thing in the shadows, and stood until it went.
    Held,
    /// They met it, and bought it off with their food.
    Decoyed,
    /// They met it, and ran.
    Broke,
    /// It took this member.
    Taken(u8),
    /// This member ran out of Hope.
    Despaired(u8),
    /// The first was brought round by the second.
    Rallied(u8, u8),
    /// This member, in despair, would go no further.
    StayedBehind(u8),
    /// This member ran out of Lucidity.
    WentMad(u8),
    /// This member, being mad, walked off alone.
    WanderedOff(u8),
    /// This member ran out of Lucidity with Hope to spare, and began to preach.
    Preached(u8),
    /// The first became a follower of the second.
    Converted(u8, u8),
    /// This preacher went off, with so many followers.
    LedAway(u8, u8),
    /// These two became close.
    Bonded(u8, u8),
    /// These two, who had been close, fell out.
    Quarrelled(u8, u8),
    /// They turned for the way out.
    HeadedOut(Reason),
    /// So many left the floor.
    GotOut(u8),
    /// Nobody was left.
    Gone,
    /// The pilgrim took down this book.
    ReachedBook(CallNumber),
    /// The pilgrim found it worth the walk.
    Consoled,
    /// The pilgrim would rather not have known.
    Stricken,
    /// The searcher finished a section, of so many shelves.
    ReadSection(u16),
    /// The searcher finished the day's corridor.
    ReadCorridor,
}

impl Happening {
    /// Its word in content files and in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::SetOut => "set_out",
            Self::FoundLounge => "found_lounge",
            Self::Ate => "ate",
            Self::WentHungry => "went_hungry",
            Self::Camped => "camped",
            Self::Found(_) => "found_book",
            Self::Held => "held",
            Self::Decoyed => "decoyed",
            Self::Broke => "broke",
            Self::Taken(_) => "taken",
            Self::Despaired(_) => "despaired",
            Self::Rallied(..) => "rallied",
            Self::StayedBehind(_) => "stayed_behind",
            Self::WentMad(_) => "went_mad",
            Self::WanderedOff(_) => "wandered_off",
            Self::Preached(_) => "preached",
            Self::Converted(..) => "converted",
            Self::LedAway(..) => "led_away",
            Self::Bonded(..) => "bonded",
            Self::Quarrelled(..) => "quarrelled",
            Self::HeadedOut(Reason::Laden) => "headed_out_laden",
            Self::HeadedOut(Reason::Broken) => "headed_out_broken",
            Self::HeadedOut(Reason::Spent) => "headed_out_spent",
            Self::GotOut(_) => "got_out",
            Self::Gone => "gone",
            Self::ReachedBook(_) => "reached_book",
            Self::Consoled => "consoled",
            Self::Stricken => "stricken",
            Self::ReadSection(_) => "read_section",
            Self::ReadCorridor => "read_corridor",
        }
    }

    /// The member that it happened to, and the other who had a part in it.
    pub fn members(self) -> [Option<u8>; 2] {
        match self {
            Self::Found(one)
            | Self::Taken(one)
            | Self::Despaired(one)
            | Self::StayedBehind(one)
            | Self::WentMad(one)
            | Self::WanderedOff(one)
            | Self::Preached(one)
            | Self::LedAway(one, _) => [Some(one), None],
            Self::Rallied(one, other)
            | Self::Converted(one, other)
            | Self::Bonded(one, other)
            | Self::Quarrelled(one, other) => [Some(one), Some(other)],
            _ => [None, None],
        }
    }

    /// The followers, survivors or shelves that it counts.
    pub fn count(self) -> Option<u16> {
        match self {
            Self::LedAway(_, count) | Self::GotOut(count) => Some(count.into()),
            Self::ReadSection(shelves) => Some(shelves),
            _ => None,
        }
    }
}

/// How a party stood at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spirits {
    /// When, in Unix seconds.
    pub time: u64,
    /// Each member's Hope and Lucidity, from 0 to 100, if they were still with it.
    pub members: [Option<(u8, u8)>; super::cast::MOST_MEMBERS],
}

/// Something left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaving {
    /// When it was left, in Unix seconds.
    pub time: u64,
    /// What it is.
    pub what: Left,
}

/// What can be left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Left {
    /// A chalk mark.
    Chalk(Chalk),
    /// Where so many slept.
    Camp(u8),
    /// The leaves of the diary that tell of these events.
    Diary {
        /// The first, by its place in the party's list of events.
        first: u16,
        /// One past the last.
        end: u16,
        /// The member who kept it.
        keeper: u8,
    },
}

/// What a chalk mark says. All of it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chalk {
    /// By this exit, the floor's way in and out is so many steps off.
    Out(ExitTag, u16),
    /// By this exit, a Lounge is so many steps off.
    Lounge(ExitTag, u16),
    /// The room beyond this exit has no other doorway.
    DeadEnd(ExitTag),
    /// They met the thing in the shadows here.
    Danger,
    /// This member was last seen here.
    LastSeen(u8),
    /// This member preached here.
    Sermon(u8),
    /// The searcher has read the shelves here, which are so many.
    AllRead(u8),
    /// The pilgrim went by this exit.
    Onward(ExitTag),
}
