//! Writes out the puzzles that hide the number of a book.

use endpaper_protocol::text::{Line, Span};
use endpaper_world::CallNumber;
use endpaper_world::thread::Puzzle;

use super::wording::{Writer, form, write_out};
use crate::messages::{joined, number_in_words, plain};

fn listed(numbers: &[u16]) -> Line {
    joined(numbers.iter().map(|number| Span::plain(number.to_string())), "and")
}

pub(super) fn write(writer: &mut Writer, call: &CallNumber, puzzle: &Puzzle) {
    let key = &format!("puzzles.{}", puzzle.name());
    let spelt = number_in_words(call.book.into());
    match puzzle {
        Puzzle::Torn(_) => write_out!(writer, key),
        Puzzle::Backwards => {
            write_out!(writer, key, reversed = String::from_iter(call.to_string().chars().rev()))
        }
        Puzzle::Shifted => {
            write_out!(
                writer,
                key,
                word = String::from_iter(
                    spelt.bytes().map(|letter| char::from(letter + 1).to_ascii_uppercase())
                )
            );
        }
        Puzzle::Change(sums) => write_out!(writer, key, paid = sums[0], prices = listed(&sums[1..])),
        Puzzle::Missing(numbers)
        | Puzzle::Twice(numbers)
        | Puzzle::Run(numbers)
        | Puzzle::Middle(numbers) => {
            write_out!(writer, key, numbers = listed(numbers));
        }
        Puzzle::Clock(now, later) => write_out!(writer, key, now = now, later = later),
        Puzzle::Count => {
            let word = plain(&form!(writer, "puzzles.count.word"));
            let mut lines =
                Vec::from_iter((0..call.book).map(|_| form!(writer, &format!("puzzles.count.{word}"))));
            // Lines without the word, so that counting sentences will not do.
            for at in [1, lines.len()] {
                lines.insert(at, form!(writer, "puzzles.count.without"));
            }
            let text = lines.join(&Span::plain(" "));
            write_out!(writer, "puzzles.count.ask", word = word, text = text);
        }
        Puzzle::Acrostic => {
            write_out!(writer, "puzzles.acrostic.ask");
            let start = writer.next_variety();
            let line = |(at, letter): (usize, char)| {
                let earlier = spelt[..at].matches(letter).count() as u64;
                crate::messages::fill(&format!("puzzles.acrostic.{letter}"), start + earlier, &[])
            };
            writer.paragraph(Vec::from_iter(spelt.char_indices().map(line)).join(&Span::plain(" ")));
        }
    }
}
