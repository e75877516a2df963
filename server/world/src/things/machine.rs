//! Vending machines, and what they were last filled with.

use super::Good;
use crate::{Kind, Place, World};

/// One vending machine in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    /// Its place among the machines here, from 0. Snack machines come first.
    pub index: usize,
    /// Whether it sells drinks rather than snacks.
    pub drinks: bool,
}

impl Machine {
    /// The machines in a place.
    pub fn all_in(place: &Place) -> impl Iterator<Item = Self> + use<> {
        let snacks = usize::from(place.fixtures.snack_machines);
        (0..snacks + usize::from(place.fixtures.drink_machines))
            .map(move |index| Self { index, drinks: index >= snacks })
    }

    /// The letter on its buttons, which no other machine in the place has.
    pub fn letter(self) -> char {
        char::from(b'A' + self.index as u8)
    }
}

/// One coil of a machine. It is never refilled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// What it sells.
    pub good: Good,
    /// How many it began with.
    pub count: u8,
}

impl World {
    /// A machine's rows, cheapest first. No two sell the same thing.
    pub fn stock(&self, place: &Place, machine: Machine) -> Vec<Row> {
        let mut dice = self.seed().dice("vending stock", (place.address, machine.index));
        let wanted = if place.kind == Kind::Entrance { 4 } else { dice.range(5..=9) as usize };
        let mut rows: Vec<Row> = Vec::with_capacity(wanted);
        while rows.len() < wanted {
            let good = Good::draw(&mut dice, machine.drinks);
            // Whoever finds a machine with a dollar in hand can get something worth having.
            let effect = good.effect();
            let is_staple = good.facts().price <= 100 && effect.feeds.max(effect.quenches) >= 400;
            if (is_staple || !rows.is_empty()) && rows.iter().all(|row| row.good != good) {
                rows.push(Row { good, count: dice.range(1..=3) as u8 + u8::from(rows.is_empty()) });
            }
        }
        rows.sort_by_key(|row| row.good.facts().price);
        rows
    }
}
