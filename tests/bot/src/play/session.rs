//! The bot's connection, and what its screen shows.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};

use serde_json::Value;

use super::address::At;
use super::{Lost, Played};
use crate::client::{Attention, Client, Profile, Received};

/// No game that can still be won takes this many commands, even with every blunder in it.
const PATIENCE: usize = 40_000;

/// Where the bot stands, from `Room.Info`.
#[derive(Clone)]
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
    /// Whether the last reply showed a place.
    pub was_shown: bool,
    /// `Char.Vitals` and `Char.Inventory`, as last sent.
    vitals: Value,
    inventory: Value,
}

/// A reply's paragraphs, each on one line, as they would be in a window of any width.
fn unwrapped(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| paragraph.join(" ")).collect::<Vec<_>>().join("\n")
}

async fn dial(server: &str, profile: &Profile) -> Played<Client> {
    let mut client = Client::telnet(server, profile.clone(), Attention::Read).await?;
    client.reply().await?;
    Ok(client)
}

impl Session {
    /// Connects, and joins as a guest.
    pub async fn join(server: &str, profile: Profile, transcript: Option<BufWriter<File>>) -> Played<Self> {
        let nowhere = View {
            address: String::new(),
            at: At::Aside,
            environment: String::new(),
            id: -1,
            exits: BTreeMap::new(),
            text: String::new(),
        };
        let mut session = Self {
            client: dial(server, &profile).await?,
            server: server.to_owned(),
            profile,
            transcript,
            commands: 0,
            view: nowhere,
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
        let reply = self.client.ask(line).await?;
        if let Some(transcript) = &mut self.transcript {
            write!(transcript, "{line}\n{}{}", reply.text, reply.prompt)?;
        }
        let text = unwrapped(&reply.text);
        self.take_in(&reply, &text)?;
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

    pub fn has_key(&self, key: char) -> bool {
        self.inventory["keys"].as_str().is_some_and(|keys| keys.contains(key))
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
