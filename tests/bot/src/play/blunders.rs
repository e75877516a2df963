//! Playing badly on purpose, to show that no mistake makes the game unwinnable.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::address::At;
use super::clues::Lead;
use super::{Bot, Played};

/// Each blunder that is still possible comes before one lead in this many.
const ODDS: usize = 10;
/// Sleepiness enough for a nap, and too little to stop at a couch on the way.
const SLEEPY: u64 = 8;

/// One way of going wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blunder {
    /// Takes exits at random, mirages and mouths among them.
    WanderOff,
    /// Paces up and down until an End Page comes.
    Starve,
    /// Sleeps at a desk, and wakes in another building.
    Nap,
    /// Drops all that can be dropped.
    DropEverything,
    /// Loses the connection, and logs in again.
    Disconnect,
    /// Spends the pliers and the spare keys on the wrong key.
    WastePliers,
    /// Throws the batteries away, and runs the flashlight flat.
    WasteBatteries,
}

/// What a blundering bot has done, and its source of bad ideas.
pub struct Blunderer {
    luck: u64,
    pub done: Vec<Blunder>,
}

impl Blunderer {
    pub fn new(luck: u64) -> Self {
        Self { luck, done: Vec::new() }
    }

    fn roll(&mut self, bound: usize) -> usize {
        let mut hasher = DefaultHasher::new();
        self.luck.hash(&mut hasher);
        self.luck = hasher.finish();
        (self.luck % bound.max(1) as u64) as usize
    }

    /// The blunders that can be made anywhere, and have not been.
    fn undone(&self) -> Vec<Blunder> {
        use Blunder::{Disconnect, DropEverything, Nap, Starve, WanderOff};
        [Disconnect, DropEverything, Nap, Starve, WanderOff]
            .into_iter()
            .filter(|it| !self.done.contains(it))
            .collect()
    }

    /// What to get wrong before following `lead`. Only wandering is done more than once.
    fn choose(&mut self, lead: &Lead) -> Option<Blunder> {
        match lead {
            Lead::Clamp(..) => Some(Blunder::WastePliers),
            Lead::Darkness(_) => Some(Blunder::WasteBatteries),
            _ => {
                let mut choices = self.undone();
                choices.extend((!choices.contains(&Blunder::WanderOff)).then_some(Blunder::WanderOff));
                choices.get(self.roll(ODDS)).copied()
            }
        }
    }
}

impl Bot {
    fn roll(&mut self, bound: usize) -> usize {
        self.blunderer.as_mut().map_or(0, |blunderer| blunderer.roll(bound))
    }

    pub(super) async fn perhaps_blunder(&mut self, lead: &Lead) -> Played {
        match self.blunderer.as_mut().and_then(|blunderer| blunderer.choose(lead)) {
            Some(blunder) => self.commit(blunder, Some(lead)).await,
            None => Ok(()),
        }
    }

    /// Makes whatever blunders luck has passed over, so that every game has them all.
    pub(super) async fn finish_blundering(&mut self) -> Played {
        while let Some(blunder) = self.blunderer.as_ref().and_then(|blunderer| blunderer.undone().pop()) {
            self.commit(blunder, None).await?;
        }
        Ok(())
    }

    async fn commit(&mut self, blunder: Blunder, lead: Option<&Lead>) -> Played {
        let came_off = match (blunder, lead) {
            (Blunder::Starve, _) => self.starve().await?,
            (Blunder::Nap, _) => self.nap().await?,
            (Blunder::DropEverything, _) => self.drop_everything().await?,
            (Blunder::Disconnect, _) => self.disconnect().await?,
            (Blunder::WastePliers, Some(Lead::Clamp(pliers, key))) => self.waste_pliers(pliers, *key).await?,
            (Blunder::WasteBatteries, _) => self.waste_batteries().await?,
            _ => self.wander().await?,
        };
        if let Some(blunderer) = self.blunderer.as_mut().filter(|_| came_off) {
            blunderer.done.push(blunder);
        }
        Ok(())
    }

    async fn step_at_random(&mut self) -> Played<bool> {
        let chosen = self.roll(self.session.view.exits.len());
        let exit = self.session.view.exits.keys().nth(chosen).cloned().unwrap_or_default();
        self.take(&exit).await
    }

    async fn wander(&mut self) -> Played<bool> {
        let start = self.session.view.id;
        for _ in 0..20 + self.roll(60) {
            self.step_at_random().await?;
        }
        Ok(self.session.view.id != start)
    }

    /// One step of walking in and out of the Entrance, where nothing hunts, with no thought for its body.
    async fn pace(&mut self) -> Played {
        let exit = self.atlas.step(&self.session.view, &At::Entrance).unwrap_or_else(|| "look".to_owned());
        self.take(&exit).await.map(drop)
    }

    /// An End Page leaves a reader neither hungry nor thirsty, which no step does.
    async fn starve(&mut self) -> Played<bool> {
        let want = |bot: &Self| bot.session.need("hunger").max(bot.session.need("thirst"));
        loop {
            let before = want(self);
            self.pace().await?;
            if want(self) < before / 2 {
                return Ok(before >= 90);
            }
        }
    }

    /// Tires itself on the Z-spiral if need be, and goes back to the first Study Hall, which is sure to have a desk.
    async fn nap(&mut self) -> Played<bool> {
        let Some(hall) = self.study_hall.clone() else { return Ok(false) };
        while self.session.need("sleepiness") < SLEEPY {
            if self.is_at(&At::ZSpiral) {
                self.take("up").await?;
            } else {
                self.pace().await?;
            }
        }
        self.reach(&hall).await?;
        self.ask("sleep at desk").await?;
        Ok(!self.is_at(&hall))
    }

    async fn drop_everything(&mut self) -> Played<bool> {
        let worth = |bot: &Self| bot.session.cents() + bot.session.carried("Food").len() as u64;
        let had = worth(self);
        self.ask("drop all").await?;
        Ok(had == 0 || worth(self) < had)
    }

    async fn disconnect(&mut self) -> Played<bool> {
        let letters = |bot: &mut Self, count| {
            String::from_iter((0..count).map(|_| char::from(b'a' + bot.roll(26) as u8)))
        };
        let unique = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
        let name: String = unique.to_le_bytes().iter().map(|byte| char::from(b'a' + byte % 26)).collect();
        let account = format!("Bot{name} {}", letters(self, 16));
        self.ask(&format!("register {account}")).await?;
        let address = self.session.view.address.clone();
        self.session.reconnect(&format!("connect {account}")).await?;
        if self.session.view.address != address {
            return Err(self.session.lost(format!("it was disconnected at {address}, and woke elsewhere")));
        }
        Ok(true)
    }

    async fn waste_pliers(&mut self, pliers: &str, wanted: char) -> Played<bool> {
        self.go_to_the_tool_room().await?;
        let makes = pliers.split_once('-').map_or("", |(_, makes)| makes);
        if let Some(wrong) = makes.chars().find(|&key| key != wanted) {
            self.read(&format!("clamp {pliers} into {wrong}")).await?;
        }
        self.read("drop all pliers").await?;
        Ok(!self.session.carried("Pliers").iter().any(|held| held.contains(pliers)))
    }

    async fn waste_batteries(&mut self) -> Played<bool> {
        self.ask("light on").await?;
        self.read("drop all batteries").await?;
        while self.ask("examine flashlight").await?.contains("steps left") {
            // The Library is apt to switch it off.
            self.ask("light on").await?;
            for _ in 0..50 {
                self.pace().await?;
            }
        }
        Ok(self.session.carried("Batteries").is_empty())
    }
}
