//! Pictures as JSON: rows of runs, each run in one pair of colours.

use serde::Serialize;

use super::spans::{Hex, Inert};
use crate::gmcp::Package;
use crate::render::inert;
use crate::text::{Cell, Picture};

#[derive(Serialize)]
pub(super) struct Drawn<'a> {
    width: u16,
    centred: bool,
    spoken: Inert<'a>,
    rows: Vec<Vec<Stroke>>,
}

#[derive(Serialize)]
struct Stroke {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    ink: Option<Hex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<Hex>,
}

impl<'a> From<&'a Picture> for Drawn<'a> {
    fn from(picture: &'a Picture) -> Self {
        let rows = picture.cells.chunks(usize::from(picture.width.max(1))).map(strokes).collect();
        Self { width: picture.width, centred: picture.centred, spoken: Inert(&picture.spoken), rows }
    }
}

fn strokes(row: &[Cell]) -> Vec<Stroke> {
    row.chunk_by(|a, b| (a.ink, a.ground) == (b.ink, b.ground))
        .map(|run| Stroke {
            text: inert(&run.iter().map(|cell| cell.glyph).collect::<String>()).into_owned(),
            ink: run[0].ink.map(Hex),
            ground: run[0].ground.map(Hex),
        })
        .collect()
}

/// What a symbol on a map stands for.
#[derive(Serialize)]
pub struct Symbol {
    /// As it is drawn.
    pub symbol: char,
    /// In a word or two.
    pub meaning: String,
}

/// A place on a map.
#[derive(Serialize)]
pub struct Spot {
    /// Its cell's column, from 0.
    pub x: usize,
    /// Its cell's row, from 0.
    pub y: usize,
    /// Its address.
    pub address: String,
    /// What to send when it is tapped.
    pub command: String,
}

/// `Room.Map`: what the player has seen around them, for a client whose window has `map` set.
pub fn map_package(picture: &Picture, title: &str, legend: &[Symbol], places: &[Spot]) -> Package {
    #[derive(Serialize)]
    struct Map<'a> {
        #[serde(flatten)]
        picture: Drawn<'a>,
        title: Inert<'a>,
        legend: &'a [Symbol],
        places: &'a [Spot],
    }
    Package::new("Room.Map", &Map { picture: picture.into(), title: Inert(title), legend, places })
}
