//! Long walks through one seed, with no player: for the tests of the prose, and for its writers to read.

use std::collections::{HashSet, VecDeque};

use endpaper_world::{Address, Building, Kind, Place, World};

/// Whether a walk may enter a place.
pub type Bounds = fn(&Place) -> bool;

/// Where each walk starts, and what it keeps to. Keeping to one kind of place is the hardest case for variety.
pub fn walks(world: &World, building: Building) -> Vec<(&'static str, Address, Bounds)> {
    let at = |text: &str| text.replace('#', &building.to_string()).parse::<Address>().unwrap();
    let floor = |wanted| nearest(world, at("#2"), wanted);
    vec![
        ("anywhere", Address::Entrance, |_| true),
        ("corridors", at("#2"), |place| !place.address.is_on_thirteen() && is_way(place)),
        ("sections", at("#2"), |place| {
            !place.address.is_on_thirteen() && (is_way(place) || place.kind.room().is_some())
        }),
        ("thirteen", at("#13"), |place| {
            place.address.is_on_thirteen() && (place.kind.room().is_some() || is_way(place))
        }),
        ("z-spiral", at("Z:#:0"), |place| place.kind == Kind::ZSpiral),
        ("spiral", floor(|place| matches!(place.kind, Kind::Spiral { .. })), |place| {
            matches!(place.kind, Kind::Spiral { .. })
        }),
        ("vents", floor(|place| place.kind == Kind::Vent), |place| {
            matches!(place.kind, Kind::Vent | Kind::Stairwell(_))
        }),
        ("stairwells", floor(|place| matches!(place.kind, Kind::Stairwell(_))), |place| {
            matches!(place.kind, Kind::Stairwell(_))
                || is_way(place) && place.address.floor().is_some_and(|floor| floor.number % 4 == 2)
        }),
        ("annex", at("Annex:0"), |place| place.kind == Kind::Annex),
        ("bathroom", floor(|place| place.kind == Kind::Bathroom), |place| place.kind == Kind::Bathroom),
        ("void", at("Void:0:0"), |place| matches!(place.address, Address::Void(spot) if spot.distance < 30)),
        ("below", at("#:sub1"), |place| place.address.is_below() && place.kind != Kind::Annex),
        ("substair", at("#:sub1:stair:0"), |place| place.kind == Kind::Substair),
        ("master", nearest(world, at("#:sub1"), |place| place.kind == Kind::MasterStair), |place| {
            place.kind == Kind::MasterStair
        }),
    ]
}

/// The first `wanted` place that a search outward from `start` comes to.
pub fn nearest(world: &World, start: Address, wanted: Bounds) -> Address {
    let (mut ahead, mut seen) = (VecDeque::from([start]), HashSet::new());
    while let Some(address) = ahead.pop_front().filter(|_| seen.len() < 50_000) {
        let place = world.place(&address).unwrap();
        if wanted(&place) {
            return address;
        }
        // Leaving the building, or its floor, would only widen the search.
        let near = |to: &Address| {
            to.floor() == start.floor() && to.building().is_none_or(|it| Some(it) == start.building())
        };
        let onward = place.exits.iter().map(|exit| exit.to).filter(|_| place.kind != Kind::Bathroom);
        ahead.extend(onward.filter(|to| near(to) && seen.insert(*to)));
    }
    panic!("nothing of the kind is near {start}");
}

pub fn is_way(place: &Place) -> bool {
    matches!(place.kind, Kind::Corridor(_) | Kind::Stairhead { .. } | Kind::Stairwell(_))
}

/// Places in the order of first arrival, for a walker who holds every key and backs out of dead ends.
pub fn walk(world: &World, start: Address, bounds: Bounds) -> impl Iterator<Item = Place> {
    let mut dice = world.seed().dice("test walk", start);
    let (mut ahead, mut seen) = (vec![start], HashSet::new());
    std::iter::from_fn(move || {
        loop {
            let address = ahead.pop()?;
            let Some(place) = seen.insert(address).then(|| world.place(&address).unwrap()).filter(bounds)
            else {
                continue;
            };
            let mut ways = Vec::from_iter(place.exits.iter().map(|exit| exit.to));
            dice.shuffle(&mut ways);
            // Stairs, bathrooms and the Void have no end, so a walker must sometimes leave them for later.
            let at = if !is_way(&place) && place.kind.room().is_none() && dice.one_in(3) {
                0
            } else {
                ahead.len()
            };
            ahead.splice(at..at, ways);
            return Some(place);
        }
    })
}

/// Every floor of every elevator, a car at a time, beginning with those of `building`.
pub fn rides(world: &World, building: Building) -> impl Iterator<Item = Place> {
    let cars = Building::all().cycle().skip(building.index()).take(Building::COUNT).flat_map(|building| {
        (1..=4).flat_map(move |car| (1..=51).map(move |floor| format!("{building}{floor}:elevator{car}")))
    });
    cars.filter_map(|address| world.place(&address.parse().ok()?).ok())
}
