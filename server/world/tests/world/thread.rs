//! The main thread and the other Clues.

use std::collections::BTreeSet;

use endpaper_world::thread::audit::{check_clue, check_place, check_thread};
use endpaper_world::thread::{Fact, Guide, Puzzle, Source};
use endpaper_world::{Address, KeyLetter, RoomKind, World};

#[test]
fn each_seed_has_a_thread_of_its_own_that_can_be_followed() {
    let worlds = Vec::from_iter((0..8).map(|seed| World::new(&format!("thread {seed}"))));
    let mut kinds = BTreeSet::new();
    for world in &worlds {
        assert!((1_500..4_000).contains(&check_thread(world).unwrap()));
        let puzzles =
            world.thread().clues.iter().flat_map(|(_, clue)| &clue.facts).filter_map(|fact| match fact {
                Fact::Hidden(_, puzzle) => Some(puzzle.name()),
                _ => None,
            });
        let puzzles = BTreeSet::from_iter(puzzles);
        assert_eq!(puzzles.len(), 7);
        kinds.extend(puzzles);
    }
    assert_eq!(kinds.len(), 11);
    let threads = || worlds.iter().map(World::thread);
    assert_eq!(BTreeSet::from_iter(threads().map(|thread| thread.code)).len(), 8);
    assert_eq!(BTreeSet::from_iter(threads().map(|thread| thread.passcode)).len(), 8);
    assert!(BTreeSet::from_iter(threads().map(|thread| thread.elevator.building)).len() > 3);
}

/// The same fact, slightly wrong.
fn falsified(fact: &Fact) -> Option<Fact> {
    let other = |key: KeyLetter| KeyLetter::from_index(key.index() + 1);
    let mut fact = fact.clone();
    match &mut fact {
        Fact::Book(call) | Fact::Half(call) | Fact::Hidden(call, _) => call.book += 1,
        Fact::Key(key, _) | Fact::Locked(key, _) | Fact::Cabinet(_, key) => *key = other(*key),
        Fact::Stairwell(_, floor) | Fact::Ride(_, floor) | Fact::Upstairs(floor) => *floor += 1,
        Fact::WayDown(_, floor) => *floor += 5,
        Fact::Spiral(_, level) | Fact::ToolRoom(_, level) => *level += 1,
        Fact::Office(_, crawl) => drop(crawl.remove(0)),
        Fact::Electrical(node) | Fact::Warehouse(node) | Fact::Lift(_, node) => node.number += 1,
        Fact::StudyHall(room) | Fact::Toolbox(room) | Fact::Settled(room) => room.section.number += 1,
        Fact::Darkness(spot) => spot.distance += 9,
        _ => return None,
    }
    Some(fact)
}

#[test]
fn the_audit_catches_a_false_fact_of_any_kind() {
    let world = World::new("thread 0");
    let mut caught = 0;
    for (source, clue) in &world.thread().clues {
        for (index, fact) in clue.facts.iter().enumerate() {
            let Some(false_fact) = falsified(fact) else { continue };
            let mut clue = clue.clone();
            clue.facts[index] = false_fact;
            assert_eq!(
                check_clue(&world, source, &clue).map_err(|untrue| untrue.at),
                Err(source.place()),
                "{fact:?}"
            );
            caught += 1;
        }
    }
    assert!(caught > 40, "{caught}");
    let (source, clue) = &world.thread().clues[1];
    let mut clue = clue.clone();
    let call = world.thread().first_book;
    clue.facts = vec![Fact::Hidden(call, Puzzle::Change(vec![100, 99 - call.book]))];
    assert!(check_clue(&world, source, &clue).is_err());
}

#[test]
fn study_halls_and_storage_rooms_anywhere_lead_to_true_clues() {
    let world = World::new("thread 1");
    let mut dice = world.seed().dice("test", ());
    for plan in world.buildings() {
        let floor = plan.building.floor(plan.floors);
        let hall = world.open_room(&mut dice, floor, RoomKind::StudyHall).unwrap();
        assert_eq!(check_place(&world, hall.into()), Ok(2), "{hall}");
        let storage = world.open_room(&mut dice, floor, RoomKind::Storage).unwrap();
        assert!(check_place(&world, storage.into()).unwrap() >= 1);
        let source = Source::Paper(storage.into());
        assert_eq!(source.to_string().parse(), Ok(source));
    }
}

#[test]
fn the_guide_finds_the_way_back_from_any_sort_of_place() {
    let world = World::new("thread 2");
    let thread = world.thread();
    let (floor, mut dice) = (thread.lift.floor(), world.seed().dice("test", ()));
    let lounge = world.open_room(&mut dice, floor.building.floor(14), RoomKind::Lounge).unwrap();
    let (building, spiral) = (floor.building, world.spirals(thread.lift.corridor).unwrap()[0]);
    let places = [
        format!("{lounge}:bath1:lalrar"),
        format!("{floor}:vent:1.1.1"),
        format!("{floor}:overseer"),
        format!("{spiral}:+30"),
        format!("{building}:admin:2"),
        format!("{building}:sub1:stair:-9"),
        "Z:A:-40".to_owned(),
        "Void:180:12".to_owned(),
        format!("{building}{}:warehouse:30", world.building(building).warehouse_floor),
    ];
    for place in places {
        let mut guide = Guide::new(&world, place.parse().unwrap());
        assert_eq!(
            (guide.run(&thread.errands[0]), guide.at),
            (Some(()), Address::Room(thread.study_hall)),
            "{place}"
        );
    }
}

#[test]
fn a_guide_who_is_asked_afresh_every_few_steps_never_doubles_back() {
    let world = World::new("lamp");
    let (mut whole, mut piecemeal) =
        (Guide::new(&world, Address::Entrance), Guide::new(&world, Address::Entrance));
    for errand in &world.thread().errands {
        whole.run(errand).unwrap();
        piecemeal.most = piecemeal.exits.len() + 4;
        while piecemeal.run(errand).is_none() {
            assert!(piecemeal.exits.len() <= whole.exits.len(), "at {}, for {:?}", piecemeal.at, errand.goal);
            piecemeal.most += 4;
        }
        whole.powered |= matches!(errand.goal, Fact::Electrical(_));
        piecemeal.powered = whole.powered;
    }
}
