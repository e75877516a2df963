//! Starting and stopping: settings, refusals that touch nothing, and signals.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::accounts::{CONNECT, CREATE};
use crate::harness::{Player, Server, Way, assert_says, endpaper, outcome};

/// The database and its log.
fn files(server: &Server) -> [Option<Vec<u8>>; 2] {
    ["db", "db-wal"].map(|kind| fs::read(server.database().with_extension(kind)).ok())
}

/// Asserts that the server refuses to start in one line, and leaves its database and log as they were.
#[track_caller]
fn assert_refuses(server: &mut Server, flags: &[&str], words: &str) {
    let before = files(server);
    let said = server.try_run(flags).unwrap_err();
    assert_says(&said, words);
    assert_eq!(said.lines().count(), 1, "{said}");
    assert!(files(server) == before, "the refused database was changed");
}

#[test]
fn flags_override_the_environment_which_overrides_the_file() {
    let seed_of = |environment: Option<&str>, flags: &[&str]| {
        let mut server = Server::stopped("\u{feff}seed = 42\r\n");
        server.env.retain(|(name, _)| *name != "ENDPAPER_SEED");
        server.env.extend(environment.map(|seed| ("ENDPAPER_SEED", seed.to_owned())));
        server.try_run(flags).unwrap();
        server.admin(&["seed"]).unwrap()
    };
    assert_eq!(
        [seed_of(None, &[]), seed_of(Some("e"), &[]), seed_of(Some("e"), &["--seed", "f"])],
        ["42\n", "e\n", "f\n"]
    );
}

#[test]
fn a_new_folder_gets_a_random_seed_and_keeps_it() {
    let [first, second] = [(); 2].map(|()| {
        let mut server = Server::stopped("");
        server.env.retain(|(name, _)| *name != "ENDPAPER_SEED");
        [(); 2].map(|()| {
            server.run();
            server.admin(&["seed"]).unwrap()
        })
    });
    assert!(first[0] == first[1] && second[0] == second[1] && first != second);
}

#[test]
fn a_bad_setting_a_busy_port_and_an_unwritable_folder_each_get_one_line() {
    assert_refuses(
        &mut Server::stopped("\n[limits]\nconections = 5"),
        &[],
        "line 3: unknown key `conections`; did you mean `connections`?",
    );
    assert_refuses(&mut Server::stopped("data = 'endpaper.toml/data'"), &[], "cannot write to");
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut server = Server::stopped("");
    assert_refuses(&mut server, &["--web", &busy.local_addr().unwrap().to_string()], "the port is in use");
    assert!(!server.folder().join("data").exists());
}

#[test]
fn another_seed_or_a_second_server_is_refused_untouched() {
    let mut server = Server::start();
    let mut player = server.enter(Way::Telnet, CREATE);
    let mut second = Server::stopped(&format!("data = {:?}", server.folder().join("data")));
    assert_refuses(&mut second, &[], "another server is using");
    player.wander(2);
    server.admin(&["status"]).unwrap();
    for signal in ["KILL", "TERM"] {
        server.stop(signal);
        assert_refuses(&mut server, &["--seed", "another"], "belongs to another seed");
        server.run();
    }
    assert_eq!(server.enter(Way::Telnet, CONNECT).address(), player.address());
}

#[test]
fn a_newer_or_damaged_database_is_refused_untouched() {
    let mut server = Server::start();
    server.enter(Way::Telnet, CREATE).wander(2);
    server.stop("TERM");
    let sound = fs::read(server.database()).unwrap();
    for (change, words) in [
        ("UPDATE _sqlx_migrations SET version = version + 900", "run a newer Endpaper"),
        ("UPDATE library SET generator = 900", "world generator 900"),
        ("DROP TABLE library", "is damaged"),
    ] {
        server.sql(change);
        assert_refuses(&mut server, &[], words);
        fs::write(server.database(), &sound).unwrap();
    }
    let mut scribbled = sound.clone();
    scribbled[sound.len() - 4096..].fill(0x55);
    for damaged in [&scribbled[..], &sound[..sound.len() / 2], b"", b"not a database at all"] {
        fs::write(server.database(), damaged).unwrap();
        assert_refuses(&mut server, &[], "is damaged");
    }
}

/// A server whose database has one account, and is too large to be checked before `ready`.
fn large() -> Server {
    let mut server = Server::start();
    server.enter(Way::Telnet, CREATE);
    server.stop("TERM");
    server.sql(
        "CREATE TABLE bulk AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 600000)
         SELECT i, zeroblob(20) FROM n",
    );
    assert!(server.database().metadata().unwrap().len() > 16 << 20);
    server
}

#[test]
fn damage_deep_in_a_large_database_is_refused_untouched_whoever_is_at_the_door() {
    for signal in ["KILL", "TERM"] {
        let mut server = large();
        server.run();
        server.enter(Way::Telnet, CONNECT).wander(2);
        server.stop(signal);
        let mut bytes = fs::read(server.database()).unwrap();
        bytes[16 << 20..][..4096].fill(0x55);
        fs::write(server.database(), bytes).unwrap();
        let before = files(&server);
        assert_eq!(before[1].is_some(), signal == "KILL");

        server.run();
        // It may have stopped already, so each of these is only tried.
        let mut heard = Vec::new();
        if let Ok(mut socket) = TcpStream::connect(server.address("telnet")) {
            socket.write_all(b"guest\r\nstair\r\n").ok();
            assert!(server.admin(&["ban", "192.0.2.1"]).is_err() && server.admin(&["backup"]).is_err());
            socket.read_to_end(&mut heard).ok();
        }
        assert!(!server.wait().success());
        assert!(!String::from_utf8_lossy(&heard).contains("Exits:"));
        assert_says(server.log().lines().last().unwrap(), "is damaged");
        assert!(files(&server) == before, "the damaged database was changed");
        assert_refuses(&mut server, &[], "is damaged");
    }
}

#[test]
fn a_large_database_lets_players_in_once_it_is_checked_and_keeps_out_the_banned_meanwhile() {
    let mut server = large();
    server.run();
    server.enter(Way::Web, CONNECT).wander(2);
    assert_says(&server.log(), "the database is sound");
    server.admin(&["ban", "127.0.0.1"]).unwrap();
    server.run();
    assert_says(&Player::connected(&server, Way::Telnet).farewell(), "barred you");
    assert!(server.stop("TERM").success());
}

#[test]
fn ctrl_c_and_sigterm_tell_everyone_and_leave_one_whole_file() {
    for signal in ["INT", "TERM"] {
        let mut server = Server::start();
        let mut all = [
            server.enter(Way::Web, CREATE),
            server.enter(Way::Telnet, "guest"),
            Player::greeted(&server, Way::Telnet),
        ];
        assert!(server.stop(signal).success());
        all.iter_mut().for_each(|player| assert_says(&player.farewell(), "the server is stopping"));
        assert_eq!(all[0].client.close_reason(), Some("shutdown"));
        assert!(!server.database().with_extension("db-wal").exists());
    }
}

#[test]
fn the_binary_describes_itself() {
    let printed = |arguments: &[&str]| outcome(endpaper().args(arguments).output().unwrap()).unwrap();
    assert_eq!(printed(&["--version"]), concat!("endpaper ", env!("CARGO_PKG_VERSION"), "\n"));
    assert_says(&printed(&["--help"]), "Examples:");
    assert_says(&printed(&["completions", "bash"]), "reset-password");
    assert_says(&printed(&["man"]), ".TH endpaper 1");
    Server::with_config(&printed(&["config"])).enter(Way::Telnet, "guest");
}

#[test]
fn a_database_that_is_empty_or_gone_is_refused_and_its_log_and_backups_are_kept() {
    let mut server = Server::start();
    server.enter(Way::Telnet, CREATE).wander(2);
    server.admin(&["backup"]).unwrap();
    server.kill();
    fs::write(server.database(), "").unwrap();
    assert!(files(&server)[1].is_some());
    assert_refuses(&mut server, &[], "too short to be a database");
    for kind in ["db", "db-wal"] {
        fs::remove_file(server.database().with_extension(kind)).unwrap();
    }
    assert_refuses(&mut server, &[], "has backups but no database");
}

#[test]
fn an_empty_variable_is_not_set_and_a_refusal_keeps_to_the_logs_format() {
    let mut server = Server::stopped("");
    server.env.extend(
        ["ENDPAPER_PROXIES", "ENDPAPER_PUBLIC_URL", "ENDPAPER_LOG_LEVEL"].map(|name| (name, String::new())),
    );
    server.run();
    server.kill();
    let said = server.try_run(&["--seed", "another", "--log-format", "json"]).unwrap_err();
    let line: serde_json::Value = serde_json::from_str(&said).unwrap();
    assert_says(line["cause"].as_str().unwrap(), "another seed");
}
