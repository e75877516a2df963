//! The shape of the architecture, where the audit's sampling would not show it.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::LazyLock;

use endpaper_world::audit::sample;
use endpaper_world::{
    Address, Bathroom, Building, BuildingPlan, Compass, Door, Exit, Feature, Gate, Kind, Obstacle, Passage,
    RoomKind, StairDoor, Trail, VoidSpot, World,
};
use proptest::prelude::*;

use crate::addresses::seeded;

static WORLD: LazyLock<World> = LazyLock::new(|| World::new("layout"));
static SAMPLE: LazyLock<Vec<Address>> = LazyLock::new(|| sample(&WORLD));

fn smallest() -> &'static BuildingPlan {
    WORLD.buildings().iter().min_by_key(|plan| plan.corridors()).unwrap()
}

/// The steps to everywhere that the chosen exits lead from `start`.
fn flood(start: Address, follow: impl Fn(&Exit) -> bool) -> HashMap<Address, usize> {
    let (mut steps, mut waiting) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(here) = waiting.pop_front() {
        for exit in WORLD.place(&here).unwrap().exits.iter().filter(|exit| follow(exit)) {
            if !steps.contains_key(&exit.to) {
                steps.insert(exit.to, steps[&here] + 1);
                waiting.push_back(exit.to);
            }
        }
    }
    steps
}

#[test]
fn foyers_lie_on_a_torus() {
    let neighbours = |letter| {
        let building = Building::from_letter(letter).unwrap();
        String::from_iter(Compass::ALL.map(|way| building.neighbour(way).letter()))
    };
    assert_eq!([neighbours('L'), neighbours('E')], ["GMQK", "YAJD"]);
}

#[test]
fn the_largest_floor_has_every_corridor_once_in_order() {
    let plan = BuildingPlan { lines: 7, layers: 5, ..smallest().clone() };
    let paths: Vec<_> = (0..plan.corridors()).map(|index| plan.path_at(index)).collect();
    assert_eq!((paths.len(), paths.iter().filter(|path| path.layer() == 5).count()), (19_607, 16_807));
    assert!(paths.iter().zip(0..).all(|(&path, index)| plan.index_of(path) == index));
}

#[test]
fn a_newcomer_is_one_landing_from_the_smallest_building() {
    let landing = WORLD.place(&WORLD.first_landing()).unwrap();
    let above = WORLD.place(&landing.exit("up").unwrap().to).unwrap();
    let mut doors = above.exits.iter().filter_map(|exit| exit.to.building());
    assert!(doors.any(|building| WORLD.building(building).corridors() == smallest().corridors()));
}

#[test]
fn every_node_of_a_floor_is_reached_and_routes_are_the_shortest() {
    let plan =
        WORLD.buildings().iter().filter(|plan| plan.layers == 3).min_by_key(|plan| plan.lines).unwrap();
    let start = Address::Node(plan.building.floor(7).corridor(plan.path_at(plan.corridors() - 2)).node(3));
    let steps = flood(start, |exit| matches!(exit.to, Address::Node(_)));
    assert_eq!(steps.len() as u32, plan.corridors() * u32::from(plan.size));
    for goal in BTreeSet::from_iter(steps.keys()).into_iter().step_by(11) {
        assert_eq!(WORLD.route(&start, goal).unwrap().len(), steps[goal], "{goal}");
    }
}

#[test]
fn routes_cross_floors_and_buildings_with_no_key_but_the_thirteenth_floors() {
    let plan = smallest();
    let dice = &mut WORLD.seed().dice("test", ());
    let next_door = plan.building.neighbour(Compass::West).neighbour(Compass::South);
    let floors = [1, 13, 14, 13, 2, plan.floors].map(|number| plan.building.floor(number));
    let rooms = floors.into_iter().chain([next_door.floor(2)]);
    let rooms: Vec<Address> =
        rooms.map(|floor| WORLD.open_room(dice, floor, RoomKind::Stacks).unwrap().into()).collect();
    for pair in rooms.windows(2) {
        let route = WORLD.route(&pair[0], &pair[1]).unwrap();
        let gates: Vec<_> = route.iter().map(|exit| exit.gate).filter(|&gate| gate != Gate::Open).collect();
        let expected = Vec::from_iter(pair[1].is_on_thirteen().then(|| Gate::Key(plan.building.key())));
        assert_eq!((route.last().unwrap().to, gates), (pair[1], expected));
    }
}

#[test]
fn each_floor_has_every_elevator_once_and_one_electrical_room() {
    let plan = smallest();
    for floor in plan.each_floor() {
        let corridors = WORLD.corridors(floor).map(|corridor| WORLD.corridor(corridor).unwrap());
        let features: Vec<_> = corridors.flat_map(|corridor| corridor.features()).map(|(_, it)| it).collect();
        let count = |wanted| features.iter().filter(|&&feature| feature == wanted).count();
        let each = usize::from(!floor.is_thirteenth());
        assert!((1..=plan.elevators).all(|id| count(Feature::Elevator(id)) == each), "{floor}");
        assert_eq!(count(Feature::Elevator(plan.elevators + 1)), 0);
        assert_eq!(count(Feature::Electrical), 1);
        assert_eq!(count(Feature::Warehouse), usize::from(floor.number == plan.warehouse_floor));
    }
}

#[test]
fn recorded_chances_are_the_real_rates() {
    let plan =
        WORLD.buildings().iter().filter(|plan| plan.layers == 5).max_by_key(|plan| plan.lines).unwrap();
    let floor = plan.building.floor(3);
    let deepest =
        (plan.corridors() - 1000..plan.corridors()).map(|index| floor.corridor(plan.path_at(index)));
    let features: Vec<_> =
        deepest.flat_map(|it| WORLD.corridor(it).unwrap().features()).map(|(_, it)| it).collect();
    let count = |wanted: fn(&Feature) -> bool| features.iter().filter(|feature| wanted(feature)).count();
    let close = |some: usize, others: usize, percent: u8| {
        assert!(
            (100 * some / (some + others)).abs_diff(percent.into()) <= 5,
            "{some} to {others}, not {percent}%"
        );
    };
    let sections = count(|it| matches!(it, Feature::Door(Door { dead_end: None, .. }))) - 1000;
    let dead_ends = count(|it| matches!(it, Feature::Door(Door { dead_end: Some(_), .. })));
    close(sections, dead_ends, WORLD.floor(floor).section_percent);
    close(sections + dead_ends, count(|it| *it == Feature::Blank), WORLD.floor(floor).door_percent);
    let open = count(|it| *it == Feature::Stairwell(StairDoor::Open));
    let locked = count(|it| matches!(it, Feature::Stairwell(StairDoor::Locked(_))));
    close(locked, open, plan.stair_lock_percent);
    close(locked + open, 1000 - locked - open, plan.stair_on_percent);
}

#[test]
fn mouths_lead_within_a_star_and_across_the_floor() {
    let floor = WORLD.buildings().iter().find(|plan| plan.layers == 3).unwrap().building.floor(2);
    let sections = WORLD.corridors(floor).flat_map(|corridor| WORLD.corridor(corridor).unwrap().sections());
    let mouths = sections.take(120).flat_map(|(node, _)| WORLD.mouths(node).unwrap());
    let reaches = mouths.map(|mouth| {
        assert!(WORLD.place(&mouth.near.into()).unwrap().exit_to(&mouth.far.into()).is_some());
        let [near, far] = [mouth.near, mouth.far].map(|room| room.section.corridor.path);
        (near == far, near.parent() == far.parent())
    });
    assert_eq!(BTreeSet::from_iter(reaches), BTreeSet::from([(true, true), (false, true), (false, false)]));
}

#[test]
fn a_floors_vents_join_all_its_stairwells_and_one_office() {
    let floor = smallest().building.floor(4);
    let junctions =
        flood(WORLD.overseer_junction(floor).unwrap(), |exit| matches!(exit.to, Address::Vent(..)));
    let exits: Vec<_> = junctions.keys().flat_map(|junction| WORLD.place(junction).unwrap().exits).collect();
    let count = |word| exits.iter().filter(|exit| exit.word == word).count();
    assert_eq!((junctions.len(), count("out"), count("office")), (125, smallest().shafts() as usize, 1));
}

#[test]
fn a_building_spiral_falls_as_it_climbs_wraps_and_refuses_thirteen() {
    let plan = smallest();
    let spirals =
        WORLD.corridors(plan.building.floor(5)).flat_map(|corridor| WORLD.spirals(corridor).unwrap());
    let (mut refusals, mut bricked) = (0, 0);
    for spiral in spirals.take(8) {
        let (pitch, floors) = (WORLD.spiral_pitch(spiral) as i32, i32::from(plan.floors));
        assert!((1..=floors).contains(&pitch));
        assert_eq!(i32::from(WORLD.spiral_floor(spiral, 4).number), (4 - pitch).rem_euclid(floors) + 1);
        assert_eq!(i32::from(WORLD.spiral_floor(spiral, -4).number), (4 + pitch) % floors + 1);
        let mut last = None;
        for level in 1..60 {
            let landing = WORLD.place(&Address::Spiral(spiral, level)).unwrap();
            let mirage = landing.exit("mirage").unwrap();
            let is_refused = mirage.passage == Passage::Blocked(Obstacle::Thirteenth);
            assert_eq!(is_refused, WORLD.spiral_floor(spiral, level).is_thirteenth());
            assert_ne!(last.replace(mirage.to), Some(mirage.to));
            refusals += usize::from(is_refused);
            bricked += usize::from(mirage.passage == Passage::Blocked(Obstacle::Bricks));
        }
    }
    assert!(refusals > 0 && bricked > 0);
}

#[test]
fn a_bathroom_triples_at_each_depth() {
    let dice = &mut WORLD.seed().dice("test", ());
    let lounge = WORLD.open_room(dice, smallest().building.floor(1), RoomKind::Lounge).unwrap();
    let first = Address::Bathroom(Bathroom { lounge, number: 1, trail: Trail::START });
    let steps = flood(first, |exit| matches!(exit.to, Address::Bathroom(room) if room.trail.depth() <= 4));
    assert_eq!([1, 2, 3, 4].map(|depth| steps.values().filter(|&&it| it == depth).count()), [4, 12, 36, 108]);
}

#[test]
fn the_wall_shows_every_tower_and_has_one_door() {
    let wall =
        (0..VoidSpot::BEARINGS).map(|steps| WORLD.place(&Address::Void(VoidSpot::new(steps, 0))).unwrap());
    let (mut seen, mut doors) = (BTreeSet::new(), 0);
    for place in wall {
        doors += usize::from(place.exit("entrance").is_some());
        let Kind::Void { towers, darkness: false } = place.kind else { panic!("{place:?}") };
        seen.extend(towers);
    }
    assert_eq!((seen.len(), doors), (25, 1));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_answer_does_not_depend_on_what_was_asked_before(picks in prop::collection::vec(any::<prop::sample::Index>(), 30)) {
        let asked: Vec<_> = picks.iter().map(|pick| pick.get(&SAMPLE)).collect();
        let forwards: Vec<_> = asked.iter().map(|address| WORLD.place(address)).collect();
        let fresh = World::new("layout");
        let backwards: Vec<_> = asked.iter().rev().map(|address| fresh.place(address)).collect();
        prop_assert!(forwards.iter().eq(backwards.iter().rev()));
    }
}
