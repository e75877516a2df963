//! `endpaper book`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::harness::{endpaper, outcome};

const CALL: &str = "G4:B2:3:b2/1.5";

fn book(arguments: &[&str]) -> Result<String, String> {
    outcome(endpaper().args(["book", "--seed", "lantern"]).args(arguments).output().unwrap())
}

#[test]
fn a_page_is_the_same_as_text_and_as_json() {
    let json: Value = serde_json::from_str(&book(&[CALL, "--page", "40", "--json"]).unwrap()).unwrap();
    assert_eq!(json["text"], book(&[CALL, "--page", "40"]).unwrap());
    assert!(json["title"].is_string() && json["language"].is_string());
    let pages = format!("has {} pages", json["pages"]);
    assert!(["0", "9999"].iter().all(|page| book(&[CALL, "--page", page]).unwrap_err().contains(&pages)));
}

#[test]
fn a_book_that_is_not_there_is_refused_with_the_reason() {
    assert!(book(&["G4:B2:3:b2/1.900"]).unwrap_err().contains("shelf 1 of G4:B2:3:b2 holds"));
    assert!(book(&["G99:B2:3:b2/1.1"]).unwrap_err().contains("floors"));
    assert!(book(&["G4"]).unwrap_err().contains("a shelf and a book"));
}

#[test]
fn a_whole_book_ends_quietly_when_its_reader_leaves() {
    let mut command = endpaper();
    command.args(["book", "--seed", "lantern", CALL]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(5).count(), 5);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
