//! Putting things down, and the Library's tidying.

use endpaper_world::Address;
use endpaper_world::things::Item;

use super::here::is_key_or_tool;
use super::names::{self, listed};
use super::pockets::{lose, spare};
use super::{Thing, flashlight, leading_count, thing_of};
use crate::Player;
use crate::messages::{refuse, say};
use crate::nouns::{self, Noun, What};
use crate::parser::{self, Command};
use crate::progress::Fixture;
use crate::turn::{Done, Turn};

/// Places in which one player may have left things.
pub(super) const MOST_HEAPS: usize = 1_000;
/// Different things in one of them.
pub(super) const MOST_IN_HEAP: usize = 200;

pub(super) fn drop(turn: &mut Turn, command: &Command) -> Done {
    let (phrase, into) = command.split_at(&["in", "into", "on", "onto", "at", "here", "down", "over"]);
    if phrase.is_empty() {
        return parser::ask_what(turn, command);
    }
    let is_laid_on = command.split_at(&["on", "onto"]).1.is_some();
    match into.and_then(|into| into.rsplit(' ').next()) {
        Some("well" | "shaft" | "rail" | "edge" | "stairs" | "drain") if !is_laid_on => {
            return refuse!(turn, "things.drop.down");
        }
        Some("saucer") if matches!(turn.here(), Address::Bathroom(_)) => {
            return parser::run(turn, "tip attendant");
        }
        _ => {}
    }
    let (most, phrase) = leading_count(phrase);
    let is_sweeping =
        phrase.split(' ').any(|word| matches!(word, "all" | "everything" | "money" | "coins" | "bills"));
    let nouns = nouns::resolve_several(turn, phrase, |noun: &Noun| noun.held)?;
    match &nouns[..] {
        [Noun { what: What::Fixture(Fixture::Breaker), .. }] if command.said == "throw" => {
            return parser::run(turn, "pull main switch");
        }
        [noun @ Noun { what: What::Scenery, .. }] if matches!(command.said, "throw" | "toss") => {
            return nouns::attempt(turn, command, noun);
        }
        _ => {}
    }
    let mut dropped = Vec::new();
    let mut done = Ok(());
    for noun in &nouns {
        let Some(Thing::Held(item)) = thing_of(noun) else {
            done = refuse!(turn, "things.drop.not_held", name = noun.name);
            continue;
        };
        if spare(turn.player, item) == 0 {
            if !is_sweeping && nouns.len() == 1 {
                return refuse!(turn, "things.drop.kept", name = noun.name);
            }
            continue;
        }
        if let Err(stop) = make_room(turn, item) {
            done = Err(stop);
            break;
        }
        let plural = names::plural(&noun.name).to_lowercase();
        let is_plural = plural
            .split(' ')
            .any(|word| !noun.name.contains(word) && phrase.split(' ').any(|said| said == word));
        let count =
            lose(turn.player, item, most.unwrap_or(if is_sweeping || is_plural { u32::MAX } else { 1 }));
        heap_up(turn, item, count);
        dropped.push((item, count));
    }
    if dropped.is_empty() {
        return done.and_then(|()| refuse!(turn, "things.drop.nothing"));
    }
    say!(turn, "things.drop.dropped", things = listed(dropped));
    done
}

pub(super) fn put(turn: &mut Turn, command: &Command) -> Done {
    let (what, into) = command.split_at(&["in", "into", "on"]);
    if let ("head" | "hand" | "arm" | "foot" | "finger", Some(into)) = (what.trim_start_matches("my "), into)
    {
        if into.ends_with("mouth") && turn.place().exit("mouth").is_some() {
            say!(turn, "things.put.in_mouth", part = what.trim_start_matches("my "));
            return Ok(());
        }
        let verb = if command.rest.contains(" on ") { "touch" } else { "reach into" };
        return parser::run(turn, &format!("{verb} {into}"));
    }
    let is_inserting = command.said == "insert" || into.is_some_and(|into| into.ends_with("slot"));
    let mut find = |phrase| nouns::find(turn, phrase, |_| true).as_ref().and_then(thing_of);
    match (find(what), into.and_then(&mut find)) {
        (Some(Thing::Held(Item::Battery)), None | Some(Thing::Held(Item::Flashlight))) => {
            flashlight::load(turn)
        }
        (_, Some(Thing::Machines(_))) => refuse!(turn, "things.put.in_machine"),
        (Some(Thing::Held(Item::Money(_))), _) if is_inserting => refuse!(turn, "things.use.money"),
        (Some(Thing::Held(Item::Pliers(_) | Item::Key(_))), Some(Thing::ClampTable)) => {
            parser::run(turn, "clamp")
        }
        (Some(Thing::Held(Item::Key(key))), _) if into.is_some() || is_inserting => {
            refuse!(turn, "things.use.key", key = key.letter())
        }
        _ => drop(turn, command),
    }
}

fn heap_up(turn: &mut Turn, item: Item, count: u32) {
    let (at, step) = (turn.here(), turn.player.state.walk.steps);
    let heap = turn.player.dropped.edit(at);
    let lying = heap.items.entry(item).or_default();
    *lying = lying.saturating_add(count);
    heap.step = step;
}

/// Whether the Library could [`leave`] something here.
pub(crate) fn can_leave(turn: &Turn) -> bool {
    turn.player.dropped.len() < MOST_HEAPS / 2 && !turn.player.dropped.contains_key(&turn.here())
}

/// Puts something down here for the player to find, silently.
pub(crate) fn leave(turn: &mut Turn, item: Item) {
    heap_up(turn, item, 1);
}

/// Refuses if `item` cannot be left here.
fn make_room(turn: &mut Turn, item: Item) -> Done {
    match turn.player.dropped.get(&turn.here()) {
        Some(heap) if heap.items.len() >= MOST_IN_HEAP && !heap.items.contains_key(&item) => {
            refuse!(turn, "things.drop.heap_full", most = MOST_IN_HEAP)
        }
        None if turn.player.dropped.len() >= MOST_HEAPS => {
            // Heaps are tidied when they are next seen, so some of these may be gone already.
            let steps = turn.player.state.walk.steps;
            let is_gone =
                |items: &std::collections::BTreeMap<Item, u32>| !items.keys().copied().any(is_key_or_tool);
            let gone =
                turn.player.dropped.iter().find(|(_, heap)| heap.is_due(steps) && is_gone(&heap.items));
            match gone.map(|(&at, _)| at) {
                Some(at) => {
                    tidy(turn.player, at);
                    Ok(())
                }
                None => refuse!(turn, "things.drop.too_many_heaps", most = MOST_HEAPS),
            }
        }
        _ => Ok(()),
    }
}

/// Takes away all but keys and tools from the heap at `at`, and says whether anything is left.
fn tidy(player: &mut Player, at: Address) -> bool {
    let items = &mut player.dropped.edit(at).items;
    items.retain(|&item, _| is_key_or_tool(item));
    let is_left = !items.is_empty();
    if !is_left {
        player.dropped.remove(&at);
    }
    is_left
}

/// The player has come to a place, which has not been shown yet. Gives the message to follow it, if it was tidied.
pub(super) fn tidy_on_entering(turn: &mut Turn) -> Option<&'static str> {
    let at = turn.here();
    turn.player.dropped.get(&at).filter(|heap| heap.is_due(turn.player.state.walk.steps))?;
    Some(if tidy(turn.player, at) { "things.drop.tidied_round_tools" } else { "things.drop.tidied" })
}
