//! Shadows over real sockets, and `endpaper simulate`.

use endpaper_bot::client::Profile;
use serde_json::Value;

use crate::harness::{Player, Server, Way, assert_says, endpaper, eventually, outcome};

/// Waits for unasked text with these words in it.
fn overhear(player: &mut Player, words: &str) {
    while !player.unasked().split_whitespace().collect::<Vec<_>>().join(" ").contains(words) {}
}

#[test]
fn a_shadow_comes_and_goes_and_no_byte_says_whose_it_is() {
    Way::BOTH.into_iter().for_each(watch_a_shadow);
}

/// Watches by both transports a player who has come by one.
fn watch_a_shadow(way: Way) {
    let server = Server::start();
    let mut watchers = Way::BOTH.map(|way| server.enter(way, "guest"));
    let mut other = server.enter(way, "create Zebedee lantern-moth-42");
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
        for secret in ["zebedee", "marzipan", "quagga", "90210", "xylophone", "lantern-moth"] {
            assert!(!bytes.contains(secret), "{secret} reached another client");
        }
        // Shadows are text alone: company adds no field to the package that describes a place.
        let fields = |room: &Value| Vec::from_iter(room.as_object().unwrap().keys().cloned());
        assert_eq!(fields(watcher.package("Room.Info")), fields(alone.package("Room.Info")));
    }
}

#[test]
fn no_byte_by_either_transport_says_how_many_are_there() {
    // Everything that a newcomer is sent, from connecting on, but for the token that is theirs alone.
    let transcripts = |others: usize| {
        let server = Server::start();
        let mut crowd = Vec::from_iter((0..others).map(|other| server.enter(Way::BOTH[other % 2], "guest")));
        Way::BOTH.map(|way| {
            let mut watcher = server.enter(way, "guest");
            watcher.ask("look; who; x crowd; map; follow");
            let bytes = String::from_utf8_lossy(watcher.client.transcript()).into_owned();
            crowd.push(watcher);
            let is_token = |word: &&str| word.len() >= 20;
            Vec::from_iter(
                bytes
                    .split(|it: char| !(it.is_alphanumeric() || "-_".contains(it)))
                    .filter(|word| !is_token(word)),
            )
            .join(" ")
        })
    };
    let few = transcripts(7);
    assert!(few.iter().all(|bytes| bytes.contains("Room Info") && bytes.contains("pick one out")));
    assert_eq!(few, transcripts(16));
}

#[test]
fn a_slow_listener_loses_ambience_and_no_reply() {
    const LINES: usize = 400;
    for way in Way::BOTH {
        let server = Server::start();
        let [mut slow, mut witness, mut other] = [way; 3].map(|way| server.enter(way, "guest"));
        slow.ask("set pager off");
        // They ask for megabytes and read none, until the server has no room for more.
        let before = server.metric("commands_total");
        (0..LINES).for_each(|line| slow.send(&format!("help commands; help commands; frob{line}x")));
        let mut answered = 0;
        eventually("the server had to wait", || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            std::mem::replace(&mut answered, server.metric("commands_total")) == answered
        });
        for (line, words) in [("point void", "marked void"), ("point stair", "to the stair")] {
            other.ask(line);
            overhear(&mut witness, words);
        }
        assert!(server.metric("commands_total") - before < LINES as u64, "the buffers never filled");

        let mut read = String::new();
        for line in 0..LINES {
            let reply = slow.reply();
            assert_says(&reply.to_lowercase(), &format!("frob{line}x"));
            read += &reply;
        }
        let unwrapped = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        while !unwrapped(&read).contains("to the stair") {
            read += &slow.unasked();
        }
        assert!(!unwrapped(&read).contains("marked void"));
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
    assert_says(&simulate("--days 2 --follow searcher").unwrap(), "The searcher, ");
    assert_says(&simulate("--days 3 --floor 4").unwrap(), "in 3 parties");
    assert_says(&simulate("--floor 13").unwrap_err(), "never on 13");
    assert_says(&simulate("--days 1 --follow Rumpelstiltskin").unwrap_err(), "nobody called Rumpelstiltskin");
    assert_says(&simulate("--building Z").unwrap_err(), "the buildings are A to Y");
}
