//! Structured packages, the same on telnet and websocket.

use serde::{Deserialize, Serialize};
use serde_json::from_str;

/// A package on its way to a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Package {
    /// Its dotted name, such as `Room.Info`.
    pub name: &'static str,
    /// Its data, as JSON.
    pub json: String,
}

impl Package {
    /// The package `name`, holding `data`.
    pub fn new(name: &'static str, data: &impl Serialize) -> Self {
        Self { name, json: serde_json::to_string(data).expect("packages have text keys") }
    }
}

/// A GMCP payload's name, and its JSON, which may be empty.
pub fn split(payload: &[u8]) -> Option<(&str, &str)> {
    let text = str::from_utf8(payload).ok()?.trim();
    Some(text.split_once(char::is_whitespace).unwrap_or((text, "")))
}

/// A message from a client. It may hold a password, so it has no `Debug`.
#[derive(Clone, PartialEq, Eq)]
pub enum Message {
    /// `Core.Hello`.
    Hello {
        /// The client's name.
        client: String,
    },
    /// `Core.Supports.Set`, `.Add` or `.Remove`, with entries such as `Room 1`.
    Supports(Change, Vec<String>),
    /// `Core.Ping`.
    Ping,
    /// `Char.Login.Credentials`, or the older `Char.Login`.
    Login {
        /// The account's name.
        name: String,
        /// Its password.
        password: String,
    },
}

/// What a `Core.Supports` message does with its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Replaces the modules.
    Set,
    /// Adds to them.
    Add,
    /// Takes from them.
    Remove,
}

impl Message {
    /// Reads a payload, whose name may be in any case. One that is unknown or malformed gives `None`.
    pub fn parse(payload: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Hello {
            #[serde(alias = "Client")]
            client: String,
        }
        #[derive(Deserialize)]
        struct Login {
            #[serde(alias = "account")]
            name: String,
            password: String,
        }
        let (name, json) = split(payload)?;
        let supports = |change| from_str(json).ok().map(|names| Self::Supports(change, names));
        match name.to_ascii_lowercase().as_str() {
            "core.hello" => from_str(json).ok().map(|Hello { client }| Self::Hello { client }),
            "core.supports.set" => supports(Change::Set),
            "core.supports.add" => supports(Change::Add),
            "core.supports.remove" => supports(Change::Remove),
            "core.ping" => Some(Self::Ping),
            "char.login" | "char.login.credentials" => {
                from_str(json).ok().map(|Login { name, password }| Self::Login { name, password })
            }
            _ => None,
        }
    }
}

/// What a client can turn on and off: how the names of its packages begin, what `Core.Supports` calls it,
/// and whether it is on until the client says. A package belongs to the first that it matches.
const MODULES: [(&str, &str, bool); 7] = [
    ("Room.Map", "room.map", false),
    ("Char.Login.Default", "char.login", false),
    ("Char.Login.Result", "", true),
    ("Room.", "room", true),
    ("Char.", "char", true),
    ("Book.", "book", true),
    ("World.", "world", true),
];

/// The modules that a client has asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modules([bool; MODULES.len()]);

impl Default for Modules {
    fn default() -> Self {
        Self(MODULES.map(|(_, _, is_on)| is_on))
    }
}

impl Modules {
    pub fn wants(self, package: &str) -> bool {
        MODULES.iter().position(|(start, ..)| package.starts_with(start)).is_none_or(|index| self.0[index])
    }

    /// Asking for part of a module turns on all of it. Only its own name turns it off.
    pub fn change(&mut self, change: Change, entries: &[String]) {
        let name = |entry: &String| entry.split(' ').next().unwrap_or_default().to_ascii_lowercase();
        let names: Vec<String> = entries.iter().map(name).collect();
        for (is_on, (_, module, _)) in
            self.0.iter_mut().zip(MODULES).filter(|(_, module)| !module.1.is_empty())
        {
            let is_named = names.iter().any(|name| name == module);
            let is_asked = is_named || names.iter().any(|name| name.split('.').next() == Some(module));
            *is_on = match change {
                Change::Set => is_asked,
                Change::Add => *is_on || is_asked,
                Change::Remove => *is_on && !is_named,
            };
        }
    }
}
