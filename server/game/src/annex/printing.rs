//! Text into the Annex's alphabet, and its pages onto a reader's window.

use std::ops::Range;

use endpaper_protocol::render;
use endpaper_protocol::text::{Block, Cell, Picture, Rgb, Role, Span};
use endpaper_protocol::window::{Charset, Colours, Window};
use endpaper_world::annex::{LINE, PAGE, Volume};

use crate::messages::{fill, plain};

const NOISE: Rgb = Rgb(128, 128, 128);
/// Black on yellow, as if gone over with a marker.
const MARKER: (Rgb, Rgb) = (render::SIXTEEN[0], render::SIXTEEN[11]);

fn typewriter() -> Window {
    Window { columns: LINE as u16, charset: Charset::Ascii, colours: Colours::None, ..Window::default() }
}

/// `text` in the 95 printable ASCII characters. Others are transliterated, or failing that named by code point.
pub fn in_annex_alphabet(text: &str) -> String {
    let mut spelt = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            ' '..='~' => spelt.push(character),
            // An accent that is stored apart from its letter goes, as one that is stored with it does.
            '\u{300}'..='\u{36f}' if !spelt.is_empty() => {}
            _ if character.is_whitespace() => spelt.push(' '),
            _ => {
                match render::to_string(&[Span::plain(character.to_string()).into()], &typewriter()).trim() {
                    "" | "?" => spelt += &format!("U+{:04X}", u32::from(character)),
                    plain => spelt += plain,
                }
            }
        }
    }
    spelt
}

/// Pages of blocks as one run of characters, with spaces in place of the ends of lines and pages.
pub(super) fn typed_out(pages: &[Vec<Block>]) -> String {
    let mut text = String::new();
    for page in pages {
        render::to_string(page, &typewriter()).lines().for_each(|line| text += &format!("{line:LINE$}"));
        text += &" ".repeat(text.len().next_multiple_of(PAGE) - text.len());
    }
    text
}

/// Page `number` of a volume, with the characters that are `marked` (counted through the whole volume) picked out.
///
/// A window too narrow for a line gets each line in halves or quarters.
pub(super) fn annex_page(
    volume: &Volume,
    number: usize,
    marked: Range<usize>,
    window: &Window,
) -> Vec<Block> {
    let Some(text) = volume.page(number) else { return Vec::new() };
    let first = (number - 1) * PAGE;
    let marked =
        marked.start.clamp(first, first + PAGE) - first..marked.end.clamp(first, first + PAGE) - first;
    let is_noise = text.bytes().filter(|&byte| byte == b' ').count() < PAGE / 10;
    if text.trim().is_empty() {
        return vec![Block::line(fill("annex.page.blank", 0, &[]))];
    }
    if !is_noise && (window.spoken || usize::from(window.columns) < LINE) {
        return reflowed(text);
    }
    let width =
        [LINE, LINE / 2].into_iter().find(|&width| width <= window.columns.into()).unwrap_or(LINE / 4);
    // A page that is written from the top ends where its writing does.
    let shown =
        if text[..LINE].trim().is_empty() { PAGE } else { text.trim_end().len().next_multiple_of(LINE) };
    let cells = text[..shown].bytes().enumerate().map(|(at, byte)| {
        let (ink, ground) = match marked.contains(&at) {
            _ if !is_noise || marked.is_empty() => (None, None),
            true => (Some(MARKER.0), Some(MARKER.1)),
            false => (Some(NOISE), None),
        };
        Cell { ink, ground, ..Cell::new(byte.into(), byte) }
    });
    let key = if marked.is_empty() { "annex.page.noise" } else { "annex.page.marked" };
    let slots: [(_, &dyn crate::messages::Slot); 3] =
        [("begins", &&text[..12]), ("line", &(marked.start / LINE + 1)), ("text", &&text[marked.clone()])];
    vec![Block::Picture(Picture {
        width: width as u16,
        cells: cells.collect(),
        centred: true,
        spoken: plain(&fill(key, 0, &slots)),
    })]
}

/// A page that has words on it, as paragraphs that wrap. A blank line or an indent begins each.
fn reflowed(text: &str) -> Vec<Block> {
    let lines: Vec<_> = (0..PAGE).step_by(LINE).map(|start| &text[start..start + LINE]).collect();
    let paragraphs = lines.chunk_by(|_, next| !next.starts_with(' '));
    let words = paragraphs.map(|lines| lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" "));
    let blocks = words
        .filter(|words| !words.is_empty())
        .flat_map(|words| [Block::Gap, Span::new(Role::Written, words).into()]);
    blocks.skip(1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_outside_the_alphabet_is_transliterated_or_named() {
        assert_eq!(in_annex_alphabet("Zo\u{eb}\tsaid \u{201c}\u{434}\u{430}\u{201d}?"), "Zoe said \"da\"?");
        assert_eq!(in_annex_alphabet("Zoe\u{308}"), "Zoe");
        assert_eq!(in_annex_alphabet("\u{7}\u{f0000}"), "U+0007U+F0000");
    }
}
