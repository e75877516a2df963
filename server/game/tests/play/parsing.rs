//! The parser understands people.

use crate::reader::Reader;

#[test]
fn a_note_is_kept_exactly_as_typed() {
    let mut reader = Reader::new("parsing");
    let text = "Left; THEN \u{201c}right\u{201d}. `look` {here} *twice*.";
    reader.ask(&format!("look then NOTE  {text}"));
    reader.reconnect();
    reader.expect("notes", text);
}

#[test]
fn a_near_miss_is_offered_and_can_be_taken_two_ways() {
    let mut reader = Reader::new("parsing");
    for acceptance in ["yes", "oops look"] {
        reader.expect("lok", "Did you mean 'look'?");
        reader.expect(acceptance, "Exits:");
    }
    reader.expect("g", "Exits:");
}

/// A reader in the Entrance with two quarters, a dime and two keys.
fn with_full_pockets() -> Reader {
    let mut reader = Reader::new("parsing");
    for (item, count) in [("cents:25", 2), ("cents:10", 1), ("key:A", 2), ("key:K", 2)] {
        reader.records.insert(format!("carried/{item}"), count.to_string().into_bytes());
    }
    reader.reconnect();
    reader
}

fn holds(reader: &Reader, item: &str) -> bool {
    reader.records.contains_key(&format!("carried/{item}"))
}

#[test]
fn all_except_it_and_them() {
    let mut reader = with_full_pockets();
    reader.ask("drop all coins except the dime");
    assert!(holds(&reader, "cents:10") && !holds(&reader, "cents:25"));
    reader.ask("Pick them up.");
    assert!(holds(&reader, "cents:25"));
    reader.ask("look at my dime then drop it");
    assert!(!holds(&reader, "cents:10"));
}

#[test]
fn a_slip_in_an_exception_drops_nothing() {
    let mut reader = with_full_pockets();
    reader.expect("drop all except dmie", "dime");
    assert_eq!(reader.last.changes, []);
}

#[test]
fn two_matches_bring_a_numbered_question_that_takes_a_number_or_a_word() {
    let mut reader = with_full_pockets();
    let about_k = reader.ask("x key k");
    assert_ne!(about_k, reader.ask("x a key"));
    for answer in ["2", "the second one", "k"] {
        reader.expect("x key", "2. ");
        reader.expect("7", "from 1 to 2");
        assert_eq!(reader.ask(answer), about_k, "{answer}");
    }
    reader.ask("x key");
    reader.expect("look", "Exits:");
}

#[test]
fn ordinals_count_things_of_a_kind_and_it_remembers_which() {
    let mut reader = Reader::new("parsing");
    for typed in ["x the second machine", "x it", "x machine 2", "x last machine"] {
        let reply = reader.expect(typed, "drink machine");
        assert!(!reply.contains("snack machine"), "{typed}: {reply}");
    }
}

#[test]
fn a_missing_object_is_asked_for() {
    let mut reader = Reader::new("parsing");
    reader.expect("examine", "Examine what?");
    reader.expect("drink machine", "drink machine");
}

#[test]
fn a_line_holds_twenty_commands_and_a_refusal_drops_the_rest() {
    let mut reader = Reader::new("parsing");
    assert_eq!(reader.ask(&["look"; 20].join("; ")).matches("Exits:").count(), 20);
    assert!(!reader.expect(&["look"; 21].join(" then "), "holds 20").contains("Exits:"));
    reader.expect("north; note Keep This", "Not done: note Keep This");
}

#[test]
fn a_player_may_keep_two_thousand_notes_and_is_told_when_there_is_no_room() {
    let mut reader = Reader::new("parsing");
    for number in 1..2_000 {
        let note = format!(r#"{{"text":"entry {number}","at":"Entrance"}}"#);
        reader.records.insert(format!("notes/{number}"), note.into_bytes());
    }
    reader.reconnect();
    reader.expect("note entry 2000", "2000");
    reader.expect("note one more", "full");
    assert_eq!(reader.ask("notes").matches("entry ").count(), 2_000);
    reader.ask("erase 7");
    reader.expect("note one more", "2001");
}

#[test]
fn every_listed_verb_has_help() {
    let mut reader = Reader::new("parsing");
    reader.reconnect();
    let verbs: Vec<String> = serde_json::from_value(reader.package("Char.Commands").unwrap()).unwrap();
    assert!(verbs.len() > 30);
    for verb in verbs {
        assert!(!reader.ask(&format!("help {verb}")).contains("no help"), "{verb}");
    }
}

#[test]
fn no_jumble_of_words_panics_or_goes_unanswered() {
    let mut reader = with_full_pockets();
    let mut words: Vec<String> = serde_json::from_value(reader.package("Char.Commands").unwrap()).unwrap();
    words.retain(|word| word != "quit");
    let verbs = words.len();
    let others = "the a it them all except and , ; then in on with to of g oops yes 0 1 2 13 9999 18446744073709551616 -1 \
        first last n u floor foyer door key machine shelf book desk note G4:B2:7:c2/4.17 G: Z:G:2147483647 . ? \u{130} \u{2026} \u{0}";
    words.extend(others.split(' ').map(str::to_owned));
    let mut dice = reader.game.world().seed().dice("jumble", ());
    for _ in 0..3_000 {
        let first = if dice.percent(70) { &words[..verbs] } else { &words[..] };
        let mut line = dice.pick(first).clone();
        (0..dice.below(5)).for_each(|_| line += &format!(" {}", dice.pick(&words[verbs..])));
        if dice.one_in(4) {
            line = dice.pick(&reader.place().exits).word.to_string();
        }
        assert!(!reader.ask(&line).trim().is_empty(), "{line:?} at {}", reader.here());
    }
}

#[test]
fn nobody_is_asked_to_choose_among_things_that_will_all_be_refused() {
    let mut reader = with_full_pockets();
    assert!(!reader.expect("take key", "already").contains("Which"));
}
