//! Databases made by each save format, which every later release must open and play. They are never remade.

use std::fs;

use crate::accounts::{CONNECT, resume};
use crate::harness::{Player, Server, Way, assert_says};

/// It holds a bot who blundered its way to the ending and into the Annex, a newcomer, a reader of Lore, a guest
/// and two bans: every kind of record. A field that was no longer known would keep its player out.
#[test]
fn a_database_of_format_1_opens_whole() {
    const GUESTS_TOKEN: &str = "a2b55c8705cb2177d03d80de59045e854aaf9bee3fde6f1cd4c72d2db7ef1d00";
    let mut server = Server::stopped("[limits]\nguest_days = 100000");
    fs::create_dir(server.folder().join("data")).unwrap();
    fs::write(server.database(), include_bytes!("format-1.sqlite")).unwrap();
    server.try_run(&["--seed", "lantern"]).unwrap();

    let mut winner = server.enter(Way::Telnet, "connect Botwhwgfbag lantern moth 42");
    assert_eq!(winner.address(), "Annex:f50dddf3:0");
    let inventory = winner.ask("inventory");
    ["A, O, P, R, 2", "screwdriver", "flashlight", "$8.90"]
        .iter()
        .for_each(|held| assert_says(&inventory, held));
    assert_says(&winner.ask("journal"), "O:sub3:stair:-1:master:-4/3.12");
    assert_says(&winner.ask("slips"), "the third stair creaks");

    let mut newcomer = server.enter(Way::Telnet, CONNECT);
    assert_eq!(newcomer.address(), "Z:F:-4");
    assert_says(&newcomer.ask("notes"), "the third stair creaks, caf\u{e9}");
    assert_says(&newcomer.ask("marks"), "landing");
    assert!(newcomer.ask("look").lines().all(|line| line.chars().count() <= 60));
    newcomer.wander(3);

    let mut reader = server.enter(Way::Telnet, "connect Maud lantern moth 42");
    assert_says(&reader.ask("bookmarks"), "page 95, at R2:A:8:b1/3.6");
    assert_says(&reader.ask("journal lore"), "Topping out");
    assert_says(&reader.ask("inventory"), "thermos");
    assert_says(&reader.ask("next"), "Page 96 of 125.");

    let (mut guest, _) = resume(&server, GUESTS_TOKEN);
    assert_eq!(guest.address(), "Z:F:-5");
    assert_says(&guest.ask("notes"), "unsigned");

    assert_eq!(server.admin(&["bans"]).unwrap(), "Otto\n203.0.113.0/24\n");
    let mut banned = Player::greeted(&server, Way::Telnet);
    banned.send("connect Otto lantern moth 42");
    assert_says(&banned.farewell(), "barred");
}
