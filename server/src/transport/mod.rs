//! How the one connection loop talks to a client, whatever carries the bytes.
//!
//! A listener wraps an accepted socket in a [`Transport`] and awaits [`Host::serve`](crate::host::Host::serve).
//! The loop owns accounts, limits and deadlines. A transport owns framing and rendering, and answers by
//! itself whatever needs no player: negotiation, window changes, pings, malformed messages and the pager.

pub mod telnet;
pub mod tls;
pub mod web;

use std::io;
use std::net::IpAddr;

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::{Block, Span};
use endpaper_protocol::window::Window;

/// Who is at the other end.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    /// Their address, as a trusted proxy gave it if there is one.
    pub address: IpAddr,
    /// Whether what they type is encrypted on its way here.
    pub encrypted: bool,
}

/// Something that a client asks for. Each is answered by one [`Reply`] with a prompt, or by a close.
/// It may hold a password, so it has no `Debug`.
pub enum Input {
    /// A line as typed, without its ending.
    Line(String),
    /// A line over the cap, which was thrown away.
    TooLong,
    /// A name and password from `Char.Login` or a form. The reply holds `Char.Login.Result`.
    Login {
        /// The account's name.
        name: String,
        /// Its password, untouched.
        password: String,
        /// Whether to make the account: `create` at the greeting, `register` for a guest.
        new: bool,
    },
    /// A token from an earlier `Account.Token` package. The reply holds `Char.Login.Result`.
    Resume(String),
}

/// What ends a reply.
#[derive(Clone, Copy, Debug)]
pub struct Prompt<'a> {
    /// Its text.
    pub spans: &'a [Span],
    /// Whether the next line is a password, and must not be shown.
    pub secret: bool,
}

/// What is sent in one write: text, then packages, then the prompt.
#[derive(Clone, Copy, Debug)]
pub struct Reply<'a> {
    /// The text.
    pub blocks: &'a [Block],
    /// The structured packages.
    pub packages: &'a [Package],
    /// The prompt. Output that no input asked for has none.
    pub prompt: Option<Prompt<'a>>,
    /// The window to render for: the detected one, under the player's settings.
    pub window: Window,
    /// Whether the player has asked for long text to be paged.
    pub paged: bool,
}

/// Why the server closes a connection. The player has already been told in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    /// The player quit, logged out or deleted the account.
    Quit,
    /// The same player came in by another connection. Coming back unasked would start a fight.
    TakenOver,
    /// The server is stopping, and is worth trying again soon.
    Shutdown,
    /// Nobody logged in in time.
    Idle,
    /// A limit, a kick or a ban.
    Refused,
    /// A command went wrong inside the server. Nothing that was acknowledged is lost.
    Fault,
}

/// One client's connection.
pub trait Transport: Send {
    /// Whether the client can keep a token, and so is sent `Account.Token` when it logs in.
    const KEEPS_TOKENS: bool;

    /// The next input, or `None` once the client has gone.
    ///
    /// It must be cancel-safe, since the loop drops it to deliver unasked output. It reads the socket
    /// only when no input is already waiting, which is what bounds a client's queue.
    fn receive(&mut self) -> impl Future<Output = Option<Input>> + Send;

    /// Renders `reply` and writes all of it, in one write if the socket has room.
    ///
    /// The loop gives up on a client that takes too long, and then only drops the transport.
    /// Ambience is polled once and dropped, so what one poll leaves unwritten must go out whole with the next reply.
    fn send(&mut self, reply: Reply<'_>) -> impl Future<Output = io::Result<()>> + Send;

    /// The client's window as detected so far.
    fn window(&self) -> Window;

    /// Whether the client takes packages. None need be made for one that does not.
    fn takes_packages(&self) -> bool {
        true
    }

    /// Whether ambience would intrude just now, as it would in the middle of paged text.
    fn is_busy(&self) -> bool {
        false
    }

    /// Ends the connection politely. The loop allows it a moment, and then drops the transport.
    fn close(&mut self, farewell: Farewell) -> impl Future<Output = ()> + Send;
}
