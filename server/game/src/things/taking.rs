//! Picking things up.

use endpaper_protocol::text::Span;
use endpaper_world::things::{Item, Lies};

use super::here::{Here, is_key_or_tool, may_disturb};
use super::names::{self, Stack, gathered, listed};
use super::pockets::{self, count, gain};
use super::{Thing, leading_count, thing_of};
use crate::messages::{joined, refuse, say};
use crate::nouns::{self, Noun, What};
use crate::parser::{self, Command};
use crate::reading::Shelved;
use crate::turn::{Done, Turn};

/// Different pairs of pliers that one player may carry. Nothing else comes in endless kinds.
pub(super) const MOST_PLIERS: usize = 500;

pub(super) fn take(turn: &mut Turn, command: &Command) -> Done {
    let (phrase, _) = command.split_at(&["from", "off", "out"]);
    let (most, phrase) = leading_count(phrase);
    let is_lying = |noun: &Noun| matches!(thing_of(noun), Some(Thing::Lying(_)));
    let nouns = match phrase {
        "" => vec![nouns::object(turn, &Command { rest: "", ..command.clone() }, is_lying)?],
        _ => nouns::resolve_several(turn, phrase, is_lying)?,
    };
    let lying = |noun: &Noun| if let Some(Thing::Lying(item)) = thing_of(noun) { Some(item) } else { None };
    let items: Vec<_> = nouns.iter().filter_map(lying).collect();
    match nouns.iter().find(|noun| !is_lying(noun)) {
        // "Take money" means money that is lying about, and never what is in a pocket.
        Some(noun) if items.is_empty() && matches!(thing_of(noun), Some(Thing::Held(Item::Money(_)))) => {
            refuse!(turn, "things.take.no_money")
        }
        Some(noun) if items.is_empty() => cannot_take(turn, command, noun),
        Some(noun) => pick_up(turn, &items, most).and_then(|()| cannot_take(turn, command, noun)),
        None if !items.is_empty() => pick_up(turn, &items, most),
        None if super::searching::hides_something(&Here::underfoot(turn)) => {
            refuse!(turn, "things.take.nothing_but_hidden")
        }
        None => refuse!(turn, "things.take.nothing"),
    }
}

fn cannot_take(turn: &mut Turn, command: &Command, noun: &Noun) -> Done {
    let name = &noun.name;
    match (&noun.what, thing_of(noun)) {
        (What::Exit(_), _) => parser::run(turn, &format!("go {name}")),
        (What::Shelved(Shelved::Ribbon), _) => parser::run(turn, "pull ribbon"),
        // What is written goes into the journal, which is the only way to take it.
        (What::Fixture(fixture), _) if fixture.is_paper() => parser::run(turn, &format!("read {name}")),
        (_, Some(Thing::Machines(_))) if !command.rest.contains("machine") => parser::run(turn, "buy"),
        (_, Some(Thing::ForSale(_))) => refuse!(turn, "things.take.for_sale", name = name),
        (_, Some(Thing::Container(_))) => refuse!(turn, "things.take.container", name = name),
        _ if noun.held => refuse!(turn, "things.take.already", name = name),
        _ if name.contains("book") || noun.also.contains("book") => refuse!(turn, "things.take.book"),
        _ => nouns::attempt(turn, &Command { said: "take", rest: name, ..command.clone() }, noun),
    }
}

/// Takes up to `most` of each of `items` from plain view, and says so.
pub(crate) fn pick_up(turn: &mut Turn, items: &[Item], most: Option<u32>) -> Done {
    let mut here = Here::underfoot(turn);
    let mut haul = Haul::default();
    for &item in items {
        let mut wanted = most.unwrap_or(u32::MAX);
        wanted -= haul.take_dropped(turn, item, wanted);
        let finds =
            Vec::from_iter(here.left().filter(|(_, find)| find.item == item && here.can_see(find.lies)));
        for (at, _) in finds.into_iter().take(wanted as usize) {
            haul.take_find(turn, &mut here, at);
        }
    }
    haul.report(turn, "things.take.taken")
}

/// What one command has picked up, and what it had to leave.
#[derive(Default)]
pub(super) struct Haul {
    taken: Vec<Stack>,
    /// Found in a bathroom, and not the player's until they are out.
    staked: Vec<Stack>,
    left: Vec<Item>,
    is_barred: bool,
}

impl Haul {
    fn has_room_for(&mut self, turn: &Turn, item: Item) -> bool {
        let is_held = count(turn.player, item) > 0;
        let has_room = match item {
            Item::Screwdriver | Item::Flashlight => !is_held,
            Item::Pliers(_) => is_held || pockets::pliers(turn.player).count() < MOST_PLIERS,
            _ => true,
        };
        if !has_room {
            self.left.push(item);
        }
        has_room
    }

    fn add(&mut self, turn: &mut Turn, stack: Stack) {
        gain(turn.player, stack.0, stack.1);
        self.taken.push(stack);
    }

    fn take_dropped(&mut self, turn: &mut Turn, item: Item, most: u32) -> u32 {
        let at = turn.here();
        let lying = turn.player.dropped.get(&at).and_then(|heap| heap.items.get(&item)).copied().unwrap_or(0);
        let taken = lying.min(most);
        if taken == 0 || !self.has_room_for(turn, item) {
            return 0;
        }
        let items = &mut turn.player.dropped.edit(at).items;
        items.insert(item, lying - taken);
        items.retain(|_, count| *count > 0);
        if items.is_empty() {
            turn.player.dropped.remove(&at);
        }
        self.add(turn, (item, taken));
        taken
    }

    /// Takes the find at position `at`, if the player has room for it.
    pub fn take_find(&mut self, turn: &mut Turn, here: &mut Here, at: usize) {
        let find = here.holdings.finds[at];
        // No limit may come between a player and what the game cannot be won without.
        let is_needed =
            is_key_or_tool(find.item) && find.lies == Lies::InView || find.item == Item::Flashlight;
        if !is_needed && (self.is_barred || may_disturb(turn).is_err()) {
            self.is_barred = true;
        } else if self.has_room_for(turn, find.item) {
            here.mark_taken(turn.player, at);
            if crate::horror::hold_back(turn.player, find.item) {
                self.staked.push((find.item, 1));
            } else {
                self.add(turn, (find.item, 1));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.taken.is_empty() && self.staked.is_empty() && self.left.is_empty() && !self.is_barred
    }

    /// Says what was taken, in the message `key`, and what it is good for. It is a refusal if nothing was.
    pub fn report(self, turn: &mut Turn, key: &str) -> Done {
        let taken = gathered(self.taken);
        if !taken.is_empty() {
            say!(turn, key, things = listed(taken.iter().copied()));
        }
        introduce(turn, &taken);
        let staked = gathered(self.staked);
        if !staked.is_empty() {
            crate::horror::report_finds(turn, &staked);
        }
        if self.left.iter().any(|item| matches!(item, Item::Pliers(_))) {
            say!(turn, "things.take.too_many_pliers", most = MOST_PLIERS);
        }
        for item in self.left.into_iter().filter(|item| !matches!(item, Item::Pliers(_))) {
            say!(turn, "things.take.one_is_enough", name = names::name(item));
        }
        if taken.is_empty() && staked.is_empty() { Err(crate::turn::Stop::Refused) } else { Ok(()) }
    }
}

/// Says what the keys and tools among `gained` are for, on getting them.
pub(crate) fn introduce(turn: &mut Turn, gained: &[Stack]) {
    let (mut new, mut extra) = (Vec::new(), Vec::new());
    for &(item, gained) in gained {
        match item {
            Item::Key(key) if count(turn.player, item) == gained => new.push(Span::plain(key.to_string())),
            Item::Key(key) => extra.push(Span::plain(key.to_string())),
            Item::Screwdriver => say!(turn, "things.take.screwdriver"),
            Item::Flashlight if count(turn.player, Item::Battery) > 0 => {
                say!(turn, "things.take.flashlight_with_battery")
            }
            Item::Flashlight => say!(turn, "things.take.flashlight"),
            _ => {}
        }
    }
    for (keys, one, several) in [
        (new, "things.take.new_key", "things.take.new_keys"),
        (extra, "things.take.extra_key", "things.take.extra_keys"),
    ] {
        if !keys.is_empty() {
            say!(turn, if keys.len() == 1 { one } else { several }, keys = joined(keys, "and"));
        }
    }
}

/// Picks up what chance has left on this floor, and none of what the player has put down.
pub(crate) fn pick_up_finds(turn: &mut Turn) {
    let (mut here, mut haul) = (Here::underfoot(turn), Haul::default());
    for (at, _) in Vec::from_iter(here.left().filter(|(_, find)| find.lies == Lies::InView)) {
        haul.take_find(turn, &mut here, at);
    }
    // It is a refusal only if there was nothing.
    haul.report(turn, "things.take.taken").ok();
}
