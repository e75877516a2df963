//! Rules about the progression, which [`crate::thread::audit`] knows how to check.

use super::{Survey, Verdict, Visit, fault};
use crate::thread::audit::{check_place, check_thread};

pub(super) fn the_thread_can_be_followed(survey: &dyn Survey) -> Verdict {
    check_thread(survey.world()).map(drop).map_err(|untrue| fault(untrue.at, untrue.rule))
}

pub(super) fn clues_are_true(survey: &dyn Survey, visit: &Visit) -> Verdict {
    check_place(survey.world(), visit.place.address).map(drop).map_err(|untrue| fault(untrue.at, untrue.rule))
}
