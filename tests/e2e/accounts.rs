//! The greeting, accounts, tokens and takeover.

use serde_json::json;

use crate::harness::{Player, Server, Way, assert_says, eventually};

pub const CREATE: &str = "create Ilse lantern moth 42";
pub const CONNECT: &str = "connect Ilse lantern moth 42";

pub fn token(player: &Player) -> String {
    player.package("Account.Token")["token"].as_str().unwrap().to_owned()
}

/// A browser that has shown a token, and whether it was let in.
pub fn resume(server: &Server, token: &str) -> (Player, bool) {
    let mut player = Player::greeted(server, Way::Web);
    player.send_raw(json!({ "type": "resume", "token": token }).to_string());
    player.reply();
    let let_in = player.package("Char.Login.Result")["success"].as_bool().unwrap();
    (player, let_in)
}

#[test]
fn a_guest_who_registers_is_on_the_same_spot_after_a_kill() {
    for (first, second) in [(Way::Telnet, Way::Web), (Way::Web, Way::Telnet)] {
        let mut server = Server::start();
        let mut guest = server.enter(first, "Guest.");
        assert_eq!(guest.package("Char.Name"), &json!({ "name": null, "guest": true }));
        guest.wander(5);
        guest.ask("note the third stair creaks");
        guest.ask("register Ilse lantern moth 42");
        assert_eq!(guest.package("Char.Name"), &json!({ "name": "Ilse", "guest": false }));
        guest.wander(5);
        server.run();
        let mut again = server.enter(second, "Connect iLSE lantern moth 42");
        assert_eq!(again.address(), guest.address());
        assert_says(&again.ask("notes"), "the third stair creaks");
    }
}

#[test]
fn the_desk_says_what_was_wrong_and_never_repeats_a_line() {
    let server = Server::start();
    server.enter(Way::Telnet, CREATE);
    let mut player = Player::greeted(&server, Way::Telnet);
    for (line, answer) in [
        ("", "The desk takes"),
        ("stray-moth-42", "The desk takes"),
        ("conect Ilse stray-moth-42", "Did you mean connect?"),
        ("create", "Give a name too"),
        ("create <b>x stray-moth-42", "A name is one word"),
        ("create Otto moth", "8 to 256 characters"),
        ("create ILSE stray-moth-42", "already in the book"),
        ("connect Ilse Lantern moth 42", "not together"),
        ("connect Ilse lantern moth 42.", "not together"),
        ("connect Otto lantern moth 42", "not together"),
        (&"moth ".repeat(1000), "too long"),
    ] {
        let said = player.ask(line);
        assert_says(&said, answer);
        assert!(!said.contains("moth") && player.package("Room.Info").is_null(), "{said}");
    }
    assert_says(&player.ask(CONNECT), "Exits:");
}

#[test]
fn a_password_left_off_is_asked_for_unseen_and_nothing_interrupts_it() {
    for way in Way::BOTH {
        let server = Server::start();
        let mut player = Player::greeted(&server, way);
        player.ask("create Ilse");
        assert_says(&player.ask(""), "Nothing has changed");
        player.ask("create Ilse");
        assert!(player.last.secret);
        server.admin(&["announce", "Closing", "soon"]).unwrap();
        let shown = player.ask(" spaces at both ends ");
        assert!(
            shown.contains("Exits:") && !shown.contains("Closing soon") && !player.last.secret,
            "{shown}"
        );
        assert_says(&player.unasked(), "Closing soon");

        let mut again = Player::greeted(&server, way);
        again.ask("connect Ilse");
        assert_says(&again.ask("spaces at both ends"), "not together");
        again.ask("connect Ilse.");
        assert_says(&again.ask(" spaces at both ends "), "Exits:");
    }
}

#[test]
fn a_second_login_takes_over_in_the_middle_of_a_paste_and_nothing_doubles() {
    let server = Server::start();
    let mut first = server.enter(Way::Web, CREATE);
    let token = token(&first);
    (0..300).for_each(|number| first.send(&format!("note mark{number}z")));
    let (mut second, _) = resume(&server, &token);
    let mut acknowledged = 0;
    while first.try_reply().is_some() {
        acknowledged += 1;
    }
    let notes = second.ask("notes");
    for number in 0..300 {
        assert_eq!(
            notes.matches(&format!("mark{number}z")).count(),
            usize::from(number < acknowledged),
            "{number}"
        );
    }

    let mut third = server.enter(Way::Telnet, CONNECT);
    assert_says(&second.farewell(), "by another door");
    assert_eq!(second.client.close_reason(), Some("taken-over"));
    server.enter(Way::Web, CONNECT);
    assert_says(&third.farewell(), "by another door");
}

#[test]
fn a_token_outlives_a_restart_is_stored_hashed_and_can_be_revoked() {
    let mut server = Server::start();
    let mut guest = server.enter(Way::Web, "guest");
    guest.wander(3);
    let token = token(&guest);
    server.run();
    let (mut again, _) = resume(&server, &token);
    assert_eq!(again.address(), guest.address());
    let stored = server.sql("SELECT lower(hex(hash)) FROM tokens");
    assert!(stored.len() == 1 && stored[0] != token);
    assert!(!resume(&server, &stored[0]).1);

    again.send_raw(
        json!({ "type": "login", "name": "Ilse", "password": "lantern moth 42", "new": true }).to_string(),
    );
    again.reply();
    again.send("logout");
    assert_says(&again.farewell(), "signed out");
    assert_eq!(again.package("Account.Token"), &json!({ "token": null }));
    assert!(!resume(&server, &token).1);
    assert_eq!(server.enter(Way::Telnet, CONNECT).address(), guest.address());
}

#[test]
fn changing_a_password_needs_the_old_one_and_signs_out_other_browsers() {
    let server = Server::start();
    let other = token(&server.enter(Way::Web, CREATE));
    let mut player = server.enter(Way::Web, CONNECT);
    player.ask("password");
    assert_says(&player.ask("not my password"), "That is not your password");
    player.ask("password");
    player.ask("lantern moth 42");
    assert!(player.last.secret);
    assert_says(&player.ask("a better password"), "is changed");
    assert!(!resume(&server, &other).1 && resume(&server, &token(&player)).1);
    assert_says(&Player::greeted(&server, Way::Telnet).ask(CONNECT), "not together");
    server.enter(Way::Telnet, "connect Ilse a better password");
}

#[test]
fn deleting_an_account_is_confirmed_and_leaves_nothing() {
    let server = Server::start();
    for (login, wrong, right) in [(CREATE, "yes", "lantern moth 42"), ("guest", "look", "Yes.")] {
        let mut player = server.enter(Way::Web, login);
        player.ask("note mine");
        player.ask("delete account");
        assert_says(&player.ask(wrong), "Nothing has changed");
        player.ask("Delete account.");
        player.send(right);
        assert_says(&player.farewell(), "deleted");
        let left =
            "SELECT 'player' FROM players UNION SELECT key FROM records UNION SELECT 'token' FROM tokens";
        assert_eq!(server.sql(left), [""; 0]);
    }
}

#[test]
fn guests_expire_unless_they_may_still_come_back() {
    let mut server = Server::start();
    server.enter(Way::Web, CREATE);
    let tokens = [(); 2].map(|()| token(&server.enter(Way::Web, "guest")));
    server.enter(Way::Telnet, "guest");
    server.kill();
    server.sql("UPDATE players SET seen = seen - 86400 * iif(id <= 2, 31, 29)");
    server.run();
    eventually("the sweep ended", || server.log().contains("guests expired"));
    assert_eq!(server.sql("SELECT '#' || id FROM players ORDER BY id"), ["#1", "#3"]);
    assert_eq!(tokens.map(|token| resume(&server, &token).1), [false, true]);
}

#[test]
fn no_secret_reaches_the_log_the_metrics_or_an_export() {
    let server = Server::with_config("log_format = 'json'\nlog_level = 'trace'");
    let mut player = server.enter(Way::Web, CREATE);
    assert_says(&player.ask(CONNECT), "already inside");
    Player::greeted(&server, Way::Telnet).ask("connect lantern moth 42");
    eventually("it was logged", || server.log().contains("wrong password"));
    let log = server.log();
    assert!(
        log.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
            && log.contains("Ilse")
    );
    let all = [log, server.get("metrics", "/metrics").1, server.admin(&["export", "Ilse"]).unwrap()].concat();
    for secret in ["lantern", "moth 42", "argon2", "end to end", &token(&player)] {
        assert!(!all.contains(secret), "{secret}");
    }
}

#[test]
fn a_screen_reader_chosen_at_the_greeting_is_saved() {
    let server = Server::start();
    let mut player = Player::greeted(&server, Way::Telnet);
    assert_says(&player.ask("Screen reader."), "put into words");
    player.ask(CREATE);
    let export: serde_json::Value =
        serde_json::from_str(&server.admin(&["export", "Ilse"]).unwrap()).unwrap();
    assert_eq!(export["records"]["settings"]["overrides"]["spoken"], true);
}
