//! What a player in the crowd types next.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use crate::client::Received;

/// A way of playing.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Play {
    /// Make for the shelves, read there, and wander on, looking, searching and writing notes
    Mixed,
    /// Only move, to and fro between the first place and the next
    Pace,
}

/// What mixed play does between books besides moving, and how often in a hundred commands.
const ERRANDS: &[(u64, &str)] = &[
    (14, "look"),
    (5, "examine floor"),
    (3, "search"),
    (3, "take all"),
    (3, "inventory"),
    (2, "map"),
    (2, "note the third stair creaks"),
    (1, "journal"),
    (1, "hint"),
];

/// What is done with a book in hand, and how often in a hundred commands. Otherwise it is put back.
const READING: &[(u64, &str)] = &[
    (52, "next"),
    (8, "flip"),
    (8, "next book"),
    (4, "contents"),
    (4, "next chapter"),
    (3, "skim"),
    (1, "bookmark"),
];

/// The sorts of place in which a player may stop to read.
const SHELVED: [&str; 3] = ["stacks", "welcome_room", "study_hall"];

/// How an exit's word begins if it leads towards the shelves, by the sort of place that it is in.
const SIGNPOSTS: [(&str, &str); 5] = [
    ("entrance", "stair"),
    ("z_spiral", "foyer"),
    ("foyer", "floor"),
    ("stairhead", "inward"),
    ("corridor", "door"),
];

/// How far a player has got with a room's books.
#[derive(Clone, Copy)]
enum Stage {
    Arrived,
    Browsing,
    Reading,
    Leaving,
}

/// One player's whereabouts and whims. The same run types the same lines.
pub struct Habit {
    whims: DefaultHasher,
    here: i64,
    before: i64,
    /// The sort of place that this is.
    environment: String,
    stage: Stage,
    /// Each exit's word, and the place that it leads to.
    exits: Vec<(String, i64)>,
    /// Moves since the last that led anywhere.
    stuck: usize,
}

impl Habit {
    pub fn new(key: u64) -> Self {
        let mut whims = DefaultHasher::new();
        key.hash(&mut whims);
        Self {
            whims,
            here: 0,
            before: 0,
            environment: String::new(),
            stage: Stage::Leaving,
            exits: Vec::new(),
            stuck: 0,
        }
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
            room["environment"].as_str().unwrap_or_default().clone_into(&mut self.environment);
            self.stage = Stage::Arrived;
        }
        self.exits = room["exits"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(word, to)| (word.clone(), id(to)))
            .collect();
    }

    fn roll(&mut self, table: &[(u64, &'static str)]) -> Option<&'static str> {
        let (roll, mut passed) = (self.below(100), 0);
        table.iter().find_map(|(often, line)| {
            passed += often;
            (roll < passed).then_some(*line)
        })
    }

    /// The next step in reading here. Half of the rooms with shelves are stopped in.
    fn read(&mut self) -> Option<&'static str> {
        let (line, stage) = match self.stage {
            Stage::Arrived if SHELVED.contains(&&*self.environment) => {
                (self.roll(&[(50, "browse")]), Stage::Browsing)
            }
            Stage::Browsing => (Some("read a book"), Stage::Reading),
            Stage::Reading => (self.roll(READING), Stage::Reading),
            Stage::Arrived | Stage::Leaving => (None, Stage::Leaving),
        };
        self.stage = if line.is_some() { stage } else { Stage::Leaving };
        line
    }

    /// An exit towards the shelves, two times in three if there is one.
    fn signposted(&mut self) -> Option<usize> {
        let (_, sign) = SIGNPOSTS.iter().find(|(environment, _)| *environment == self.environment)?;
        let signed =
            Vec::from_iter((0..self.exits.len()).filter(|&exit| self.exits[exit].0.starts_with(sign)));
        let pick = self.below(signed.len().max(1) as u64) as usize;
        signed.get(pick).copied().filter(|_| self.below(3) > 0)
    }

    pub fn next_line(&mut self, play: Play) -> String {
        let back = self.exits.iter().position(|(_, to)| *to == self.before);
        let count = self.exits.len().max(1);
        let exit = match play {
            Play::Pace => (back.unwrap_or(0) + self.stuck) % count,
            Play::Mixed => {
                if let Some(line) = self.read().or_else(|| self.roll(ERRANDS)) {
                    return line.to_owned();
                }
                // Explorers turn back only now and then, or they would never leave the first corridor.
                let picks = [(); 3].map(|()| self.below(count as u64) as usize);
                let onward = picks.into_iter().find(|pick| Some(*pick) != back).unwrap_or(picks[0]);
                self.signposted().filter(|exit| Some(*exit) != back).unwrap_or(onward)
            }
        };
        self.stuck += 1;
        self.exits.get(exit).map_or("look", |(word, _)| word).to_owned()
    }
}
