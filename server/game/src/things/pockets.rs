//! What a player carries. Every gain and loss goes through here.

use endpaper_world::KeyLetter;
use endpaper_world::things::{Cash, Cents, Good, Item, Money, Pliers};

use crate::Player;

/// How many of `item` the player has. For a key, that counts the extras too.
pub(crate) fn count(player: &Player, item: Item) -> u32 {
    player.carried.get(&item).copied().unwrap_or(0)
}

/// Whether the player can open locks with this stamp.
pub(crate) fn has_key(player: &Player, key: KeyLetter) -> bool {
    count(player, Item::Key(key)) > 0
}

/// Whether the player can open vents.
pub(crate) fn has_screwdriver(player: &Player) -> bool {
    count(player, Item::Screwdriver) > 0
}

/// Whether the player has the flashlight, working or not.
pub(crate) fn has_flashlight(player: &Player) -> bool {
    count(player, Item::Flashlight) > 0
}

/// How many of `item` the player can part with: all but the first of a key, and never a lasting tool.
pub(crate) fn spare(player: &Player, item: Item) -> u32 {
    let kept = matches!(item, Item::Key(_) | Item::Screwdriver | Item::Flashlight);
    count(player, item).saturating_sub(kept.into())
}

/// Gives the player some of `item`, silently.
pub(crate) fn gain(player: &mut Player, item: Item, count: u32) {
    if count > 0 {
        let held = player.carried.edit(item);
        *held = held.saturating_add(count);
    }
}

/// Takes up to `most` of `item` from what the player can [`spare`], silently, and says how many went.
pub(crate) fn lose(player: &mut Player, item: Item, most: u32) -> u32 {
    let lost = spare(player, item).min(most);
    match count(player, item) - lost {
        _ if lost == 0 => {}
        0 => drop(player.carried.remove(&item)),
        left => player.carried.insert(item, left),
    }
    lost
}

/// The player's coins and bills.
pub(crate) fn cash(player: &Player) -> Cash {
    Cash::counting(|money: Money| count(player, Item::Money(money)))
}

/// Pays `price` and takes the change. Gives what was handed over and what came back, or `None` if it is too dear.
pub(crate) fn pay(player: &mut Player, price: Cents) -> Option<(Cash, Cash)> {
    let paid = cash(player).tender(price)?;
    let change = Cash::change(Cents(paid.total().0 - price.0));
    for (money, count) in paid.pieces() {
        lose(player, Item::Money(money), count);
    }
    change.pieces().for_each(|(money, count)| gain(player, Item::Money(money), count));
    Some((paid, change))
}

/// Each kind of snack and drink that the player has.
pub(crate) fn goods(player: &Player) -> impl Iterator<Item = Good> {
    player.carried.keys().filter_map(|item| if let Item::Good(good) = *item { Some(good) } else { None })
}

/// Each kind of pliers that the player has.
pub(crate) fn pliers(player: &Player) -> impl Iterator<Item = Pliers> {
    player
        .carried
        .keys()
        .filter_map(|item| if let Item::Pliers(pliers) = *item { Some(pliers) } else { None })
}
