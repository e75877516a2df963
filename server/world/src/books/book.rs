//! One book: what can be told from its outside, and any page of its inside.

use std::sync::Arc;

use super::outline::{CONTENTS, Outline};
use super::pen::Pen;
use super::shelving::Work;
use super::wrong::Going;
use super::{
    Binding, Chapter, Format, Genre, Insert, Language, Page, Part, RoomPlan, Scroll, Spelling, Wrong, matter,
};
use crate::chance::Seed;
use crate::{CallNumber, Place, Shelf, ShelfKind, World};

/// Second inks. Most printers used red.
const RUBRICS: [[u8; 3]; 6] =
    [[204, 68, 56], [204, 68, 56], [196, 84, 48], [70, 128, 204], [184, 134, 40], [56, 148, 116]];

/// A book, taken down from its shelf. It is small, and cheap to take down again.
pub struct Book {
    /// Where it is shelved.
    pub call: CallNumber,
    /// What sort of book it is.
    pub genre: Genre,
    /// How many pages it has.
    pub pages: u16,
    /// Its outside.
    pub binding: Binding,
    /// The colour of its second ink.
    pub rubric: [u8; 3],
    /// Its language, unless it is a Scroll: those are in English.
    pub language: Arc<Language>,
    /// The English in it, in page order.
    pub inserts: Vec<Insert>,
    /// Which Scroll it is, if it is one.
    pub scroll: Option<Scroll>,
    pub(super) seed: Seed,
    pub(super) work: Work,
    /// Keys the habits of its printer and its author, which last the whole work.
    pub(super) style: u64,
    pub(super) outline: Outline,
    pub(super) going: Option<Going>,
    pub(super) room: RoomPlan,
}

impl Book {
    pub(super) fn new(world: &World, place: &Place, shelf: &Shelf, call: CallNumber) -> Self {
        let library = world.seed();
        let mut work = Work::at(&library, shelf, &call);
        let scroll = match shelf.kind {
            ShelfKind::Scrolls(building) => Some(Scroll { building, number: call.book }),
            _ => None,
        };
        let (seed, pages) = match scroll {
            Some(scroll) => {
                work.genre = Genre::Scroll;
                work.seed = library.derive("scroll", (scroll.building.index(), scroll.number));
                (work.seed, world.pages_in_scroll(scroll))
            }
            None => (library.derive("book", call), world.pages_in(&call)),
        };
        let mut printer = work.seed.dice("printer", ());
        Self {
            call,
            genre: work.genre,
            pages,
            binding: Binding::new(&mut printer, seed.hash("wear", ())),
            rubric: *printer.pick(&RUBRICS),
            language: world.language(work.language),
            inserts: world.inserts(&call, scroll),
            scroll,
            seed,
            style: printer.next_u64(),
            outline: Outline::new(&seed, pages, work.genre.is_indexed()),
            going: Going::draw(&seed, work.genre, pages),
            room: RoomPlan::of(place, call.shelf),
            work,
        }
    }

    /// Its title, with its volume if it is one of a set.
    pub fn title(&self, spelling: Spelling) -> String {
        let title = self.pen_for_title(spelling).title();
        match self.work.volume {
            Some(volume) => format!("{title}, {}", self.language.ordinal(volume.into(), spelling)),
            None => title,
        }
    }

    /// Who wrote it.
    pub fn author(&self, spelling: Spelling) -> String {
        Pen::keyed(self, self.work.author.into(), spelling).full_name()
    }

    /// How it goes wrong, if it does.
    pub fn wrong(&self) -> Option<Wrong> {
        self.going.map(|going| going.wrong)
    }

    /// How far gone a page is, from 0 to 100.
    pub fn grip(&self, page: u16) -> u32 {
        let sound = !self.outline.body.contains(&page) || self.holds_english(page);
        self.going.filter(|_| !sound).map_or(0, |going| going.grip(page, self.outline.body.end))
    }

    /// The page that its contents are on. A Scroll has no contents, chapters or index.
    pub fn contents_page(&self) -> Option<u16> {
        self.scroll.is_none().then_some(CONTENTS)
    }

    /// The first page of its index, if it has one.
    pub fn index_page(&self) -> Option<u16> {
        self.outline.index.clone().next()
    }

    /// Its chapters, in order.
    pub fn chapters(&self) -> impl ExactSizeIterator<Item = Chapter> {
        let count = if self.scroll.is_some() { 0 } else { self.outline.chapters };
        (1..count + 1).map(|number| self.outline.chapter(number))
    }

    /// Page `number`, counted from 1, if the book has it.
    pub fn page(&self, number: u16, format: Format) -> Option<Page> {
        if !(1..=self.pages).contains(&number) {
            return None;
        }
        let mut page = Page { number, parts: Vec::with_capacity(24), ..Page::default() };
        let english = self.inserts.iter().filter(|insert| insert.page == number);
        let english: Vec<_> = english.map(|insert| Part::English(insert.english)).collect();
        if self.scroll.is_some() {
            page.add(Part::ScrollText);
            for part in english {
                page.parts.extend([Part::Gap, part]);
            }
        } else if self.outline.body.contains(&number) {
            self.set_body(&mut page, english, format);
        } else {
            matter::set(&mut Pen::on_page(self, number, format), &mut page);
        }
        page.parts.pop_if(|last| *last == Part::Gap);
        Some(page)
    }

    fn set_body(&self, page: &mut Page, english: Vec<Part>, format: Format) {
        let mut pen = Pen::on_page(self, page.number, format);
        match self.wrong().filter(|_| pen.grip > 0) {
            Some(wrong) => wrong.set(&mut pen, page),
            None => self.genre.set(&mut pen, page),
        }
        if !english.is_empty() {
            make_room(page, english);
        }
        matter::head(&mut pen, page);
    }

    pub(super) fn holds_english(&self, page: u16) -> bool {
        self.inserts.iter().any(|insert| insert.page == page)
    }

    pub(super) fn pen_for_title(&self, spelling: Spelling) -> Pen<'_> {
        Pen::keyed(self, self.work.seed.hash("title", ()), spelling)
    }
}

/// Puts English in place of the middle of a page, keeping enough of the top and the foot to hold it.
fn make_room(page: &mut Page, english: Vec<Part>) {
    let weight = |part: &Part| match part {
        Part::Text(_) | Part::Leader(..) => 1,
        Part::Gap | Part::Rule | Part::Ornament(_) => 0,
        _ => 3,
    };
    // An End Page is a scene that turns out to be a page, so nothing else may be read first.
    if english.iter().any(|part| matches!(part, Part::English(super::English::EndPage(_)))) {
        page.parts.clear();
    }
    let mut kept = 0;
    let top = page.parts.iter().take_while(|part| {
        kept += weight(part);
        kept - weight(part) < 2
    });
    let top = top.count();
    let foot = page.parts.drain(top..).next_back().filter(|part| matches!(part, Part::Text(_)));
    for part in english.into_iter().chain(foot) {
        page.gap();
        page.add(part);
    }
    page.notes.clear();
}
