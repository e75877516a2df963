//! Hearing and answering one client, within the limits on its pace and patience.

use std::sync::Arc;
use std::time::{Duration, Instant};

use endpaper_game::Context;
use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::{Block, Line, Role, Span};
use endpaper_protocol::window::{Overrides, Window};
use futures_util::FutureExt;
use tokio::time::sleep;

use super::words::{Phrase, WORDS, in_role};
use super::{End, Step};
use crate::host::{Debt, Host, Notice, Pace, Visitor, game_time};
use crate::transport::{Input, Peer, Prompt, Reply, Transport};

/// How long a dismissed client has to take the rest of a reply.
const GRACE: Duration = Duration::from_secs(1);
/// A client is told that it is too fast once in this long.
const REMINDER: Duration = Duration::from_secs(60);

/// A transport, and what the loop knows about its client.
pub struct Link<'a, T> {
    pub host: &'a Arc<Host>,
    pub peer: Peer,
    pub visitor: &'a Arc<Visitor>,
    pub exempt: bool,
    /// What its address owes for slow lines, unless it is exempt.
    pub debt: Option<Debt>,
    /// What the player wants in place of what was detected.
    pub overrides: Overrides,
    pub paged: bool,
    transport: &'a mut T,
    pace: Pace,
    told_too_fast: Option<Instant>,
    /// The last prompt asked for a password, which nothing may interrupt.
    secret: bool,
    /// The client had no room for the last ambience.
    is_behind: bool,
}

impl<'a, T: Transport> Link<'a, T> {
    pub fn new(
        host: &'a Arc<Host>,
        transport: &'a mut T,
        peer: Peer,
        visitor: &'a Arc<Visitor>,
        exempt: bool,
    ) -> Self {
        let limits = &host.config.limits;
        let pace = Pace::new(
            Duration::from_secs(1) / limits.commands_per_second,
            limits.command_burst,
            Instant::now(),
        );
        let overrides = Overrides::default();
        Self {
            host,
            peer,
            visitor,
            exempt,
            debt: (!exempt).then(|| host.debts.of(peer.address, Instant::now())),
            overrides,
            paged: false,
            transport,
            pace,
            told_too_fast: None,
            secret: false,
            is_behind: false,
        }
    }

    /// What the game is told of this moment and this client.
    pub fn context(&self) -> Context {
        Context {
            packages: self.transport.takes_packages(),
            ..Context::new(game_time(), self.transport.window())
        }
    }

    /// The window as the player wants it.
    pub fn window(&self) -> Window {
        self.transport.window().with(&self.overrides)
    }

    /// Whether the client may be sent something that it did not ask for.
    pub fn is_interruptible(&self) -> bool {
        !self.secret && !self.transport.is_busy()
    }

    /// The next input. Whatever arrives unasked in the meantime is delivered from here.
    pub async fn hear(&mut self) -> Step<Input> {
        self.hear_unless(std::future::pending()).await?.ok_or(End::Gone)
    }

    /// The same, or `None` if `distraction` comes first.
    pub async fn hear_unless(&mut self, distraction: impl Future<Output = ()>) -> Step<Option<Input>> {
        let mut distraction = std::pin::pin!(distraction);
        loop {
            let interruptible = self.is_interruptible();
            let notice = tokio::select! {
                biased;
                notice = self.visitor.notice(interruptible) => notice,
                input = self.transport.receive() => {
                    let input = input.ok_or(End::Gone)?;
                    if !self.exempt && let Err(wait) = self.pace.take(Instant::now()) {
                        Box::pin(self.hold_back(wait)).await?;
                    }
                    return Ok(Some(input));
                }
                () = &mut distraction => return Ok(None),
            };
            match notice {
                Notice::Dismissal(why) => return Err(why.into()),
                Notice::Announcement(text) => {
                    Box::pin(
                        self.interject(&[in_role(
                            Role::Warning,
                            WORDS.announcement.with(&[("text", &text)]),
                        )]),
                    )
                    .await?;
                }
            }
        }
    }

    async fn hold_back(&mut self, wait: Duration) -> Step {
        if !self.secret && self.told_too_fast.is_none_or(|told| told.elapsed() > REMINDER) {
            self.told_too_fast = Some(Instant::now());
            self.host.metrics.refused("commands_per_second", self.peer.address);
            let rate = self.host.config.limits.commands_per_second.to_string();
            self.interject(&[in_role(Role::Faint, WORDS.too_fast.with(&[("rate", &rate)]))]).await?;
        }
        tokio::select! {
            () = sleep(wait) => self.pace.take(Instant::now()).ok(),
            why = self.visitor.dismissal() => return Err(why.into()),
        };
        Ok(())
    }

    /// Sends output that no input asked for.
    pub async fn interject(&mut self, blocks: &[Block]) -> Step {
        self.send(blocks, &[], None).await
    }

    /// Whether the client is fit to be sent ambience.
    pub fn takes_ambience(&self) -> bool {
        self.is_interruptible() && !self.is_behind
    }

    /// Sends ambience without waiting. A client with no room for it gets no more until it has taken a reply.
    pub fn whisper(&mut self, blocks: &[Block]) -> Step {
        let reply = Reply { blocks, packages: &[], prompt: None, window: self.window(), paged: false };
        let sent = tokio::task::unconstrained(self.transport.send(reply)).now_or_never();
        self.is_behind = sent.is_none();
        sent.unwrap_or(Ok(())).map_err(|_| End::Gone)
    }

    /// Answers an input.
    pub async fn reply(&mut self, blocks: &[Block], packages: &[Package], prompt: &[Span]) -> Step {
        (self.secret, self.is_behind) = (false, false);
        self.send(blocks, packages, Some(Prompt { spans: prompt, secret: false })).await
    }

    /// Answers an input by asking for a password. An empty line, or anything but a line, declines.
    pub async fn ask_secret(&mut self, preface: Option<Line>, question: &Phrase) -> Step<Option<String>> {
        self.secret = true;
        let prompt = Prompt { spans: &question.line(), secret: true };
        self.send(preface.map(Block::line).as_slice(), &[], Some(prompt)).await?;
        Ok(match self.hear().await? {
            Input::Line(password) if !password.is_empty() => Some(password),
            _ => None,
        })
    }

    async fn send(&mut self, blocks: &[Block], packages: &[Package], prompt: Option<Prompt<'_>>) -> Step {
        let reply = Reply { blocks, packages, prompt, window: self.window(), paged: self.paged };
        let (host, visitor) = (self.host, self.visitor);
        // Nearly every write is done at its first poll, and so never makes a timer.
        let given_up = async { Box::pin(give_up(host, visitor)).await };
        tokio::select! {
            biased;
            sent = self.transport.send(reply) => sent.map_err(|_| End::Gone),
            () = given_up => Err(End::Gone),
        }
    }
}

/// Waits for as long as a client that is not reading deserves.
async fn give_up(host: &Host, visitor: &Visitor) {
    tokio::select! {
        () = sleep(Duration::from_secs(host.config.limits.stall_seconds.into())) => {
            host.metrics.refused("stall_seconds", visitor.address);
            tracing::info!(address = %visitor.address, "dropped a client that stopped reading");
        }
        _ = visitor.dismissal() => sleep(GRACE).await,
    }
}
