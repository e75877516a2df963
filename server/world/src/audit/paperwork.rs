//! Rules that what cabinets and records say is what a player would find by going to look.

use super::reach::climb;
use super::{Survey, Verdict, Visit, fault, require};
use crate::layout::CABINET_WINDOW;
use crate::{Address, BuildingPlan, Listing, Place, Records, Way};

pub(super) fn cabinets_tell_the_truth(survey: &dyn Survey, Visit { place, .. }: &Visit) -> Verdict {
    let here = place.address;
    let needs_one = match here {
        Address::Substair(landing) => landing.level == 0,
        Address::ZSpiral(_, level) | Address::Spiral(_, level) | Address::MasterStair(_, level) => level == 0,
        _ => matches!(here, Address::Stairwell(_)),
    };
    require!(here, place.fixtures.cabinet.is_some() == needs_one, "a Filing Cabinet is missing or misplaced");
    if !needs_one {
        return Ok(());
    }
    match survey.listing(&here).ok_or_else(|| fault(here, "the cabinet is empty"))? {
        Listing::Vents { junction, route } => {
            let end =
                route.iter().try_fold(survey.take(place, "vent")?, |at, word| survey.take(&at, word))?;
            require!(here, end.address == junction, "the directions end at {}, not {junction}", end.address);
            survey.take(&end, "office").map(drop)
        }
        Listing::Landings(lines) => {
            let top = climb(survey, place, "up", CABINET_WINDOW)?.swap_remove(CABINET_WINDOW as usize);
            let landings = climb(survey, &top, "down", 2 * CABINET_WINDOW)?;
            require!(here, lines.len() == landings.len(), "the cabinet lists {} landings", lines.len());
            for ((line, landing), level) in
                lines.iter().zip(landings).zip((-CABINET_WINDOW..=CABINET_WINDOW).rev())
            {
                let doors = landing.exits.iter().filter(|exit| exit.way != Way::Stair);
                let is_true = (line.level, line.landing) == (level, landing.address) && doors.eq(&line.doors);
                require!(here, is_true, "the cabinet is wrong about {}", landing.address);
            }
            Ok(())
        }
    }
}

pub(super) fn records_tell_the_truth(survey: &dyn Survey, Visit { place, .. }: &Visit) -> Verdict {
    let here @ Address::Administration(building, _) = place.address else { return Ok(()) };
    match survey.records(&here).ok_or_else(|| fault(here, "there are no records"))? {
        Records::Building(plan) => {
            require!(here, plan == *survey.world().building(building), "the records are not this building's");
            stars_are_as_recorded(survey, here, &plan)?;
            floors_are_as_recorded(survey, here, &plan)
        }
        Records::Floors(floors) => floors.iter().try_for_each(|plan| {
            survey.visit(Address::Stairhead(plan.floor))?;
            let is_true = plan.floor.building == building && *plan == survey.world().floor(plan.floor);
            require!(here, is_true, "the records are wrong about {}", plan.floor);
            Ok(())
        }),
    }
}

/// Paces out the first corridor of every layer, and goes once round its star.
fn stars_are_as_recorded(survey: &dyn Survey, records: Address, plan: &BuildingPlan) -> Verdict {
    let paced = |from: &Place, word, steps: u8| {
        Ok(climb(survey, from, word, steps.into())?.swap_remove(steps.into()))
    };
    let mut tip = Some(survey.take(&survey.visit(Address::Stairhead(plan.building.floor(1)))?, "inward")?);
    for _ in 0..plan.layers {
        let start = tip.ok_or_else(|| fault(records, "there are fewer layers than recorded"))?;
        require!(
            records,
            start.address.node().is_some_and(|node| node.number == plan.size),
            "the size is wrong"
        );
        let connection: Place = paced(&start, "inward", plan.size - plan.connection)?;
        let round = (0..plan.lines).try_fold(connection.clone(), |at, _| -> Verdict<Place> {
            paced(&survey.take(&at, plan.hand.word())?, "outward", plan.connection - 1)
        })?;
        require!(records, round.address == connection.address, "the stars do not have {} lines", plan.lines);
        tip = survey.take(&paced(&start, "inward", plan.size - plan.branch)?, "branch").ok();
    }
    require!(records, tip.is_none(), "there are more layers than recorded");
    Ok(())
}

fn floors_are_as_recorded(survey: &dyn Survey, records: Address, plan: &BuildingPlan) -> Verdict {
    let foyer = survey.visit(Address::Foyer(plan.building))?;
    let staircases = foyer.exits.iter().filter(|exit| exit.way == Way::Stair).count();
    require!(records, staircases == plan.open_floors.into(), "the Foyer has {staircases} staircases");
    let top = plan.building.floor(plan.floors);
    let highest = survey.visit(Address::Stairwell(survey.world().failsafe(top)))?;
    require!(records, highest.exit("up").is_none(), "the stairs go on above {top}");
    survey.visit(Address::Elevator(top, plan.elevators))?;
    let has_more = survey.place(&Address::Elevator(top, plan.elevators + 1)).is_ok();
    require!(records, !has_more, "there are more elevators than recorded");
    survey.visit(Address::Warehouse(plan.building.floor(plan.warehouse_floor), 1)).map(drop)
}
