//! Phrases, clauses and sentences, by the language's grammar.

use super::{Pen, Token};
use crate::books::Wrong;
use crate::books::language::{Case, Class, FORMS, Mark, Role, Small, Word};

impl Pen<'_> {
    /// A short title, with no stop.
    pub fn title(&mut self) -> String {
        self.title_in(Case::Capital)
    }

    pub fn title_in(&mut self, case: Case) -> String {
        let form = self.dice.below(6);
        if form == 0 {
            self.small(Small::Adposition);
        }
        let rare = |pen: &mut Self, class, form| {
            let rank = pen.dice.range(30, 4000);
            pen.tokens.push(Token::Word(pen.language.word(class, rank, form), Case::Capital));
        };
        if form == 1 {
            self.small(Small::Article);
        }
        rare(self, Class::Noun, 0);
        match form {
            2 => self.small(Small::Conjunction),
            3 | 4 => self.small(Small::Adposition),
            _ => {}
        }
        match form {
            0 | 2 | 3 => rare(self, Class::Noun, 3),
            4 => self.tokens.push(Token::Word(self.person(0), Case::Capital)),
            _ => rare(self, Class::Adjective, 1),
        }
        self.flushed(case)
    }

    /// A noun and whatever goes with it.
    pub fn phrase(&mut self, case: Case) -> String {
        self.described_noun(1, 70);
        self.flushed(case)
    }

    /// One clause, with no stop.
    pub fn remark(&mut self, case: Case) -> String {
        self.clause();
        self.flushed(case)
    }

    /// Adds the tokens of a sentence of so many clauses, without its stop.
    pub(super) fn clauses(&mut self, count: u32) {
        for clause in 0..count {
            if clause > 0 {
                match self.dice.below(10) {
                    0 => self.tokens.push(Token::Mark(Mark::Pause)),
                    1..7 => self.tokens.push(Token::Mark(Mark::Comma)),
                    _ => {}
                }
            }
            if self.dice.percent(if clause > 0 { 60 } else { 8 }) {
                self.small(Small::Conjunction);
            }
            self.clause();
        }
    }

    pub(super) fn sentence(&mut self) {
        let clauses = self.dice.pick(&[1, 1, 1, 2, 2, 2, 3, 4]);
        self.clauses(clauses);
        let stop = if self.dice.percent(4) { Mark::Question } else { Mark::Stop };
        self.tokens.push(Token::Mark(stop));
    }

    pub(super) fn clause(&mut self) {
        if self.grip > 0 && self.book.wrong() == Some(Wrong::Stammer) && self.dice.percent(self.grip) {
            let mut stuck = self.aside("stammer", 0);
            stuck.clause();
            return self.tokens.append(&mut stuck.tokens);
        }
        for role in self.language.grammar.order {
            match role {
                Role::Subject => self.noun_phrase(0, 26),
                Role::Verb => {
                    if self.dice.percent(22) {
                        self.small(Small::Particle);
                    }
                    let form = self.dice.skewed(FORMS as u32) as usize;
                    self.content(Class::Verb, form);
                }
                Role::Object => {
                    if self.dice.percent(62) {
                        self.noun_phrase(2, 10);
                    }
                    if self.dice.percent(42) {
                        self.adjunct();
                    }
                }
            }
        }
    }

    fn adjunct(&mut self) {
        let after = self.language.grammar.postpositions;
        if !after {
            self.small(Small::Adposition);
        }
        self.noun_phrase(4, 8);
        if after {
            self.small(Small::Adposition);
        }
    }

    /// `case` is the first of the forms that mark the phrase's part in its clause.
    fn noun_phrase(&mut self, case: usize, pronouns: u32) {
        if let Some(owed) = self.owed.take() {
            self.tokens.push(Token::Word(owed, Case::Capital));
        } else if self.dice.percent(pronouns) {
            self.small(Small::Pronoun);
        } else if self.dice.percent(11) {
            let who = self.dice.skewed(9);
            self.tokens.push(Token::Word(self.person(who), Case::Capital));
        } else {
            let form = case + self.dice.skewed(3) as usize;
            self.described_noun(form, 34);
        }
    }

    fn described_noun(&mut self, form: usize, adjectives: u32) {
        let grammar = &self.language.grammar;
        if self.dice.percent(grammar.articles) {
            let article = self.dice.skewed(4) as usize;
            self.plain(self.language.small(Small::Article, article));
            self.tokens.extend(grammar.tie.filter(|_| article == 1).map(Token::Tie));
        }
        let (described, agreeing) = (self.dice.percent(adjectives), if grammar.agreement { form } else { 0 });
        if described && grammar.adjective_first {
            self.content(Class::Adjective, agreeing);
        }
        let noun = self.content(Class::Noun, form);
        if self.dice.percent(grammar.doubling) && noun.len() < 7 {
            self.tokens.extend([Token::Tie('-'), Token::Word(noun, Case::Lower)]);
        }
        if described && !grammar.adjective_first {
            self.content(Class::Adjective, agreeing);
        }
    }

    fn content(&mut self, class: Class, form: usize) -> Word {
        let word = self.word(class, form);
        let capital = class == Class::Noun && self.language.grammar.capital_nouns;
        self.tokens.push(Token::Word(word, if capital { Case::Capital } else { Case::Lower }));
        word
    }

    fn small(&mut self, kind: Small) {
        let form = self.dice.skewed(FORMS as u32) as usize;
        self.plain(self.language.small(kind, form));
    }

    pub(super) fn plain(&mut self, word: Word) {
        self.tokens.push(Token::Word(word, Case::Lower));
    }
}
