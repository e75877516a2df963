//! Starting and stopping: settings, refusals that touch nothing, and signals.

use std::fs;
use std::net::TcpListener;

use crate::accounts::{CONNECT, CREATE};
use crate::harness::{Player, Server, Way, assert_says, endpaper, outcome};

/// Asserts that the server refuses to start in one line, and leaves its database and log as they were.
#[track_caller]
fn assert_refuses(server: &mut Server, flags: &[&str], words: &str) {
    let files =
        |server: &Server| ["db", "db-wal"].map(|kind| fs::read(server.database().with_extension(kind)).ok());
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

#[test]
fn damage_deep_in_a_large_database_stops_the_server_and_is_refused_from_then_on() {
    let mut server = Server::start();
    server.stop("TERM");
    server.sql("CREATE TABLE bulk AS WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 5000) SELECT zeroblob(3000) FROM n");
    let mut bytes = fs::read(server.database()).unwrap();
    bytes[4096 * 3000..][..4096].fill(0x55);
    fs::write(server.database(), bytes).unwrap();
    server.run();
    assert!(!server.wait().success());
    assert_refuses(&mut server, &[], "is damaged");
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
