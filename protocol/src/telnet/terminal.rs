//! Working out what a client can show from its size, its terminal types, MTTS and CHARSET.

use crate::window::{Charset, Colours, Window};

/// Longer lines are hard to read, so a wider window is used only if the player sets it.
const WIDEST_UNASKED: u16 = 120;
const MOST_TYPES: u8 = 4;

/// The charsets we speak, best first, by their names in the IANA registry.
pub(super) const CHARSETS: [(&str, Charset); 3] =
    [("UTF-8", Charset::Utf8), ("ISO-8859-1", Charset::Latin1), ("US-ASCII", Charset::Ascii)];

/// What a word in a terminal's name says about its colours. The first that is found decides.
const NAMED_COLOURS: [(&[&str], Colours); 3] = [
    (&["TRUECOLOR", "DIRECT", "MUDLET", "KITTY", "GHOSTTY", "ALACRITTY", "WEZTERM", "FOOT"], Colours::True),
    (&["DUMB", "UNKNOWN", "MONO", "VT52"], Colours::None),
    (&["256COLOR", "XTERM", "PUTTY", "MUSHCLIENT"], Colours::Palette),
];

/// First names of clients that cannot show UTF-8. `ANSI` is what Windows telnet calls itself.
const ASCII_ONLY: [&str; 7] = ["TINYFUGUE", "ANSI", "DUMB", "VT52", "VT100", "ZMUD", "CMUD"];

mod mtts {
    pub const ANSI: u32 = 1;
    pub const UTF8: u32 = 4;
    pub const PALETTE: u32 = 8;
    pub const SCREEN_READER: u32 = 64;
    pub const TRUE_COLOUR: u32 = 256;
}

#[derive(Default)]
pub(super) struct Terminal {
    window: Window,
    /// What CHARSET settled on, which outranks anything that a name suggests.
    pub agreed: Option<Charset>,
    last_type: String,
    types_heard: u8,
    has_mtts: bool,
}

impl Terminal {
    pub fn window(&self) -> Window {
        Window { charset: self.agreed.unwrap_or(self.window.charset), ..self.window }
    }

    /// A zero means that the client does not know.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        let usual = Window::default();
        self.window.columns =
            if columns == 0 { usual.columns } else { columns.clamp(Window::NARROWEST, WIDEST_UNASKED) };
        self.window.rows = if rows == 0 { usual.rows } else { rows };
    }

    /// The client will take none of our charsets, so unless MTTS says otherwise only ASCII is safe.
    pub fn refuse_charsets(&mut self) {
        if !self.has_mtts {
            self.window.charset = Charset::Ascii;
        }
    }

    /// Learns from one terminal type, and says whether to ask for another.
    pub fn hear_type(&mut self, name: &[u8]) -> bool {
        // RFC 1091 allows a name 40 characters.
        let name = String::from_utf8_lossy(&name[..name.len().min(40)]).to_ascii_uppercase();
        if let Some(bits) = name.strip_prefix("MTTS ").and_then(|bits| bits.trim().parse().ok()) {
            self.hear_mtts(bits);
            return false;
        }
        let named = NAMED_COLOURS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word)));
        let is_first = self.types_heard == 0;
        if let Some(&(_, colours)) = named {
            self.window.colours = if is_first { colours } else { colours.max(self.window.colours) };
        }
        if is_first && ASCII_ONLY.contains(&name.as_str()) {
            self.window.charset = Charset::Ascii;
        }
        // Windows telnet turns into each terminal that it names, and the later ones are worse.
        let is_last = name == self.last_type || is_first && name == "ANSI";
        self.last_type = name;
        self.types_heard = self.types_heard.saturating_add(1);
        !is_last && self.types_heard < MOST_TYPES
    }

    fn hear_mtts(&mut self, bits: u32) {
        let depths = [
            (mtts::TRUE_COLOUR, Colours::True),
            (mtts::PALETTE, Colours::Palette),
            (mtts::ANSI, Colours::Sixteen),
        ];
        self.window.colours =
            depths.iter().find(|(bit, _)| bits & bit != 0).map_or(Colours::None, |depth| depth.1);
        self.window.charset = if bits & mtts::UTF8 != 0 { Charset::Utf8 } else { Charset::Ascii };
        self.window.spoken = bits & mtts::SCREEN_READER != 0;
        self.has_mtts = true;
    }
}

/// The charset that a client means by `name`, however it spells it.
pub(super) fn charset_named(name: &[u8]) -> Option<Charset> {
    let letters: Vec<u8> = name.iter().filter(|byte| byte.is_ascii_alphanumeric()).copied().collect();
    match &letters.to_ascii_uppercase()[..] {
        b"UTF8" => Some(Charset::Utf8),
        b"ISO88591" | b"LATIN1" | b"WINDOWS1252" | b"CP1252" => Some(Charset::Latin1),
        b"USASCII" | b"ASCII" => Some(Charset::Ascii),
        _ => None,
    }
}
