//! What things answer to, and what comes of examining, opening or using them.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::Place;
use endpaper_world::things::{Cents, Item, Machine, Money};

use super::here::Here;
use super::vending::{self, Offer};
use super::{clamping, flashlight, names, pockets, searching};
use crate::messages::{capitalised, joined, number_in_words, refuse, say};
use crate::nouns::{Act, Noun, What};
use crate::parser;
use crate::turn::{Done, Stop, Turn};

/// What one of this module's nouns stands for.
#[derive(Clone)]
pub(crate) enum Thing {
    /// Something carried.
    Held(Item),
    /// Something in plain view.
    Lying(Item),
    /// A container, by its position in the place's holdings.
    Container(usize),
    /// One vending machine, or all of them.
    Machines(Option<usize>),
    /// Something behind a machine's glass.
    ForSale(Offer),
    /// The Clamp Table.
    ClampTable,
}

/// The thing that a noun stands for, if it is one of this module's.
pub(crate) fn thing_of(noun: &Noun) -> Option<Thing> {
    if let What::Thing(thing) = &noun.what { Some(thing.clone()) } else { None }
}

/// Adds everything that is carried, or lies or stands here.
pub(crate) fn nouns(turn: &Turn, place: &Place, nouns: &mut Vec<Noun>) {
    let item_noun = |item, thing| Noun::new(names::name(item), names::also(item), What::Thing(thing));
    let here = Here::of(turn, place);
    nouns.extend(
        turn.player.carried.keys().map(|&item| Noun { held: true, ..item_noun(item, Thing::Held(item)) }),
    );
    nouns.extend(here.in_view(turn.player).into_iter().map(|(item, _)| item_noun(item, Thing::Lying(item))));
    for at in here.containers_in_view() {
        nouns.push(Noun::new(
            here.holdings.containers[at].name(),
            "container",
            What::Thing(Thing::Container(at)),
        ));
    }
    for machine in Machine::all_in(place) {
        // "Machine" alone is the first of these, which means them all and so asks no question.
        let only = Some(machine.index).filter(|&index| index > 0);
        let names = ["machine", "machines", "vending machine", "vending machines"];
        nouns.extend(names.map(|name| Noun::new(name, "", What::Thing(Thing::Machines(only)))));
        let (name, also) =
            if machine.drinks { ("drink machine", "vending") } else { ("snack machine", "vending food") };
        nouns.push(Noun::new(name, also, What::Thing(Thing::Machines(Some(machine.index)))));
        for offer in vending::offers(turn, place, machine) {
            let (name, button) = (&offer.good.facts().name, offer.button.to_lowercase());
            nouns.push(Noun::new(name, button, What::Thing(Thing::ForSale(offer))));
        }
    }
    if place.fixtures.clamp_table {
        nouns.push(Noun::new("Clamp Table", "clamp vice", What::Thing(Thing::ClampTable)));
    }
}

/// Adds this module's sentences to a place's things line.
pub(crate) fn in_view(turn: &mut Turn, place: &Place, sentences: &mut Vec<Line>) {
    let here = Here::underfoot(turn);
    let mut add = |spans: Vec<Span>| {
        let mut line = joined(spans, "and");
        if let Some(first) = line.first_mut() {
            first.text = capitalised(&first.text).into();
            line.push(Span::plain("."));
            sentences.push(line);
        }
    };
    if let count @ 1.. = Machine::all_in(place).count() {
        add(vec![Span::new(Role::Thing, names::so_many("vending machine", count as u32)).sending("buy")]);
    }
    if place.fixtures.clamp_table {
        add(vec![Span::new(Role::Thing, "a Clamp Table").sending("examine Clamp Table")]);
    }
    add(searching::unsearched(&here).map(|at| searching::span(&here, at)).collect());
    add(here.in_view(turn.player).into_iter().map(|stack| names::span(stack, "take")).collect());
}

/// Does `act` to one of this module's nouns.
pub(crate) fn act(turn: &mut Turn, act: Act, thing: &Thing) -> Done {
    match (thing, act) {
        (&(Thing::Held(item) | Thing::Lying(item)), Act::Examine | Act::Read) => examine(turn, item),
        (&Thing::Held(item), Act::Use) | (&Thing::Held(item @ Item::Good(_)), Act::Open) => {
            use_item(turn, item)
        }
        (&Thing::Lying(item), Act::Use) | (&Thing::Lying(item @ Item::Good(_)), Act::Open) => {
            super::pick_up(turn, &[item], Some(1)).and_then(|()| use_item(turn, item))
        }
        (&Thing::Container(at), Act::Examine) => searching::examine(turn, at),
        (&Thing::Container(at), Act::Open | Act::Unlock | Act::Use | Act::Pull) => searching::open(turn, at),
        (&Thing::Container(at), Act::Search) => searching::ransack(turn, at),
        (&Thing::Container(at), Act::Close) => {
            let here = Here::underfoot(turn);
            let key = if here.is_open(at) { "things.search.closed" } else { "things.search.shut" };
            refuse!(turn, key, name = here.holdings.containers[at].name())
        }
        (&Thing::Machines(only), Act::Examine | Act::Read | Act::Use | Act::Open) => {
            vending::show(turn, only)
        }
        (&Thing::Machines(only), Act::LookUnder | Act::Search) => searching::under_machines(turn, only),
        (Thing::Machines(_), Act::Push | Act::Pull) => refuse!(turn, "vending.shaken"),
        (Thing::ForSale(offer), Act::Examine | Act::Read) => {
            examine(turn, Item::Good(offer.good))?;
            say!(
                turn,
                "vending.price",
                price = Cents(offer.good.facts().price).to_string(),
                button = offer.button
            );
            Ok(())
        }
        (Thing::ForSale(offer), Act::Push) => parser::run(turn, &format!("buy {}", offer.button)),
        (Thing::ForSale(offer), _) => refuse!(turn, "things.take.for_sale", name = offer.good.facts().name),
        (Thing::ClampTable, Act::Examine | Act::Read) => {
            say!(turn, "tools.clamp.table");
            Ok(())
        }
        (Thing::ClampTable, Act::Use) => parser::run(turn, "clamp"),
        _ => Err(Stop::Pass),
    }
}

fn examine(turn: &mut Turn, item: Item) -> Done {
    match item {
        Item::Key(key) => {
            say!(turn, "things.look.key", key = key.letter());
            if let count @ 2.. = pockets::count(turn.player, item) {
                say!(turn, "things.look.extra_keys", count = number_in_words(count.into()));
            }
        }
        Item::Screwdriver => say!(turn, "things.look.screwdriver"),
        Item::Flashlight => {
            say!(turn, "tools.light.look", state = flashlight::state(turn));
            if !flashlight::is_lit(turn.player) && pockets::count(turn.player, Item::Battery) > 0 {
                say!(turn, "tools.light.has_spare");
            }
        }
        Item::Battery => say!(turn, "things.look.battery", steps = flashlight::BATTERY_STEPS),
        Item::Pliers(pliers) => {
            let gives = joined(pliers.gives().map(|key| Span::plain(key.to_string())), "or");
            let takes = clamping::extras(pliers.takes());
            say!(turn, "things.look.pliers", recipe = pliers.to_string(), takes = takes, gives = gives);
        }
        Item::Money(money) => say!(turn, look_of(money)),
        Item::Good(good) => {
            let worth = format!(" ({}.)", capitalised(&vending::worth(good)));
            turn.say(vec![Span::plain(good.facts().look.as_str()), Span::new(Role::Faint, worth)]);
        }
    }
    Ok(())
}

fn look_of(money: Money) -> &'static str {
    match money {
        Money::Penny => "things.look.penny",
        Money::Nickel => "things.look.nickel",
        Money::Dime => "things.look.dime",
        Money::Quarter => "things.look.quarter",
        Money::Dollar => "things.look.dollar",
        Money::Five => "things.look.five",
        Money::Ten => "things.look.ten",
        Money::Twenty => "things.look.twenty",
    }
}

fn use_item(turn: &mut Turn, item: Item) -> Done {
    match item {
        Item::Key(key) => refuse!(turn, "things.use.key", key = key.letter()),
        Item::Screwdriver if turn.place().exit("vent").is_some() => parser::run(turn, "go vent"),
        Item::Screwdriver => refuse!(turn, "things.use.screwdriver"),
        Item::Flashlight if flashlight::is_lit(turn.player) => flashlight::switch_off(turn),
        Item::Flashlight => flashlight::switch_on(turn),
        Item::Battery => flashlight::load(turn),
        Item::Pliers(pliers) => parser::run(turn, &format!("clamp {pliers}")),
        Item::Money(_) => refuse!(turn, "things.use.money"),
        Item::Good(good) => crate::body::consume(turn, good),
    }
}
