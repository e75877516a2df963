//! Some of the Lost on the board: they post what a player posts, at the times that their itinerary gives.

use std::sync::Arc;

use endpaper_world::lost::{Doing, Itinerary, Stay, Straying};
use endpaper_world::{Floor, World};

use crate::presence::board::{Board, ECHO, Pose, Route, Shadow, Sign, Stir};
use crate::presence::company::{Earshot, heft, key};

/// The Hope that each gesture gives, until the meeting ends.
const CHEER: u8 = 20;
/// A meeting ends so many seconds after its last gesture.
const MEETING: u64 = 120;
/// Below this Lucidity, an answer need not fit the question.
const MUDDLED: u8 = 35;
/// Knocks that they return in one meeting. It is one short of the loudest, so that a friend can always drown them.
const KNOCKS_RETURNED: u8 = 2;

/// Who is walking.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    /// The party of this floor and day.
    Party(Floor, u64),
    Wanderer,
    /// One who `greets` always waves on coming in.
    Stray {
        greets: bool,
    },
}

/// What a player's gestures have done for them.
#[derive(Default)]
struct Meeting {
    ends: u64,
    cheer: u8,
    knocks: u8,
}

pub(super) struct Walker {
    pub sort: Sort,
    /// When they next do anything.
    pub due: u64,
    shadow: Shadow,
    walk: Itinerary,
    /// How many of its stays have begun.
    begun: usize,
    whereabouts: Option<(Earshot, Pose)>,
    meeting: Meeting,
    /// A gesture that they are about to make, and when.
    gesture: Option<(u64, Stir)>,
}

impl Walker {
    /// One who is not on the board until they are advanced. Steps too old to have left any trace are skipped.
    pub fn new(board: &Arc<Board>, sort: Sort, walk: Itinerary, now: u64) -> Self {
        Self {
            sort,
            due: 0,
            shadow: Shadow::new(board),
            begun: walk.so_far(now.saturating_sub(ECHO)).len().saturating_sub(1),
            walk,
            whereabouts: None,
            meeting: Meeting::default(),
            gesture: None,
        }
    }

    /// Does all that is due by `now`, and says whether they are still about.
    pub fn advance(&mut self, world: &World, board: &Board, now: u64, stirred: &mut dyn FnMut(u64)) -> bool {
        if let Some((when, stir)) = self.gesture.take_if(|(when, _)| *when <= now) {
            // As with a player, whoever signals has stopped what they were doing.
            let doing =
                self.whereabouts.as_ref().map(|(_, pose)| pose.doing).filter(|_| stir == Stir::Murmured);
            self.act(Vec::new(), Some(stir), doing.unwrap_or_default(), when, stirred);
        }
        while let Some(&stay) = self.walk.so_far(now).get(self.begun) {
            self.begun += 1;
            if stay.number == 0 {
                (self.shadow.now, self.shadow.last_exit) = (self.walk.time_of(&stay), stay.left_by);
                self.whereabouts.iter().for_each(|(earshot, _)| stirred(earshot.place));
                return false;
            }
            self.begin(world, board, stay, stirred);
        }
        let next = self.walk.ahead(now).first().map(|stay| self.walk.time_of(stay));
        self.due = next.into_iter().chain(self.gesture.map(|(when, _)| when)).min().unwrap_or(u64::MAX);
        true
    }

    fn begin(&mut self, world: &World, board: &Board, stay: Stay, stirred: &mut dyn FnMut(u64)) {
        let (address, when) = (*self.walk.place_of(&stay), self.walk.time_of(&stay));
        let mut signs = Vec::new();
        if self.whereabouts.as_ref().is_none_or(|(earshot, _)| earshot.address != address) {
            let Ok(place) = world.place(&address) else { return };
            let (earshot, here) = (Earshot::of(world, &place, |exit| exit.to), key(world, &address));
            let heft = (0..stay.number.into()).map(|member| heft(world, member, when)).sum();
            if let Some((left, _)) =
                self.whereabouts.replace((earshot, Pose { doing: Doing::Standing, heft }))
            {
                let route = stay.left_by.map(|exit| Route::new(exit, &address));
                signs.push(Sign { place: left.place, stir: Stir::Went(route) });
            }
            signs.push(Sign { place: here, stir: Stir::Came(stay.came_by) });
            // An arm that was about to point would now be pointing in the wrong place.
            self.gesture.take_if(|(_, stir)| matches!(stir, Stir::Pointed(_) | Stir::Waved));
            if board.doing(here, None).iter().any(|&heft| heft > 0) {
                let mut dice = world.seed().dice("greeting", (here, when));
                if self.sort == (Sort::Stray { greets: true }) || dice.percent(u32::from(stay.hope) / 2) {
                    let stir = *dice.pick(&[Stir::Waved, Stir::Waved, Stir::Murmured]);
                    self.gesture = Some((when + u64::from(dice.range(3..=6)), stir));
                }
            }
        }
        self.act(signs, stay.knocks.then_some(Stir::Knocked), stay.doing, when, stirred);
    }

    /// Posts some signs, then a gesture, and then what they have turned to.
    fn act(
        &mut self,
        mut signs: Vec<Sign>,
        gesture: Option<Stir>,
        doing: Doing,
        when: u64,
        stirred: &mut dyn FnMut(u64),
    ) {
        let Some((earshot, pose)) = &mut self.whereabouts else { return };
        signs.extend(gesture.into_iter().flat_map(|stir| crate::presence::gestures::signs(earshot, stir)));
        if std::mem::replace(&mut pose.doing, doing) != doing {
            signs.push(Sign { place: earshot.place, stir: Stir::Settled(doing) });
        }
        if !signs.is_empty() {
            self.shadow.cast(earshot, *pose, &signs, when, stirred);
        }
    }

    /// How many steps off a gesture was, if they noticed it.
    pub fn notices(&self, sign: &Sign) -> Option<u8> {
        let (earshot, pose) = self.whereabouts.as_ref()?;
        let is_noise = matches!(sign.stir, Stir::Knocked | Stir::Murmured);
        match earshot.place == sign.place {
            true => (is_noise || pose.doing != Doing::Sleeping).then_some(0),
            false => (is_noise && earshot.beyond.iter().any(|&(_, place)| place == sign.place)).then_some(1),
        }
    }

    /// Answers a gesture if they have the Hope, after as long as a person takes to type.
    pub fn answer(&mut self, world: &World, sign: &Sign, now: u64) {
        let (Some(&stay), Some((earshot, _))) = (self.walk.at(now), &self.whereabouts) else { return };
        if self.meeting.ends <= now {
            self.meeting = Meeting::default();
        }
        let meeting = &mut self.meeting;
        (meeting.ends, meeting.cheer) = (now + MEETING, meeting.cheer.saturating_add(CHEER));
        let mut dice = world.seed().dice("answer", (sign.place, now, u64::from(meeting.cheer)));
        if self.gesture.is_some() || !dice.percent(u32::from(stay.hope) + u32::from(meeting.cheer)) {
            return;
        }
        let their_way = self.walk.ahead(now).iter().find_map(|stay| stay.left_by);
        let stir = match sign.stir {
            _ if stay.lucidity < MUDDLED => *dice.pick(&[Stir::Murmured, Stir::Knocked]),
            Stir::Pointed(exit) => {
                // A stray has nothing better to do than go where they are shown.
                if let Sort::Stray { .. } = self.sort
                    && let Some(walk) = world.stray(&earshot.address, now, Straying::Shown(exit))
                {
                    (self.walk, self.begun, self.due) = (walk, 1, 0);
                    return;
                }
                their_way.filter(|&way| way != exit).map_or(Stir::Waved, Stir::Pointed)
            }
            Stir::Waved if meeting.cheer > CHEER => their_way.map_or(Stir::Waved, Stir::Pointed),
            Stir::Murmured if earshot.place == sign.place && dice.one_in(3) => Stir::Waved,
            same => same,
        };
        let stir =
            if stir == Stir::Knocked && meeting.knocks == KNOCKS_RETURNED { Stir::Murmured } else { stir };
        meeting.knocks += u8::from(stir == Stir::Knocked);
        (self.gesture, self.due) = (Some((now + u64::from(dice.range(2..=7)), stir)), 0);
    }
}
