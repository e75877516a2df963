//! Coins and bills, and paying with them.

use std::fmt;

/// A coin or a bill, in order of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Money {
    /// 1 cent.
    Penny,
    /// 5 cents.
    Nickel,
    /// 10 cents.
    Dime,
    /// 25 cents.
    Quarter,
    /// A $1 bill.
    Dollar,
    /// A $5 bill.
    Five,
    /// A $10 bill.
    Ten,
    /// A $20 bill.
    Twenty,
}

impl Money {
    /// Every kind, smallest first.
    pub const ALL: [Self; 8] = [
        Self::Penny,
        Self::Nickel,
        Self::Dime,
        Self::Quarter,
        Self::Dollar,
        Self::Five,
        Self::Ten,
        Self::Twenty,
    ];

    /// Its value.
    pub fn cents(self) -> u64 {
        [1, 5, 10, 25, 100, 500, 1000, 2000][self as usize]
    }

    /// The coin or bill worth exactly `cents`.
    pub fn worth(cents: u64) -> Option<Self> {
        Self::ALL.into_iter().find(|money| money.cents() == cents)
    }

    /// Whether it is paper.
    pub fn is_bill(self) -> bool {
        self >= Self::Dollar
    }
}

/// A sum, which prints as `$1.35`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cents(pub u64);

impl fmt::Display for Cents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "${}.{:02}", self.0 / 100, self.0 % 100)
    }
}

/// So many of each coin and bill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cash([u32; Money::ALL.len()]);

impl Cash {
    /// Cash with `count` of each kind.
    pub fn counting(count: impl FnMut(Money) -> u32) -> Self {
        Self(Money::ALL.map(count))
    }

    /// `sum` in the fewest pieces, as a machine gives change.
    pub fn change(sum: Cents) -> Self {
        Self::counting(|_| u32::MAX).largest_within(sum)
    }

    /// What it comes to.
    pub fn total(self) -> Cents {
        Cents(self.pieces().map(|(money, count)| money.cents() * u64::from(count)).sum())
    }

    /// Each kind that there is any of, largest first, with how many.
    pub fn pieces(self) -> impl Iterator<Item = (Money, u32)> {
        Money::ALL.into_iter().zip(self.0).rev().filter(|&(_, count)| count > 0)
    }

    /// What a person would hand over for `price`, with no piece that is not needed. `None` if it is too dear.
    pub fn tender(self, price: Cents) -> Option<Self> {
        let mut paid = self.largest_within(price);
        if paid.total() < price {
            // Whatever is left over is worth more than what is still owed, so one piece settles it.
            let spare = (0..self.0.len()).find(|&kind| self.0[kind] > paid.0[kind])?;
            paid.0[spare] += 1;
            let needless = paid.largest_within(Cents(paid.total().0 - price.0));
            paid = Self(std::array::from_fn(|kind| paid.0[kind] - needless.0[kind]));
        }
        Some(paid)
    }

    /// As much of `sum` as can be made without going over, taking the largest pieces first.
    fn largest_within(self, Cents(mut sum): Cents) -> Self {
        let mut taken = Self::default();
        for (money, count) in self.pieces() {
            let count = (sum / money.cents()).min(count.into());
            taken.0[money as usize] = count as u32;
            sum -= count * money.cents();
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;

    #[test]
    fn change_comes_in_the_fewest_pieces() {
        let pieces = Vec::from_iter(Cash::change(Cents(866)).pieces());
        use Money::*;
        assert_eq!(pieces, [(Five, 1), (Dollar, 3), (Quarter, 2), (Dime, 1), (Nickel, 1), (Penny, 1)]);
        assert_eq!(Cents(905).to_string(), "$9.05");
    }

    #[test]
    fn any_purse_that_holds_enough_can_pay_and_hands_over_nothing_needless() {
        let mut dice = Seed::new("purses").dice("test", ());
        for _ in 0..5000 {
            let purse = Cash::counting(|money| dice.below(if money > Money::Dollar { 5 } else { 16 }) / 4);
            let price = Cents(dice.range(1..=600).into());
            let Some(paid) = purse.tender(price) else {
                assert!(purse.total() < price, "{purse:?} could have paid {price}");
                continue;
            };
            assert!(paid.0.iter().zip(purse.0).all(|(&paid, held)| paid <= held));
            let over = paid.total().0 - price.0;
            assert!(paid.pieces().all(|(money, _)| money.cents() > over), "{paid:?} for {price}");
            assert_eq!(Cash::change(Cents(over)).total(), Cents(over));
        }
    }
}
