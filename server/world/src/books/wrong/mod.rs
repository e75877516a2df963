//! Books that go wrong. Each begins soundly, and is further gone on every page.

mod shapes;

use super::language::{Case, Class, Mark};
use super::pen::{Pen, Token};
use super::scatter::Scatter;
use super::{Face, Genre, Motif, Page, Part};
use crate::chance::Seed;

/// One in so many of the books that could go wrong do.
const ODDS: u32 = 12;

/// A way of going wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrong {
    /// One word takes the place of the others.
    Refrain,
    /// One sentence takes the place of the others.
    Stammer,
    /// The alphabet loses its letters, one by one.
    Forgetting,
    /// Words give way to the number of pages that are left.
    Countdown,
    /// Words are blacked out.
    Censor,
    /// Footnotes cite footnotes, and climb the page.
    Footnotes,
    /// A plan shows the room that the book is in.
    Plan,
    /// Words go missing, and leave their places empty.
    Fading,
    /// The text narrows to a shaft.
    Shaft,
    /// A doorway opens in the text.
    Hole,
    /// The text breaks into a stair.
    Stair,
    /// Words come loose and heap up at the foot of the page.
    Falling,
    /// Someone stands in every plate, and comes nearer.
    Visitor,
}

/// How and from where one book goes wrong.
#[derive(Clone, Copy)]
pub(super) struct Going {
    pub wrong: Wrong,
    onset: u16,
}

impl Going {
    pub fn draw(seed: &Seed, genre: Genre, pages: u16) -> Option<Self> {
        use Wrong::*;
        let ways: &[Wrong] = match genre {
            Genre::Novel | Genre::Treatise | Genre::Letters | Genre::Scripture => &[
                Refrain, Stammer, Forgetting, Countdown, Censor, Footnotes, Plan, Fading, Shaft, Hole, Stair,
                Falling,
            ],
            Genre::Chronicle | Genre::Play => &[Refrain, Stammer, Countdown, Censor, Plan],
            Genre::Verse | Genre::Dictionary => &[Refrain, Forgetting],
            Genre::Album | Genre::Herbal => &[Visitor],
            _ => return None,
        };
        let mut dice = Scatter::new(seed.hash("going wrong", ()), 0);
        let odds = if ways.len() == 1 { ODDS * 3 } else { ODDS };
        (dice.below(odds) == 0).then(|| Self {
            wrong: dice.pick(ways),
            onset: (u32::from(pages) * dice.range(10, 35) / 100) as u16,
        })
    }

    /// From 0 at the onset to 100 on the last page before `end`.
    pub fn grip(self, page: u16, end: u16) -> u32 {
        u32::from(page.saturating_sub(self.onset)) * 100 / u32::from(end - 1 - self.onset)
    }
}

impl Wrong {
    /// What becomes of one word.
    pub(super) fn spoil_word(self, pen: &mut Pen, token: Token) -> Token {
        let Token::Word(word, case) = token else { return token };
        let (style, grip) = (pen.book.style, pen.grip);
        match self {
            Self::Refrain if pen.dice.percent(grip) => {
                Token::Word(pen.language.word(Class::Noun, 9 + (style % 90) as u32, 0), case)
            }
            Self::Countdown if pen.dice.percent(grip) => {
                Token::Number((pen.book.outline.body.end - 1 - pen.page).into())
            }
            Self::Censor if pen.dice.percent(grip * 97 / 100) => Token::Blot(word.len()),
            Self::Forgetting => {
                // The first letter of the commonest word is the last to go.
                let last = pen.language.small(super::language::Small::Article, 0).letters()[0];
                let kept = |letter: u8| letter == last || !Scatter::new(style, letter.into()).percent(grip);
                Token::Word(pen.language.thinned(&word, kept), case)
            }
            _ => token,
        }
    }

    /// Sets a page that has gone wrong in this way.
    pub(super) fn set(self, pen: &mut Pen, page: &mut Page) {
        let shape = match self {
            Self::Shaft => Some(Motif::Shaft),
            Self::Hole => Some(Motif::Hole),
            Self::Stair => Some(Motif::Stair),
            Self::Fading => Some(Motif::Fading),
            Self::Falling => Some(Motif::Falling),
            _ => None,
        };
        match shape {
            Some(motif) => shapes::set(motif, pen, page),
            None => pen.book.genre.set(pen, page),
        }
        match self {
            Self::Footnotes => footnotes(pen, page),
            Self::Plan if pen.dice.percent(pen.grip + 10) => {
                page.parts.retain(|part| matches!(part, Part::Text(_)));
                let foot = page.parts.pop();
                page.parts.truncate(1);
                page.notes.clear();
                page.gap();
                page.add(Part::Drawing(pen.book.room.draw(pen)));
                page.heading(Face::Italic, pen.aside("plan", 0).title());
                page.parts.extend(foot);
            }

            _ => {}
        }
    }
}

/// Each note calls the next, and the last calls the first. The text gives up its room to them.
fn footnotes(pen: &mut Pen, page: &mut Page) {
    let count = 1 + pen.grip as usize * 15 / 100;
    page.parts.retain(|part| matches!(part, Part::Text(_)));
    page.parts.truncate(page.parts.len() * (100 - pen.grip as usize) / 100);
    page.set((3, 0), [Face::Roman.of(pen.phrase(Case::Capital) + &pen.note_mark(1))]);
    page.catchword = None;
    let notes = (1..=count).map(|note| {
        let text = match pen.dice.percent(pen.grip * 2 / 3) {
            true => pen.abbreviation(5),
            false => pen.remark(Case::Capital) + pen.mark(Mark::Stop),
        };
        format!("{} {text}{}", pen.note_mark(note), pen.note_mark(note % count + 1))
    });
    page.notes = notes.collect();
}
