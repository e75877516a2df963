//! Everything that lies in one place. Saves name a find or a container by its position in these lists.

use super::{Container, ContainerKind, Item};
use crate::{KeyLetter, Place, World};

/// Where in its place something lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lies {
    /// In plain view.
    InView,
    /// Under the vending machine with this index.
    UnderMachine(usize),
    /// In the container at this position.
    In(usize),
}

/// One item, waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Find {
    /// What it is.
    pub item: Item,
    /// Where it is.
    pub lies: Lies,
}

/// The finds and containers of one place, before anyone has touched them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holdings {
    /// Never more than [`MOST`](Self::MOST).
    pub finds: Vec<Find>,
    /// Never more than [`MOST`](Self::MOST). Each comes after the one that it is in.
    pub containers: Vec<Container>,
}

impl Holdings {
    /// The most finds, or containers, in one place: a save keeps a bit for each.
    pub const MOST: usize = 64;

    /// The first key here, and the outermost container that it is in, if any.
    pub fn key(&self) -> Option<(KeyLetter, Option<&Container>)> {
        self.finds.iter().find_map(|find| match (find.item, find.lies) {
            (Item::Key(key), Lies::In(at)) => {
                Some((key, self.outward(at).last().map(|at| &self.containers[at])))
            }
            (Item::Key(key), _) => Some((key, None)),
            _ => None,
        })
    }

    /// The container at `at`, then the one that it is in, and so on.
    pub fn outward(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.containers[at].within)
    }

    /// Leaves `item` here, after all that chance has left. A flashlight comes in a toolbox.
    pub fn leave(&mut self, item: Item) {
        let lies = match item {
            Item::Flashlight => Lies::In(self.add_container(ContainerKind::named("toolbox"), None, 0)),
            _ => Lies::InView,
        };
        self.put(item, lies);
    }

    pub(super) fn put(&mut self, item: Item, lies: Lies) {
        self.finds.push(Find { item, lies });
    }

    /// Adds a container, and gives its position. Those of one kind take their looks in turn, from `style`.
    pub(super) fn add_container(
        &mut self,
        kind: &'static ContainerKind,
        within: Option<usize>,
        style: usize,
    ) -> usize {
        let earlier = self.containers.iter().filter(|container| std::ptr::eq(container.kind, kind)).count();
        self.containers.push(Container { kind, within, style: style + earlier });
        self.containers.len() - 1
    }
}

impl World {
    /// All that lies in a place: what [chance](Self::chance_holdings) left, then what the thread did.
    pub fn holdings(&self, place: &Place) -> Holdings {
        let mut holdings = self.chance_holdings(place, 0);
        crate::thread::placed_at(self, &place.address).into_iter().for_each(|item| holdings.leave(item));
        holdings
    }
}
