//! What reaches a player unasked. All that has happened since they last heard is merged into one paragraph, and
//! each paragraph is paid for in time, so that nobody can flood anybody.

use std::time::Duration;

use endpaper_protocol::text::{Block, Line, Span};
use endpaper_world::lost::Doing;

use super::board::{Cursor, Stir, Trace};
use super::company::{Company, Present, stirs};
use super::details::{self, Source};
use super::wording::{about, by, is_dark, plainly};
use super::{Shadows, lost};
use crate::turn::Turn;

/// The seconds that a paragraph costs.
const COST: u64 = 6;
/// How many seconds a listener may owe and still be told of a gesture, or of a coming or going.
const CREDIT_FOR_GESTURES: u64 = 4 * COST;
const CREDIT_FOR_MOVES: u64 = 2 * COST;
/// Seconds between one word of footsteps, a far knock or a crowd's shifting and the next.
const BACKGROUND_REST: u64 = 45;
/// Seconds between listens, in a crowd and out of one.
const REST_IN_A_CROWD: u64 = 5;
const REST: u64 = 1;

/// What a player has been told lately.
#[derive(Default)]
pub(super) struct Told {
    /// Paragraphs so far.
    pub lines: u64,
    /// When something faint was last noticed.
    pub faint: u64,
    /// When all of them will have been paid for.
    paid: u64,
    background: u64,
}

impl Told {
    /// Someone on the move must hear at once which way a shadow went.
    pub fn forgive(&mut self) {
        self.paid = 0;
    }
}

/// What a waiting player has noticed, and when it is worth their listening again.
#[derive(Debug, Default)]
pub struct Overheard {
    /// What they read, if anything.
    pub blocks: Vec<Block>,
    /// Nothing more should be told for this long.
    pub rest: Duration,
    /// If nobody stirs, nothing can happen for this long.
    pub lull: Duration,
}

/// Tells a waiting player what has happened. It changes nothing that is saved.
pub(crate) fn overhear(turn: &mut Turn) -> Overheard {
    let (now, shadows) = (turn.now, turn.player.settings.shadows);
    let owed = turn.player.visit.presence.told.paid.saturating_sub(now);
    if owed > CREDIT_FOR_GESTURES {
        // The news keeps, and is merged with what comes meanwhile.
        return Overheard { rest: Duration::from_secs(owed - CREDIT_FOR_GESTURES), ..Overheard::default() };
    }
    let company = Company::of(turn);
    let present = company.here(turn);
    if present.is_some() && shadows != Shadows::On {
        lost::expect_company(turn, false);
    }
    lost::send_stray(turn, present.is_none());
    let to = Cursor { order: turn.game.presence.board.order(), second: now };
    let from = std::mem::replace(&mut turn.player.visit.presence.heard, to);
    let is_attentive = shadows == Shadows::On && !crate::reading::is_reading(turn.player);
    let is_crowded = present == Some(Present::Crowd);
    let news = News { here: stirs(turn, company.earshot.place, from, to), company, from, to };
    let mut sentences = if shadows == Shadows::Off { Vec::new() } else { news.gestures(turn) };
    if is_attentive && !is_crowded && owed <= CREDIT_FOR_MOVES {
        news.add_moves(turn, &mut sentences);
    }
    if sentences.is_empty()
        && is_attentive
        && now >= turn.player.visit.presence.told.background + BACKGROUND_REST
    {
        sentences.extend(news.background(turn, is_crowded));
        if !sentences.is_empty() {
            // A crowd goes on being a crowd, and needs saying less often still.
            turn.player.visit.presence.told.background = now + u64::from(is_crowded) * 3 * BACKGROUND_REST;
        }
    }
    let rest = Duration::from_secs(if is_crowded { REST_IN_A_CROWD } else { REST });
    let lull = Duration::from_secs(lost::lull(turn));
    if sentences.is_empty() {
        return Overheard { blocks: Vec::new(), rest, lull };
    }
    if !news.here.is_empty() {
        lost::expect_company(turn, false);
    }
    let told = &mut turn.player.visit.presence.told;
    (told.lines, told.paid) = (told.lines + 1, told.paid.max(now) + COST);
    let paragraph = sentences.join(&Span::plain(" "));
    details::note(turn, if news.here.is_empty() { Source::Sound } else { Source::Shadow }, &paragraph);
    Overheard { blocks: vec![Block::line(paragraph)], rest, lull }
}

struct News {
    company: Company,
    /// What was done in the player's own place.
    here: Vec<Trace>,
    from: Cursor,
    to: Cursor,
}

impl News {
    /// The latest gesture made here, or else the loudest next door. A pointing arm outranks the rest.
    fn gestures(&self, turn: &mut Turn) -> Vec<Line> {
        let is_dark = is_dark(turn);
        let worded = |trace: &Trace| match trace.stir {
            Stir::Waved | Stir::Pointed(_) if is_dark => Some(plainly(turn, "presence.dark.gesture")),
            Stir::Pointed(tag) => Some(by(
                turn,
                self.company.exit(turn, tag),
                "presence.told.point",
                "presence.told.point_at_nothing",
            )),
            Stir::Waved => Some(plainly(turn, "presence.told.wave")),
            Stir::Knocked => Some(plainly(turn, "presence.told.knock")),
            Stir::Murmured => Some(plainly(turn, "presence.told.murmur")),
            _ => None,
        };
        let pointing = self.here.iter().rfind(|trace| matches!(trace.stir, Stir::Pointed(_)));
        let here = pointing.into_iter().chain(self.here.iter().rev()).find_map(worded);
        let next_door = || {
            self.next_door(turn, |stir| match stir {
                Stir::Knocked => Some("presence.next_door.knock"),
                Stir::Murmured => Some("presence.next_door.murmur"),
                _ => None,
            })
        };
        here.or_else(next_door).into_iter().collect()
    }

    /// The last coming and the last going, in their order. Failing those, what the shadow has turned to.
    fn add_moves(&self, turn: &mut Turn, sentences: &mut Vec<Line>) {
        let is_dark = is_dark(turn);
        let exit = |tag: Option<_>| tag.and_then(|tag| self.company.exit(turn, tag));
        let latest =
            |is_wanted: fn(&Stir) -> bool| self.here.iter().rposition(|trace| is_wanted(&trace.stir));
        let mut moves =
            [latest(|stir| matches!(stir, Stir::Came(_))), latest(|stir| matches!(stir, Stir::Went(_)))];
        if moves == [None; 2] && sentences.is_empty() && !is_dark {
            moves[0] = latest(|stir| matches!(stir, Stir::Settled(_)));
        }
        moves.sort();
        let (is_both, mut told) = (moves[0].is_some(), Vec::new());
        for stir in moves.into_iter().flatten().map(|index| self.here[index].stir) {
            told.push(match stir {
                Stir::Came(tag) if is_dark => by(turn, exit(tag), "presence.dark.came", "presence.dark.here"),
                Stir::Came(tag) => by(turn, exit(tag), "presence.told.came", "presence.told.appeared"),
                Stir::Went(route) => {
                    let key = match () {
                        () if is_dark => "presence.dark.went",
                        () if is_both && !told.is_empty() => "presence.told.went_on",
                        () => "presence.told.went",
                    };
                    let unseen = if is_dark { "presence.dark.gone" } else { "presence.told.faded" };
                    by(turn, exit(route.map(|route| route.exit)), key, unseen)
                }
                Stir::Settled(Doing::Standing) => continue,
                Stir::Settled(doing) => plainly(turn, &["presence.settled.", doing.word()].concat()),
                _ => continue,
            });
        }
        // A gesture is made after coming in, and before going out.
        let came_first =
            moves.into_iter().flatten().next().is_some_and(|it| matches!(self.here[it].stir, Stir::Came(_)));
        let after = told.split_off(usize::from(came_first));
        sentences.splice(..0, told);
        sentences.extend(after);
    }

    /// A crowd's shifting, footsteps next door, or a knock from somewhere on the same floor or stair.
    fn background(&self, turn: &Turn, is_crowded: bool) -> Option<Line> {
        let is_step = |stir| matches!(stir, Stir::Came(_) | Stir::Went(_));
        if is_crowded || !self.here.is_empty() {
            let has_shifted = is_crowded && self.here.iter().any(|trace| is_step(trace.stir));
            return has_shifted.then(|| plainly(turn, "presence.told.crowd"));
        }
        self.next_door(turn, |stir| is_step(stir).then_some("presence.next_door.steps")).or_else(|| {
            let knocks = stirs(turn, self.company.earshot.area, self.from, self.to);
            knocks.last().map(|_| plainly(turn, "presence.told.far_knock"))
        })
    }

    fn next_door(&self, turn: &Turn, key_for: impl Fn(Stir) -> Option<&'static str>) -> Option<Line> {
        self.company.neighbours(turn).into_iter().find_map(|(exit, key)| {
            let stirs = stirs(turn, key, self.from, self.to);
            Some(about(turn, stirs.iter().rev().find_map(|trace| key_for(trace.stir))?, exit))
        })
    }
}
