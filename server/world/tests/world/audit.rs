//! The audit passes real Libraries, and fails each one that is falsified on purpose.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use endpaper_world::audit::{Survey, audit, audit_place, sample};
use endpaper_world::{
    Address, Building, Feature, Gate, Kind, Listing, NoSuchPlace, Passage, Place, Records, RoomKind, World,
};

static WORLD: LazyLock<World> = LazyLock::new(|| World::new("audited"));
static PLACES: LazyLock<Vec<Place>> =
    LazyLock::new(|| sample(&WORLD).iter().map(|address| WORLD.place(address).unwrap()).collect());

/// The real Library, seen through three kinds of lie.
struct Falsified {
    place: fn(&mut Place),
    listing: fn(&mut Listing),
    records: fn(&mut Records),
}

const HONEST: Falsified = Falsified { place: |_| {}, listing: |_| {}, records: |_| {} };

fn altered<T>(mut truth: T, lie: fn(&mut T)) -> T {
    lie(&mut truth);
    truth
}

impl Survey for Falsified {
    fn world(&self) -> &World {
        &WORLD
    }

    fn place(&self, address: &Address) -> Result<Place, NoSuchPlace> {
        WORLD.place(address).map(|place| altered(place, self.place))
    }

    fn listing(&self, address: &Address) -> Option<Listing> {
        WORLD.listing(address).map(|listing| altered(listing, self.listing))
    }

    fn records(&self, address: &Address) -> Option<Records> {
        WORLD.records(address).map(|records| altered(records, self.records))
    }
}

/// Asserts that `rule` is what fails, at one of the sampled places of this kind.
fn breaks(rule: &str, kind: &str, survey: Falsified) {
    let mut places = PLACES.iter().filter(|place| place.kind.name() == kind);
    let fault = places.find_map(|place| audit_place(&survey, &place.address).err());
    assert_eq!(fault.as_ref().map(|fault| fault.rule), Some(rule), "{fault:?}");
}

fn places(place: fn(&mut Place)) -> Falsified {
    Falsified { place, ..HONEST }
}

fn remove(place: &mut Place, word: &str) {
    place.exits.retain(|exit| exit.word != word);
}

fn regate(place: &mut Place, word: &str, gate: Gate) {
    place.exits.iter_mut().filter(|exit| exit.word == word).for_each(|exit| exit.gate = gate);
}

fn redirect(place: &mut Place, word: &str, to: &str) {
    place.exits.iter_mut().filter(|exit| exit.word == word).for_each(|exit| exit.to = to.parse().unwrap());
}

#[test]
fn real_libraries_pass() {
    for seed in ["1", "2", "lantern"] {
        assert!(audit(&World::new(seed)).unwrap() > 1000);
    }
}

#[test]
fn the_sample_has_every_kind_of_place() {
    assert_eq!(BTreeSet::from_iter(PLACES.iter().map(|place| place.kind.name())).len(), 30);
}

#[test]
fn a_fault_names_its_address() {
    let foyer = Address::Foyer(Building::from_index(6));
    let fault = audit_place(&places(|place| redirect(place, "floor 1", "G99")), &foyer).unwrap_err();
    assert!(fault.to_string().starts_with("at G, \"floor 1\" leads nowhere: G has "), "{fault}");
}

#[test]
fn broken_ways_are_found() {
    breaks("two-way exits lead back", "foyer", places(|place| remove(place, "north")));
    breaks(
        "addresses and exit words can be typed",
        "foyer",
        places(|place| place.exits[1].word = "north".into()),
    );
    let one_sided = |place: &mut Place| {
        if place.kind.room() != Some(RoomKind::Stacks) {
            remove(place, "mouth");
        }
    };
    breaks("mouths are mutual", "stacks", places(one_sided));
    let renumbered = |place: &mut Place| {
        if let Kind::Corridor(Feature::Elevator(id)) = &mut place.kind {
            *id += 1;
        }
    };
    breaks("elevator ids agree", "elevator", places(renumbered));
    breaks("mirages let out where they may", "spiral", places(|place| redirect(place, "mirage", "A1:A:1")));
    breaks("stairs lead where they must", "spiral", places(|place| remove(place, "toolroom")));
    breaks("stairs lead where they must", "substair", places(|place| remove(place, "master")));
}

#[test]
fn broken_gates_are_found() {
    breaks("only stairwells lead into 13", "stairwell", places(|place| regate(place, "out", Gate::Open)));
    breaks("only stairwells lead into 13", "overseer", places(|place| redirect(place, "chute", "A13")));
    breaks("only the keypad leads below", "elevator", places(|place| regate(place, "below", Gate::Power)));
    breaks("only the keypad leads below", "overseer", places(|place| redirect(place, "chute", "A:sub1")));
    breaks("gates hold", "stairwell", places(|place| regate(place, "vent", Gate::Open)));
    breaks("gates hold", "master_stair", places(|place| regate(place, "heart", Gate::Open)));
    breaks("locks open from the inside", "foyer", places(|place| regate(place, "out", Gate::Screwdriver)));
}

#[test]
fn broken_corridors_and_sections_are_found() {
    breaks("corridors have what they must", "corridor", places(|place| regate(place, "door", Gate::Power)));
    let walled_in = |place: &mut Place| {
        if matches!(place.kind, Kind::Room { way_out: None, .. }) {
            place.exits.retain(|exit| exit.word == "out");
        }
    };
    let entrance =
        PLACES.iter().find(|place| matches!(place.kind, Kind::Room { way_out: None, .. })).unwrap();
    let fault = audit_place(&places(walled_in), &entrance.address).unwrap_err();
    assert_eq!((fault.rule, &*fault.what), ("rooms have what they must", "some rooms cannot be reached"));
}

#[test]
fn false_paperwork_is_found() {
    let listing = |listing: &mut Listing| match listing {
        Listing::Landings(lines) => lines[0].doors[0].passage = Passage::OneWay,
        Listing::Vents { route, .. } => drop(route.pop()),
    };
    for kind in ["z_spiral", "spiral", "substair", "master_stair", "stairwell"] {
        breaks("cabinets tell the truth", kind, Falsified { listing, ..HONEST });
    }
    let records = |records: &mut Records| {
        if let Records::Floors(floors) = records {
            floors[0].door_percent += 1;
        }
    };
    breaks("records tell the truth", "administration", Falsified { records, ..HONEST });
    breaks("records tell the truth", "administration", places(|place| remove(place, "branch")));
}

#[test]
fn what_cannot_be_reached_is_found() {
    let rule = |lie| audit(&places(lie)).unwrap_err().rule;
    assert_eq!(rule(|place| remove(place, "foyer m")), "the Z-spiral reaches every Foyer");
    assert_eq!(rule(|place| regate(place, "stairwell", Gate::Power)), "every floor can be reached");
    assert_eq!(rule(|place| remove(place, "warehouse")), "every building has a Warehouse");
}
