//! A client's end of a telnet connection, for bots and tests.

use std::collections::VecDeque;
use std::mem;

use flate2::{Decompress, DecompressError, FlushDecompress, Status};
use nectar::constants::{CR, CRLF, EOR, GA};
use nectar::event::TelnetEvent::{self, Do, Dont, Subnegotiate, Will, Wont};
use nectar::option::TelnetOption::{self, Binary, Charset, Echo, EndOfRecord, GMCP, MCCP2, MSSP, NAWS};
use nectar::subnegotiation::SubnegotiationType as Sub;

use super::frames::{Frame, Framer, encoded, write_package};
use super::lines::decode;
use super::options::Side;
use super::{STATUS_VALUE, STATUS_VARIABLE, TERMINAL_TYPE, TYPE_IS};
use crate::gmcp;

const LONGEST_PACKAGE: usize = 1 << 20;

/// What a client agrees to, and says of itself. The default refuses all that it can.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Its terminal types, in order. `MTTS 64` makes it a screen reader, and `MTTS 0` plain ASCII.
    pub terminal_types: Vec<String>,
    /// Its columns and rows.
    pub size: Option<(u16, u16)>,
    /// The one charset that it accepts, such as `ISO-8859-1`.
    pub charset: Option<String>,
    /// Whether it takes GMCP.
    pub packages: bool,
    /// Whether it takes MCCP2.
    pub compression: bool,
    /// Whether it takes MSSP.
    pub status: bool,
}

/// All that the server sent, up to and including a prompt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Received {
    /// The whole lines, each ending in `\n`, with their styles.
    pub text: String,
    /// What followed the last of them.
    pub prompt: String,
    /// Whether the next line is to be hidden.
    pub secret: bool,
    /// Each package's name and JSON.
    pub packages: Vec<(String, String)>,
}

impl Received {
    /// The JSON of the last package called `name`.
    pub fn package(&self, name: &str) -> Option<&str> {
        self.packages.iter().rfind(|(known, _)| known == name).map(|(_, json)| json.as_str())
    }
}

/// Bytes go in by [`feed`](Self::feed), and come out by [`take_unsent`](Self::take_unsent).
pub struct Client {
    profile: Profile,
    framer: Framer,
    ours: Side<3>,
    theirs: Side<6>,
    types_told: usize,
    inflater: Option<Box<Decompress>>,
    unsent: Vec<u8>,
    text: Vec<u8>,
    packages: Vec<(String, String)>,
    replies: VecDeque<Received>,
    status: Vec<(String, String)>,
}

impl Client {
    /// A client that has not yet heard anything.
    pub fn new(profile: Profile) -> Self {
        Self {
            profile,
            framer: Framer::new(LONGEST_PACKAGE),
            ours: Side::new(&[TERMINAL_TYPE, NAWS, Binary]),
            theirs: Side::new(&[EndOfRecord, GMCP, Charset, MSSP, MCCP2, Echo]),
            types_told: 0,
            inflater: None,
            unsent: Vec::new(),
            text: Vec::new(),
            packages: Vec::new(),
            replies: VecDeque::new(),
            status: Vec::new(),
        }
    }

    /// Takes bytes from the server. It fails only if a compressed stream is damaged.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Result<(), DecompressError> {
        while !bytes.is_empty() {
            if self.inflater.is_some() {
                let plain = self.inflate(&mut bytes)?;
                let mut plain = &plain[..];
                while self.hear_next(&mut plain) {}
            } else {
                self.hear_next(&mut bytes);
            }
        }
        Ok(())
    }

    /// The oldest whole reply that has not been taken.
    pub fn next_reply(&mut self) -> Option<Received> {
        self.replies.pop_front()
    }

    /// What has come since the last prompt: unasked output, or the last words before a close.
    pub fn take_unprompted(&mut self) -> Received {
        let mut text = decode(mem::take(&mut self.text));
        let prompt = text.split_off(text.rfind('\n').map_or(0, |end| end + 1));
        Received { text, prompt, secret: self.theirs.is_on(Echo), packages: mem::take(&mut self.packages) }
    }

    /// The variables and values that MSSP gave.
    pub fn status(&self) -> &[(String, String)] {
        &self.status
    }

    /// Types a line.
    pub fn send_line(&mut self, line: &str) {
        self.unsent.extend_from_slice(line.as_bytes());
        self.unsent.extend_from_slice(CRLF);
    }

    /// Sends a GMCP message. `json` may be empty.
    pub fn send_package(&mut self, name: &str, json: &str) {
        write_package(name, json, &mut self.unsent);
    }

    /// Reports a new size.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        // nectar's own form for a size does not double a byte of 255.
        self.subnegotiate(NAWS, [columns.to_be_bytes(), rows.to_be_bytes()].concat());
    }

    /// The bytes to write: lines, and the answers to whatever was fed.
    pub fn take_unsent(&mut self) -> Vec<u8> {
        mem::take(&mut self.unsent)
    }

    fn inflate(&mut self, bytes: &mut &[u8]) -> Result<Vec<u8>, DecompressError> {
        let mut plain = Vec::new();
        while let Some(inflater) = &mut self.inflater {
            plain.reserve(4096);
            let before = inflater.total_in();
            let status = inflater.decompress_vec(bytes, &mut plain, FlushDecompress::None)?;
            *bytes = &bytes[(inflater.total_in() - before) as usize..];
            if status == Status::StreamEnd {
                self.inflater = None;
            } else if bytes.is_empty() && plain.len() < plain.capacity() {
                break;
            }
        }
        Ok(plain)
    }

    fn hear_next(&mut self, bytes: &mut &[u8]) -> bool {
        match self.framer.next(bytes) {
            None => return false,
            Some(Frame::Data(data)) => self.text.extend_from_slice(data.strip_suffix(&[CR]).unwrap_or(&data)),
            Some(Frame::Command(GA | EOR)) => {
                let reply = self.take_unprompted();
                self.replies.push_back(reply);
            }
            Some(Frame::Event(Do(option))) => self.hear_of_ours(option, true),
            Some(Frame::Event(Dont(option))) => self.hear_of_ours(option, false),
            Some(Frame::Event(Will(option))) => self.hear_of_theirs(option, true),
            Some(Frame::Event(Wont(option))) => self.hear_of_theirs(option, false),
            Some(Frame::Event(Subnegotiate(details))) => self.hear_details(details),
            Some(_) => {}
        }
        true
    }

    fn welcomes(&self, option: TelnetOption) -> bool {
        match option {
            TERMINAL_TYPE => !self.profile.terminal_types.is_empty(),
            NAWS => self.profile.size.is_some(),
            Charset => self.profile.charset.is_some(),
            GMCP => self.profile.packages,
            MCCP2 => self.profile.compression,
            MSSP => self.profile.status,
            _ => true,
        }
    }

    fn hear_of_ours(&mut self, option: TelnetOption, on: bool) {
        let reaction = self.ours.hear(option, on, self.welcomes(option));
        if let Some(yes) = reaction.answer {
            self.send(if yes { Will(option) } else { Wont(option) });
        }
        if let Some((columns, rows)) = self.profile.size.filter(|_| reaction.is_newly_on && option == NAWS) {
            self.resize(columns, rows);
        }
    }

    fn hear_of_theirs(&mut self, option: TelnetOption, on: bool) {
        if let Some(yes) = self.theirs.hear(option, on, self.welcomes(option)).answer {
            self.send(if yes { Do(option) } else { Dont(option) });
        }
    }

    fn hear_details(&mut self, details: Sub) {
        match details {
            Sub::Unknown(GMCP, payload) => {
                self.packages.extend(gmcp::split(&payload).map(|(name, json)| (name.into(), json.into())));
            }
            Sub::Unknown(TERMINAL_TYPE, _) => {
                let types = &self.profile.terminal_types;
                let name = types.get(self.types_told).or(types.last()).map_or("UNKNOWN", String::as_str);
                self.subnegotiate(TERMINAL_TYPE, [&[TYPE_IS], name.as_bytes()].concat());
                self.types_told += 1;
            }
            Sub::Unknown(MCCP2, _) => self.inflater = Some(Box::new(Decompress::new(true))),
            Sub::Unknown(MSSP, payload) => {
                let text = String::from_utf8_lossy(&payload);
                let pairs = text
                    .split(char::from(STATUS_VARIABLE))
                    .filter_map(|pair| pair.split_once(char::from(STATUS_VALUE)));
                self.status = pairs.map(|(variable, value)| (variable.into(), value.into())).collect();
            }
            Sub::CharsetRequest(names) => {
                let known = names
                    .into_iter()
                    .find(|name| self.profile.charset.as_ref().is_some_and(|ours| name == ours));
                self.send(Subnegotiate(known.map_or(Sub::CharsetRejected, Sub::CharsetAccepted)));
            }
            _ => {}
        }
    }

    fn subnegotiate(&mut self, option: TelnetOption, payload: Vec<u8>) {
        self.send(Subnegotiate(Sub::Unknown(option, payload.into())));
    }

    fn send(&mut self, event: TelnetEvent) {
        self.unsent.extend_from_slice(&encoded(event));
    }
}

/// `text` without the escapes that colour it.
pub fn without_styles(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, after)| after)))
        .collect()
}
