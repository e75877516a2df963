//! `endpaper catalogue`: a readable digest of a seed's structure.

use std::io::{self, Write};

use endpaper_world::World;
use endpaper_world::catalogue::Catalogue;

use super::Finished;

#[derive(clap::Args)]
#[command(after_help = "Example:
  endpaper catalogue --seed lantern")]
pub struct Args {
    /// The Library's seed
    #[arg(long, value_name = "TEXT", value_parser = super::seed)]
    seed: String,
}

impl Args {
    pub fn run(self) -> Finished {
        Ok(write!(io::stdout().lock(), "{}", Catalogue(&World::new(&self.seed)))?)
    }
}
