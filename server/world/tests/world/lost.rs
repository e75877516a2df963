//! The Lost: that they keep to real exits, tell the truth, and have lives worth telling.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::LazyLock;

use endpaper_world::lost::{
    Chalk, DAY, ExitTag, Happening, Itinerary, Left, Party, Purpose, ROUND, ROUNDS_ABROAD, Reason, Straying,
};
use endpaper_world::{Address, Building, Exit, Gate, Place, RoomKind, World};

static WORLD: LazyLock<World> = LazyLock::new(|| World::new("lost"));

/// One day of every floor of every third building, each on a different day.
static PARTIES: LazyLock<Vec<Party>> = LazyLock::new(|| {
    let floors = Building::all().step_by(3).flat_map(|building| WORLD.building(building).each_floor());
    floors.filter_map(|floor| WORLD.party(floor, 20_000 + 50 * floor.building.index() as u64)).collect()
});

fn tagged(place: &Place, tag: ExitTag) -> &Exit {
    let mut fitting = place.exits.iter().filter(|exit| ExitTag::of(&exit.word) == tag);
    let exit = fitting.next().unwrap_or_else(|| panic!("{} has no such exit", place.address));
    assert_eq!(fitting.next(), None, "two exits of {} share a tag", place.address);
    exit
}

fn assert_walks_real_exits(walk: &Itinerary) {
    let stays = walk.so_far(u64::MAX);
    assert_eq!(stays.iter().position(|stay| stay.number == 0), Some(stays.len() - 1));
    for pair in stays.windows(2) {
        assert!(walk.time_of(&pair[0]) < walk.time_of(&pair[1]));
        let (from, to) = (walk.place_of(&pair[0]), walk.place_of(&pair[1]));
        if let Some(tag) = pair[1].left_by {
            let exit = tagged(&WORLD.place(from).unwrap(), tag).clone();
            assert!(exit.gate == Gate::Open && exit.leads_anywhere(), "{from} {}", exit.word);
            assert!(exit.to == *to || pair[1].number == 0, "{from} {} is not {to}", exit.word);
        } else {
            assert_eq!(from, to);
        }
    }
}

/// Whether a place that is `wanted` lies within so many steps, by the world's own unlocked exits.
fn is_within(from: Address, steps: u16, wanted: impl Fn(&Place) -> bool) -> bool {
    let (mut seen, mut queue) = (BTreeSet::from([from]), VecDeque::from([(from, 0)]));
    while let Some((address, taken)) = queue.pop_front() {
        let place = WORLD.place(&address).unwrap();
        if wanted(&place) {
            return true;
        }
        let onward = place
            .exits
            .iter()
            .filter(|exit| exit.gate == Gate::Open && matches!(exit.to, Address::Room(_) | Address::Node(_)));
        queue.extend(
            onward.filter(|exit| taken < steps && seen.insert(exit.to)).map(|exit| (exit.to, taken + 1)),
        );
    }
    false
}

#[test]
fn a_party_is_a_function_of_seed_floor_and_day() {
    let floor = Building::from_index(6).floor(3);
    let party = WORLD.party(floor, 1_000_000).unwrap();
    assert_eq!(World::new("lost").party(floor, 1_000_000).unwrap(), party);
    assert_ne!(WORLD.party(floor, 1_000_001).unwrap().members, party.members);
    assert_ne!(World::new("found").party(floor, 1_000_000).unwrap().members, party.members);
    assert_eq!(WORLD.day_on(floor, party.itinerary.begins + DAY - 1), 1_000_000);
    assert_eq!(WORLD.party(Building::from_index(6).floor(13), 5), None);
}

#[test]
fn parties_wanderers_and_strays_walk_real_exits_and_end_within_their_day() {
    for party in
        PARTIES.iter().filter(|party| party.purpose != Purpose::Company || party.floor.number % 8 == 1)
    {
        assert_walks_real_exits(&party.itinerary);
    }
    assert!(PARTIES.iter().all(|party| party.itinerary.ahead(party.itinerary.begins + DAY - 1).is_empty()));
    for (second, start) in
        ["Entrance", "Z:G:-2", "G", "G1", "G1:A:3", "Void:120:5", "G:sub1", "G2:vent:1.1.1"]
            .into_iter()
            .cycle()
            .take(48)
            .enumerate()
    {
        let place = start.parse().unwrap();
        let walk = WORLD.stray(&place, second as u64, Straying::Towards).unwrap();
        assert_walks_real_exits(&walk);
        assert!(walk.so_far(second as u64 + 24).iter().any(|stay| *walk.place_of(stay) == place));
    }
    for round in 3_000_000..3_000_100 {
        for walk in WORLD.wanderers(round) {
            assert_walks_real_exits(&walk);
            assert!(walk.begins >= (round - ROUNDS_ABROAD) * ROUND);
            assert_eq!(walk.ahead((round + ROUNDS_ABROAD + 1) * ROUND), []);
        }
    }
}

#[test]
fn chalk_is_true() {
    let mut checked = BTreeSet::new();
    for party in PARTIES.iter().filter(|party| party.purpose != Purpose::Company || party.floor.number <= 3) {
        for (address, leavings) in &party.leavings {
            let place = WORLD.place(address).unwrap();
            let happened = |test: &dyn Fn(Happening) -> bool| {
                party.events.iter().any(|event| event.place == *address && test(event.what))
            };
            for leaving in leavings {
                let Left::Chalk(chalk) = leaving.what else { continue };
                let is_true = match chalk {
                    Chalk::Out(tag, steps) => {
                        let out = match WORLD.way_in(party.floor).unwrap() {
                            Address::Stairwell(shaft) => WORLD.stairwell_node(shaft).unwrap().into(),
                            stairhead => stairhead,
                        };
                        let beyond = tagged(&place, tag).to;
                        WORLD.route(&beyond, &out).map_or(0, |route| route.len()) < steps.into()
                    }
                    Chalk::Lounge(tag, steps) => {
                        let beyond = tagged(&place, tag).to;
                        is_within(beyond, steps - 1, |place| place.kind.room() == Some(RoomKind::Lounge))
                    }
                    Chalk::DeadEnd(tag) => WORLD.place(&tagged(&place, tag).to).unwrap().exits.len() == 1,
                    Chalk::Danger => happened(&|what| matches!(what, Happening::Held | Happening::Decoyed)),
                    Chalk::LastSeen(member) | Chalk::Sermon(member) => {
                        happened(&|what| what.members()[0] == Some(member))
                    }
                    Chalk::AllRead(shelves) => place.fixtures.shelves.len() == shelves.into(),
                    Chalk::Onward(tag) => tagged(&place, tag).leads_anywhere(),
                };
                assert!(is_true, "{chalk:?} at {address}");
                checked.insert(format!("{chalk:?}").split('(').next().unwrap().to_owned());
            }
        }
    }
    assert!(checked.len() >= 7, "{checked:?}");
}

#[test]
fn everything_that_can_happen_does_and_no_fate_is_the_rule() {
    let mut census = BTreeMap::<_, usize>::new();
    for party in &*PARTIES {
        let words = BTreeSet::from_iter(party.events.iter().map(|event| event.what.word()));
        words.into_iter().for_each(|word| *census.entry(word).or_default() += 1);
    }
    assert_eq!(census.len(), 30, "{census:?}");
    for fate in ["despaired", "went_mad", "taken", "headed_out_laden", "headed_out_broken", "bonded", "held"]
    {
        assert!((8..80).contains(&(census[fate] * 100 / PARTIES.len())), "{fate}: {census:?}");
    }
}

#[test]
fn a_party_that_heads_out_takes_the_shortest_way_it_knows_and_an_empty_one_is_gone() {
    for party in PARTIES.iter().filter(|party| party.purpose == Purpose::Company) {
        let (walk, last) = (&party.itinerary, party.events.last().unwrap());
        let lost = party.events.iter().map(|event| match event.what {
            Happening::Taken(_) | Happening::StayedBehind(_) | Happening::WanderedOff(_) => 1,
            Happening::LedAway(_, followers) => 1 + followers,
            _ => 0,
        });
        let left = party.members.len() as u8 - lost.sum::<u8>();
        assert_eq!(last.what, if left == 0 { Happening::Gone } else { Happening::GotOut(left) });
        assert_eq!(party.lone_member(last).is_some(), left == 1);
        let is_turning =
            |what| matches!(what, Happening::HeadedOut(Reason::Laden | Reason::Broken | Reason::Spent));
        if let Some(turned) = party.events.iter().find(|event| is_turning(event.what)) {
            assert_eq!(Some(last.place), WORLD.way_in(party.floor));
            let way = walk.ahead(turned.time - 1).split_last().unwrap().1;
            assert_eq!(BTreeSet::from_iter(way.iter().map(|stay| walk.place_of(stay))).len(), way.len());
        }
    }
}

#[test]
fn each_building_has_a_pilgrim_a_day_and_one_searcher_who_reads_on_in_order() {
    for building in PARTIES.chunk_by(|one, other| one.floor.building == other.floor.building) {
        for purpose in [Purpose::Pilgrim, Purpose::Searcher] {
            assert_eq!(building.iter().filter(|party| party.purpose == purpose).count(), 1);
        }
    }
    let floor = Building::from_index(0).floor(1);
    for (day, corridor) in WORLD.corridors(floor).take(3).enumerate() {
        let searcher = WORLD.party(floor, day as u64).unwrap();
        assert_eq!(searcher.members, WORLD.party(floor, 0).unwrap().members);
        let is_read = |leavings: &[endpaper_world::lost::Leaving]| {
            leavings.iter().find(|it| matches!(it.what, Left::Chalk(Chalk::AllRead(_)))).map(|it| it.time)
        };
        let doors = WORLD.corridor(corridor).unwrap().open_sections();
        let rooms = doors.flat_map(|door| Vec::from_iter(WORLD.section(door).unwrap().rooms()));
        let shelved = rooms.filter(|(_, kind)| *kind != RoomKind::Lounge);
        let times =
            Vec::from_iter(shelved.map(|(room, _)| is_read(&searcher.leavings[&room.into()]).unwrap()));
        assert!(!times.is_empty() && times.is_sorted());
    }
}
