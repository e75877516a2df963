//! Playing badly on purpose, to show that no mistake makes the game unwinnable.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::address::At;
use super::clues::Lead;
use super::{Bot, Played};

/// Each blunder that is still possible comes before one lead in this many.
const ODDS: usize = 10;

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

    /// What to get wrong before following `lead`. Only wandering is done more than once.
    fn choose(&mut self, lead: &Lead) -> Option<Blunder> {
        use Blunder::{Disconnect, DropEverything, Nap, Starve, WanderOff, WasteBatteries, WastePliers};
        match lead {
            Lead::Clamp(..) => Some(WastePliers),
            Lead::Darkness(_) => Some(WasteBatteries),
            _ => {
                let undone = [Disconnect, DropEverything, Nap, Starve]
                    .into_iter()
                    .filter(|it| !self.done.contains(it));
                let choices: Vec<_> = undone.chain([WanderOff]).collect();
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
        let Some(blunder) = self.blunderer.as_mut().and_then(|blunderer| blunderer.choose(lead)) else {
            return Ok(());
        };
        let came_off = match (blunder, lead) {
            (Blunder::Starve, _) => self.starve().await?,
            (Blunder::Nap, _) => self.nap().await?,
            (Blunder::DropEverything, _) => self.drop_everything().await?,
            (Blunder::Disconnect, _) => self.disconnect().await?,
            (Blunder::WastePliers, Lead::Clamp(pliers, key)) => self.waste_pliers(pliers, *key).await?,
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

    /// An End Page leaves a reader neither hungry nor thirsty, which no step does.
    async fn starve(&mut self) -> Played<bool> {
        let want = |bot: &Self| bot.session.need("hunger").max(bot.session.need("thirst"));
        for _ in 0..5_000 {
            let before = want(self);
            self.step_at_random().await?;
            if want(self) < before {
                return Ok(before >= 90);
            }
        }
        Ok(false)
    }

    async fn nap(&mut self) -> Played<bool> {
        let start = self.session.view.id;
        self.ask("sleep at desk").await?;
        Ok(self.session.view.id != start)
    }

    async fn drop_everything(&mut self) -> Played<bool> {
        let had = self.session.cents();
        self.read("drop all").await?;
        Ok(self.session.cents() < had)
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
            for _ in 0..25 {
                self.reach(&At::Entrance).await?;
                self.take("stair").await?;
            }
        }
        Ok(self.session.carried("Batteries").is_empty())
    }
}
