//! The Annex: every possible book of 410 pages of printable ASCII, each shelved exactly once.
//!
//! A book is 1,312,000 digits in base 95, and so is a [`Location`]. A keyed permutation takes each to the other,
//! so the catalogue finds a text by writing a book round it and asking where that book is.

mod cipher;
mod location;

use std::ops::Range;

pub use location::{BadLocation, Distance, Galleries, Location, SHELVES, VOLUMES_ON_A_SHELF};

use self::cipher::{BASE, Cipher, scaled};
use crate::World;
use crate::chance::Seed;

/// Characters in a line.
pub const LINE: usize = 80;
/// Characters on a page of 40 lines.
pub const PAGE: usize = LINE * 40;
/// Pages in a volume.
pub const PAGES: usize = 410;
/// Characters in a volume, and digits in a location.
pub const LENGTH: usize = PAGE * PAGES;

/// One Library's Annex.
#[derive(Clone, Copy, Debug)]
pub struct Annex(Seed);

impl World {
    /// The Annex behind this Library's Heart.
    pub fn annex(&self) -> Annex {
        Annex(self.seed().derive("annex", ()))
    }
}

/// What is round a text in the volume that is found for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// Noise, up to its edges.
    Noise,
    /// A blank page. The other pages are noise.
    Alone,
    /// Nothing: it begins the volume, and the rest is blank.
    Nothing,
}

/// Text that no volume can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unshelvable {
    /// It has a character outside the alphabet.
    #[error("{0:?} is not one of the 95 printable ASCII characters")]
    Character(char),
    /// It has this many characters.
    #[error("the text has {0} characters, and a volume holds {LENGTH}")]
    Length(usize),
}

/// Where the catalogue says that a text is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The volume.
    pub location: Location,
    /// Which of its characters are the text, counted from 0.
    pub at: Range<usize>,
}

/// The characters of one book.
#[derive(Clone, PartialEq, Eq)]
pub struct Volume(String);

impl Volume {
    /// All of it, with no line breaks.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// Page `number`, counted from 1, with no line breaks.
    pub fn page(&self, number: usize) -> Option<&str> {
        (1..=PAGES).contains(&number).then(|| &self.0[(number - 1) * PAGE..][..PAGE])
    }
}

impl Annex {
    /// The book that stands at a location.
    pub fn volume(&self, location: Location) -> Volume {
        let mut digits = location.0;
        Cipher::new(self.0, BASE).forward(&mut digits);
        digits.iter_mut().for_each(|digit| *digit += b' ');
        Volume(String::from_utf8(digits).expect("95 places after a space is still ASCII"))
    }

    /// Where a book stands.
    pub fn locate(&self, volume: Volume) -> Location {
        let mut digits = volume.0.into_bytes();
        digits.iter_mut().for_each(|digit| *digit -= b' ');
        self.locate_digits(digits)
    }

    fn locate_digits(&self, mut digits: Vec<u8>) -> Location {
        Cipher::new(self.0, BASE).inverse(&mut digits);
        Location(digits)
    }

    /// One of the volumes that hold `text`: always the same one for the same text and company.
    pub fn find(&self, text: &str, company: Company) -> Result<Found, Unshelvable> {
        if let Some(stranger) = text.chars().find(|character| !(' '..='~').contains(character)) {
            return Err(Unshelvable::Character(stranger));
        }
        if text.len() > LENGTH {
            return Err(Unshelvable::Length(text.len()));
        }
        let mut dice = self.0.dice("catalogue", (text, company as u8));
        let (pages, lines) = (text.len().div_ceil(PAGE).max(1), text.len().div_ceil(LINE).max(1));
        let first_page = dice.index(PAGES - pages + 1) * PAGE;
        // A text is kept to as few pages and lines as it can have.
        let (spare_lines, spare_cells) = (pages * PAGE / LINE - lines, lines * LINE - text.len());
        let start = match company {
            Company::Noise => first_page + dice.index(spare_lines + 1) * LINE + dice.index(spare_cells + 1),
            Company::Alone => {
                first_page + spare_lines / 2 * LINE + if lines == 1 { spare_cells / 2 } else { 0 }
            }
            Company::Nothing => 0,
        };
        let mut digits = vec![0; LENGTH];
        if company != Company::Nothing {
            cipher::with_noise(&mut digits, &mut dice, |digit, noise| *digit = scaled(noise, BASE));
        }
        if company == Company::Alone {
            digits[first_page..][..pages * PAGE].fill(0);
        }
        let at = start..start + text.len();
        digits[at.clone()].iter_mut().zip(text.bytes()).for_each(|(digit, byte)| *digit = byte - b' ');
        Ok(Found { location: self.locate_digits(digits), at })
    }

    /// A short name for what a slip asks for, by which its gallery has an address. It is never 0.
    pub fn mark(&self, text: &str, company: Company) -> u32 {
        (self.0.hash("mark", (text, company as u8)) as u32).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_really_in_the_volume_that_is_found() {
        let annex = World::new("annex").annex();
        let long = "The 14 bus. ".repeat(400);
        for (text, company) in
            [("~ Len, the milk ~", Company::Noise), ("Len", Company::Alone), (&long, Company::Noise)]
        {
            let Found { location, at } = annex.find(text, company).unwrap();
            let volume = annex.volume(location);
            assert_eq!(&volume.text()[at.clone()], text);
            assert_eq!(volume.page(at.start / PAGE + 1).unwrap().trim() == text, company == Company::Alone);
        }
        assert_eq!(annex.find("caf\u{e9}", Company::Noise), Err(Unshelvable::Character('\u{e9}')));
        assert_eq!(annex.find(&"a".repeat(LENGTH + 1), Company::Alone), Err(Unshelvable::Length(LENGTH + 1)));
    }

    /// A saved slip holds only its text, so where that text is shelved is part of the save format.
    #[test]
    fn a_slip_names_the_same_volume_in_every_release() {
        let world = World::new("annex");
        let shelved = [Company::Noise, Company::Alone].map(|company| {
            let Found { location, at } = world.annex().find("Len", company).unwrap();
            let digits: String = location.0.iter().map(|digit| char::from(b' ' + digit)).collect();
            (world.seed().hash("test", digits.as_str()), at.start)
        });
        assert_eq!(shelved, [(16421665559784279782, 592823), (3470465363900513321, 167958)]);
    }

    #[test]
    fn one_digit_of_a_location_changes_every_page() {
        let annex = World::new("annex").annex();
        let here = annex.volume(Location::first());
        for digit in [0, LENGTH - 1] {
            let mut location = Location::first();
            location.0[digit] = 1;
            let there = annex.volume(location.clone());
            for page in 1..=PAGES {
                let pairs = here.page(page).unwrap().bytes().zip(there.page(page).unwrap().bytes());
                // By chance, one character in 95 is the same: about 34 on a page.
                assert!(pairs.filter(|(one, other)| one == other).count() < 80, "page {page}");
            }
            assert!(annex.locate(there) == location);
        }
        assert!(World::new("another").annex().volume(Location::first()) != here);
    }
}
