//! The Annex: finding, slips, walking and the player's own life.

use endpaper_world::Address;
use endpaper_world::annex::Location;

use crate::reader::Reader;

/// Someone who has read their book and gone through the arch.
fn in_the_annex() -> Reader {
    let mut reader = Reader::new("annex");
    reader.stand_at(Address::Heart);
    reader.expect("annex", "After the book");
    reader.ask("read book");
    assert!(!reader.game.is_slow(&reader.player));
    reader.expect("annex; read 1.1", "Not done: read 1.1");
    assert!(reader.game.is_slow(&reader.player));
    reader
}

/// The lines of the page in a reply.
fn page_in(reply: &str) -> String {
    reply
        .lines()
        .skip_while(|line| !line.starts_with('\u{250c}'))
        .skip(1)
        .take_while(|line| !line.starts_with('\u{2514}'))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_slip_rebuilds_the_same_volume_after_a_restart() {
    let mut reader = in_the_annex();
    let found = reader.expect("find Caf\u{e9}; then Len!", "what you said is: Cafe; then Len!");
    assert!(page_in(&found).contains("Cafe; then Len!"));
    let gallery = reader.here();
    assert!(reader.records["slips/2"].len() < 80);
    reader.expect("unslip 2", "where you are standing");
    reader.ask("heart");
    reader.reconnect();
    reader.ask("annex");
    reader.expect("slips", "slip 2': Cafe; then Len!");
    assert_eq!((page_in(&reader.ask("slip 2")), reader.here()), (page_in(&found), gallery));
    assert!(!reader.expect("next book", "of 410").contains("Cafe"));
}

#[test]
fn a_page_is_framed_as_wide_as_its_lines_and_help_tells_of_the_annex_only_there() {
    let mut reader = in_the_annex();
    reader.context.window.columns = 100;
    let reply = reader.ask("find the 14 bus");
    let frame = reply.lines().find(|line| line.starts_with('\u{250c}')).unwrap().chars().count();
    assert!(page_in(&reply).lines().all(|line| line.len() < frame), "{reply}");
    reader.expect("help annex", "find alone TEXT");
    assert!(!Reader::new("annex").ask("help annex").contains("find alone"));
}

#[test]
fn a_text_can_have_a_page_to_itself() {
    let mut reader = in_the_annex();
    assert_eq!(page_in(&reader.ask("find alone \"Good night\"")).trim(), "Good night");
    reader.expect("find", "any words");
    reader.expect(&format!("find {}", "a".repeat(3201)), "3200");
}

#[test]
fn the_galleries_hold_the_worlds_own_volumes_at_any_width() {
    let mut reader = in_the_annex();
    reader.ask("left");
    let volume = reader.game.world().annex().volume(Location::first().along(-1).at((3, 7)).unwrap());
    let line = &volume.page(12).unwrap()[80..160];
    reader.expect("read 3.7 page 12", line.trim());
    reader.context.window.columns = 40;
    reader.expect("read", line[40..].trim());
    reader.expect("page 411", "410 pages");
    reader.expect("read 6.1", "nineteen");
    assert!(!reader.ask("take key 3").contains("of 410"));
}

#[test]
fn the_players_life_is_shelved_there_and_its_distance_is_true() {
    let mut reader = in_the_annex();
    reader.expect("distance", "has 2,594,7");
    let shelved = page_in(&reader.ask("slip 1"));
    reader.ask("right; right");
    reader.expect("distance", "2 galleries to the left");
    reader.ask("heart");
    let original = reader.ask("read book");
    assert!(shelved.split_whitespace().count() > 3);
    assert!(shelved.split_whitespace().all(|word| original.contains(word)), "{shelved}");
}

#[test]
fn skimming_finds_a_word_that_is_really_there_and_a_line_may_ask_only_so_much() {
    let mut reader = in_the_annex();
    let reply = reader.ask("skim 2.2");
    let (said, page) = (reply.lines().next().unwrap(), page_in(&reply));
    assert!(said.split([' ', ',', '.']).any(|word| word.len() == 4 && page.contains(word)), "{reply}");
    reader.expect("read 1.1; next; next; next; next", "Three at a time");
}

#[test]
fn there_is_no_catalogue_anywhere_else() {
    let mut reader = Reader::new("annex");
    reader.expect("find key", "search");
    reader.expect("slips", "no slips");
}
