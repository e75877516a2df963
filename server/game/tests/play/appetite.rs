//! The tuning of needs and prices: an attentive player walks the whole thread, and looks after themself by
//! what the game tells them. `docs/things.md` has the figures, and the command that prints them.

use endpaper_world::thread::Guide;
use endpaper_world::{Address, Building, Exit, Gate, KeyLetter, RoomKind, World};

use crate::reader::Reader;

/// The length of the longest game.
const STEPS: usize = 4_000;
/// Snacks, and drinks, that the player likes to have in hand.
const PROVISIONS: u32 = 2;

/// The thread from the Entrance to the Heart, then errands of the player's own to make up the length.
/// With each exit, whether something is read after it.
fn journey(world: &World) -> Vec<(Exit, bool)> {
    let mut guide = Guide::new(world, Address::Entrance);
    let mut stops = Vec::new();
    for errand in &world.thread().errands {
        guide.run(errand).unwrap();
        guide.powered |= matches!(guide.at, Address::Electrical(_));
        stops.push(guide.exits.len());
    }
    let mut dice = world.seed().dice("errands", ());
    while guide.exits.len() < STEPS {
        let floor = Building::from_index(dice.index(Building::COUNT)).floor(2);
        guide.go(world.open_room(&mut dice, floor, RoomKind::Stacks).unwrap().into()).unwrap();
        stops.push(guide.exits.len());
    }
    guide.exits.into_iter().zip(1..=STEPS).map(|(exit, step)| (exit, stops.contains(&step))).collect()
}

#[derive(Debug, Default)]
struct Tally {
    steps: u32,
    /// Steps off the route, to look for a Lounge.
    detours: u32,
    warnings: u32,
    refreshments: u32,
    naps: u32,
    spent: u32,
    left: u32,
    /// Times at a machine in need, with nothing in hand and too little money.
    short: u32,
    /// The highest percentage that hunger, thirst and sleepiness reached.
    worst: [u32; 3],
}

struct Attentive {
    reader: Reader,
    tally: Tally,
    /// Snacks and drinks in hand.
    stores: [u32; 2],
}

const WORDS: [[&str; 4]; 3] = [
    ["peckish", "hungry", "famished", "weak"],
    ["dry", "thirsty", "parched", "failing"],
    ["drowsy", "tired", "exhausted", "exhausted"],
];

impl Attentive {
    /// What the prompt says of each need, from 0 to 4.
    fn stages(&self) -> [usize; 3] {
        let prompt = self.reader.prompt();
        WORDS.map(|words| words.iter().position(|word| prompt.contains(word)).map_or(0, |at| at + 1))
    }

    fn count_stores(&mut self) {
        let inventory = self.reader.ask("inventory");
        let count = |entry: &str| {
            entry.split_once('(').map_or(1, |(_, count)| count.trim_end_matches(')').parse().unwrap())
        };
        self.stores = ["Food: ", "Drink: "].map(|heading| {
            inventory
                .lines()
                .find_map(|line| line.strip_prefix(heading))
                .map_or(0, |line| line.split(", ").map(count).sum())
        });
    }

    /// Takes one exit, and sees to whatever the reply and the prompt call for.
    fn step(&mut self, word: &str) -> String {
        let before = self.stages();
        let goal = self.reader.place().exit(word).map(|exit| exit.to);
        let shown = self.reader.ask(word);
        // They keep to their route, whatever the Library does to put them off it.
        let was_disturbed = self.reader.last_event().is_some() | !self.reader.get_away().is_empty();
        if shown.contains("You could 'wait'.") {
            self.reader.ask("wait");
        }
        if let Some(goal) = goal.filter(|&goal| was_disturbed && goal != self.reader.here()) {
            self.reader.stand_at(goal);
        }
        self.tally.steps += 1;
        self.tally.warnings +=
            self.stages().iter().zip(before).filter(|&(&now, before)| now > before).count() as u32;
        for (worst, need) in self.tally.worst.iter_mut().zip(self.reader.needs()) {
            *worst = (*worst).max(need / 80);
        }
        if was_disturbed {
            self.count_stores();
        }
        if ["penny", "nickel", "dime", "quarter", "dollar bill"].iter().any(|coin| shown.contains(coin)) {
            self.reader.ask("take money");
        }
        if shown.contains("Two vending machines.") {
            self.shop();
            if self.stages()[2] > 0 && self.reader.ask("sleep").contains("on the floor") {
                self.tally.naps += 1;
            }
        }
        for (need, verb) in ["eat", "drink"].into_iter().enumerate() {
            while self.stages()[need] > 0 && self.stores[need] > 0 {
                self.reader.ask(verb);
                self.tally.refreshments += 1;
                self.count_stores();
            }
        }
        shown
    }

    /// Buys the most filling things that can be afforded, a snack and a drink in turn, the more pressing first.
    fn shop(&mut self) {
        self.reader.ask("look under machine");
        self.reader.ask("take all");
        self.count_stores();
        let grades =
            ["a meal", "a very long drink", "a small meal", "a long drink", "a drink", "a snack", "a"];
        let order = if self.stages()[0] > self.stages()[1] { [0, 1] } else { [1, 0] };
        for (wanted, need) in (1..=PROVISIONS).flat_map(|wanted| order.map(|need| (wanted, need))) {
            if self.stores[need] >= wanted {
                continue;
            }
            let (list, money) = (self.reader.ask("buy"), self.reader.cents());
            let rows = list.lines().filter(|row| row.starts_with(["A", "B"][need]) && row.contains('$'));
            let mut rows = Vec::from_iter(rows);
            rows.sort_by_key(|row| grades.iter().position(|grade| row.contains(&format!("  {grade}"))));
            if rows.iter().any(|row| {
                !self.reader.ask(&format!("buy {}", &row[..2])).is_empty() && self.reader.cents() < money
            }) {
                self.tally.spent += money - self.reader.cents();
                self.stores[need] += 1;
            } else if self.stores[need] == 0 && self.stages()[need] > 0 {
                self.tally.short += 1;
            }
        }
    }

    /// In need and in a corridor with an open door: goes in, follows any sign of a Lounge, and comes out again.
    fn look_for_a_lounge(&mut self) {
        let place = self.reader.place();
        let is_open = |exit: &Exit| exit.gate == Gate::Open && exit.leads_anywhere();
        if self.stages() == [0; 3]
            || !matches!(place.address, Address::Node(_))
            || !place.exit("door").is_some_and(is_open)
        {
            return;
        }
        let (began, mut shown) = (self.tally.steps, self.step("door"));
        let mut retreat = vec!["out"];
        while let Some((_, rest)) =
            shown.split_once("humming somewhere to the ").or(shown.split_once("upholstery from the "))
        {
            let ways = ["north", "east", "south", "west"];
            let way = ways.iter().position(|way| rest.starts_with(way)).unwrap();
            retreat.push(ways[(way + 2) % 4]);
            shown = self.step(ways[way]);
        }
        retreat.into_iter().rev().for_each(|word| drop(self.step(word)));
        self.tally.detours += self.tally.steps - began;
    }
}

fn play(seed: &str) -> Tally {
    let mut reader = Reader::new(seed);
    let keys = Vec::from_iter(KeyLetter::all().map(|key| format!("key:{key}")));
    reader
        .give(&Vec::from_iter(keys.iter().map(String::as_str).chain(["screwdriver"]).map(|code| (code, 1))));
    let journey = journey(reader.game.world());
    let mut player = Attentive { reader, tally: Tally::default(), stores: [0; 2] };
    player.shop();
    for (exit, is_stop) in journey {
        // Earning the power and the codes is the thread's business, and tested there.
        if matches!(exit.gate, Gate::Power | Gate::Keypad | Gate::Passcode) {
            player.reader.stand_at(exit.to);
            continue;
        }
        player.step(&exit.word);
        let ends = Vec::from_iter(player.reader.records.keys().filter(|key| key.starts_with("ends/")));
        assert!(ends.is_empty(), "{seed}: {ends:?} after {:?}", player.tally);
        player.look_for_a_lounge();
        if is_stop {
            // Two readings, at twelve moves each.
            let [hunger, thirst, sleepiness] = player.reader.needs();
            player.reader.edit_save("state", |state| {
                state["body"]["needs"] = [hunger, thirst, sleepiness + 96].into()
            });
        }
    }
    Tally { left: player.reader.cents(), ..player.tally }
}

#[test]
fn an_attentive_player_eats_or_drinks_a_couple_of_times_an_hour_and_can_always_afford_to() {
    let seeds = std::env::var("ENDPAPER_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let tally = play(&format!("appetite {seed}"));
        println!("{tally:?}");
        assert!(tally.short == 0 && tally.left > tally.spent, "money must be left for comforts: {tally:?}");
        assert!(
            (220..=420).contains(&(tally.steps / tally.warnings)),
            "about one warning in 300 moves: {tally:?}"
        );
        // An hour is taken to be 600 moves.
        assert!((200..=600).contains(&(tally.steps / tally.refreshments)), "{tally:?}");
        assert!(tally.worst[0] < 75 && tally.worst[1] < 75 && tally.detours < tally.steps / 10, "{tally:?}");
    }
}
