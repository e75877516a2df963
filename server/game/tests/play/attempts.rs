//! Whatever is natural to try gets an answer that fits.

use endpaper_world::{Address, RoomKind};

use crate::reader::Reader;
use crate::walks;

/// What a player is told when the game has not followed them.
const BLANKS: [&str; 6] = [
    "nothing called",
    "answers to",
    "not something you know",
    "would not know how",
    "means nothing",
    "calls for that",
];

#[track_caller]
fn understood(reader: &mut Reader, line: &str) -> String {
    let reply = reader.ask(line);
    assert!(!BLANKS.iter().any(|blank| reply.contains(blank)), "{line:?} at {}: {reply}", reader.here());
    reply
}

fn in_a_bathroom() -> Reader {
    let mut reader = Reader::new("attempts");
    reader.stand_in(RoomKind::Lounge, |_, _| true);
    reader.ask("bathroom 1");
    reader
}

#[test]
fn every_natural_verb_is_answered_for_scenery_in_more_than_one_way_and_moves_nobody() {
    let mut reader = Reader::new("attempts");
    let verbs = "look in,climb,climb on,enter,get into,go to,reach into,put my hand in,ring,play,lift,speak into,talk to,\
        throw,sit on,stand on,knock on,wear,kick,shake,turn,turn on,pull,push,move,open,use,take,wipe,wind up";
    for verb in verbs.split(',') {
        reader.context.now += 60;
        let replies = [(); 2].map(|()| understood(&mut reader, &format!("{verb} the dispenser")));
        assert_ne!(replies[0], replies[1], "{verb}");
        assert_eq!(reader.here(), Address::Entrance, "{verb}");
    }
}

#[test]
fn an_attempt_brings_what_examine_would_have_but_only_once() {
    let mut reader = Reader::new("attempts");
    reader.expect("climb dispenser", "red plastic snail");
    assert!(!reader.ask("lift dispenser").contains("snail"));
    reader.expect("take a ticket", "bus ticket");
}

#[test]
fn a_word_from_a_reply_is_known_until_the_player_moves_on() {
    let mut reader = Reader::new("attempts");
    reader.expect("x fridge", "nothing called");
    reader.expect("x fridge", "nothing called");
    reader.expect("xyzzy", "spoon");
    for line in ["x spoon", "take the spoon", "pull spoon", "climb spoon"] {
        understood(&mut reader, line);
    }
    reader.ask("stair then entrance");
    reader.expect("x spoon", "nothing called");
    reader.expect("help clamp", "pliers");
    reader.expect("x pliers", "nothing called");
}

#[test]
fn each_fitting_of_a_bathroom_answers_for_itself() {
    let mut reader = in_a_bathroom();
    let fittings = ["basin", "tap", "cubicle", "lavatory", "mirror", "tile", "drain"];
    let replies = fittings.map(|noun| understood(&mut reader, &format!("x {noun}")));
    assert_eq!(std::collections::BTreeSet::from_iter(&replies).len(), fittings.len(), "{replies:#?}");
    assert!(!understood(&mut reader, "look in mirror").contains("search"));
}

#[test]
fn the_entrance_answers_for_its_clerk_and_its_doors() {
    let mut reader = Reader::new("attempts");
    reader.expect("x cuffs", "on the counter");
    assert!(!reader.ask("x my cuffs").contains("counter"));
    reader.expect("talk to attendant", "cuffs");
    for line in ["go to the hatch", "kick hatch", "climb machine", "sit on chairs"] {
        let reply = understood(&mut reader, line);
        assert!(!reply.contains("standing there") && !reply.contains("one leg is short"), "{line}: {reply}");
    }
    reader.expect("talk to noreen", "her name");
    reader.ask("open the glass doors");
    assert!(matches!(reader.here(), Address::Void(_)));
}

#[test]
fn a_route_is_walked_step_by_step_and_stops_at_a_wrong_turn() {
    let (mut stepping, mut routed) = (Reader::new("attempts"), Reader::new("attempts"));
    stepping.ask("stair; down; down; down; up");
    routed.ask("\"stair, down 3, up\"");
    assert_eq!(routed.here(), stepping.here());
    assert!(matches!(routed.here(), Address::ZSpiral(..)));
    routed.expect("up, north, down two landings", "Not done: down 2");
    stepping.ask("up");
    routed.expect("down 9999", "too far");
    assert_eq!(routed.here(), stepping.here());
}

#[test]
fn the_main_switch_is_thrown_by_any_verb_that_suits_a_switch() {
    let reader = Reader::new("attempts");
    let lift = reader.thread().lift.into();
    let room = walks::nearest(reader.game.world(), lift, |place| place.fixtures.breaker);
    for verb in ["throw", "flick", "pull", "turn on", "press"] {
        let mut reader = Reader::new("attempts");
        reader.stand_at(room);
        reader.ask(&format!("{verb} the switch"));
        reader.expect("pull switch", "welded");
    }
}

#[test]
fn looking_behind_oneself_is_turning_round() {
    let mut reader = Reader::new("attempts");
    let own = [(); 5].map(|()| reader.ask("x me"));
    for line in ["look behind me", "turn around", "look back"] {
        assert!(!own.contains(&understood(&mut reader, line)), "{line}");
    }
}

#[test]
fn what_a_stranger_tries_is_understood() {
    let mut reader = Reader::new("attempts");
    for (line, expected) in [
        ("x watch", "on a strap"),
        ("take note", "Noreen"),
        ("get a drink", "The drink machine"),
        ("x ticket", "bus ticket"),
        ("x ticket dispenser", "snail"),
        ("x desk", "front desk"),
        ("x card", "Storage is now"),
        ("give ticket to shape", "from the hand"),
        ("pick lock", "Locks want keys"),
        ("about", "Endpaper"),
        ("help void", "three warnings"),
        ("help throw", "throw coin"),
        ("where lounge", "Lounges are among the rooms"),
        ("where Void:260:6", "go entrance"),
        ("set screenreader off", "Screen reader is now off"),
    ] {
        reader.expect(line, expected);
    }
    reader.give(&[("cents:10", 1)]);
    reader.expect("go upstairs", "Z-Spiral");
    reader.expect("drop dime down the well", "You keep hold of it");
    reader.expect("i", "dime");
    reader.ask("put dime on the stairs");
    assert_eq!(reader.holds("cents:10"), 0);
}
