//! Attention, events, the things in the shadows, bathrooms, Lost Property and the clock.

use std::collections::{BTreeMap, BTreeSet};

use endpaper_world::chance::Dice;
use endpaper_world::prowlers::{Prowler, Taste, Temper};
use endpaper_world::{Address, Building, Floor, Gate, RoomKind, StarPath};
use serde_json::{Value, json};

use crate::reader::Reader;

impl Reader {
    pub fn is_hunted(&self) -> bool {
        self.last.prompt.iter().any(|span| span.text.contains("Not alone"))
    }

    /// Listens, and does as that says, until nothing is near. Gives the replies.
    pub fn get_away(&mut self) -> String {
        let mut replies = String::new();
        for _ in 0..250 {
            if !self.is_hunted() {
                return replies;
            }
            let heard = self.expect("listen", "Best to '");
            let best = heard.split('\'').rev().nth(1).unwrap().to_owned();
            replies += &(heard + &self.ask(&best));
        }
        panic!("never got away: {replies}");
    }

    /// Stands at `address` as someone who has been in the Library for some time, and is fed and rested.
    fn settle_at(&mut self, address: Address) {
        self.records.remove("haunting");
        self.edit_save("state", |state| {
            let steps = state["walk"]["steps"].as_u64().unwrap_or(0) + 500;
            *state = json!({"walk": {"at": address, "steps": steps}, "attention": {"quiet": u32::MAX}});
        });
    }

    /// Takes any open exit that `will_do`, and gives the reply.
    fn stray(&mut self, dice: &mut Dice, will_do: impl Fn(&Address) -> bool) -> String {
        let mut exits = self.place().exits;
        exits.retain(|exit| exit.gate == Gate::Open && exit.leads_anywhere() && will_do(&exit.to));
        self.ask(&dice.pick(&exits).word)
    }

    /// Paces a corridor of the 13th floor until its thing is heard.
    fn meet(&mut self, building: Building) -> String {
        self.meet_again(building, &0.into())
    }

    /// The same, for a player whose count of meetings was saved as `met`.
    fn meet_again(&mut self, building: Building, met: &Value) -> String {
        self.settle_at(building.floor(13).corridor(StarPath::hub(1)).node(3).into());
        self.edit_save("haunting", |it| it["met"] = met.clone());
        let mut dice = self.game.world().seed().dice("meet", building);
        let mut replies =
            (0..400).map(|_| (self.stray(&mut dice, |to| matches!(to, Address::Node(_))), self.is_hunted()));
        replies.find(|(_, is_hunted)| *is_hunted).expect("nothing patrols the 13th floor").0
    }

    fn meet_kind(&mut self, temper: Temper, taste: Taste) {
        let world = self.game.world();
        self.meet(Building::all().find(|&it| world.prowler(it) == Prowler { temper, taste }).unwrap());
    }

    fn own(&mut self, comforts: &[&str]) {
        self.edit_save("haunting", |it| it["comforts"] = json!(comforts));
    }

    fn was_caught(&self) -> bool {
        self.records.keys().any(|key| key.starts_with("ends/caught"))
    }

    /// The name of the event in the last reply, if there was one.
    pub fn last_event(&self) -> Option<String> {
        self.last.changes.iter().find_map(|change| Some(change.key.strip_prefix("happened/")?.to_owned()))
    }

    /// Goes into a bathroom, picking up everything, until there is a stake and the Attendant is awake.
    fn wake_attendant(&mut self) -> Address {
        self.stand_in(RoomKind::Lounge, |_, _| true);
        let lounge = self.here();
        self.ask("bathroom 1");
        for _ in 0..60 {
            if self.is_hunted() && self.ask("i").contains("Not yours until") {
                return lounge;
            }
            if self.is_hunted() {
                self.ask("run");
                self.ask("bathroom 1");
            }
            self.ask("take all");
            self.ask("ahead");
        }
        panic!("the Attendant never woke");
    }
}

#[test]
fn a_player_who_listens_gets_away_from_every_kind_even_at_the_last_moment() {
    let mut reader = Reader::new("listening");
    reader.give(&[("flashlight", 1), ("battery", 99), ("good:popcorn", 99)]);
    for building in Building::all() {
        for (light, dawdles) in [("light on", 0), ("light off", 9)] {
            let warning = reader.meet(building);
            assert!(warning.contains("three steps off") || warning.contains("four steps off"), "{warning}");
            reader.ask(light);
            let _ = (0..dawdles).find(|_| reader.ask("wait").contains("one step off"));
            let replies = reader.get_away();
            assert!(!reader.was_caught(), "{building}: {replies}");
        }
    }
}

#[test]
fn one_who_dawdles_is_warned_and_then_caught_but_never_one_who_is_idle() {
    let mut reader = Reader::new("caught");
    reader.give(&[("key:A", 2), ("screwdriver", 1)]);
    reader.meet_kind(Temper::Dogged, Taste::Noise);
    let waited = reader.expect("wait; wait; wait; wait; wait; wait", "steps off");
    assert!(reader.is_hunted(), "{waited}");
    (0..9).find(|_| reader.ask("wait").contains("one step off")).unwrap();
    reader.context.now += 86_400;
    assert!(reader.reconnect().contains("one step off"));
    for line in ["look", "listen", "inventory", "examine thing", "time", "map"] {
        reader.ask(line);
        assert!(reader.is_hunted() && reader.last.changes.is_empty(), "{line}");
    }
    reader.ask("wait");
    assert!(reader.was_caught() && !reader.is_hunted());
    assert_eq!((reader.holds("key:A"), reader.holds("screwdriver")), (2, 1));
}

#[test]
fn temper_and_taste_decide_what_works() {
    use Taste::*;
    use Temper::*;
    let mut reader = Reader::new("kinds");
    reader.give(&[("flashlight", 1), ("battery", 99), ("good:popcorn", 99), ("cents:5", 99)]);
    for (temper, taste, lines, escapes) in [
        (Swift, Light, "light on; hide", false),
        (Swift, Light, "light off; hide", true),
        (Swift, Light, "run", false),
        (Swift, Light, "shine", true),
        (Swift, Light, "throw coin", false),
        (Dogged, Noise, "run", false),
        (Dogged, Noise, "throw popcorn", false),
        (Dogged, Noise, "throw a coin", true),
        (Dogged, Food, "hide", false),
        (Dogged, Food, "drop popcorn", true),
        (Thorough, Light, "hide", false),
        (Thorough, Light, "run", true),
        (Timid, Food, "clap", true),
    ] {
        reader.meet_kind(temper, taste);
        let reply = reader.ask(lines);
        assert_eq!(!reader.is_hunted(), escapes, "{temper:?} {taste:?} {lines}: {reply}");
        assert!(!reader.was_caught());
    }
    assert_eq!((reader.holds("good:popcorn"), reader.holds("cents:5")), (97, 97));
}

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
fn what_is_found_in_a_bathroom_is_kept_only_by_walking_out() {
    let mut reader = Reader::new("bathroom");
    let lounge = reader.wake_attendant();
    assert_eq!(reader.cents(), 0);
    let (saved, deep) = (reader.records.clone(), reader.here());

    reader.expect("run", "you let go of");
    assert_eq!((reader.here(), reader.cents(), reader.was_caught()), (lounge, 0, false));
    reader.expect("bathroom 1", "done out since");
    assert!(!reader.records.keys().any(|key| key.starts_with("disturbed/") && key.contains("bath")));

    reader.records = saved.clone();
    reader.reconnect();
    (0..9).find(|_| reader.ask("wait").contains("relieved of")).unwrap();
    assert!(reader.was_caught() && reader.cents() == 0 && !reader.ask("i").contains("Not yours"));

    reader.records = saved.clone();
    reader.own(&["bag"]);
    reader.ask("run");
    let money = reader.cents();
    assert!(money > 0);

    reader.records = saved.clone();
    reader.reconnect();
    assert!(reader.get_away().contains("Best to 'walk out'."));
    assert_eq!((reader.here(), reader.was_caught()), (lounge, false));

    reader.records = saved;
    reader.edit_save("stake", |stake| stake["gap"] = 200.into());
    assert_eq!(reader.here(), deep);
    (0..60).find(|_| reader.ask("out").contains("they are yours")).unwrap();
    assert_eq!((reader.here(), reader.cents(), reader.is_hunted()), (lounge, money, false));
}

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
fn what_a_thing_or_a_notice_names_can_be_examined_until_it_is_past() {
    let mut reader = Reader::new("glimpses");
    let world = reader.game.world();
    let damp = Building::all().find(|&it| world.character(it).word() == "damp").unwrap();
    assert!(reader.meet(damp).contains("wading"));
    let (water, thing) = (reader.ask("examine wading"), reader.ask("examine the thing"));
    assert!(water != thing && thing.contains("'listen'") && reader.is_hunted(), "{water}{thing}");
    reader.get_away();
    reader.stand_in(RoomKind::Lounge, |_, _| true);
    assert_ne!(reader.ask("examine wading"), water);

    let (noun, answer) = match reader.ask("bathroom 1").contains("enamel plate") {
        true => ("plate", "all four screws"),
        false => ("saucer", "one coin being slid"),
    };
    reader.expect(&format!("examine the {noun}"), answer);
}

#[test]
fn four_meetings_with_one_kind_open_in_four_ways() {
    let mut reader = Reader::new("meetings");
    let mut met = Value::from(0);
    let warnings = (0..4).map(|_| {
        reader.meet_again(Building::from_index(24), &met);
        met = serde_json::from_slice::<Value>(&reader.records["haunting"]).unwrap()["met"].clone();
        let lines = &reader.last.blocks;
        format!("{:?}", lines[lines.len() - 2])
    });
    assert_eq!(BTreeSet::from_iter(warnings).len(), 4);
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
