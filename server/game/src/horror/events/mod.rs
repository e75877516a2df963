//! Events: when the next one comes, which it is, and what is remembered of it.

mod circumstances;
mod effects;
mod fresh;
mod stock;

use circumstances::{Moment, Subject};
use endpaper_protocol::text::{Block, Paragraph, Role, Span};
use endpaper_world::{Address, Kind, Place};
pub(super) use fresh::Fresh;
use serde::{Deserialize, Serialize};
use stock::{EVENTS, Event, Stage};

use super::{attention, tell};
use crate::messages::{Slot, say};
use crate::turn::Turn;
use crate::walking::Arrival;

/// The least and the most quiet between events. A step uses up about as much as the level of Attention.
const QUIET: (u32, u32) = (6_000, 17_000);
/// One quiet in this many is three times as long.
const LONG_ONE_IN: u32 = 5;
/// Steps before a new player's first event.
const FIRST_EVENT: u64 = 40;
/// Quiet before trying again, when nothing suits the place.
const RETRY: u32 = 1_200;
/// The most quiet that is left on setting foot on a 13th floor, or below ground.
const ON_TRESPASS: u32 = 3_000;
/// Steps before an event may happen to the same player again.
const NOT_AGAIN: u64 = 6_000;
/// The fewest steps between two stages of a chain.
const BETWEEN_STAGES: u64 = 140;
/// Chains that may be building at once. One that has stalled for [`STALLED`] steps is not counted.
const MOST_CHAINS: usize = 2;
const STALLED: u64 = 600;

/// What is remembered of an event that has happened to a player.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Met {
    /// How many of its stages they have seen.
    stages: usize,
    /// Their count of steps at the latest.
    step: u64,
    /// Where the first happened, and their count of steps then.
    began: (Address, u64),
    #[serde(default)]
    subject: Subject,
}

pub(super) fn prepare() {
    std::sync::LazyLock::force(&EVENTS);
}

/// Starts a new stretch of quiet.
pub(super) fn put_off(turn: &mut Turn) {
    let mut dice = turn.dice("quiet");
    let quiet = dice.range(QUIET.0..=QUIET.1);
    turn.player.state.attention.quiet = if dice.one_in(LONG_ONE_IN) { quiet * 3 } else { quiet };
}

pub(super) fn after_step(turn: &mut Turn, place: &Place, arrival: &Arrival) {
    let level = attention::level(turn.player);
    let quiet = &mut turn.player.state.attention.quiet;
    *quiet = quiet.saturating_sub(level + level.saturating_sub(550) * 2);
    if super::is_trespass(arrival.from, place.address) {
        *quiet = ON_TRESPASS.min(*quiet);
    }
    let is_busy = *quiet > 0 || turn.is_interrupted() || turn.player.haunting.spell.is_some();
    if is_busy
        || turn.player.state.walk.steps < FIRST_EVENT
        || matches!(place.kind, Kind::Heart | Kind::Annex)
        || super::is_in_unlit_section(turn, &place.address)
    {
        return;
    }
    // Most events wait for the end of a journey, so that `go` is seldom stopped.
    let is_held = arrival.is_passing && !turn.dice("on the way").one_in(12);
    if !is_held && happen(turn, &Moment::new(turn, place, arrival)) {
        put_off(turn);
    } else if !is_held {
        turn.player.state.attention.quiet = RETRY;
    }
}

/// The stage of `event` that the player is ready for, if any, and how likely it is to be chosen.
fn next_stage(turn: &Turn, event: &'static Event, may_begin_chain: bool) -> Option<(usize, u32)> {
    let (steps, is_chain) = (turn.player.state.walk.steps, event.stages.len() > 1);
    let Some(met) = turn.player.happened.get(&event.name) else {
        return (!is_chain || may_begin_chain).then_some((0, if is_chain { 12 } else { 4 }));
    };
    let since = steps.saturating_sub(met.step);
    match met.stages < event.stages.len() {
        true => (since >= BETWEEN_STAGES).then_some((met.stages, 2_000)),
        false => (!is_chain && since >= NOT_AGAIN).then_some((0, 1)),
    }
}

/// Plays an event that suits the moment, and says whether there was one.
fn happen(turn: &mut Turn, moment: &Moment) -> bool {
    let steps = turn.player.state.walk.steps;
    let is_building = |event: &&Event| {
        let met = turn.player.happened.get(&event.name);
        met.is_some_and(|met| met.stages < event.stages.len() && steps.saturating_sub(met.step) < STALLED)
    };
    let may_begin_chain =
        EVENTS.iter().filter(|it| it.stages.len() > 1).filter(is_building).count() < MOST_CHAINS;
    // Most are ruled out by the place, which is quicker to check than the player's past.
    let possible = EVENTS.iter().filter(|event| event.stages.len() > 1 || moment.suits(&event.stages[0]));
    let ready = possible.filter_map(|event| Some((event, next_stage(turn, event, may_begin_chain)?)));
    let suited = ready.filter(|(event, (index, _))| moment.suits(&event.stages[*index]));
    let mut choices = Vec::from_iter(
        suited.map(|(event, (index, odds))| (event, index, odds * event.stages[index].weight)),
    );
    let mut dice = turn.dice("event");
    while let Some(&(event, index, _)) = dice.weighted(&choices, |choice| choice.2) {
        if play(turn, moment, event, index).is_some() {
            return true;
        }
        choices.retain(|(other, ..)| !std::ptr::eq(*other, event));
    }
    false
}

/// Plays one stage, unless it needs something that this player or place lacks.
fn play(turn: &mut Turn, moment: &Moment, event: &'static Event, index: usize) -> Option<()> {
    let (stage, steps) = (&event.stages[index], turn.player.state.walk.steps);
    let earlier = turn.player.happened.get(&event.name).filter(|_| index > 0);
    let began = earlier.map_or((turn.here(), steps), |met| met.began);
    let subject = earlier.map(|met| met.subject.clone()).unwrap_or_default().renewed(turn.player);
    let met = Met { stages: index + 1, step: steps, began, subject };
    let props = effects::gather(turn, moment, &stage.effects)?;
    let recall = |&name: &&'static str| Some((name, circumstances::recall(turn, name, &met, &props)?));
    let slots = stage.slots.iter().map(recall).collect::<Option<Vec<_>>>()?;
    turn.player.happened.insert(event.name.clone(), met);
    let filled = Vec::from_iter(slots.iter().map(|(name, value)| (*name, value as &dyn Slot)));
    tell(turn, Role::Presence, stage.text.fill(&filled));
    show_figure(turn, stage);
    if moment.arrival.is_passing || stage.changes_play() {
        turn.interrupt();
    }
    effects::apply(turn, stage, props, &filled);
    if let Some(way) = super::sealed_exit(turn.player, moment.place).filter(|_| moment.arrival.is_shown) {
        say!(turn, "spells.missing", way = way);
    }
    turn.player.visit.horror.fresh = Some(Fresh { stage, slots });
    Some(())
}

fn show_figure(turn: &mut Turn, stage: &Stage) {
    let Some((figure, spoken)) = &stage.figure else { return };
    let row = |row: &str| {
        let text = row.trim_start();
        let spans = vec![Span::new(Role::Written, text.to_owned())];
        Block::Paragraph(Paragraph {
            spans,
            first_indent: (row.len() - text.len()) as u8,
            ..Paragraph::default()
        })
    };
    let spoken = vec![Span::new(Role::Written, spoken.clone()).into()];
    turn.show(Block::Either { seen: figure.lines().map(row).collect(), spoken });
}
