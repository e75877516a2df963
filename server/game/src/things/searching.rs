//! Opening containers, going through nests of them, and feeling under machines.

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use endpaper_world::things::{Item, Lies};

use super::here::{Here, may_disturb};
use super::names::{self, with_article};
use super::taking::Haul;
use crate::messages::{joined, say, words};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};

/// Whether `search` would have anything to do.
pub(super) fn hides_something(here: &Here) -> bool {
    here.glints() || unsearched(here).next().is_some()
}

/// The outermost containers that are still shut.
pub(super) fn unsearched(here: &Here) -> impl Iterator<Item = usize> {
    here.containers_in_view().filter(|&at| !here.is_open(at))
}

/// A container as a span that searches it when tapped.
pub(super) fn span(here: &Here, container: usize) -> Span {
    let name = here.holdings.containers[container].name();
    Span::new(Role::Thing, with_article(&name)).sending(format!("search {name}"))
}

/// An office desk's drawer, which is what someone who opens or searches the desk means.
fn drawer(here: &Here) -> Option<usize> {
    here.containers_in_view().find(|&at| here.holdings.containers[at].kind.name == "drawer")
}

pub(super) fn open_desk(turn: &mut Turn, command: &Command) -> Done {
    match command.rest.trim_start_matches("the ") {
        "desk" => drawer(&Here::underfoot(turn)).map_or(Err(Stop::Pass), |drawer| open(turn, drawer)),
        _ => Err(Stop::Pass),
    }
}

/// `search` of the place as a whole. Anything that is named is left to `act`.
pub(super) fn search(turn: &mut Turn, command: &Command) -> Done {
    let mut here = Here::underfoot(turn);
    let drawer = drawer(&here);
    let most = match (command.rest.trim_start_matches("the "), drawer) {
        ("" | "room" | "here" | "around" | "floor", _) => 1,
        ("all" | "everything" | "everywhere" | "containers" | "boxes", _) => usize::MAX,
        ("desk", Some(drawer)) => return ransack(turn, drawer),
        _ => return Err(Stop::Pass),
    };
    if here.glints() {
        return under_machines(turn, None);
    }
    let heaps = Vec::from_iter(unsearched(&here).take(most));
    if heaps.is_empty() {
        let is_wanted = |item: &Item| {
            !matches!(item, Item::Screwdriver | Item::Flashlight) || super::count(turn.player, *item) == 0
        };
        let in_view = here.in_view(turn.player).into_iter().map(|(item, _)| item);
        let in_view = Vec::from_iter(in_view.filter(is_wanted));
        match (&in_view[..], here.holdings.containers.is_empty()) {
            ([], true) => say!(turn, "things.search.nothing_hidden"),
            ([], false) => say!(turn, "things.search.all_done"),
            (items, _) => return super::pick_up(turn, items, None),
        }
    }
    go_through(turn, &mut here, &heaps)
}

/// Opens a container and everything inside it, and pockets what is found.
pub(super) fn ransack(turn: &mut Turn, container: usize) -> Done {
    let mut here = Here::underfoot(turn);
    go_through(turn, &mut here, &[container])
}

/// However many containers there are, there is one remark and one list of what was taken.
fn go_through(turn: &mut Turn, here: &mut Here, heaps: &[usize]) -> Done {
    let (mut haul, mut has_remarked) = (Haul::default(), false);
    let done = heaps.iter().try_for_each(|&outer| {
        let is_within = |at: &usize| here.holdings.outward(*at).any(|at| at == outer);
        let nest = Vec::from_iter((outer..here.holdings.containers.len()).filter(is_within));
        let in_nest = |lies| matches!(lies, Lies::In(at) if nest.contains(&at));
        let finds = Vec::from_iter(here.left().filter(|(_, find)| in_nest(find.lies)).map(|(at, _)| at));
        turn.gap();
        if finds.is_empty() && nest.iter().all(|&at| here.is_open(at)) {
            say!(turn, "things.search.emptied", name = here.holdings.containers[outer].name());
            return Ok(());
        }
        lift_lid(turn, here, outer)?;
        for inner in Vec::from_iter(here.containers_in(outer)) {
            unpack(turn, here, inner, 1);
        }
        has_remarked = has_remarked || remark_on_size(turn, here, &nest[1..]);
        finds.into_iter().for_each(|at| haul.take_find(turn, here, at));
        Ok(())
    });
    if heaps.len() > 1 {
        turn.gap();
    }
    // To find nothing is no cause to drop the rest of the line.
    haul.report(turn, "things.take.taken").ok();
    done.map(|()| say_what_is_left(turn, here))
}

/// Opens one container, and says what is directly inside.
pub(super) fn open(turn: &mut Turn, container: usize) -> Done {
    let mut here = Here::underfoot(turn);
    lift_lid(turn, &mut here, container)?;
    let inner = Vec::from_iter(here.containers_in(container));
    remark_on_size(turn, &here, &inner);
    if inner.iter().any(|&at| !here.is_open(at))
        && !std::mem::replace(&mut turn.player.visit.things.knows_search, true)
    {
        let line = words!(turn, "things.search.quicker");
        turn.say_as(Role::Faint, line);
    }
    Ok(())
}

pub(super) fn examine(turn: &mut Turn, container: usize) -> Done {
    let here = Here::underfoot(turn);
    let facts = here.holdings.containers[container];
    let after = match here.is_open(container) {
        true => inside(turn, &here, container),
        false => words!(turn, "things.search.shut", name = facts.name()),
    };
    turn.say([vec![Span::plain(facts.description()), Span::plain(" ")], after].concat());
    Ok(())
}

fn lift_lid(turn: &mut Turn, here: &mut Here, container: usize) -> Done {
    let mut line = Line::new();
    if !here.is_open(container) {
        if !here.stacks(|lies| lies == Lies::In(container)).contains(&(Item::Flashlight, 1)) {
            may_disturb(turn)?;
        }
        here.mark_open(turn.player, container);
        line.push(Span::plain(here.holdings.containers[container].opening() + " "));
    }
    line.extend(inside(turn, here, container));
    turn.say(line);
    Ok(())
}

fn inside(turn: &Turn, here: &Here, container: usize) -> Line {
    match contents(here, container) {
        things if things.is_empty() => {
            words!(
                turn,
                "things.search.only_oddment",
                oddment = here.holdings.containers[container].oddment(container)
            )
        }
        things => words!(turn, "things.search.inside", things = things),
    }
}

fn contents(here: &Here, container: usize) -> Line {
    let items =
        here.stacks(|lies| lies == Lies::In(container)).into_iter().map(|stack| names::span(stack, "take"));
    joined(here.containers_in(container).map(|inner| span(here, inner)).chain(items), "and")
}

/// Opens a container that was inside another, and those inside it, each on a line indented by its depth.
fn unpack(turn: &mut Turn, here: &mut Here, container: usize, depth: u8) {
    here.mark_open(turn.player, container);
    let facts = here.holdings.containers[container];
    let spans = match contents(here, container) {
        things if things.is_empty() => {
            words!(
                turn,
                "things.search.nested_oddment",
                name = facts.name(),
                oddment = facts.oddment(container)
            )
        }
        things => words!(turn, "things.search.nested", name = facts.name(), things = things),
    };
    turn.show(Block::Paragraph(Paragraph {
        spans,
        first_indent: 2 * depth,
        indent: 2 * depth + 2,
        ..Paragraph::default()
    }));
    for inner in Vec::from_iter(here.containers_in(container)) {
        unpack(turn, here, inner, depth + 1);
    }
}

/// Notices the first of `found` that was much too large for what it was in, and says whether one was.
fn remark_on_size(turn: &mut Turn, here: &Here, found: &[usize]) -> bool {
    let containers = &here.holdings.containers;
    let mut pairs = found.iter().filter_map(|&at| Some((containers[at], containers[containers[at].within?])));
    let outsize = pairs.find(|(inner, outer)| inner.kind.size > outer.kind.size + 1);
    outsize
        .map(|(inner, outer)| say!(turn, "things.search.outsize", inner = inner.name(), outer = outer.name()))
        .is_some()
}

fn say_what_is_left(turn: &mut Turn, here: &Here) {
    let left = joined(unsearched(here).map(|at| span(here, at)), "and");
    if !left.is_empty() {
        say!(turn, "things.search.more", things = left);
    }
}

/// Pockets what is under one machine, or under them all.
pub(super) fn under_machines(turn: &mut Turn, only: Option<usize>) -> Done {
    let mut here = Here::underfoot(turn);
    let is_under = |lies| matches!(lies, Lies::UnderMachine(index) if only.is_none_or(|only| only == index));
    let mut finds = Vec::from_iter(here.left().filter(|(_, find)| is_under(find.lies)));
    finds.sort_by_key(|(_, find)| std::cmp::Reverse(find.item));
    let mut haul = Haul::default();
    finds.into_iter().for_each(|(at, _)| haul.take_find(turn, &mut here, at));
    if haul.is_empty() {
        say!(turn, "things.search.under_nothing");
        return Ok(());
    }
    haul.report(turn, "things.search.under")
}
