//! The blocks that a reply is made of.

use super::{Line, Picture, Span};

/// Where text sits in its measure or column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Flush left.
    #[default]
    Left,
    /// Centred.
    Centre,
    /// Flush right.
    Right,
}

/// Text that wraps. Margins shrink in a narrow window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// The text.
    pub spans: Line,
    /// Its alignment.
    pub align: Align,
    /// Cells before the first line.
    pub first_indent: u8,
    /// Cells before each later line.
    pub indent: u8,
    /// The widest it may be, as a column centred in the space it has.
    pub measure: Option<u8>,
}

/// Rows and columns. Cells wrap when the window is too narrow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Each column's alignment.
    pub columns: Vec<Align>,
    /// Column headings, or none.
    pub head: Vec<Line>,
    /// The body.
    pub rows: Vec<Vec<Line>>,
    /// A closing row such as totals, under a rule, or none.
    pub foot: Vec<Line>,
}

/// One piece of a reply. Each starts on a new line, with no space between unless a `Gap` asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// The top of a place. The address is never broken across lines unless it is wider than the window.
    Heading {
        /// The place's name.
        title: String,
        /// Its address.
        address: String,
    },
    /// Wrapped text.
    Paragraph(Paragraph),
    /// An empty line.
    Gap,
    /// A horizontal rule.
    Rule,
    /// A line with two ends, such as a running head or an entry in a contents page.
    Spread {
        /// Flush left.
        left: Line,
        /// Flush right.
        right: Line,
        /// Whether dots lead from one to the other.
        leader: bool,
    },
    /// A table.
    Table(Table),
    /// A plate, diagram or map.
    Picture(Picture),
    /// A page of a book, set apart from the game's own words.
    Page(Vec<Block>),
    /// A layout or distortion that makes sense only to the eye, and what is said in its place.
    Either {
        /// For the eye.
        seen: Vec<Block>,
        /// For a screen reader.
        spoken: Vec<Block>,
    },
}

impl Block {
    /// A flush-left paragraph.
    pub fn line(spans: Line) -> Self {
        Self::Paragraph(Paragraph { spans, ..Paragraph::default() })
    }
}

impl From<Span> for Block {
    fn from(span: Span) -> Self {
        Self::line(vec![span])
    }
}
