//! Checks a Library against its rules, by walking it as a player would.
//!
//! To add a rule, write a function that returns a [`Verdict`] and list it in `LIBRARY_RULES` (checked once) or
//! `PLACE_RULES` (checked at every sampled place). Then break it on purpose in `tests/world/audit.rs`.

mod clues;
mod corridors;
mod gates;
mod paperwork;
mod reach;
mod sample;
mod ways;

pub use sample::sample;

use crate::{Address, Exit, Listing, NoSuchPlace, Place, Records, World};

type LibraryRule = fn(&dyn Survey) -> Verdict;
type PlaceRule = fn(&dyn Survey, &Visit) -> Verdict;

const LIBRARY_RULES: &[(&str, LibraryRule)] = &[
    ("variables are distributed", reach::variables_are_distributed),
    ("the Z-spiral reaches every Foyer", reach::the_z_spiral_reaches_every_foyer),
    ("every floor can be reached", reach::every_floor_can_be_reached),
    ("every building has a Warehouse", reach::every_building_has_a_warehouse),
    ("the thread can be followed", clues::the_thread_can_be_followed),
];

const PLACE_RULES: &[(&str, PlaceRule)] = &[
    ("addresses and exit words can be typed", ways::names_can_be_typed),
    ("only stairwells lead into 13", gates::only_stairwells_lead_into_thirteen),
    ("only the keypad leads below", gates::only_the_keypad_leads_below),
    ("gates hold", gates::gates_hold),
    ("locks open from the inside", gates::locks_open_from_the_inside),
    ("mouths are mutual", ways::mouths_are_mutual),
    ("two-way exits lead back", ways::two_way_exits_lead_back),
    ("elevator ids agree", ways::elevator_ids_agree),
    ("mirages let out where they may", ways::mirages_let_out_where_they_may),
    ("corridors have what they must", corridors::corridors_have_what_they_must),
    ("rooms have what they must", corridors::rooms_have_what_they_must),
    ("stairs lead where they must", reach::stairs_lead_where_they_must),
    ("cabinets tell the truth", paperwork::cabinets_tell_the_truth),
    ("records tell the truth", paperwork::records_tell_the_truth),
    ("Clues are true", clues::clues_are_true),
];

/// A Library as the audit sees it. Tests put a falsified one in the place of the real.
pub trait Survey {
    /// The Library itself, for finding things by id.
    fn world(&self) -> &World;

    /// The place at `address`.
    fn place(&self, address: &Address) -> Result<Place, NoSuchPlace> {
        self.world().place(address)
    }

    /// What the cabinet at `address` says.
    fn listing(&self, address: &Address) -> Option<Listing> {
        self.world().listing(address)
    }

    /// What the records at `address` say.
    fn records(&self, address: &Address) -> Option<Records> {
        self.world().records(address)
    }
}

impl Survey for World {
    fn world(&self) -> &World {
        self
    }
}

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {address}, {what} (rule: {rule})")]
pub struct Fault {
    /// The rule.
    pub rule: &'static str,
    /// Where it is broken.
    pub address: Address,
    /// How.
    pub what: String,
}

/// What a rule finds. Its name is filled in by the audit.
pub type Verdict<T = ()> = Result<T, Box<Fault>>;

/// A sampled place, with the place beyond each exit that leads anywhere.
struct Visit {
    place: Place,
    beyond: Vec<Place>,
}

impl Visit {
    fn steps(&self) -> impl Iterator<Item = (&Exit, &Place)> {
        self.place.exits.iter().filter(|exit| exit.leads_anywhere()).zip(&self.beyond)
    }
}

/// A fault at `address`.
pub(crate) fn fault(address: impl Into<Address>, what: impl ToString) -> Box<Fault> {
    Box::new(Fault { rule: "", address: address.into(), what: what.to_string() })
}

/// `require!(address, condition, "what is wrong otherwise")`.
macro_rules! require {
    ($address:expr, $holds:expr, $($what:tt)+) => {
        if !$holds {
            return Err($crate::audit::fault($address, format!($($what)+)));
        }
    };
}
pub(crate) use require;

impl dyn Survey + '_ {
    /// A place that must exist.
    pub(crate) fn visit(&self, address: impl Into<Address>) -> Verdict<Place> {
        let address = address.into();
        self.place(&address).map_err(|why| fault(address, why))
    }

    /// The place beyond an exit that must exist, whatever its gate.
    pub(crate) fn take(&self, from: &Place, word: &str) -> Verdict<Place> {
        let exit = from.exit(word).filter(|exit| exit.leads_anywhere());
        self.visit(exit.ok_or_else(|| fault(from.address, format!("there is no way \"{word}\"")))?.to)
    }
}

/// Checks every rule, on sampled and worst-case places. Returns how many places, or the first fault.
pub fn audit(survey: &dyn Survey) -> Verdict<usize> {
    for (rule, check) in LIBRARY_RULES {
        check(survey).map_err(named(rule))?;
    }
    let sample = sample(survey.world());
    sample.iter().try_for_each(|address| audit_place(survey, address))?;
    Ok(sample.len())
}

/// Checks the rules that bear on one place.
pub fn audit_place(survey: &dyn Survey, address: &Address) -> Verdict {
    let place = survey.visit(*address).map_err(named("exits lead somewhere"))?;
    let beyond = place.exits.iter().filter(|exit| exit.leads_anywhere()).map(|exit| {
        survey
            .place(&exit.to)
            .map_err(|why| fault(*address, format!("\"{}\" leads nowhere: {why}", exit.word)))
    });
    let beyond = beyond.collect::<Verdict<_>>().map_err(named("exits lead somewhere"))?;
    let visit = Visit { place, beyond };
    PLACE_RULES.iter().try_for_each(|(rule, check)| check(survey, &visit).map_err(named(rule)))
}

fn named(rule: &'static str) -> impl Fn(Box<Fault>) -> Box<Fault> {
    move |fault| Box::new(Fault { rule, ..*fault })
}
