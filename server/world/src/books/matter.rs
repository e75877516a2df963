//! The pages round the text (title, frontispiece, contents, index, colophon, endpaper) and the heads of the rest.

use super::kinds::{self, Genre};
use super::language::{Case, Class, Mark};
use super::outline::CONTENTS;
use super::pen::{Habit, Measure, Pen};
use super::plates::{self, Size};
use super::{Align, Book, Face, Format, Motif, Page, Part};

/// Sets a page that is outside the body.
pub(super) fn set(pen: &mut Pen, page: &mut Page) {
    match pen.page {
        1 => title_page(pen, page),
        2 => frontispiece(pen, page),
        CONTENTS => contents(pen, page),
        4 => preliminary(pen, page),
        last if last == pen.book.pages => page.add(plates::paint(pen, Motif::Marbling, Size::Full).into()),
        number if pen.book.outline.index.contains(&number) => index(pen, page),
        _ => colophon(pen, page),
    }
}

/// Gives a page of the body its running head, or the heading of the chapter that it opens.
pub(super) fn head(pen: &mut Pen, page: &mut Page) {
    if !pen.opens_chapter() {
        let on_the_left = pen.page.is_multiple_of(2);
        page.head.get_or_insert_with(|| match on_the_left {
            true => pen.book.pen_for_title(pen.format.spelling).title_in(Case::Upper),
            false => chapter_title(pen, pen.chapter.number),
        });
        return;
    }
    let mut top = Page::default();
    if pen.habit(Habit::Headpieces, 3) > 0 {
        top.parts.extend([plates::paint(pen, Motif::Frieze, Size::Band).into(), Part::Gap]);
    }
    top.centre(
        Face::Rubric,
        format!("{} {}", stock(pen, Stock::Chapter), pen.ordinal(pen.chapter.number.into())),
    );
    top.centre(Face::Bold, chapter_title(pen, pen.chapter.number));
    top.gap();
    page.head = None;
    page.parts.splice(..0, top.parts);
}

fn chapter_title(pen: &Pen, number: u16) -> String {
    match pen.book.genre {
        Genre::Dictionary => kinds::guide_words(pen, pen.book.outline.chapter(number).pages),
        _ => pen.aside("chapter title", number.into()).title(),
    }
}

/// Words that are the same in every book of a language.
#[derive(Clone, Copy)]
enum Stock {
    Chapter,
    Contents,
    Index,
    Finis,
}

fn stock(pen: &Pen, word: Stock) -> String {
    pen.spell(&pen.language.word(Class::Noun, 200 + word as u32, 0), Case::Upper)
}

/// The town, the printer and the year, which the title page and the colophon agree on.
fn imprint(pen: &Pen) -> String {
    let mut printer = Pen::keyed(pen.book, pen.book.style, pen.format.spelling);
    let year = pen.number(2000 + pen.habit(Habit::Epoch, 7000));
    format!("{}: {}, {year}", printer.stranger(), printer.full_name())
}

fn title_page(pen: &mut Pen, page: &mut Page) {
    let title = pen.book.pen_for_title(pen.format.spelling).title_in(Case::Upper);
    page.add(plates::paint(pen, Motif::Frieze, Size::Band).into());
    page.gap();
    page.centre(Face::Rubric, title);
    page.centre(Face::Italic, pen.remark(Case::Lower));
    if let Some(volume) = pen.book.work.volume {
        page.centre(Face::Roman, pen.ordinal(volume.into()));
    }
    page.heading(Face::Bold, pen.book.author(pen.format.spelling));
    page.add(plates::paint(pen, Motif::Emblem, Size::Device).into());
    page.heading(Face::Faint, imprint(pen));
}

/// A kiosk's poster: its author, a picture, and a word of praise for each of the `books`.
pub(super) fn poster(books: &[Book], format: Format) -> Page {
    let mut page = Page::default();
    let Some(first) = books.first() else { return page };
    let mut pen = Pen::on_page(first, 0, format);
    let motif = pen.dice.pick(&[Motif::Portrait, Motif::Landscape, Motif::Rosette, Motif::Planet]);
    page.add(plates::paint(&mut pen, motif, Size::Inset).into());
    page.heading(Face::Rubric, first.author(format.spelling));
    for book in books {
        let praise =
            format!("  {}{}{}", pen.mark(Mark::Open), pen.phrase(Case::Capital), pen.mark(Mark::Close));
        page.aligned(Align::Centre, [Face::Bold.of(book.title(format.spelling)), Face::Italic.of(praise)]);
    }
    page.heading(Face::Faint, pen.utterance());
    page.parts.pop();
    page
}

fn frontispiece(pen: &mut Pen, page: &mut Page) {
    let motif = pen.dice.pick(pen.book.genre.frontispieces());
    page.add(plates::paint(pen, motif, Size::Full).into());
    let caption = if motif == Motif::Portrait { pen.book.author(pen.format.spelling) } else { pen.title() };
    page.heading(Face::Italic, caption);
}

fn contents(pen: &mut Pen, page: &mut Page) {
    page.heading(Face::Rubric, stock(pen, Stock::Contents));
    let ordinals: Vec<_> =
        pen.book.chapters().map(|chapter| pen.ordinal(chapter.number.into()) + ".").collect();
    let widest = ordinals.iter().map(|ordinal| ordinal.chars().count()).max().unwrap_or(0);
    for (chapter, ordinal) in pen.book.chapters().zip(ordinals) {
        page.add(Part::Contents(
            format!("{ordinal:widest$} {}", chapter_title(pen, chapter.number)),
            *chapter.pages.start(),
        ));
    }
    if let Some(first) = pen.book.index_page() {
        page.parts.extend([Part::Gap, Part::Contents(stock(pen, Stock::Index), first)]);
    }
    page.parts.extend([Part::Gap, pen.ornament()]);
}

/// The page before the text: an alphabet, a cast, or a dedication and an epigraph.
fn preliminary(pen: &mut Pen, page: &mut Page) {
    match pen.book.genre {
        Genre::Dictionary | Genre::Grammar => kinds::alphabet(pen, page),
        Genre::Play => kinds::cast(pen, page),
        _ => {
            page.parts.extend([Part::Gap, Part::Gap]);
            page.centre(Face::Rubric, pen.full_name());
            page.centre(Face::Italic, pen.remark(Case::Lower));
            page.parts.extend([Part::Gap, pen.ornament(), Part::Gap]);
            let measure = pen.dice.pick(&Measure::ALL);
            page.verse(Face::Italic, pen.stanza(measure));
            page.gap();
            page.aligned(Align::Right, [Face::Faint.of(format!("{}, {}", pen.full_name(), pen.title()))]);
        }
    }
}

fn index(pen: &mut Pen, page: &mut Page) {
    let (book, outline) = (pen.book, &pen.book.outline);
    if book.index_page() == Some(pen.page) {
        page.heading(Face::Rubric, stock(pen, Stock::Index));
    } else {
        page.head = Some(stock(pen, Stock::Index));
    }
    let entries = outline.names_on(pen.page).filter_map(|name| {
        let word = pen.language.headword(name, outline.names())?;
        let mut pages = outline.pages_naming(name);
        pages.retain(|&page| !book.holds_english(page) && book.grip(page) == 0);
        (!pages.is_empty()).then(|| (pen.spell(&word, Case::Capital), pages))
    });
    page.add(Part::Index(entries.collect()));
}

/// The printer's last word, in lines that taper to a point.
fn colophon(pen: &mut Pen, page: &mut Page) {
    page.heading(Face::Rubric, stock(pen, Stock::Finis));
    let text = pen.prose(170);
    let mut words = text.split(' ').peekable();
    let mut count = (2 * text.split(' ').count()).isqrt();
    while words.peek().is_some() {
        page.centre(Face::Roman, words.by_ref().take(count.max(1)).collect::<Vec<_>>().join(" "));
        count = count.saturating_sub(1);
    }
    page.parts.extend([Part::Gap, pen.ornament()]);
    page.heading(Face::Faint, imprint(pen));
}
