//! Taking, dropping, searching, buying, clamping and the flashlight.

use endpaper_world::things::{Holdings, Item, Lies, Machine};
use endpaper_world::{Address, Building, Gate, Place, RoomKind};
use serde_json::json;

use crate::reader::Reader;

impl Reader {
    /// Puts items in the player's pockets, by their codes.
    pub fn give(&mut self, items: &[(&str, u32)]) {
        for (code, count) in items {
            self.records.insert(format!("carried/{code}"), count.to_string().into_bytes());
        }
        self.reconnect();
    }

    /// How many of an item the save says that the player has.
    pub fn holds(&self, code: &str) -> u32 {
        self.records.get(&format!("carried/{code}")).map_or(0, |count| serde_json::from_slice(count).unwrap())
    }

    /// What the money in the save comes to.
    pub fn cents(&self) -> u32 {
        [1, 5, 10, 25, 100, 500, 1000, 2000]
            .iter()
            .map(|cents| cents * self.holds(&format!("cents:{cents}")))
            .sum()
    }

    /// Stands in the first room of `kind` that `will_do`.
    pub fn stand_in(&mut self, kind: RoomKind, will_do: impl Fn(&Place, &Holdings) -> bool) -> String {
        let world = self.game.world();
        let (mut dice, floor) = (world.seed().dice("test", ()), Building::from_index(6).floor(1));
        let mut places =
            (0..500).map(|_| world.place(&world.open_room(&mut dice, floor, kind).unwrap().into()).unwrap());
        let place = places.find(|place| will_do(place, &world.holdings(place))).expect("no room would do");
        self.stand_at(place.address)
    }

    /// Walks to the next place and back again.
    pub fn step_out_and_back(&mut self) -> String {
        let place = self.place();
        let exit =
            place.exits.iter().find(|exit| exit.to.room().is_some() && exit.gate == Gate::Open).unwrap();
        self.ask(&exit.word) + &self.ask("back")
    }

    fn stand_in_a_tool_room(&mut self, corridor: u32) {
        let world = self.game.world();
        let corridors = world.corridors(Building::from_index(0).floor(1));
        let corridor = corridors.filter(|corridor| !corridor.path.is_hub()).nth(corridor as usize).unwrap();
        let spiral = world.spirals(corridor).unwrap()[0];
        self.stand_at(Address::ToolRoom(spiral));
    }
}

#[test]
fn a_machine_takes_real_money_gives_right_change_and_is_never_refilled() {
    let mut reader = Reader::new("vending");
    let place = reader.place();
    let row = reader.game.world().stock(&place, Machine::all_in(&place).next().unwrap())[0];
    let (facts, code) = (row.good.facts(), Item::Good(row.good).to_string());
    reader.expect("buy a1", "you have $0.00");
    assert!(reader.last.changes.is_empty());
    reader.give(&[("cents:2000", 1)]);
    reader.expect("x machine", &facts.name);
    reader.expect(&format!("buy the {}", facts.name), "a twenty-dollar bill");
    assert_eq!((reader.cents(), reader.holds(&code)), (2000 - facts.price as u32, 1));
    reader.expect("buy 9 A1", "sold out");
    reader.reconnect();
    reader.expect("buy a1", "sold out");
    let bought = u32::from(row.count);
    assert_eq!((reader.cents(), reader.holds(&code)), (2000 - bought * facts.price as u32, bought));
    assert_eq!(reader.package("Char.Inventory"), None);
    reader.reconnect();
    let package = reader.package("Char.Inventory").unwrap();
    assert_eq!((&package["cents"], &package["items"][0]["count"]), (&json!(reader.cents()), &json!(bought)));
}

#[test]
fn asking_for_what_is_not_there_shows_the_menu_and_money_is_never_taken_from_a_pocket() {
    let mut reader = Reader::new("vending");
    reader.give(&[("cents:5", 1)]);
    for line in ["buy caviar", "buy chairs", "buy nickel"] {
        assert!(reader.expect(line, "in any of them").contains("A1"));
    }
    for line in ["take money", "take coin", "take nickel"] {
        reader.expect(line, "no money here but your own");
    }
}

#[test]
fn money_offered_to_a_machine_is_never_dropped() {
    let mut reader = Reader::new("vending");
    reader.give(&[("cents:25", 1), ("cents:10", 2)]);
    for line in [
        "put all in machine",
        "put coin in the second machine",
        "insert coin",
        "put dime in slot",
        "use dime",
    ] {
        reader.expect(line, "'buy'");
    }
    assert_eq!(reader.cents(), 45);
    assert!(!reader.expect("x second machine", "B1").contains("A1"));
}

#[test]
fn nothing_is_doubled_by_a_pasted_line_a_second_login_or_a_failed_commit() {
    let mut reader = Reader::new("doubling");
    let holdings = reader.game.world().holdings(&reader.place());
    let cents = |item| if let Item::Money(money) = item { money.cents() as u32 } else { 0 };
    let under: u32 = holdings.finds.iter().map(|find| cents(find.item)).sum();
    let lost = reader.game.play(&mut reader.player, "look under machine", &reader.context);
    assert!(!lost.changes.is_empty());
    reader.player.roll_back();
    reader.expect("i", "empty");
    reader.ask(&["look under machine"; 10].join(";"));
    assert_eq!(reader.cents(), under);
    reader.reconnect();
    reader.ask("search; look under snack machine; drop all; take all; drop money; take all; take all");
    assert_eq!(reader.cents(), under);
    assert!(!reader.records.keys().any(|key| key.starts_with("dropped/")));
    assert!(Reader::new("doubling").ask("search").contains("dollar"), "another player's coins are their own");
}

#[test]
fn whatever_is_typed_no_item_is_made_or_lost() {
    let mut reader = Reader::new("conservation");
    reader.stand_in(RoomKind::Storage, |_, holdings| holdings.finds.len() > 3);
    reader.give(&[("key:A", 3), ("key:4", 2), ("cents:25", 7), ("good:cola", 2), ("screwdriver", 1)]);
    let holdings = reader.game.world().holdings(&reader.place());
    let mut phrases = Vec::from_iter(holdings.containers.iter().map(|container| container.name()));
    let names = "all|all except keys|key a|4 key|keys|2 quarters|99999999999 quarters|0 cola|coins|it|1|cola and quarter|";
    phrases.extend(names.split('|').map(str::to_owned));
    let mut dice = reader.game.world().seed().dice("typing", ());
    for _ in 0..400 {
        let verb = dice.pick(&["take", "drop", "drop", "open", "search", "put", "x", "buy", "clamp"]);
        let line = format!("{verb} {}", dice.pick(&phrases));
        if dice.one_in(10) {
            reader.game.play(&mut reader.player, &line, &reader.context);
            reader.player.roll_back();
        } else {
            reader.ask(&line);
        }
    }
    reader.ask("search all");
    reader.ask("take all");
    let carried = reader.records.keys().filter_map(|key| key.strip_prefix("carried/"));
    assert_eq!(carried.map(|code| reader.holds(code)).sum::<u32>(), 15 + holdings.finds.len() as u32);
}

#[test]
fn a_key_is_found_by_opening_the_nest_one_container_at_a_time_or_by_searching() {
    let mut reader = Reader::new("storage");
    let nest_of_key = |holdings: &Holdings| match holdings
        .finds
        .iter()
        .find(|find| matches!(find.item, Item::Key(_)))?
        .lies
    {
        Lies::In(at) => Some(Vec::from_iter(holdings.outward(at).map(|at| holdings.containers[at].name()))),
        _ => None,
    };
    let shown = reader
        .stand_in(RoomKind::Storage, |_, holdings| nest_of_key(holdings).is_some_and(|nest| nest.len() >= 4));
    let holdings = reader.game.world().holdings(&reader.place());
    let (nest, (key, _)) = (nest_of_key(&holdings).unwrap(), holdings.key().unwrap());
    assert!(shown.contains(nest.last().unwrap()) && !shown.contains(&nest[0]), "{shown}");
    let untouched = reader.records.clone();
    for pair in nest.windows(2).rev() {
        reader.ask(&format!("take key {key}"));
        reader.expect(&format!("open {}", pair[1]), &pair[0]);
    }
    assert_eq!(reader.holds(&format!("key:{key}")), 0);
    reader.expect(&format!("open {}", nest[0]), &format!("a key stamped {key}"));
    reader.expect("take key", "any lock");
    assert_eq!(reader.holds(&format!("key:{key}")), 1);

    reader.records = untouched;
    reader.give(&[(&format!("key:{key}"), 1)]);
    reader.expect(&format!("search {}", nest.last().unwrap()), "you now have an extra");
    reader.expect(&format!("search {}", nest.last().unwrap()), "all that was worth having");
    reader.expect("i", &format!("Keys: {key}\nExtra keys: {key}"));
}

#[test]
fn a_held_key_opens_its_lock_unasked_and_cannot_be_dropped() {
    let mut reader = Reader::new("locks");
    reader.stand_at("G".parse().unwrap());
    let Gate::Key(key) = reader.place().exit("administration").unwrap().gate else {
        panic!("it is always locked")
    };
    reader.expect("administration", &format!("stamped {key}"));
    reader.give(&[(&format!("key:{key}"), 2), ("screwdriver", 1), ("flashlight", 1)]);
    reader.ask("drop all");
    for line in [format!("drop key {key}"), "drop screwdriver".to_owned(), "drop torch".to_owned()] {
        reader.expect(&line, "will not open");
    }
    reader.ask("administration");
    assert!(matches!(reader.here(), Address::Administration(..)));
    assert_eq!(reader.holds(&format!("key:{key}")), 1);
}

#[test]
fn the_inventory_is_grouped() {
    let mut reader = Reader::new("pockets");
    reader.give(&[
        ("good:cola", 2),
        ("key:4", 1),
        ("key:A", 3),
        ("cents:25", 3),
        ("cents:100", 1),
        ("battery", 2),
    ]);
    reader.give(&[("pliers:AH-YK4", 1), ("screwdriver", 1), ("flashlight", 1), ("good:pork-pie", 1)]);
    let expected = "Keys: A, 4\nExtra keys: A (2)\nTools: screwdriver, flashlight (flat)\nBatteries: 2\nPliers: AH-YK4\n\
        Money: $1.75 (a dollar bill and three quarters)\nFood: pork pie\nDrink: can of cola (2)";
    assert_eq!(reader.ask("i").trim(), expected);
    for (line, quarters) in
        [("drop quarter", 2), ("drop quarters", 0), ("take two quarters", 2), ("take quarter", 3)]
    {
        reader.ask(line);
        assert_eq!(reader.holds("cents:25"), quarters, "{line}");
    }
}

#[test]
fn the_library_tidies_away_all_but_keys_and_tools() {
    let mut reader = Reader::new("tidying");
    reader.stand_in(RoomKind::Stacks, |_, holdings| holdings.finds.is_empty());
    reader.give(&[("key:A", 2), ("pliers:A-K", 1), ("cents:25", 1), ("good:cola", 1)]);
    reader.ask("drop all");
    reader.edit_save("state", |state| state["walk"]["steps"] = 1_490.into());
    assert!(reader.step_out_and_back().contains("can of cola"));
    reader.edit_save("state", |state| state["walk"]["steps"] = 1_500.into());
    assert!(reader.step_out_and_back().contains("has been tidied"));
    reader.ask("take all");
    assert_eq!(["key:A", "pliers:A-K", "cents:25", "good:cola"].map(|code| reader.holds(code)), [2, 1, 0, 0]);
}

#[test]
fn at_the_limit_of_heaps_a_drop_is_refused_until_one_has_been_tidied() {
    let mut reader = Reader::new("limits");
    for level in 0..1_000 {
        let at = Address::ZSpiral(Building::from_index(0), level);
        reader.records.insert(format!("dropped/{at}"), br#"{"items":{"cents:1":1},"step":0}"#.to_vec());
    }
    reader.give(&[("cents:25", 1)]);
    reader.expect("drop quarter", "1000 places");
    assert_eq!(reader.cents(), 25);
    reader.edit_save("state", |state| state["walk"]["steps"] = 5_000.into());
    reader.ask("drop quarter");
    assert_eq!(
        (reader.cents(), reader.records.keys().filter(|key| key.starts_with("dropped/")).count()),
        (0, 1_000)
    );
}

#[test]
fn at_the_limit_of_places_changed_only_keys_and_tools_can_be_taken() {
    let mut reader = Reader::new("limits");
    reader.stand_in_a_tool_room(0);
    let tool_room = reader.here();
    reader.stand_at(Address::Entrance);
    reader.records.extend((0..50_000).map(|level| (format!("disturbed/Z:A:{level}"), b"{}".to_vec())));
    reader.reconnect();
    assert_eq!(reader.ask("look under machine").matches("50000 places").count(), 1);
    assert!(reader.last.changes.is_empty());
    reader.stand_at(tool_room);
    reader.ask("take screwdriver");
    assert_eq!(reader.holds("screwdriver"), 1);
}

#[test]
fn pliers_and_heaps_have_limits_that_lose_nothing() {
    let mut reader = Reader::new("limits");
    reader.stand_in_a_tool_room(0);
    let recipes = ('A'..='Z')
        .flat_map(|a| ('0'..='9').flat_map(move |b| ('A'..='Z').map(move |c| format!("{a}-{b}{c}"))));
    let codes = recipes.map(|recipe| format!("pliers:{recipe}")).filter(|code| code.parse::<Item>().is_ok());
    let codes = Vec::from_iter(codes.take(500));
    reader.give(&Vec::from_iter(codes.iter().map(|code| (&**code, 1))));
    reader.expect("take all", "500 different pairs");
    assert_eq!(reader.holds("screwdriver"), 1);
    reader.expect("drop all", "200 different things");
    assert_eq!(codes.iter().map(|code| reader.holds(code)).sum::<u32>(), 300);
}

#[test]
fn pliers_turn_extra_keys_into_a_chosen_key_once_and_only_at_a_clamp_table() {
    let mut reader = Reader::new("pliers");
    reader.give(&[("pliers:AH-YK4", 1), ("key:A", 2), ("key:H", 1)]);
    reader.expect("clamp k", "need a Clamp Table");
    reader.stand_in_a_tool_room(0);
    reader.expect("clamp k", "need an extra H.");
    reader.expect("clamp z", "will make Z");
    reader.expect("clamp b-c", "no pliers stamped B-C");
    reader.give(&[("key:H", 2)]);
    reader.expect("make a key", "3. 4, with pliers AH-YK4");
    reader.expect("use pliers ah-yk4", "2. K, with pliers AH-YK4");
    reader.expect("2", "a key stamped K");
    let held = ["pliers:AH-YK4", "key:A", "key:H", "key:K", "key:Y"].map(|code| reader.holds(code));
    assert_eq!(held, [0, 1, 1, 1, 0]);
    reader.expect("clamp", "no pliers");
}

#[test]
fn a_tool_room_is_emptied_once_and_a_second_screwdriver_is_left() {
    let mut reader = Reader::new("tools");
    reader.stand_in_a_tool_room(0);
    reader.expect("take all", "pliers");
    reader.ask("take all");
    assert!(reader.last.changes.is_empty());
    reader.stand_in_a_tool_room(1);
    reader.expect("take screwdriver", "leave this one");
    assert_eq!(reader.holds("screwdriver"), 1);
}

#[test]
fn the_flashlight_burns_batteries_by_the_step_and_a_dead_one_can_be_shaken() {
    let mut reader = Reader::new("light");
    reader.stand_in(RoomKind::Stacks, |_, _| true);
    reader.expect("light", "no flashlight");
    reader.give(&[("flashlight", 1)]);
    reader.expect("turn the torch on", "needs a battery");
    reader.give(&[("battery", 2)]);
    reader.expect("light", "fresh battery");
    reader.edit_save("flashlight", |light| light["charge"] = 2.into());
    assert!(reader.step_out_and_back().contains("fresh battery"));
    reader.edit_save("flashlight", |light| light["charge"] = 2.into());
    reader.ask("put the light out");
    reader.step_out_and_back();
    reader.expect("use flashlight", "flashlight");
    assert!(reader.step_out_and_back().contains("goes out"));
    assert_eq!(reader.holds("battery"), 0);
    for _ in 0..2 {
        reader.expect("shake flashlight", "weak brown light");
        reader.expect("i", "glimmering");
        assert!((0..3).any(|_| reader.step_out_and_back().contains("glimmer that you shook")));
    }
}
