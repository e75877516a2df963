//! Attention, events, the things in the shadows, bathrooms, Lost Property and the clock.

use crate::reader::Reader;

impl Reader {
    pub fn is_hunted(&self) -> bool {
        self.last.prompt.iter().any(|span| span.text.contains("Not alone"))
    }

    /// Listens, and does as that says, until nothing is near. Gives the replies.
    pub fn get_away(&mut self) -> String {
        let mut replies = String::new();
        for _ in 0..250 {
            if !self.is_hunted() {
                return replies;
            }
            let heard = self.expect("listen", "Best to '");
            let best = heard.split('\'').rev().nth(1).unwrap().to_owned();
            replies += &(heard + &self.ask(&best));
        }
        panic!("never got away: {replies}");
    }
}
