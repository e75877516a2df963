//! The book in the Heart.

use endpaper_world::things::Cause;
use endpaper_world::{Address, RoomKind};
use serde_json::json;

use crate::progress::unwrapped;
use crate::reader::Reader;

fn read_life(reader: &mut Reader, typed: &str) -> String {
    reader.having_done(json!({ "heart_open": true }));
    reader.stand_at(Address::Heart);
    let mut book = reader.ask(typed);
    while !book.contains("THE END") {
        assert!(book.len() < 20_000, "{book}");
        book += &reader.ask("next");
    }
    unwrapped(&book)
}

#[test]
fn two_lives_make_two_books_and_each_is_true() {
    let mut idle = Reader::new("ending");
    idle.ask("read note");
    let idle = read_life(&mut idle, "read book");

    let mut busy = Reader::new("ending");
    let thread = busy.thread();
    busy.records.insert("carried/cents:500".to_owned(), b"1".to_vec());
    busy.reconnect();
    for line in [
        "help",
        "frobnicate",
        "stair",
        "entrance",
        "read note",
        "note Mind the *third* stair {now}",
        "hint",
        "hint",
    ] {
        busy.ask(line);
    }
    busy.edit_save("state", |state| state["body"] = json!({}));
    busy.ask("buy A1");
    let bought = busy.records.keys().find_map(|key| key.strip_prefix("carried/good:")).unwrap();
    let bought = &endpaper_world::things::Good::with_id(bought).unwrap().facts().name;
    busy.stand_at(thread.first_book.place);
    busy.ask("read 1.1");
    let title = busy.package("Book.Page").unwrap()["title"].as_str().unwrap().to_owned();
    busy.context.now += 2 * 86_400;
    let mut dice = busy.game.world().seed().dice("test", ());
    let room = busy.game.world().open_room(&mut dice, thread.unlit.floor(), RoomKind::Welcome).unwrap();
    busy.stand_at(room.section.into());
    while !busy.records.keys().any(|key| key.starts_with("ends/")) {
        busy.ask(if busy.place().exit("door").is_some() && busy.here() == room.section.into() {
            "door"
        } else {
            "out"
        });
    }
    let book = read_life(&mut busy, "Open the book");

    let deeds = [
        "was ask for help",
        "\"frobnicate\"",
        "walked two steps before",
        "Mind the *third* stair {now}",
        "asked the way twice",
        bought,
        &title,
        "You ended once",
        &room.section.to_string(),
        "two sittings",
        "two days",
        "Open the book",
    ];
    for deed in deeds {
        assert!(book.contains(deed), "no {deed:?} in {book}");
        assert!(!idle.contains(deed), "{deed:?} in {idle}");
    }
    for undone in ["was read", "never bought a thing", "you did not end", "never asked me", "one sitting"] {
        assert!(idle.contains(undone) && !book.contains(undone), "{undone:?}");
    }
}

#[test]
fn the_book_is_sealed_when_it_is_first_opened_and_play_goes_on() {
    let mut reader = Reader::new("ending");
    reader.expect("inscribe mine", "none of these is yours");
    let first = read_life(&mut reader, "read book");
    assert_eq!(reader.package("Book.Page").unwrap()["form"], "life");
    reader.expect("next", "After the last page");
    assert_eq!(reader.package("Book.Page").unwrap()["form"], "endpaper");
    reader.expect("next", "10 pages");
    reader.ask("inscribe Bring a coat; then look.");
    reader.ask("out; up; down; note later");
    reader.context.now += 86_400;
    assert!(first.ends_with(&read_life(&mut reader, "x book")));
    reader.stand_at(Address::Entrance);
    reader.expect("read note", "Bring a coat; then look.");
}

#[test]
fn every_passage_can_be_written_and_the_record_stays_small() {
    let mut reader = Reader::new("ending");
    let tally = |what| json!({ "count": 900, "first": what, "first_at": "G", "last": what });
    let story = json!({
        "first_verb": "sing", "longest_gap": [400, "G4:B2:7:c2"], "steps_in": vec![40; 25], "highest_floor": 51,
        "furthest_out": 30, "deepest_bathroom": 12, "books": tally(json!("Title")), "purchases": tally(json!("cola")),
        "cents_spent": 123_456, "last_meal": "cola", "tastes": [["cola", 9]], "sleeps": tally(json!(null)), "end_count": 70,
        "ends": Cause::ALL.map(|cause| json!([cause, "Void:10:3"])), "shadows_followed": 3, "wrong_codes": 1,
    });
    reader.edit_save("story", |saved| *saved = story);
    let book = read_life(&mut reader, "read book");
    for passage in [
        "twenty-five",
        "twelve rooms",
        "$1234.56",
        "nine times",
        "seventy times",
        "legs gave out",
        "a shadow three times",
    ] {
        assert!(book.contains(passage), "no {passage:?} in {book}");
    }
    assert!(reader.records["story"].len() < 1_500);
}

#[test]
fn the_book_knows_whether_the_light_was_put_out_in_the_darkness_or_before_it() {
    for (lines, expected) in [("light off; door", "yours already out"), ("light on; door", "you put it out")]
    {
        let mut reader = Reader::new("ending");
        reader.give(&[("flashlight", 1), ("battery", 1)]);
        reader.stand_at(reader.thread().unlit.into());
        reader.edit_save("progress", |progress| progress["moved"] = true.into());
        lines.split("; ").chain(["light off"]).for_each(|line| drop(reader.ask(line)));
        let life = read_life(&mut reader, "read book");
        assert!(life.contains(expected), "{life}");
    }
}
