//! Blocks as JSON. Whatever is visible is under a key named `text`, and nothing else is.

use serde::Serialize;

use super::picture::Drawn;
use super::spans::{Inert, Runs, words};
use crate::text::{Align, Block, Line, Paragraph};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Shown<'a> {
    Heading {
        title: Text<'a>,
        address: Text<'a>,
    },
    Paragraph(Wrapped<'a>),
    /// A paragraph that stands in for a picture.
    #[serde(rename = "paragraph")]
    Said {
        spans: [Text<'a>; 1],
    },
    Gap,
    Rule,
    Spread {
        left: Runs<'a>,
        right: Runs<'a>,
        leader: bool,
    },
    Table {
        columns: Vec<&'static str>,
        head: Vec<Runs<'a>>,
        rows: Vec<Vec<Runs<'a>>>,
        foot: Vec<Runs<'a>>,
    },
    Picture(Drawn<'a>),
    Page {
        blocks: Vec<Shown<'a>>,
    },
    Either {
        blocks: Vec<Shown<'a>>,
        spoken: Spoken<'a>,
    },
}

#[derive(Serialize)]
pub(super) struct Text<'a> {
    text: Inert<'a>,
}

#[derive(Serialize)]
pub(super) struct Wrapped<'a> {
    spans: Runs<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    align: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    indent: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    measure: Option<u8>,
}

impl<'a> From<&'a Paragraph> for Wrapped<'a> {
    fn from(paragraph: &'a Paragraph) -> Self {
        let indent = [paragraph.first_indent, paragraph.indent];
        Self {
            spans: Runs(&paragraph.spans),
            align: (paragraph.align != Align::Left).then(|| side(paragraph.align)),
            indent: (indent != [0, 0]).then_some(indent),
            measure: paragraph.measure,
        }
    }
}

/// Blocks as the one string that a screen reader says.
pub(super) struct Spoken<'a>(&'a [Block]);

impl Serialize for Spoken<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Inert(&say(self.0)).serialize(serializer)
    }
}

pub(super) fn show(blocks: &[Block], aloud: bool) -> Vec<Shown<'_>> {
    let text = |text| Text { text: Inert(text) };
    let mut shown = Vec::with_capacity(blocks.len());
    for block in blocks {
        shown.push(match block {
            Block::Either { spoken, .. } if aloud => {
                shown.extend(show(spoken, aloud));
                continue;
            }
            Block::Picture(picture) if aloud => Shown::Said { spans: [text(&picture.spoken)] },
            Block::Heading { title, address } => {
                Shown::Heading { title: text(title), address: text(address) }
            }
            Block::Paragraph(paragraph) => Shown::Paragraph(paragraph.into()),
            Block::Gap => Shown::Gap,
            Block::Rule => Shown::Rule,
            Block::Spread { left, right, leader } => {
                Shown::Spread { left: Runs(left), right: Runs(right), leader: *leader }
            }
            Block::Table(table) => Shown::Table {
                columns: table.columns.iter().copied().map(side).collect(),
                head: Runs::each(&table.head),
                rows: table.rows.iter().map(|row| Runs::each(row)).collect(),
                foot: Runs::each(&table.foot),
            },
            Block::Picture(picture) => Shown::Picture(picture.into()),
            Block::Page(blocks) => Shown::Page { blocks: show(blocks, aloud) },
            Block::Either { seen, spoken } => {
                Shown::Either { blocks: show(seen, aloud), spoken: Spoken(spoken) }
            }
        });
    }
    shown
}

fn side(align: Align) -> &'static str {
    match align {
        Align::Left => "left",
        Align::Centre => "centre",
        Align::Right => "right",
    }
}

fn say(blocks: &[Block]) -> String {
    let row = |cells: &Vec<Line>| cells.iter().map(|cell| words(cell)).collect::<Vec<_>>().join(", ");
    let mut lines = Vec::new();
    for block in blocks {
        match block {
            Block::Heading { title, address } => lines.push(format!("{title}, {address}")),
            Block::Paragraph(paragraph) => lines.push(words(&paragraph.spans)),
            Block::Gap | Block::Rule => {}
            Block::Spread { left, right, .. } => lines.push(format!("{}, {}", words(left), words(right))),
            Block::Table(table) => {
                lines.extend([&table.head].into_iter().chain(&table.rows).chain([&table.foot]).map(row));
            }
            Block::Picture(picture) => lines.push(picture.spoken.clone()),
            Block::Page(inner) | Block::Either { spoken: inner, .. } => lines.push(say(inner)),
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
