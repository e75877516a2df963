//! The rules and the prose: (world, player, input, now) to a reply, changes and signs for others. No I/O.
//!
//! A line goes to `parser`, which finds a verb; the verb acts on a `Turn`; `turn::sequence` says who else
//! is told, and in what order. Everything a player reads is in `content/`.

mod annex;
mod body;
mod content;
mod ending;
mod help;
mod horror;
mod messages;
mod notes;
mod nouns;
mod parser;
mod player;
mod presence;
mod progress;
pub mod prose;
mod reading;
mod settings;
mod things;
mod turn;
mod walking;
mod wayfinding;

pub use annex::in_annex_alphabet;
use endpaper_protocol::text::Line;
use endpaper_world::World;
pub use player::{Change, DamagedSave, Player};
pub use presence::{Chronicler, Overheard, Sign, introduced};
pub use reading::{printed_page, printed_title};
use turn::Turn;
pub use turn::{Context, Outcome};

/// Text in the markup of the game's messages, with its slots filled, for what the host says itself.
pub fn marked_up(source: &str, slots: &[(&str, &str)]) -> Result<Line, &'static str> {
    let slots: Vec<_> = slots.iter().map(|(name, value)| (*name, value as &dyn messages::Slot)).collect();
    Ok(messages::Template::parse(source)?.fill(&slots))
}

/// One Library, shared by all who play in it.
pub struct Game {
    world: World,
    presence: presence::Shared,
}

impl Game {
    /// The Library that `seed` names.
    pub fn new(seed: &str) -> Self {
        let world = World::new(seed);
        // Laid now, so that the first player does not wait for it.
        world.thread();
        prose::prepare();
        horror::prepare();
        Self { world, presence: Default::default() }
    }

    /// Its places and books.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Shows a player who has just logged in where they are.
    pub fn arrive(&self, player: &mut Player, context: &Context) -> Outcome {
        Turn::take(self, player, context, turn::sequence::log_in)
    }

    /// Runs one typed line. Its changes must be committed before it is shown, or else rolled back.
    pub fn play(&self, player: &mut Player, line: &str, context: &Context) -> Outcome {
        Turn::take(self, player, context, |turn| parser::run_line(turn, line))
    }

    /// Whether the player's next line may take milliseconds, and so should be played off the async threads.
    pub fn is_slow(&self, player: &Player) -> bool {
        matches!(player.address(), endpaper_world::Address::Annex(_))
    }

    /// What a waiting player has noticed of others since they last listened. It changes nothing that is saved.
    pub fn overhear(&self, player: &mut Player, context: &Context) -> Overheard {
        presence::overhear(&mut Turn::new(self, player, context))
    }

    /// The prompt, for replies that the host makes itself.
    pub fn prompt(&self, player: &Player) -> Line {
        turn::sequence::prompt(&self.world, player)
    }
}
