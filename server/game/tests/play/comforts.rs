//! Lost Property, and what each comfort does.

use endpaper_world::prowlers::{Taste, Temper};
use endpaper_world::{Address, Building, RoomKind};
use serde_json::{Value, json};

use crate::reader::Reader;

#[test]
fn comforts_cost_more_each_time_and_last() {
    let mut reader = Reader::new("hatch");
    reader.expect("look", "Lost Property hatch");
    reader.expect("examine hatch", "Storage is now $2.00");
    reader.expect("claim thermos", "$2.00. You have");
    reader.give(&[("cents:500", 2)]);
    reader.expect("buy the tartan thermos", "It now says $3.00");
    reader.expect("claim thermos", "where you signed");
    reader.expect("claim stick", "It now says $4.50");
    assert_eq!(reader.cents(), 500);
    reader.reconnect();
    reader.expect("inventory", "Comforts: tartan thermos and walking stick");

    let needs = |reader: &mut Reader| {
        reader.settle_at(Address::ZSpiral(Building::from_index(0), 1));
        reader.own(&["thermos", "stick"]);
        reader.ask("up; down; up; down; up; down; up; down");
        serde_json::from_slice::<Value>(&reader.records["state"]).unwrap()["body"]["needs"].clone()
    };
    // In quarters of a move: eight steps of hunger, six of thirst, and eight flights at half of six.
    assert_eq!(needs(&mut reader), json!([32, 24, 96]));
    reader.expect("claim lens", "in the Entrance");
}

#[test]
fn each_comfort_for_a_meeting_does_what_its_label_says() {
    let mut reader = Reader::new("kinds");
    reader.give(&[("good:popcorn", 9)]);
    for (comfort, taste, line) in
        [("tin", Taste::Food, "hide"), ("shoes", Taste::Noise, "run"), ("mouse", Taste::Noise, "throw mouse")]
    {
        for is_owned in [false, true] {
            reader.meet_kind(Temper::Dogged, taste);
            reader.own(&[comfort][..usize::from(is_owned)]);
            let reply = reader.ask(line);
            assert_eq!(!reader.is_hunted(), is_owned, "{comfort}: {reply}");
        }
    }
    reader.expect("inventory", "clockwork mouse");

    let mut gap = |comforts: &[&str]| {
        reader.records.remove("stake");
        reader.own(comforts);
        reader.stand_in(RoomKind::Lounge, |_, _| true);
        reader.ask("bathroom 1");
        (0..60).map(|_| reader.ask("ahead")).find(|reply| reply.contains("rooms behind")).unwrap()
    };
    assert!(gap(&[]).contains("four rooms behind") && gap(&["trumpet"]).contains("five rooms behind"));
}

#[test]
fn a_cardigan_lowers_attention_and_a_dynamo_spares_batteries() {
    let mut reader = Reader::new("kinds");
    reader.give(&[("flashlight", 1), ("battery", 9)]);
    let mut after_a_climb = |comforts: &[&str]| {
        reader.settle_at(Address::ZSpiral(Building::from_index(0), 40));
        reader.own(comforts);
        reader.ask("light on");
        let saved = |reader: &Reader, key| serde_json::from_slice::<Value>(&reader.records[key]).unwrap();
        let charge = |reader: &Reader| saved(reader, "flashlight")["charge"].as_u64().unwrap();
        let before = charge(&reader);
        (0..20).for_each(|_| drop(reader.ask("up")));
        (saved(&reader, "state")["attention"]["level"].as_f64().unwrap(), before - charge(&reader))
    };
    let (bare, comforted) = (after_a_climb(&[]), after_a_climb(&["cardigan", "dynamo"]));
    assert!((0.7..0.85).contains(&(comforted.0 / bare.0)), "{bare:?} {comforted:?}");
    assert_eq!((bare.1, comforted.1), (20, 10));
}
