//! The inks that plates are printed in.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::content;

static PALETTES: LazyLock<Vec<Palette>> = LazyLock::new(|| {
    let file: BTreeMap<String, Vec<Palette>> = content::load!("books/palettes.toml");
    file.into_values().flatten().collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Suits {
    Pattern,
    Sky,
    Specimen,
    Plant,
    Chart,
}

/// A ramp of colours, from a plate's ground to its strongest figure.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// Its colours in words: "indigo and gold".
    pub name: String,
    suits: Suits,
    stops: Vec<u32>,
    sixteen: Vec<u8>,
}

impl Palette {
    pub(super) fn pick(suits: Suits, key: u32) -> &'static Self {
        let suited: Vec<_> = PALETTES.iter().filter(|palette| palette.suits == suits).collect();
        suited[key as usize % suited.len()]
    }

    /// The true colour of a tone from 1 to 255.
    pub fn rgb(&self, tone: u8) -> [u8; 3] {
        let along = usize::from(tone.saturating_sub(1)) * (self.stops.len() - 1);
        let (stop, past) = (along / 254, along % 254);
        let [from, to] =
            [stop, (stop + 1).min(self.stops.len() - 1)].map(|stop| self.stops[stop].to_be_bytes());
        [1, 2, 3]
            .map(|part| ((usize::from(from[part]) * (254 - past) + usize::from(to[part]) * past) / 254) as u8)
    }

    /// Which of the 16 ANSI colours stands for a tone.
    pub fn ansi(&self, tone: u8) -> u8 {
        // A faint glow in a sky is better lost than shown at full strength.
        let rounding = if self.suits == Suits::Sky { 60 } else { 127 };
        self.sixteen[(usize::from(tone.saturating_sub(1)) * (self.stops.len() - 1) + rounding) / 254]
    }

    /// How much ink a tone takes where there is only one, from 0 to 255. The ground takes none.
    pub fn weight(&self, tone: u8) -> u8 {
        match (self.suits, tone) {
            (Suits::Chart, ..96) => 0,
            (Suits::Chart, ..120) => 50,
            // An outline or a stem is a low tone, but must not be faint.
            (Suits::Specimen | Suits::Plant, 40..90) => 255,
            (Suits::Specimen | Suits::Plant, 90..) => [110, 150, 190, 70][usize::from(tone - 90) / 42],
            _ => tone,
        }
    }

    /// The darkest and the lightest of its stops, each from 0 to 1 along the ramp.
    pub(super) fn extremes(&self) -> [f32; 2] {
        let light = |&stop: &usize| self.stops[stop].to_be_bytes().map(u32::from).iter().sum::<u32>();
        let stops = || 0..self.stops.len();
        [stops().min_by_key(light), stops().max_by_key(light)]
            .map(|stop| stop.unwrap_or(0) as f32 / (self.stops.len() - 1) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_palette_runs_from_its_first_stop_to_its_last() {
        for palette in PALETTES.iter() {
            assert_eq!(
                palette.stops.len(),
                if palette.suits == Suits::Chart { 9 } else { 5 },
                "{}",
                palette.name
            );
            assert_eq!(palette.stops.len(), palette.sixteen.len(), "{}", palette.name);
            assert!(palette.sixteen.iter().all(|&colour| colour < 16), "{}", palette.name);
            assert_eq!(palette.rgb(1), palette.stops[0].to_be_bytes()[1..]);
            assert_eq!(palette.rgb(255), palette.stops.last().unwrap().to_be_bytes()[1..]);
        }
    }
}
