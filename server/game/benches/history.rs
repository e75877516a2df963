//! What a long history costs: a move and a login, for a new player and for one with 100,000 places behind them.

use std::collections::{BTreeMap, HashSet};
use std::hint::black_box;
use std::time::{Duration, Instant};

use endpaper_game::{Context, Game, Outcome, Player};
use endpaper_protocol::window::Window;
use endpaper_world::{Address, Gate};

const ROUNDS: usize = 40;
const MOVES: u32 = 100;

type Records = BTreeMap<String, Vec<u8>>;

fn commit(records: &mut Records, outcome: Outcome) {
    for change in outcome.changes {
        match change.value {
            Some(value) => records.insert(change.key, value),
            None => records.remove(&change.key),
        };
    }
}

/// The save of someone who really walked to `places` places, picking things up, and now stands in Foyer G.
fn wanderer(game: &Game, context: &Context, places: usize) -> Records {
    let (mut player, mut records) = (Player::new(game, 1, context.now), Records::new());
    commit(&mut records, game.arrive(&mut player, context));
    let (mut dice, mut seen) = (game.world().seed().dice("wander", ()), HashSet::from([player.address()]));
    while seen.len() < places {
        let mut exits = game.world().place(&player.address()).unwrap().exits;
        exits.retain(|exit| exit.gate == Gate::Open && exit.leads_anywhere());
        dice.shuffle(&mut exits);
        let exit = exits.iter().find(|exit| !seen.contains(&exit.to)).unwrap_or(&exits[0]);
        for line in [&exit.word, "take all"] {
            commit(&mut records, game.play(&mut player, line, context));
            seen.insert(player.address());
        }
    }
    // Both are measured on the same ground and in the same health.
    let state = serde_json::json!({"walk": {"at": Address::Foyer("G".parse().unwrap())}});
    records.insert("state".to_owned(), state.to_string().into_bytes());
    records
}

fn main() {
    let (game, context) = (Game::new("history"), Context::new(1_800_014_400, Window::default()));
    let saves = [1, 100_000].map(|places| (places, wanderer(&game, &context, places)));
    // The quickest of many rounds, taken by turns, is the one least disturbed by the rest of the machine.
    let mut best = [[Duration::MAX; 2]; 2];
    let mut written = [0; 2];
    for _ in 0..ROUNDS {
        for (((_, records), best), written) in saves.iter().zip(&mut best).zip(&mut written) {
            let start = Instant::now();
            let mut player = Player::restore(records).unwrap();
            black_box(game.arrive(&mut player, &context));
            let logged_in = Instant::now();
            for step in 0..MOVES {
                let outcome = game.play(&mut player, if step % 2 == 0 { "north" } else { "south" }, &context);
                *written =
                    outcome.changes.iter().filter_map(|change| change.value.as_ref()).map(Vec::len).sum();
            }
            let taken = [logged_in - start, logged_in.elapsed() / MOVES];
            *best = std::array::from_fn(|index| best[index].min(taken[index]));
        }
    }
    println!("{:>8} {:>8} {:>10} {:>10} {:>12}", "places", "records", "login", "move", "move writes");
    for (((places, records), [login, step]), written) in saves.iter().zip(best).zip(written) {
        println!("{places:>8} {:>8} {login:>10.1?} {step:>10.1?} {written:>10} B", records.len());
    }
}
