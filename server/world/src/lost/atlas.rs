//! As much of a floor as one party has come across, and the shortest ways through it.

use std::collections::HashMap;

use super::ExitTag;
use crate::{Address, Gate, Passage, RoomKind, World};

/// A way from one site to another.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub exit: ExitTag,
    pub to: u16,
}

/// A place that they have been in, or can see into.
pub(super) struct Site {
    pub address: Address,
    /// What it is for, unless it is a corridor or a stair.
    pub room: Option<RoomKind>,
    links: [Option<Link>; 5],
    is_surveyed: bool,
    /// They have stood in it.
    pub is_known: bool,
    /// They have looked in, and will not go.
    pub is_shunned: bool,
    /// The latest search to reach it, and the site that it came from.
    reached: (u32, u16),
}

impl Site {
    /// The ways on that the Lost will use: no locks, mouths, spirals or bathrooms.
    pub fn links(&self) -> impl Iterator<Item = Link> + use<> {
        self.links.into_iter().flatten()
    }

    pub fn exit_to(&self, site: u16) -> Option<ExitTag> {
        self.links().find(|link| link.to == site).map(|link| link.exit)
    }
}

/// The sites, by number. The first is where the party began.
pub(super) struct Atlas<'a> {
    world: &'a World,
    sites: Vec<Site>,
    numbers: HashMap<Address, u16>,
    searches: u32,
    queue: Vec<u16>,
}

impl std::ops::Index<u16> for Atlas<'_> {
    type Output = Site;

    fn index(&self, site: u16) -> &Site {
        &self.sites[usize::from(site)]
    }
}

impl std::ops::IndexMut<u16> for Atlas<'_> {
    fn index_mut(&mut self, site: u16) -> &mut Site {
        &mut self.sites[usize::from(site)]
    }
}

impl<'a> Atlas<'a> {
    pub fn new(world: &'a World, start: Address) -> Self {
        let mut atlas =
            Self { world, sites: Vec::new(), numbers: HashMap::new(), searches: 0, queue: Vec::new() };
        atlas.number(start);
        atlas.enter(0);
        atlas
    }

    /// The number of the site at `address`, which is added if it is new.
    pub fn number(&mut self, address: Address) -> u16 {
        *self.numbers.entry(address).or_insert_with(|| {
            self.sites.push(Site {
                address,
                // A section is first seen through its door.
                room: matches!(address, Address::Room(_)).then_some(RoomKind::Welcome),
                links: [None; _],
                is_surveyed: false,
                is_known: false,
                is_shunned: false,
                reached: (0, 0),
            });
            self.sites.len() as u16 - 1
        })
    }

    /// Steps into a site, and says whether it is for the first time.
    pub fn enter(&mut self, site: u16) -> bool {
        match self[site].address {
            _ if self[site].is_surveyed => {}
            Address::Room(room) => self.survey_section(room.section),
            address => {
                let (exits, start) =
                    (self.world.place(&address).into_iter().flat_map(|it| it.exits), self[0].address);
                let usable = exits.filter(|exit| {
                    (exit.gate, exit.passage) == (Gate::Open, Passage::TwoWay)
                        && (exit.to == start || matches!(exit.to, Address::Node(_) | Address::Room(_)))
                });
                self.link(site, usable.map(|exit| (ExitTag::of(&exit.word), exit.to)));
            }
        }
        !std::mem::replace(&mut self[site].is_known, true)
    }

    /// One look at a section's plan gives all of its rooms, for the price of one of them.
    fn survey_section(&mut self, door: crate::Node) {
        let Ok(section) = self.world.section(door) else { return };
        for (room, kind) in section.rooms() {
            let site = self.number(room.into());
            self[site].room = Some(kind);
            let doorways =
                section.doorways(room.cell).map(|(way, cell)| (way.word(), section.room(cell).into()));
            let out = (room == section.entrance()).then_some(("out", door.into()));
            self.link(site, doorways.chain(out).map(|(word, to)| (ExitTag::of(word), to)));
        }
    }

    fn link(&mut self, site: u16, ways: impl Iterator<Item = (ExitTag, Address)>) {
        let mut links = [None; _];
        for (slot, (exit, to)) in links.iter_mut().zip(ways) {
            *slot = Some(Link { exit, to: self.number(to) });
        }
        (self[site].links, self[site].is_surveyed) = (links, true);
    }

    /// Whether a site is one that they have neither tried nor refused.
    pub fn is_untried(&self, site: u16) -> bool {
        !self[site].is_known && !self[site].is_shunned
    }

    /// The sites on the shortest known way to the nearest that is `wanted`, the first step last.
    pub fn way(&mut self, from: u16, wanted: impl Fn(&Self, u16) -> bool) -> Option<Vec<u16>> {
        self.searches += 1;
        self[from].reached = (self.searches, from);
        self.queue.clear();
        self.queue.push(from);
        for next in 0.. {
            let site = *self.queue.get(next)?;
            if wanted(self, site) {
                let back = std::iter::successors(Some(site), |&site| Some(self[site].reached.1));
                return Some(back.take_while(|&site| site != from).collect());
            }
            for Link { to, .. } in self[site].links() {
                if self[to].is_known && self[to].reached.0 != self.searches {
                    self[to].reached = (self.searches, site);
                    self.queue.push(to);
                }
            }
        }
        None
    }
}
