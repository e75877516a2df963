//! Reading a Clue: each sentence with an address in it says one thing, known by the words round the address.

use super::address::{At, Node};
use super::puzzles::{self, numbers, quoted};

/// Something that a Clue says to do, or a way to get there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lead {
    /// The next thing lies beyond this exit of this place.
    Beyond(At, &'static str),
    Stairwell(Node, u8),
    Elevator(Node),
    /// A place, and what to type there to read what was left.
    Paper(At, &'static str),
    /// A call number, and the page if it was given.
    Book(String, Option<u32>),
    /// A call number but for its last part, which is in another book.
    TornBook(String),
    Key(char, At),
    /// The landing that has one.
    ToolRoom(At),
    Cabinet(Node),
    /// The crawl to the Office.
    Overseer(Vec<String>),
    Electrical(Node),
    /// The pliers' stamp, and the key to make.
    Clamp(String, char),
    Toolbox(At),
    Warehouse(Node),
    Darkness(At),
    Settled(At),
}

impl Lead {
    /// The place that it sends a reader to, if that is a room.
    pub fn room(&self) -> Option<At> {
        match self {
            Self::Paper(room, _) | Self::Key(_, room) | Self::Toolbox(room) | Self::Settled(room) => {
                Some(room.clone())
            }
            Self::Book(call, _) | Self::TornBook(call) => At::read(call),
            _ => None,
        }
    }
}

pub fn sentences(paragraph: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, _) in paragraph.match_indices(' ').filter(|&(at, _)| paragraph[..at].ends_with(['.', '?', '!']))
    {
        sentences.push(&paragraph[start..at]);
        start = at + 1;
    }
    sentences.push(&paragraph[start..]);
    sentences
}

fn words(sentence: &str) -> impl Iterator<Item = &str> {
    sentence.split_whitespace().map(|word| word.trim_matches(|mark: char| !mark.is_alphanumeric()))
}

/// The first word after a `cue` that reads as a `T`: the 4 of "floor 4".
pub fn after<T: std::str::FromStr>(sentence: &str, cue: &str) -> Option<T> {
    let words: Vec<_> = words(sentence).collect();
    words.windows(2).filter(|pair| pair[0].eq_ignore_ascii_case(cue)).find_map(|pair| pair[1].parse().ok())
}

/// "3 landings down" is -3.
pub fn landings(sentence: &str) -> Option<i32> {
    words(sentence).collect::<Vec<_>>().windows(3).find_map(|phrase| match *phrase {
        [count, "landing" | "landings", "up"] => count.parse().ok(),
        [count, "landing" | "landings", "down"] => count.parse().ok().map(|count: i32| -count),
        _ => None,
    })
}

fn key_in(sentence: &str) -> Option<char> {
    after(sentence, "key").filter(|key: &char| !key.is_lowercase())
}

/// What one sentence says. A puzzle in `rest`, the text that comes after it, may finish it.
fn lead(sentence: &str, rest: &str) -> Option<Lead> {
    let lower = sentence.to_lowercase();
    let says = |cue| lower.contains(cue);
    if says("backwards") {
        let call: String = quoted(sentence)?.chars().rev().collect();
        return At::read(&call).map(|_| Lead::Book(call, None));
    }
    if says("pliers stamped") {
        return Some(Lead::Clamp(after(sentence, "stamped")?, key_in(sentence)?));
    }
    let (address, at) =
        words(sentence).filter(|word| word.contains(':')).find_map(|word| Some((word, At::read(word)?)))?;
    let node = || at.node().cloned();
    let landing = || Some(At::Spiral(Box::new(at.clone()), landings(sentence)?));
    Some(match () {
        () if says("tool room") => Lead::ToolRoom(landing()?),
        () if says("spiral") => Lead::Beyond(landing()?, "mirage"),
        () if says("mouth") => Lead::Beyond(at, "mouth"),
        () if says("cabinet") => Lead::Cabinet(node()?),
        () if says("stairwell") => Lead::Stairwell(node()?, after(sentence, "floor")?),
        () if says("elevator") => Lead::Elevator(node()?),
        () if says("study hall") || says("sticky note") => Lead::Paper(at, "read note"),
        () if says("electrical") => Lead::Electrical(node()?),
        () if says("blueprint room") => Lead::Paper(at, "read blueprint"),
        () if says("toolbox") => Lead::Toolbox(at),
        () if says("warehouse") => Lead::Warehouse(node()?),
        () if says("overseer") => Lead::Overseer(quoted(sentence)?.split(", ").map(str::to_owned).collect()),
        () if says("darkness") => Lead::Darkness(at),
        () if says("settled") => Lead::Settled(at),
        () => match (key_in(sentence), after(sentence, "page"), after::<u32>(sentence, "shelf")) {
            (Some(key), ..) => Lead::Key(key, at),
            (_, Some(page), _) if address.contains('/') => Lead::Book(address.to_owned(), Some(page)),
            (_, _, Some(shelf)) => match puzzles::solve(rest.trim_start()) {
                Some(book) => Lead::Book(format!("{address}/{shelf}.{book}"), None),
                None => Lead::TornBook(format!("{address}/{shelf}.")),
            },
            _ => return None,
        },
    })
}

/// All that a reply says to do, in order.
pub fn leads(text: &str) -> Vec<Lead> {
    let mut rest = text;
    let read = |sentence: &str| {
        rest = rest.split_once(sentence).map_or("", |(_, rest)| rest);
        lead(sentence, rest)
    };
    text.lines().flat_map(sentences).filter_map(read).collect()
}

/// The keypad's symbols, by name: "in this order: Moth, Key, Moth."
pub fn keypad_code(text: &str) -> Option<Vec<String>> {
    let (_, list) = text.split_once("in this order:")?;
    let names = list.split('.').next()?.split(',').filter_map(|symbol| words(symbol.trim()).last());
    Some(names.map(str::to_lowercase).collect())
}

/// One piece of the Heart's passcode: its place, how many places there are, and its number.
pub fn sign(text: &str) -> Option<(usize, usize, u32)> {
    text.lines().flat_map(sentences).find_map(|sentence| {
        let claim = sentence.to_lowercase().split_once("sign ")?.1.to_owned();
        let [place, of, ..] = numbers(&claim)[..] else { return None };
        Some((place as usize, of as usize, after(&claim, "number")?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sentence_with_an_address_is_one_lead() {
        let at = |address| At::read(address).unwrap();
        let clue = "We met at 9:30. Take key G from R2:B1:3:e3. From the spiral at R2:B1:4 go 2 landings down.\n\
            Go to R9:A:8:a2 and face shelf 7.\nBooks 3, 6 and 4 are dusted; you want the missing one.";
        let expected = [
            Lead::Key('G', at("R2:B1:3:e3")),
            Lead::Beyond(at("R2:B1:4:spiral:-2"), "mirage"),
            Lead::Book("R9:A:8:a2/7.5".to_owned(), None),
        ];
        assert_eq!(leads(clue), expected);
    }
}
