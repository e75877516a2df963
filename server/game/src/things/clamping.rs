//! Pliers at the Clamp Table: extra keys in, one key out.

use endpaper_protocol::text::{Line, Span};
use endpaper_world::KeyLetter;
use endpaper_world::things::{Item, Pliers};

use super::pockets::{self, gain, lose, spare};
use super::taking::introduce;
use crate::messages::{joined, plain, refuse, say, words};
use crate::parser::{self, Command};
use crate::turn::{Done, Turn};

/// Such as "an extra A and an extra H".
pub(super) fn extras(keys: impl Iterator<Item = KeyLetter>) -> Line {
    joined(keys.map(|key| Span::plain(format!("an extra {key}"))), "and")
}

pub(super) fn clamp(turn: &mut Turn, command: &Command) -> Done {
    let recipe = command.rest.split(' ').find_map(Pliers::stamped);
    // The last single letter is the key, so that "make a k" means K and "make a key" means nothing yet.
    let wanted = command.rest.trim_end_matches("a key").rsplit(' ').find_map(|word| word.parse().ok());
    let is_filler =
        |word| matches!(word, "" | "a" | "the" | "key" | "keys" | "pliers" | "with" | "table" | "extra");
    if !turn.place().fixtures.clamp_table {
        return refuse!(turn, "tools.clamp.no_table");
    }
    if recipe.is_none() && wanted.is_none() && !command.rest.split(' ').all(is_filler) {
        return refuse!(turn, "tools.clamp.not_a_key");
    }
    choose(turn, recipe, wanted)
}

/// Makes a key, or asks which, given what the player has said of the pliers and of the key.
fn choose(turn: &mut Turn, recipe: Option<Pliers>, wanted: Option<KeyLetter>) -> Done {
    let held = Vec::from_iter(
        pockets::pliers(turn.player).filter(|&pliers| recipe.is_none_or(|named| named == pliers)),
    );
    let ways = held.iter().flat_map(|&pliers| pliers.gives().map(move |key| (pliers, key)));
    let ways = Vec::from_iter(ways.filter(|&(_, key)| wanted.is_none_or(|wanted| wanted == key)));
    let lacks = |pliers: Pliers| {
        Vec::from_iter(pliers.takes().filter(|&key| spare(turn.player, Item::Key(key)) == 0))
    };
    let ready = Vec::from_iter(ways.iter().copied().filter(|&(pliers, _)| lacks(pliers).is_empty()));
    let nearest =
        ways.iter().map(|&(pliers, _)| (pliers, lacks(pliers))).min_by_key(|(_, lacking)| lacking.len());
    match (&ready[..], nearest, recipe, wanted) {
        (_, _, Some(recipe), _) if held.is_empty() => {
            refuse!(turn, "tools.clamp.no_such_pliers", recipe = recipe.to_string())
        }
        (_, None, _, Some(key)) if !held.is_empty() => {
            refuse!(turn, "tools.clamp.cannot_make", key = key.letter())
        }
        (_, None, ..) => refuse!(turn, "tools.clamp.no_pliers"),
        ([], _, None, None) if held.len() > 1 => {
            let spares = KeyLetter::all().filter(|&key| spare(turn.player, Item::Key(key)) > 0);
            let spares = Some(extras(spares)).filter(|line| !line.is_empty());
            let extras = spares.unwrap_or_else(|| words!(turn, "tools.clamp.no_extras"));
            refuse!(turn, "tools.clamp.lacking_all", extras = extras)
        }
        ([], Some((pliers, lacking)), ..) => {
            refuse!(
                turn,
                "tools.clamp.lacking",
                recipe = pliers.to_string(),
                keys = extras(lacking.into_iter())
            )
        }
        // It cannot be undone, so it is never done unless the key was named.
        (&[(pliers, key)], _, _, Some(_)) => make(turn, pliers, key),
        (several, ..) => {
            let choice = |&(pliers, key): &(Pliers, KeyLetter)| {
                let label =
                    words!(turn, "tools.clamp.choice", key = key.letter(), recipe = pliers.to_string());
                (plain(&label), format!("clamp {pliers} into {key}"))
            };
            let choices = several.iter().map(choice).collect();
            let question = words!(turn, "tools.clamp.which");
            parser::ask(turn, question, choices)
        }
    }
}

fn make(turn: &mut Turn, pliers: Pliers, key: KeyLetter) -> Done {
    for item in pliers.takes().map(Item::Key).chain([Item::Pliers(pliers)]) {
        lose(turn.player, item, 1);
    }
    gain(turn.player, Item::Key(key), 1);
    say!(
        turn,
        "tools.clamp.made",
        recipe = pliers.to_string(),
        takes = extras(pliers.takes()),
        key = key.letter()
    );
    introduce(turn, &[(Item::Key(key), 1)]);
    Ok(())
}
