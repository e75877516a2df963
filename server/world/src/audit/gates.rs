//! Rules about what is kept from a player, and that nothing shuts one in.

use super::{Survey, Verdict, Visit, require};
use crate::{Address, Gate};

pub(super) fn only_stairwells_lead_into_thirteen(_: &dyn Survey, visit: &Visit) -> Verdict {
    let here = visit.place.address;
    for (exit, _) in visit.steps().filter(|(exit, _)| exit.to.is_on_thirteen() && !here.is_on_thirteen()) {
        let needs_key = matches!(exit.gate, Gate::Key(key) | Gate::ScrewdriverAndKey(key)
            if exit.to.building().is_some_and(|building| building.key() == key));
        let is_lawful = needs_key && matches!(here, Address::Stairwell(_));
        require!(here, is_lawful, "\"{}\" leads into the 13th floor, at {}", exit.word, exit.to);
    }
    Ok(())
}

pub(super) fn only_the_keypad_leads_below(_: &dyn Survey, visit: &Visit) -> Verdict {
    let here = visit.place.address;
    for (exit, _) in visit.steps().filter(|(exit, _)| exit.to.is_below() && !here.is_below()) {
        let is_lawful = exit.gate == Gate::Keypad && matches!(here, Address::Elevator(..));
        require!(here, is_lawful, "\"{}\" leads below ground, at {}", exit.word, exit.to);
    }
    Ok(())
}

pub(super) fn gates_hold(_: &dyn Survey, visit: &Visit) -> Verdict {
    use Address::{Administration, Annex, Elevator, Heart, Office, Overseer, SubBasement, Vent};
    let here = visit.place.address;
    for (exit, _) in visit.steps() {
        let holds = match (here, exit.to) {
            (Vent(..) | Overseer(_), Vent(..)) | (Vent(..), Overseer(_)) => true,
            (Administration(..), Administration(..)) | (SubBasement(_), Elevator(..)) => true,
            (Annex(_) | Heart, Annex(_) | Heart) => true,
            (_, Overseer(_) | Annex(_)) => false,
            (_, Vent(..)) => matches!(exit.gate, Gate::Screwdriver | Gate::ScrewdriverAndKey(_)),
            (_, Administration(..) | Office(_)) => matches!(exit.gate, Gate::Key(_)),
            (_, Elevator(..)) => exit.gate == Gate::Power,
            (_, Heart) => exit.gate == Gate::Passcode,
            _ => true,
        };
        require!(here, holds, "\"{}\" lets anyone through to {}", exit.word, exit.to);
    }
    Ok(())
}

pub(super) fn locks_open_from_the_inside(_: &dyn Survey, visit: &Visit) -> Verdict {
    let here = visit.place.address;
    for (exit, beyond) in visit.steps().filter(|(exit, _)| exit.gate != Gate::Open && exit.is_listed()) {
        let is_shut_in = beyond.exit_to(&here).is_some_and(|back| back.gate != Gate::Open);
        require!(here, !is_shut_in, "\"{}\" is shut from both sides", exit.word);
    }
    Ok(())
}
