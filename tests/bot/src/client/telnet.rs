//! The protocol crate's telnet client, on a socket.

use std::io;

use endpaper_protocol::telnet::{Client, Profile, Received, without_styles};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::{Attention, Ear, closed};

pub struct Telnet {
    stream: TcpStream,
    client: Client,
    buffer: Vec<u8>,
}

fn unstyled(received: Received) -> Received {
    Received { text: without_styles(&received.text), prompt: without_styles(&received.prompt), ..received }
}

impl Telnet {
    pub fn new(stream: TcpStream, profile: Profile) -> Self {
        Self { stream, client: Client::new(profile), buffer: Vec::with_capacity(4096) }
    }

    pub async fn send(&mut self, line: &str) -> io::Result<()> {
        self.client.send_line(line);
        self.send_raw(&[]).await
    }

    pub async fn send_raw(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut unsent = self.client.take_unsent();
        unsent.extend_from_slice(bytes);
        self.stream.write_all(&unsent).await
    }

    pub async fn listen(&mut self, ear: &mut Ear) -> io::Result<Option<Received>> {
        let mut reply = self.client.next_reply();
        if reply.is_none() {
            self.buffer.clear();
            if self.stream.read_buf(&mut self.buffer).await? == 0 {
                return Err(closed());
            }
            ear.record(&self.buffer);
            self.client.feed(&self.buffer).map_err(io::Error::other)?;
            // A server that has gone will show it at the next read, after its last words.
            self.send_raw(&[]).await.ok();
            reply = self.client.next_reply();
        }
        Ok(if ear.attention == Attention::Skim { reply } else { reply.map(unstyled) })
    }

    pub fn take_unprompted(&mut self) -> Received {
        unstyled(self.client.take_unprompted())
    }
}
