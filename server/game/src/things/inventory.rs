//! What the player carries, as a list and as the `Char.Inventory` package.

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use endpaper_world::things::Item;
use serde::Serialize;

use super::flashlight;
use super::names::{Stack, name, pieces};
use super::pockets::{cash, spare};
use crate::Player;
use crate::messages::{plain, say, words};
use crate::parser::Command;
use crate::turn::{Done, Turn};

/// The headings, in the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Keys,
    ExtraKeys,
    Tools,
    Batteries,
    Pliers,
    Money,
    Food,
    Drink,
}

impl Group {
    fn heading(self, turn: &Turn) -> String {
        let key = match self {
            Self::Keys => "things.inventory.keys",
            Self::ExtraKeys => "things.inventory.extra_keys",
            Self::Tools => "things.inventory.tools",
            Self::Batteries => "things.inventory.batteries",
            Self::Pliers => "things.inventory.pliers",
            Self::Money => "things.inventory.money",
            Self::Food => "things.inventory.food",
            Self::Drink => "things.inventory.drink",
        };
        plain(&words!(turn, key))
    }
}

/// All that is carried, in order of group. A key with extras is in two groups.
fn grouped(player: &Player) -> Vec<(Group, Stack)> {
    let mut entries = Vec::new();
    for (&item, &count) in player.carried.iter() {
        entries.push(match item {
            Item::Key(_) => (Group::Keys, (item, 1)),
            Item::Screwdriver | Item::Flashlight => (Group::Tools, (item, count)),
            Item::Battery => (Group::Batteries, (item, count)),
            Item::Pliers(_) => (Group::Pliers, (item, count)),
            Item::Money(_) => (Group::Money, (item, count)),
            Item::Good(good) => (if good.is_drink() { Group::Drink } else { Group::Food }, (item, count)),
        });
        if matches!(item, Item::Key(_)) && count > 1 {
            entries.push((Group::ExtraKeys, (item, spare(player, item))));
        }
    }
    entries.sort_by_key(|&(group, _)| group);
    entries
}

pub(super) fn inventory(turn: &mut Turn, _: &Command) -> Done {
    let entries = grouped(turn.player);
    if entries.is_empty() && crate::horror::comfort_names(turn.player).next().is_none() {
        say!(turn, "things.inventory.empty");
    }
    for members in entries.chunk_by(|one, other| one.0 == other.0) {
        let (group, (_, count)) = members[0];
        let listed = match group {
            Group::Money => {
                let cash = cash(turn.player);
                [vec![Span::plain(format!("{} (", cash.total()))], pieces(cash), vec![Span::plain(")")]]
                    .concat()
            }
            Group::Batteries => vec![Span::new(Role::Thing, count.to_string()).sending("examine battery")],
            _ => {
                Vec::from_iter(members.iter().map(|&(_, stack)| entry(turn, stack))).join(&Span::plain(", "))
            }
        };
        let spans =
            [vec![Span::new(Role::Title, group.heading(turn) + ":"), Span::plain(" ")], listed].concat();
        turn.show(Block::Paragraph(Paragraph { spans, indent: 2, ..Paragraph::default() }));
    }
    Ok(())
}

fn entry(turn: &Turn, (item, count): Stack) -> Line {
    let label = match item {
        Item::Key(key) => key.to_string(),
        Item::Pliers(pliers) => pliers.to_string(),
        _ => name(item),
    };
    let mut line = vec![Span::new(Role::Thing, label).sending(format!("examine my {}", name(item)))];
    if item == Item::Flashlight {
        line.push(Span::plain(format!(" ({})", plain(&flashlight::state(turn)))));
    } else if count > 1 {
        line.push(Span::plain(format!(" ({count})")));
    }
    line
}

#[derive(Serialize)]
struct Package {
    keys: String,
    cents: u64,
    items: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    count: u32,
    group: String,
    command: String,
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    using: Option<String>,
}

/// Sends `Char.Inventory`.
pub(super) fn send(turn: &mut Turn) {
    let mut package = Package { keys: String::new(), cents: cash(turn.player).total().0, items: Vec::new() };
    for (group, (item, count)) in grouped(turn.player) {
        match (group, item) {
            (Group::Keys, Item::Key(key)) => package.keys.push(key.letter()),
            (Group::Money, _) => {}
            _ => {
                let verb = match group {
                    Group::Food => Some("eat"),
                    Group::Drink => Some("drink"),
                    _ => None,
                };
                let (name, group) = (name(item), group.heading(turn));
                let using = verb.map(|verb| format!("{verb} {name}"));
                package.items.push(Entry {
                    command: format!("examine my {name}"),
                    name,
                    count,
                    group,
                    using,
                });
            }
        }
    }
    for name in crate::horror::comfort_names(turn.player) {
        let group = plain(&words!(turn, "hatch.heading"));
        package.items.push(Entry { command: format!("examine {name}"), name, count: 1, group, using: None });
    }
    turn.send("Char.Inventory", &package);
}

/// The bus ticket, which is in every pocket and is no part of what is carried.
pub(super) fn examine_ticket(turn: &mut Turn, command: &Command) -> Done {
    let phrase = command.rest.trim_start_matches("the ");
    let is_own = phrase.starts_with("my ")
        || phrase == "bus ticket" && crate::nouns::find(turn, phrase, |_| true).is_none();
    if !(is_own && phrase.ends_with("ticket")) {
        return Err(crate::turn::Stop::Pass);
    }
    say!(turn, "things.inventory.ticket");
    Ok(())
}
