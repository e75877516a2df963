//! Sending a thing after something else: food, a noise or a light.

use endpaper_world::prowlers::Taste;
use endpaper_world::things::{Item, Money};

use super::{end_with, its, kind};
use crate::horror::{Comfort, attention, bathrooms, has, is_hunted};
use crate::messages::{refuse, say};
use crate::nouns;
use crate::parser::Command;
use crate::things::{self, Thing, thing_of};
use crate::turn::{Done, Stop, Turn};

/// Something to throw.
#[derive(Clone, Copy)]
enum Missile {
    Carried(Item),
    /// A coin that was found in this bathroom, or failing that the smallest in the player's pockets.
    AnyCoin,
    Mouse,
}

fn smallest_coin(turn: &Turn) -> Option<Item> {
    let coins = Money::ALL.into_iter().filter(|money| !money.is_bill());
    let held = coins.filter(|&money| things::count(turn.player, Item::Money(money)) > 0);
    held.min_by_key(|money| money.cents()).map(Item::Money)
}

/// What `phrase` names, if it would do for a decoy. Passes if it would not.
fn missile(turn: &mut Turn, phrase: &str) -> Done<Missile> {
    let phrase =
        ["a ", "some ", "the "].iter().fold(phrase, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    match phrase {
        "coin" | "coins" | "money" | "change" => Ok(Missile::AnyCoin),
        "food" | "snack" => {
            let snacks = things::goods(turn.player).filter(|good| !good.is_drink());
            match snacks.min_by_key(|good| good.facts().price) {
                Some(snack) => Ok(Missile::Carried(Item::Good(snack))),
                None => refuse!(turn, "hunt.decoy.no_food"),
            }
        }
        _ if Comfort::named(phrase) == Some(Comfort::Mouse) && has(turn.player, Comfort::Mouse) => {
            Ok(Missile::Mouse)
        }
        _ => match nouns::find(turn, phrase, |noun| noun.held).as_ref().and_then(thing_of) {
            Some(Thing::Held(item @ Item::Good(_))) => Ok(Missile::Carried(item)),
            Some(Thing::Held(item @ Item::Money(money))) if !money.is_bill() => Ok(Missile::Carried(item)),
            _ => Err(Stop::Pass),
        },
    }
}

pub(in crate::horror) fn throw(turn: &mut Turn, command: &Command) -> Done {
    if !is_hunted(turn.player) {
        return Err(Stop::Pass);
    }
    let phrase = command.split_at(&["at", "to", "towards", "down", "through"]).0;
    let aimed = phrase.rsplit_once(' ').filter(|(_, last)| turn.place().exit(last).is_some());
    let missile = missile(turn, aimed.map_or(phrase, |(phrase, _)| phrase))?;
    let is_food = matches!(missile, Missile::Carried(Item::Good(good)) if !good.is_drink());
    let is_in_bathroom = turn.player.stake.is_chased();
    if is_in_bathroom {
        bathrooms::may_fool(turn, !is_food)?;
    }
    let item = match missile {
        Missile::Carried(item) => Some(item),
        Missile::Mouse => None,
        Missile::AnyCoin if bathrooms::spend_coin(turn.player) => None,
        Missile::AnyCoin if smallest_coin(turn).is_none() => return refuse!(turn, "hunt.decoy.no_coin"),
        Missile::AnyCoin => smallest_coin(turn),
    };
    match (item, missile) {
        (Some(item), _) => {
            things::lose(turn.player, item, 1);
            let key = if is_food { "hunt.decoy.food" } else { "hunt.decoy.noise" };
            say!(turn, key, thing = things::counted((item, 1)));
        }
        (None, Missile::Mouse) => say!(turn, "hunt.decoy.mouse"),
        (None, _) => say!(turn, "hunt.decoy.found_coin"),
    }
    if is_in_bathroom {
        bathrooms::fool(turn);
    } else {
        offer(turn, if is_food { Taste::Food } else { Taste::Noise });
    }
    Ok(())
}

pub(in crate::horror) fn shine(turn: &mut Turn, _: &Command) -> Done {
    if turn.player.haunting.hunt.is_none() {
        return Err(Stop::Pass);
    }
    things::spend_beam(turn, |turn, _| say!(turn, "hunt.decoy.light"))?;
    if !offer(turn, Taste::Light) {
        super::after_lingering(turn, false);
    }
    things::put_out(turn.player);
    Ok(())
}

/// Lets the thing take a decoy or leave it, and says whether it has gone.
fn offer(turn: &mut Turn, decoy: Taste) -> bool {
    let prowler = kind(turn).0;
    let line = match prowler.temper {
        _ if prowler.taste == decoy => its(turn, "lured"),
        endpaper_world::prowlers::Temper::Timid => its(turn, "startled"),
        _ => {
            say!(turn, "hunt.decoy.ignored");
            return false;
        }
    };
    end_with(turn, line);
    attention::ebb(turn);
    true
}
