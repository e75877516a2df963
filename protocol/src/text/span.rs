//! A run of text with one meaning.

use std::borrow::Cow;

/// A true colour. Renderers bring it down to what the client has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// What a span is. Each renderer decides how that looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Ordinary prose.
    #[default]
    Plain,
    /// A title or heading.
    Title,
    /// An address or call number.
    Address,
    /// A way out.
    Exit,
    /// Something that can be taken, opened or read.
    Thing,
    /// Words that the player can type.
    Command,
    /// Italics.
    Emphasis,
    /// Asides, running heads and footnotes.
    Faint,
    /// English that somebody wrote or printed: notes, Clues and Lore.
    Written,
    /// A need or a danger.
    Warning,
    /// A shadow, or something happening at the edge of sight.
    Presence,
    /// An End Book's address as the end nears, from 1 (far) to 4 (here).
    Swelling(u8),
}

/// A run of text. It is only ever text: renderers make control codes and markup inert.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The words. A newline in them breaks the line.
    pub text: Cow<'static, str>,
    /// What they are.
    pub role: Role,
    /// An ink of their own, for rubrics and the like.
    pub colour: Option<Rgb>,
    /// The command that tapping them sends.
    pub command: Option<Cow<'static, str>>,
}

/// Spans that are read as one.
pub type Line = Vec<Span>;

impl Span {
    /// `text` in a role.
    pub fn new(role: Role, text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), role, colour: None, command: None }
    }

    /// Ordinary prose.
    pub fn plain(text: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Role::Plain, text)
    }

    /// The same span, sending `command` when tapped.
    pub fn sending(self, command: impl Into<Cow<'static, str>>) -> Self {
        Self { command: Some(command.into()), ..self }
    }
}
