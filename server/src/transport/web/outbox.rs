//! What is waiting to be written to a browser.
//!
//! Tungstenite's own buffer stays as large as the largest thing that it ever sent, and one plate in a book is 100 KB.
//! So replies are framed here, in a buffer that is freed once written. Tungstenite reads through this, and its pongs and
//! closes join the same queue, so they never land inside a half-written reply.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// Room for a place and its packages, so that most replies allocate once.
const USUAL_REPLY: usize = 4096;

/// A stream that takes every write at once, and passes them on when it is flushed.
pub struct Outbox<S = TcpStream> {
    stream: S,
    bytes: Vec<u8>,
    /// How many of the bytes have been written.
    sent: usize,
}

impl<S> Outbox<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, bytes: Vec::new(), sent: 0 }
    }

    /// Queues one text frame.
    pub fn post(&mut self, text: &str) {
        if self.bytes.is_empty() {
            self.bytes.reserve(USUAL_REPLY);
        }
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        header.format(text.len() as u64, &mut self.bytes).expect("a vector takes any bytes");
        self.bytes.extend_from_slice(text.as_bytes());
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Outbox<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Outbox<S> {
    fn poll_write(mut self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.bytes.extend_from_slice(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let Self { stream, bytes, sent } = self.get_mut();
        while *sent < bytes.len() {
            match ready!(Pin::new(&mut *stream).poll_write(context, &bytes[*sent..]))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                count => *sent += count,
            }
        }
        (*bytes, *sent) = (Vec::new(), 0);
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        ready!(self.as_mut().poll_flush(context))?;
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{FutureExt, SinkExt, StreamExt};
    use tokio::io::AsyncWriteExt;
    use tokio_tungstenite::WebSocketStream;
    use tokio_tungstenite::tungstenite::Message;
    use tokio_tungstenite::tungstenite::protocol::Role;

    use super::*;

    #[tokio::test]
    async fn frames_arrive_whole_and_in_order_after_a_cancelled_write_and_nothing_is_kept() {
        let (near, far) = tokio::io::duplex(64);
        let mut server = WebSocketStream::from_raw_socket(Outbox::new(near), Role::Server, None).await;
        let mut client = WebSocketStream::from_raw_socket(far, Role::Client, None).await;
        let texts = [0, 125, 126, 65_535, 65_536].map(|length| "x".repeat(length));
        texts.iter().for_each(|text| server.get_mut().post(text));
        assert!(server.get_mut().flush().now_or_never().is_none());

        let pong = Message::Pong("after".into());
        let heard = client.by_ref().take(texts.len() + 1).map(Result::unwrap).collect::<Vec<_>>();
        let (sent, heard) = tokio::join!(server.send(pong.clone()), heard);
        sent.unwrap();
        assert!(heard.into_iter().eq(texts.into_iter().map(Message::text).chain([pong])));
        assert_eq!(server.get_ref().bytes.capacity(), 0);
    }
}
