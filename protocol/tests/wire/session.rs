//! The server's end of telnet, byte for byte.

use endpaper_protocol::telnet::{Heard, LONGEST_LINE, LONGEST_SUBNEGOTIATION, Session};
use endpaper_protocol::text::Span;
use endpaper_protocol::window::{Charset, Window};

use crate::rendering::{plain, prose};

/// A session whose opening offers have been sent.
pub fn opened() -> Session {
    let mut session = Session::default();
    drain(&mut session);
    session
}

pub fn drain(session: &mut Session) -> Vec<u8> {
    let sent = session.unsent().to_vec();
    session.mark_sent(sent.len());
    sent
}

pub fn hear(session: &mut Session, bytes: &[u8]) -> Vec<Heard> {
    session.feed(bytes);
    std::iter::from_fn(|| session.hear()).collect()
}

pub fn lines(texts: &[&str]) -> Vec<Heard> {
    texts.iter().map(|&text| Heard::Line(text.into())).collect()
}

/// Checks `bytes` whole, and again one byte a read.
#[track_caller]
fn assert_reads(bytes: &[u8], texts: &[&str]) {
    for size in [bytes.len(), 1] {
        let mut session = opened();
        let heard = bytes.chunks(size).flat_map(|read| hear(&mut session, read));
        let read: Vec<_> = heard
            .map(|heard| if let Heard::Line(line) = heard { line } else { format!("{heard:?}") })
            .collect();
        assert_eq!(read, texts, "in reads of {size}");
    }
}

fn ask(session: &mut Session, text: &str, secret: bool) -> Vec<u8> {
    session.send_text(&[prose(text)], &plain(80));
    session.send_prompt(&[Span::plain("> ")], secret, &plain(80));
    drain(session)
}

#[test]
fn every_line_ending_ends_one_line() {
    assert_reads(b"a\r\nb\nc\r\0d\re\r\r\n\n", &["a", "b", "c", "d", "e", "", ""]);
    assert_reads(b"look\nlook\nlook\n", &["look"; 3]);
}

#[test]
fn erasing_takes_one_whole_character() {
    assert_reads(b";\x08look\r\nloo#\x7fk\r\n\x08\x08look\r\n", &["look"; 3]);
    assert_reads("яÜ書📚\x08\x7f\x08b\n".as_bytes(), &["яb"]);
    assert_reads(b"caf\xe9\x08e\n", &["cafe"]);
    assert_reads(b"lool\xff\xf7k\nxx\xff\xf8look\nxx\x15look\nxx\xff\xf4look\nxx\x03look\n", &["look"; 5]);
}

#[test]
fn commands_and_keys_never_leak_into_a_line() {
    assert_reads(b"l\xff\xf9o\xff\xf6o\xff\xf1\xff\xfb\x63k\r\xff\xf1\n", &["look"]);
    assert_reads(b"\x1b[A\x1bOPlo\x1b[1;5C\x07\0ok\x1b[\n", &["look"]);
}

#[test]
fn no_subnegotiation_harms_the_next_line() {
    for broken in [
        &b"\xff\xfa\xff\xf0"[..],
        b"\xff\xfa\x22\x01\xff\xf0",
        b"\xff\xfa\x27\xff\xf0",
        b"\xff\xfa\x2a\x01\xff\xf0",
        b"\xff\xfa\x18\xff\xf0",
        b"\xff\xfa\xc9unfinished\xff\xfb\x1f",
        &[&b"\xff\xfa\xc9"[..], &b"quit\n".repeat(LONGEST_SUBNEGOTIATION), b"\xff\xf0"].concat(),
    ] {
        assert_reads(&[broken, b"look\r\n"].concat(), &["look"]);
    }
}

#[test]
fn a_window_of_no_size_or_a_malformed_one_is_80_by_24() {
    for (naws, size) in [
        (&b"\0\0\0\0\xff\xf0"[..], (80, 24)),
        (b"\xff\xf0", (80, 24)),
        (b"\0\x32\xff\xf0", (80, 24)),
        (b"\0\x32\0\x1e\x01\xff\xf0", (80, 24)),
        (b"\0\x32\0\x1e", (80, 24)),
        (b"\0\x0a\0\x0d\xff\xf0", (20, 13)),
        (b"\0\xff\xff\0\xff\xff\xff\xf0", (120, 255)),
        (b"\0\xff\0\x1e\xff\xf0", (120, 30)),
        (b"\0\x32\0\xff\xff\xf0", (50, 255)),
    ] {
        let mut session = opened();
        assert_eq!(
            hear(&mut session, &[b"\xff\xfb\x1f\xff\xfa\x1f", naws, b"look\r\n"].concat()),
            lines(&["look"])
        );
        assert_eq!((session.window().columns, session.window().rows), size, "{naws:?}");
        hear(&mut session, b"\xff\xfa\x1f\0\x28\0\x32\xff\xf0");
        assert_eq!((session.window().columns, session.window().rows), (40, 50));
    }
}

#[test]
fn bytes_that_are_not_utf8_are_read_as_their_likeliest_charset() {
    assert_reads(b"\x93\xdcber\x94 caf\xe9 cr\xe9\xe9e \x80\n", &["“Über” café créée €"]);
    assert_reads(b"note \xea\xed\xe8\xe3\xe0 \xec\xee\xff\xff \xb8\xe6\n", &["note книга моя ёж"]);
    assert_reads(b"\xec\xee\xff\nlook\n", &["моя", "look"]);
    assert_reads("я Ü ”\n".as_bytes(), &["я Ü ”"]);
}

#[test]
fn a_line_over_the_cap_is_refused_once() {
    let longest = "x".repeat(LONGEST_LINE);
    let heard = hear(
        &mut opened(),
        format!("{longest}\r\n{longest}x\r\n{longest}{longest}{longest}\nlook\n").as_bytes(),
    );
    assert_eq!(heard, [Heard::Line(longest), Heard::TooLong, Heard::TooLong, Heard::Line("look".into())]);
}

#[test]
fn an_http_request_is_known_by_its_first_line() {
    let long = format!("POST /{} HTTP/1.1\r\n", "a".repeat(LONGEST_LINE));
    for request in ["GET / HTTP/1.1\r\n", "PRI * HTTP/2.0\r\n", "OPTIONS /ws HTTP/1.0\n", &long] {
        assert_eq!(hear(&mut opened(), request.as_bytes()), [Heard::Http]);
    }
    assert_reads(b"GET KEY\nGET / HTTP/1.1\n", &["GET KEY", "GET / HTTP/1.1"]);
}

#[test]
fn a_password_is_hidden_for_its_line_alone_whether_or_not_the_client_answers() {
    // telnet confirms both, TinTin++ only the first, and nc neither.
    for (yes, no) in [(&b"\xff\xfd\x01"[..], &b"\xff\xfe\x01"[..]), (b"\xff\xfd\x01", b""), (b"", b"")] {
        let mut session = opened();
        for _ in 0..2 {
            assert_eq!(ask(&mut session, "Password?", true), b"Password?\r\n\xff\xfb\x01> \xff\xf9");
            let typed = " Lantern “moth”.\t";
            assert_eq!(hear(&mut session, &[yes, typed.as_bytes(), b"\r\n"].concat()), lines(&[typed]));
            assert_eq!(ask(&mut session, "In.", false), b"\r\nIn.\r\n\xff\xfc\x01> \xff\xf9");
            hear(&mut session, &[no, b"look\r\n"].concat());
        }
    }
}

#[test]
fn output_starts_on_a_line_of_its_own() {
    let mut session = opened();
    ask(&mut session, "One.", false);
    hear(&mut session, b"look\nlook\n");
    assert_eq!(ask(&mut session, "Two.", false), b"Two.\r\n> \xff\xf9");
    assert_eq!(ask(&mut session, "Typed ahead.", false), b"\r\nTyped ahead.\r\n> \xff\xf9");
    session.send_text(&[prose("Steps.")], &plain(80));
    session.send_text(&[prose("More steps.")], &plain(80));
    assert_eq!(drain(&mut session), b"\r\nSteps.\r\nMore steps.\r\n");
}

#[test]
fn latin1_is_one_byte_a_letter_with_iac_doubled() {
    let mut session = opened();
    session.send_text(&[prose("Haÿ café…")], &Window { charset: Charset::Latin1, ..plain(80) });
    assert_eq!(drain(&mut session), b"Ha\xff\xff caf\xe9...\r\n");
}

#[test]
fn the_pager_shows_a_screenful_for_each_enter() {
    let mut session = opened();
    let page = |session: &mut Session, text| {
        session.send_paged(&[prose(text)], &[Span::plain("> ")], &Window { rows: 5, ..plain(80) });
        drain(session)
    };
    let nine = "1\n2\n3\n4\n5\n6\n7\n8\n9";
    assert_eq!(page(&mut session, nine), b"1\r\n2\r\n3\r\n4\r\nMore? Enter or q > \xff\xf9");
    assert_eq!(hear(&mut session, b"\r\n"), []);
    assert_eq!(drain(&mut session), b"5\r\n6\r\n7\r\n8\r\nMore? Enter or q > \xff\xf9");
    assert_eq!(hear(&mut session, b"More.\r\n"), []);
    assert_eq!(drain(&mut session), b"9\r\n> \xff\xf9");
    assert_eq!(hear(&mut session, b"\r\n"), lines(&[""]));

    page(&mut session, nine);
    assert_eq!(hear(&mut session, b"q\r\n"), []);
    assert_eq!(drain(&mut session), b"> \xff\xf9");

    page(&mut session, nine);
    assert!(session.is_paging());
    assert_eq!(hear(&mut session, b"n\r\n"), lines(&["n"]));
    assert_eq!(page(&mut session, "1\n2\n3\n4"), b"1\r\n2\r\n3\r\n4\r\n> \xff\xf9");
    assert!(!session.is_paging());
}
