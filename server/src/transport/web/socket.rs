//! One websocket as a [`Transport`].

use std::io;
use std::pin::Pin;
use std::time::Duration;

use endpaper_protocol::telnet::LONGEST_LINE;
use endpaper_protocol::web::{self, Request};
use endpaper_protocol::window::Window;
use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{self, Message};

use super::outbox::Outbox;
use crate::transport::{Farewell, Input, Reply, Transport};

/// The time between pings. Proxies commonly drop a connection that is silent for 60 s.
const HEARTBEAT: Duration = Duration::from_secs(25);

/// Heartbeats without a sign of life before a client is given up.
const PATIENCE: u8 = 4;

/// Frames a heartbeat that are not input. Input is limited by the connection loop.
const CHATTER: u16 = 250;

/// How long a client has to make room for a frame that the loop did not send.
const WRITE_TIME: Duration = Duration::from_secs(10);

pub struct Socket {
    socket: WebSocketStream<Outbox>,
    window: Window,
    heartbeat: Pin<Box<Sleep>>,
    silent_beats: u8,
    chatter: u16,
    /// Kept here until it is written, which makes `receive` safe to cancel.
    answer: Option<Message>,
}

impl Socket {
    pub fn new(socket: WebSocketStream<Outbox>) -> Self {
        let (window, heartbeat) = (Request::default_window(), Box::pin(sleep(HEARTBEAT)));
        Self { socket, window, heartbeat, silent_beats: 0, chatter: 0, answer: None }
    }

    /// Takes one frame, and either passes it on or deals with it.
    fn take(&mut self, message: Message) -> Option<Input> {
        let request = match message {
            Message::Text(frame) => Request::parse(&frame).map_err(|malformed| malformed.to_string()),
            Message::Binary(_) => Err("That message was not understood: it must be a text frame.".into()),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_) => return None,
        };
        match request {
            Ok(Request::Input { text }) => return Some(line(text)),
            Ok(Request::Login { name, password, .. }) if name.len() + password.len() > LONGEST_LINE => {
                return Some(Input::TooLong);
            }
            Ok(Request::Login { name, password, new }) => return Some(Input::Login { name, password, new }),
            Ok(Request::Resume { token }) => return Some(Input::Resume(token)),
            Ok(Request::Window { columns, rows, spoken, map }) => {
                self.window = Request::window(columns, rows, spoken, map);
            }
            Ok(Request::Ping) => self.answer = Some(Message::text(web::pong())),
            Err(complaint) => self.answer = Some(Message::text(web::error(&complaint))),
        }
        None
    }

    async fn write_answer(&mut self) -> tungstenite::Result<()> {
        std::future::poll_fn(|context| self.socket.poll_ready_unpin(context)).await?;
        if let Some(answer) = self.answer.take() {
            self.socket.start_send_unpin(answer)?;
        }
        self.socket.flush().await
    }

    async fn hang_up(&mut self, code: CloseCode, reason: &'static str) {
        let frame = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
        // A client that cannot be told is closed all the same.
        let _ = timeout(WRITE_TIME, self.socket.send(frame)).await;
    }
}

/// One message is one line, so an ending is dropped and a break inside is a space.
fn line(text: String) -> Input {
    if text.len() > LONGEST_LINE {
        Input::TooLong
    } else if text.contains(['\r', '\n']) {
        Input::Line(text.trim_end_matches(['\r', '\n']).replace(['\r', '\n'], " "))
    } else {
        Input::Line(text)
    }
}

impl Transport for Socket {
    const KEEPS_TOKENS: bool = true;

    async fn receive(&mut self) -> Option<Input> {
        loop {
            if self.answer.is_some() {
                timeout(WRITE_TIME, self.write_answer()).await.ok()?.ok()?;
            }
            let received = tokio::select! {
                biased;
                () = &mut self.heartbeat => None,
                received = self.socket.next() => Some(received?),
            };
            match received {
                None if self.silent_beats == PATIENCE => return None,
                None => {
                    self.heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
                    (self.silent_beats, self.chatter) = (self.silent_beats + 1, 0);
                    self.answer = Some(Message::Ping(Default::default()));
                }
                Some(Ok(message)) => {
                    self.silent_beats = 0;
                    if let Some(input) = self.take(message) {
                        return Some(input);
                    }
                    self.chatter += 1;
                    if self.chatter > CHATTER {
                        self.hang_up(CloseCode::Policy, "too-fast").await;
                        return None;
                    }
                }
                Some(Err(error)) => {
                    if let tungstenite::Error::Capacity(_) = error {
                        self.hang_up(CloseCode::Size, "too-large").await;
                    }
                    return None;
                }
            }
        }
    }

    async fn send(&mut self, reply: Reply<'_>) -> io::Result<()> {
        let output = (!reply.blocks.is_empty()).then(|| web::output(reply.blocks, reply.window.spoken));
        let prompt = reply.prompt.map(|prompt| web::prompt(prompt.spans, prompt.secret));
        let outbox = self.socket.get_mut();
        for frame in output.into_iter().chain(reply.packages.iter().map(web::gmcp)).chain(prompt) {
            outbox.post(&frame);
        }
        outbox.flush().await
    }

    fn window(&self) -> Window {
        self.window
    }

    async fn close(&mut self, farewell: Farewell) {
        let (code, reason) = match farewell {
            Farewell::Quit => (CloseCode::Normal, "quit"),
            Farewell::TakenOver => (CloseCode::Normal, "taken-over"),
            Farewell::Idle => (CloseCode::Normal, "idle"),
            Farewell::Shutdown => (CloseCode::Restart, "shutdown"),
            Farewell::Refused => (CloseCode::Policy, "refused"),
            Farewell::Fault => (CloseCode::Error, "fault"),
        };
        self.hang_up(code, reason).await;
    }
}
