//! The shortest way through places that the player has already stood in.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use endpaper_world::{Address, Exit, Place};

use crate::turn::Turn;
use crate::walking::{destination, has_seen, is_open};

/// Places looked at in one search, so that no player's history can make `go` slow for everyone else.
const MOST_EXAMINED: usize = 3_000;

/// The exits that lead to the nearest known place that `is_goal`. `toward` steers the search, if it is known.
pub(super) fn known_way(
    turn: &Turn,
    toward: Option<Address>,
    is_goal: impl Fn(&Place) -> bool,
) -> Option<Vec<Exit>> {
    known_way_from(turn, turn.here(), toward, is_goal)
}

/// The same, from somewhere else.
pub(super) fn known_way_from(
    turn: &Turn,
    start: Address,
    toward: Option<Address>,
    is_goal: impl Fn(&Place) -> bool,
) -> Option<Vec<Exit>> {
    // Each place reached, with the exit taken to it and the index of the place that exit is in.
    let mut reached: Vec<(Address, Option<(usize, Exit)>)> = vec![(start, None)];
    let mut settled = HashSet::new();
    let mut frontier = BinaryHeap::from([Reverse((0, 0, 0))]);
    while let Some(Reverse((_, index, steps))) = frontier.pop() {
        let address = reached[index].0;
        if !settled.insert(address) {
            continue;
        }
        let place = turn.world.place(&address).ok()?;
        if is_goal(&place) {
            let back =
                std::iter::successors(reached[index].1.as_ref(), |(from, _)| reached[*from].1.as_ref());
            let mut way: Vec<_> = back.map(|(_, exit)| exit.clone()).collect();
            way.reverse();
            return Some(way);
        }
        if settled.len() >= MOST_EXAMINED {
            break;
        }
        for exit in place.exits {
            let to = destination(turn, &exit);
            if has_seen(turn, &to) && is_open(turn, &exit) && !settled.contains(&to) {
                let guess = toward.map_or(0, |goal| estimate(&to, &goal));
                frontier.push(Reverse((steps + 1 + guess, reached.len(), steps + 1)));
                reached.push((to, Some((index, exit))));
            }
        }
    }
    // Someone who knows a great deal can outrun the search, but not the ordinary way.
    turn.world
        .route(&start, &toward?)
        .filter(|way| way.iter().all(|exit| has_seen(turn, &exit.to) && is_open(turn, exit)))
}

/// Roughly how many steps part two places, going by how much of their addresses differs.
fn estimate(from: &Address, goal: &Address) -> u32 {
    const A_STAR: u32 = 6;
    const A_SECTION: u32 = 3;
    let lines =
        |address: &Address| address.corridor().map_or(Vec::new(), |corridor| corridor.path.lines().to_vec());
    let (own, wanted) = (lines(from), lines(goal));
    let level = |address: &Address| address.floor().map_or(0, |floor| u32::from(floor.number));
    let same_building = from.building() == goal.building();
    let shared = own.iter().zip(&wanted).take_while(|(own, wanted)| same_building && own == wanted).count();
    let stars = (own.len() + wanted.len() - 2 * shared) as u32 * A_STAR;
    let floors =
        if same_building { level(from).abs_diff(level(goal)) } else { level(from) + level(goal) + 1 };
    let in_another_section = from.room().is_some() && from.node() != goal.node();
    stars + floors + u32::from(in_another_section) * A_SECTION
}
