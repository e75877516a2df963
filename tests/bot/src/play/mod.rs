//! `endpaper-bot play`: joins as a guest and plays to the ending.
//!
//! The bot is never told the seed and never asks for a hint. It knows the rules as a second-time player would, reads
//! the Clues as text, and takes its bearings from the packages that any mapping client gets.

mod address;
mod blunders;
mod clues;
mod danger;
mod descent;
mod errands;
mod finding;
mod needs;
mod puzzles;
mod session;
mod walking;

use std::collections::{HashSet, VecDeque};
use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use address::{At, Node};
pub use blunders::Blunder;
use blunders::Blunderer;
use clues::Lead;
use finding::Atlas;
use session::Session;

use crate::client::Profile;

/// The client that the bot says it is.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Terminal {
    /// UTF-8 and true colour
    #[default]
    Full,
    /// ASCII, with no colour
    Ascii,
    /// A screen reader
    ScreenReader,
}

/// How to play.
#[derive(clap::Parser)]
#[command(after_help = "Start the server with --exempt 127.0.0.0/8, or its rate limit will slow the bot.

Examples:
  endpaper-bot play --telnet 127.0.0.1:4000
  endpaper-bot play --telnet 127.0.0.1:4000 --blunder --transcript game.txt")]
pub struct Args {
    /// The server's telnet address
    #[arg(long, value_name = "ADDR")]
    telnet: String,
    /// Wander off, starve, nap, waste things and lose the connection, as the number given decides
    #[arg(long, value_name = "LUCK", num_args = 0..=1, default_missing_value = "1")]
    blunder: Option<u64>,
    /// The client to play as
    #[arg(long, value_enum, default_value_t)]
    terminal: Terminal,
    /// The width of its window
    #[arg(long, value_name = "COLUMNS", default_value_t = 80, value_parser = clap::value_parser!(u16).range(40..=120))]
    width: u16,
    /// Write the whole game to this file
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
}

/// A game that was won.
#[derive(Debug)]
pub struct Won {
    /// Every line typed, from `guest` to the last page.
    pub commands: usize,
    /// What went wrong on purpose, in order.
    pub blunders: Vec<Blunder>,
}

/// Why a game was not won.
#[derive(Debug, thiserror::Error)]
pub enum Lost {
    /// The connection or the transcript failed.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The bot could not go on.
    #[error("lost at {at} after {commands} commands: {why}")]
    Stuck {
        /// Where it stood.
        at: String,
        /// The lines that it had typed.
        commands: usize,
        /// What stopped it.
        why: String,
    },
}

type Played<T = ()> = Result<T, Lost>;

/// A player, and all that it remembers.
struct Bot {
    session: Session,
    atlas: Atlas,
    blunderer: Option<Blunderer>,
    /// What the Clues have said that is not yet done, the next first.
    leads: VecDeque<Lead>,
    last_read: String,
    books_read: HashSet<String>,
    /// The mouth or mirage that the next room is said to lie beyond.
    back_way: Option<(At, &'static str)>,
    study_hall: Option<At>,
    tool_room: Option<At>,
    cabinet: Option<Node>,
    elevator: Option<Node>,
    code: Option<Vec<String>>,
    /// The places that it has looked over for money, and the last at which it shopped.
    gleaned: HashSet<i64>,
    shopped: Option<i64>,
}

impl Args {
    fn profile(&self) -> Profile {
        let terminal_type = match self.terminal {
            Terminal::Full => "MTTS 269",
            Terminal::Ascii => "MTTS 0",
            Terminal::ScreenReader => session::SCREEN_READER,
        };
        let terminal_types = vec![terminal_type.to_owned()];
        Profile { terminal_types, size: Some((self.width, 50)), packages: true, ..Profile::default() }
    }

    /// Plays one game.
    pub async fn play(&self) -> Result<Won, Lost> {
        let transcript = self.transcript.as_ref().map(File::create).transpose()?.map(BufWriter::new);
        let session = Session::join(&self.telnet, self.profile(), transcript).await?;
        let mut atlas = Atlas::default();
        atlas.see(&session.view);
        let mut bot = Bot {
            session,
            atlas,
            blunderer: self.blunder.map(Blunderer::new),
            leads: VecDeque::new(),
            last_read: String::new(),
            books_read: HashSet::new(),
            back_way: None,
            study_hall: None,
            tool_room: None,
            cabinet: None,
            elevator: None,
            code: None,
            gleaned: HashSet::new(),
            shopped: None,
        };
        bot.follow_the_clues().await?;
        bot.finish_blundering().await?;
        bot.open_the_heart().await?;
        Ok(Won { commands: bot.session.commands, blunders: bot.blunderer.map_or(Vec::new(), |it| it.done) })
    }

    /// Plays one game, and prints how it went.
    pub async fn run(self) -> Result<(), Box<dyn Error>> {
        let Won { commands, blunders } = self.play().await?;
        let mut out = io::stdout().lock();
        if self.blunder.is_some() {
            writeln!(out, "blundered: {blunders:?}")?;
        }
        Ok(writeln!(out, "won in {commands} commands")?)
    }
}
