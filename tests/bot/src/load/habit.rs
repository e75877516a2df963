//! What a player in the crowd types next.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use crate::client::Received;

/// A way of playing.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Play {
    /// Explore: half of the commands are moves, and the rest look, read, search and write
    Mixed,
    /// Only move, to and fro between the first place and the next
    Pace,
}

/// What mixed play does besides moving, and how often in a hundred commands.
const ERRANDS: &[(u64, &str)] = &[
    (14, "look"),
    (6, "read book"),
    (10, "next"),
    (5, "examine floor"),
    (3, "search"),
    (3, "take all"),
    (3, "inventory"),
    (2, "map"),
    (2, "note the third stair creaks"),
    (1, "journal"),
    (1, "hint"),
];

/// One player's whereabouts and whims. The same run types the same lines.
pub struct Habit {
    whims: DefaultHasher,
    here: i64,
    before: i64,
    /// Each exit's word, and the place that it leads to.
    exits: Vec<(String, i64)>,
    /// Moves since the last that led anywhere.
    stuck: usize,
}

impl Habit {
    pub fn new(key: u64) -> Self {
        let mut whims = DefaultHasher::new();
        key.hash(&mut whims);
        Self { whims, here: 0, before: 0, exits: Vec::new(), stuck: 0 }
    }

    fn below(&mut self, bound: u64) -> u64 {
        bound.hash(&mut self.whims);
        self.whims.finish() % bound
    }

    pub fn see(&mut self, reply: &Received) {
        let Some(room) = reply.package("Room.Info").and_then(|json| serde_json::from_str::<Value>(json).ok())
        else {
            return;
        };
        let id = |value: &Value| value.as_i64().unwrap_or(-1);
        if id(&room["num"]) != self.here {
            (self.before, self.here, self.stuck) = (self.here, id(&room["num"]), 0);
        }
        self.exits = room["exits"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(word, to)| (word.clone(), id(to)))
            .collect();
    }

    pub fn next_line(&mut self, play: Play) -> String {
        let back = self.exits.iter().position(|(_, to)| *to == self.before);
        let count = self.exits.len().max(1);
        let exit = match play {
            Play::Pace => (back.unwrap_or(0) + self.stuck) % count,
            Play::Mixed => {
                let mut roll = self.below(100);
                for (often, line) in ERRANDS {
                    match roll.checked_sub(*often) {
                        Some(rest) => roll = rest,
                        None => return (*line).to_owned(),
                    }
                }
                // Explorers turn back only now and then, or they would never leave the first corridor.
                let picks = [(); 3].map(|()| self.below(count as u64) as usize);
                picks.into_iter().find(|pick| Some(*pick) != back).unwrap_or(picks[0])
            }
        };
        self.stuck += 1;
        self.exits.get(exit).map_or("look", |(word, _)| word).to_owned()
    }
}
