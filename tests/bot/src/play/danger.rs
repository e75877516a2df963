//! Keeping out of the way of the things in the shadows, by listening, and doing as a listener is advised.

use super::{Bot, Played};

/// More than any one pursuit or missing door lasts.
const TRIES: usize = 40;

/// The command that ends a sentence such as "Best to 'hide'.", whose quotes are there only without colour.
fn advice<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    let (_, rest) = text.rsplit_once(opening)?;
    Some(rest.split('.').next()?.trim_matches('\''))
}

impl Bot {
    /// Gets away from whatever is following, and waits for any exit that has gone to come back.
    pub(super) async fn weather(&mut self, mut reply: String) -> Played {
        for _ in 0..TRIES {
            reply = if self.session.prompt.contains("Not alone") {
                let heard = self.ask("listen").await?;
                self.ask(advice(&heard, "Best to ").unwrap_or("look")).await?
            } else if reply.replace('\'', "").contains("You could wait") {
                self.ask("wait").await?;
                self.ask("look").await?
            } else {
                break;
            };
        }
        Ok(())
    }
}
