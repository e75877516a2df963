//! Every wording of every verb, tried at random on the game's own words, in every kind of place.

use std::collections::BTreeMap;

use endpaper_game::Player;
use endpaper_world::audit::sample;
use endpaper_world::chance::Dice;
use serde_json::json;

use crate::reader::Reader;

const LINES_IN_A_PLACE: usize = 60;

fn wordings() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/content/verbs")).unwrap();
    let mut wordings = Vec::new();
    for file in files {
        let verbs: toml::Table = std::fs::read_to_string(file.unwrap().path()).unwrap().parse().unwrap();
        for (_, verb) in verbs.iter().filter(|(name, _)| *name != "quit") {
            let examples = verb["examples"].as_array().unwrap();
            let said = verb["says"].as_array().unwrap().iter().take(4).chain(examples);
            wordings.extend(said.map(|said| said.as_str().unwrap().to_owned()));
        }
    }
    wordings.sort();
    wordings
}

fn line(dice: &mut Dice, wordings: &[String], shown: &str) -> String {
    let words =
        Vec::from_iter(shown.split_whitespace().map(|word| word.trim_matches(['.', ',', '\'', '(', ')'])));
    let (verb, noun, other) = (dice.pick(wordings), *dice.pick(&words), *dice.pick(&words));
    match dice.below(8) {
        _ if verb.contains('*') => verb.replace('*', noun),
        0 | 1 => verb.clone(),
        2 => format!("{verb} {noun} {} {other}", dice.pick(&["in", "on", "with", "to", "down", "and"])),
        3 => noun.to_owned(),
        _ => format!("{verb} {noun}"),
    }
}

/// `ENDPAPER_SEEDS` makes it longer.
#[test]
fn nothing_panics_goes_unanswered_shows_a_slot_or_spoils_the_save() {
    let wordings = wordings();
    for seed in 0..std::env::var("ENDPAPER_SEEDS").map_or(1, |seeds| seeds.parse().unwrap()) {
        let mut reader = Reader::new(&format!("monkey {seed}"));
        let world = reader.game.world().clone();
        let mut dice = world.seed().dice("test", ());
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for address in sample(&world) {
            places.entry(world.place(&address).unwrap().kind.name()).or_default().push(address);
        }
        reader.give(&[
            ("flashlight", 1),
            ("screwdriver", 1),
            ("key:A", 2),
            ("cents:25", 30),
            ("good:cola", 9),
        ]);
        for round in 0..2 {
            for addresses in places.values() {
                reader.context.now += u64::from(dice.below(20_000));
                reader.context.window.spoken = dice.one_in(5);
                let mut shown = reader.stand_at(*dice.pick(addresses));
                for _ in 0..LINES_IN_A_PLACE {
                    let (line, here) = (line(&mut dice, &wordings, &shown), reader.here());
                    let reply = reader.ask(&line);
                    let is_sound = !reply.trim().is_empty() && !has_a_slot(&reply);
                    assert!(is_sound || reader.last.quit, "seed {seed}, {line:?} at {here}:\n{reply}");
                    if reply.contains("Exits:") || dice.one_in(3) && !reply.trim().is_empty() {
                        shown = reply;
                    }
                }
                assert_eq!(Player::restore(&reader.records).unwrap().address(), reader.here());
            }
            if round == 0 {
                reader.having_done(json!({ "powered": (1 << 25) - 1, "moved": true, "heart_open": true }));
            }
        }
    }
}

/// Whether a `{slot}` was left unfilled. The Annex's pages may have anything.
fn has_a_slot(reply: &str) -> bool {
    let is_name =
        |name: &str| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    !reply.contains("of 410")
        && reply.split('{').skip(1).filter_map(|rest| rest.split_once('}')).any(|(name, _)| is_name(name))
}
