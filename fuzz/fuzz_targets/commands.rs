//! No lines panic the game, show anything but text within the margin, or leave a save that will not open.

#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use endpaper_game::{Context, Game, Outcome, Player};
use endpaper_protocol::render::{cells, to_string};
use endpaper_protocol::window::{Colours, Window};

const NOW: u64 = 1_800_000_000;

static GAME: LazyLock<Game> = LazyLock::new(|| Game::new("fuzz"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let context = Context::new(NOW, Window { columns: 40, colours: Colours::None, ..Window::default() });
    let mut player = Player::new(&GAME, 1, NOW);
    let mut records = BTreeMap::new();
    let mut commit = |outcome: Outcome| {
        for line in to_string(&outcome.blocks, &context.window).lines() {
            assert!(cells(line) <= 40 && !line.contains(char::is_control), "{line:?}");
        }
        records.extend(outcome.changes.into_iter().map(|change| (change.key, change.value)));
    };
    commit(GAME.arrive(&mut player, &context));
    for line in text.split('\n') {
        commit(GAME.play(&mut player, line, &context));
    }
    let kept = records.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
    assert_eq!(Player::restore(kept).expect("the save opens").address(), player.address());
});
