//! Play: hear a line, run it, commit what it changed, and only then answer.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use endpaper_game::{Context, Outcome, Player};
use endpaper_protocol::text::Role;

use super::account::Request;
use super::words::{Phrase, WORDS, in_role};
use super::{End, Link, Step};
use crate::host::{Ear, Host, Seat, game_time};
use crate::store::{Stored, TokenHash};
use crate::transport::{Farewell, Input, Transport};

/// How long a player who cannot be interrupted is left before they are tried again.
const BUSY_REST: Duration = Duration::from_secs(3);

/// A player, held by one connection.
pub struct Playing {
    /// Dropped before the seat, so that their shadow has gone when a new connection takes it.
    pub player: Player,
    pub seat: Seat,
    pub ear: Ear,
    /// A guest has none.
    pub name: Option<String>,
    /// The token that this client keeps.
    pub token: Option<TokenHash>,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

impl Playing {
    pub async fn play(&mut self, link: &mut Link<'_, impl Transport>) -> Step<Infallible> {
        loop {
            let Some(input) = link.hear_unless(self.ear.pricked()).await? else {
                self.overhear(link)?;
                continue;
            };
            match Request::from(input) {
                Ok(request) => Box::pin(self.manage(link, request)).await?,
                Err(Input::Line(line)) => self.command(link, line).await?,
                Err(_) => Box::pin(self.warn(link, &WORDS.too_long)).await?,
            }
        }
    }

    /// Tells a waiting player what they have noticed of others. While they cannot be told, the news keeps.
    fn overhear(&mut self, link: &mut Link<'_, impl Transport>) -> Step {
        let mut blocks = Vec::new();
        self.ear.listen(|| {
            if !link.takes_ambience() {
                return (BUSY_REST, Duration::ZERO);
            }
            let overheard = link.host.game.overhear(&mut self.player, &link.context());
            blocks = overheard.blocks;
            (overheard.rest, overheard.lull)
        });
        if blocks.is_empty() { Ok(()) } else { link.whisper(&blocks) }
    }

    async fn command(&mut self, link: &mut Link<'_, impl Transport>, line: String) -> Step {
        let host = link.host;
        host.metrics.command();
        #[cfg(debug_assertions)]
        assert!(std::env::var("ENDPAPER_TEST_PANIC").as_ref() != Ok(&line), "a test asked for this panic");
        let context = link.context();
        let (is_slow, now) = (host.game.is_slow(&self.player), Instant::now());
        let is_overdrawn = link.debt.as_ref().is_some_and(|debt| debt.is_overdrawn(now));
        let (mut outcome, took) = if is_slow || is_overdrawn {
            Box::pin(self.play_on_a_worker(host, line, context)).await
        } else {
            timed(|| host.game.play(&mut self.player, &line, &context))
        };
        // What is known to be slow never held up a thread, and is not held against the rest of the household.
        if !is_slow && let Some(debt) = &link.debt {
            debt.charge(took, now + took);
        }
        match self.commit(host, &mut outcome).await {
            Ok(()) => self.show(link, outcome).await,
            Err(_) => Box::pin(self.warn(link, &WORDS.not_saved)).await,
        }
    }

    /// The worker has the player meanwhile. If the connection ends first, nothing was committed, so nothing is lost.
    async fn play_on_a_worker(
        &mut self,
        host: &Arc<Host>,
        line: String,
        context: Context,
    ) -> (Outcome, Duration) {
        host.metrics.slow_command();
        let (shared, mut player) = (host.clone(), std::mem::take(&mut self.player));
        let played;
        (played, self.player) = host
            .slow_lines
            .run(move || (timed(|| shared.game.play(&mut player, &line, &context)), player))
            .await;
        played
    }

    /// Makes an outcome true, or takes it back. Nothing of it may reach any client before this succeeds.
    pub async fn commit(&mut self, host: &Host, outcome: &mut Outcome) -> Stored<()> {
        if !outcome.changes.is_empty() {
            let saved = host.store.save(self.seat.player, std::mem::take(&mut outcome.changes)).await;
            saved.inspect_err(|_| self.player.roll_back())?;
        }
        if !outcome.signs.is_empty() {
            host.game.cast(&mut self.player, &outcome.signs, game_time(), |place| host.hub.stir(place));
        }
        self.ear.attend(self.player.listens_to());
        Ok(())
    }

    /// Sends a committed outcome.
    pub async fn show(&mut self, link: &mut Link<'_, impl Transport>, outcome: Outcome) -> Step {
        (link.overrides, link.paged) = (self.player.overrides(), self.player.paged());
        if !outcome.delay.is_zero() && !link.exempt {
            Box::pin(tokio::time::sleep(outcome.delay)).await;
        }
        if outcome.quit {
            return Err(End::told(Farewell::Quit, outcome.blocks, outcome.packages));
        }
        link.reply(&outcome.blocks, &outcome.packages, &outcome.prompt).await
    }

    async fn warn(&mut self, link: &mut Link<'_, impl Transport>, phrase: &Phrase) -> Step {
        let prompt = link.host.game.prompt(&self.player);
        link.reply(&[in_role(Role::Warning, phrase.line())], &[], &prompt).await
    }

    /// Gives up the seat.
    pub async fn leave(self: Box<Self>, host: &Host) {
        tracing::info!(player = self.seat.player, name = self.name, "left");
        host.store.touch(self.seat.player, None).await.ok();
    }
}
