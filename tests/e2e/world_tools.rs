//! `inspect`, `audit` and `catalogue`, as a script would run them.

use serde_json::{Value, json};

use crate::harness::{Server, Way, assert_says, endpaper, outcome};

fn run(line: &str) -> Result<String, String> {
    outcome(endpaper().args(line.split(' ')).output().unwrap())
}

fn inspect(address: &str) -> Value {
    serde_json::from_str(&run(&format!("inspect --seed lantern {address} --json")).unwrap()).unwrap()
}

#[test]
fn inspect_gives_exits_gates_and_books() {
    let foyer = inspect("l");
    assert_eq!([&foyer["address"], &foyer["kind"], &foyer["exits"]["north"]], ["L", "foyer", "G"]);
    assert_eq!(foyer["gates"], json!({ "administration": "key S" }));
    assert_eq!([&foyer["exits"]["overseer"], &foyer["passages"]["overseer"]], ["L", "blocked: far_side"]);
    assert_eq!(inspect("R2:A:8:d1")["books"][0], "R2:A:8:d1/1.1");
    assert_eq!(inspect("R2:A")["nodes"].as_array().unwrap().len(), 9);
    assert_says(&run("inspect --seed lantern Z:G:0").unwrap(), "cabinet: -5 entrance -> Entrance");
}

#[test]
fn inspect_lists_every_exit_that_a_player_is_shown() {
    let server = Server::with_seed("lantern");
    let mut player = server.enter(Way::Telnet, "guest");
    for exit in ["stair", "up", "foyer r", "floor 2", "inward", "inward", "door"] {
        let expected = inspect(&player.address())["exits"][exit].clone();
        player.ask(exit);
        let place = inspect(&player.address());
        assert_eq!(place["address"], expected);
        assert!(player.exits().iter().all(|word| place["exits"].get(word).is_some()), "{place}");
    }
}

#[test]
fn inspect_says_what_is_wrong_with_an_address() {
    assert_says(&run("inspect --seed lantern G42").unwrap_err(), "G has 41 floors");
    assert_says(&run("inspect --seed lantern G4:B2:7:z9").unwrap_err(), "a1 to f6");
}

#[test]
fn audit_takes_one_seed_or_a_count() {
    assert_says(&run("audit --seed lantern").unwrap(), "holds in 1 Library");
    assert_says(&run("audit --seeds 2").unwrap(), "holds in 2 Libraries");
    for wrong in ["audit", "audit --seeds 0", "audit --seed a --seeds 2"] {
        assert_says(&run(wrong).unwrap_err(), "--seeds");
    }
}

#[test]
fn the_catalogue_is_printed() {
    assert_says(&run("catalogue --seed lantern").unwrap(), "First landing: Z:F:-5");
}

#[test]
fn the_examples_in_the_help_work_and_a_seed_is_read_as_the_server_reads_it() {
    let run = |words: &[&str]| outcome(endpaper().args(words).output().unwrap());
    for subcommand in ["inspect", "book", "catalogue"] {
        let help = run(&[subcommand, "--help"]).unwrap();
        let examples = Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  endpaper ")));
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let command = example.split("  ").next().unwrap().split(" | ").next().unwrap();
            assert_eq!(run(&Vec::from_iter(command.split(' '))).err(), None, "{example}");
        }
    }
    assert_eq!(run(&["inspect", "--seed", " lantern ", "G"]), run(&["inspect", "--seed", "lantern", "G"]));
    assert!(run(&["inspect", "--seed", "", "G"]).unwrap_err().contains("cannot be empty"));
}
