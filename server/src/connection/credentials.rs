//! Taking, checking and rationing names and passwords, at the greeting or from inside.

use std::ops::RangeInclusive;
use std::time::Instant;

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::{Block, Line, Span};
use serde_json::json;

use super::words::{Phrase, WORDS};
use super::{End, Link, Step};
use crate::accounts::{self, NAME_LENGTH, Name, PASSWORD_LENGTH};
use crate::host::Allowances;
use crate::store::{Credentials, StoreError};
use crate::transport::Transport;

/// Why a request about an account went no further.
pub enum Halt {
    /// The player is told this, and the conversation goes on.
    Refused(Line),
    /// Nobody holds the token that was shown, so the client should forget it.
    StaleToken,
    Ended(End),
}

/// A request about an account.
pub type Attempt<T = ()> = Result<T, Halt>;

impl From<End> for Halt {
    fn from(end: End) -> Self {
        Self::Ended(end)
    }
}

impl From<&Phrase> for Halt {
    fn from(phrase: &Phrase) -> Self {
        Self::Refused(phrase.line())
    }
}

impl From<StoreError> for Halt {
    fn from(cause: StoreError) -> Self {
        tracing::warn!(%cause, "refused a request about an account");
        (&WORDS.not_saved).into()
    }
}

/// A line's first word, without a phone's capital or full stop, and the rest of the line untouched.
pub fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = split(line);
    (word.trim_end_matches(['.', '!']).to_lowercase(), rest)
}

fn split(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A name, and its password if that has been given yet.
pub struct Claim {
    pub name: String,
    pub password: Option<String>,
}

impl Claim {
    /// From what follows `verb` on a line.
    pub fn typed(verb: &str, rest: &str) -> Attempt<Self> {
        match split(rest) {
            ("", _) => Err(Halt::Refused(WORDS.needs_name.with(&[("verb", verb)]))),
            (name, password) => Ok(Self {
                name: name.to_owned(),
                password: (!password.is_empty()).then(|| password.to_owned()),
            }),
        }
    }
}

fn out_of(range: RangeInclusive<usize>, phrase: &Phrase) -> Halt {
    Halt::Refused(phrase.with(&[("least", &range.start().to_string()), ("most", &range.end().to_string())]))
}

/// `Char.Login.Result`, with the reason for a failure.
pub fn login_result(failure: Option<&Line>) -> Package {
    let data = match failure {
        None => json!({ "success": true }),
        Some(why) => {
            json!({ "success": false, "message": why.iter().map(|span| &*span.text).collect::<String>() })
        }
    };
    Package::new("Char.Login.Result", &data)
}

/// `Char.Name`: the client's own.
pub fn char_name(name: Option<&str>) -> Package {
    Package::new("Char.Name", &json!({ "name": name, "guest": name.is_none() }))
}

/// `Account.Token`: one to keep, or none, to forget it.
pub fn account_token(token: Option<&str>) -> Package {
    Package::new("Account.Token", &json!({ "token": token }))
}

impl<T: Transport> Link<'_, T> {
    /// Answers a request that was halted. A program that asked is told in a package too.
    pub async fn refuse(&mut self, halt: Halt, by_program: bool, prompt: &[Span]) -> Step {
        let (why, mut packages) = match halt {
            Halt::Refused(why) => (why, Vec::new()),
            Halt::StaleToken => (WORDS.stale_token.line(), vec![account_token(None)]),
            Halt::Ended(end) => return Err(end),
        };
        packages.extend(by_program.then(|| login_result(Some(&why))));
        self.reply(&[Block::line(why)], &packages, prompt).await
    }

    /// Charges this client's address one turn of the allowance that the setting `limit` sets.
    pub fn ration(&self, allowances: &Allowances, limit: &'static str, refusal: &Phrase) -> Attempt {
        if !self.exempt
            && let Err(wait) = allowances.take(self.peer.address, Instant::now())
        {
            self.host.metrics.refused(limit, self.peer.address);
            let wait = match wait.as_secs().div_ceil(60) {
                0 | 1 => "a minute".to_owned(),
                minutes => format!("{minutes} minutes"),
            };
            return Err(Halt::Refused(refusal.with(&[("wait", &wait)])));
        }
        Ok(())
    }

    /// The password given, or else one asked for unseen.
    pub async fn password(&mut self, given: Option<String>, question: &Phrase) -> Attempt<String> {
        match given {
            Some(password) => Ok(password),
            None => Ok(self.ask_secret(None, question).await?.ok_or(&WORDS.never_mind)?),
        }
    }

    /// Refuses with `wrong` unless `password` made `hash`. Only wrong ones are rationed.
    pub async fn verify(&mut self, password: String, hash: Option<String>, wrong: &Phrase) -> Attempt {
        let host = self.host;
        self.ration(&host.failed_logins, "failed_logins_per_hour", &WORDS.too_many_failures)?;
        if host.hashers.run(move || accounts::verify_password(&password, hash.as_deref())).await {
            host.failed_logins.refund(self.peer.address);
            return Ok(());
        }
        tracing::info!(address = %self.peer.address, "wrong password");
        Err(wrong.into())
    }

    /// The hash of a new password, if it will do.
    pub async fn hash_new(&mut self, given: Option<String>) -> Attempt<String> {
        let password = self.password(given, &WORDS.ask_new_password).await?;
        check_length(&password)?;
        Ok(self.host.hashers.run(move || accounts::hash_password(&password)).await)
    }

    /// Everything that a new account needs. The name may yet be taken by someone quicker.
    pub async fn new_credentials(&mut self, claim: Claim) -> Attempt<Credentials> {
        let name = Name::new(&claim.name).ok_or_else(|| out_of(NAME_LENGTH, &WORDS.bad_name))?;
        if self.host.store.account_named(&name).await?.is_some() {
            return Err((&WORDS.name_taken).into());
        }
        let password = self.password(claim.password, &WORDS.ask_new_password).await?;
        check_length(&password)?;
        self.ration(&self.host.new_accounts, "accounts_per_hour", &WORDS.too_many_accounts)?;
        Ok(Credentials { name, hash: self.hash_new(Some(password)).await? })
    }
}

fn check_length(password: &str) -> Attempt {
    match PASSWORD_LENGTH.contains(&password.chars().count()) {
        true => Ok(()),
        false => Err(out_of(PASSWORD_LENGTH, &WORDS.bad_password)),
    }
}
