//! Paragraphs, speech, footnotes, and sentences that run over from one page to the next.

use super::{Habit, Pen, Token};
use crate::books::language::{Case, Class, Mark};
use crate::books::{Face, Page, Part};

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

impl Pen<'_> {
    /// Whole sentences, to about so many letters.
    pub fn prose(&mut self, letters: u32) -> String {
        let mut out = String::with_capacity(letters as usize * 3 + 200);
        let mut written = 0;
        while written == 0 || written + 25 < letters {
            if letters - written < 90 {
                self.clauses(1 + (letters - written) / 55);
                self.tokens.push(Token::Mark(Mark::Stop));
            } else {
                self.sentence();
            }
            written += self.flush(Case::Capital, &mut out);
        }
        out
    }

    /// A line of talk, with no quotation marks.
    pub fn utterance(&mut self) -> String {
        self.talk();
        self.flushed(Case::Capital)
    }

    /// Something said, in quotation marks, and often who said it.
    pub fn speech(&mut self, speaker: u32) -> String {
        self.tokens.push(Token::Mark(Mark::Open));
        self.talk();
        let attributed = self.dice.percent(55);
        if let Some(Token::Mark(stop @ Mark::Stop)) = self.tokens.last_mut().filter(|_| attributed) {
            *stop = Mark::Comma;
        }
        self.tokens.push(Token::Mark(Mark::Close));
        if attributed {
            let said = self.language.word(Class::Verb, 1 + self.dice.skewed(3), 1);
            self.plain(said);
            self.tokens.extend([Token::Word(self.person(speaker), Case::Capital), Token::Mark(Mark::Stop)]);
        }
        self.flushed(Case::Capital)
    }

    fn talk(&mut self) {
        if self.dice.percent(18) {
            let word = self.word(Class::Adjective, 0);
            self.plain(word);
        } else {
            let clauses = self.dice.pick(&[1, 1, 1, 2]);
            self.clauses(clauses);
        }
        let stop = self.dice.pick(&[Mark::Stop, Mark::Stop, Mark::Stop, Mark::Question, Mark::Exclamation]);
        self.tokens.push(Token::Mark(stop));
    }

    /// The mark of footnote `number`.
    pub fn note_mark(&self, number: usize) -> String {
        let digits = number.to_string();
        let raised = digits.bytes().map(|digit| RAISED_DIGITS[usize::from(digit - b'0')]).collect();
        self.either(raised, format!("[{digits}]"))
    }

    /// Adds a footnote to the page, and gives the mark that calls it. A page with English on it has none.
    pub fn footnote(&mut self, page: &mut Page) -> String {
        if self.book.holds_english(self.page) {
            return String::new();
        }
        let mark = self.note_mark(page.notes.len() + 1);
        let note = if self.dice.percent(55) {
            // The same few authorities are cited all through a book.
            let mut source = self.stock("authority", 12);
            let cited = self.dice.range(3, 480);
            format!(
                "{}, {}, {} {}.",
                source.full_name(),
                source.title(),
                self.abbreviation(0),
                self.number(cited)
            )
        } else {
            let letters = self.dice.range(30, 100);
            self.prose(letters)
        };
        page.notes.push(format!("{mark} {note}"));
        mark
    }

    /// Opens the page with the end of the sentence that the page before left unfinished.
    pub fn carry_on(&mut self, page: &mut Page, letters: u32) {
        if self.opens_chapter() {
            let first = self.phrase(Case::Upper);
            let rest = self.remark(Case::Lower) + self.mark(Mark::Stop) + " " + &self.prose(letters);
            page.set((0, 0), [Face::Rubric.of(first + " "), Face::Roman.of(rest)]);
        } else {
            self.tokens = self.seam(self.page - 1).1;
            let text = self.flushed(Case::Lower) + " " + &self.prose(letters);
            page.set((0, 0), [Face::Roman.of(text)]);
        }
    }

    /// Ends the page's last paragraph in the middle of a sentence, unless the chapter ends here.
    pub fn break_off(&mut self, page: &mut Page, letters: u32) {
        let mut text = self.prose(letters);
        if !self.closes_chapter() {
            let (here, overleaf) = self.seam(self.page);
            self.tokens = here;
            self.flush(Case::Capital, &mut text);
            if let (Some(Token::Word(word, case)), 0) = (overleaf.first(), self.habit(Habit::Catchwords, 3)) {
                page.catchword = Some(self.spell(word, *case));
            }
        }
        page.set((3, 0), [Face::Roman.of(text)]);
        if self.closes_chapter() {
            page.parts.extend([Part::Gap, self.ornament()]);
        }
    }

    /// The sentence that spans the turn after `page`, in its two halves. Both pages can make it alone.
    fn seam(&self, page: u16) -> (Vec<Token>, Vec<Token>) {
        let mut pen = self.aside("seam", page.into());
        pen.clauses(2);
        pen.tokens.push(Token::Mark(Mark::Stop));
        let between_words =
            |&at: &usize| matches!(pen.tokens[at - 1..=at], [Token::Word(..), Token::Word(..)]);
        let middle = pen.tokens.len() / 2;
        let turn = (middle..pen.tokens.len()).chain(1..middle).find(between_words).unwrap_or(0);
        let overleaf = pen.tokens.split_off(turn);
        (pen.tokens, overleaf)
    }
}
