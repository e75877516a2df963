//! What a page is made of.

use super::{Drawing, English, Plate};

/// Which letters a page is set in. The words are the same in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// The language's own script.
    Native,
    /// Plain Latin letters, for clients without the script and for reading aloud.
    Ascii,
}

/// What a page is set for. It changes letters and the size of pictures, never what the page says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The letters to use.
    pub spelling: Spelling,
    /// The cells that a picture may fill.
    pub columns: u16,
}

/// A face of type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Face {
    #[default]
    Roman,
    Italic,
    Bold,
    /// Small or pale.
    Faint,
    /// In the book's second ink.
    Rubric,
}

/// Words in one face.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Run {
    pub face: Face,
    pub text: String,
}

impl Face {
    pub(super) fn of(self, text: impl Into<String>) -> Run {
        Run { face: self, text: text.into() }
    }
}

/// Where text sits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// Text that wraps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// The words.
    pub runs: Vec<Run>,
    /// Where they sit.
    pub align: Align,
    /// Cells before the first line, and before the others.
    pub indents: (u8, u8),
    /// The width of the centred column that it is set in, if not the page's.
    pub measure: Option<u8>,
}

/// Rows and columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// How each column sits.
    pub columns: Vec<Align>,
    /// Headings, or none.
    pub head: Vec<Run>,
    /// The body.
    pub rows: Vec<Vec<Run>>,
    /// Totals, or none.
    pub foot: Vec<Run>,
}

/// One piece of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Words.
    Text(Text),
    /// An empty line.
    Gap,
    /// A line across the page.
    Rule,
    /// A printer's flower, centred.
    Ornament(&'static str),
    /// A line with dots that lead from one end to the other.
    Leader(Run, Run),
    /// A line of the contents: a chapter's name and its first page.
    Contents(String, u16),
    /// Lines of the index: a name and the pages that mention it.
    Index(Vec<(String, Vec<u16>)>),
    /// A table.
    Table(Table),
    /// A picture in colour.
    Plate(Plate),
    /// A picture in lines and letters.
    Drawing(Drawing),
    /// English, whose words the game supplies.
    English(English),
    /// The ordinary text of a Scroll, which the game supplies.
    ScrollText,
}

/// One page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// Counted from 1.
    pub number: u16,
    /// The running head. Display pages and the first pages of chapters have none.
    pub head: Option<String>,
    /// From top to bottom.
    pub parts: Vec<Part>,
    /// Footnotes, each beginning with its mark.
    pub notes: Vec<String>,
    /// The next page's first word, in books that print it at the foot.
    pub catchword: Option<String>,
}

impl Page {
    pub(super) fn add(&mut self, part: Part) {
        self.parts.push(part);
    }

    /// An empty line, unless there is one already or nothing above it.
    pub(super) fn gap(&mut self) {
        if self.parts.last().is_some_and(|last| *last != Part::Gap) {
            self.add(Part::Gap);
        }
    }

    pub(super) fn set(&mut self, indents: (u8, u8), runs: impl Into<Vec<Run>>) {
        self.add(Part::Text(Text { runs: runs.into(), indents, ..Text::default() }));
    }

    pub(super) fn aligned(&mut self, align: Align, runs: impl Into<Vec<Run>>) {
        self.add(Part::Text(Text { runs: runs.into(), align, ..Text::default() }));
    }

    pub(super) fn centre(&mut self, face: Face, text: impl Into<String>) {
        self.aligned(Align::Centre, [face.of(text)]);
    }

    /// A centred line with space above and below.
    pub(super) fn heading(&mut self, face: Face, text: impl Into<String>) {
        self.gap();
        self.centre(face, text);
        self.gap();
    }

    /// Lines of verse as one block in the middle of the page. An empty line parts two stanzas.
    pub(super) fn verse(&mut self, face: Face, lines: Vec<(u8, String)>) {
        let widest = lines.iter().map(|(indent, line)| usize::from(*indent) + line.chars().count()).max();
        let measure = widest.map(|widest| widest.min(200) as u8 + 1);
        for (indent, line) in lines {
            self.add(if line.is_empty() {
                Part::Gap
            } else {
                Part::Text(Text {
                    runs: vec![face.of(line)],
                    align: Align::Left,
                    indents: (indent, 6),
                    measure,
                })
            });
        }
    }

    /// The words of its paragraphs, run together.
    pub fn prose(&self) -> String {
        let texts = self.parts.iter().filter_map(|part| match part {
            Part::Text(text) => Some(text.runs.iter().map(|run| run.text.as_str()).collect::<String>()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }
}
