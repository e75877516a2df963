//! What a reader's client can show.

use serde::{Deserialize, Serialize};

/// The characters a client can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Charset {
    /// Seven-bit ASCII.
    Ascii,
    /// ISO 8859-1.
    Latin1,
    /// All of Unicode.
    Utf8,
}

/// The colours a client can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colours {
    /// No escape sequences at all.
    None,
    /// The 16 ANSI colours.
    Sixteen,
    /// The xterm palette of 256.
    Palette,
    /// 24-bit colour.
    True,
}

/// A reader's window, as detected and then overridden by their settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Width in cells.
    pub columns: u16,
    /// Height in lines.
    pub rows: u16,
    /// The characters it draws.
    pub charset: Charset,
    /// The colours it draws.
    pub colours: Colours,
    /// It is read aloud, so pictures and layouts take their spoken forms.
    pub spoken: bool,
    /// It has asked for `Room.Map`, and draws it beside the text.
    pub map: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            columns: 80,
            rows: 24,
            charset: Charset::Utf8,
            colours: Colours::Sixteen,
            spoken: false,
            map: false,
        }
    }
}

/// A player's saved overrides of what was detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overrides {
    /// Width in cells.
    pub columns: Option<u16>,
    /// Height in lines.
    pub rows: Option<u16>,
    /// The characters to use.
    pub charset: Option<Charset>,
    /// The colours to use.
    pub colours: Option<Colours>,
    /// Whether to use spoken forms.
    pub spoken: Option<bool>,
}

impl Window {
    /// The narrowest window that text is laid out for.
    pub const NARROWEST: u16 = 20;

    /// The cells on each side of the text of a page.
    pub fn page_margin(&self) -> u16 {
        match self.columns {
            ..32 => 0,
            32..60 => 1,
            _ => 3,
        }
    }

    /// The cells in a line of a page: 38 in a window of 40, and 72 at most.
    pub fn page_columns(&self) -> u16 {
        (self.columns.max(Self::NARROWEST) - 2 * self.page_margin()).min(72)
    }

    /// This window as the player has asked for it.
    pub fn with(self, overrides: &Overrides) -> Self {
        Self {
            columns: overrides.columns.unwrap_or(self.columns),
            rows: overrides.rows.unwrap_or(self.rows),
            charset: overrides.charset.unwrap_or(self.charset),
            colours: overrides.colours.unwrap_or(self.colours),
            spoken: overrides.spoken.unwrap_or(self.spoken),
            map: self.map,
        }
    }
}
