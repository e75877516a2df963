//! Shadows over real sockets, and `endpaper simulate`.

use endpaper_bot::client::Profile;
use serde_json::Value;

use crate::harness::{Player, Server, Way, assert_says, endpaper, outcome};

/// Waits for unasked text with these words in it.
fn overhear(player: &mut Player, words: &str) {
    while !player.unasked().split_whitespace().collect::<Vec<_>>().join(" ").contains(words) {}
}

#[test]
fn a_shadow_comes_and_goes_and_no_byte_says_whose_it_is() {
    let server = Server::start();
    let mut watchers = Way::BOTH.map(|way| server.enter(way, "guest"));
    let mut other = server.enter(Way::Telnet, "create Zebedee lantern-moth-42");
    other.ask("note xylophone");
    other.ask("say marzipan quagga 90210");
    other.ask("point void");
    watchers.iter_mut().for_each(|watcher| overhear(watcher, "way marked void"));
    other.ask("stair");
    for watcher in &mut watchers {
        overhear(watcher, "by the stair");
        for line in ["look", "who", "x shadow", "map"] {
            watcher.ask(line);
        }
    }
    watchers[0].ask("follow");
    assert_eq!(watchers[0].address(), other.address());
    other.ask("entrance");
    other.ask("shout marzipan");
    overhear(&mut watchers[0], "entrance");

    let mut alone = Way::BOTH.map(|way| Server::start().enter(way, "guest"));
    for (watcher, alone) in watchers.iter().zip(&mut alone) {
        let bytes = String::from_utf8_lossy(watcher.client.transcript()).to_lowercase();
        assert!(bytes.contains("room.info") && bytes.contains("void"), "the transcript is not readable");
        for secret in ["zebedee", "marzipan", "quagga", "xylophone", "lantern-moth"] {
            assert!(!bytes.contains(secret), "{secret} reached another client");
        }
        // Shadows are text alone: company adds no field to the package that describes a place.
        let fields = |room: &Value| Vec::from_iter(room.as_object().unwrap().keys().cloned());
        assert_eq!(fields(watcher.package("Room.Info")), fields(alone.package("Room.Info")));
    }
}

#[test]
fn a_shadow_goes_when_its_connection_does() {
    let server = Server::start();
    let (mut watcher, mut other) = (server.enter(Way::Web, "guest"), server.enter(Way::Telnet, "guest"));
    other.ask("point void");
    overhear(&mut watcher, "void");
    drop(other);
    watcher.unasked();
    assert_says(&watcher.ask("x trace"), "minutes old");
}

#[test]
fn nothing_is_overheard_in_a_password_prompt_or_the_pager_and_it_keeps_until_after() {
    let server = Server::start();
    let mut typist = server.enter(Way::Web, "guest");
    let mut pager = Player::telnet(&server, Profile { size: Some((80, 8)), ..Profile::default() });
    pager.reply();
    pager.ask("guest");
    let (mut witness, mut other) = (server.enter(Way::Telnet, "guest"), server.enter(Way::Telnet, "guest"));
    pager.ask("set pager on");
    pager.ask("help commands");
    typist.ask("register Ilse");
    assert!(typist.last.secret);
    // The second gesture is heard a whole rest after the first, by when the others would have had the first.
    for (line, words) in [("point stair", "to the stair"), ("point void", "marked void")] {
        other.ask(line);
        overhear(&mut witness, words);
    }
    for (player, line) in [(&mut typist, ""), (&mut pager, "q")] {
        let reply = player.ask(line);
        assert!(!reply.contains("stair") && !reply.contains("void"), "{reply}");
        overhear(player, "marked void");
    }
}

fn simulate(flags: &str) -> Result<String, String> {
    outcome(endpaper().args(["simulate", "--seed", "lantern"]).args(flags.split(' ')).output().unwrap())
}

#[test]
fn simulate_prints_a_chronicle_a_chart_and_the_same_events_as_json() {
    let chronicle = simulate("--days 2 --building c").unwrap();
    for words in
        ["THE LOST OF BUILDING C", "Day 1, floor C", "Hour 00:", "were taken", "Hope", "Lucidity", "Numbers"]
    {
        assert_says(&chronicle, words);
    }
    let events: Vec<Value> =
        serde_json::from_str(&simulate("--days 2 --building c --json").unwrap()).unwrap();
    let parties = events.iter().filter(|event| event["event"] == "set_out").count();
    assert_says(&chronicle, &format!("in {parties} parties"));

    let event = events.iter().find(|event| event["members"][0].is_string()).unwrap();
    let name = event["members"][0].as_str().unwrap();
    assert!(
        simulate(&format!("--days 2 --building c --follow {name}"))
            .unwrap()
            .starts_with(&name.to_uppercase())
    );
    assert_says(&simulate("--days 2 --follow searcher").unwrap(), "ticks off the corridor");
    assert_says(&simulate("--days 1 --follow Rumpelstiltskin").unwrap_err(), "nobody called Rumpelstiltskin");
    assert_says(&simulate("--building Z").unwrap_err(), "the buildings are A to Y");
}
