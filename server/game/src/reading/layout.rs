//! A page of a book as blocks, for one reader's window.

use endpaper_protocol::text::{Align, Block, Line, Paragraph, Rgb, Role, Span, Table};
use endpaper_protocol::window::{Charset, Window};
use endpaper_world::World;
use endpaper_world::books::{self, Book, Face, Format, Page, Part, Run, Spelling};

use super::{english, pictures};
use crate::Player;
use crate::messages;

/// The narrowest page that has its index in two columns.
const TWO_COLUMNS: u16 = 60;

/// Page `number` of a book as anyone would see it in `window`, English and all.
pub fn printed_page(world: &World, book: &Book, number: u16, window: &Window) -> Option<Vec<Block>> {
    page(world, None, book, number, window)
}

/// A book's title and author in letters that `window` can show.
pub fn printed_title(world: &World, book: &Book, window: &Window) -> (String, String) {
    match book.scroll {
        Some(scroll) => english::scroll_title(world, scroll),
        None => (book.title(format(window).spelling), book.author(format(window).spelling)),
    }
}

pub(super) fn format(window: &Window) -> Format {
    let native = window.charset == Charset::Utf8 && !window.spoken;
    Format {
        spelling: if native { Spelling::Native } else { Spelling::Ascii },
        columns: window.page_columns(),
    }
}

/// The same, for a `player` whose own story some of the English may mention.
pub(super) fn page(
    world: &World,
    player: Option<&Player>,
    book: &Book,
    number: u16,
    window: &Window,
) -> Option<Vec<Block>> {
    let mut page = book.page(number, format(window))?;
    if let Some(scroll) = book.scroll {
        page.head = Some(english::scroll_title(world, scroll).0);
    }
    Some(Compositor { world, player, book, window }.set(page))
}

/// Sets the pages of one book for one reader.
pub(super) struct Compositor<'a> {
    pub world: &'a World,
    pub player: Option<&'a Player>,
    pub book: &'a Book,
    pub window: &'a Window,
}

impl Compositor<'_> {
    pub fn set(&self, page: Page) -> Vec<Block> {
        let mut blocks = Vec::with_capacity(page.parts.len() + 6);
        if let Some(head) = page.head.filter(|_| !self.window.spoken) {
            let [head, folio] =
                [head, page.number.to_string()].map(|text| vec![Span::new(Role::Faint, text)]);
            // The folio is on the outer edge.
            let (left, right) = if page.number.is_multiple_of(2) { (folio, head) } else { (head, folio) };
            blocks.extend([Block::Spread { left, right, leader: false }, Block::Gap]);
        }
        for part in page.parts {
            self.part(part, page.number, &mut blocks);
        }
        if let Some(word) = page.catchword.filter(|_| !self.window.spoken) {
            blocks.push(aligned(Align::Right, vec![Span::new(Role::Faint, word)]));
        }
        if !page.notes.is_empty() {
            let rule = if self.window.spoken {
                messages::fill("reading.footnotes", 0, &[])
            } else {
                vec![Span::new(Role::Faint, "─".repeat(12))]
            };
            blocks.push(Block::line(rule));
        }
        let note =
            |note| Paragraph { spans: vec![Span::new(Role::Faint, note)], indent: 2, ..Paragraph::default() };
        blocks.extend(page.notes.into_iter().map(note).map(Block::Paragraph));
        blocks
    }

    fn part(&self, part: Part, number: u16, blocks: &mut Vec<Block>) {
        let block = match part {
            Part::Text(text) => Block::Paragraph(Paragraph {
                spans: text.runs.into_iter().map(|run| self.span(run)).collect(),
                align: align(text.align),
                first_indent: text.indents.0,
                indent: text.indents.1,
                measure: text.measure,
            }),
            Part::Gap => Block::Gap,
            Part::Rule => Block::Rule,
            Part::Ornament(_) if self.window.spoken => return,
            Part::Ornament(flower) => {
                aligned(Align::Centre, vec![self.span(Run { face: Face::Rubric, text: flower.into() })])
            }
            Part::Leader(left, right) => {
                Block::Spread { left: vec![self.span(left)], right: vec![self.span(right)], leader: true }
            }
            Part::Contents(name, first) => {
                Block::Spread { left: vec![Span::plain(name)], right: vec![page_link(first)], leader: true }
            }
            Part::Index(entries) => return self.index(entries, blocks),
            Part::Table(table) => self.table(table),
            Part::Plate(plate) => match pictures::plate(&plate, self.window) {
                Some(picture) => Block::Picture(picture),
                None => return,
            },
            Part::Drawing(drawing) => Block::Picture(pictures::drawing(&drawing, self.book.rubric)),
            Part::English(piece) => {
                return blocks.extend(english::wording(
                    self.world,
                    self.player,
                    self.window,
                    self.book,
                    piece,
                ));
            }
            Part::ScrollText => {
                return blocks.extend(crate::progress::scroll_page(self.world, self.book, number));
            }
        };
        blocks.push(block);
    }

    fn span(&self, run: Run) -> Span {
        let role = match run.face {
            Face::Roman | Face::Rubric => Role::Plain,
            Face::Italic => Role::Emphasis,
            Face::Bold => Role::Title,
            Face::Faint => Role::Faint,
        };
        // A screen reader would say every # of a blacked-out word.
        let text = if self.window.spoken && run.text.contains('#') { unblotted(&run.text) } else { run.text };
        Span { colour: (run.face == Face::Rubric).then_some(rgb(self.book.rubric)), ..Span::new(role, text) }
    }

    fn table(&self, table: books::Table) -> Block {
        let row = |row: Vec<Run>| row.into_iter().map(|run| vec![self.span(run)]).collect::<Vec<_>>();
        Block::Table(Table {
            columns: table.columns.into_iter().map(align).collect(),
            head: row(table.head),
            rows: table.rows.into_iter().map(row).collect(),
            foot: row(table.foot),
        })
    }

    fn index(&self, entries: Vec<(String, Vec<u16>)>, blocks: &mut Vec<Block>) {
        let entry = |(name, pages): (String, Vec<u16>)| {
            let pages = pages.into_iter().flat_map(|page| [Span::new(Role::Faint, ", "), page_link(page)]);
            std::iter::once(Span::plain(name)).chain(pages).collect::<Line>()
        };
        let mut left: Vec<_> = entries.into_iter().map(entry).collect();
        if self.window.spoken || format(self.window).columns < TWO_COLUMNS {
            let hanging = |spans| Block::Paragraph(Paragraph { spans, indent: 4, ..Paragraph::default() });
            return blocks.extend(left.into_iter().map(hanging));
        }
        let mut right = left.split_off(left.len().div_ceil(2)).into_iter();
        let rows = left.into_iter().map(|left| vec![left, right.next().unwrap_or_default()]).collect();
        blocks.push(Block::Table(Table { columns: vec![Align::Left; 2], rows, ..Table::default() }));
    }
}

/// Text with each run of blacked-out words put into words.
fn unblotted(text: &str) -> String {
    let words: Vec<_> = text.split(' ').collect();
    let runs = words.chunk_by(|one, next| one.contains('#') == next.contains('#')).map(|run| {
        match run[0].contains('#') {
            true => messages::plain(&messages::fill("reading.blotted", 0, &[("count", &run.len())])),
            false => run.join(" "),
        }
    });
    runs.collect::<Vec<_>>().join(" ")
}

fn page_link(page: u16) -> Span {
    Span::new(Role::Faint, page.to_string()).sending(format!("page {page}"))
}

fn align(align: books::Align) -> Align {
    match align {
        books::Align::Left => Align::Left,
        books::Align::Centre => Align::Centre,
        books::Align::Right => Align::Right,
    }
}

pub(super) fn aligned(align: Align, spans: Line) -> Block {
    Block::Paragraph(Paragraph { spans, align, ..Paragraph::default() })
}

pub(super) fn rgb([red, green, blue]: [u8; 3]) -> Rgb {
    Rgb(red, green, blue)
}
