//! Caps and rates, each of which says why it refuses.

use crate::accounts::{CONNECT, CREATE};
use crate::harness::{Player, Server, Way, assert_says, eventually};

/// A browser whose address the server is told by a proxy on this machine.
fn from(server: &Server, address: &str) -> Player {
    Player::web(server, &[("x-forwarded-for", address)])
}

#[test]
fn connections_are_capped_in_all_and_by_household() {
    let server = Server::with_config(
        "proxies = '127.0.0.1'\nexempt = '192.0.2.9'\n[limits]\nconnections = 3\nconnections_per_address = 2",
    );
    let admitted = |address| {
        let mut player = from(&server, address);
        player.reply();
        player
    };
    let household = [admitted("2001:db8::1"), admitted("2001:db8::2")];
    assert_says(&from(&server, "2001:db8::3").farewell(), "too many connections from your address");
    let _others = [admitted("192.0.2.9"), admitted("2001:db8:0:1::1"), admitted("192.0.2.9")];
    assert_says(&Player::connected(&server, Way::Telnet).farewell(), "The Library is full");
    assert_eq!(server.metric("refusals_total{reason=\"connections\"}"), 1);
    crate::harness::eventually("it was logged", || {
        server.log().contains("a limit was met reason=\"connections\"")
    });
    drop(household);
    eventually("their places were given up", || server.metric("connections") == 3);
    admitted("2001:db8::3");
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_proxy() {
    for (config, believed) in [("", false), ("proxies = ['127.0.0.1']", true)] {
        let server = Server::with_config(config);
        let mut player = from(&server, "198.51.100.7");
        let warnings = [player.reply(), player.ask("create Ilse"), player.ask("lantern moth 42")].concat();
        assert_eq!(warnings.matches("in the clear").count(), usize::from(believed));
        assert_eq!(server.admin(&["who"]).unwrap().contains("198.51.100.7"), believed);
        let secure = [("x-forwarded-for", "198.51.100.7"), ("x-forwarded-proto", "https")];
        assert!(!Player::web(&server, &secure).reply().contains("in the clear"));
    }
}

#[test]
fn wrong_passwords_accounts_and_guests_are_rationed_by_address() {
    let server = Server::with_config(
        "proxies = '127.0.0.1'\n[limits]\nfailed_logins_per_hour = 2\naccounts_per_hour = 1\nguests_per_hour = 1",
    );
    for login in [CREATE, CONNECT, CONNECT, CONNECT] {
        server.enter(Way::Telnet, login);
    }
    let mut guest = server.enter(Way::Telnet, "guest");
    assert_says(
        &guest.ask("register Otto lantern moth 42"),
        "too many new accounts from your address. Try again in",
    );
    let mut player = Player::greeted(&server, Way::Telnet);
    assert_says(&player.ask("guest"), "too many new guests");
    for _ in 0..2 {
        assert_says(&player.ask("connect Ilse a wrong guess"), "not together");
    }
    assert_says(&player.ask(CONNECT), "too many wrong passwords");
    let mut elsewhere = from(&server, "198.51.100.7");
    elsewhere.reply();
    assert_says(&elsewhere.ask(CONNECT), "Exits:");
}

#[test]
fn a_long_paste_is_slowed_and_told_so_once_and_loses_nothing() {
    let server = Server::with_config("[limits]\ncommands_per_second = 1\ncommand_burst = 2");
    let mut player = Player::greeted(&server, Way::Telnet);
    let start = std::time::Instant::now();
    player.send_raw("one\ntwo\nthree\nfour\n");
    let replies = [(); 4].map(|()| player.reply()).concat();
    assert_eq!(["The desk takes", "faster than"].map(|words| replies.matches(words).count()), [4, 1]);
    assert!(start.elapsed().as_millis() >= 1900);
}

#[test]
fn a_client_that_trickles_or_chatters_at_the_desk_is_shed_and_a_player_is_not() {
    let server = Server::with_config("[limits]\nlogin_seconds = 2");
    let mut player = server.enter(Way::Telnet, "guest");
    let [mut trickler, mut asked, mut chatterer] =
        [Way::Telnet, Way::Web, Way::Web].map(|way| Player::greeted(&server, way));
    trickler.send_raw("gue");
    asked.ask("connect Ilse");
    while chatterer.try_ask("hello").is_some() {}
    for idler in [&mut trickler, &mut asked] {
        assert_says(&idler.farewell(), "Nobody signed in in time");
    }
    assert_says(&player.ask("look"), "Exits:");
}

#[test]
fn an_address_that_types_slow_lines_is_played_on_the_worker_and_nobody_else_is() {
    let server = Server::with_config("proxies = '127.0.0.1'");
    let guest = |address| {
        let mut player = from(&server, address);
        player.reply();
        player.ask("guest");
        player
    };
    let mut housemate = guest("192.0.2.1");
    let (mut hog, line) = (guest("192.0.2.1"), ["hint"; 20].join(";"));
    // Long enough that the debt outlasts the rest of the test.
    eventually("it was set aside", || {
        hog.ask(&line);
        server.metric("slow_commands_total") >= 20
    });
    let slow = server.metric("slow_commands_total");
    assert_says(&guest("192.0.2.2").ask("look"), "Exits:");
    assert_eq!(server.metric("slow_commands_total"), slow);
    housemate.ask("look");
    assert_says(&guest("192.0.2.1").ask("stair"), "Z-Spiral");
    assert_eq!(server.metric("slow_commands_total"), slow + 2, "another connection is no way out of it");
}
