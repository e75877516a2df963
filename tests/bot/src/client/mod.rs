//! One connection to a server, by either transport, that hears a whole reply at a time.

mod telnet;
mod web;

use std::io;

pub use endpaper_protocol::telnet::{Profile, Received};
use tokio::net::TcpStream;

use telnet::Telnet;
use web::Web;

/// How much of what arrives is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    /// Prompts and packages. Text may be left out, to spare a load generator's CPU.
    Skim,
    /// Text too, without its styles.
    Read,
    /// Every byte too, for [`Client::transcript`].
    Record,
}

enum Wire {
    Telnet(Box<Telnet>),
    Web(Box<Web>),
}

/// A connection. Its first reply is the greeting.
pub struct Client {
    wire: Wire,
    ear: Ear,
}

/// What is kept of what arrives.
struct Ear {
    attention: Attention,
    transcript: Vec<u8>,
}

impl Ear {
    fn record(&mut self, bytes: &[u8]) {
        if self.attention == Attention::Record {
            self.transcript.extend_from_slice(bytes);
        }
    }
}

async fn dial(address: &str) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the server closed the connection")
}

impl Client {
    /// Connects by telnet to `HOST:PORT`, as the client that `profile` describes.
    pub async fn telnet(address: &str, profile: Profile, attention: Attention) -> io::Result<Self> {
        let wire = Wire::Telnet(Box::new(Telnet::new(dial(address).await?, profile)));
        Ok(Self { wire, ear: Ear { attention, transcript: Vec::new() } })
    }

    /// Connects by websocket to `HOST:PORT`, sending `headers` with the request.
    pub async fn web(
        address: &str,
        headers: &[(&'static str, &str)],
        attention: Attention,
    ) -> io::Result<Self> {
        let address = address.trim_start_matches("http://").trim_end_matches('/');
        let wire = Wire::Web(Box::new(Web::open(dial(address).await?, address, headers).await?));
        Ok(Self { wire, ear: Ear { attention, transcript: Vec::new() } })
    }

    /// Types a line.
    pub async fn send(&mut self, line: &str) -> io::Result<()> {
        match &mut self.wire {
            Wire::Telnet(telnet) => telnet.send(line).await,
            Wire::Web(web) => web.send(line).await,
        }
    }

    /// Sends bytes as they are by telnet, or as one text frame by websocket.
    pub async fn send_raw(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.wire {
            Wire::Telnet(telnet) => telnet.send_raw(bytes).await,
            Wire::Web(web) => web.send_frame(String::from_utf8_lossy(bytes).into_owned()).await,
        }
    }

    /// Everything up to the next prompt.
    pub async fn reply(&mut self) -> io::Result<Received> {
        loop {
            if let Some(reply) = self.listen().await? {
                return Ok(reply);
            }
        }
    }

    /// Waits until anything arrives, and gives a reply if that completed one.
    pub async fn listen(&mut self) -> io::Result<Option<Received>> {
        match &mut self.wire {
            Wire::Telnet(telnet) => telnet.listen(&mut self.ear).await,
            Wire::Web(web) => web.listen(&mut self.ear).await,
        }
    }

    /// Types a line, and gives its reply.
    pub async fn ask(&mut self, line: &str) -> io::Result<Received> {
        self.send(line).await?;
        self.reply().await
    }

    /// What has been heard since the last prompt: unasked output, or the last words before a close.
    pub fn take_unprompted(&mut self) -> Received {
        match &mut self.wire {
            Wire::Telnet(telnet) => telnet.take_unprompted(),
            Wire::Web(web) => std::mem::take(&mut web.heard),
        }
    }

    /// The reason in a websocket's close frame, once it has come.
    pub fn close_reason(&self) -> Option<&str> {
        match &self.wire {
            Wire::Telnet(_) => None,
            Wire::Web(web) => web.close_reason.as_deref(),
        }
    }

    /// Every byte heard by telnet, or every text frame by websocket, under [`Attention::Record`].
    pub fn transcript(&self) -> &[u8] {
        &self.ear.transcript
    }
}
