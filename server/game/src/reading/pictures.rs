//! Plates, diagrams and rows of spines as pictures, in whatever colours the reader has, or in words.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use endpaper_protocol::render::SIXTEEN;
use endpaper_protocol::text::{Cell, Picture, Rgb};
use endpaper_protocol::window::{Charset, Colours, Window};
use endpaper_world::books::{Book, Drawing, Face, Figure, Motif, Plate};

use super::layout::rgb;
use crate::content::File;
use crate::messages::{Template, number_in_words, plain};

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];
const ASCII_SHADES: &[u8] = b" .:-=+*%#@";
/// Staves, frames and grids: a grey that shows on any ground.
const FAINT: Rgb = Rgb(128, 128, 128);
const LABEL: Rgb = Rgb(240, 232, 208);

static SPOKEN: LazyLock<BTreeMap<Motif, Vec<Template>>> = LazyLock::new(|| {
    let parse = |form: String| {
        Template::parse(&form).unwrap_or_else(|fault| panic!("content/figures.toml: {form}: {fault}"))
    };
    let forms: BTreeMap<Motif, Vec<String>> = File::open("figures.toml").parse();
    forms.into_iter().map(|(motif, forms)| (motif, forms.into_iter().map(parse).collect())).collect()
});

/// A figure in words. A motif with several forms has one for each count, and the last for all higher counts.
fn spoken(figure: &Figure, colours: &str) -> String {
    let forms = &SPOKEN[&figure.motif];
    let Some(form) = forms.get(figure.count as usize).or(forms.last()) else { return String::new() };
    let (count, list, text) =
        (number_in_words(figure.count.into()), figure.words.join(", "), figure.words.join(" "));
    plain(&form.fill(&[("count", &count), ("colours", &colours), ("list", &list), ("text", &text)]))
}

/// A plate, unless it is mere decoration and the page is being read aloud.
pub(super) fn plate(plate: &Plate, window: &Window) -> Option<Picture> {
    let figures = std::iter::once(&plate.figure).chain(&plate.visitor);
    let spoken = figures.map(|figure| spoken(figure, &plate.palette.name)).collect::<Vec<_>>().join(" ");
    if window.spoken && spoken.is_empty() {
        return None;
    }
    let palette = plate.palette;
    let mut inks = [(None, 0); 256];
    for tone in 1..=255 {
        let ink = match window.colours {
            Colours::None => None,
            Colours::Sixteen => Some(SIXTEEN[usize::from(palette.ansi(tone))]),
            Colours::Palette => Some(rgb(deepened(palette.rgb(tone)))),
            Colours::True => Some(rgb(palette.rgb(tone))),
        };
        inks[usize::from(tone)] = (ink, usize::from(palette.weight(tone)));
    }
    let width = usize::from(plate.width);
    let mut cells = Vec::with_capacity(plate.tones.len() / 2);
    for rows in plate.tones.chunks_exact(width * 2) {
        let pixels = rows[..width].iter().zip(&rows[width..]);
        cells.extend(
            pixels.map(|(&top, &bottom)| cell(inks[usize::from(top)], inks[usize::from(bottom)], window)),
        );
    }
    for label in &plate.labels {
        let row = &mut cells[usize::from(label.row) * width..][..width];
        // A label is printed on a slip of pale paper, so that it reads over land and sea alike.
        let (ink, ground) = (inks[1].0.map(|_| SIXTEEN[0]), inks[1].0.map(|_| LABEL));
        for (cell, glyph) in row.iter_mut().skip(label.column.into()).zip(label.text.chars()) {
            let shown = if glyph == '*' { '●' } else { glyph };
            *cell = Cell { ink, ground, ..Cell::new(shown, ascii(glyph)) };
        }
    }
    Some(Picture { width: plate.width, cells, centred: true, spoken })
}

/// The 256 colours have no dark ones but grey and a few that are pure, so a dark colour is made purer to keep its hue.
fn deepened(colour: [u8; 3]) -> [u8; 3] {
    let [least, most] =
        [colour.iter().min(), colour.iter().max()].map(|part| part.map_or(0, |&part| u16::from(part)));
    if !(56..120).contains(&most) || least * 2 > most {
        return colour;
    }
    colour.map(|part| if u16::from(part) * 4 > most * 3 { 95 } else { 0 })
}

/// Two pixels, each with its ink and its weight, as one cell.
fn cell(top: (Option<Rgb>, usize), bottom: (Option<Rgb>, usize), window: &Window) -> Cell {
    let weight = (top.1 + bottom.1) / 2;
    let mono = match top.1 as isize - bottom.1 as isize {
        130.. => '▀',
        ..=-130 => '▄',
        _ => SHADES[weight * SHADES.len() / 256],
    };
    let plain = Cell {
        glyph: mono,
        mono,
        ascii: ASCII_SHADES[weight * ASCII_SHADES.len() / 256],
        ink: None,
        ground: None,
    };
    match (top.0, bottom.0) {
        (None, None) => plain,
        // Without half blocks, the stronger pixel has the whole cell.
        _ if window.charset != Charset::Utf8 => {
            Cell { ascii: b' ', ground: if top.1 > bottom.1 { top.0 } else { bottom.0 }, ..plain }
        }
        (None, ink) => Cell { glyph: '▄', ink, ..plain },
        // A space is fewer bytes than a half block, and shows no seam where lines are spaced out.
        (ink, ground) if ink == ground => Cell { glyph: ' ', ground, ..plain },
        (ink, ground) => Cell { glyph: '▀', ink, ground, ..plain },
    }
}

pub(super) fn drawing(drawing: &Drawing, rubric: [u8; 3]) -> Picture {
    let cell = |&(glyph, face): &(char, Face)| {
        let ink = match face {
            Face::Rubric => Some(rgb(rubric)),
            Face::Faint => Some(FAINT),
            _ => None,
        };
        Cell { ink, ..Cell::new(glyph, ascii(glyph)) }
    };
    let cells = drawing.cells.iter().map(cell).collect();
    Picture { width: drawing.width, cells, centred: true, spoken: spoken(&drawing.figure, "") }
}

fn ascii(glyph: char) -> u8 {
    if glyph.is_ascii() { glyph as u8 } else { b'?' }
}

/// A row of books as it looks from the room, for windows with colour. Fat books are wider.
pub(super) fn spines(books: &[Book], window: &Window) -> Option<Picture> {
    const ROWS: usize = 4;
    if window.spoken || window.colours < Colours::Palette || window.charset != Charset::Utf8 {
        return None;
    }
    let fattest = (usize::from(window.columns.min(80)) / books.len().max(1)).clamp(1, 3) as u16;
    let mut columns = Vec::new();
    for book in books {
        let (thick, colour) = ((1 + book.pages / 250).min(fattest), book.binding.rgb);
        // The volumes of a set have the same binding, and so the same height and bands.
        let look = usize::from(colour[0]) + book.binding.material.len();
        for across in 0..thick {
            let shade = if across + 1 == thick && thick > 1 { 70 } else { 100 };
            let pixel = |row: usize| match row {
                _ if row < look % 3 => None,
                _ if row == look % 3 + 1 && look % 4 > 0 || row == ROWS * 2 - 2 && look % 2 == 0 => {
                    Some([214, 184, 110])
                }
                _ => Some(colour),
            };
            let ink =
                |row| (pixel(row).map(|ink| rgb(ink.map(|part| (u16::from(part) * shade / 100) as u8))), 0);
            columns
                .push(std::array::from_fn::<_, ROWS, _>(|row| cell(ink(row * 2), ink(row * 2 + 1), window)));
        }
    }
    let cells = (0..ROWS).flat_map(|row| columns.iter().map(move |column| column[row])).collect();
    Some(Picture { width: columns.len() as u16, cells, centred: false, spoken: String::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_motif_but_a_headpiece_can_be_said_at_any_count() {
        for (&motif, count) in Motif::ALL.iter().flat_map(|motif| [0, 1, 2, 40].map(|count| (motif, count))) {
            let said = spoken(&Figure { motif, count, words: vec!["Aru".into()] }, "red");
            assert_eq!(said.is_empty(), motif == Motif::Frieze, "{motif:?}");
        }
    }
}
