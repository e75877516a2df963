//! What a picture shows, as facts from which the game can say it aloud.

use serde::Deserialize;

macro_rules! motifs {
    ($($motif:ident),* $(,)?) => {
        /// The subject of a picture.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs)]
        pub enum Motif {
            $($motif),*
        }

        impl Motif {
            /// Every motif.
            pub const ALL: &[Self] = &[$(Self::$motif),*];
        }
    };
}

motifs! {
    // Plates.
    Rosette, Emblem, Frieze, Carpet, Tartan, Tiles, Swatches, Marbling, Automaton, Crystal, Window, Sigil,
    Map, Landscape, Arcade, Planet, Moons, Portrait, Moth, Beetle, Fish, Medusa, Plant, Visitor,
    // Drawings.
    Staves, Maze, Pedigree, Stars, Board, Graph, Square, Plan,
    // Text that has gone wrong.
    Shaft, Hole, Stair, Fading, Falling,
}

/// The facts of one picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Its subject.
    pub motif: Motif,
    /// How many it has of whatever that motif counts: petals, towers, moons.
    pub count: u32,
    /// The words in it, in reading order.
    pub words: Vec<String>,
}

impl Motif {
    pub(super) fn counting(self, count: u32) -> Figure {
        Figure { motif: self, count, words: Vec::new() }
    }
}
