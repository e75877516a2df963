//! Telnet, without sockets: the server's end ([`Session`]) and a client's ([`Client`]).
//!
//! nectar names the options, encodes negotiations and decodes whole subnegotiations. It never sees the raw
//! stream, because its decoder loses bytes or panics when a line or a frame is cut between reads.

mod client;
mod frames;
mod lines;
mod negotiation;
mod options;
mod output;
mod pager;
mod session;
mod terminal;

pub use client::{Client, Profile, Received, without_styles};
pub use session::{Heard, Session};

use nectar::option::TelnetOption;

/// The most bytes in a line of input.
pub const LONGEST_LINE: usize = 4096;

/// The most bytes in a subnegotiation from a client.
pub const LONGEST_SUBNEGOTIATION: usize = 8192;

/// RFC 1091, which nectar has no name for.
const TERMINAL_TYPE: TelnetOption = TelnetOption::Unknown(24);
const TYPE_IS: u8 = 0;
const TYPE_SEND: u8 = 1;

/// What MSSP puts before a variable and before a value.
const STATUS_VARIABLE: u8 = 1;
const STATUS_VALUE: u8 = 2;
