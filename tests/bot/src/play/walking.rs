//! Getting somewhere, whatever happens on the way.

use super::address::At;
use super::{Bot, Played};

/// Twice the longest honest walk, which is a search of a whole floor for its stairs.
const LONGEST_WALK: usize = 6_000;

impl Bot {
    /// Types a line, and takes note of any place that it shows.
    pub(super) async fn ask(&mut self, line: &str) -> Played<String> {
        let reply = self.session.ask(line).await?;
        if self.session.was_shown {
            self.atlas.see(&self.session.view);
        }
        Ok(reply)
    }

    pub(super) fn is_at(&self, place: &At) -> bool {
        self.session.view.at == *place
    }

    /// Takes an exit, or looks again if it will not be taken. Says whether it led anywhere.
    pub(super) async fn take(&mut self, exit: &str) -> Played<bool> {
        let from = self.session.view.id;
        let mut reply = self.ask(exit).await?;
        if !self.session.was_shown {
            reply += &self.ask("look").await?;
        }
        self.weather(reply).await?;
        Ok(self.session.view.id != from)
    }

    /// Walks to `goal` from wherever the bot is or is put, seeing to its body on the way.
    pub(super) async fn reach(&mut self, goal: &At) -> Played {
        for _ in 0..LONGEST_WALK {
            self.look_after_itself().await?;
            if self.is_at(goal) {
                return Ok(());
            }
            let view = &self.session.view;
            let forage = self.needs_a_lounge().then(|| self.atlas.unexplored(view)).flatten();
            match forage.or_else(|| self.atlas.step(view, goal)) {
                Some(exit) => self.take(&exit).await?,
                None => return Err(self.session.lost(format!("it knows no way to {goal:?}"))),
            };
        }
        Err(self.session.lost(format!("it went round in circles on the way to {goal:?}")))
    }

    /// Walks to `start` and takes `exits` in turn, beginning again if anything carries it off.
    pub(super) async fn enter(&mut self, start: &At, exits: &[&str], environment: &str) -> Played {
        for _ in 0..20 {
            self.reach(start).await?;
            for exit in exits {
                if !self.take(exit).await? {
                    break;
                }
            }
            if self.session.view.environment == environment {
                return Ok(());
            }
        }
        Err(self.session.lost(format!("{exits:?} from {start:?} lead to no {environment}")))
    }
}
