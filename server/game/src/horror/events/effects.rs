//! What an event can do. Nothing here takes a key or a tool, ends a walk, or shuts a way for good.

use endpaper_world::things::{Good, Item, Money};
use endpaper_world::{Address, Exit, Way};

use super::circumstances::Moment;
use super::stock::Stage;
use crate::body::{self, Need};
use crate::horror::spells::{Change, SEALED_STEPS, Spell};
use crate::horror::{attention, hunt};
use crate::messages::{Slots, plain};
use crate::turn::Turn;
use crate::{notes, things, walking};

/// How many moves' worth of a need an event adds or takes away.
const TOLL: u32 = 60;
const BOON: u32 = 250;

/// One thing that an event does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The lights are out, or low, for so many steps.
    Dark(u8),
    Dim(u8),
    /// The flashlight is switched off.
    Douse,
    /// An exit is gone for a while.
    Seal(Side),
    /// The player is put one place back, or one on.
    Carry(Side),
    Take(Stuff),
    Leave(Stuff),
    Toll(Need),
    Boon(Need),
    /// A line is added to the player's notes.
    Write,
    /// The building's thing comes, and knows where they are.
    Summon,
    /// Attention rises, or ebbs.
    Stir,
    Calm,
}

/// The way that the player came, or another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Back,
    On,
}

/// What can be taken or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stuff {
    Coin,
    Snack,
    Drink,
    Dollar,
    Battery,
    /// The first thing that they bought.
    Bought,
    /// The last thing that an event took.
    Taken,
}

impl Effect {
    pub fn parse(words: &str) -> Result<Self, String> {
        let (verb, object) = words.split_once(' ').unwrap_or((words, ""));
        let steps = object.parse().ok().filter(|steps| (1..=20).contains(steps));
        let named = |names: &[&str]| names.iter().position(|name| *name == object);
        let side = named(&["back", "on"]).map(|at| [Side::Back, Side::On][at]);
        let need = named(&["hunger", "thirst", "sleepiness"]).map(|at| Need::ALL[at]);
        let stuff = named(&["coin", "snack", "drink", "dollar", "battery", "bought", "taken"]).map(|at| {
            use Stuff::*;
            [Coin, Snack, Drink, Dollar, Battery, Bought, Taken][at]
        });
        let effect = match (verb, object) {
            ("dark", _) => steps.map(Self::Dark),
            ("dim", _) => steps.map(Self::Dim),
            ("seal", _) => side.map(Self::Seal),
            ("carry", _) => side.map(Self::Carry),
            ("take", "coin" | "snack" | "drink") => stuff.map(Self::Take),
            ("leave", _) => stuff.map(Self::Leave),
            ("raise", _) => need.map(Self::Toll),
            ("ease", _) => need.map(Self::Boon),
            ("douse", "") => Some(Self::Douse),
            ("write", "") => Some(Self::Write),
            ("summon", "") => Some(Self::Summon),
            ("stir", "") => Some(Self::Stir),
            ("calm", "") => Some(Self::Calm),
            _ => None,
        };
        effect.ok_or(format!("`{words}` is no effect"))
    }

    /// The slot that it fills.
    pub fn fills(self) -> Option<&'static str> {
        match self {
            Self::Take(_) | Self::Leave(_) => Some("item"),
            Self::Seal(_) | Self::Carry(_) => Some("way"),
            _ => None,
        }
    }
}

/// What one event's effects will act on.
#[derive(Default)]
pub(super) struct Props {
    pub item: Option<Item>,
    pub exit: Option<Exit>,
    trail: Option<Vec<Address>>,
}

/// Finds what `effects` need, or gives `None` if any of them cannot be done here and now.
pub(super) fn gather(turn: &Turn, moment: &Moment, effects: &[Effect]) -> Option<Props> {
    let mut props = Props::default();
    for &effect in effects {
        match effect {
            Effect::Seal(side) | Effect::Carry(side) => props.exit = Some(way(turn, moment, side)?),
            Effect::Take(stuff) => props.item = Some(spared(turn, stuff)?),
            Effect::Leave(stuff) if things::can_leave(turn) => props.item = Some(gift(turn, stuff)?),
            Effect::Summon if hunt::is_due(turn) => props.trail = Some(hunt::any_trail(turn, moment.place)?),
            Effect::Leave(_) | Effect::Summon => return None,
            Effect::Douse if !things::is_lit(turn.player) => return None,
            Effect::Write if !notes::has_room(turn.player) => return None,
            // No event brings a need to a head.
            Effect::Toll(need) if body::is_pressing(turn.player, need) => return None,
            _ => {}
        }
    }
    Some(props)
}

/// An ordinary doorway or stretch of corridor on that side, in a place that has another way out as well.
fn way(turn: &Turn, moment: &Moment, side: Side) -> Option<Exit> {
    let ways = Vec::from_iter(moment.place.exits.iter().filter(|exit| hunt::is_plain_way(turn, exit)));
    let fits = |exit: &&&Exit| {
        matches!(exit.way, Way::Door | Way::Arch | Way::Corridor)
            && !matches!(exit.to, Address::Bathroom(_) | Address::Void(_))
            && !matches!(moment.place.address, Address::Bathroom(_))
            && (exit.to == moment.arrival.from) == (side == Side::Back)
    };
    let fitting = Vec::from_iter(ways.iter().filter(fits));
    (ways.len() > 1 && !fitting.is_empty()).then(|| (**turn.dice("event way").pick(&fitting)).clone())
}

/// The cheapest thing of a sort that the player has, so long as it is not their last.
fn spared(turn: &Turn, stuff: Stuff) -> Option<Item> {
    let worth = |item: Item| match (item, stuff) {
        (Item::Money(money), Stuff::Coin) if !money.is_bill() => Some(money.cents()),
        (Item::Good(good), Stuff::Snack) if !good.is_drink() => Some(good.facts().price),
        (Item::Good(good), Stuff::Drink) if good.is_drink() => Some(good.facts().price),
        _ => None,
    };
    let held = turn.player.carried.iter().filter_map(|(&item, &count)| Some((worth(item)?, item, count)));
    let has_more = held.clone().map(|(.., count)| u64::from(count)).sum::<u64>() > 1;
    held.min().filter(|_| has_more).map(|(_, item, _)| item)
}

fn gift(turn: &Turn, stuff: Stuff) -> Option<Item> {
    match stuff {
        Stuff::Coin => Some(Item::Money(Money::Quarter)),
        Stuff::Dollar => Some(Item::Money(Money::Dollar)),
        Stuff::Battery => Some(Item::Battery),
        Stuff::Snack | Stuff::Drink => {
            Some(Item::Good(Good::draw(&mut turn.dice("gift"), stuff == Stuff::Drink)))
        }
        Stuff::Bought => Good::with_id(&turn.player.story.purchases.as_ref()?.first).map(Item::Good),
        Stuff::Taken => turn.player.haunting.taken,
    }
}

/// Does what `stage` does, once its text has been said.
pub(super) fn apply(turn: &mut Turn, stage: &Stage, mut props: Props, slots: &Slots) {
    let cast = |turn: &mut Turn, change, steps: u64| {
        turn.player.haunting.spell = Some(Spell { change, until: turn.player.state.walk.steps + steps });
    };
    for &effect in &stage.effects {
        match (effect, props.item, &props.exit) {
            (Effect::Dark(steps), ..) => cast(turn, Change::Dark, steps.into()),
            (Effect::Dim(steps), ..) => cast(turn, Change::Dim, steps.into()),
            (Effect::Douse, ..) => things::put_out(turn.player),
            (Effect::Seal(_), _, Some(exit)) => {
                cast(
                    turn,
                    Change::Sealed { at: turn.here(), word: exit.word.to_string(), tries: 0 },
                    SEALED_STEPS,
                );
            }
            (Effect::Carry(_), _, Some(exit)) => walking::relocate(turn, exit.to),
            (Effect::Take(_), Some(item), _) => {
                things::lose(turn.player, item, 1);
                turn.player.haunting.taken = Some(item);
            }
            (Effect::Leave(stuff), Some(item), _) => {
                things::leave(turn, item);
                turn.player.haunting.taken.take_if(|_| stuff == Stuff::Taken);
            }
            (Effect::Toll(need), ..) => body::strain(turn, need, TOLL),
            (Effect::Boon(need), ..) => body::ease(turn.player, need, BOON),
            (Effect::Write, ..) => {
                if let Some(text) = &stage.written {
                    notes::add(turn, plain(&text.fill(slots)));
                }
            }
            (Effect::Summon, ..) => props.trail.take().into_iter().for_each(|it| hunt::begin(turn, it, true)),
            (Effect::Stir, ..) => attention::stir(turn.player, 150),
            (Effect::Calm, ..) => attention::ebb(turn),
            (Effect::Seal(_) | Effect::Carry(_) | Effect::Take(_) | Effect::Leave(_), ..) => {}
        }
    }
}
