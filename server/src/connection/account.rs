//! The commands that are about an account, which the game never sees: they may hold a password.

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::{Block, Line};

use super::credentials::{Attempt, Claim, Halt, account_token, char_name, first_word, login_result};
use super::play::Playing;
use super::words::{Phrase, WORDS};
use super::{End, Link, Step};
use crate::transport::{Farewell, Input, Transport};

/// Something that a player asks of the desk from inside.
pub enum Request {
    /// What followed `register`.
    Register(String),
    RegisterByForm(Claim),
    /// Logging in when already in.
    Enter {
        by_program: bool,
    },
    Password,
    Logout,
    Delete,
}

impl Request {
    /// The request in `input`, or `input` back if it is not one.
    pub fn from(input: Input) -> Result<Self, Input> {
        let line = match input {
            Input::Line(ref line) => line,
            Input::Login { name, password, new: true } => {
                return Ok(Self::RegisterByForm(Claim { name, password: Some(password) }));
            }
            Input::Login { .. } | Input::Resume(_) => return Ok(Self::Enter { by_program: true }),
            Input::TooLong => return Err(input),
        };
        let (word, rest) = first_word(line);
        match word.as_str() {
            "register" => Ok(Self::Register(rest.to_owned())),
            "connect" | "create" | "guest" | "login" => Ok(Self::Enter { by_program: false }),
            "password" => Ok(Self::Password),
            "logout" => Ok(Self::Logout),
            "delete" if first_word(rest).0 == "account" => Ok(Self::Delete),
            _ => Err(input),
        }
    }
}

impl Playing {
    /// Carries out a request, and answers it.
    pub async fn manage(&mut self, link: &mut Link<'_, impl Transport>, request: Request) -> Step {
        let by_program = matches!(request, Request::RegisterByForm(_) | Request::Enter { by_program: true });
        let done = self.carry_out(link, request).await;
        let prompt = link.host.game.prompt(&self.player);
        match done {
            Ok(said) => {
                let result = by_program.then(|| login_result(None));
                let packages: Vec<Package> =
                    result.into_iter().chain([char_name(self.name.as_deref())]).collect();
                link.reply(&[Block::line(said)], &packages, &prompt).await
            }
            Err(halt) => link.refuse(halt, by_program, &prompt).await,
        }
    }

    async fn carry_out(&mut self, link: &mut Link<'_, impl Transport>, request: Request) -> Attempt<Line> {
        let (store, id) = (&link.host.store, self.seat.player);
        let Some(name) = self.name.clone() else {
            return match request {
                Request::Register(rest) => self.register(link, Claim::typed("register", &rest)?).await,
                Request::RegisterByForm(claim) => self.register(link, claim).await,
                Request::Enter { .. } => Err((&WORDS.guest_inside).into()),
                Request::Password => Err((&WORDS.guest_has_no_password).into()),
                Request::Logout | Request::Delete => {
                    let prompt = link.host.game.prompt(&self.player);
                    link.reply(&[Block::line(WORDS.deleting_guest.line())], &[], &prompt).await?;
                    match link.hear().await? {
                        Input::Line(answer) if first_word(&answer).0 == "yes" => self.delete(link).await,
                        _ => Err((&WORDS.never_mind).into()),
                    }
                }
            };
        };
        let named = |phrase: &Phrase| phrase.with(&[("name", &name)]);
        match request {
            Request::Register(_) | Request::RegisterByForm(_) => {
                Err(Halt::Refused(named(&WORDS.already_registered)))
            }
            Request::Enter { .. } => Err(Halt::Refused(named(&WORDS.named_inside))),
            Request::Password => {
                self.prove(link, None, &WORDS.ask_old_password).await?;
                store.set_password(id, link.hash_new(None).await?, self.token).await?;
                tracing::info!(player = id, "changed their password");
                Ok(WORDS.password_changed.line())
            }
            Request::Logout => {
                if let Some(token) = self.token {
                    store.revoke(token).await?;
                }
                Err(forgotten(&WORDS.logged_out))
            }
            Request::Delete => {
                self.prove(link, Some(named(&WORDS.deleting)), &WORDS.ask_password).await?;
                self.delete(link).await
            }
        }
    }

    async fn register(&mut self, link: &mut Link<'_, impl Transport>, claim: Claim) -> Attempt<Line> {
        let credentials = link.new_credentials(claim).await?;
        let name = credentials.name.to_string();
        if !link.host.store.register(self.seat.player, credentials).await? {
            return Err((&WORDS.name_taken).into());
        }
        tracing::info!(player = self.seat.player, name, "registered");
        Ok(WORDS.registered.with(&[("name", self.name.insert(name))]))
    }

    /// Asks for the account's password, since whoever is at the keyboard may not be its owner.
    async fn prove(
        &mut self,
        link: &mut Link<'_, impl Transport>,
        preface: Option<Line>,
        question: &Phrase,
    ) -> Attempt {
        let password = link.ask_secret(preface, question).await?.ok_or(&WORDS.never_mind)?;
        let hash = link.host.store.account(self.seat.player).await?.and_then(|account| account.password);
        link.verify(password, hash, &WORDS.wrong_password).await
    }

    async fn delete(&mut self, link: &mut Link<'_, impl Transport>) -> Attempt<Line> {
        link.host.store.delete(self.seat.player).await?;
        tracing::info!(player = self.seat.player, "deleted their account");
        Err(forgotten(&WORDS.deleted))
    }
}

/// The end of a connection whose client should forget its token.
fn forgotten(phrase: &Phrase) -> Halt {
    End::told(Farewell::Quit, vec![Block::line(phrase.line())], vec![account_token(None)]).into()
}
