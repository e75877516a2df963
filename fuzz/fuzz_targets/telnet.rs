//! Any stream, cut into reads of any size, is heard and answered as it is when whole.

#![no_main]

use endpaper_protocol::telnet::{Client, Heard, LONGEST_LINE, Profile, Received, Session};
use endpaper_protocol::text::Span;
use endpaper_protocol::window::Window;

/// Plays `stream` to a server that repeats each line, and gives what was heard and what a client reads.
fn play(stream: &[u8], read: usize) -> (Vec<Heard>, Window, Received) {
    let (mut session, mut client) = (Session::default(), Client::new(Profile::default()));
    let mut all = Vec::new();
    for bytes in stream.chunks(read) {
        session.feed(bytes);
        while let Some(heard) = session.hear() {
            if let Heard::Line(line) = &heard {
                assert!(line.chars().count() <= LONGEST_LINE && !line.contains(['\r', '\n', '\x1b']));
                session.send_text(&[Span::plain(line.clone()).into()], &session.window());
            }
            all.push(heard);
        }
        let unsent = session.unsent();
        client.feed(unsent).expect("the compressed stream is sound");
        let count = unsent.len();
        session.mark_sent(count);
    }
    (all, session.window(), client.take_unprompted())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [read, stream @ ..] = data {
        assert_eq!(play(stream, usize::from(*read) + 1), play(stream, usize::MAX));
        // The client's decoder must survive anything too, though it may refuse a damaged stream.
        Client::new(Profile::default()).feed(stream).ok();
    }
});
