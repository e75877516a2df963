//! Structured packages, the same on telnet and websocket.

use serde::Serialize;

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
