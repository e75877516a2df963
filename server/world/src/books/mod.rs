//! Books: any page of any book on any shelf, made on demand and without the pages before it.
//!
//! [`World::book`](crate::World::book) takes a book down and [`Book::page`] sets a page of it. A page is made of
//! [`Part`]s, which the game turns into styled text. Nothing here is in English: a page that holds English names
//! it by an [`English`] id, and a picture says what it shows by a [`Figure`].

mod binding;
mod book;
mod drawings;
mod english;
mod figure;
mod kinds;
mod language;
mod matter;
mod outline;
mod page;
mod pen;
mod plates;
mod press;
mod scatter;
mod shelving;
mod wrong;

pub use binding::Binding;
pub use book::Book;
pub use drawings::{Drawing, RoomPlan};
pub use english::{English, Insert, Scroll, Slot};
pub use figure::{Figure, Motif};
pub use kinds::Genre;
pub use language::{Language, LanguageId};
pub use outline::Chapter;
pub use page::{Align, Face, Format, Page, Part, Run, Spelling, Table, Text};
pub use plates::{Label, Palette, Plate};
pub use press::NoSuchBook;
pub(crate) use press::Press;
pub use wrong::Wrong;

#[cfg(test)]
mod tests;
