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
