//! What is on which page: front matter, chapters and index, each found without counting from the start.

use std::ops::{Range, RangeInclusive};

use super::scatter::Scatter;
use crate::chance::{Permutation, Seed};

pub(super) const CONTENTS: u16 = 3;
const FIRST_OF_BODY: u16 = 5;
/// The colophon and the endpaper.
const LAST_LEAVES: u16 = 2;
const LONGEST_INDEX: u16 = 8;
const NAMES_ON_AN_INDEX_PAGE: u32 = 36;

/// Pages that are in the body of any book of this length, whatever its genre.
pub(super) fn surely_body(pages: u16) -> Range<u16> {
    FIRST_OF_BODY..pages - LAST_LEAVES - LONGEST_INDEX
}

/// One chapter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// Counted from 1.
    pub number: u16,
    /// Its first page to its last.
    pub pages: RangeInclusive<u16>,
}

pub(super) struct Outline {
    key: u64,
    pub chapters: u16,
    pub body: Range<u16>,
    pub index: Range<u16>,
    /// Each page of the body mentions one name in the index. This says which, and read backwards says where.
    mentions: Permutation,
}

impl Outline {
    pub fn new(seed: &Seed, pages: u16, indexed: bool) -> Self {
        let key = seed.hash("outline", ());
        let index_pages = if indexed { (1 + pages / 120).min(LONGEST_INDEX) } else { 0 };
        let body = FIRST_OF_BODY..pages + 1 - LAST_LEAVES - index_pages;
        Self {
            key,
            chapters: (6 + pages / 110 + (key % 5) as u16).min(18),
            index: body.end..body.end + index_pages,
            mentions: seed.permutation("mentions", (), body.len() as u64),
            body,
        }
    }

    /// Chapter `number`, which must exist.
    pub fn chapter(&self, number: u16) -> Chapter {
        Chapter { number, pages: self.start(number)..=self.start(number + 1) - 1 }
    }

    /// The chapter that a page of the body is in.
    pub fn chapter_at(&self, page: u16) -> Chapter {
        let even =
            (u32::from(page - self.body.start) * u32::from(self.chapters) / self.body.len() as u32) as u16;
        let number = (1..=(even + 2).min(self.chapters)).rfind(|&number| self.start(number) <= page);
        self.chapter(number.unwrap_or(1))
    }

    /// An even share of the body, put back by up to half a chapter.
    fn start(&self, number: u16) -> u16 {
        let (len, chapters) = (self.body.len() as u32, u32::from(self.chapters));
        let inner = number > 1 && number <= self.chapters;
        let late = if inner { Scatter::new(self.key, number.into()).below(len / chapters / 2) } else { 0 };
        self.body.start + (u32::from(number - 1) * len / chapters + late) as u16
    }

    /// How many names the index has.
    pub fn names(&self) -> u32 {
        self.index.len() as u32 * NAMES_ON_AN_INDEX_PAGE
    }

    /// The names on one page of the index.
    pub fn names_on(&self, page: u16) -> Range<u32> {
        let first = u32::from(page - self.index.start) * NAMES_ON_AN_INDEX_PAGE;
        first..first + NAMES_ON_AN_INDEX_PAGE
    }

    /// The name that a page of the body mentions, if the book has an index.
    pub fn name_at(&self, page: u16) -> Option<u32> {
        let place = self.mentions.forward(u64::from(page - self.body.start)) as u32;
        place.checked_rem(self.names())
    }

    /// The pages that mention a name, in order.
    pub fn pages_naming(&self, name: u32) -> Vec<u16> {
        let places = (u64::from(name)..self.body.len() as u64).step_by(self.names() as usize);
        let mut pages: Vec<_> =
            places.map(|place| self.body.start + self.mentions.inverse(place) as u16).collect();
        pages.sort_unstable();
        pages
    }
}
