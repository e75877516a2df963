//! No GMCP or websocket message panics the server, and one that is understood survives a round trip.

#![no_main]

use endpaper_protocol::gmcp::Message;
use endpaper_protocol::telnet::{Heard, Session};
use endpaper_protocol::web::Request;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let login = match Message::parse(data) {
        Some(Message::Login { name, password }) => Some(Heard::Login { name, password }),
        _ => None,
    };
    if let Ok(text) = str::from_utf8(data) {
        let mut session = Session::default();
        session.feed(&[b"\xff\xfd\xc9\xff\xfa\xc9", data, b"\xff\xf0"].concat());
        assert_eq!(session.hear().filter(|heard| !matches!(heard, Heard::Hello { .. })), login);
        match Request::parse(text) {
            Ok(request) => assert!(Request::parse(&request.to_frame()) == Ok(request)),
            Err(complaint) => assert!(complaint.to_string().len() < 1000),
        }
    }
});
