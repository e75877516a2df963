//! The pen that writes a page: words into sentences, and sentences into paragraphs, titles and verse.

mod prose;
mod sentence;
mod verse;

pub(super) use verse::Measure;

use super::language::{Case, Class, FORMS, Mark, Word, ornament};
use super::scatter::Scatter;
use super::{Book, Chapter, Format, Language, Part, Spelling};

/// One piece of a sentence, before it is spelt.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Word(Word, Case),
    /// Joins the words on either side.
    Tie(char),
    Mark(Mark),
    Number(u32),
    /// Stands for a word of so many letters that has been blacked out.
    Blot(usize),
}

/// No draw depends on the format, so every reader gets the same words.
pub(super) struct Pen<'a> {
    pub book: &'a Book,
    pub language: &'a Language,
    pub dice: Scatter,
    pub format: Format,
    /// The page being written, or 0.
    pub page: u16,
    pub chapter: Chapter,
    /// How far this page has gone wrong, from 0 to 100.
    pub grip: u32,
    /// The name that the index expects on this page, until it has been written.
    owed: Option<Word>,
    tokens: Vec<Token>,
}

impl<'a> Pen<'a> {
    /// A pen for something that several pages must agree on, such as a title.
    pub fn keyed(book: &'a Book, key: u64, spelling: Spelling) -> Self {
        Self {
            book,
            language: &book.language,
            dice: Scatter::new(key, book.language.id().0.into()),
            format: Format { spelling, columns: 0 },
            page: 0,
            chapter: Chapter { number: 0, pages: 0..=0 },
            grip: 0,
            owed: None,
            tokens: Vec::with_capacity(48),
        }
    }

    pub fn on_page(book: &'a Book, page: u16, format: Format) -> Self {
        let mut pen =
            Self { format, page, ..Self::keyed(book, book.seed.hash("page", page), format.spelling) };
        if book.outline.body.contains(&page) {
            let outline = &book.outline;
            pen.chapter = outline.chapter_at(page);
            pen.grip = book.grip(page);
            pen.owed = outline.name_at(page).and_then(|name| book.language.headword(name, outline.names()));
        }
        pen
    }

    /// A fresh pen that writes the same for this `purpose` and `index` on any page of the book.
    pub fn aside(&self, purpose: &str, index: u32) -> Self {
        Self::keyed(self.book, self.book.seed.hash(purpose, index), self.format.spelling)
    }

    /// A pen for one of a few things that the book keeps coming back to, the first of them most often.
    pub fn stock(&mut self, purpose: &str, few: u32) -> Self {
        let index = self.dice.skewed(few);
        self.aside(purpose, index)
    }

    /// One of the book's habits, in `0..bound`.
    pub fn habit(&self, which: Habit, bound: u32) -> u32 {
        Scatter::new(self.book.style, which as u64).below(bound)
    }

    pub fn opens_chapter(&self) -> bool {
        self.page == *self.chapter.pages.start()
    }

    pub fn closes_chapter(&self) -> bool {
        self.page == *self.chapter.pages.end()
    }

    /// How many pages of this chapter come before this one.
    pub fn leaf(&self) -> u32 {
        u32::from(self.page - self.chapter.pages.start())
    }

    /// How much of something fits: less where a chapter's heading takes the top of the page.
    pub fn room_for(&self, amount: u32) -> u32 {
        if self.opens_chapter() { amount * 2 / 3 } else { amount }
    }

    /// A content word. Ranks follow Zipf's law, and a book and a chapter each have words that they harp on.
    pub fn word(&mut self, class: Class, form: usize) -> Word {
        let rank = if class == Class::Noun && self.dice.percent(12) {
            let chapter = if self.dice.percent(50) { self.chapter.number } else { 0 };
            let topic = u64::from(chapter) << 8 | u64::from(self.dice.skewed(6));
            Scatter::new(!self.book.style, topic).range(20, 2000)
        } else {
            // Function words have the top of the curve, so content words join it some way down: further
            // down in a language that has no endings to spread their counts.
            let grammar = &self.language.grammar;
            let start = if grammar.suffixed.max(grammar.prefixed) < 60 { 12 } else { 4 };
            let octave = start << self.dice.below(if class == Class::Noun { 11 } else { 9 });
            octave + self.dice.below(octave) + 1 - start
        };
        self.language.word(class, rank, form % FORMS)
    }

    /// A noun as a dictionary would give it.
    pub fn noun(&mut self, case: Case) -> String {
        let rank = self.dice.range(8, 3000);
        self.spell(&self.language.word(Class::Noun, rank, 0), case)
    }

    /// One of the people who keep coming up in this book. Low numbers are its principals.
    pub fn person(&self, which: u32) -> Word {
        self.language.proper(self.book.style ^ u64::from(which))
    }

    /// A name that is met once.
    pub fn stranger(&mut self) -> String {
        let word = self.language.proper(self.dice.bits());
        self.spell(&word, Case::Capital)
    }

    /// The name that the index expects here, or any name if it expects none.
    pub fn subject(&mut self, case: Case) -> String {
        let word = self.owed.take().unwrap_or_else(|| self.language.proper(self.dice.bits()));
        self.spell(&word, case)
    }

    pub fn full_name(&mut self) -> String {
        let (given, family) = (self.language.proper(self.dice.below(60).into()), self.stranger());
        match self.dice.below(5) {
            0 => format!("{}. {family}", self.spell(&given.cut(1), Case::Capital)),
            1 => {
                let of = self.language.small(super::language::Small::Adposition, 0);
                format!("{} {} {family}", self.spell(&given, Case::Capital), self.spell(&of, Case::Lower))
            }
            _ => format!("{} {family}", self.spell(&given, Case::Capital)),
        }
    }

    /// One of the language's stock abbreviations, with its stop.
    pub fn abbreviation(&self, which: u32) -> String {
        let word = self.language.word(Class::Noun, 30 + which, 0);
        self.spell(&self.language.abbreviated(&word, 2 + which as usize % 2), Case::Lower) + "."
    }

    pub fn spell(&self, word: &Word, case: Case) -> String {
        self.language.spell(word, case, self.format.spelling)
    }

    pub fn mark(&self, mark: Mark) -> &'static str {
        self.language.mark(mark, self.format.spelling)
    }

    pub fn number(&self, number: u32) -> String {
        self.language.number(number, false, self.format.spelling)
    }

    pub fn ordinal(&self, number: u32) -> String {
        self.language.ordinal(number, self.format.spelling)
    }

    pub fn ornament(&self) -> Part {
        Part::Ornament(ornament(self.habit(Habit::Ornament, 1000), self.format.spelling))
    }

    /// One of two texts, by the spelling.
    pub fn either<T>(&self, native: T, ascii: T) -> T {
        if self.format.spelling == Spelling::Native { native } else { ascii }
    }

    /// Spells the waiting tokens onto `out`, the first in `case` at the least. Returns their length in letters.
    fn flush(&mut self, mut case: Case, out: &mut String) -> u32 {
        // Counted before any are lost, so that a page which goes wrong is not made up with more words.
        let letters =
            self.tokens.iter().map(|token| if let Token::Word(word, _) = token { word.len() + 1 } else { 1 });
        let letters = letters.sum::<usize>() as u32;
        if let Some(going) = self.book.going.filter(|_| self.grip > 0) {
            let mut tokens = std::mem::take(&mut self.tokens);
            tokens.iter_mut().for_each(|token| *token = going.wrong.spoil_word(self, *token));
            self.tokens = tokens;
        }
        let mut joined = out.is_empty() || out.ends_with(' ');
        for token in &self.tokens {
            let stands_apart = match token {
                Token::Word(word, _) if word.len() == 0 => continue,
                Token::Mark(mark) => *mark == Mark::Open,
                Token::Tie(_) => false,
                _ => true,
            };
            if stands_apart && !joined {
                out.push(' ');
            }
            joined = matches!(token, Token::Tie(_) | Token::Mark(Mark::Open));

            match *token {
                Token::Word(word, own) => {
                    let here = if case == Case::Lower { own } else { case };
                    self.language.write(&word, here, self.format.spelling, out);

                    case = if case == Case::Upper { case } else { Case::Lower };
                }
                Token::Tie(tie) => out.push(tie),
                Token::Mark(mark) => out.push_str(self.mark(mark)),
                Token::Number(number) => out.push_str(&self.number(number)),
                Token::Blot(len) => out.extend(std::iter::repeat_n(self.either('█', '#'), len)),
            }
        }
        self.tokens.clear();
        letters
    }

    fn flushed(&mut self, case: Case) -> String {
        let mut out = String::with_capacity(self.tokens.len() * 12);
        self.flush(case, &mut out);
        out
    }
}

/// The things that a book does the same way throughout.
#[derive(Clone, Copy)]
pub(super) enum Habit {
    Ornament,
    Catchwords,
    Headpieces,
    Palette,
    Motif,
    Epoch,
    Form,
    Size,
}
