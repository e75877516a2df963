//! One typed line being played: who is acting, where, and the reply so far.

pub(crate) mod sequence;

use std::sync::Arc;
use std::time::Duration;

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::{Block, Line, Role};
use endpaper_protocol::window::Window;
use endpaper_world::chance::Dice;
use endpaper_world::{Address, Place, World};
use serde::Serialize;

use crate::{Change, Game, Player};

/// The longest that any one line is held back, however much it does.
const LONGEST_DELAY: Duration = Duration::from_secs(2);

/// What the host knows of the moment and of the client.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// The time, in Unix seconds.
    pub now: u64,
    /// The window as detected. The player's own settings are applied over it.
    pub window: Window,
    /// The client takes GMCP packages. None are made if it does not.
    pub packages: bool,
}

impl Context {
    /// A client that takes the usual packages.
    pub fn new(now: u64, window: Window) -> Self {
        Self { now, window, packages: true }
    }
}

/// All that comes of one line.
#[derive(Debug, Default)]
pub struct Outcome {
    /// What the player reads.
    pub blocks: Vec<Block>,
    /// Packages to send before the prompt, in order.
    pub packages: Vec<Package>,
    /// The prompt.
    pub prompt: Line,
    /// How long to hold the reply back, for exhaustion.
    pub delay: Duration,
    /// The player has left.
    pub quit: bool,
    /// What must be committed before any of this is sent.
    pub changes: Vec<Change>,
    /// What others may notice, for [`Game::cast`] once the changes are committed.
    pub signs: Vec<crate::Sign>,
}

/// Why a verb did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The player has been told why not, or asked what they meant. The rest of the line is dropped.
    Refused,
    /// It is not this handler's business, and nothing was said. The next one is tried.
    Pass,
}

/// What a verb gives back.
pub(crate) type Done<T = ()> = Result<T, Stop>;

/// Room for these is made at the start, since most replies show a place.
const BLOCKS_IN_A_PLACE: usize = 8;

/// One line being played.
pub(crate) struct Turn<'a> {
    /// What all players share.
    pub game: &'a Game,
    /// The Library.
    pub world: &'a World,
    /// Who is acting.
    pub player: &'a mut Player,
    /// The time, in Unix seconds.
    pub now: u64,
    /// The window, with the player's settings applied.
    pub window: Window,
    /// What the host said of the client.
    pub context: &'a Context,
    /// The reply so far.
    pub outcome: Outcome,
    /// Steps taken on this line, which is capped.
    pub steps: u32,
    interrupted: bool,
}

impl<'a> Turn<'a> {
    /// A turn in which nothing has happened yet.
    pub fn new(game: &'a Game, player: &'a mut Player, context: &'a Context) -> Self {
        Self {
            game,
            world: game.world(),
            window: context.window.with(&player.settings.overrides),
            player,
            now: context.now,
            context,
            outcome: Outcome::default(),
            steps: 0,
            interrupted: false,
        }
    }

    /// Plays one turn, and gathers what came of it.
    pub fn take(
        game: &'a Game,
        player: &'a mut Player,
        context: &'a Context,
        play: impl FnOnce(&mut Self),
    ) -> Outcome {
        player.begin_turn();
        let mut turn = Self::new(game, player, context);
        turn.outcome.blocks.reserve(BLOCKS_IN_A_PLACE);
        play(&mut turn);
        sequence::close_turn(&mut turn);
        let Self { world, player, mut outcome, .. } = turn;
        outcome.blocks.pop_if(|last| *last == Block::Gap);
        outcome.prompt = sequence::prompt(world, player);
        outcome.changes = player.changes();
        outcome
    }

    /// Where the player is.
    pub fn here(&self) -> Address {
        self.player.state.walk.at
    }

    /// The facts of where the player is. They are kept from turn to turn, so this is cheap.
    pub fn place(&mut self) -> Arc<Place> {
        crate::walking::place_underfoot(self)
    }

    /// Adds a paragraph to the reply.
    pub fn say(&mut self, line: Line) {
        self.show(Block::line(line));
    }

    /// Adds a paragraph whose plain words take `role`, such as a warning.
    pub fn say_as(&mut self, role: Role, mut line: Line) {
        line.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = role);
        self.say(line);
    }

    /// Adds a block to the reply.
    pub fn show(&mut self, block: Block) {
        self.outcome.blocks.push(block);
    }

    /// Leaves an empty line, unless nothing has been said or one is there already.
    pub fn gap(&mut self) {
        if self.outcome.blocks.last().is_some_and(|last| *last != Block::Gap) {
            self.show(Block::Gap);
        }
    }

    /// Sends a package, if the client takes them.
    pub fn send(&mut self, name: &'static str, data: &impl Serialize) {
        if self.context.packages {
            self.outcome.packages.push(Package::new(name, data));
        }
    }

    /// Holds the reply back a little longer.
    pub fn delay(&mut self, by: Duration) {
        self.outcome.delay = (self.outcome.delay + by).min(LONGEST_DELAY);
    }

    /// Something has happened that the player should see before acting again: `go` stops walking, and the
    /// rest of the line is dropped.
    pub fn interrupt(&mut self) {
        self.interrupted = true;
    }

    /// Whether something has interrupted this line.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    /// This player's own chances at this step. They are the same if it is rolled back and tried again.
    pub fn dice(&self, purpose: &str) -> Dice {
        self.world.seed().dice(purpose, (self.player.origin.luck, self.player.state.walk.steps))
    }

    /// Picks among a message's forms, and differs from one command or step to the next.
    pub fn variety(&self) -> u64 {
        (self.player.origin.luck >> 8) + self.player.visit.commands + u64::from(self.steps)
    }
}
