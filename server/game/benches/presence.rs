//! What shadows cost the game, in crowds of three sizes, and what the Lost cost to work out.
//!
//! The machine may be busy, so each figure is the least of several rounds that take turns.

use std::hint::black_box;
use std::time::Instant;

use endpaper_game::{Context, Game, Player};
use endpaper_protocol::window::Window;
use endpaper_world::Building;

const ROUNDS: usize = 15;
const COMMANDS: usize = 4_000;

fn play(game: &Game, player: &mut Player, line: &str, context: &Context) {
    let outcome = game.play(player, line, context);
    game.cast(player, &outcome.signs, context.now, |place| _ = black_box(place));
}

fn each(count: usize, mut work: impl FnMut(usize)) -> f64 {
    let started = Instant::now();
    (0..count).for_each(&mut work);
    started.elapsed().as_secs_f64() * 1e6 / count as f64
}

fn main() {
    let context = Context::new(1_800_014_400, Window::default());
    let mut crowds = [1, 10, 100, 2_000].map(|size| {
        let game = Game::new("lantern");
        let enter = |luck| {
            let mut player = Player::new(&game, luck, context.now);
            let outcome = game.arrive(&mut player, &context);
            game.cast(&mut player, &outcome.signs, context.now, |_| ());
            player
        };
        (Vec::from_iter((0..size).map(enter)), game, [f64::MAX; 3])
    });
    for _ in 0..ROUNDS {
        for (players, game, least) in &mut crowds {
            let size = players.len();
            let moves = each(COMMANDS / 4, |index| {
                let player = &mut players[index % size];
                let is_in = player.address() == endpaper_world::Address::Entrance;
                play(game, player, if is_in { "stair" } else { "entrance" }, &context);
            });
            let looks = each(COMMANDS, |index| play(game, &mut players[index % size], "look", &context));
            let listens = each(COMMANDS, |index| drop(game.overhear(&mut players[index % size], &context)));
            *least = [least[0].min(moves), least[1].min(looks), least[2].min(listens)];
        }
    }
    println!("{:>8}{:>10}{:>10}{:>12}", "players", "move us", "look us", "listen us");
    for (players, _, [moves, looks, listens]) in &crowds {
        println!("{:>8}{moves:>10.2}{looks:>10.2}{listens:>12.2}", players.len());
    }
    let world = crowds[0].1.world();
    for day in [1, 1_000_000] {
        // A building's good and bad spells last weeks, and lives are short in a bad one.
        let party = |index: usize| world.party(Building::from_index(index % 25).floor(2), day + index as u64);
        let round = |_| each(500, |index| drop(black_box(party(index))));
        println!(
            "a party's whole life from day {day}: {:.0} us",
            (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
        );
    }
}
