//! Rules about exits: that they can be typed, and that their two ends agree.

use super::{Survey, Verdict, Visit, require};
use crate::{Address, Door, Feature, Kind, Passage, Way};

pub(super) fn names_can_be_typed(_: &dyn Survey, Visit { place, .. }: &Visit) -> Verdict {
    let here = place.address;
    require!(here, here.to_string().parse() == Ok(here), "the address does not parse back");
    for (index, exit) in place.exits.iter().enumerate() {
        let word = &exit.word;
        let is_plain = word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b' '));
        require!(here, is_plain && word.len() > 1, "\"{word}\" is no command");
        require!(
            here,
            place.exits[..index].iter().all(|other| other.word != *word),
            "two exits are \"{word}\""
        );
    }
    Ok(())
}

pub(super) fn two_way_exits_lead_back(_: &dyn Survey, visit: &Visit) -> Verdict {
    let here = visit.place.address;
    require!(here, !visit.beyond.is_empty(), "there is no way out");
    for (exit, beyond) in visit.steps().filter(|(exit, _)| exit.passage == Passage::TwoWay) {
        let resumes = matches!(here, Address::ZSpiral(..) | Address::MasterStair(..))
            && beyond.exits.iter().any(|back| back.passage == Passage::Resumes);
        let returns = beyond.exit_to(&here).is_some_and(|back| back.way == exit.way);
        require!(here, resumes || returns, "nothing leads back from \"{}\" at {}", exit.word, exit.to);
    }
    Ok(())
}

pub(super) fn mouths_are_mutual(_: &dyn Survey, visit: &Visit) -> Verdict {
    let here = visit.place.address;
    for (exit, beyond) in visit.steps().filter(|(exit, _)| exit.way == Way::Mouth) {
        let is_mutual = beyond.exit("mouth").is_some_and(|back| back.to == here);
        require!(here, is_mutual, "the mouth at {} does not lead here", exit.to);
        let is_elsewhere = exit.to.floor() == here.floor() && exit.to.node() != here.node();
        require!(here, is_elsewhere, "the mouth does not lead to another section of this floor");
    }
    Ok(())
}

pub(super) fn elevator_ids_agree(_: &dyn Survey, visit: &Visit) -> Verdict {
    let here = visit.place.address;
    let id_at = |address, kind: &Kind| match (address, kind) {
        (Address::Elevator(_, id), _) | (_, &Kind::Corridor(Feature::Elevator(id))) => Some(id),
        (Address::SubBasement(elevator), _) => Some(elevator.id),
        _ => None,
    };
    let Address::Elevator(floor, id) = here else { return Ok(()) };
    for (exit, beyond) in visit.steps() {
        let agrees = id_at(exit.to, &beyond.kind) == Some(id) && exit.to.building() == Some(floor.building);
        require!(here, agrees, "\"{}\" leads to another elevator, at {}", exit.word, exit.to);
    }
    Ok(())
}

pub(super) fn mirages_let_out_where_they_may(_: &dyn Survey, visit: &Visit) -> Verdict {
    let (here, Kind::Spiral { floor }) = (visit.place.address, &visit.place.kind) else { return Ok(()) };
    for (exit, beyond) in visit.steps().filter(|(exit, _)| exit.word == "mirage") {
        require!(here, exit.passage == Passage::Mirage, "the mirage is not one-way");
        require!(here, exit.to.floor() == Some(*floor), "the mirage does not lead to {floor}");
        let may = match beyond.kind {
            Kind::Corridor(Feature::Door(Door { dead_end, .. })) => dead_end.is_some(),
            Kind::Room { .. } => ["out", "mouth", "spiral"].iter().all(|word| beyond.exit(word).is_none()),
            _ => false,
        };
        require!(here, may, "a spiral may not let out at {}", exit.to);
    }
    Ok(())
}
