//! Bathrooms as a gamble. Finds are staked until the player is out, and the Attendant wakes more readily with depth.
//!
//! Once it is awake, running always gets the player out and costs the stake. Walking keeps the stake, if it works.

use std::collections::BTreeMap;

use endpaper_protocol::text::{Role, Span};
use endpaper_world::things::{Cause, Cents, Item};
use endpaper_world::{Address, Bathroom, Trail};
use serde::{Deserialize, Serialize};

use super::{Comfort, glimpses, has, tell};
use crate::messages::{number_in_words, refuse, say, words};
use crate::turn::{Done, Turn};
use crate::walking::{self, Arrival};
use crate::{Player, body, things};

/// Rooms from the door in which the Attendant never wakes.
const SAFE_DEPTH: u8 = 2;
/// The greatest chance, in a hundred, that one step wakes it.
const MOST_RISK: u32 = 20;
/// How many rooms behind it starts.
const START: u8 = 4;
/// The chance, in a hundred, that it gains a room on someone who is walking out.
const GAINS: u32 = 30;
/// Rooms that it loses by going after a decoy.
const FOOLED_BY: u8 = 2;
/// Bathrooms that one player's losses can change. Any more stay as they were.
const MOST_CHANGED: usize = 2_000;

/// What the player stands to lose in the bathroom that they are in.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stake {
    finds: BTreeMap<Item, u32>,
    /// How many rooms behind the Attendant is, once it is awake.
    gap: Option<u8>,
    /// It has been decoyed, which works only once.
    fooled: bool,
}

impl Stake {
    pub(super) fn is_chased(&self) -> bool {
        self.gap.is_some()
    }
}

fn bathroom(address: Address) -> Option<Bathroom> {
    if let Address::Bathroom(bathroom) = address { Some(bathroom) } else { None }
}

fn first_room(bathroom: Bathroom) -> Address {
    Address::Bathroom(Bathroom { trail: Trail::START, ..bathroom })
}

/// How many times the bathroom at `address` has changed for this player. It is 0 anywhere else.
pub(crate) fn round_of(player: &Player, address: Address) -> u32 {
    bathroom(address).and_then(|it| player.bathrooms.get(&first_room(it))).copied().unwrap_or(0)
}

/// Stakes something that has just been found, if the player is in a bathroom, and says whether it did.
pub(crate) fn hold_back(player: &mut Player, item: Item) -> bool {
    let is_inside = bathroom(player.address()).is_some();
    if is_inside {
        *player.stake.finds.entry(item).or_default() += 1;
    }
    is_inside
}

/// The player has been put out of the bathroom at `from`, if it is one. The stake is lost, and the bathroom changes.
pub(super) fn forfeit(turn: &mut Turn, from: Address) {
    let Some(door) = bathroom(from).map(first_room) else { return };
    let player = &mut *turn.player;
    *player.stake = Stake::default();
    if player.bathrooms.len() < MOST_CHANGED || player.bathrooms.contains_key(&door) {
        let round = round_of(player, door).saturating_add(1);
        player.bathrooms.insert(door, round);
        let is_within = |at: &&Address| bathroom(**at).map(first_room) == Some(door);
        let rooms =
            Vec::from_iter(player.disturbed.range(door..).map(|(at, _)| at).take_while(is_within).copied());
        rooms.iter().for_each(|room| drop(player.disturbed.remove(room)));
    }
}

/// Says what has just been staked, and what the whole stake has come to.
pub(crate) fn report_finds(turn: &mut Turn, found: &[(Item, u32)]) {
    let mut line = words!(turn, "bathrooms.found", things = things::listed(found.iter().copied()));
    let finds = &turn.player.stake.finds;
    let cents = |(item, count): (&Item, &u32)| match item {
        Item::Money(money) => money.cents() * u64::from(*count),
        _ => 0,
    };
    let is_first = finds.values().sum::<u32>() == found.iter().map(|(_, count)| count).sum::<u32>();
    let total = Cents(finds.iter().map(cents).sum());
    if is_first || total.0 > 0 {
        let key = if is_first { "bathrooms.not_yet" } else { "bathrooms.so_far" };
        line.push(Span::plain(" "));
        line.extend(words!(turn, key, money = total.to_string()));
    }
    turn.say(line);
}

pub(super) fn after_step(turn: &mut Turn, arrival: &Arrival) {
    if bathroom(turn.here()).is_some() {
        things::pick_up_finds(turn);
    }
    match (bathroom(arrival.from), bathroom(turn.here())) {
        (None, None) => {}
        (None, Some(_)) => {
            let has_changed = round_of(turn.player, turn.here()) > 0;
            let line = glimpses::of(turn, if has_changed { "bathrooms.changed" } else { "bathrooms.notice" });
            tell(turn, Role::Faint, line);
        }
        (Some(_), None) => come_out(turn),
        (Some(from), Some(here)) if turn.player.stake.is_chased() => {
            let is_leaving = here.trail.depth() < from.trail.depth();
            let gains = !is_leaving || turn.dice("attendant").percent(GAINS);
            close_in(turn, gains);
        }
        (Some(from), Some(here)) => {
            let risk = u32::from(here.trail.depth().saturating_sub(SAFE_DEPTH)).min(MOST_RISK);
            if here.trail.depth() > from.trail.depth() && turn.dice("attendant").percent(risk) {
                wake(turn);
            }
        }
    }
}

fn come_out(turn: &mut Turn) {
    let Stake { finds, gap, .. } = std::mem::take(&mut *turn.player.stake);
    if gap.is_some() {
        let line = glimpses::of(turn, "bathrooms.door_shuts");
        tell(turn, Role::Presence, line);
    }
    keep(turn, finds);
}

fn keep(turn: &mut Turn, finds: BTreeMap<Item, u32>) {
    if !finds.is_empty() {
        turn.gap();
        say!(turn, "bathrooms.kept", things = things::listed(finds.clone()));
    }
    let finds = Vec::from_iter(finds);
    finds.iter().for_each(|&(item, count)| things::gain(turn.player, item, count));
    things::introduce(turn, &finds);
}

fn wake(turn: &mut Turn) {
    turn.player.stake.gap = Some(START + u8::from(has(turn.player, Comfort::Trumpet)));
    let line = glimpses::of(turn, "bathrooms.wakes");
    tell(turn, Role::Presence, line);
    report(turn);
}

/// The player has spent a moment on something other than leaving.
pub(super) fn after_lingering(turn: &mut Turn) {
    if turn.player.stake.is_chased() {
        close_in(turn, true);
    }
}

fn close_in(turn: &mut Turn, gains: bool) {
    let gap = turn.player.stake.gap.unwrap_or(START).saturating_sub(gains.into());
    turn.player.stake.gap = Some(gap);
    let key = if gains { format!("bathrooms.gap_{}", gap.min(3)) } else { "bathrooms.holds".to_owned() };
    let line = glimpses::of(turn, &key);
    tell(turn, Role::Presence, line);
    if gap > 0 {
        return report(turn);
    }
    let lost = things::listed(turn.player.stake.finds.clone());
    if !lost.is_empty() {
        say!(turn, "bathrooms.lost", things = lost);
    }
    body::end_walk(turn, Cause::Caught);
}

/// Says how the chase stands, if there is one.
pub(super) fn report(turn: &mut Turn) {
    let (Some(gap), Some(here)) = (turn.player.stake.gap, bathroom(turn.here())) else { return };
    let door = things::so_many("step", u32::from(here.trail.depth()) + 1).replace("a step", "one step");
    let key = match gap {
        1 => "bathrooms.last_chance",
        _ if turn.player.stake.finds.is_empty() => "bathrooms.empty_handed",
        _ => "bathrooms.standing",
    };
    let line = words!(turn, key, gap = number_in_words(gap.into()), door = door);
    turn.say_as(Role::Warning, line);
    turn.interrupt();
}

pub(super) fn listen(turn: &mut Turn) -> Done {
    let heard = glimpses::of(turn, "bathrooms.listen");
    turn.say(heard);
    report(turn);
    say!(turn, "hunt.best", command = if turn.player.stake.gap == Some(1) { "run" } else { "walk out" });
    Ok(())
}

pub(super) fn run(turn: &mut Turn) -> Done {
    let Some(here) = bathroom(turn.here()) else { return Ok(()) };
    let has_bag = has(turn.player, Comfort::Bag);
    let finds = std::mem::take(&mut turn.player.stake.finds).into_iter();
    let (kept, lost): (BTreeMap<_, _>, BTreeMap<_, _>) =
        finds.partition(|(item, _)| has_bag && matches!(item, Item::Money(_)));
    say!(turn, "bathrooms.ran");
    if !lost.is_empty() {
        say!(turn, "bathrooms.spilt", things = things::listed(lost));
    }
    body::strain(turn, body::Need::Thirst, 4 * u32::from(here.trail.depth()).min(20));
    walking::relocate(turn, here.lounge.into());
    keep(turn, kept);
    super::ebb(turn);
    Ok(())
}

/// Takes the smallest coin from the stake, for throwing, and says whether there was one.
pub(super) fn spend_coin(player: &mut Player) -> bool {
    let is_coin = |item: &Item| matches!(item, Item::Money(money) if !money.is_bill());
    let Some(coin) = player.stake.finds.keys().copied().find(is_coin) else { return false };
    player.stake.finds.entry(coin).and_modify(|count| *count -= 1);
    player.stake.finds.retain(|_, count| *count > 0);
    true
}

/// Refuses a decoy that would be wasted.
pub(super) fn may_fool(turn: &mut Turn, is_noise: bool) -> Done {
    match (is_noise, turn.player.stake.fooled) {
        (true, false) => Ok(()),
        (true, true) => refuse!(turn, "bathrooms.not_twice"),
        (false, _) => refuse!(turn, "bathrooms.only_noise"),
    }
}

pub(super) fn fool(turn: &mut Turn) {
    let stake = &mut *turn.player.stake;
    (stake.gap, stake.fooled) = (stake.gap.map(|gap| gap + FOOLED_BY), true);
    say!(turn, "bathrooms.fooled");
    report(turn);
}

/// Adds a line to `inventory`.
pub(super) fn list_stake(turn: &mut Turn) {
    let things = things::listed(turn.player.stake.finds.clone());
    if !things.is_empty() {
        say!(turn, "bathrooms.staked", things = things);
    }
}

/// A tip is a decoy once the Attendant is coming, and of no use before.
pub(super) fn tip(turn: &mut Turn, _: &crate::parser::Command) -> Done {
    match turn.here() {
        Address::Bathroom(_) if turn.player.stake.is_chased() => crate::parser::run(turn, "throw coin"),
        Address::Bathroom(_) => refuse!(turn, "bathrooms.tip"),
        _ => Err(crate::turn::Stop::Pass),
    }
}
