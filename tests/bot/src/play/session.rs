//! The bot's connection, and what its screen shows.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use serde_json::Value;
use tokio::time::timeout;

use super::address::At;
use super::{Lost, Played};
use crate::client::{Attention, Client, Profile, Received};

/// No game that can still be won takes this many commands, even with every blunder in it.
const PATIENCE: usize = 40_000;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The terminal type by which a client says that it is a screen reader.
pub const SCREEN_READER: &str = "MTTS 64";

/// Where the bot stands, from `Room.Info`.
#[derive(Clone, Default)]
pub struct View {
    pub address: String,
    pub at: At,
    /// The kind of place, such as `lounge`.
    pub environment: String,
    pub id: i64,
    /// Each exit's word, and the id of the place beyond, or -1.
    pub exits: BTreeMap<String, i64>,
    /// All the words that came with it.
    pub text: String,
}

impl View {
    pub fn has(&self, exit: &str) -> bool {
        self.exits.contains_key(exit)
    }

    /// The word that follows `sign`, which is given in lower case.
    pub fn after(&self, sign: &str) -> Option<&str> {
        let start = self.text.to_ascii_lowercase().rfind(sign)? + sign.len();
        self.text[start..].split(['.', ' ']).next()
    }
}

/// One player's connection.
pub struct Session {
    server: String,
    profile: Profile,
    client: Client,
    transcript: Option<BufWriter<File>>,
    pub commands: usize,
    pub view: View,
    pub prompt: String,
    /// Whether the last reply showed a place.
    pub was_shown: bool,
    /// `Char.Vitals` and `Char.Inventory`, as last sent.
    vitals: Value,
    inventory: Value,
}

/// A reply's paragraphs, each on one line.
///
/// A screen reader is sent no blank lines, so there a paragraph ends where the next word would have fitted.
fn unwrapped(text: &str, spoken_width: Option<usize>) -> String {
    let mut paragraphs = String::new();
    let mut last = "";
    for line in text.lines().map(str::trim) {
        let word = line.split(' ').next().unwrap_or_default();
        let would_fit = spoken_width.is_some_and(|width| last.chars().count() + word.chars().count() < width);
        if !line.is_empty() && !paragraphs.is_empty() {
            paragraphs.push(if last.is_empty() || would_fit { '\n' } else { ' ' });
        }
        paragraphs.push_str(line);
        last = line;
    }
    paragraphs
}

async fn dial(server: &str, profile: &Profile) -> Played<Client> {
    let unreached =
        |why: &dyn std::fmt::Display| io::Error::other(format!("no game answers at {server}: {why}"));
    let mut client =
        Client::telnet(server, profile.clone(), Attention::Read).await.map_err(|why| unreached(&why))?;
    timeout(LONGEST_WAIT, client.reply()).await.map_err(|why| unreached(&why))??;
    Ok(client)
}

impl Session {
    /// Connects, and joins as a guest.
    pub async fn join(server: &str, profile: Profile, transcript: Option<BufWriter<File>>) -> Played<Self> {
        let mut session = Self {
            client: dial(server, &profile).await?,
            server: server.to_owned(),
            profile,
            transcript,
            commands: 0,
            view: View::default(),
            prompt: String::new(),
            was_shown: false,
            vitals: Value::Null,
            inventory: Value::Null,
        };
        session.log_in("guest").await?;
        Ok(session)
    }

    /// Drops the line with no goodbye, dials again and types `login`.
    pub async fn reconnect(&mut self, login: &str) -> Played {
        self.client = dial(&self.server, &self.profile).await?;
        self.log_in(login).await
    }

    async fn log_in(&mut self, line: &str) -> Played {
        let reply = self.ask(line).await?;
        if self.was_shown { Ok(()) } else { Err(self.lost(format!("it was not let in: {reply}"))) }
    }

    /// Types a line, and gives the reply's paragraphs.
    pub async fn ask(&mut self, line: &str) -> Played<String> {
        self.commands += 1;
        if self.commands > PATIENCE {
            return Err(self.lost("it gave up"));
        }
        let reply = timeout(LONGEST_WAIT, self.client.ask(line)).await;
        let reply = reply.map_err(|_| self.lost(format!("the server never answered {line:?}")))??;
        if let Some(transcript) = &mut self.transcript {
            write!(transcript, "{line}\n{}{}", reply.text, reply.prompt)?;
        }
        let is_spoken = self.profile.terminal_types == [SCREEN_READER];
        let text =
            unwrapped(&reply.text, self.profile.size.filter(|_| is_spoken).map(|(width, _)| width.into()));
        self.take_in(&reply, &text)?;
        self.prompt = reply.prompt;
        Ok(text)
    }

    fn take_in(&mut self, reply: &Received, text: &str) -> Played {
        let package = |name| reply.package(name).and_then(|json| serde_json::from_str::<Value>(json).ok());
        for (name, kept) in [("Char.Vitals", &mut self.vitals), ("Char.Inventory", &mut self.inventory)] {
            if let Some(sent) = package(name) {
                *kept = sent;
            }
        }
        let room = package("Room.Info");
        self.was_shown = room.is_some();
        let Some(room) = room else { return Ok(()) };
        let word = |key: &str| room[key].as_str().unwrap_or_default().to_owned();
        let address = word("address");
        let exits = room["exits"].as_object().into_iter().flatten();
        self.view = View {
            at: At::read(&address)
                .ok_or_else(|| self.lost(format!("it cannot read the address {address}")))?,
            address,
            environment: word("environment"),
            id: room["num"].as_i64().unwrap_or(-1),
            exits: exits.map(|(word, id)| (word.clone(), id.as_i64().unwrap_or(-1))).collect(),
            text: text.to_owned(),
        };
        Ok(())
    }

    /// `hunger`, `thirst` or `sleepiness`, from 0 to 100.
    pub fn need(&self, name: &str) -> u64 {
        self.vitals[name].as_u64().unwrap_or(0)
    }

    pub fn cents(&self) -> u64 {
        self.inventory["cents"].as_u64().unwrap_or(0)
    }

    /// The name of each thing carried under one heading of the inventory, once for each that there is.
    pub fn carried(&self, group: &str) -> Vec<String> {
        let items =
            self.inventory["items"].as_array().into_iter().flatten().filter(|item| item["group"] == group);
        let copies = |item: &Value| {
            let name = item["name"].as_str().unwrap_or_default().to_owned();
            std::iter::repeat_n(name, item["count"].as_u64().unwrap_or(1) as usize)
        };
        items.flat_map(copies).collect()
    }

    /// The game is lost here, for this reason.
    pub fn lost(&self, why: impl Into<String>) -> Lost {
        Lost::Stuck { at: self.view.address.clone(), commands: self.commands, why: why.into() }
    }
}
