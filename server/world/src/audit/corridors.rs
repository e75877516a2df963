//! Rules about what every corridor and section has, and what some may not.

use std::collections::BTreeSet;

use super::{Survey, Verdict, Visit, fault, require};
use crate::{Address, Feature, Gate, Kind, Place, RoomKind, Way};

/// Every room that doorways lead to from a section's entrance.
fn explore(survey: &dyn Survey, entrance: Place) -> Verdict<Vec<Place>> {
    let mut seen = BTreeSet::from([entrance.address]);
    let (mut waiting, mut rooms) = (vec![entrance], Vec::new());
    while let Some(room) = waiting.pop() {
        for exit in room.exits.iter().filter(|exit| exit.way == Way::Arch && seen.insert(exit.to)) {
            waiting.push(survey.visit(exit.to)?);
        }
        rooms.push(room);
    }
    Ok(rooms)
}

/// Checked at a corridor's first node, for the whole of it.
pub(super) fn corridors_have_what_they_must(survey: &dyn Survey, visit: &Visit) -> Verdict {
    let Address::Node(first @ crate::Node { corridor, number: 1 }) = visit.place.address else {
        return Ok(());
    };
    let plan = survey.world().building(first.building());
    let nodes: Vec<_> =
        (1..=plan.size).map(|number| survey.visit(corridor.node(number))).collect::<Verdict<_>>()?;
    let count = |word| nodes.iter().filter(|node| node.exit(word).is_some()).count();
    let doors = || nodes.iter().filter_map(|node| node.exit("door"));

    let has_open_section = doors().any(|door| door.gate == Gate::Open && door.leads_anywhere());
    require!(first, has_open_section, "{corridor} has no open section");
    let is_deepest = corridor.path.layer() == plan.layers;
    require!(
        first,
        count("branch") == usize::from(!is_deepest),
        "{corridor} has {} substars",
        count("branch")
    );
    require!(
        first,
        !is_deepest || doors().all(|door| door.gate == Gate::Open),
        "a deepest corridor has a lock"
    );

    let outside_hub = usize::from(!corridor.path.is_hub());
    let shafts =
        nodes.iter().filter(|node| matches!(node.kind, Kind::Corridor(Feature::Stairwell(_)))).count();
    require!(first, shafts == outside_hub, "{corridor} has {shafts} stairwell shafts");
    require!(first, count("elevator") <= outside_hub, "{corridor} has too many elevators");
    let spirals = survey.world().spirals(corridor).map_err(|why| fault(first, why))?;
    require!(first, spirals.is_empty() == corridor.path.is_hub(), "{corridor} has {} spirals", spirals.len());
    spirals.iter().try_for_each(|spiral| survey.take(&survey.visit(spiral.origin())?, "spiral").map(drop))
}

pub(super) fn rooms_have_what_they_must(survey: &dyn Survey, Visit { place, .. }: &Visit) -> Verdict {
    let (Address::Room(room), Some(kind)) = (place.address, place.kind.room()) else { return Ok(()) };
    let has = |word| place.exit(word).is_some();
    let bathrooms = place.exits.iter().filter(|exit| exit.word.starts_with("bathroom")).count();
    let allowed = if kind == RoomKind::Lounge { 2..=5 } else { 0..=0 };
    require!(room, allowed.contains(&bathrooms), "there are {bathrooms} bathrooms");
    require!(room, !(has("mouth") && has("spiral")), "a mouth and a spiral share a room");
    require!(room, !(has("spiral") && room.section.corridor.path.is_hub()), "a spiral begins in the hub");
    if !has("out") {
        return Ok(());
    }
    let is_bare = !["mouth", "spiral", "office"].into_iter().any(has);
    require!(room, kind == RoomKind::Welcome && is_bare, "a section does not begin with a bare Welcome Room");
    let section = survey.world().section(room.section).map_err(|why| fault(room, why))?;
    let rooms = explore(survey, place.clone())?;
    require!(room, rooms.len() == section.rooms().count(), "some rooms cannot be reached");
    let has_blueprints = rooms.iter().any(|room| room.kind.room() == Some(RoomKind::Blueprint));
    require!(
        room,
        has_blueprints == place.address.is_on_thirteen(),
        "Blueprint Rooms belong to the 13th floor"
    );
    Ok(())
}
