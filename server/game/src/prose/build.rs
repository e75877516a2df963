//! The build of a paragraph: for each position in it, the slots that may fill it and how often each does.

/// One position, written as `interior*2|frame*3`, where `-` stands for nothing.
pub(super) struct Position {
    /// Each slot, if it is one, and its weight.
    choices: Vec<(Option<usize>, u8)>,
}

impl Position {
    /// Reads one. `find` gives a slot's index from its name.
    pub fn parse(text: &str, find: impl Fn(&str) -> Option<usize>) -> Result<Self, String> {
        let choice = |choice: &str| {
            let (name, weight) = choice.split_once('*').unwrap_or((choice, "1"));
            let weight = weight.parse().ok().filter(|&weight| weight > 0);
            let slot = (name != "-").then(|| find(name).ok_or(format!("no slot is called `{name}`")));
            Ok((slot.transpose()?, weight.ok_or(format!("the weight in `{choice}` is not from 1 to 255"))?))
        };
        Ok(Self { choices: text.split('|').map(choice).collect::<Result<_, String>>()? })
    }

    /// The slot that `point` / 2^64 falls in and how far through it, and then the others, in case that has
    /// nothing to suit. It is empty if the point falls on `-`.
    ///
    /// The slots lie end to end as one deck, so that evenly spread points are evenly spread within each.
    pub fn at(&self, point: u64) -> impl Iterator<Item = (usize, u64)> + use<'_> {
        let span = |weight: u8| u128::from(weight) << 64;
        let total: u32 = self.choices.iter().map(|&(_, weight)| u32::from(weight)).sum();
        let (mut index, mut rest) = (0, u128::from(point) * u128::from(total));
        while let Some(beyond) = rest.checked_sub(span(self.choices[index].1)) {
            (index, rest) = (index + 1, beyond);
        }
        let (chosen, weight) = self.choices[index];
        let start = (rest / u128::from(weight)) as u64;
        let in_turn = self.choices[index..].iter().chain(&self.choices[..index]);
        in_turn.filter_map(move |&(slot, _)| chosen.and(slot)).map(move |slot| (slot, start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_falls_in_a_slot_by_weight_and_keeps_its_place_within_it() {
        let position = Position::parse("0|1*2|-", |name| name.parse().ok()).unwrap();
        let eighths = |eighths: u64| Vec::from_iter(position.at(eighths << 61));
        assert_eq!(eighths(1), [(0, 1 << 63), (1, 1 << 63)]);
        assert_eq!(eighths(3), [(1, 1 << 62), (0, 1 << 62)]);
        assert_eq!(eighths(7), []);
    }
}
