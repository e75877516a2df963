//! Eating and drinking.

use endpaper_protocol::text::Span;
use endpaper_world::things::{Good, Item};

use super::needs::Need;
use super::warnings::word;
use crate::messages::{refuse, say, words};
use crate::nouns::{self, Noun};
use crate::parser::Command;
use crate::things::{self, Thing, thing_of};
use crate::turn::{Done, Turn};

/// Below this percentage of a need, nothing is wasted on it.
pub(super) const CONTENT: u32 = 5;

pub(super) fn eat(turn: &mut Turn, command: &Command) -> Done {
    have(turn, command, Need::Hunger)
}

pub(super) fn drink(turn: &mut Turn, command: &Command) -> Done {
    have(turn, command, Need::Thirst)
}

fn need_met_by(good: Good) -> Need {
    if good.is_drink() { Need::Thirst } else { Need::Hunger }
}

fn good_of(noun: &Noun) -> Option<Good> {
    match thing_of(noun)? {
        Thing::Held(Item::Good(good)) | Thing::Lying(Item::Good(good)) => Some(good),
        _ => None,
    }
}

fn have(turn: &mut Turn, command: &Command, need: Need) -> Done {
    let phrase = command.rest;
    let is_fitting = |noun: &Noun| good_of(noun).is_some_and(|good| need_met_by(good) == need);
    if matches!(phrase, "" | "something" | "food" | "snack" | "a snack" | "drink" | "a drink") {
        let wanted = turn.player.state.body.moves(need);
        let shortfall = |good: &Good| {
            let effect = good.effect();
            wanted.abs_diff(if good.is_drink() { effect.quenches } else { effect.feeds })
        };
        let held = things::goods(turn.player).filter(|&good| need_met_by(good) == need).min_by_key(shortfall);
        let word = if need == Need::Hunger { "food" } else { "drink" };
        return match held
            .or_else(|| nouns::find(turn, word, is_fitting).filter(is_fitting).as_ref().and_then(good_of))
        {
            Some(good) => consume(turn, good),
            None if need == Need::Hunger => refuse!(turn, "body.eat.nothing_food"),
            None => refuse!(turn, "body.eat.nothing_drink"),
        };
    }
    let noun = nouns::resolve(turn, phrase.trim_start_matches("from "), is_fitting)?;
    match (good_of(&noun), thing_of(&noun)) {
        (Some(good), _) => consume(turn, good),
        (_, Some(Thing::ForSale(_))) => refuse!(turn, "things.take.for_sale", name = noun.name),
        _ if need == Need::Hunger => refuse!(turn, "body.eat.not_food", name = noun.name),
        _ => nouns::attempt(turn, command, &noun),
    }
}

/// Eats or drinks a good that is carried or lies in view, unless it would be wasted.
pub(crate) fn consume(turn: &mut Turn, good: Good) -> Done {
    let (facts, effect, need, item) = (good.facts(), good.effect(), need_met_by(good), Item::Good(good));
    let before = turn.player.state.body.clone();
    let gives = [effect.feeds, effect.quenches, effect.wakes];
    if !Need::ALL.into_iter().any(|need| gives[need as usize] > 0 && before.percent(need) >= CONTENT) {
        return refuse!(
            turn,
            if good.is_drink() { "body.eat.not_thirsty" } else { "body.eat.not_hungry" },
            name = facts.name
        );
    }
    if things::count(turn.player, item) == 0 {
        things::pick_up(turn, &[item], Some(1))?;
    }
    things::lose(turn.player, item, 1);
    turn.player.state.body.digest(effect);
    crate::ending::remember(turn, crate::ending::Deed::Consumed(good));
    turn.player.life.last_meal = Some((item, turn.player.state.walk.steps));
    say!(
        turn,
        if good.is_drink() { "body.eat.drink" } else { "body.eat.eat" },
        name = facts.name,
        taste = facts.taste
    );
    let body = &turn.player.state.body;
    let state = match body.stage(need) {
        0 => (before.stage(need) > 0).then(|| words!(turn, "body.eat.better")),
        _ => Some(words!(turn, "body.eat.still", word = word(body, need))),
    };
    let salt = (effect.parches > 200).then(|| words!(turn, "body.eat.salt"));
    let after = Vec::from_iter(state.into_iter().chain(salt)).join(&Span::plain(" "));
    if !after.is_empty() {
        turn.say(after);
    }
    Ok(())
}
