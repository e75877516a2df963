//! Attention, events and the clock.

use std::collections::BTreeMap;

use endpaper_world::{Address, Building, Floor, RoomKind, StarPath};
use serde_json::{Value, json};

use crate::reader::Reader;

/// Wanders over a floor, staying fed, and gives each event with the step at which it came.
fn wander(reader: &mut Reader, floor: Floor, steps: usize) -> Vec<(usize, String)> {
    let mut dice = reader.game.world().seed().dice("wander", floor);
    reader.stand_at(Address::Stairhead(floor));
    let mut events = Vec::new();
    for step in 0..steps {
        if step % 500 == 499 {
            reader.edit_save("state", |state| state["body"] = json!({}));
        }
        let reply = reader.stray(&mut dice, |to| matches!(to, Address::Node(_) | Address::Room(_)));
        assert!(!reply.contains(['{', '}']), "{reply}");
        events.extend(reader.last_event().map(|name| (step, name)));
        reader.get_away();
        if !matches!(reader.here(), Address::Node(_) | Address::Room(_)) {
            reader.stand_at(Address::Stairhead(floor));
        }
    }
    events
}

#[test]
fn events_are_sparse_never_repeat_build_into_chains_and_spare_keys_and_tools() {
    let mut reader = Reader::new("pacing");
    let tools = [("key:K", 3), ("screwdriver", 1), ("flashlight", 1), ("battery", 2), ("pliers:AH-YK4", 1)];
    reader.give(&tools);
    reader.give(&[("cents:25", 9), ("good:popcorn", 3)]);
    reader.ask("mark the chairs; note Left at the radiator");
    let events = wander(&mut reader, Building::from_index(6).floor(1), 3_000);
    let gaps = Vec::from_iter(events.windows(2).map(|pair| pair[1].0 - pair[0].0));
    assert!((35..90).contains(&events.len()) && events[0].0 >= 39, "{events:?}");
    assert!(gaps.iter().all(|&gap| gap >= 8) && gaps.iter().any(|&gap| gap > 100), "{gaps:?}");
    let mut times = BTreeMap::<_, Vec<_>>::new();
    events.iter().for_each(|(step, name)| times.entry(name).or_default().push(*step));
    for (name, steps) in &times {
        let met: Value = serde_json::from_slice(&reader.records[&format!("happened/{name}")]).unwrap();
        assert_eq!(met["stages"], steps.len(), "{name} came again");
    }
    assert!(times.values().any(|steps| steps.len() == 4 && steps[3] - steps[0] > 400), "{times:?}");
    assert!(tools.iter().all(|&(tool, count)| reader.holds(tool) == count) && !reader.was_caught());

    let above = wander(&mut Reader::new("pacing"), Building::from_index(6).floor(13), 800);
    assert!(above.len() * 3_000 > events.len() * 800 * 2, "{above:?}");
    assert!(above.iter().filter(|(_, name)| name.starts_with("thirteen")).count() >= 8, "{above:?}");
}

#[test]
fn a_chain_quotes_the_players_own_note_and_can_be_examined_while_it_is_fresh() {
    let mut reader = Reader::new("chain");
    reader.ask("note Left at the *radiator* {steps}");
    reader.edit_save("happened/your-note", |met| {
        *met = json!({"stages": 1, "step": 0, "began": ["Entrance", 0]})
    });
    reader.settle_at(Building::from_index(6).floor(1).corridor(StarPath::hub(1)).node(3).into());
    reader.edit_save("state", |state| state["attention"] = json!({}));
    reader.expect("outward", "It is your note again, \"Left at the *radiator* {steps}\", and");
    reader.expect("examine the galley proof", "was really at Entrance");
    reader.expect("take strip", "You leave it as it is");
    reader.ask("inward");
    assert!(!reader.ask("examine proof").contains("queried"));
}

#[test]
fn a_missing_exit_and_failed_lights_come_back_for_one_who_waits_or_persists() {
    let mut reader = Reader::new("spells");
    let node = Building::from_index(6).floor(1).corridor(StarPath::hub(1)).node(3);
    let mut cast = |change: Value| {
        reader.settle_at(node.into());
        let lit = reader.ask("look");
        let shown =
            reader.edit_save("haunting", |it| it["spell"] = json!({"change": change, "until": 99_999}));
        reader.ask("wait");
        assert_eq!(reader.ask("look"), lit);
        reader.edit_save("haunting", |it| it["spell"] = json!({"change": change, "until": 99_999}));
        (lit, shown)
    };
    let (lit, dark) = cast(json!("Dark"));
    assert!(!dark.contains(&lit) && dark.contains("cannot see") && dark.contains("Exits:"), "{dark}");
    let (_, sealed) = cast(json!({"Sealed": {"at": Address::from(node), "word": "inward", "tries": 0}}));
    assert!(!sealed.split("Exits:").nth(1).unwrap().contains("inward"), "{sealed}");
    reader.expect("inward", "You could 'wait'.");
    reader.expect("inward", "You could 'wait'.");
    reader.ask("inward");
    assert_eq!(reader.here(), node.corridor.node(2).into());
}

#[test]
fn closing_hours_dim_the_lamps_but_not_for_a_newcomer_or_a_lens() {
    let mut reader = Reader::new("clock");
    assert_eq!(reader.package("World.Clock").unwrap()["closed"], false);
    let corridor = Building::from_index(6).floor(1).corridor(StarPath::hub(1));
    let views = |reader: &mut Reader| {
        Vec::from_iter((1..=6).map(|number| {
            reader.stand_at(corridor.node(number).into());
            reader.ask("look")
        }))
    };
    let by_day = views(&mut reader);
    assert_eq!(reader.package("World.Clock"), None);
    reader.context.now += 6 * 420;
    reader.expect("time", "closed until five in the morning");
    assert_eq!(reader.package("World.Clock").unwrap()["light"], 25);
    assert_eq!(views(&mut reader), by_day);

    reader.settle_at(corridor.node(2).into());
    reader.expect("outward", "The Library is closed.");
    assert!(!reader.ask("inward").contains("The Library is closed."));
    assert_ne!(views(&mut reader), by_day);
    reader.own(&["lens"]);
    assert_eq!(views(&mut reader), by_day);
}

#[test]
fn noise_draws_attention_and_a_lounge_lets_it_ebb() {
    let mut reader = Reader::new("attention");
    reader.stand_in(RoomKind::Lounge, |_, _| true);
    reader.settle_at(reader.here());
    reader.expect("status", "Nothing is taking much notice");
    reader.ask("clap; clap; clap; clap; clap; clap; clap");
    reader.expect("status", "whole attention");
    reader.ask("sit; sit; sit");
    reader.expect("status", "Nothing is taking much notice");
}

#[test]
fn distorted_text_is_spoken_to_a_screen_reader() {
    let figure = |spoken: bool| {
        let mut reader = Reader::new("pacing");
        reader.context.window.spoken = spoken;
        let mut dice = reader.game.world().seed().dice("figures", 0);
        reader.stand_at(Address::Stairhead(Building::from_index(6).floor(13)));
        let replies = (0..4_000).map(|_| {
            reader.edit_save("state", |state| {
                (state["body"], state["attention"]) = (json!({}), json!({"level": 1_000}));
            });
            let reply = reader.stray(&mut dice, |to| matches!(to, Address::Node(_)));
            reader.get_away();
            reply
        });
        replies.into_iter().find(|reply| reply.contains("is standing there, holding your")).unwrap()
    };
    assert!(figure(false).contains("and the          is standing"));
    assert!(figure(true).contains("and the, blank, is standing"));
}
