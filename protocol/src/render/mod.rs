//! Styled text laid out for a terminal: in ANSI colour, plain, or in the forms that are read aloud.
//!
//! Spans are made safe for the charset, then wrapped by visible cells, and only then given escapes.

mod canvas;
mod colour;
mod glyphs;
mod layout;
mod speech;
mod table;
mod wrap;

pub use colour::SIXTEEN;
pub use glyphs::cells;
pub(crate) use glyphs::inert;

use crate::text::{Block, Span};
use crate::window::Window;
use canvas::Canvas;

/// `blocks` as `window` shows them, each line ending in `\n`.
pub fn to_string(blocks: &[Block], window: &Window) -> String {
    let mut out = Vec::new();
    write(blocks, window, b"\n", &mut out);
    String::from_utf8(out).expect("only whole characters are written")
}

/// Appends `blocks` to `out` in UTF-8, using only the characters of the window's charset.
pub fn write(blocks: &[Block], window: &Window, newline: &'static [u8], out: &mut Vec<u8>) {
    let mut canvas = Canvas::new(window, newline, out);
    if window.spoken {
        canvas.speak(blocks);
    } else {
        canvas.lay_out(blocks, canvas.whole_width());
    }
}

/// Appends a prompt as [`write()`] would, but leaves the cursor on its last line.
pub fn write_prompt(spans: &[Span], window: &Window, newline: &'static [u8], out: &mut Vec<u8>) {
    Canvas::new(window, newline, out).prompt(spans);
}
