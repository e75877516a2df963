//! Several steps typed as one command: "north, up, up, office", or "down 5".

use crate::messages::{number_in_words, refuse, say};
use crate::turn::{Done, Turn};
use crate::walking::{is_direction, is_exit_word};

/// The steps in one route.
const MOST_STEPS: usize = 60;

fn count(word: &str) -> Option<usize> {
    let in_words = || (1..=20).find(|&number| number_in_words(number as u64) == word);
    word.parse().ok().or_else(in_words).or((word == "twice").then_some(2)).filter(|&count| count > 0)
}

/// One part of a route, as a way and how many times to take it.
fn leg(part: &str) -> Option<(&str, usize)> {
    let is_unit = |word: &&str| {
        matches!(word.trim_end_matches('s'), "landing" | "time" | "step" | "flight" | "room" | "floor")
    };
    let words = Vec::from_iter(part.split(' ').filter(|word| !is_unit(word)));
    let counted = match words[..] {
        [way, times] | [times, way] if is_direction(way) => count(times).map(|times| (way, times)),
        _ => None,
    };
    counted.or_else(|| is_exit_word(part.split(' ').next()?).then_some((part, 1)))
}

/// The legs of the route that `text` is, if it is one.
pub(super) fn legs(text: &str) -> Option<Vec<(&str, usize)>> {
    let (first, rest) = text.split_once(' ')?;
    let text = if matches!(first, "go" | "walk" | "climb" | "crawl") { rest } else { text };
    // Two bare directions may be one, as "north east" is.
    if text.split(' ').count() > 2 && text.split(' ').all(is_direction) {
        return Some(text.split(' ').map(|way| (way, 1)).collect());
    }
    let parts = text.split(',').flat_map(|part| part.split(" and ")).map(str::trim);
    let legs: Vec<_> = parts.filter(|part| !part.is_empty()).map(leg).collect::<Option<_>>()?;
    (legs.len() > 1 || legs.first().is_some_and(|&(way, _)| way != text)).then_some(legs)
}

/// Steps as they would be typed, with a run of one direction counted.
fn shortened(steps: &[&str]) -> String {
    let runs = steps.chunk_by(|way, next| way == next && is_direction(way));
    let leg =
        |run: &[&str]| if run.len() == 1 { run[0].to_owned() } else { format!("{} {}", run[0], run.len()) };
    Vec::from_iter(runs.map(leg)).join(", ")
}

/// Takes each step in turn, until one is refused or something happens.
pub(super) fn walk(turn: &mut Turn, legs: &[(&str, usize)]) -> Done {
    if legs.iter().fold(0, |sum: usize, (_, times)| sum.saturating_add(*times)) > MOST_STEPS {
        return refuse!(turn, "parser.long_route", most = MOST_STEPS);
    }
    let steps = Vec::from_iter(legs.iter().flat_map(|&(way, times)| std::iter::repeat_n(way, times)));
    for (index, way) in steps.iter().enumerate() {
        turn.gap();
        let (done, left) = (super::go(turn, way, way), &steps[index + 1..]);
        if done.is_err() || !left.is_empty() && super::must_stop(turn) {
            if !left.is_empty() {
                say!(turn, "parser.dropped", rest = shortened(left));
            }
            return done;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_of_a_route_can_be_typed_again() {
        assert_eq!(shortened(&["up", "up", "up", "door", "door", "n"]), "up 3, door, door, n");
    }

    #[test]
    fn a_route_is_told_from_a_single_step() {
        assert_eq!(legs("north , up 2 , and office"), Some(vec![("north", 1), ("up", 2), ("office", 1)]));
        assert_eq!(legs("n n e"), Some(vec![("n", 1), ("n", 1), ("e", 1)]));
        for text in ["down 5", "go down five landings", "5 landings down", "climb down 5 times"] {
            assert_eq!(legs(text), Some(vec![("down", 5)]), "{text}");
        }
        for text in
            ["north east", "floor 3", "bathroom 2", "go 3", "go north", "up the stairs", "take key , dime"]
        {
            assert_eq!(legs(text), None, "{text}");
        }
    }
}
