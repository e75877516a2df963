//! A websocket client that gathers frames into the replies that a telnet client would see.

use std::io;

use endpaper_protocol::telnet::Received;
use endpaper_protocol::web::Request;
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::{Attention, Ear, closed};

pub struct Web {
    socket: WebSocketStream<TcpStream>,
    pub heard: Received,
    pub close_reason: Option<String>,
}

impl Web {
    pub async fn open(
        stream: TcpStream,
        address: &str,
        headers: &[(&'static str, &str)],
    ) -> io::Result<Self> {
        let mut request = format!("ws://{address}/ws").into_client_request().map_err(io::Error::other)?;
        for (name, value) in headers {
            request.headers_mut().append(*name, value.parse().map_err(io::Error::other)?);
        }
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let opened = tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await;
        Ok(Self {
            socket: opened.map_err(io::Error::other)?.0,
            heard: Received::default(),
            close_reason: None,
        })
    }

    pub async fn send(&mut self, line: &str) -> io::Result<()> {
        self.send_frame(Request::Input { text: line.to_owned() }.to_frame()).await
    }

    pub async fn send_frame(&mut self, frame: String) -> io::Result<()> {
        self.socket.send(Message::text(frame)).await.map_err(io::Error::other)
    }

    pub async fn listen(&mut self, ear: &mut Ear) -> io::Result<Option<Received>> {
        let frame = match self.socket.next().await.ok_or_else(closed)?.map_err(io::Error::other)? {
            Message::Text(frame) => frame,
            Message::Close(frame) => {
                self.close_reason = frame.map(|frame| frame.reason.to_string());
                return Err(closed());
            }
            _ => return Ok(None),
        };
        ear.record(frame.as_bytes());
        if ear.attention == Attention::Skim && frame.starts_with(r#"{"type":"output""#) {
            return Ok(None);
        }
        let message: Value = serde_json::from_str(&frame)?;
        let text = |key: &str| message[key].as_str().unwrap_or_default().to_owned();
        match message["type"].as_str() {
            Some("gmcp") => self.heard.packages.push((text("package"), message["data"].to_string())),
            Some("prompt") => {
                let heard = std::mem::take(&mut self.heard);
                return Ok(Some(Received {
                    prompt: text("text"),
                    secret: message["secret"] == true,
                    ..heard
                }));
            }
            _ => write_visible(&message, &mut self.heard.text),
        }
        Ok(None)
    }
}

/// Appends the text in `value`, with a line for each block and a space between a block's parts.
fn write_visible(value: &Value, out: &mut String) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| {
            write_visible(item, out);
            out.extend(item.is_array().then_some(' '));
        }),
        Value::Object(fields) => match fields.get("text") {
            Some(Value::String(text)) => out.push_str(text),
            _ => {
                for part in fields.values().filter(|part| part.is_array() || part.is_object()) {
                    write_visible(part, out);
                    out.push(' ');
                }
                out.truncate(out.trim_end_matches(' ').len());
                out.extend(fields.contains_key("kind").then_some('\n'));
            }
        },
        _ => {}
    }
}
