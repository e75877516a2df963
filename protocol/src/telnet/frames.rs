//! Cutting a byte stream into data, commands and whole negotiations, wherever the reads happened to end.

use std::borrow::Cow;
use std::mem;

use bytes::BytesMut;
use nectar::TelnetCodec;
use nectar::constants::{CHARSET, CR, DO, DONT, GMCP, IAC, LF, NAWS, SB, SE, WILL, WONT};
use nectar::event::TelnetEvent;
use nectar::subnegotiation::SubnegotiationType;
use tokio_util::codec::{Decoder, Encoder};

/// The lowest byte that is a command after `IAC`.
const FIRST_COMMAND: u8 = 236;
const WINDOW_SIZE_BYTES: usize = 4;

pub(super) enum Frame<'a> {
    /// Text, in which only the last byte can be a CR or an LF.
    Data(Cow<'a, [u8]>),
    /// A command with no option, such as `GA`.
    Command(u8),
    /// A negotiation or a subnegotiation.
    Event(TelnetEvent),
}

#[derive(Clone, Copy)]
enum State {
    Data,
    Command,
    Option { verb: u8 },
    Payload { option: u8 },
    PayloadCommand { option: u8 },
}

pub(super) struct Framer {
    state: State,
    payload: Vec<u8>,
    longest_payload: usize,
}

impl Framer {
    /// A framer that skips any subnegotiation of more than `longest_payload` bytes.
    pub fn new(longest_payload: usize) -> Self {
        Self { state: State::Data, payload: Vec::new(), longest_payload }
    }

    /// Takes the next frame from the front of `input`, or all of `input` if it completes none.
    pub fn next<'a>(&mut self, input: &mut &'a [u8]) -> Option<Frame<'a>> {
        loop {
            let &byte = input.first()?;
            if matches!(self.state, State::Data) && byte != IAC {
                let end = input.iter().position(|&byte| matches!(byte, IAC | CR | LF));
                let end = end.map_or(input.len(), |end| end + usize::from(input[end] != IAC));
                return input.split_off(..end).map(|data| Frame::Data(data.into()));
            }
            *input = &input[1..];
            if let Some(frame) = self.step(byte) {
                return Some(frame);
            }
        }
    }

    fn step(&mut self, byte: u8) -> Option<Frame<'static>> {
        self.state = match (mem::replace(&mut self.state, State::Data), byte) {
            (State::Data, _) => State::Command,
            (State::Command, IAC) => return Some(Frame::Data(Cow::Borrowed(&[IAC]))),
            (State::Command, SB | WILL | WONT | DO | DONT) => State::Option { verb: byte },
            (State::Command, FIRST_COMMAND..) => return Some(Frame::Command(byte)),
            // A client that knows no telnet has sent the last letter of its charset.
            (State::Command, _) => return Some(Frame::Data(vec![IAC, byte].into())),
            (State::Option { verb: SB }, IAC) => State::Command,
            (State::Option { verb: SB }, option) => State::Payload { option },
            (State::Option { verb }, option) => return Some(Frame::Event(negotiation(verb, option))),
            (State::Payload { option }, IAC) => State::PayloadCommand { option },
            (State::Payload { option }, _) => return self.gather(option, byte),
            (State::PayloadCommand { option }, SE) => return self.finish(option),
            (State::PayloadCommand { option }, IAC) => return self.gather(option, IAC),
            (State::PayloadCommand { option }, ..FIRST_COMMAND) => {
                self.gather(option, IAC);
                return self.gather(option, byte);
            }
            // Another command has begun, so this subnegotiation will never be finished.
            (State::PayloadCommand { .. }, _) => {
                (self.state, self.payload) = (State::Command, Vec::new());
                return self.step(byte);
            }
        };
        None
    }

    fn gather(&mut self, option: u8, byte: u8) -> Option<Frame<'static>> {
        if option == NAWS && self.payload.len() >= WINDOW_SIZE_BYTES {
            // A last byte of 255 was not doubled, and took the closing IAC for its twin.
            if byte == SE && self.payload.last() == Some(&IAC) {
                return self.finish(option);
            }
            // The size was never closed, and what followed it was typed.
            if matches!(byte, CR | LF) {
                let typed = [&mem::take(&mut self.payload)[WINDOW_SIZE_BYTES..], &[byte]].concat();
                return Some(Frame::Data(typed.into()));
            }
        }
        if self.payload.len() <= self.longest_payload {
            self.payload.push(byte);
        }
        self.state = State::Payload { option };
        None
    }

    fn finish(&mut self, option: u8) -> Option<Frame<'static>> {
        let payload = mem::take(&mut self.payload);
        (payload.len() <= self.longest_payload).then(|| Frame::Event(subnegotiation(option, payload)))
    }
}

fn negotiation(verb: u8, option: u8) -> TelnetEvent {
    match verb {
        WILL => TelnetEvent::Will(option.into()),
        WONT => TelnetEvent::Wont(option.into()),
        DO => TelnetEvent::Do(option.into()),
        _ => TelnetEvent::Dont(option.into()),
    }
}

/// What nectar makes of a whole frame. One that it has no form for, or cannot read, stays `Unknown`.
fn subnegotiation(option: u8, payload: Vec<u8>) -> TelnetEvent {
    let payload = bytes::Bytes::from(payload);
    let unread = || TelnetEvent::Subnegotiate(SubnegotiationType::Unknown(option.into(), payload.clone()));
    // Its LINEMODE and ENVIRON decoders panic on short payloads, and we use neither option.
    let read = matches!(option, NAWS | CHARSET).then(|| TelnetCodec::new(0).decode(&mut encoded(unread())));
    read.and_then(Result::ok).flatten().unwrap_or_else(unread)
}

/// A negotiation or subnegotiation as it goes on the wire.
pub(super) fn encoded(event: TelnetEvent) -> BytesMut {
    let mut bytes = BytesMut::new();
    TelnetCodec::new(0).encode(event, &mut bytes).expect("nectar's encoder has no way to fail");
    bytes
}

/// Appends a GMCP message. It is UTF-8, which never holds an `IAC`, so it is copied as it is.
pub(super) fn write_package(name: &str, json: &str, out: &mut Vec<u8>) {
    let space: &[u8] = if json.is_empty() { b"" } else { b" " };
    for part in [&[IAC, SB, GMCP], name.as_bytes(), space, json.as_bytes(), &[IAC, SE]] {
        out.extend_from_slice(part);
    }
}
