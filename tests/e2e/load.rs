//! The load generator, against the real server.

use clap::Parser;
use endpaper_bot::load::{Args, Crowd};

use crate::harness::{Server, assert_says, block_on};

fn gather(server: &Server, flags: &str) -> std::io::Result<Crowd> {
    let line = format!("load --telnet {} --web {} {flags}", server.address("telnet"), server.address("web"));
    block_on(Crowd::gather(Args::parse_from(line.split(' '))))
}

#[test]
fn every_command_that_is_due_is_sent_and_counted_once() {
    let server = Server::start();
    let mut crowd = gather(&server, "--players 6 --every 0.01 --seconds 0.5 --visit 20").unwrap();
    let report = block_on(crowd.play());
    assert_eq!((report.commands(), report.dropped.len()), (300, 0));
    assert_eq!([server.metric("commands_total"), server.metric("panics_total")], [300, 0]);
    assert!(server.metric("writes_total") > 100);
}

#[test]
fn mixed_players_find_the_shelves_and_read() {
    let server = Server::start();
    let mut crowd = gather(&server, "--players 8 --every 0.001 --seconds 0.15").unwrap();
    let report = block_on(crowd.play());
    assert!(report.pages * 10 > report.commands(), "{report}");
}

#[test]
fn players_who_are_dropped_or_kept_out_are_reported() {
    let mut server = Server::with_config("[limits]\nguests_per_hour = 2");
    let mut crowd = gather(&server, "--players 2 --every 0").unwrap();
    assert_says(&gather(&server, "--players 1").err().unwrap().to_string(), "too many new guests");
    server.kill();
    assert_eq!(block_on(crowd.play()).dropped.len(), 2);
}
