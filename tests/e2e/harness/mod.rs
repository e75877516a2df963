//! A server to start, stop and kill, and players to send into it.

mod player;
mod program;
mod server;

use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub use player::{Player, Way, block_on};
pub use program::{Program, installed};
pub use server::Server;

/// How long anything may take before a test gives up. It is long, because no test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The binary, or the one that `ENDPAPER_BIN` names, with none of the caller's own settings.
pub fn endpaper() -> Command {
    let mut command =
        Command::new(std::env::var_os("ENDPAPER_BIN").unwrap_or(env!("CARGO_BIN_EXE_endpaper").into()));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ENDPAPER_")) {
        command.env_remove(name);
    }
    // The same luck and hour on every run, so that the same things befall a player.
    command.env("ENDPAPER_TEST_MOMENT", "1800014400");
    command
}

/// What a command printed, or the one line that it failed with.
pub fn outcome(Output { status, stdout, stderr }: Output) -> Result<String, String> {
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if status.success() { Ok(stdout) } else { Err(stderr) }
}

/// Waits until `condition` holds.
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Asserts that some text has these words in it, however it was wrapped.
#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped.contains(words), "{words:?} is not in:\n{text}");
}
