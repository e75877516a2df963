//! A player with a store of their own, and no host.

use std::collections::BTreeMap;

use endpaper_game::{Context, Game, Outcome, Player};
use endpaper_protocol::render;
use endpaper_protocol::window::{Colours, Window};
use endpaper_world::{Address, Place};
use serde_json::Value;

/// Noon on some day.
const NOW: u64 = 1_800_014_400;

pub struct Reader {
    pub game: Game,
    pub player: Player,
    /// Starts wide enough that nothing wraps, and without colour.
    pub context: Context,
    /// What a host would have committed.
    pub records: BTreeMap<String, Vec<u8>>,
    /// All that came of the last line.
    pub last: Outcome,
}

impl Reader {
    /// A new player in the Entrance of `seed`.
    pub fn new(seed: &str) -> Self {
        let game = Game::new(seed);
        let window = Window { columns: 1000, colours: Colours::None, ..Window::default() };
        let (player, context) = (Player::new(&game, 1, NOW), Context::new(NOW, window));
        let mut reader = Self { game, player, context, records: BTreeMap::new(), last: Outcome::default() };
        let outcome = reader.game.arrive(&mut reader.player, &reader.context);
        reader.commit(outcome);
        reader
    }

    /// Types a line, and gives the reply.
    pub fn ask(&mut self, line: &str) -> String {
        let outcome = self.game.play(&mut self.player, line, &self.context);
        self.commit(outcome)
    }

    /// Types a line whose reply must have `expected` in it.
    #[track_caller]
    pub fn expect(&mut self, line: &str, expected: &str) -> String {
        let reply = self.ask(line);
        assert!(reply.contains(expected), "{line:?} gave no {expected:?}:\n{reply}");
        reply
    }

    /// Logs in afresh from what was committed, and gives what is shown.
    pub fn reconnect(&mut self) -> String {
        self.player = Player::restore(&self.records).unwrap();
        let outcome = self.game.arrive(&mut self.player, &self.context);
        self.commit(outcome)
    }

    /// Edits one saved record, and logs in afresh.
    pub fn edit_save(&mut self, key: &str, edit: impl FnOnce(&mut Value)) -> String {
        let mut value = serde_json::from_slice(self.records.get(key).map_or(b"{}", Vec::as_slice)).unwrap();
        edit(&mut value);
        self.records.insert(key.to_owned(), value.to_string().into_bytes());
        self.reconnect()
    }

    /// Starts again from `address`, as if saved there.
    pub fn stand_at(&mut self, address: Address) -> String {
        self.edit_save("state", |state| state["walk"]["at"] = address.to_string().into())
    }

    pub fn here(&self) -> Address {
        self.player.address()
    }

    pub fn place(&self) -> Place {
        self.game.world().place(&self.here()).unwrap()
    }

    /// The last package called `name` in the last reply.
    pub fn package(&self, name: &str) -> Option<Value> {
        let package = self.last.packages.iter().rfind(|package| package.name == name)?;
        Some(serde_json::from_str(&package.json).unwrap())
    }

    fn commit(&mut self, outcome: Outcome) -> String {
        for change in &outcome.changes {
            match &change.value {
                Some(value) => self.records.insert(change.key.clone(), value.clone()),
                None => self.records.remove(&change.key),
            };
        }
        self.last = outcome;
        render::to_string(&self.last.blocks, &self.context.window)
    }
}
