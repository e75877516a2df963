//! What items are called.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::things::{Cash, Item, Money};

use crate::messages::{joined, number_in_words};

/// So many of one item.
pub(crate) type Stack = (Item, u32);

/// Its name with no article, as a player may type it.
pub(crate) fn name(item: Item) -> String {
    match item {
        Item::Key(key) => format!("key {key}"),
        Item::Screwdriver => "screwdriver".to_owned(),
        Item::Flashlight => "flashlight".to_owned(),
        Item::Battery => "battery".to_owned(),
        Item::Pliers(pliers) => format!("pliers {pliers}"),
        Item::Money(money) => [
            "penny",
            "nickel",
            "dime",
            "quarter",
            "dollar bill",
            "five-dollar bill",
            "ten-dollar bill",
            "twenty-dollar bill",
        ][money as usize]
            .to_owned(),
        Item::Good(good) => good.facts().name.clone(),
    }
}

/// Other words that it answers to.
pub(super) fn also(item: Item) -> &'static str {
    match item {
        Item::Key(_) => "extra spare stamped brass",
        Item::Screwdriver => "tool driver",
        Item::Flashlight => "tool torch light",
        Item::Battery => "cell",
        Item::Pliers(_) => "pair plier stamped",
        Item::Money(Money::Dollar) => "money cash one",
        Item::Money(money) if money.is_bill() => "money cash",
        Item::Money(_) => "money cash coin change",
        Item::Good(good) if good.is_drink() => "drink",
        Item::Good(_) => "food snack",
    }
}

/// `name` after "a" or "an".
pub(crate) fn with_article(name: &str) -> String {
    let is_vowel = name.starts_with(['a', 'e', 'i', 'o', 'u']);
    [if is_vowel { "an " } else { "a " }, name].concat()
}

/// The plural of a name such as "box of raisins".
pub(super) fn plural(name: &str) -> String {
    let (head, rest) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let (dropped, ending) = match head {
        _ if head.ends_with('y') && !head.ends_with("ay") && !head.ends_with("ey") => (1, "ies"),
        _ if head.ends_with("loaf") => (1, "ves"),
        _ if head.ends_with(['x', 'h']) => (0, "es"),
        _ => (0, "s"),
    };
    [&head[..head.len() - dropped], ending, rest].concat()
}

/// Such as "a key stamped K" or "three dimes".
pub(crate) fn counted((item, count): Stack) -> String {
    let (name, stamp) = match item {
        Item::Key(key) => ("key".to_owned(), format!(" stamped {key}")),
        Item::Pliers(pliers) => ("pair of pliers".to_owned(), format!(" stamped {pliers}")),
        _ => (name(item), String::new()),
    };
    so_many(&name, count) + &stamp
}

/// Such as "a couch" or "two couches".
pub(crate) fn so_many(name: &str, count: u32) -> String {
    match count {
        1 => with_article(name),
        _ => [&number_in_words(count.into()), " ", &plural(name)].concat(),
    }
}

/// A stack as a span that does `verb` to it when tapped.
pub(super) fn span(stack: Stack, verb: &str) -> Span {
    Span::new(Role::Thing, counted(stack)).sending(format!("{verb} {}", name(stack.0)))
}

/// Such as "a quarter and two dimes", for things that are now in hand or gone.
pub(crate) fn listed(stacks: impl IntoIterator<Item = Stack>) -> Line {
    joined(stacks.into_iter().map(|stack| Span::new(Role::Thing, counted(stack))), "and")
}

/// The pieces of some cash, largest first.
pub(super) fn pieces(cash: Cash) -> Line {
    listed(cash.pieces().map(|(money, count)| (Item::Money(money), count)))
}

/// `stacks` with like put with like, in the order first met.
pub(super) fn gathered(stacks: impl IntoIterator<Item = Stack>) -> Vec<Stack> {
    let mut gathered: Vec<Stack> = Vec::new();
    for (item, count) in stacks {
        match gathered.iter_mut().find(|(other, _)| *other == item) {
            Some((_, total)) => *total = total.saturating_add(count),
            None => gathered.push((item, count)),
        }
    }
    gathered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_english() {
        for (code, count, expected) in [
            ("cents:1", 3, "three pennies"),
            ("key:A", 1, "a key stamped A"),
            ("pliers:AH-YK4", 2, "two pairs of pliers stamped AH-YK4"),
            ("good:oat-bar", 1, "an oat bar"),
            ("good:raisins", 2, "two boxes of raisins"),
            ("good:malt-loaf", 2, "two small malt loaves"),
            ("good:ham-sandwich", 2, "two ham sandwiches"),
            ("good:cheese-crackers", 2, "two trays of cheese and crackers"),
        ] {
            assert_eq!(counted((code.parse().unwrap(), count)), expected);
        }
    }
}
