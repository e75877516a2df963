//! What the server sends. Each function returns one text frame.

use serde::Serialize;

use super::blocks::{self, Shown};
use super::spans::{self, Inert, Runs};
use crate::gmcp::Package;
use crate::text::{Block, Span};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Response<'a> {
    Output { blocks: Vec<Shown<'a>> },
    Prompt { text: Inert<'a>, secret: bool, spans: Runs<'a> },
    Error { text: Inert<'a> },
    Pong,
}

impl Response<'_> {
    fn to_frame(&self, room: usize) -> String {
        let mut frame = Vec::with_capacity(room);
        serde_json::to_writer(&mut frame, self).expect("responses have text keys");
        String::from_utf8(frame).expect("JSON is UTF-8")
    }
}

/// Text to show. For a client that is read aloud, pictures and layouts become their `spoken` forms.
pub fn output(blocks: &[Block], spoken: bool) -> String {
    Response::Output { blocks: blocks::show(blocks, spoken) }.to_frame(2048)
}

/// The end of a reply. If it is `secret`, the next line is a password.
pub fn prompt(spans: &[Span], secret: bool) -> String {
    let text = spans::words(spans);
    Response::Prompt { text: Inert(&text), secret, spans: Runs(spans) }.to_frame(128)
}

/// A structured package.
pub fn gmcp(package: &Package) -> String {
    let data = if package.json.is_empty() { "null" } else { &package.json };
    [r#"{"type":"gmcp","package":""#, package.name, r#"","data":"#, data, "}"].concat()
}

/// The answer to a message that could not be used.
pub fn error(text: &str) -> String {
    Response::Error { text: Inert(text) }.to_frame(128)
}

/// The answer to a `ping`.
pub fn pong() -> String {
    Response::Pong.to_frame(16)
}
