//! The things in the shadows, and the Attendant.

use std::collections::BTreeSet;

use endpaper_world::chance::Dice;
use endpaper_world::prowlers::{Prowler, Taste, Temper};
use endpaper_world::{Address, Building, Gate, RoomKind, StarPath};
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
            let heard = self.ask("listen");
            let best = heard.rsplit_once("Best to '").and_then(|(_, best)| best.split('\'').next());
            let best = best.unwrap_or("look").to_owned();
            replies += &(heard + &self.ask(&best));
        }
        panic!("never got away: {replies}");
    }

    /// Stands at `address` as someone who has been in the Library for some time, and is fed and rested.
    pub fn settle_at(&mut self, address: Address) {
        self.records.remove("haunting");
        self.edit_save("state", |state| {
            let steps = state["walk"]["steps"].as_u64().unwrap_or(0) + 500;
            *state = json!({"walk": {"at": address, "steps": steps}, "attention": {"quiet": u32::MAX}});
        });
    }

    /// Takes any open exit that `will_do`, and gives the reply.
    pub fn stray(&mut self, dice: &mut Dice, will_do: impl Fn(&Address) -> bool) -> String {
        let mut exits = self.place().exits;
        exits.retain(|exit| exit.gate == Gate::Open && exit.leads_anywhere() && will_do(&exit.to));
        self.ask(&dice.pick(&exits).word)
    }

    /// Paces a corridor of the 13th floor until its thing is heard.
    pub fn meet(&mut self, building: Building) -> String {
        self.meet_again(building, &0.into())
    }

    /// The same, for a player whose count of meetings was saved as `met`.
    pub fn meet_again(&mut self, building: Building, met: &Value) -> String {
        self.settle_at(building.floor(13).corridor(StarPath::hub(1)).node(3).into());
        self.edit_save("haunting", |it| it["met"] = met.clone());
        let mut dice = self.game.world().seed().dice("meet", building);
        let mut replies =
            (0..400).map(|_| (self.stray(&mut dice, |to| matches!(to, Address::Node(_))), self.is_hunted()));
        replies.find(|(_, is_hunted)| *is_hunted).expect("nothing patrols the 13th floor").0
    }

    pub fn meet_kind(&mut self, temper: Temper, taste: Taste) {
        let world = self.game.world();
        self.meet(Building::all().find(|&it| world.prowler(it) == Prowler { temper, taste }).unwrap());
    }

    pub fn own(&mut self, comforts: &[&str]) {
        self.edit_save("haunting", |it| it["comforts"] = json!(comforts));
    }

    pub fn was_caught(&self) -> bool {
        self.records.keys().any(|key| key.starts_with("ends/caught"))
    }

    /// The name of the event in the last reply, if there was one.
    pub fn last_event(&self) -> Option<String> {
        self.last.changes.iter().find_map(|change| Some(change.key.strip_prefix("happened/")?.to_owned()))
    }

    /// Goes into a bathroom, picking up everything, until there is a stake and the Attendant is awake.
    pub fn wake_attendant(&mut self) -> Address {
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
fn each_bathroom_of_a_lounge_has_a_symbol_of_its_own() {
    let mut reader = Reader::new("symbols");
    reader.stand_in(RoomKind::Lounge, |_, _| true);
    let doors = reader.place().exits.iter().filter(|exit| matches!(exit.to, Address::Bathroom(_))).count();
    reader.expect("look", "has its symbol");
    let all = reader.ask("examine the symbols");
    let symbols = BTreeSet::from_iter(all.lines().filter_map(|line| Some(line.split_once("marked with")?.1)));
    assert_eq!(symbols.len(), doors, "{all}");
    assert_eq!(reader.ask("x bathroom 2").trim(), all.lines().nth(1).unwrap());
}

#[test]
fn the_first_listen_is_free_and_gives_a_sign_and_the_second_gives_the_answer_for_a_step() {
    let mut reader = Reader::new("kinds");
    reader.meet_kind(Temper::Dogged, Taste::Noise);
    let trail = |reader: &Reader| {
        let saved: Value = serde_json::from_slice(&reader.records["haunting"]).unwrap();
        saved["hunt"]["trail"].as_array().unwrap().len()
    };
    let far = trail(&reader);
    assert!(!reader.ask("listen").contains("Best to") && reader.last.changes.is_empty());
    assert!(reader.ask("x it").contains("'listen'"));
    for _ in 0..3 {
        reader.expect("listen", "Best to 'hide'.");
        assert_eq!(trail(&reader), far - 1);
    }
}

#[test]
fn a_player_is_stopped_once_from_walking_into_it() {
    let mut reader = Reader::new("caught");
    reader.meet_kind(Temper::Dogged, Taste::Noise);
    let told = (0..9).map(|_| reader.ask("wait")).find(|reply| reply.contains("one step off")).unwrap();
    let way = told.rsplit_once("one step off (").unwrap().1.split(')').next().unwrap();
    let here = reader.here();
    reader.expect(way, "will not do it");
    assert!(reader.here() == here && !reader.was_caught());
    reader.ask(way);
    assert!(reader.was_caught());
}

#[test]
fn a_client_is_told_the_ways_of_escape_for_as_long_as_they_are_wanted() {
    let mut reader = Reader::new("hunt");
    reader.meet(Building::from_index(0));
    assert_eq!(reader.package("Char.Danger"), Some(json!({"commands": ["listen", "hide", "run"]})));
    reader.ask("listen");
    assert_eq!(reader.package("Char.Danger"), None);
    reader.get_away();
    assert_eq!(reader.package("Char.Danger"), Some(json!({"commands": []})));
}
