//! The command line. Each subcommand is a file with an `Args` and its `run`.

mod serve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// How a subcommand ends. An error is shown as one line, so it should name its cause.
type Finished = Result<(), Box<dyn std::error::Error>>;

/// A horror text MUD in an endless, generated Library.
#[derive(Parser)]
#[command(name = "endpaper", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Host a Library (the default)
    Serve(serve::Args),
}

impl Command {
    fn run(self) -> Finished {
        match self {
            Self::Serve(args) => args.run(),
        }
    }
}

/// Runs what the process's arguments ask for.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.command.unwrap_or(Command::Serve(cli.serve)).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&*error) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "endpaper: {error}").ok();
            ExitCode::FAILURE
        }
    }
}

/// Piping into `head` is not a failure.
fn reader_left(error: &(dyn std::error::Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
