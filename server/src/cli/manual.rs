//! What the binary can print about itself: a config file, shell completions and man pages.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;

use super::{Cli, Finished};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Print a config file, with every setting explained
    #[command(after_help = "Example:\n  endpaper config > endpaper.toml")]
    Config,
    /// Print a shell's completions
    #[command(
        after_help = "Example:\n  endpaper completions bash > ~/.local/share/bash-completion/completions/endpaper"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(
        after_help = "Examples:\n  endpaper man | man -l -\n  endpaper man --into /usr/local/share/man/man1"
    )]
    Man {
        /// Write a page for every subcommand into this folder instead
        #[arg(long, value_name = "DIR")]
        into: Option<PathBuf>,
    },
}

impl Args {
    pub fn run(self) -> Finished {
        let mut text = Vec::new();
        match self {
            Self::Config => text.extend(crate::config::EXAMPLE.bytes()),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut Cli::command(), "endpaper", &mut text)
            }
            Self::Man { into: None } => clap_mangen::Man::new(Cli::command()).render(&mut text)?,
            Self::Man { into: Some(folder) } => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
                .map_err(|cause| format!("cannot write to {}: {cause}", folder.display()))?,
        }
        Ok(io::stdout().write_all(&text)?)
    }
}
