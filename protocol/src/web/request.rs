//! What a client sends.

use serde::{Deserialize, Serialize};

use crate::window::{Colours, Window};

/// The narrowest and the widest window that is believed, in either direction.
const CELLS: (u16, u16) = (Window::NARROWEST, 250);

/// The most of a parser's complaint that is repeated. It can quote whatever the client sent.
const LONGEST_COMPLAINT: usize = 200;

/// A message from a client. It may hold a password, so it has no `Debug`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Request {
    /// A line as typed.
    Input {
        /// The line, without an ending.
        text: String,
    },
    /// A name and password from a form.
    Login {
        /// The account's name.
        name: String,
        /// Its password.
        password: String,
        /// Whether to make the account.
        #[serde(default)]
        new: bool,
    },
    /// A token from an earlier `Account.Token` package.
    Resume {
        /// The token.
        token: String,
    },
    /// What the client can show.
    Window {
        /// Characters that fit across a page.
        columns: u16,
        /// Lines that fit down it.
        rows: u16,
        /// Whether it is read aloud.
        #[serde(default)]
        spoken: bool,
        /// Whether it draws `Room.Map`.
        #[serde(default)]
        map: bool,
    },
    /// Asks for a `pong`, since a script in a page cannot see the websocket's own.
    Ping,
}

/// Why a frame is not a [`Request`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("That message was not understood: {0}.")]
pub struct Malformed(String);

impl Request {
    /// Reads one text frame.
    pub fn parse(frame: &str) -> Result<Self, Malformed> {
        // serde would take `["input", "look"]` as well.
        if !frame.trim_start().starts_with('{') {
            return Err(Malformed("it must be a JSON object".into()));
        }
        serde_json::from_str(frame)
            .map_err(|error| Malformed(error.to_string().chars().take(LONGEST_COMPLAINT).collect()))
    }

    /// The frame that carries it.
    pub fn to_frame(&self) -> String {
        serde_json::to_string(self).expect("requests have text keys")
    }

    /// The window of a client that has not described its own.
    pub fn default_window() -> Window {
        Window { colours: Colours::True, ..Window::default() }
    }

    /// The window that a `window` message describes, brought within bounds.
    pub fn window(columns: u16, rows: u16, spoken: bool, map: bool) -> Window {
        let [columns, rows] = [columns, rows].map(|cells| cells.clamp(CELLS.0, CELLS.1));
        Window { columns, rows, spoken, map, ..Self::default_window() }
    }
}
