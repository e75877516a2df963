//! What lies in a place for one player: the world's holdings, less what they took, plus what they dropped.

use std::collections::BTreeMap;
use std::sync::Arc;

use endpaper_world::things::{Find, Holdings, Item, Lies};
use endpaper_world::{Address, Place};
use serde::{Deserialize, Serialize};

use super::names::{Stack, gathered};
use crate::Player;
use crate::messages::refuse;
use crate::turn::{Done, Turn};

/// Places whose contents one player may change: about a million steps of picking up everything.
pub(super) const MOST_DISTURBED: usize = 50_000;
/// Steps after which the Library has tidied away what was dropped.
const TIDIED_AFTER: u64 = 1_500;

/// How a player has changed one place for good. Each bit is a position in its [`Holdings`].
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Disturbed {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) taken: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) opened: u64,
    /// How many have been bought from each button.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sold: BTreeMap<String, u8>,
    /// Couches slept away.
    #[serde(skip_serializing_if = "is_default")]
    pub couches: u8,
    /// Armchairs slept away.
    #[serde(skip_serializing_if = "is_default")]
    pub armchairs: u8,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a player has dropped in one place.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Heap {
    pub(super) items: BTreeMap<Item, u32>,
    /// The player's count of steps when they last added to it.
    pub(super) step: u64,
}

impl Heap {
    /// Whether the Library has been round, and found something to take.
    pub(super) fn is_due(&self, steps: u64) -> bool {
        steps.saturating_sub(self.step) >= TIDIED_AFTER
            && self.items.keys().any(|&item| !is_key_or_tool(item))
    }
}

/// Whether the Library leaves it alone.
pub(super) fn is_key_or_tool(item: Item) -> bool {
    !matches!(item, Item::Money(_) | Item::Good(_))
}

/// Refuses if this place cannot be changed, because too many have been.
pub(crate) fn may_disturb(turn: &mut Turn) -> Done {
    if turn.player.disturbed.len() >= MOST_DISTURBED && !turn.player.disturbed.contains_key(&turn.here()) {
        return refuse!(turn, "things.take.too_many_places", most = MOST_DISTURBED);
    }
    Ok(())
}

/// Whether the player has taken every `item` that lay at `address` to begin with.
pub(crate) fn is_taken(turn: &Turn, address: Address, item: Item) -> bool {
    let is_gone = |place: Place| Here::of(turn, &place).left().all(|(_, find)| find.item != item);
    turn.player.disturbed.contains_key(&address) && turn.world.place(&address).is_ok_and(is_gone)
}

/// The holdings of the place that the player stands in, kept so that each look does not deal them again.
pub(super) struct Dealt {
    place: Address,
    round: u32,
    holdings: Arc<Holdings>,
}

/// One place's things, as they stand for one player.
pub(super) struct Here {
    pub at: Address,
    pub holdings: Arc<Holdings>,
    taken: u64,
    opened: u64,
}

impl Here {
    pub fn of(turn: &Turn, place: &Place) -> Self {
        let round = crate::horror::round_of(turn.player, place.address);
        let holdings = match &turn.player.visit.things.dealt {
            Some(dealt) if (dealt.place, dealt.round) == (place.address, round) => dealt.holdings.clone(),
            _ if round == 0 => Arc::new(turn.world.holdings(place)),
            _ => Arc::new(turn.world.chance_holdings(place, round)),
        };
        let is_bare = holdings.finds.is_empty() && holdings.containers.is_empty();
        let disturbed = if is_bare { None } else { turn.player.disturbed.get(&place.address) };
        let (taken, opened) = disturbed.map_or((0, 0), |disturbed| (disturbed.taken, disturbed.opened));
        Self { at: place.address, holdings, taken, opened }
    }

    pub fn underfoot(turn: &mut Turn) -> Self {
        let place = turn.place();
        let here = Self::of(turn, &place);
        let round = crate::horror::round_of(turn.player, here.at);
        turn.player.visit.things.dealt =
            Some(Dealt { place: here.at, round, holdings: here.holdings.clone() });
        here
    }

    /// The finds that have not been taken, with their positions.
    pub fn left(&self) -> impl Iterator<Item = (usize, Find)> {
        self.holdings.finds.iter().copied().enumerate().filter(|(at, _)| self.taken >> at & 1 == 0)
    }

    pub fn is_open(&self, container: usize) -> bool {
        self.opened >> container & 1 == 1
    }

    pub fn can_see(&self, lies: Lies) -> bool {
        match lies {
            Lies::InView => true,
            Lies::In(container) => self.is_open(container),
            Lies::UnderMachine(_) => false,
        }
    }

    /// The containers that are not shut inside another.
    pub fn containers_in_view(&self) -> impl Iterator<Item = usize> {
        let containers = &self.holdings.containers;
        (0..containers.len()).filter(|&at| containers[at].within.is_none_or(|outer| self.is_open(outer)))
    }

    /// The containers directly inside one.
    pub fn containers_in(&self, outer: usize) -> impl Iterator<Item = usize> {
        let containers = &self.holdings.containers;
        (0..containers.len()).filter(move |&at| containers[at].within == Some(outer))
    }

    /// What is left in the spots that `wanted` accepts.
    pub fn stacks(&self, wanted: impl Fn(Lies) -> bool) -> Vec<Stack> {
        gathered(self.left().filter(|(_, find)| wanted(find.lies)).map(|(_, find)| (find.item, 1)))
    }

    /// Whether there is money under a machine.
    pub fn glints(&self) -> bool {
        self.left().any(|(_, find)| matches!(find.lies, Lies::UnderMachine(_)))
    }

    /// Everything that could be picked up without searching.
    pub fn in_view(&self, player: &Player) -> Vec<Stack> {
        let dropped = player.dropped.get(&self.at).into_iter().flat_map(|heap| &heap.items);
        gathered(
            self.stacks(|lies| self.can_see(lies))
                .into_iter()
                .chain(dropped.map(|(&item, &count)| (item, count))),
        )
    }

    pub fn mark_taken(&mut self, player: &mut Player, find: usize) {
        self.taken |= 1 << find;
        player.disturbed.edit(self.at).taken = self.taken;
    }

    pub fn mark_open(&mut self, player: &mut Player, container: usize) {
        self.opened |= 1 << container;
        player.disturbed.edit(self.at).opened = self.opened;
    }
}
