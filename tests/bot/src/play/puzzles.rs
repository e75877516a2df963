//! The small puzzles whose answer is the number of a book.

use super::clues::sentences;

const NUMBER_NAMES: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty";

/// Every run of digits.
pub fn numbers(text: &str) -> Vec<u32> {
    text.split(|mark: char| !mark.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// What is inside the first pair of double quotes, straight or curled.
pub fn quoted(text: &str) -> Option<&str> {
    text.split(['"', '\u{201c}', '\u{201d}']).nth(1)
}

/// The number whose name is in `letters`. Where sixteen is, so is six, and the longer is meant.
fn spelt_in(letters: &str) -> Option<u32> {
    let letters = letters.to_lowercase();
    NUMBER_NAMES
        .split(' ')
        .zip(1..)
        .filter(|(name, _)| letters.contains(name))
        .map(|(_, number)| number)
        .max()
}

/// The answer to the puzzle that `text` begins with, unless it takes a second book.
pub fn solve(text: &str) -> Option<u32> {
    let puzzle = text.lines().next()?.to_lowercase().replace('\u{2019}', "'");
    let given = numbers(&puzzle);
    let mut sorted = given.clone();
    sorted.sort_unstable();
    let says = |cue| puzzle.contains(cue);
    match () {
        () if says("how many times") => {
            let word = quoted(&puzzle)?;
            Some(puzzle.split(|mark: char| !mark.is_alphabetic()).filter(|&it| it == word).count() as u32 - 1)
        }
        () if says("change") => given.first()?.checked_sub(given[1..].iter().sum()),
        () if says("first letter") => {
            let initials = text.lines().take(2).flat_map(sentences).filter_map(|it| it.chars().next());
            spelt_in(&initials.collect::<String>())
        }
        () if says("missing") => sorted.windows(2).find(|pair| pair[1] > pair[0] + 1).map(|pair| pair[0] + 1),
        () if says("twice") => sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]),
        () if says("comes next") => {
            given.last_chunk().and_then(|[before, last]| (2 * last).checked_sub(*before))
        }
        () if says("alphabet") => {
            let back = |letter: u8| char::from(if letter == b'a' { b'z' } else { letter - 1 });
            spelt_in(&quoted(&puzzle)?.bytes().map(back).collect::<String>())
        }
        () if says("o'clock") => Some((given.iter().sum::<u32>() + 11) % 12 + 1),
        () if says("middle") => sorted.get(sorted.len() / 2).copied(),
        () => None,
    }
}

#[cfg(test)]
mod tests {
    use super::solve;

    #[test]
    fn each_kind_is_solved() {
        for (puzzle, answer) in [
            ("Count how many times \"door\" comes. A door. Doors. The Door.", Some(2)),
            ("The change from 100, after 60 and 33.", Some(7)),
            ("Take the first letter of each.\nTea. Walls! Oh.", Some(2)),
            ("Of 9, 6 and 8, the missing one.", Some(7)),
            ("Of 4, 9, 4, the one I took twice.", Some(4)),
            ("What comes next after 14, 11, 8?", Some(5)),
            ("Move \"tjy\" back in the alphabet.", Some(6)),
            ("It is 9 o'clock, and I sleep 15 hours.", Some(12)),
            ("The middle of 8, 3 and 5.", Some(5)),
            ("The rest is torn off.", None),
        ] {
            assert_eq!(solve(puzzle), answer, "{puzzle}");
        }
    }
}
