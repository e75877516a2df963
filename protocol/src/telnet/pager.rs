//! Holding back the part of a reply that would scroll off the screen.

/// However small a window says it is, a screenful is at least this many lines.
const FEWEST_LINES: usize = 4;

/// What is shown under each screenful. It fits the narrowest window, and reads well aloud.
pub(super) const MORE: &[u8] = b"More? Enter or q > ";

/// The rest of a reply, ready for the wire.
pub(super) struct Held {
    pub text: Vec<u8>,
    /// The reply's own prompt, for when the text is done.
    pub prompt: Vec<u8>,
    /// The height of the window.
    pub rows: u16,
}

/// What a line typed at [`MORE`] asks for.
pub(super) enum Wish {
    More,
    Stop,
    /// It is a command, and the rest is not wanted.
    Play,
}

impl Wish {
    pub fn of(line: &str) -> Self {
        match line.trim().trim_end_matches('.').to_ascii_lowercase().as_str() {
            "" | "more" | "y" | "yes" => Self::More,
            "q" | "no" | "stop" => Self::Stop,
            _ => Self::Play,
        }
    }
}

/// How many bytes of `text` fill a window of `rows`, leaving one for the prompt.
pub(super) fn screenful(text: &[u8], rows: u16) -> usize {
    let lines = usize::from(rows).saturating_sub(1).max(FEWEST_LINES);
    text.split_inclusive(|&byte| byte == b'\n').take(lines).map(<[u8]>::len).sum()
}
