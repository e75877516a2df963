//! Rules that everything which must be found can be.

use std::collections::BTreeSet;

use super::{Survey, Verdict, Visit, fault, require};
use crate::layout::{CABINET_WINDOW, END_LANDING, TOOL_ROOM_REACH};
use crate::{Address, Building, BuildingPlan, Floor, Gate, Place};

/// The landings that `steps` of one word pass, the first included.
pub(super) fn climb(survey: &dyn Survey, from: &Place, word: &str, steps: i32) -> Verdict<Vec<Place>> {
    let mut landings = vec![from.clone()];
    for at in 0..steps as usize {
        landings.push(survey.take(&landings[at], word)?);
    }
    Ok(landings)
}

/// The first landing within `reach` of an origin, either way, that has this exit.
fn landing_with(survey: &dyn Survey, origin: &Place, word: &str, reach: i32) -> Verdict<Place> {
    let landings = [climb(survey, origin, "up", reach)?, climb(survey, origin, "down", reach)?];
    let found = landings.into_iter().flatten().find(|landing| landing.exit(word).is_some());
    found.ok_or_else(|| fault(origin.address, format!("there is no \"{word}\" within {reach} landings")))
}

/// Five landings down from an origin open on all 25 buildings, and the sixth on `end`.
fn winds_through_every_building(survey: &dyn Survey, origin: &Place, end: Address) -> Verdict {
    let landings = climb(survey, origin, "down", -END_LANDING)?;
    let doors = landings.iter().flat_map(|landing| &landing.exits).map(|exit| exit.to);
    let buildings: BTreeSet<_> = doors.filter_map(|door| door.building()).collect();
    require!(
        origin.address,
        buildings.len() == Building::COUNT,
        "only {} buildings have a door",
        buildings.len()
    );
    let ends = landings.last().is_some_and(|last| last.exit_to(&end).is_some());
    require!(origin.address, ends, "the pattern does not end at {end}");
    Ok(())
}

pub(super) fn variables_are_distributed(survey: &dyn Survey) -> Verdict {
    type Variable = fn(&BuildingPlan) -> u8;
    let variables: [(&str, Variable, _); 4] = [
        ("lines", |plan| plan.lines, 3..=7),
        ("layers", |plan| plan.layers, 2..=5),
        ("size", |plan| plan.size, 6..=10),
        ("open floors", |plan| plan.open_floors, 2..=5),
    ];
    for (name, variable, values) in variables {
        let share = Building::COUNT / values.len();
        for value in values {
            let count = survey.world().buildings().iter().filter(|plan| variable(plan) == value).count();
            require!(
                Address::Entrance,
                (share..=share + 1).contains(&count),
                "{count} buildings have {name} {value}"
            );
        }
    }
    Ok(())
}

pub(super) fn the_z_spiral_reaches_every_foyer(survey: &dyn Survey) -> Verdict {
    Building::all().try_for_each(|building| {
        let origin = survey.take(&survey.visit(Address::Foyer(building))?, "spiral")?;
        winds_through_every_building(survey, &origin, Address::Entrance)
    })
}

/// Climbs every building by its failsafes, with no key but the one for the 13th floor.
pub(super) fn every_floor_can_be_reached(survey: &dyn Survey) -> Verdict {
    let world = survey.world();
    for plan in world.buildings() {
        let foyer = Address::Foyer(plan.building);
        survey.take(&survey.visit(foyer)?, "floor 1")?;
        for floor in plan.each_floor().filter(|floor| !floor.is_thirteenth() && floor.number < plan.floors) {
            let door = world.stairwell_node(world.failsafe(floor)).map_err(|why| fault(foyer, why))?;
            let door = survey.visit(door)?;
            let mut landing = survey.take(&survey.take(&door, "stairwell")?, "up")?;
            if floor.number + 1 == Floor::THIRTEENTH {
                survey.take(&landing, "out")?;
                landing = survey.take(&landing, "up")?;
            }
            let above = survey.take(&landing, "out")?;
            for (place, word) in [(&door, "stairwell"), (&landing, "out"), (&above, "stairwell")] {
                let is_open = place.exit(word).is_some_and(|exit| exit.gate == Gate::Open);
                require!(place.address, is_open, "the failsafe stairwell of {floor} is shut");
            }
        }
        let last = plan.building.floor(2).corridor(plan.path_at(plan.corridors() - 1)).node(plan.size);
        let route = world.route(&foyer, &last.into()).ok_or_else(|| fault(last, "no route leads here"))?;
        let end =
            route.iter().try_fold(survey.visit(foyer)?, |place, exit| survey.take(&place, &exit.word))?;
        require!(last, end.address == last.into(), "the route here ends at {}", end.address);
    }
    Ok(())
}

pub(super) fn every_building_has_a_warehouse(survey: &dyn Survey) -> Verdict {
    Building::all().try_for_each(|building| {
        let door = survey.world().warehouse_node(building);
        require!(door, !door.floor().is_thirteenth(), "the Warehouse is on the 13th floor");
        survey.take(&survey.visit(door)?, "warehouse").map(drop)
    })
}

pub(super) fn stairs_lead_where_they_must(survey: &dyn Survey, Visit { place, .. }: &Visit) -> Verdict {
    match place.address {
        Address::Spiral(_, 0) => {
            let tools =
                survey.take(&landing_with(survey, place, "toolroom", TOOL_ROOM_REACH)?, "toolroom")?;
            require!(tools.address, tools.fixtures.clamp_table, "there is no Clamp Table");
            Ok(())
        }
        Address::Substair(landing) if landing.level == 0 => {
            landing_with(survey, place, "master", CABINET_WINDOW).map(drop)
        }
        Address::MasterStair(_, 0) => winds_through_every_building(survey, place, Address::Heart),
        _ => Ok(()),
    }
}
