//! Where a volume stands, and how far apart two volumes are.
//!
//! A location's last digit is its place in a gallery, and the rest number the gallery. The galleries form a ring.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::cipher::BASE;
use super::{LENGTH, LINE};

/// Shelves in a gallery.
pub const SHELVES: u8 = 5;
/// Volumes on a shelf, which makes 95 to a gallery: one digit's worth.
pub const VOLUMES_ON_A_SHELF: u8 = BASE / SHELVES;
/// Digits that fit in a `u64`.
const FEW_DIGITS: usize = 9;

/// The place of one volume: a number as long as the volume, least digit first.
#[derive(Clone, PartialEq, Eq)]
pub struct Location(pub(super) Vec<u8>);

/// The shorter way round the ring from one gallery to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance {
    /// Whether it is to the right, where the numbers rise.
    pub rightward: bool,
    /// How far.
    pub galleries: Galleries,
}

/// A number of galleries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Galleries {
    /// Few enough to count.
    Exactly(u64),
    /// `leading`, from 1 up to 10 and good to six figures, times ten to the `power`.
    #[allow(missing_docs)]
    About { leading: f64, power: u64 },
}

impl Location {
    /// The first volume of the gallery behind the Heart.
    pub fn first() -> Self {
        Self(vec![0; LENGTH])
    }

    /// Its shelf, and its number on that shelf, both from 1.
    pub fn place(&self) -> (u8, u8) {
        (self.0[0] / VOLUMES_ON_A_SHELF + 1, self.0[0] % VOLUMES_ON_A_SHELF + 1)
    }

    /// Another volume of the same gallery, if it has that shelf and number.
    pub fn at(mut self, (shelf, volume): (u8, u8)) -> Option<Self> {
        ((1..=SHELVES).contains(&shelf) && (1..=VOLUMES_ON_A_SHELF).contains(&volume)).then(|| {
            self.0[0] = (shelf - 1) * VOLUMES_ON_A_SHELF + volume - 1;
            self
        })
    }

    /// The same place, so many galleries to the right.
    pub fn along(mut self, galleries: i64) -> Self {
        let mut carry = i128::from(galleries);
        for digit in &mut self.0[1..] {
            let sum = carry + i128::from(*digit);
            (carry, *digit) = match sum {
                _ if carry == 0 => break,
                // A borrow can run the whole length, and this spares it a million long divisions.
                -1 => (-1, BASE - 1),
                _ => (sum.div_euclid(BASE.into()), sum.rem_euclid(BASE.into()) as u8),
            };
        }
        self
    }

    /// How far it is from this gallery to another's.
    pub fn distance_to(&self, other: &Self) -> Distance {
        let rightward = difference(other, self);
        // Half of an odd ring is the middle digit, over and over.
        let is_shorter =
            rightward.iter().rev().find(|&&digit| digit != BASE / 2).is_none_or(|&digit| digit < BASE / 2);
        let digits = if is_shorter { rightward } else { difference(self, other) };
        let len = digits.iter().rposition(|&digit| digit > 0).map_or(0, |top| top + 1);
        let dropped = len.saturating_sub(FEW_DIGITS);
        let top = digits[dropped..len]
            .iter()
            .rfold(0, |number, &digit| number * u64::from(BASE) + u64::from(digit));
        let logarithm = (top as f64).log10() + dropped as f64 * f64::from(BASE).log10();
        let about = Galleries::About { leading: 10_f64.powf(logarithm.fract()), power: logarithm as u64 };
        Distance {
            rightward: is_shorter,
            galleries: if dropped == 0 { Galleries::Exactly(top) } else { about },
        }
    }
}

/// One gallery's number less another's, round the ring.
fn difference(from: &Location, less: &Location) -> Vec<u8> {
    let mut borrow = 0;
    let digits = from.0[1..].iter().zip(&less.0[1..]).map(|(&digit, &less)| {
        let owed = less + borrow;
        borrow = u8::from(digit < owed);
        digit + borrow * BASE - owed
    });
    digits.collect()
}

/// The digits as printable ASCII, greatest first, in lines of 80. A space is nought.
impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rchunks(LINE).try_for_each(|line| {
            line.iter().rev().try_for_each(|digit| out.write_char(char::from(digit + b' ')))?;
            out.write_char('\n')
        })
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Location(..{:?})", self.place())
    }
}

/// Text that is not a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLocation {
    /// It has a character that is not a digit.
    #[error("a location is all printable ASCII, and this has {0:?}")]
    Character(char),
    /// It has this many digits.
    #[error("a location has {LENGTH} characters, counting spaces at the ends of lines, and this has {0}")]
    Length(usize),
}

impl FromStr for Location {
    type Err = BadLocation;

    fn from_str(text: &str) -> Result<Self, BadLocation> {
        let digit = |character| match character {
            ' '..='~' => Ok(character as u8 - b' '),
            _ => Err(BadLocation::Character(character)),
        };
        let digits = text.chars().rev().filter(|character| !matches!(character, '\r' | '\n')).map(digit);
        let digits = digits.collect::<Result<Vec<_>, _>>()?;
        if digits.len() == LENGTH { Ok(Self(digits)) } else { Err(BadLocation::Length(digits.len())) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walking_is_measured_truly_even_across_the_join_of_the_ring() {
        for (from, steps) in [(0, 0_i64), (3, -8), (-2, 9_030), (0, 400_000_000_000_000_000)] {
            let start = Location::first().along(from);
            let wanted =
                Distance { rightward: steps >= 0, galleries: Galleries::Exactly(steps.unsigned_abs()) };
            assert_eq!(start.distance_to(&start.clone().along(steps)), wanted);
        }
    }

    #[test]
    fn a_vast_distance_has_its_true_size() {
        let mut far = Location::first();
        far.0[LENGTH - 1] = BASE - 2;
        // 2 x 95^1311998, to the left.
        let Distance { rightward: false, galleries: Galleries::About { leading, power } } =
            Location::first().distance_to(&far)
        else {
            panic!("the short way is to the left");
        };
        assert_eq!((format!("{leading:.4}"), power), ("5.1966".to_owned(), 2_594_769));
    }

    #[test]
    fn a_location_is_written_and_read_back() {
        let location = Location::first().along(-96).at((3, 7)).unwrap();
        let text = location.to_string();
        assert!(text.ends_with("~~}~L\n") && text.lines().all(|line| line.len() == LINE));
        assert_eq!((text.parse(), location.place()), (Ok(location), (3, 7)));
        assert_eq!(text[1..].parse::<Location>(), Err(BadLocation::Length(LENGTH - 1)));
        assert_eq!(Location::first().at((6, 1)), None);
    }
}
