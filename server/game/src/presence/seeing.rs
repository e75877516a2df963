//! What a place shows of others: a shape, footsteps next door, a trace, or something faint and far off.

use endpaper_protocol::text::{Line, Span};
use endpaper_world::lost::Doing;

use super::board::Stir;
use super::company::{Company, Present};
use super::details::{self, Source};
use super::{Shadows, lost, wording};
use crate::messages::say;
use crate::nouns::{Act, Noun, What};
use crate::turn::{Done, Stop, Turn};

/// Seconds for which a trace lasts.
pub(super) const WARM: u64 = 240;
/// Having been told of one, a player walks through others unawares for so many steps and so many seconds.
const TRACE_STEPS: u64 = 15;
const TRACE_REST: u64 = 480;
/// Something faint is noticed on one step in this many, and no more than once in so many seconds.
const FAINT_ONE_IN: u64 = 12;
const FAINT_REST: u64 = 420;

/// Something of another presence that can be named.
#[derive(Clone, Copy)]
pub(crate) enum Seen {
    Shape,
    Footsteps,
    Trace,
    Chalk,
    Camp,
    Diary,
    /// Something that a line named in passing, and what there is to say of it.
    Detail(Source, &'static str),
}

/// The traces that a player has been told of.
#[derive(Default)]
pub(super) struct Noticed {
    /// How many posts there had been when they came to this place.
    pub since: u64,
    /// The step and the second before which they will not come upon another.
    next: (u64, u64),
    /// The step at which they noticed the latest, and which form it took.
    latest: Option<(u64, u64)>,
    /// How many of each kind, so that every form is used before any again.
    told: [u8; Doing::ALL.len()],
}

impl Noticed {
    /// For someone who connects having walked so many steps.
    pub fn after(steps: u64) -> Self {
        Self { next: (steps + TRACE_STEPS, 0), told: [steps as u8; _], ..Self::default() }
    }
}

/// What whoever last left this place had been doing in it, and the number of the post by which they went.
fn trace(turn: &Turn, company: &Company) -> Option<(Doing, u64)> {
    let traces = company.lately(turn, WARM);
    let going = traces.iter().rfind(|trace| matches!(trace.stir, Stir::Went(_)))?;
    let settled = traces.iter().rev().find_map(|trace| match trace.stir {
        Stir::Settled(doing) if trace.who == going.who => Some(doing),
        _ => None,
    });
    Some((settled.unwrap_or_default(), going.order))
}

/// The trace here, if the player was there to see it left, has asked, or is due to come upon one.
fn notice_trace(turn: &mut Turn, company: &Company, is_asked: bool) -> Option<Line> {
    let (doing, order) = trace(turn, company).filter(|_| !wording::is_dark(turn))?;
    let (steps, now, luck) = (turn.player.state.walk.steps, turn.now, turn.player.origin.luck);
    let noticed = &mut turn.player.visit.presence.noticed;
    let form = match noticed.latest {
        Some((step, form)) if step == steps => form,
        _ if is_asked || order > noticed.since || steps >= noticed.next.0 && now >= noticed.next.1 => {
            let told = &mut noticed.told[doing as usize];
            *told = told.wrapping_add(1);
            noticed.next = (steps + TRACE_STEPS, now + TRACE_REST);
            noticed.latest.insert((steps, (luck >> 8) + u64::from(*told))).1
        }
        _ => return None,
    };
    Some(wording::in_form(&["presence.trace.", doing.word()].concat(), form))
}

/// The one sentence on the nearest presence, if any is as near as next door or was here just now.
pub(super) fn nearest(turn: &mut Turn, company: &Company, is_asked: bool) -> Option<Line> {
    let (source, line) = if let Some(present) = company.here(turn) {
        lost::expect_company(turn, false);
        (Source::Shadow, wording::present(turn, present))
    } else if let Some(exit) = company.next_door(turn) {
        (Source::Sound, wording::about(turn, "presence.next_door.someone", exit))
    } else {
        (Source::Trace, notice_trace(turn, company, is_asked)?)
    };
    details::note(turn, source, &line);
    Some(line)
}

/// Adds to a place's things line.
pub(crate) fn in_view(turn: &mut Turn, sentences: &mut Vec<Line>) {
    let company = Company::of(turn);
    lost::leavings_in_view(turn, &company, sentences);
    if turn.player.settings.shadows != Shadows::Off {
        sentences.extend(nearest(turn, &company, false));
    }
}

/// Now and then, a step brings word of somebody on the same floor or stair.
pub(super) fn notice_something_faint(turn: &mut Turn, company: &Company) {
    let step = (turn.player.origin.luck, turn.player.state.walk.steps);
    if turn.player.settings.shadows == Shadows::On
        && turn.now >= turn.player.visit.presence.told.faint + FAINT_REST
        && turn.world.seed().hash("faint", step).is_multiple_of(FAINT_ONE_IN)
        && !company.bearings(turn).is_empty()
    {
        turn.player.visit.presence.told.faint = turn.now;
        let line = wording::plainly(turn, "presence.faint");
        details::say(turn, Source::Sound, line);
    }
}

/// Adds what can be named.
pub(crate) fn nouns(turn: &mut Turn, nouns: &mut Vec<Noun>) {
    let company = Company::of(turn);
    let mut add =
        |name: &str, also: &'static str, seen| nouns.push(Noun::new(name, also, What::Presence(seen)));
    if company.here(turn).is_some() {
        add(
            "shape",
            "shadow figure someone somebody person people crowd outline smudge darkness",
            Seen::Shape,
        );
    } else if company.next_door(turn).is_some() {
        add("footsteps", "someone somebody", Seen::Footsteps);
    } else if trace(turn, &company).is_some() {
        add("trace", "traces", Seen::Trace);
    }
    for seen in lost::leavings_here(turn, &company) {
        match seen {
            Seen::Chalk => add("chalk", "marks writing arrow", seen),
            Seen::Camp => add("camp", "beds bedding campsite", seen),
            _ => add("diary", "leaves", seen),
        }
    }
    details::nouns(turn, nouns);
}

/// Does something to one of them.
pub(crate) fn act(turn: &mut Turn, act: Act, seen: Seen) -> Done {
    let company = Company::of(turn);
    let is_looking = matches!(act, Act::Examine | Act::Read | Act::Search);
    match (seen, company.here(turn)) {
        (Seen::Shape, Some(Present::Crowd)) if is_looking => say!(turn, "presence.examine.crowd"),
        (Seen::Shape, _) if is_looking => say!(turn, "presence.examine.shape"),
        (Seen::Shape, _) if act == Act::Listen => say!(turn, "presence.examine.listen"),
        (Seen::Shape, _) if act == Act::Smell => say!(turn, "presence.examine.smell"),
        (Seen::Shape, _) => say!(turn, "presence.examine.touch"),
        (Seen::Footsteps, _) => {
            let line = wording::about(
                turn,
                "presence.examine.footsteps",
                company.next_door(turn).ok_or(Stop::Pass)?,
            );
            turn.say(line);
        }
        (Seen::Detail(Source::Shadow, _), None) => say!(turn, "presence.examine.gone"),
        (Seen::Detail(Source::Shadow, _), _) if act == Act::Touch => say!(turn, "presence.examine.touch"),
        (Seen::Detail(_, answer), _)
            if is_looking || matches!(act, Act::Listen | Act::Smell | Act::Touch) =>
        {
            turn.say(vec![Span::plain(answer)]);
        }
        (Seen::Detail(..), _) => return Err(Stop::Pass),
        (Seen::Trace, _) => say!(turn, "presence.examine.trace"),
        _ if is_looking || act == Act::Open => lost::read_leavings(turn, &company, seen),
        _ => return Err(Stop::Pass),
    }
    Ok(())
}
