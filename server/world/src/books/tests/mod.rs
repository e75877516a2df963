//! Books read from cover to cover, and checked against themselves.

mod collections;
mod genres;
mod languages;
mod pages;
mod wrongs;

use std::sync::LazyLock;

use super::*;
use crate::{Address, Building, Place, World};

static WORLD: LazyLock<World> = LazyLock::new(|| World::new("books"));

const NATIVE: Format = Format { spelling: Spelling::Native, columns: 72 };
const ASCII: Format = Format { spelling: Spelling::Ascii, columns: 38 };

/// An aisle of a Warehouse, which has books of every genre and language.
static AISLE: LazyLock<Place> = LazyLock::new(|| {
    let floor = WORLD.warehouse_node(Building::from_index(0)).floor();
    WORLD.place(&Address::Warehouse(floor, 1)).unwrap()
});

/// The books whose works are `wanted`. Telling that much needs no language, so it is quick.
fn books_where(wanted: impl Fn(Genre, Option<Wrong>) -> bool) -> impl Iterator<Item = Book> {
    let seed = WORLD.seed();
    let calls = AISLE.call_numbers().filter(move |call| {
        let genre = shelving::Work::at(&seed, AISLE.shelf(call.shelf).unwrap(), call).genre;
        let going = wrong::Going::draw(&seed.derive("book", call), genre, WORLD.pages_in(call));
        wanted(genre, going.map(|going| going.wrong))
    });
    calls.map(|call| WORLD.book_in(&AISLE, call.shelf, call.book).unwrap())
}

/// Books of a genre that do not go wrong.
fn sound(genre: Genre) -> impl Iterator<Item = Book> {
    books_where(move |other, wrong| other == genre && wrong.is_none())
}

fn body(book: &Book, format: Format) -> impl Iterator<Item = Page> {
    book.outline
        .body
        .clone()
        .filter(|&page| !book.holds_english(page))
        .map(move |page| book.page(page, format).unwrap())
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|glyph: char| !glyph.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Everything written on a page.
fn all_text(page: &Page) -> String {
    let mut texts: Vec<_> = page.head.iter().chain(&page.notes).chain(&page.catchword).cloned().collect();
    texts.push(page.prose());
    for part in &page.parts {
        match part {
            Part::Ornament(flower) => texts.push((*flower).to_owned()),
            Part::Leader(left, right) => texts.extend([left.text.clone(), right.text.clone()]),
            Part::Contents(name, _) => texts.push(name.clone()),
            Part::Index(entries) => texts.extend(entries.iter().map(|(name, _)| name.clone())),
            Part::Table(table) => {
                let cells = table.rows.iter().chain([&table.head, &table.foot]).flatten();
                texts.extend(cells.map(|cell| cell.text.clone()));
            }
            Part::Plate(plate) => texts.extend(plate.figure.words.iter().cloned()),
            _ => {}
        }
    }
    texts.join(" ")
}
