//! `endpaper admin`, backups and metrics.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};

use crate::accounts::{CONNECT, CREATE, resume, token};
use crate::harness::{Player, Server, Way, assert_says, eventually};

#[test]
fn status_who_and_metrics_count_the_same_players() {
    let server = Server::start();
    let mut players = [server.enter(Way::Telnet, CREATE), server.enter(Way::Web, "guest")];
    let _at_the_desk = Player::greeted(&server, Way::Telnet);
    players[0].ask("look");
    assert_says(
        &server.admin(&["status"]).unwrap(),
        "store writable connections 3, of which 2 playing accounts 1 guests 1 commands 1",
    );
    let who = server.admin(&["who"]).unwrap();
    assert_says(&who, "FROM 1 Ilse");
    assert_says(&who, "127.0.0.1 2 (guest)");
    assert_eq!(["connections", "players", "commands_total"].map(|name| server.metric(name)), [3, 2, 1]);
    assert_eq!(server.get("web", "/metrics").0, 404);
    assert_eq!(server.admin(&["seed"]).unwrap(), "end to end\n");
}

#[test]
fn only_the_owner_can_open_the_socket_or_the_data_however_deep_they_lie() {
    let mut server = Server::stopped(&format!("data = '{}'", "deep/".repeat(30)));
    assert_says(&server.admin(&["who"]).unwrap_err(), "no server is running");
    server.run();
    server.admin(&["backup"]).unwrap();
    for file in ["", "admin.sock", "endpaper.db", "endpaper.db-wal", "backups"] {
        let mode =
            server.folder().join("deep/".repeat(30)).join(file).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{file}");
    }
}

#[test]
fn a_kick_ends_a_connection_and_a_ban_outlives_a_restart() {
    let mut server = Server::start();
    let mut player = server.enter(Way::Web, CREATE);
    server.admin(&["kick", "ilse"]).unwrap();
    assert_says(&player.farewell(), "The host has closed");
    assert_says(&server.admin(&["kick", "Otto"]).unwrap_err(), "no player \"Otto\"");
    assert_says(&server.admin(&["ban", "10.0.0.300"]).unwrap_err(), "no address such as");
    assert_says(&server.admin(&["announce", " "]).unwrap_err(), "nothing to announce");
    for target in ["Ilse", "127.0.0.0/24"] {
        let mut player = server.enter(Way::Telnet, CONNECT);
        server.admin(&["ban", target]).unwrap();
        assert_says(&player.farewell(), "barred");
        server.run();
        assert_eq!(server.admin(&["bans"]).unwrap().trim(), target);
        let mut player = Player::connected(&server, Way::Web);
        if player.try_reply().is_some() {
            player.send(CONNECT);
        }
        assert_says(&player.farewell(), "barred");
        server.admin(&["unban", target]).unwrap();
    }
    server.enter(Way::Telnet, CONNECT);
}

#[test]
fn a_reset_password_replaces_the_old_one_and_its_tokens() {
    let server = Server::start();
    let mut player = server.enter(Way::Web, CREATE);
    let said = server.admin(&["reset-password", "Ilse"]).unwrap();
    player.farewell();
    assert!(!resume(&server, &token(&player)).1);
    assert_says(&Player::greeted(&server, Way::Telnet).ask(CONNECT), "not together");
    server.enter(Way::Telnet, &format!("connect Ilse {}", said.split_whitespace().last().unwrap()));
}

#[test]
fn an_export_is_inert_json_and_a_deleted_player_is_gone() {
    let server = Server::start();
    let mut player = server.enter(Way::Web, CREATE);
    player.ask("note caf\u{e9} \u{202e}\u{9b}2J\x1b[2J");
    let export = server.admin(&["export", "1"]).unwrap();
    assert!(export.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{export}");
    let export: serde_json::Value = serde_json::from_str(&export).unwrap();
    assert!(export["name"] == "Ilse" && export["records"].to_string().contains("caf\u{e9}"), "{export}");
    server.admin(&["delete", "Ilse"]).unwrap();
    assert_says(&player.farewell(), "deleted");
    assert!(!server.enter(Way::Telnet, CREATE).ask("notes").contains("caf"));
}

#[test]
fn a_backup_made_during_play_is_restored_over_a_ruined_database() {
    let mut server = Server::start();
    let mut player = server.enter(Way::Telnet, CREATE);
    player.wander(4);
    player.ask("note before the backup");
    let backup = server.admin(&["backup"]).unwrap();
    player.ask("note after the backup");
    assert_says(&server.admin(&["restore", backup.trim()]).unwrap_err(), "stop it first");
    assert_says(
        &server.admin(&["restore", server.folder().to_str().unwrap()]).unwrap_err(),
        "it is a folder",
    );
    server.kill();
    fs::write(server.database(), "ruined").unwrap();
    let not_a_backup = server.folder().join("log");
    assert_says(
        &server.admin(&["restore", not_a_backup.to_str().unwrap()]).unwrap_err(),
        "not a sound backup",
    );
    let said = server.admin(&["restore", backup.trim()]).unwrap();
    assert_eq!(fs::read(said.split_whitespace().last().unwrap()).unwrap(), b"ruined");
    server.run();
    let mut again = server.enter(Way::Telnet, CONNECT);
    assert_eq!(again.address(), player.address());
    let notes = again.ask("notes");
    assert!(notes.contains("before the backup") && !notes.contains("after the backup"), "{notes}");
}

#[test]
fn an_overdue_backup_is_made_unasked_and_only_this_librarys_oldest_are_pruned() {
    let mut server = Server::with_config("[backups]\nkeep = 2\nfolder = 'kept'");
    let first = server.admin(&["backup"]).unwrap();
    let mark = first.trim().trim_end_matches(".db").rsplit('-').next().unwrap();
    fs::remove_file(first.trim()).unwrap();
    let names = [
        format!("20010101-000000.000-{mark}"),
        // A clock that was once wrong must not make the newest backup seem the oldest.
        format!("29980101-000000.000-{mark}"),
        format!("29990101-000000.000-{mark}"),
        "20010101-000000.000-ffffffff".to_owned(),
        "mine".to_owned(),
    ];
    let paths = names.map(|name| {
        let path = server.folder().join(format!("kept/endpaper-{name}.db"));
        let yesterday = SystemTime::now() - Duration::from_secs(25 * 3600);
        fs::File::create(&path).unwrap().set_modified(yesterday).unwrap();
        path
    });
    server.run();
    eventually("a backup was made", || server.log().contains("deleted an old backup"));
    eventually("it was finished", || server.admin(&["status"]).unwrap().contains("s ago"));
    eventually("two were pruned", || {
        paths.each_ref().map(|path| path.exists()) == [false, false, true, true, true]
    });
    assert_eq!(fs::read_dir(server.folder().join("kept")).unwrap().count(), 4);
}

#[test]
fn a_restore_after_a_crash_can_be_undone_with_nothing_lost() {
    let mut server = Server::start();
    let mut player = server.enter(Way::Telnet, CREATE);
    let backup = server.admin(&["backup"]).unwrap();
    player.ask("note only in the log");
    server.kill();
    let said = server.admin(&["restore", backup.trim()]).unwrap();
    let aside = said.split_whitespace().last().unwrap();
    eventually("the second had passed", || server.admin(&["restore", aside]).is_ok());
    server.run();
    assert_says(&server.enter(Way::Telnet, CONNECT).ask("notes"), "only in the log");
}

#[test]
fn a_backup_that_fails_is_shown_and_its_age_is_a_metric_even_so() {
    let server = Server::with_config("[backups]\nfolder = 'endpaper.toml'");
    assert_says(&server.admin(&["backup"]).unwrap_err(), "it is a file");
    assert_says(&server.admin(&["status"]).unwrap(), "none yet; the last try FAILED");
    assert_says(&server.get("metrics", "/metrics").1, "endpaper_backup_age_seconds ");
}
