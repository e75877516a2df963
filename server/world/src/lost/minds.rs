//! What a day in the Library does to people: Hope, Lucidity, stress, morale and the bonds between them.

use super::cast::MOST_MEMBERS;
use super::{Happening, Member};
use crate::chance::Dice;
use crate::prowlers::{Prowler, Taste, Temper};

/// Hope or Lucidity has run out below this.
const EMPTY: i32 = 20;
/// A party is broken once its mean morale is below this.
const BROKEN: i32 = 32;
/// Two people are close once their regard passes the first, until it falls below the second.
const CLOSE: i32 = 30;
const ESTRANGED: i32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Sound,
    Despairing,
    Mad,
    Preaching,
    Following,
    Gone,
}

/// One member's mind. Each measure runs from 0 to 100.
#[derive(Clone, Copy)]
struct Mind {
    hope: i32,
    lucidity: i32,
    stress: i32,
    morale: i32,
    state: State,
}

/// What they think of each other.
#[derive(Clone, Copy, Default)]
struct Bond {
    regard: i32,
    is_close: bool,
}

/// Everyone in a party.
pub(super) struct Minds {
    pub members: Vec<Member>,
    minds: Vec<Mind>,
    bonds: [[Bond; MOST_MEMBERS]; MOST_MEMBERS],
    /// What has happened, and has not yet been written down.
    pub news: Vec<Happening>,
}

fn shift(measure: &mut i32, by: i32) {
    *measure = (*measure + by).clamp(0, 100);
}

fn between(dice: &mut Dice, least: i32, most: i32) -> i32 {
    least + dice.below((most - least + 1) as u32) as i32
}

impl Minds {
    pub fn new(dice: &mut Dice, members: Vec<Member>) -> Self {
        let mind = |member: &Member| Mind {
            hope: between(dice, 55, 80) + 5 * member.personality.cheer,
            lucidity: between(dice, 60, 85) - 5 * member.personality.fancy,
            stress: between(dice, 0, 20),
            morale: between(dice, 50, 80),
            state: State::Sound,
        };
        Self {
            minds: members.iter().map(mind).collect(),
            members,
            bonds: Default::default(),
            news: Vec::new(),
        }
    }

    /// Those who are still with the party.
    pub fn present(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.minds.len()).filter(|&member| self.minds[member].state != State::Gone)
    }

    pub fn number(&self) -> usize {
        self.present().count()
    }

    /// The mean of something over those present.
    pub fn mean(&self, of: impl Fn(usize) -> i32) -> i32 {
        self.present().map(of).sum::<i32>() / self.number().max(1) as i32
    }

    pub fn hope(&self) -> i32 {
        self.mean(|member| self.minds[member].hope)
    }

    pub fn lucidity(&self) -> i32 {
        self.mean(|member| self.minds[member].lucidity)
    }

    /// How heavily a threat weighs with them, in hundredths.
    pub fn caution(&self) -> i32 {
        self.mean(|member| 70 + self.minds[member].stress - 20 * self.members[member].personality.nerve)
    }

    pub fn is_broken(&self) -> bool {
        self.mean(|member| self.minds[member].morale) < BROKEN
    }

    /// Each member's Hope and Lucidity.
    pub fn spirits(&self) -> [Option<(u8, u8)>; MOST_MEMBERS] {
        std::array::from_fn(|member| {
            let mind = self.minds.get(member).filter(|mind| mind.state != State::Gone)?;
            Some((mind.hope as u8, mind.lucidity as u8))
        })
    }

    /// Whoever is fittest to keep the diary.
    pub fn clearest(&self) -> Option<usize> {
        self.present().max_by_key(|&member| self.minds[member].lucidity)
    }

    pub fn anyone(&self, dice: &mut Dice) -> Option<usize> {
        self.present().nth(dice.index(self.number()))
    }

    /// Something has done them all good, or harm.
    pub fn affect(&mut self, hope: i32, lucidity: i32, stress: i32) {
        for mind in &mut self.minds {
            shift(&mut mind.hope, hope);
            shift(&mut mind.lucidity, lucidity);
            shift(&mut mind.stress, stress);
        }
    }

    fn friend_of(&self, member: usize) -> Option<usize> {
        self.present().find(|&other| self.bonds[member.min(other)][member.max(other)].is_close)
    }

    fn in_state(&self, state: State) -> impl Iterator<Item = usize> + Clone {
        (0..self.minds.len()).filter(move |&member| self.minds[member].state == state)
    }

    /// Half an hour goes by. `gloom` is how hard the building is bearing down, from 0 to 100.
    pub fn wear(&mut self, dice: &mut Dice, gloom: i32, is_hungry: bool) {
        let company = self.hope();
        for member in 0..self.minds.len() {
            let (personality, has_friend) =
                (self.members[member].personality, self.friend_of(member).is_some());
            let mind = &mut self.minds[member];
            if mind.state == State::Gone {
                continue;
            }
            let burden = gloom / 3 + mind.stress / 3 + 15 * i32::from(is_hungry);
            let comfort = 5 * personality.cheer + 8 * i32::from(has_friend);
            // In tenths, rounded by chance.
            let mut drift = |tenths: i32| (tenths + between(dice, -15, 24)).div_euclid(10);
            shift(&mut mind.hope, drift(comfort - burden - 2));
            shift(&mut mind.lucidity, drift(-1 - 4 * personality.fancy - burden / 2));
            shift(&mut mind.stress, -3);
            let settles_at = (mind.hope + company) / 2 + 10 * personality.nerve - mind.stress / 4;
            let towards = (settles_at - mind.morale) / 5;
            shift(&mut mind.morale, towards);
            self.turn(dice, member);
        }
        self.talk(dice);
    }

    /// Sees whether one member's state gives way to another.
    fn turn(&mut self, dice: &mut Dice, member: usize) {
        let (Mind { hope, lucidity, state, .. }, number, who) =
            (self.minds[member], self.number(), member as u8);
        let has_pulpit = number > 2 && self.in_state(State::Preaching).next().is_none();
        // A friend will try hardest, but anyone kind may.
        let is_kind = |&other: &usize| self.members[other].personality.warmth > 0;
        let helper = self.friend_of(member).map(|friend| (friend, 25));
        let helper = helper.or_else(|| Some((self.in_state(State::Sound).find(is_kind)?, 6)));
        let (state, news) = match (state, helper) {
            (State::Sound, _) if lucidity < EMPTY && hope >= 65 && has_pulpit && dice.percent(55) => {
                (State::Preaching, Happening::Preached(who))
            }
            (State::Sound, _) if lucidity < EMPTY => (State::Mad, Happening::WentMad(who)),
            (State::Sound, _) if hope < EMPTY => (State::Despairing, Happening::Despaired(who)),
            (State::Despairing, Some((friend, chance))) if dice.percent(chance) => {
                shift(&mut self.minds[member].hope, 30);
                (State::Sound, Happening::Rallied(who, friend as u8))
            }
            (State::Despairing, _) if dice.percent(10) => {
                return self.lose(member, Happening::StayedBehind(who));
            }
            (State::Mad, _) if dice.percent(10) => return self.lose(member, Happening::WanderedOff(who)),
            (State::Preaching, _) => return self.preach(dice, member),
            _ => return,
        };
        self.minds[member].state = state;
        self.news.push(news);
    }

    /// The least hopeful are the first to listen. With a flock, a preacher may leave the rest.
    fn preach(&mut self, dice: &mut Dice, preacher: usize) {
        let flock = Vec::from_iter(self.in_state(State::Following));
        let unconverted = self.present().filter(|member| *member != preacher && !flock.contains(member));
        let Some(listener) = unconverted.min_by_key(|&member| self.minds[member].hope) else { return };
        if dice.percent((90 - self.minds[listener].hope).clamp(0, 100) as u32 / 2) {
            let mind = &mut self.minds[listener];
            mind.state = State::Following;
            shift(&mut mind.hope, 35);
            shift(&mut mind.lucidity, -15);
            self.news.push(Happening::Converted(listener as u8, preacher as u8));
        } else if !flock.is_empty() && dice.percent(15) {
            flock.iter().for_each(|&follower| self.minds[follower].state = State::Gone);
            self.lose(preacher, Happening::LedAway(preacher as u8, flock.len() as u8));
        }
    }

    /// Two of them walk together for a while. People seek out those they already like.
    fn talk(&mut self, dice: &mut Dice) {
        let (Some(first), Some(stranger)) = (self.anyone(dice), self.anyone(dice)) else { return };
        let regard = |other: &usize| self.bonds[first.min(*other)][first.max(*other)].regard;
        let dearest = self.present().filter(|&other| other != first).max_by_key(regard);
        let second = dearest.filter(|_| dice.percent(60)).unwrap_or(stranger);
        if first == second {
            return;
        }
        let pair = [first, second];
        let warmth: i32 = pair.iter().map(|&member| self.members[member].personality.warmth).sum();
        let strain: i32 =
            pair.iter().map(|&member| self.minds[member].stress + 60 - self.minds[member].hope).sum();
        let bond = &mut self.bonds[first.min(second)][first.max(second)];
        let row = if dice.percent((strain / 4).clamp(6, 40) as u32) { 25 } else { 0 };
        bond.regard = (bond.regard + 2 * warmth + between(dice, -7, 14) - strain / 10 - row).clamp(-20, 40);
        let (first, second) = (first as u8, second as u8);
        if !bond.is_close && bond.regard >= CLOSE {
            bond.is_close = true;
            self.news.push(Happening::Bonded(first, second));
        } else if bond.is_close && bond.regard < ESTRANGED {
            bond.is_close = false;
            self.news.push(Happening::Quarrelled(first, second));
        }
    }

    /// The party is one fewer, which is hardest on whoever was close.
    fn lose(&mut self, member: usize, how: Happening) {
        self.minds[member].state = State::Gone;
        self.news.push(how);
        self.affect(-6, -2, 10);
        for other in 0..self.minds.len() {
            if self.bonds[member.min(other)][member.max(other)].is_close {
                shift(&mut self.minds[other].hope, -18);
            }
        }
    }

    /// They meet the thing in the shadows. Each holds if their morale outweighs their stress, and the party does
    /// as most of them do.
    pub fn meet(&mut self, dice: &mut Dice, prowler: Prowler, has_food: bool) -> Happening {
        self.affect(-2, -5, between(dice, 15, 35));
        let mut holds = |member: &usize| {
            let Mind { morale, stress, .. } = self.minds[*member];
            morale + 8 * self.members[*member].personality.nerve > stress + between(dice, 0, 65)
        };
        let steady = self.present().filter(&mut holds).count();
        let (outcome, morale) = match 2 * steady > self.number() {
            true => (Happening::Held, 8),
            false if prowler.taste == Taste::Food && has_food && dice.percent(50) => (Happening::Decoyed, -5),
            false => (Happening::Broke, -15),
        };
        self.news.push(outcome);
        self.minds.iter_mut().for_each(|mind| shift(&mut mind.morale, morale));
        let deadliness = match prowler.temper {
            Temper::Swift => 75,
            Temper::Dogged => 60,
            Temper::Thorough | Temper::Lurking => 45,
            Temper::Timid => 25,
        };
        let hindmost =
            self.present().max_by_key(|&member| self.minds[member].stress - self.minds[member].morale);
        if let Some(member) = hindmost.filter(|_| outcome == Happening::Broke && dice.percent(deadliness)) {
            self.lose(member, Happening::Taken(member as u8));
        }
        outcome
    }
}
