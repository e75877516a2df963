//! The `endpaper-bot` binary. Each subcommand is a module of the library with an `Args` and its `run`.

use std::process::ExitCode;

use clap::Parser;
use endpaper_bot::{load, play};

/// A player and a load generator for Endpaper.
#[derive(Parser)]
#[command(name = "endpaper-bot", version)]
enum Command {
    /// Join a server as a guest and play to the ending
    Play(play::Args),
    /// Put a crowd of players on a server of your own, and report their latency
    Load(load::Args),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let finished: Result<(), Box<dyn std::error::Error>> = match Command::parse() {
        Command::Play(args) => args.run().await,
        Command::Load(args) => args.run().await,
    };
    match finished {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("endpaper-bot: {error}");
            ExitCode::FAILURE
        }
    }
}
