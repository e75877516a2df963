//! One written form of a message: text with `{slots}`, `` `commands` `` and `*emphasis*`.

use std::borrow::Cow;

use endpaper_protocol::text::{Line, Role, Span};

use super::{Slots, capitalised, plain};

#[derive(Debug)]
enum Piece {
    Text(Cow<'static, str>),
    Slot(String),
}

/// Parsed text, ready to be filled.
#[derive(Debug)]
pub(crate) struct Template(Vec<(Role, Vec<Piece>)>);

impl Template {
    /// Reads markup. A single line break is a space, an empty line parts paragraphs, and a line that starts
    /// with `|` is kept as a line of its own.
    pub fn parse(source: &str) -> Result<Self, &'static str> {
        let text = unfolded(source);
        let mut runs = Vec::new();
        let mut rest = text.as_str();
        while let Some(start) = rest.find(['`', '*']) {
            let mark = &rest[start..=start];
            let (inside, after) = rest[start + 1..].split_once(mark).ok_or("a ` or * is never closed")?;
            runs.push((Role::Plain, pieces(&rest[..start])?));
            runs.push((if mark == "`" { Role::Command } else { Role::Emphasis }, pieces(inside)?));
            rest = after;
        }
        runs.push((Role::Plain, pieces(rest)?));
        Ok(Self(runs))
    }

    /// The same, never to be freed, so that filling it need not copy its words.
    pub fn for_good(mut self) -> Self {
        for piece in self.0.iter_mut().flat_map(|(_, pieces)| pieces) {
            if let Piece::Text(text) = piece {
                *text = Cow::Borrowed(std::mem::take(text).into_owned().leak());
            }
        }
        self
    }

    /// The text with its slots filled. `{Name}` is `{name}` with a capital.
    pub fn fill(&self, slots: &Slots) -> Line {
        // One more is left for the full stop or the space that a caller often adds.
        let mut line = Line::with_capacity(self.0.iter().map(|(_, pieces)| pieces.len()).sum::<usize>() + 1);
        for (role, pieces) in &self.0 {
            let start = line.len();
            for piece in pieces {
                match piece {
                    Piece::Text(text) => line.push(Span::plain(text.clone())),
                    Piece::Slot(name) => fill_slot(name, slots, &mut line),
                }
            }
            if *role != Role::Plain {
                let text = match &mut line[start..] {
                    [only] => std::mem::take(&mut only.text),
                    several => plain(several).into(),
                };
                line.truncate(start);
                // A word in capitals stands for something the player must supply, so it cannot be tapped.
                let is_pattern = text
                    .split(' ')
                    .any(|word| word.len() > 2 && word.bytes().all(|b| b.is_ascii_uppercase()));
                let command = (*role == Role::Command && !is_pattern).then(|| text.clone());
                line.push(Span { command, ..Span::new(*role, text) });
            }
        }
        line
    }

    /// Its own words, with the slots left out.
    #[cfg(test)]
    pub fn unfilled(&self) -> Line {
        let pieces = self.0.iter().flat_map(|(_, pieces)| pieces);
        pieces
            .filter_map(
                |piece| if let Piece::Text(text) = piece { Some(Span::plain(text.clone())) } else { None },
            )
            .collect()
    }
}

fn fill_slot(name: &str, slots: &Slots, line: &mut Line) {
    let start = line.len();
    match slots.iter().find(|(slot, _)| slot.eq_ignore_ascii_case(name)) {
        Some((_, value)) => value.append_to(line),
        None => debug_assert!(false, "nothing was given for {{{name}}} after {:?}", plain(line)),
    }
    if name.starts_with(char::is_uppercase)
        && let Some(first) = line.get_mut(start)
    {
        first.text = capitalised(&first.text).into();
    }
}

fn unfolded(source: &str) -> String {
    if !source.contains('\n') {
        return source.to_owned();
    }
    let mut text = String::with_capacity(source.len());
    for line in source.trim().lines().map(str::trim) {
        let within_line = !text.is_empty() && !text.ends_with('\n');
        match line.strip_prefix('|') {
            _ if line.is_empty() => text.push_str(if within_line { "\n\n" } else { "" }),
            Some(kept) => text.extend([if within_line { "\n" } else { "" }, kept]),
            None => text.extend([if within_line { " " } else { "" }, line]),
        }
    }
    text
}

fn pieces(mut text: &str) -> Result<Vec<Piece>, &'static str> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (before, after) =
            text.split_once('{').map_or((text, None), |(before, after)| (before, Some(after)));
        if !before.is_empty() {
            pieces.push(Piece::Text(before.to_owned().into()));
        }
        let Some(after) = after else { break };
        let (name, rest) = after.split_once('}').ok_or("a { is never closed")?;
        pieces.push(Piece::Slot(name.to_owned()));
        text = rest;
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_filled_and_their_markup_is_inert() {
        let line =
            Template::parse("{Thing} is shut. Try `open {thing}`.").unwrap().fill(&[("thing", &"a *{box}")]);
        assert_eq!(plain(&line), "A *{box} is shut. Try open a *{box}.");
        assert_eq!(line[2].command.as_deref(), Some("open a *{box}"));
    }

    #[test]
    fn lines_fold_unless_they_are_kept() {
        let line = Template::parse("one\n  two\n\nthree\n|four\n| five\n").unwrap().fill(&[]);
        assert_eq!(plain(&line), "one two\n\nthree\nfour\n five");
    }

    #[test]
    fn unclosed_markup_is_a_fault() {
        assert!(["a `b", "a *b", "a {b"].iter().all(|source| Template::parse(source).is_err()));
    }
}
