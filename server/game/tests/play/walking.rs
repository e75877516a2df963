//! Walking, and finding the way.

use std::collections::BTreeSet;

use endpaper_protocol::window::Charset;
use endpaper_world::chance::Seed;
use endpaper_world::{Address, Building, Gate, Passage, RoomKind};

use crate::reader::Reader;

/// A reader who has walked from a Foyer to a room of the Stacks, and that Foyer.
fn in_the_stacks() -> (Reader, Address) {
    let mut reader = Reader::new("walking");
    let world = reader.game.world();
    let building = Building::all().min_by_key(|building| world.building(*building).corridors()).unwrap();
    let room =
        world.open_room(&mut world.seed().dice("test", ()), building.floor(1), RoomKind::Stacks).unwrap();
    let way = world.route(&Address::Foyer(building), &room.into()).unwrap();
    reader.stand_at(Address::Foyer(building));
    for exit in way {
        reader.expect(&exit.word, &exit.to.to_string());
    }
    (reader, Address::Foyer(building))
}

#[test]
fn every_word_on_the_exits_line_is_a_command_that_leads_where_the_world_says() {
    let mut reader = Reader::new("walking");
    let mut dice = Seed::new("walking").dice("test", ());
    let mut kinds = BTreeSet::new();
    for _ in 0..400 {
        let (place, shown) = (reader.place(), reader.ask("look"));
        let line = shown.lines().find_map(|line| line.strip_prefix("Exits: ")).unwrap();
        let words: Vec<_> = line.split(", ").collect();
        let exit = place.exit(dice.pick::<&str>(&words)).unwrap();
        if exit.gate == Gate::Open
            && matches!(exit.passage, Passage::TwoWay | Passage::Mirage)
            && exit.word != "void"
        {
            reader.expect(&exit.word, &exit.to.to_string());
            kinds.insert(place.kind.name());
        } else if exit.passage == Passage::Resumes {
            reader.expect(&exit.word, "Z:");
        }
    }
    assert!(kinds.len() >= 4, "{kinds:?}");
}

#[test]
fn people_name_an_exit_in_many_ways() {
    for typed in [
        "stair",
        "Stairs.",
        "go to the stairs",
        "climb",
        "climb the stair",
        "walk through the stair",
        "enter spiral",
        "use stair",
    ] {
        let mut reader = Reader::new("walking");
        let reply = reader.ask(typed);
        assert!(matches!(reader.here(), Address::ZSpiral(..)), "{typed}: {reply}");
    }
}

#[test]
fn a_lone_letter_is_a_direction_even_after_go() {
    let mut reader = Reader::new("walking");
    for (typed, arrives) in [("go n", "B"), ("E", "H"), ("go foyer H", "H"), ("go south", "L")] {
        reader.stand_at("G".parse().unwrap());
        reader.ask(typed);
        assert_eq!(reader.here().to_string(), arrives, "{typed}");
    }
}

#[test]
fn the_entrance_keeps_your_place_on_the_stair() {
    let mut reader = Reader::new("walking");
    reader.stand_at("Z:K:0".parse().unwrap());
    while reader.place().exit("entrance").is_none() {
        reader.ask("down");
    }
    let landing = reader.here();
    reader.ask("entrance");
    reader.reconnect();
    reader.ask("stair");
    assert_eq!(reader.here(), landing);
}

#[test]
fn back_retraces_two_way_steps_and_no_others() {
    let mut reader = Reader::new("walking");
    reader.stand_at("G".parse().unwrap());
    reader.ask("n; e; back; back");
    assert_eq!(reader.here().to_string(), "G");
    reader.ask("spiral; up");
    let mirage = reader.place().exits.into_iter().find(|exit| exit.passage == Passage::Mirage).unwrap();
    reader.ask(&mirage.word);
    reader.ask("back");
    assert_eq!(reader.here(), mirage.to);
}

#[test]
fn go_walks_known_routes_and_refuses_those_that_are_neither_known_nor_signed() {
    let (mut reader, foyer) = in_the_stacks();
    let room = reader.here();
    reader.ask("mark my desk");
    reader.ask(&format!("go foyer {foyer}"));
    assert_eq!(reader.here(), foyer);
    reader.reconnect();
    reader.ask("go to my desk");
    assert_eq!(reader.here(), room);
    reader.ask("go out");
    assert_eq!(reader.here(), room.node().unwrap().into());
    reader.expect(&format!("go {foyer}12"), "never been");
    reader.expect(&format!("go {foyer}99"), "floors");
    assert_eq!(reader.here(), room.node().unwrap().into());
}

#[test]
fn go_follows_the_signs_a_screenful_at_a_time_as_far_as_the_door_and_tells_no_secrets() {
    let mut reader = Reader::new("walking");
    let world = reader.game.world().clone();
    let mut dice = world.seed().dice("test", ());
    let floor = |building| endpaper_world::Building::from_index(building).floor(2);
    let room = std::iter::repeat_with(|| world.open_room(&mut dice, floor(22), RoomKind::Stacks))
        .flatten()
        .next()
        .unwrap();
    reader.stand_at(floor(3).corridor(endpaper_world::StarPath::hub(1)).node(2).into());
    let steps = world.route(&reader.here(), &room.section.into()).unwrap().len() + 1;
    reader.expect(&format!("where {room}"), &format!("'go {room}' follows them"));
    let mut replies = vec![reader.ask(&format!("go {room}"))];
    while reader.here().room().is_none() {
        assert!(
            replies.len() < steps && replies[replies.len() - 1].contains("You could 'go on'"),
            "{replies:?}"
        );
        reader.ask("x floor");
        replies.push(reader.ask("go on"));
    }
    assert_eq!(reader.here().node(), Some(room.section));
    assert!(replies[replies.len() - 1].contains("Letters run east"));
    assert!(steps > 20);
    for reply in &replies {
        // The last place is shown in full, and so is the Foyer of the building that it is in.
        let foyer = usize::from(reply.contains("\nFoyer  "));
        assert!(
            reply.lines().count() < 28 + 7 * foyer && reply.matches("Exits:").count() == 1 + foyer,
            "{reply}"
        );
    }
    let saved: serde_json::Value = serde_json::from_slice(&reader.records["state"]).unwrap();
    assert_eq!(saved["walk"]["steps"], steps);

    // A section's maze and the stairwells are not signed.
    assert!(reader.expect("continue", "Letters run east").contains("no signs among the rooms"));
    reader.expect("go W12:A:1", "no signs lead there");
    reader.expect("go out; go W", "'go foyer W'");
    reader.expect("where w", "the Foyer of building W");
    assert_eq!(reader.here(), room.section.into());
}

#[test]
fn go_takes_a_doorway_that_has_been_seen() {
    let section = in_the_stacks().0.here().node().unwrap();
    let mut reader = Reader::new("walking");
    reader.stand_at(section.into());
    reader.ask("door");
    let unseen = reader.place().exits.iter().map(|exit| exit.to).find(|to| to.room().is_some()).unwrap();
    reader.ask(&format!("go {unseen}"));
    assert_eq!(reader.here(), unseen);
}

#[test]
fn go_finds_a_foyer_from_the_entrance_and_goes_back_to_a_door_that_was_passed() {
    let mut reader = Reader::new("walking");
    reader.ask("stair; up");
    let door =
        reader.place().exits.iter().map(|exit| exit.to).find(|to| matches!(to, Address::Foyer(_))).unwrap();
    reader.ask("up");
    reader.ask("up");
    reader.expect(&format!("go foyer {door}"), "three steps");
    assert_eq!(reader.here(), door);

    let mut reader = Reader::new("walking");
    reader.ask("go Y1:A:2");
    for _ in 0..12 {
        reader.ask("go on");
    }
    assert_eq!(reader.here().to_string(), "Y1:A:2");
}

#[test]
fn go_on_never_takes_up_a_walk_that_was_finished_or_replaced() {
    let mut reader = Reader::new("walking");
    reader.stand_at("D2:A:1".parse().unwrap());
    reader.expect("go Y2:C1:1", "go on");
    let stopped = reader.here();
    reader.expect("go W12:A:1", "no signs");
    reader.expect("go on", "W12:A:1");
    assert_eq!(reader.here(), stopped);

    let section = in_the_stacks().0.here().node().unwrap();
    reader.stand_at(section.into());
    reader.ask("door");
    let world = reader.game.world().clone();
    let rooms = world.section(section).unwrap();
    let ways = rooms.rooms().filter_map(|(room, _)| world.route(&reader.here(), &room.into()));
    let way = ways.max_by_key(Vec::len).unwrap();
    reader.expect(&format!("go {}", way[way.len() - 1].to), "no signs among the rooms");
    way.iter().for_each(|exit| drop(reader.ask(&exit.word)));
    reader.expect("go on", "not on your way");
}

#[test]
fn a_place_is_brief_the_second_time_unless_verbose_was_saved() {
    let mut reader = Reader::new("walking");
    reader.stand_at("G".parse().unwrap());
    let description = |shown: &str| shown.lines().nth(1).unwrap().to_owned();
    let full = description(&reader.ask("look"));
    assert!(!reader.ask("n; s").contains(&full));
    reader.ask("verbose");
    reader.reconnect();
    reader.expect("n; s", &full);
}

#[test]
fn the_map_shows_what_was_seen_and_can_be_spoken() {
    let (mut reader, _) = in_the_stacks();
    reader.context.window.charset = Charset::Ascii;
    let drawn = reader.expect("map", "@#");
    assert!(drawn.is_ascii() && drawn.contains("W>"), "{drawn}");
    reader.context.window.spoken = true;
    let cell = reader.here().room().unwrap().cell;
    let spoken = reader.expect("map", &format!("{cell}: you, Stacks"));
    assert!(!spoken.contains(['@', '|', '#']), "{spoken}");

    let here = reader.here();
    let mut stranger = Reader::new("walking");
    stranger.stand_at(here);
    assert!(!stranger.ask("map").contains("Welcome"));
}

#[test]
fn a_tap_on_any_room_of_the_map_leads_there_seen_or_not() {
    let (mut reader, _) = in_the_stacks();
    reader.context.window.map = true;
    reader.reconnect();
    let places = reader.package("Room.Map").unwrap()["places"].as_array().unwrap().clone();
    assert!(places.iter().any(|place| place["command"].as_str().unwrap().contains(';')), "{places:?}");
    for place in places {
        let (mut reader, _) = in_the_stacks();
        reader.ask(place["command"].as_str().unwrap());
        assert_eq!(reader.here().to_string(), place["address"], "{place}");
    }
}

#[test]
fn every_kind_of_place_has_a_map_and_can_be_put_into_words() {
    let mut reader = Reader::new("walking");
    let mut dice = Seed::new("walking").dice("test", ());
    let mut kinds = BTreeSet::new();
    let mut places =
        vec![Address::Entrance, Address::Heart, "G:sub1".parse().unwrap(), "G2:overseer".parse().unwrap()];
    places.extend(
        ["G2:electrical", "G2:elevator1", "G2:A1:stairwell", "G13:A:1"]
            .map(|text| text.parse::<Address>().unwrap()),
    );
    for _ in 0..20_000 {
        let from = dice.index(places.len());
        let place = reader.game.world().place(&places[from]).unwrap();
        places[from] = dice.pick(&place.exits).to;
        if kinds.insert(place.kind.name()) {
            reader.stand_at(place.address);
            reader.expect("map", "@");
            reader.expect("where", &format!("You are at {}: ", place.address));
        }
    }
    assert!(kinds.len() >= 22, "{kinds:?}");
}

#[test]
fn looking_writes_nothing_and_a_rolled_back_move_did_not_happen() {
    let mut reader = Reader::new("walking");
    reader.ask("look; map; where; notes; help");
    assert_eq!(reader.last.changes, []);
    let first = reader.game.play(&mut reader.player, "stair; note gone", &reader.context);
    reader.player.roll_back();
    assert_eq!(reader.here(), Address::Entrance);
    reader.ask("stair; note gone");
    assert_eq!(reader.last.changes, first.changes);
}

#[test]
fn the_last_part_of_an_address_is_enough_nearby() {
    let (mut reader, _) = in_the_stacks();
    let room = reader.here().room().unwrap();
    let entrance = reader.game.world().section(room.section).unwrap().entrance();
    reader.ask(&format!("go {}", entrance.cell));
    assert_eq!(reader.here(), entrance.into());

    let start = room.section.corridor.node(1);
    let mut stranger = Reader::new("walking");
    stranger.stand_at(start.into());
    let walked = stranger.ask("go to node 4");
    let glanced = walked.lines().filter(|line| line.starts_with(&start.corridor.to_string()));
    assert_eq!((glanced.count(), walked.matches("Exits:").count()), (2, 1), "{walked}");
    assert_eq!(stranger.here(), start.corridor.node(4).into());
    stranger.expect("go 44", "no such place");
}

#[test]
fn someone_who_knows_no_way_to_a_foyer_is_told_how_it_begins() {
    let mut reader = Reader::new("walking");
    reader.stand_at("G1:B:2".parse().unwrap());
    reader.expect("where G2:A:1", "beginning with 'inward'");
    reader.expect("where H20:A:1", "'go foyer' follows the signs");
    reader.ask("go foyer");
    assert_eq!(reader.here().to_string(), "G");
    reader.stand_at("G12:B:2".parse().unwrap());
    reader.expect("go foyer", "Take a stairwell down to floor 4");
}

#[test]
fn go_climbs_to_a_floor_leaves_a_bathroom_and_finds_the_entrance() {
    let mut reader = Reader::new("walking");
    reader.stand_at("G2:A1:stairwell".parse().unwrap());
    reader.ask("go floor 8");
    assert_eq!(reader.here().to_string(), "G8:A1:stairwell");
    reader.expect("go to floor 99", "do not go to floor 99");

    reader.stand_in(RoomKind::Lounge, |_, _| true);
    let lounge = reader.here();
    reader.ask("bathroom 1; ahead; left; out");
    assert_ne!(reader.here(), lounge);
    reader.ask("go out");
    assert_eq!(reader.here(), lounge);

    reader.stand_at("Void:10:1".parse().unwrap());
    reader.expect("go 345", "in tens");
    reader.ask("go 340");
    assert_eq!(reader.here().to_string(), "Void:340:1");

    reader.stand_at("M".parse().unwrap());
    reader.ask("go entrance");
    assert_eq!(reader.here(), Address::Entrance);
}

#[test]
fn out_never_goes_in() {
    let mut reader = Reader::new("walking");
    let world = reader.game.world();
    let ends = Building::all().map(|building| {
        building
            .floor(1)
            .corridor(endpaper_world::StarPath::hub(1))
            .node(world.building(building).size)
            .into()
    });
    let end = ends.into_iter().find(|end| world.place(end).unwrap().exit("door").is_some()).unwrap();
    reader.stand_at(end);
    reader.expect("out", "inward");
    assert_eq!(reader.here(), end);
}

#[test]
fn a_saved_field_that_is_not_known_is_refused_rather_than_lost() {
    let restored = |state: &str| endpaper_game::Player::restore([("state", state)]).map(|it| it.address());
    assert_eq!(restored(r#"{"walk":{"at":"G"}}"#).unwrap().to_string(), "G");
    let fault = restored(r#"{"walk":{"at":"G","hops":3}}"#).unwrap_err().to_string();
    assert!(fault.ends_with("knows no field `walk.hops`"), "{fault}");
}

#[test]
fn go_joins_the_signs_to_a_way_that_is_known_from_the_foyer() {
    let mut reader = Reader::new("walking");
    let building = Building::from_index(6);
    let shaft = reader.game.world().failsafe(building.floor(1));
    reader.stand_at(Address::Foyer(building));
    for line in [format!("go {}", Address::Stairwell(shaft)), "go floor 8".to_owned()] {
        reader.ask(&line);
        (0..8).for_each(|_| drop(reader.ask("go on")));
    }
    let goal = reader.here();
    assert_eq!(goal.floor(), Some(building.floor(8)));
    reader.stand_at("M1:A:1".parse().unwrap());
    reader.ask(&format!("go {goal}"));
    (0..8).for_each(|_| drop(reader.ask("go on")));
    assert_eq!(reader.here(), goal);
}

#[test]
fn the_way_to_a_high_floor_is_by_elevator_once_there_is_power() {
    let mut reader = Reader::new("walking");
    reader.stand_at("G1:A:1".parse().unwrap());
    reader.expect("where G14:A:1", "there are stairwells");
    reader.edit_save("progress", |progress| progress["powered"] = (1 << 6).into());
    reader.expect("where G14:A:1", "go elevator");
    reader.expect("where G13:A:1", "there are stairwells");
}

#[test]
fn a_place_where_a_walk_is_stopped_counts_as_read_and_is_not_echoed_by_the_next() {
    for seed in ["tallow", "candlewax", "gallows"] {
        let mut reader = Reader::new(seed);
        let Some(hall) = reader.thread().errands[0].goal.address() else { panic!() };
        let mut walked = reader.ask(&format!("read note; go {hall}"));
        (0..6).for_each(|_| walked += &reader.ask("go on"));
        // A description is the line after a title.
        let lines = Vec::from_iter(walked.lines());
        let described = lines.windows(2).filter(|pair| pair[0].len() > 900).map(|pair| pair[1]);
        let mut sentences = Vec::from_iter(described.flat_map(|text| text.trim_end_matches('.').split(". ")));
        sentences.retain(|sentence| sentence.split(' ').count() > 5);
        sentences.sort_unstable();
        assert!(sentences.len() > 5, "{walked}");
        assert_eq!(sentences.windows(2).find(|pair| pair[0] == pair[1]), None, "seed {seed}");
    }
}

#[test]
fn the_season_in_a_foyer_is_no_reason_to_stop() {
    let mut reader = Reader::new("walking");
    reader.stand_at("A".parse().unwrap());
    let shown = String::from_iter(
        ["m", "y", "g", "s", "e", "q", "j"].map(|to| reader.ask(&format!("go foyer {to}"))),
    );
    assert!(!shown.contains("stopped short"), "{shown}");
}
