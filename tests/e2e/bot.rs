//! The playing bot wins against the real server, on several seeds and in several ways.

use clap::Parser;
use endpaper_bot::play::{Args, Blunder, Won};

use crate::harness::Server;

fn play(seed: &str, flags: &[&str]) -> Won {
    let server = Server::with_seed(seed);
    let args = Args::parse_from(["play", "--telnet", server.address("telnet")].iter().chain(flags));
    // A whole game may outlast the harness's patience. The bot has its own, for each reply.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let won = runtime.block_on(args.play()).unwrap_or_else(|lost| panic!("seed {seed}: {lost}"));
    assert_eq!(server.metric("panics_total"), 0);
    won
}

fn wins_in_a_full_game(seed: &str, flags: &[&str]) {
    let Won { commands, .. } = play(seed, flags);
    assert!((1_500..=4_000).contains(&commands), "{commands} commands");
}

#[test]
fn the_bot_wins() {
    wins_in_a_full_game("1", &[]);
}

#[test]
fn the_bot_wins_as_a_screen_reader() {
    wins_in_a_full_game("2", &["--terminal", "screen-reader"]);
}

#[test]
fn the_bot_wins_in_a_narrow_window_of_plain_ascii() {
    wins_in_a_full_game("3", &["--terminal", "ascii", "--width", "40"]);
}

#[test]
fn the_bot_wins_after_every_blunder() {
    use Blunder::{Disconnect, DropEverything, Nap, Starve, WanderOff, WasteBatteries, WastePliers};
    let Won { mut blunders, .. } = play("4", &["--blunder"]);
    blunders.sort();
    blunders.dedup();
    assert_eq!(blunders, [WanderOff, Starve, Nap, DropEverything, Disconnect, WastePliers, WasteBatteries]);
}
