//! The web port: the page's files, and a websocket that is sent what it should not be.

use std::io::{Read, Write};
use std::net::TcpStream;

use flate2::read::GzDecoder;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::harness::{PATIENCE, Server, Way, assert_says};

fn dial(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(server.address("web")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// The head and the body of the answer to a `GET` with one more header.
fn fetch(server: &Server, path: &str, header: &str) -> (String, Vec<u8>) {
    let (mut stream, mut answer) = (dial(server), Vec::new());
    stream.write_all(format!("GET {path} HTTP/1.0\r\n{header}\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_end(&mut answer).unwrap();
    let body = answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(answer).unwrap(), body)
}

/// A websocket opened by a page at `origin`, or the status that refused it.
fn open(server: &Server, origin: &str) -> Result<WebSocket<TcpStream>, u16> {
    let mut request = format!("ws://{}/ws", server.address("web")).into_client_request().unwrap();
    request.headers_mut().insert("origin", origin.parse().unwrap());
    match tungstenite::client(request, dial(server)) {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
            Err(refusal.status().as_u16())
        }
        Err(other) => panic!("{other}"),
    }
}

/// A websocket from our own page, with the greeting read.
fn greeted(server: &Server) -> WebSocket<TcpStream> {
    let mut socket = open(server, &format!("http://{}", server.address("web"))).unwrap();
    while !socket.read().unwrap().to_string().starts_with(r#"{"type":"prompt""#) {}
    socket
}

fn close_reason(socket: &mut WebSocket<TcpStream>) -> String {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            return frame.unwrap().reason.to_string();
        }
    }
}

#[test]
fn files_are_compressed_validated_and_under_a_strict_policy() {
    let server = Server::start();
    let (head, plain) = fetch(&server, "/", "Accept-Encoding: gzip;q=0, br");
    assert!(plain.starts_with(b"<!doctype html>"), "{head}");
    assert!(head.contains("default-src 'none'; script-src 'self';") && !head.contains("unsafe"), "{head}");

    let (head, gzipped) = fetch(&server, "/", "Accept-Encoding: br, gzip");
    let mut unzipped = Vec::new();
    GzDecoder::new(&*gzipped).read_to_end(&mut unzipped).unwrap();
    assert!(head.contains("content-encoding: gzip") && unzipped == plain, "{head}");

    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let condition = format!("If-None-Match: \"older\", {tag}");
    let (head, body) = fetch(&server, "/", &condition);
    assert!(head.contains(" 304 ") && body.is_empty(), "{head}");
    assert!(fetch(&server, "/src/main.js", &condition).0.contains(" 200 "));
}

#[test]
fn nothing_but_the_page_is_served() {
    let server = Server::start();
    for path in ["/package.json", "/../package.json", "/src/", "/tests/play.test.js", "/metrics"] {
        assert_eq!(server.get("web", path).0, 404, "{path}");
    }
}

#[test]
fn a_foreign_page_is_refused_unless_the_host_lists_it() {
    let server = Server::with_config("origins = [\"https://friends.example\"]");
    assert_eq!(open(&server, "https://elsewhere.example").err(), Some(403));
    assert_eq!(open(&server, "https://friends.example").err(), None);
}

#[test]
fn a_malformed_message_gets_an_error_and_play_goes_on() {
    let server = Server::start();
    let mut player = server.enter(Way::Web, "guest");
    for frame in ["look", "{", r#"{"type":"dance"}"#, r#"{"type":"input","text":null}"#] {
        player.send_raw(frame);
        assert_says(&player.unasked(), "not understood");
    }
    assert_says(&player.ask("look"), "Exits:");

    let mut socket = greeted(&server);
    socket.send(Message::binary(vec![0xff])).unwrap();
    assert_says(&socket.read().unwrap().to_string(), "must be a text frame");
}

#[test]
fn one_message_is_one_line_and_a_long_one_is_only_refused() {
    let server = Server::start();
    let mut player = server.enter(Way::Web, "guest");
    player.ask("note quince\nquit\r\n");
    assert_says(&player.ask("notes"), "quince quit");
    assert!(player.ask(&"x".repeat(60_000)).len() < 500);
    assert_says(&player.ask("look"), "Exits:");
}

#[test]
fn a_huge_frame_or_a_flood_of_small_ones_closes_the_socket_with_the_reason() {
    let server = Server::start();
    let mut socket = greeted(&server);
    // The head of a masked text frame of 65,537 bytes. The cap must not wait for the rest.
    socket.get_mut().write_all(&[0x81, 0xff, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0]).unwrap();
    assert_eq!(close_reason(&mut socket), "too-large");

    let mut socket = greeted(&server);
    for _ in 0..250 {
        socket.write(Message::text(r#"{"type":"ping"}"#)).unwrap();
    }
    socket.flush().unwrap();
    for _ in 0..250 {
        assert_eq!(socket.read().unwrap(), Message::text(r#"{"type":"pong"}"#));
    }
    socket.send(Message::text(r#"{"type":"ping"}"#)).unwrap();
    assert_eq!(close_reason(&mut socket), "too-fast");
}

#[test]
fn the_map_is_sent_only_to_a_window_that_draws_it() {
    let server = Server::start();
    let mut player = server.enter(Way::Web, "guest");
    player.wander(1);
    assert!(player.package("Room.Map").is_null());
    player.send_raw(r#"{"type":"window","columns":60,"rows":30,"map":true}"#);
    player.wander(1);
    assert!(player.package("Room.Map")["rows"].is_array());
}

#[test]
fn a_quiet_socket_is_pinged() {
    let server = Server::start();
    assert!(greeted(&server).read().unwrap().is_ping());
}
