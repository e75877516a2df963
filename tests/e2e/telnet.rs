//! The inputs that have broken other MUDs, and the telnet options that need a whole server.

use endpaper_bot::client::Profile;
use endpaper_protocol::render::cells;
use serde_json::json;

use crate::harness::{Player, Server, Way, assert_says};

fn guest(server: &Server, profile: Profile) -> Player {
    let mut player = Player::telnet(server, profile);
    player.reply();
    assert_says(&player.ask("guest"), "Exits:");
    player
}

fn calling_itself(name: &str) -> Profile {
    Profile { terminal_types: vec![name.into()], packages: true, ..Profile::default() }
}

pub fn gmcp(message: &str) -> Vec<u8> {
    [b"\xff\xfa\xc9", message.as_bytes(), b"\xff\xf0"].concat()
}

/// Fills the notebook, and gives the reply to `notes`.
fn a_long_reply(player: &mut Player) -> String {
    for number in 1..=12 {
        player
            .ask(&format!("note Stair {number} creaks under the left foot, going down, and not otherwise."));
    }
    player.ask("notes")
}

fn widest(text: &str) -> usize {
    text.lines().map(cells).max().unwrap()
}

fn transcript(player: &Player) -> String {
    String::from_utf8_lossy(player.client.transcript()).into_owned()
}

#[test]
fn a_line_is_the_same_however_it_is_typed_cut_or_ended() {
    let server = Server::start();
    let mut player = server.enter(Way::Telnet, "guest");
    let typed = b";\x08loo#\x7f\xff\xfa\x1f\0\x50\0\x18\xff\xf0k\r\nLook.\nlook\r\0look\r";
    typed.iter().for_each(|&byte| player.send_raw([byte]));
    player.send_raw("note quince\nnotes\n\u{201c}LOOK\u{201d}.\n");
    for expected in ["Exits:", "Exits:", "Exits:", "Exits:", "note 1", "quince", "Exits:"] {
        assert_says(&player.reply(), expected);
    }
}

#[test]
fn text_fits_each_window_that_the_client_reports() {
    let server = Server::start();
    let mut player = server.enter(Way::Telnet, "guest");
    player.ask(&format!("note {}", "書庫 e\u{301}te\u{301} ".repeat(30)));
    for (size, columns) in
        [(&b"\0\0\0\0"[..], 80), (b"\0\x14\0\x18", 20), (b"\0\x28", 80), (b"\0\x29\0\x18", 41)]
    {
        player.send_raw([b"\xff\xfa\x1f", size, b"\xff\xf0"].concat());
        assert_eq!(widest(&player.ask("look")), columns);
        assert!((columns - 5..=columns).contains(&widest(&player.ask("notes"))), "{}", player.last.text);
    }
    player.ask("set width 33");
    assert_eq!(widest(&player.ask("look")), 33);
    player.ask("set width auto");
    assert_eq!(widest(&player.ask("look")), 41);
}

#[test]
fn ctrl_c_a_long_line_and_endless_offers_leave_play_going() {
    let server = Server::start();
    let mut player = server.enter(Way::Telnet, "guest");
    player.send_raw([&b"qui\xff\xf4\xff\xfd\x06"[..], &b"\xff\xfb\x63".repeat(5000)].concat());
    assert_says(&player.ask("look"), "Exits:");
    let count =
        |answer: &[u8]| player.client.transcript().windows(3).filter(|bytes| bytes == &answer).count();
    assert_eq!((count(b"\xff\xfb\x06"), count(b"\xff\xfe\x63")), (1, 40));
    assert!(player.ask(&"look ".repeat(20_000)).len() < 200);
    assert_says(&player.ask("look"), "Exits:");
}

#[test]
fn legacy_bytes_are_understood_and_each_client_is_answered_in_its_own_charset() {
    let server = Server::start();
    let mut player = guest(&server, Profile { charset: Some("ISO-8859-1".into()), ..Profile::default() });
    player.send_raw(b"note \x93caf\xe9\x94\r\n");
    player.reply();
    player.ask("notes");
    assert!(player.client.transcript().windows(6).any(|bytes| bytes == b"\"caf\xe9\""));
    player.ask("set charset ascii");
    assert_says(&player.ask("notes"), "\"cafe\"");
    player.ask("set charset utf-8");
    assert_says(&player.ask("notes"), "“café”");
}

#[test]
fn control_codes_and_markup_in_a_note_stay_text() {
    let server = Server::start();
    let mut web = server.enter(Way::Web, "create Ilse lantern-moth-42");
    web.ask("note a\x1b[2J\x1b]0;title\x07\u{9b}31m\u{ff}\u{f9} <b>`quit`</b>");
    let mut player = Player::telnet(&server, calling_itself("MTTS 4"));
    player.reply();
    player.ask("connect Ilse lantern-moth-42");
    let before = player.client.transcript().len();
    assert_says(&player.ask("notes"), "<b>`quit`</b>");
    let sent = String::from_utf8_lossy(&player.client.transcript()[before..]);
    assert!(!sent.replace("\r\n", "").contains(char::is_control), "{sent:?}");
}

#[test]
fn an_http_request_is_closed_before_anything_runs_and_the_games_own_get_is_not() {
    let server = Server::start();
    for path in ["/".to_owned(), "/x".repeat(5000)] {
        let mut stray = Player::greeted(&server, Way::Telnet);
        stray.send_raw(format!("POST {path} HTTP/1.1\r\nHost: localhost\r\n\r\nguest\r\n"));
        assert_eq!(stray.farewell(), "");
    }
    assert_eq!(server.metric("writes_total"), 0);
    let mut player = Player::greeted(&server, Way::Telnet);
    for line in ["GET ALL", "guest", "GET / HTTP/1.1", "get all"] {
        assert!(player.try_ask(line).is_some(), "{line}");
    }
}

#[test]
fn a_screen_reader_is_known_by_mtts_or_chosen_at_the_greeting_and_the_choice_is_saved() {
    let server = Server::start();
    let is_for_the_ear = |text: &str| text.is_ascii() && !text.contains("   ") && !text.contains("---");
    let mut known = guest(&server, calling_itself("MTTS 69"));
    assert!(is_for_the_ear(&known.ask("look; set")), "{}", known.last.text);

    let mut chooser = Player::connected(&server, Way::Telnet);
    assert!(is_for_the_ear(&chooser.reply()), "{}", chooser.last.text);
    chooser.ask("Screen reader.");
    assert!(is_for_the_ear(&chooser.ask("create Ilse lantern-moth-42")), "{}", chooser.last.text);
    let mut returning = server.enter(Way::Telnet, "connect Ilse lantern-moth-42");
    assert!(is_for_the_ear(&returning.ask("look; set")), "{}", returning.last.text);
    assert!(!is_for_the_ear(&returning.ask("screen reader off; look")));
}

#[test]
fn nothing_is_paged_until_the_player_asks_and_then_nothing_is_lost() {
    let server = Server::start();
    let mut player = guest(&server, Profile { size: Some((60, 10)), ..Profile::default() });
    let whole = a_long_reply(&mut player);
    assert!(whole.lines().count() > 10);
    player.ask("set pager on");
    let mut screens = vec![player.ask("notes")];
    while player.last.prompt.starts_with("More?") {
        screens.push(player.ask(""));
    }
    assert!(screens.iter().all(|screen| screen.lines().count() < 10));
    assert_eq!(screens.concat(), whole);
    player.ask("notes");
    assert_says(&player.ask("note the pager gives way"), "note 1");
}

#[test]
fn compressed_play_reads_the_same_in_fewer_bytes() {
    let server = Server::start();
    let [plain, compressed] = [false, true].map(|compression| {
        let mut player = guest(&server, Profile { compression, ..Profile::default() });
        a_long_reply(&mut player);
        let before = player.client.transcript().len();
        let text = player.ask("notes");
        let bytes = player.client.transcript().len() - before;
        player.send("quit");
        assert_ne!(player.farewell(), "");
        (text, bytes)
    });
    assert_eq!(plain.0, compressed.0);
    assert!(compressed.1 < plain.1 * 3 / 4, "{} of {}", compressed.1, plain.1);
}

#[test]
fn mssp_names_the_library_and_never_counts_its_players() {
    let server = Server::with_config("name = \"Quince Street\"");
    let _others = [Way::Telnet, Way::Web].map(|way| server.enter(way, "guest"));
    let status = transcript(&guest(&server, Profile { status: true, ..Profile::default() }));
    for pair in ["\x01NAME\x02Quince Street\x01", "\x01PLAYERS\x020\x01", "\x01UPTIME\x021"] {
        assert_says(&status, pair);
    }
    assert!(!status.contains("\x01SSL\x02"));
}

#[test]
fn a_client_logs_in_by_gmcp_with_its_password_unaltered() {
    let server = Server::start();
    let password = "Lantern “moth” 42.";
    let mut player = Player::greeted(&server, Way::Telnet);
    player.ask("create Ilse");
    assert_says(&player.ask(password), "Exits:");

    let mut mudlet = Player::greeted(&server, Way::Telnet);
    mudlet.send_raw(gmcp(r#"Core.Supports.Set ["Char 1", "Room 1", "Char.Login 1"]"#));
    for (password, success) in [("lantern \"moth\" 42", false), (password, true)] {
        mudlet.send_raw(gmcp(&format!(
            "Char.Login.Credentials {}",
            json!({ "account": "ilse", "password": password })
        )));
        assert_eq!(mudlet.reply().contains("Exits:"), success);
        assert_eq!(mudlet.package("Char.Login.Result")["success"], success);
    }
    assert_eq!(mudlet.package("Char.Login.Default"), &json!({ "type": ["password-credentials"] }));
    assert_eq!(mudlet.address(), "Entrance");
}
