//! Negotiation, detection, GMCP, MSSP and MCCP2.

use std::io::Read;

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::telnet::{Client, Heard, Profile, Session};
use endpaper_protocol::text::Span;
use endpaper_protocol::window::{Charset, Colours};

use crate::rendering::{plain, prose};
use crate::session::{drain, hear, lines, opened};

/// Passes bytes both ways until neither end has more to say.
pub fn converse(session: &mut Session, client: &mut Client) -> Vec<Heard> {
    let mut heard = Vec::new();
    for _ in 0..12 {
        client.feed(&drain(session)).unwrap();
        let answer = client.take_unsent();
        if answer.is_empty() {
            return heard;
        }
        heard.extend(hear(session, &answer));
    }
    panic!("the negotiation does not end");
}

pub fn connected(profile: Profile) -> (Session, Client) {
    let (mut session, mut client) = (Session::default(), Client::new(profile));
    converse(&mut session, &mut client);
    (session, client)
}

fn answer_to(session: &mut Session, bytes: &[u8]) -> Vec<u8> {
    hear(session, bytes);
    drain(session)
}

#[test]
fn the_opening_asks_for_three_options_and_offers_five() {
    let opening =
        b"\xff\xfd\x18\xff\xfd\x1f\xff\xfd\0\xff\xfb\x19\xff\xfb\xc9\xff\xfb\x2a\xff\xfb\x46\xff\xfb\x56";
    assert_eq!(drain(&mut Session::default()), opening);
}

#[test]
fn plinks_opening_echo_and_sga_are_refused() {
    let answer = answer_to(&mut opened(), b"\xff\xfb\x1f\xff\xfb\x20\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03");
    assert_eq!(answer, b"\xff\xfe\x20\xff\xfc\x01\xff\xfe\x03\xff\xfc\x03");
}

#[test]
fn an_option_offered_again_and_again_starts_no_loop() {
    let mut session = opened();
    assert_eq!(
        answer_to(&mut session, &b"\xff\xfb\x1f\xff\xfd\xc9\xff\xfc\x63\xff\xfe\x63".repeat(100)),
        b""
    );
    assert_eq!(answer_to(&mut session, &b"\xff\xfe\xc9".repeat(100)), b"\xff\xfc\xc9");
    let refusals =
        (0..1000).take_while(|_| answer_to(&mut session, b"\xff\xfb\x63") == b"\xff\xfe\x63").count();
    assert_eq!(refusals, 39);
    assert_eq!(hear(&mut session, b"look\n"), lines(&["look"]));
    assert_eq!(answer_to(&mut session, b"\xff\xfd\xc9"), b"\xff\xfb\xc9");
}

#[test]
fn every_timing_mark_and_are_you_there_is_answered() {
    assert_eq!(answer_to(&mut opened(), &b"\xff\xf4\xff\xfd\x06".repeat(100)), b"\xff\xfb\x06".repeat(100));
    assert_eq!(answer_to(&mut opened(), b"\xff\xf6"), b"[Yes]\r\n");
}

#[test]
fn a_prompt_ends_with_eor_only_where_that_was_agreed() {
    for (answer, ending) in
        [(&b"\xff\xfd\x19"[..], b"\xff\xef"), (b"\xff\xfe\x19", b"\xff\xf9"), (b"", b"\xff\xf9")]
    {
        let mut session = opened();
        hear(&mut session, answer);
        session.send_prompt(&[], false, &plain(80));
        assert_eq!(drain(&mut session), ending);
    }
}

#[test]
fn each_client_gets_the_best_that_it_can_show() {
    use {Charset::*, Colours::*};
    for (types, charset, expected) in [
        ("", "", (Sixteen, Utf8, false)),
        ("xterm-256color", "", (Palette, Utf8, false)),
        ("XTERM", "", (Palette, Utf8, false)),
        ("LINUX", "", (Sixteen, Utf8, false)),
        ("xterm-direct", "", (True, Utf8, false)),
        ("DUMB", "", (None, Ascii, false)),
        ("ANSI,VT100,VT52,VTNT", "", (Sixteen, Ascii, false)),
        ("TINYFUGUE,ANSI-ATTR,ANSI,UNKNOWN", "", (Sixteen, Ascii, false)),
        ("TINTIN++,xterm,MTTS 271", "", (True, Utf8, false)),
        ("TINTIN++,xterm,MTTS 77", "", (Palette, Utf8, true)),
        ("TINTIN++,xterm,MTTS 0", "", (None, Ascii, false)),
        ("MUDLET,ANSI-TRUECOLOR,MTTS 2313", "UTF-8", (True, Utf8, false)),
        ("OLD,ANSI,MTTS 5", "ISO-8859-1", (Sixteen, Latin1, false)),
        ("OLD,ANSI,MTTS 5", "KOI8-R", (Sixteen, Utf8, false)),
        ("OLD", "KOI8-R", (Sixteen, Ascii, false)),
    ] {
        let terminal_types = types.split_terminator(',').map(String::from).collect();
        let charset = (!charset.is_empty()).then(|| charset.to_owned());
        let window = connected(Profile { terminal_types, charset, ..Profile::default() }).0.window();
        assert_eq!((window.colours, window.charset, window.spoken), expected, "{types}");
    }
}

#[test]
fn a_client_that_never_repeats_its_type_is_asked_four_times() {
    let mut session = opened();
    let mut asked = answer_to(&mut session, b"\xff\xfb\x18");
    for name in b'A'..=b'Z' {
        asked.extend(answer_to(&mut session, &[255, 250, 24, 0, name, 255, 240]));
    }
    assert_eq!(asked, b"\xff\xfa\x18\x01\xff\xf0".repeat(4));
}

#[test]
fn a_clients_own_charset_request_is_granted_unless_it_crosses_ours() {
    let request = b"\xff\xfa\x2a\x01;KOI8-R;ascii;latin1\xff\xf0";
    let mut session = opened();
    assert_eq!(answer_to(&mut session, request), b"\xff\xfa\x2a\x02latin1\xff\xf0");
    assert_eq!(session.window().charset, Charset::Latin1);
    assert_eq!(
        answer_to(&mut session, b"\xff\xfd\x2a"),
        b"\xff\xfa\x2a\x01 UTF-8 ISO-8859-1 US-ASCII\xff\xf0"
    );
    assert_eq!(answer_to(&mut session, request), b"\xff\xfa\x2a\x03\xff\xf0");
}

fn delivered(session: &mut Session, client: &mut Client) -> Vec<String> {
    converse(session, client);
    for name in ["Room.Info", "Room.Map", "Char.Vitals", "Char.Login.Result"] {
        session.send_package(&Package::new(name, &"ÿ"));
    }
    converse(session, client);
    client.take_unprompted().packages.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn packages_follow_what_the_client_supports() {
    let (mut session, mut client) = connected(Profile::default());
    assert!(delivered(&mut session, &mut client).is_empty());
    let (mut session, mut client) = connected(Profile { packages: true, ..Profile::default() });
    assert_eq!(delivered(&mut session, &mut client), ["Room.Info", "Char.Vitals", "Char.Login.Result"]);
    for (change, list, expected) in [
        ("Set", r#"["Char 1"]"#, "Char.Vitals Char.Login.Result"),
        ("add", r#"["room.map 1"]"#, "Room.Info Room.Map Char.Vitals Char.Login.Result"),
        ("Remove", r#"["Char", "Room.Map"]"#, "Room.Info Char.Login.Result"),
        ("Set", "[1, {", "Room.Info Char.Login.Result"),
        ("Set", r#"["Char.Login 1"]"#, "Char.Login.Default Char.Vitals Char.Login.Result"),
    ] {
        client.send_package(&format!("Core.Supports.{change}"), list);
        assert_eq!(delivered(&mut session, &mut client).join(" "), expected);
        assert_eq!(session.window().map, expected.contains("Room.Map"));
    }
}

#[test]
fn hellos_logins_and_pings_are_understood() {
    let (mut session, mut client) = connected(Profile { packages: true, ..Profile::default() });
    client.send_package("Core.Hello", r#"{"client": "Mudlet", "version": "4.19"}"#);
    client.send_package("Char.Login.Credentials", "{}");
    client.send_package("Char.Login.Credentials", "{\n\"account\": \"Ilse\", \"password\": \" A “b”. \"}");
    client.send_package("Char.Login", r#"{"name": "Ilse", "password": " A “b”. "}"#);
    client.send_package("Core.Ping", "120");
    let login = Heard::Login { name: "Ilse".into(), password: " A “b”. ".into() };
    assert!(!format!("{login:?}").contains('“'));
    assert_eq!(
        converse(&mut session, &mut client),
        [Heard::Hello { client: "Mudlet".into() }, login.clone(), login]
    );
    assert_eq!(client.take_unprompted().packages, [("Core.Ping".into(), String::new())]);
}

#[test]
fn status_values_cannot_break_their_frame() {
    let mut session = opened();
    assert_eq!(hear(&mut session, b"\xff\xfd\x46\xff\xfd\x46"), [Heard::StatusWanted]);
    session.send_status(&[("NAME", "End\x01\x02\0paper".into()), ("PLAYERS", "0".into())]);
    assert_eq!(drain(&mut session), b"\xff\xfa\x46\x01NAME\x02Endpaper\x01PLAYERS\x020\xff\xf0");
}

#[test]
fn compression_is_one_sound_zlib_stream_that_the_client_can_end() {
    let mut session = opened();
    let mut wire = answer_to(&mut session, b"\xff\xfd\x56");
    let texts = ["Dust.".into(), "Five shelves and two desks.\n".repeat(4000), "Dust again.".into()];
    for text in &texts {
        session.send_text(&[prose(text)], &plain(80));
        wire.extend(drain(&mut session));
    }
    wire.extend(answer_to(&mut session, b"\xff\xfe\x56"));
    assert!(wire.len() < 10_000, "{} bytes", wire.len());

    let mut stream = flate2::bufread::ZlibDecoder::new(wire.strip_prefix(b"\xff\xfa\x56\xff\xf0").unwrap());
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    assert_eq!(text.replace('\r', ""), format!("Dust.\n{}Dust again.\n", texts[1]));
    assert_eq!(stream.into_inner(), b"\xff\xfc\x56");
}

#[test]
fn players_who_share_a_deflater_never_see_each_others_text() {
    let profile = Profile { compression: true, ..Profile::default() };
    let mut pairs = [connected(profile.clone()), connected(profile)];
    for turn in 0..40 {
        let (session, client) = &mut pairs[turn % 3 % 2];
        let text = format!("The same long sentence for both, but for the number {turn}.\n").repeat(turn + 1);
        session.send_text(&[prose(&text)], &plain(80));
        session.send_prompt(&[Span::plain("> ")], false, &plain(80));
        converse(session, client);
        assert_eq!(client.next_reply().unwrap().text.trim_start(), text);
    }
}
