//! The outside of a book.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::chance::Dice;
use crate::content;

static BINDINGS: LazyLock<Bindings> = LazyLock::new(|| content::load!("books/bindings.toml"));

#[derive(Deserialize)]
struct Bindings {
    colours: Vec<Colour>,
    materials: Vec<String>,
    wear: Vec<String>,
}

#[derive(Deserialize)]
struct Colour {
    name: String,
    rgb: [u8; 3],
}

/// What a book is bound in: "oxblood calf, rubbed at the corners".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// "oxblood".
    pub colour: &'static str,
    /// That colour.
    pub rgb: [u8; 3],
    /// "calf".
    pub material: &'static str,
    /// "rubbed at the corners".
    pub wear: &'static str,
}

impl Binding {
    /// The volumes of a `set` are bound alike, and each `copy` has worn in its own way.
    pub(super) fn new(set: &mut Dice, copy: u64) -> Self {
        let colour = set.pick(&BINDINGS.colours);
        Self {
            colour: &colour.name,
            rgb: colour.rgb,
            material: set.pick(&BINDINGS.materials).as_str(),
            wear: &BINDINGS.wear[(copy % BINDINGS.wear.len() as u64) as usize],
        }
    }
}
