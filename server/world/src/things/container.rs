//! Boxes, desks, folders and the like, which hold things and each other.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::chance::Dice;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    oddments: Vec<String>,
    kind: Vec<ContainerKind>,
}

static FILE: LazyLock<File> = LazyLock::new(|| crate::content::load!("things/containers.toml"));

/// A kind of container, as written in `content/things/containers.toml`.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContainerKind {
    /// Such as "tin".
    pub name: String,
    /// From 1 for an envelope to 5 for a desk. Those that are never heaped by chance have 0.
    pub size: u8,
    opening: Vec<String>,
    looks: BTreeMap<String, String>,
}

impl ContainerKind {
    pub(super) fn named(name: &str) -> &'static Self {
        FILE.kind.iter().find(|kind| kind.name == name).expect("the code names only kinds that are written")
    }

    /// A kind that `fits`, of those that are heaped.
    pub(super) fn draw(dice: &mut Dice, fits: impl Fn(u8) -> bool) -> Option<&'static Self> {
        dice.weighted(&FILE.kind, |kind| u32::from(kind.size > 0 && fits(kind.size)))
    }
}

/// One container in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Container {
    /// What it is.
    pub kind: &'static ContainerKind,
    /// The container that it is in, by its place in the list. That one always comes earlier.
    pub within: Option<usize>,
    /// Chooses its wording, and nothing else.
    pub(super) style: usize,
}

impl Container {
    fn look(&self) -> (&'static String, &'static String) {
        self.kind.looks.iter().nth(self.style % self.kind.looks.len()).expect("every kind has a look")
    }

    /// Such as "dented tin".
    pub fn name(&self) -> String {
        format!("{} {}", self.look().0, self.kind.name)
    }

    /// What it looks like from outside.
    pub fn description(&self) -> &'static str {
        self.look().1
    }

    /// What opening it is like.
    pub fn opening(&self) -> String {
        self.kind.opening[self.style % self.kind.opening.len()]
            .replace("{it}", &format!("the {}", self.name()))
    }

    /// What it holds if it holds nothing of use. Neighbours with different `numbers` differ.
    pub fn oddment(&self, number: usize) -> &'static str {
        &FILE.oddments[(self.style / 64 + number) % FILE.oddments.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_written_in_full() {
        assert!(FILE.oddments.len() >= 40);
        for kind in &FILE.kind {
            let at = format!("content/things/containers.toml: {}", kind.name);
            assert!(kind.opening.iter().all(|form| form.contains("{it}")), "{at} is not named as it opens");
            assert!(kind.looks.len() >= if kind.size == 0 { 1 } else { 6 }, "{at} has too few looks");
            assert!(kind.looks.iter().all(|(look, text)| !look.contains(' ') && text.ends_with('.')), "{at}");
        }
    }
}
