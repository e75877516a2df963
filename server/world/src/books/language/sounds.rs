//! A language's sounds: which letters it has, and which may follow which.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::script::Script;
use super::word::Word;
use crate::books::scatter::Scatter;
use crate::content;

pub(super) static SOUNDS: LazyLock<SoundTable> = LazyLock::new(|| content::load!("books/sounds.toml"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Sound {
    Vowel,
    Stop,
    Fricative,
    Nasal,
    Liquid,
    Glide,
}

#[derive(Deserialize)]
pub(super) struct SoundTable {
    sounds: BTreeMap<Sound, BTreeMap<String, u32>>,
    pub manner: Vec<Manner>,
}

impl SoundTable {
    /// The sound that an ASCII spelling stands for, and how usual it is.
    pub fn of(&self, ascii: &str) -> (Sound, u32) {
        let find = |key: &str| self.sounds.iter().find_map(|(&sound, all)| Some((sound, *all.get(key)?)));
        let by_first_letter = || find(&ascii[..1]).map(|(sound, _)| (sound, 2));
        find(ascii).or_else(by_first_letter).unwrap_or_else(|| panic!("sounds.toml has no sound for {ascii}"))
    }
}

/// The shape of a family's words. `sounds.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manner {
    consonants: [u32; 2],
    vowels: [u32; 2],
    pub syllables: [u32; 2],
    vowel_first: u32,
    onset_cluster: u32,
    inner_cluster: u32,
    doubled: u32,
    diphthong: u32,
    pub closed: u32,
    pub suffixed: u32,
    pub prefixed: u32,
}

const SLOTS: usize = 64;

/// Letters in alphabetical order, each taking slots in proportion to its chance.
type Odds = [u8; SLOTS];

/// How far a syllable has got, which with the last letter settles what may come next.
#[derive(Clone, Copy)]
enum Stage {
    Start,
    /// After a word's first consonant.
    Onset,
    /// After two consonants: a vowel must follow.
    Cluster,
    Vowel,
    /// After two vowels: a consonant must follow.
    Diphthong,
    /// After a consonant that follows a vowel.
    Inner,
}

pub(super) struct Sounds {
    script: &'static Script,
    /// The letters in use, in order.
    pub alphabet: Vec<u8>,
    first: Odds,
    last: Odds,
    /// For each letter of the script: what follows it as an onset or lone vowel, in a cluster or diphthong,
    /// and between vowels.
    after: Vec<[Odds; 3]>,
}

impl Sounds {
    /// Sisters share their `family`'s likings, and each departs from them by its `own` key.
    pub fn new(script: &'static Script, manner: &Manner, family: u64, own: u64) -> Self {
        let liking = |index: u64| {
            let key = if Scatter::new(own, index).percent(25) { own } else { family };
            Scatter::new(key, !index).pick(&[1, 1, 2, 3, 4, 6, 9, 14])
        };
        let weights = inventory(script, manner, family, liking);
        let alphabet: Vec<u8> = (0..weights.len() as u8).filter(|&at| weights[usize::from(at)] > 0).collect();
        let sound = |letter: u8| script.letters[usize::from(letter)].sound;
        let row = |before: u8| -> Vec<(u8, u32)> {
            let pair = |letter: u8| u64::from(before) << 16 | u64::from(letter) << 8;
            alphabet
                .iter()
                .map(|&next| (next, weights[usize::from(next)] * liking(pair(next) | 255)))
                .collect()
        };
        let vowel = |letter| sound(letter) == Sound::Vowel;
        let consonant = |letter| !vowel(letter);

        let mut after = vec![[[0; SLOTS]; 3]; weights.len()];
        for &letter in &alphabet {
            let row = row(letter);
            after[usize::from(letter)] = if vowel(letter) {
                let glides = |next| vowel(next) && (next != letter || manner.doubled >= 20);
                let closed = odds(&row, &[(100, &consonant)]);
                [
                    odds(&row, &[(100 - manner.diphthong, &consonant), (manner.diphthong, &glides)]),
                    closed,
                    closed,
                ]
            } else {
                let is_s = script.letters[usize::from(letter)].ascii().starts_with('s');
                let single = script.letters[usize::from(letter)].ascii().len() == 1;
                let opens = |next| opens_with(sound(letter), is_s, sound(next));
                let meets = |next| next != letter && meets(sound(letter), sound(next));
                let doubles = |next| next == letter && single && sound(next) != Sound::Glide;
                let plain = 100 - manner.inner_cluster - manner.doubled;
                [
                    odds(&row, &[(100 - manner.onset_cluster, &vowel), (manner.onset_cluster, &opens)]),
                    odds(&row, &[(100, &vowel)]),
                    odds(
                        &row,
                        &[(plain, &vowel), (manner.inner_cluster, &meets), (manner.doubled, &doubles)],
                    ),
                ]
            };
        }
        let first = odds(&row(254), &[(100 - manner.vowel_first, &consonant), (manner.vowel_first, &vowel)]);
        // Languages end their words on only a few of their consonants.
        let endings: Vec<_> =
            row(255).into_iter().map(|(letter, weight)| (letter, weight * weight.isqrt())).collect();
        let last = odds(&endings, &[(100, &|letter| consonant(letter) && sound(letter) != Sound::Glide)]);
        Self { script, alphabet, first, last, after }
    }

    /// A word of so many syllables, `closed` by a consonant or not.
    pub fn word(&self, syllables: u32, closed: bool, scatter: &mut Scatter) -> Word {
        self.finish(Word::default(), Stage::Start, syllables, closed, scatter)
    }

    /// The `index`th of `count` different words, which come in alphabetical order.
    ///
    /// This is arithmetic decoding: the entry's place in the list is read as a fraction, which picks letters until
    /// they belong to no other entry. After that the word may end as it likes.
    pub fn in_order(&self, index: u32, count: u32, closed: bool, scatter: &mut Scatter) -> Word {
        let share = (1 << 56) / u64::from(count);
        let (mut offset, mut width) = (share * u64::from(index) + share / 2, 1 << 56);
        let (mut word, mut stage) = (Word::default(), Stage::Start);
        while width > share {
            let (odds, slot) = (self.odds(&word, stage), width / SLOTS as u64);
            let letter = odds[((offset / slot) as usize).min(SLOTS - 1)];
            let from = odds.partition_point(|&other| other < letter) as u64;
            let to = odds.partition_point(|&other| other <= letter) as u64;
            offset -= from * slot;
            width = (to - from) * slot;
            stage = self.stage_after(stage, letter);
            word.push(letter);
        }
        let open = matches!(stage, Stage::Vowel | Stage::Diphthong);
        let more = u32::from(!open || word.len() < 4) + u32::from(word.len() < 3);
        self.finish(word, stage, more, closed, scatter)
    }

    /// A consonant that a word may end on.
    pub fn ending(&self, scatter: &mut Scatter) -> u8 {
        scatter.pick(&self.last)
    }

    /// A vowel that suits the consonant before it.
    pub fn vowel_after(&self, consonant: u8, scatter: &mut Scatter) -> u8 {
        scatter.pick(&self.after[usize::from(consonant)][1])
    }

    fn finish(
        &self,
        mut word: Word,
        mut stage: Stage,
        mut more: u32,
        closed: bool,
        scatter: &mut Scatter,
    ) -> Word {
        while more > 0 {
            let letter = scatter.pick(self.odds(&word, stage));
            stage = self.stage_after(stage, letter);
            more -= u32::from(matches!(stage, Stage::Vowel));
            word.push(letter);
        }
        if closed {
            word.push(self.ending(scatter));
        }
        word
    }

    fn odds(&self, word: &Word, stage: Stage) -> &Odds {
        let Some(&last) = word.letters().last() else { return &self.first };
        &self.after[usize::from(last)][match stage {
            Stage::Start | Stage::Onset | Stage::Vowel => 0,
            Stage::Cluster | Stage::Diphthong => 1,
            Stage::Inner => 2,
        }]
    }

    fn stage_after(&self, stage: Stage, letter: u8) -> Stage {
        match (stage, self.script.is_vowel(letter)) {
            (Stage::Vowel, true) => Stage::Diphthong,
            (_, true) => Stage::Vowel,
            (Stage::Start, false) => Stage::Onset,
            (Stage::Vowel | Stage::Diphthong, false) => Stage::Inner,
            (_, false) => Stage::Cluster,
        }
    }
}

/// How much the language uses each letter of its script. Most scripts have letters to spare, which get 0.
fn inventory(script: &Script, manner: &Manner, family: u64, liking: impl Fn(u64) -> u32) -> Vec<u32> {
    let mut ranked: Vec<_> = (script.letters.iter().zip(0..))
        .map(|(letter, at)| {
            (if letter.favoured { 5 * 8 } else { letter.weight * (liking(at) + 2) }, letter, at)
        })
        .collect();
    ranked.sort_by_key(|&(weight, letter, at)| (!letter.favoured, std::cmp::Reverse(weight), at));
    let mut scatter = Scatter::new(family, 0);
    let mut room = [manner.consonants, manner.vowels].map(|[low, high]| scatter.range(low, high));
    let mut weights = vec![0; ranked.len()];
    for (weight, letter, at) in ranked {
        let room = &mut room[usize::from(letter.sound == Sound::Vowel)];
        if *room > 0 {
            *room -= 1;
            // The root keeps a favourite letter from crowding out the rest.
            weights[at as usize] = (weight * 16).isqrt();
        }
    }
    weights
}

fn opens_with(first: Sound, is_s: bool, second: Sound) -> bool {
    match first {
        Sound::Fricative if is_s => matches!(second, Sound::Stop | Sound::Nasal | Sound::Glide),
        Sound::Stop | Sound::Fricative => matches!(second, Sound::Liquid | Sound::Glide),
        _ => false,
    }
}

fn meets(first: Sound, second: Sound) -> bool {
    match first {
        Sound::Liquid => !matches!(second, Sound::Vowel | Sound::Liquid),
        Sound::Nasal => matches!(second, Sound::Stop | Sound::Fricative),
        Sound::Fricative => matches!(second, Sound::Stop | Sound::Nasal),
        Sound::Stop => matches!(second, Sound::Liquid | Sound::Glide),
        Sound::Glide | Sound::Vowel => false,
    }
}

/// A percentage, and the letters that share it.
type Group<'a> = (u32, &'a dyn Fn(u8) -> bool);

/// Shares the slots between groups of letters, and within each group by the weights in `row`.
fn odds(row: &[(u8, u32)], groups: &[Group]) -> Odds {
    let mut shares = [0; SLOTS];
    for (percent, belongs) in groups.iter().filter(|(percent, _)| *percent > 0) {
        let members = || row.iter().enumerate().filter(|(_, (letter, _))| belongs(*letter));
        let total: u64 = members().map(|(_, &(_, weight))| u64::from(weight)).sum();
        let scale = (u64::from(*percent) << 32) / total.max(1);
        members().for_each(|(at, &(_, weight))| shares[at] += scale * u64::from(weight));
    }
    let slot = shares.iter().sum::<u64>() / SLOTS as u64;
    let (mut at, mut reached) = (0, shares[0]);
    std::array::from_fn(|index| {
        while reached <= slot * index as u64 + slot / 2 {
            at += 1;
            reached += shares[at];
        }
        row[at].0
    })
}
