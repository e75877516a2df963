//! The command line. Each subcommand is a file with an `Args` and its `run`.

mod admin;
mod annex;
mod audit;
mod book;
mod catalogue;
mod inspect;
mod manual;
mod serve;
mod simulate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// How a subcommand ends. An error is shown as one line, so it should name its cause.
type Finished = Result<(), Box<dyn std::error::Error>>;

const EXAMPLES: &str = "Examples:
  endpaper                              host a Library, and print where to play it
  endpaper --seed \"paper moth\"          the same, in a Library that friends can name
  endpaper --config endpaper.toml       with settings from a file
  endpaper admin status                 ask the running server how it is
  endpaper help admin                   more about any subcommand

The exit status is 0 for success, 1 for a failure or a refusal, and 2 for a mistake on the command line.";

/// A horror text MUD in an endless, generated Library.
#[derive(Parser)]
#[command(name = "endpaper", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Host a Library (the default)
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Args),
    /// Show one place's exits, gates, fixtures and books
    Inspect(inspect::Args),
    /// Print a book, or one page of it
    Book(book::Args),
    /// Find any text among all possible books, or read one of them
    Annex(annex::Args),
    /// Check that Libraries keep their rules
    Audit(audit::Args),
    /// Print a digest of a Library's structure
    Catalogue(catalogue::Args),
    /// Fast-forward the Lost, and tell what became of them
    Simulate(simulate::Args),
    /// Administer a running server
    Admin(admin::Args),
    #[command(flatten)]
    Manual(manual::Args),
}

impl Command {
    fn run(self) -> Finished {
        match self {
            Self::Serve(args) => args.run(),
            Self::Inspect(args) => args.run(),
            Self::Book(args) => args.run(),
            Self::Annex(args) => args.run(),
            Self::Audit(args) => args.run(),
            Self::Catalogue(args) => args.run(),
            Self::Simulate(args) => args.run(),
            Self::Admin(args) => args.run(),
            Self::Manual(args) => args.run(),
        }
    }
}

/// Runs what the process's arguments ask for.
pub fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&without_empty_variables(Cli::command()).get_matches())
        .unwrap_or_else(|misuse| misuse.exit());
    match cli.command.unwrap_or(Command::Serve(cli.serve)).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&*error) => ExitCode::SUCCESS,
        Err(error) if error.is::<crate::server::Logged>() => ExitCode::FAILURE,
        Err(error) => {
            writeln!(io::stderr(), "endpaper: {error}").ok();
            ExitCode::FAILURE
        }
    }
}

/// A variable that is set to nothing, as a compose file leaves one, counts as not set.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty =
        |flag: &clap::Arg| flag.get_env().and_then(std::env::var_os).is_some_and(|it| it.is_empty());
    command
        .mut_args(|flag| if is_empty(&flag) { flag.env(None) } else { flag })
        .mut_subcommands(without_empty_variables)
}

/// A seed as the server takes it, so that every subcommand shows the Library that it would host.
fn seed(text: &str) -> Result<String, &'static str> {
    crate::config::Setting::read(text.trim()).ok_or("a seed cannot be empty")
}

/// Piping into `head` is not a failure.
fn reader_left(error: &(dyn std::error::Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
