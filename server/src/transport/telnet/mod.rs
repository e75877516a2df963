//! Telnet over any stream, plain or encrypted. The protocol itself is [`Session`]; this moves its bytes.

pub mod mudlet;
mod status;

use std::future::poll_fn;
use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Poll, ready};
use std::time::Duration;

use endpaper_protocol::telnet::{Heard, Session};
use endpaper_protocol::window::Window;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};

use super::{Farewell, Input, Peer, Reply, Transport};
use crate::host::Host;

/// The most that is read ahead of the command being run. Anything further waits in the kernel.
const READ_AHEAD: usize = 4096;

/// How long a closing connection must be silent before it is dropped.
const LAST_SILENCE: Duration = Duration::from_millis(50);

/// Plays one telnet connection to its end.
pub fn serve<S>(stream: S, host: Arc<Host>, peer: Peer) -> impl Future<Output = ()> + Send
where
    S: AsyncRead + AsyncWrite + Unpin + Send,
{
    let telnet = Telnet { stream, session: Box::default(), host: Arc::clone(&host), peer };
    host.serve(telnet, peer)
}

struct Telnet<S> {
    stream: S,
    /// Boxed, since each future that the transport is moved through keeps room for a copy.
    session: Box<Session>,
    host: Arc<Host>,
    peer: Peer,
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Telnet<S> {
    /// Reads once, and says whether the client is still there.
    async fn read(&mut self, keep: impl Fn(&mut Session, &[u8])) -> bool {
        poll_fn(|context| {
            // The buffer lives for one poll, so a waiting player holds none.
            let mut space = [MaybeUninit::uninit(); READ_AHEAD];
            let mut buffer = ReadBuf::uninit(&mut space);
            let result = ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer));
            let is_open = result.is_ok() && !buffer.filled().is_empty();
            if is_open {
                keep(&mut self.session, buffer.filled());
            }
            Poll::Ready(is_open)
        })
        .await
    }

    /// Writes all that is waiting. If it is cancelled, the next call carries on from the same byte.
    async fn flush(&mut self) -> io::Result<()> {
        while let unsent @ [_, ..] = self.session.unsent() {
            match self.stream.write(unsent).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => self.session.mark_sent(written),
            }
        }
        self.stream.flush().await
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Transport for Telnet<S> {
    const KEEPS_TOKENS: bool = false;

    async fn receive(&mut self) -> Option<Input> {
        loop {
            match self.session.hear() {
                Some(Heard::Line(line)) => return Some(Input::Line(line)),
                Some(Heard::TooLong) => return Some(Input::TooLong),
                Some(Heard::Login { name, password }) => {
                    return Some(Input::Login { name, password, new: false });
                }
                Some(Heard::Http) => return None,
                Some(Heard::StatusWanted) => self.session.send_status(&status::variables(&self.host)),
                Some(Heard::Hello { client }) => {
                    if let Some(offer) = mudlet::offer(&client, &self.host, self.peer) {
                        self.session.send_package(&offer);
                    }
                }
                // Answers are written before more is read, so they cannot pile up for a client that only talks.
                None if self.flush().await.is_ok() && self.read(Session::feed).await => {}
                None => return None,
            }
        }
    }

    fn send(&mut self, reply: Reply<'_>) -> impl Future<Output = io::Result<()>> + Send {
        let Reply { blocks, packages, prompt, window, paged } = reply;
        let paged_prompt = prompt.filter(|prompt| paged && !prompt.secret);
        if paged_prompt.is_none() {
            self.session.send_text(blocks, &window);
        }
        packages.iter().for_each(|package| self.session.send_package(package));
        if let Some(prompt) = paged_prompt {
            self.session.send_paged(blocks, prompt.spans, &window);
        } else if let Some(prompt) = prompt {
            self.session.send_prompt(prompt.spans, prompt.secret, &window);
        }
        self.flush()
    }

    fn window(&self) -> Window {
        self.session.window()
    }

    fn takes_packages(&self) -> bool {
        self.session.takes_packages()
    }

    fn is_busy(&self) -> bool {
        self.session.is_paging()
    }

    async fn close(&mut self, _farewell: Farewell) {
        self.session.finish();
        if self.flush().await.is_ok() && self.stream.shutdown().await.is_ok() {
            // Closing over unread input resets the connection, and the client may then lose our last words.
            while tokio::time::timeout(LAST_SILENCE, self.read(|_, _| ())).await == Ok(true) {}
        }
    }
}
