//! What the server survives: kills, a failing disk, panics, clients that misbehave and a lack of descriptors.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use crate::accounts::{CONNECT, CREATE, resume, token};
use crate::harness::{Player, Server, Way, assert_says, eventually};

/// What one player was told had happened, and what they had asked for when the server died.
struct Witness {
    /// Their token, or their name.
    key: Result<String, String>,
    /// Notes that were acknowledged.
    noted: Vec<usize>,
    /// Where they were last told they stood.
    address: String,
    /// The step that was never answered, and the id of the place that it led to.
    unanswered: (usize, i64),
}

/// Takes a step and writes a note on each line, so that half a line would show.
fn play_until_killed(mut player: Player, key: Result<String, String>) -> Witness {
    let (mut noted, mut came_from) = (Vec::new(), serde_json::Value::Null);
    for step in 0.. {
        let (room, address) = (player.package("Room.Info").clone(), player.address());
        let exits = room["exits"].as_object().unwrap();
        let (word, to) = exits.iter().find(|(_, to)| **to == came_from).or(exits.iter().next()).unwrap();
        match player.try_ask(&format!("{word}; note mark{step}z")) {
            // A step that is refused or interrupted drops the rest of its line.
            Some(reply) => noted.extend(reply.contains("You write it down").then_some(step)),
            None => return Witness { key, noted, address, unanswered: (step, to.as_i64().unwrap()) },
        }
        came_from = room["num"].clone();
    }
    unreachable!()
}

/// `ENDPAPER_KILLS=1000` makes this the long run.
#[test]
fn nothing_acknowledged_is_lost_halved_or_doubled_by_kills_at_random_moments() {
    let kills = std::env::var("ENDPAPER_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let mut server = Server::start();
    let (mut acknowledged, mut unanswered_but_kept) = (0, 0);
    for kill in 0..kills {
        let name = format!("Ilse{kill}");
        let mut players =
            vec![(server.enter(Way::Telnet, &format!("create {name} lantern-moth-42")), Err(name))];
        players.extend((0..7).map(|_| server.enter(Way::Web, "guest")).map(|player| {
            let token = token(&player);
            (player, Ok(token))
        }));
        let writes = server.metric("writes_total");
        let playing: Vec<_> = players
            .into_iter()
            .map(|(player, key)| thread::spawn(|| play_until_killed(player, key)))
            .collect();
        while server.metric("writes_total") < writes + 16 {}
        thread::sleep(Duration::from_micros(getrandom::u64().unwrap() % 20_000));
        server.kill();
        let witnesses: Vec<_> = playing.into_iter().map(|player| player.join().unwrap()).collect();
        server.run();
        assert_eq!(server.sql("PRAGMA integrity_check"), ["ok"]);
        for Witness { key, noted, address, unanswered: (last, leads_to) } in witnesses {
            let mut player = match key {
                Ok(token) => resume(&server, &token).0,
                Err(name) => server.enter(Way::Telnet, &format!("connect {name} lantern-moth-42")),
            };
            let notes = player.ask("notes");
            let copies = |step: usize| notes.matches(&format!("mark{step}z")).count();
            (0..last).for_each(|step| {
                assert_eq!(copies(step), usize::from(noted.contains(&step)), "{step}: {notes}")
            });
            match copies(last) {
                0 => assert_eq!(player.address(), address, "a step was lost, or kept without its note"),
                1 => assert_eq!(
                    player.package("Room.Info")["num"],
                    leads_to,
                    "a note was kept without its step"
                ),
                _ => panic!("a note was doubled: {notes}"),
            }
            acknowledged += noted.len();
            unanswered_but_kept += copies(last);
        }
    }
    assert!(acknowledged >= kills * 8);
    println!(
        "{kills} kills: {acknowledged} acknowledged lines kept, and {unanswered_but_kept} unanswered ones kept whole"
    );
}

/// Sets one of a running server's soft limits, and gives what it was.
#[cfg(target_os = "linux")]
fn limit(server: &Server, resource: rlimit::Resource, soft: u64) -> u64 {
    let (mut was, mut hard) = (0, 0);
    rlimit::prlimit(server.id() as i32, resource, None, Some((&mut was, &mut hard))).unwrap();
    rlimit::prlimit(server.id() as i32, resource, Some((soft, hard)), None).unwrap();
    was
}

#[cfg(target_os = "linux")]
#[test]
fn a_failing_disk_refuses_changes_and_play_resumes_when_it_does() {
    let mut server = Server::start();
    let mut player = server.enter(Way::Telnet, CREATE);
    let (start, exit) = (player.address(), player.exits().remove(0));
    // With a file size limit of nothing, every write to the database or the log fails.
    let room = limit(&server, rlimit::Resource::FSIZE, 0);
    for line in [&exit, "note never written", &exit] {
        let said = player.ask(line);
        assert_says(&said, "cannot save just now");
        assert!(!said.contains("Exits:") && player.last.packages.is_empty(), "{said}");
    }
    assert_says(&player.ask("look"), &start);
    assert_eq!(server.get("web", "/healthz").0, 503);
    assert_says(&Player::greeted(&server, Way::Web).ask("guest"), "cannot save just now");
    assert!(server.admin(&["backup"]).is_err());
    // This changes no row, and so would commit.
    assert_says(&server.admin(&["unban", "192.0.2.1"]).unwrap_err(), "the database failed");
    assert_eq!(server.get("web", "/healthz").0, 503);

    limit(&server, rlimit::Resource::FSIZE, room);
    assert_eq!(server.get("web", "/healthz").0, 200);
    player.wander(1);
    player.ask("note written at last");
    server.run();
    let mut again = server.enter(Way::Telnet, CONNECT);
    assert_eq!(again.address(), player.address());
    let notes = again.ask("notes");
    assert!(notes.contains("written at last") && !notes.contains("never written"), "{notes}");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_file_descriptors_delays_newcomers_and_harms_nobody() {
    let server = Server::start();
    let mut player = server.enter(Way::Telnet, CREATE);
    limit(&server, rlimit::Resource::NOFILE, 48);
    let crowd: Vec<_> = (0..60).map(|_| TcpStream::connect(server.address("telnet")).unwrap()).collect();
    let mut newcomer = Player::connected(&server, Way::Telnet);
    eventually("the descriptors ran out", || server.log().contains("cannot accept connections"));
    player.wander(3);
    // Each of these is the first use of some table, which must not need a file to be opened.
    player.ask("climb wall");
    assert_says(&player.ask("help"), "journal");
    drop(crowd);
    newcomer.reply();
    assert_says(&newcomer.ask(CONNECT), &player.address());
}

/// Only a debug build can be made to panic.
#[cfg(debug_assertions)]
#[test]
fn a_panic_ends_one_connection_and_loses_nothing() {
    let mut server = Server::stopped("");
    server.env.push(("ENDPAPER_TEST_PANIC", "xyzzy".into()));
    server.run();
    let [mut unlucky, mut other] = [CREATE, "guest"].map(|login| server.enter(Way::Web, login));
    unlucky.wander(3);
    unlucky.send("xyzzy");
    assert_says(&unlucky.farewell(), "Something went wrong");
    other.wander(3);
    assert_eq!(server.enter(Way::Telnet, CONNECT).address(), unlucky.address());
    assert_eq!(server.metric("panics_total"), 1);
}

#[test]
fn a_saved_game_that_cannot_be_read_is_kept_and_not_played_over() {
    let mut server = Server::start();
    server.enter(Way::Telnet, CREATE).wander(1);
    server.kill();
    server.sql("UPDATE records SET value = x'7b' WHERE key = 'state'");
    server.run();
    let mut player = Player::greeted(&server, Way::Telnet);
    player.send(CONNECT);
    assert_says(&player.farewell(), "cannot be read");
    assert_eq!(server.sql("SELECT hex(value) FROM records WHERE key = 'state'"), ["7B"]);
}

/// A player who has asked for far more than any buffer holds, and reads none of it.
fn deaf(server: &Server) -> TcpStream {
    let mut socket = TcpStream::connect(server.address("telnet")).unwrap();
    let notes = format!("note {}\n", "long ".repeat(40)).repeat(30);
    socket.write_all(format!("{CREATE}\n{notes}{}", "notes\n".repeat(5000)).as_bytes()).unwrap();
    socket
}

#[test]
fn clients_that_stop_reading_or_vanish_are_shed_while_others_play() {
    let server = Server::with_config("exempt = '127.0.0.1'\n[limits]\nstall_seconds = 1");
    let mut player = server.enter(Way::Telnet, "guest");
    let _deaf = deaf(&server);
    Way::BOTH.iter().for_each(|way| server.enter(*way, "guest").send("look"));
    eventually("they were shed", || {
        assert_says(&player.ask("look"), "Exits:");
        server.metric("refusals_total{reason=\"stall_seconds\"}") == 1 && server.metric("connections") == 1
    });
}

#[test]
fn a_connection_stuck_on_a_write_cannot_keep_its_player_from_coming_back() {
    let server = Server::with_config("exempt = '127.0.0.1'\n[limits]\nstall_seconds = 1000");
    let _deaf = deaf(&server);
    let mut commands = 0;
    eventually("its buffers filled", || {
        thread::sleep(Duration::from_millis(200));
        commands > 30 && commands == server.metric("commands_total") || {
            commands = server.metric("commands_total");
            false
        }
    });
    assert_says(&server.enter(Way::Web, CONNECT).ask("notes"), "long long");
}

#[test]
fn an_http_request_that_never_ends_is_closed() {
    let server = Server::start();
    let mut socket = TcpStream::connect(server.address("web")).unwrap();
    socket.write_all(b"GET / HTTP/1.1\r\nX-Slowly: ").unwrap();
    eventually("it was closed", || socket.write_all(b"x").is_err());
}

#[test]
fn a_log_that_nobody_reads_holds_nothing_up() {
    let mut server = Server::stopped("");
    let (_unread, log) = std::io::pipe().unwrap();
    server.run_with(&[], log.into());
    // Each kick is logged with its target, and these come to several times what a pipe holds.
    let target = format!("{}1", "0".repeat(50_000));
    server.enter(Way::Telnet, "guest");
    for _ in 0..6 {
        server.admin(&["kick", &target]).unwrap();
    }
    server.enter(Way::Telnet, "guest").wander(1);
    assert!(server.stop("TERM").success());
}
