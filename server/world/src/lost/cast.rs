//! Who the Lost are: names, callings and personalities, from `content/lost.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::RoomKind;
use crate::chance::Dice;

pub(super) const MOST_MEMBERS: usize = 7;

/// How much someone likes each kind of place, from 0 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tastes {
    corridor: u8,
    welcome: u8,
    stacks: u8,
    study: u8,
    lounge: u8,
    storage: u8,
}

/// What someone was before they came in.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    /// With its article: "a night porter".
    pub name: String,
    likes: Tastes,
}

/// What someone is like. Each trait runs from -2 to 2.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Personality {
    /// One adjective.
    pub name: String,
    pub(super) nerve: i32,
    pub(super) cheer: i32,
    pub(super) warmth: i32,
    pub(super) fancy: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cast {
    names: Vec<String>,
    callings: Vec<Calling>,
    personalities: Vec<Personality>,
}

static CAST: LazyLock<Cast> = LazyLock::new(|| crate::content::load!("lost.toml"));

/// One of the Lost, as they set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// No two in a party have the same.
    pub name: &'static str,
    /// Their type, which gives their taste in rooms.
    pub calling: &'static Calling,
    /// Their personality.
    pub personality: &'static Personality,
    /// The kind of room that they like better than their calling would.
    pub favourite: RoomKind,
}

impl Member {
    /// How much they like a kind of room, or a corridor.
    pub(super) fn taste(&self, room: Option<RoomKind>) -> i32 {
        let likes = self.calling.likes;
        let liking = match room {
            None => likes.corridor,
            Some(RoomKind::Welcome) => likes.welcome,
            Some(RoomKind::Stacks) => likes.stacks,
            Some(RoomKind::StudyHall | RoomKind::Blueprint) => likes.study,
            Some(RoomKind::Lounge) => likes.lounge,
            Some(RoomKind::Storage) => likes.storage,
        };
        i32::from(liking) + 3 * i32::from(room == Some(self.favourite))
    }
}

/// So many people, with different names.
pub(super) fn draw(dice: &mut Dice, count: usize) -> Vec<Member> {
    const ROOMS: [RoomKind; 5] =
        [RoomKind::Welcome, RoomKind::Stacks, RoomKind::StudyHall, RoomKind::Lounge, RoomKind::Storage];
    let mut members = Vec::<Member>::with_capacity(count);
    while members.len() < count {
        let member = Member {
            name: dice.pick(&CAST.names).as_str(),
            calling: dice.pick(&CAST.callings),
            personality: dice.pick(&CAST.personalities),
            favourite: *dice.pick(&ROOMS),
        };
        if members.iter().all(|other| other.name != member.name && other.calling != member.calling) {
            members.push(member);
        }
    }
    members
}
