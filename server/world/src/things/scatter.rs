//! What chance has left in each kind of place.

use super::{Cash, Cents, ContainerKind, Good, Holdings, Item, Lies, Machine, Money, Pliers};
use crate::chance::Dice;
use crate::{Address, KeyLetter, Kind, Place, RoomKind, World};

/// Containers in one Storage Room. With six looks to a kind, more would seldom have names of their own.
const MOST_CONTAINERS: usize = 18;
/// Containers inside one another.
const DEEPEST_NEST: usize = 6;

impl World {
    /// What chance alone has left in a place. Each `round` deals it afresh, for a bathroom that has changed;
    /// everywhere else it is 0.
    pub fn chance_holdings(&self, place: &Place, round: u32) -> Holdings {
        let hash = self.seed().hash("loose money", (place.address, round));
        let mut holdings = Holdings::default();
        if loose_money_one_in(&place.kind).is_some_and(|times| hash.is_multiple_of(times)) {
            holdings.put(Item::Money(money((hash >> 32) as u32 % 100)), Lies::InView);
        }
        let fill: fn(&mut Scatter) = match place.kind {
            Kind::Entrance => |scatter| scatter.under_machines(),
            Kind::Room { kind: RoomKind::Lounge, .. } => |scatter| scatter.lounge(),
            Kind::Room { kind: RoomKind::Storage, .. } => |scatter| scatter.storage(),
            Kind::Office | Kind::Overseer => |scatter| scatter.office(),
            Kind::ToolRoom => |scatter| scatter.tool_room(),
            Kind::Warehouse => |scatter| scatter.warehouse(),
            Kind::Bathroom => |scatter| scatter.bathroom(),
            _ => return holdings,
        };
        let dice = self.seed().dice("holdings", (place.address, round));
        let mut scatter = Scatter { place, dice, holdings, style: (hash >> 48) as usize };
        fill(&mut scatter);
        scatter.holdings
    }
}

fn loose_money_one_in(kind: &Kind) -> Option<u64> {
    match kind {
        Kind::Elevator | Kind::Office => Some(3),
        Kind::Room { .. } | Kind::Foyer | Kind::Administration => Some(9),
        Kind::Corridor(_) | Kind::Stairhead { .. } | Kind::Vent => Some(40),
        Kind::Stairwell(_) | Kind::Spiral { .. } | Kind::ZSpiral => Some(40),
        _ => None,
    }
}

/// The coin or bill for a roll. Only a bathroom's depths roll over 99.
fn money(roll: u32) -> Money {
    match roll {
        0..6 => Money::Penny,
        6..14 => Money::Nickel,
        14..30 => Money::Dime,
        30..76 => Money::Quarter,
        76..97 => Money::Dollar,
        97..135 => Money::Five,
        135..165 => Money::Ten,
        _ => Money::Twenty,
    }
}

/// One place being filled.
struct Scatter<'a> {
    place: &'a Place,
    dice: Dice,
    holdings: Holdings,
    style: usize,
}

impl Scatter<'_> {
    fn key(&mut self) -> Item {
        Item::Key(KeyLetter::from_index(self.dice.index(KeyLetter::COUNT)))
    }

    fn money(&mut self) -> Item {
        Item::Money(money(self.dice.below(100)))
    }

    fn good(&mut self) -> Item {
        let drink = self.dice.percent(50);
        Item::Good(Good::draw(&mut self.dice, drink))
    }

    fn maybe(&mut self, percent: u32, item: fn(&mut Self) -> Item, lies: Lies) {
        if self.dice.percent(percent) {
            let item = item(self);
            self.holdings.put(item, lies);
        }
    }

    fn container(&mut self, name: &str) -> Lies {
        Lies::In(self.holdings.add_container(ContainerKind::named(name), None, self.style))
    }

    fn under_machines(&mut self) {
        for machine in Machine::all_in(self.place) {
            // Someone with no money can afford one thing in any Lounge, and one from each machine in the Entrance.
            let nickels = match self.place.kind {
                Kind::Entrance => self.dice.range(25..=39),
                _ if machine.index == 0 => self.dice.range(20..=39),
                _ if self.dice.percent(70) => self.dice.range(7..=29),
                _ => 0,
            };
            for (money, count) in Cash::change(Cents(u64::from(nickels) * 5)).pieces() {
                (0..count)
                    .for_each(|_| self.holdings.put(Item::Money(money), Lies::UnderMachine(machine.index)));
            }
        }
    }

    fn lounge(&mut self) {
        self.under_machines();
        self.maybe(45, Self::good, Lies::InView);
        self.maybe(15, Self::good, Lies::InView);
    }

    fn office(&mut self) {
        let drawer = self.container("drawer");
        self.maybe(40, Self::key, drawer);
        self.maybe(60, Self::money, drawer);
        self.maybe(30, Self::good, drawer);
        // The vents are a long way from any Lounge, and an Overseer's lunch is still sent up.
        if self.place.kind == Kind::Overseer {
            for drink in [false, true] {
                self.holdings.put(Item::Good(Good::draw(&mut self.dice, drink)), Lies::InView);
            }
        }
    }

    fn tool_room(&mut self) {
        self.holdings.put(Item::Screwdriver, Lies::InView);
        for pair in 0..self.dice.range(3..=5) {
            let inputs = if pair < 2 { 1 } else { self.dice.range(2..=3) as usize };
            self.holdings.put(Item::Pliers(Pliers::draw(&mut self.dice, inputs)), Lies::InView);
        }
        if self.dice.percent(60) {
            let toolbox = self.container("toolbox");
            self.maybe(50, Self::good, toolbox);
            self.maybe(50, Self::money, toolbox);
            self.maybe(25, Self::key, toolbox);
            self.maybe(15, |_| Item::Battery, toolbox);
        }
    }

    fn warehouse(&mut self) {
        (0..self.dice.range(1..=3)).for_each(|_| self.holdings.put(Item::Battery, Lies::InView));
    }

    fn bathroom(&mut self) {
        let Address::Bathroom(bathroom) = self.place.address else { return };
        let depth = u32::from(bathroom.trail.depth());
        if depth > 0 && self.dice.percent((30 + depth * 10).min(90)) {
            // Quarters near the door, and the first five-dollar bills four rooms in, where the risk is still slight.
            let roll = self.dice.below(50) + 30 + (depth * 5).min(100);
            self.holdings.put(Item::Money(money(roll)), Lies::InView);
        }
        self.maybe((depth.saturating_sub(3) * 2).min(40), Self::key, Lies::InView);
    }

    fn storage(&mut self) {
        for _ in 0..self.dice.range(3..=4) {
            let kind =
                ContainerKind::draw(&mut self.dice, |size| size >= 3).expect("some containers are large");
            self.holdings.add_container(kind, None, self.style);
        }
        // Breadth first, so that every heap has its share before the room is full.
        let mut next = 0;
        while next < self.holdings.containers.len() {
            self.nest_within(next);
            self.maybe(16, Self::money, Lies::In(next));
            self.maybe(4, Self::good, Lies::In(next));
            next += 1;
        }
        let late = next - 1 - self.dice.index(next.div_ceil(2));
        self.maybe(85, Self::key, Lies::In(late));
    }

    fn nest_within(&mut self, outer: usize) {
        let depth = self.holdings.outward(outer).count();
        let room = self.holdings.containers[outer].kind.size;
        let count = if depth == 1 { self.dice.range(1..=2) } else { self.dice.range(1..=4) / 2 };
        for _ in 0..count {
            let outsize = self.dice.one_in(6);
            let kind =
                ContainerKind::draw(&mut self.dice, |size| if outsize { size > room } else { size < room });
            let containers = &self.holdings.containers;
            let has_a_name = |kind: &&ContainerKind| {
                containers.iter().filter(|other| other.kind.name == kind.name).count() < 6
            };
            if let Some(kind) = kind.filter(has_a_name)
                && depth < DEEPEST_NEST
                && containers.len() < MOST_CONTAINERS
            {
                self.holdings.add_container(kind, Some(outer), self.style);
            }
        }
    }
}
