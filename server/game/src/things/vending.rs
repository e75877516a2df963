//! Vending machines: seeing what they have, and buying it.

use endpaper_protocol::text::{Align, Block, Line, Role, Span, Table};
use endpaper_world::Place;
use endpaper_world::things::{Cents, Good, Item, Machine};

use super::here::{Here, may_disturb};
use super::names::{self, pieces};
use super::pockets::{cash, gain, pay};
use super::{Thing, leading_count, thing_of};
use crate::messages::{self, plain, refuse, say, words};
use crate::nouns::{self, Noun};
use crate::parser::{Command, quoted};
use crate::turn::{Done, Stop, Turn};

/// One button of a machine, as it stands for this player.
#[derive(Clone)]
pub(crate) struct Offer {
    /// Such as "B2".
    pub button: String,
    pub good: Good,
    pub left: u8,
}

pub(super) fn offers(turn: &Turn, place: &Place, machine: Machine) -> Vec<Offer> {
    let sold = turn.player.disturbed.get(&place.address).map(|disturbed| &disturbed.sold);
    let rows = turn.world.stock(place, machine).into_iter().zip(1..);
    rows.map(|(row, number)| {
        let button = format!("{}{number}", machine.letter());
        let sold = sold.and_then(|sold| sold.get(&button)).copied().unwrap_or(0);
        Offer { button, good: row.good, left: row.count.saturating_sub(sold) }
    })
    .collect()
}

/// What a good is good for, in a few words: "a snack, salty".
pub(super) fn worth(good: Good) -> String {
    let effect = good.effect();
    let grade = |sort: &str, amount: u32, step: u32| {
        (amount > 0).then(|| format!("{sort}_{}", (amount / step).min(3)))
    };
    let salty = (effect.parches > 200).then(|| "salty".to_owned());
    let wakes = (effect.wakes > 0).then(|| "wakes".to_owned());
    let keys = [grade("drink", effect.quenches, 450), grade("food", effect.feeds, 300), salty, wakes];
    let word = |key: String| plain(&messages::fill(&format!("vending.worth.{key}"), 0, &[]));
    Vec::from_iter(keys.into_iter().flatten().map(word)).join(", ")
}

/// Shows what one machine has, or all of them.
pub(super) fn show(turn: &mut Turn, only: Option<usize>) -> Done {
    let place = turn.place();
    let mut example = None;
    for machine in Machine::all_in(&place).filter(|machine| only.is_none_or(|only| only == machine.index)) {
        let key = if machine.drinks { "vending.drink_machine" } else { "vending.snack_machine" };
        let variety = (turn.world.seed().hash("machine look", place.address) >> 8) + machine.index as u64;
        turn.gap();
        turn.say(messages::fill(key, variety, &[]));
        let offers = offers(turn, &place, machine);
        example = example.or(offers.iter().find(|offer| offer.left > 0).map(|offer| offer.button.clone()));
        let head = plain(&words!(turn, "vending.columns"));
        turn.show(Block::Table(Table {
            columns: vec![Align::Left, Align::Left, Align::Right, Align::Right, Align::Left],
            head: head.split('|').map(|word| vec![Span::plain(word.to_owned())]).collect(),
            rows: offers.iter().map(row).collect(),
            foot: Vec::new(),
        }));
    }
    turn.gap();
    let money = cash(turn.player).total().to_string();
    match example {
        _ if Here::of(turn, &place).glints() => say!(turn, "vending.how_glint", money = money),
        Some(button) => say!(turn, "vending.how", money = money, button = button),
        None => say!(turn, "vending.all_gone"),
    }
    Ok(())
}

fn row(offer: &Offer) -> Vec<Line> {
    let facts = offer.good.facts();
    let name = Span::new(if offer.left > 0 { Role::Thing } else { Role::Faint }, facts.name.as_str());
    let cells = [
        Span::new(Role::Command, offer.button.clone()).sending(format!("buy {}", offer.button)),
        name.sending(format!("examine {}", offer.button)),
        Span::plain(Cents(facts.price).to_string()),
        Span::plain(offer.left.to_string()),
        Span::new(Role::Faint, worth(offer.good)),
    ];
    cells.into_iter().map(|cell| vec![cell]).collect()
}

pub(super) fn buy(turn: &mut Turn, command: &Command) -> Done {
    let place = turn.place();
    if Machine::all_in(&place).next().is_none() {
        return refuse!(turn, "vending.no_machine");
    }
    let (count, phrase) = leading_count(command.split_at(&["from"]).0);
    if matches!(
        phrase,
        "" | "all" | "everything" | "something" | "food" | "drink" | "a drink" | "snack" | "a snack"
    ) {
        return show(turn, None);
    }
    let is_for_sale = |noun: &Noun| matches!(thing_of(noun), Some(Thing::ForSale(_)));
    let is_stocked = nouns::find(turn, phrase, is_for_sale).is_some_and(|noun| is_for_sale(&noun));
    let noun = if is_stocked { Some(nouns::resolve(turn, phrase, is_for_sale)?) } else { None };
    let Some(Thing::ForSale(named)) = noun.as_ref().and_then(thing_of) else {
        say!(turn, "vending.not_sold", phrase = quoted(phrase));
        show(turn, None)?;
        return Err(Stop::Refused);
    };
    (0..count.unwrap_or(1)).try_for_each(|_| {
        // Two machines may sell the same thing, so an empty coil sends the player to the other.
        let all = Machine::all_in(&place).flat_map(|machine| offers(turn, &place, machine));
        let same = all.filter(|offer| offer.good == named.good && offer.left > 0);
        match same.min_by_key(|offer| offer.button != named.button) {
            Some(offer) => buy_one(turn, offer),
            None => refuse!(turn, "vending.row_empty", name = named.good.facts().name),
        }
    })
}

fn buy_one(turn: &mut Turn, offer: Offer) -> Done {
    may_disturb(turn)?;
    let (facts, item) = (offer.good.facts(), Item::Good(offer.good));
    let price = Cents(facts.price);
    let Some((paid, change)) = pay(turn.player, price) else {
        let key = if Here::underfoot(turn).glints() { "vending.too_dear_glint" } else { "vending.too_dear" };
        let money = cash(turn.player).total().to_string();
        return refuse!(turn, key, name = facts.name, price = price.to_string(), money = money);
    };
    let at = turn.here();
    *turn.player.disturbed.edit(at).sold.entry(offer.button).or_default() += 1;
    gain(turn.player, item, 1);
    crate::ending::remember(turn, crate::ending::Deed::Bought(offer.good));
    let mut line = words!(turn, "vending.bought", paid = pieces(paid), thing = names::listed([(item, 1)]));
    if change.total().0 > 0 {
        line.push(Span::plain(" "));
        line.extend(words!(
            turn,
            "vending.change",
            change = change.total().to_string(),
            pieces = pieces(change)
        ));
    }
    turn.say(line);
    Ok(())
}
