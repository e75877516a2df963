//! What the game makes of a Clue that the player has read, and how it tells of what they find.

use std::collections::BTreeSet;

use endpaper_world::thread::{Fact, Source, Topic};
use endpaper_world::{Address, RoomKind, Way};

use crate::progress::unwrapped;
use crate::reader::Reader;

#[test]
fn a_book_that_the_journal_names_is_pointed_out_and_opens_at_its_page() {
    let mut reader = Reader::new("errands");
    let thread = reader.thread();
    let (call, page) = (thread.first_book, reader.game.world().clue_page(&thread.first_book));
    let read = format!("read {}.{}", call.shelf, call.book);
    assert!(!reader.stand_at(call.place).contains("journal names"));
    reader.expect(&read, "Page 1 of");
    reader.ask("close");
    reader.stand_at(thread.study_hall.into());
    reader.ask("read note");
    assert!(reader.stand_at(call.place).contains(&format!("journal names {}.{}", call.shelf, call.book)));
    reader.expect(&read, &format!("Page {page} of"));
    assert!(!reader.ask("look").contains("journal names"));
}

#[test]
fn a_book_is_in_hand_before_it_is_skimmed_and_goes_back_where_it_came_from() {
    let mut reader = Reader::new("errands");
    let thread = reader.thread();
    let (call, page) = (thread.first_book, reader.game.world().clue_page(&thread.first_book));
    reader.stand_at(call.place);
    let reply = reader.ask(&format!("skim {}.{}", call.shelf, call.book));
    assert!(reply.find("It is bound").unwrap() < reply.find(&format!("page {page}")).unwrap(), "{reply}");
    reader.stand_at(thread.study_hall.into());
    for _ in 0..6 {
        let reply = reader.ask("read 1.1; put it back; z");
        assert!(!reply.contains("Not done"), "{reply}");
        assert!(!["take down", "neighbours", "its gap"].iter().any(|it| reply.contains(it)), "{reply}");
    }
}

#[test]
fn a_clue_that_sends_the_player_for_a_key_they_hold_is_followed_by_word_of_it() {
    for is_held in [false, true] {
        let mut reader = Reader::new("errands");
        let thread = reader.thread();
        let (memo, _) = thread.clues.iter().find(|(_, clue)| clue.topic == Topic::Memo).unwrap();
        if is_held {
            reader.give(&[(&format!("key:{}", thread.elevator.building.key()), 1)]);
        }
        reader.stand_at(memo.place());
        assert_eq!(reader.ask("read directory").contains("need neither the spare keys"), is_held);
    }
}

#[test]
fn the_last_report_stays_open_for_someone_who_went_down_without_it() {
    let mut reader = Reader::new("errands");
    let thread = reader.thread();
    let errand = thread.errands.iter().rfind(|errand| matches!(errand.goal, Fact::Hidden(..))).unwrap();
    reader.records.insert(format!("journal/{}", errand.given_by), b"1".to_vec());
    reader.having_done(serde_json::json!({ "descended": true, "knows_code": true }));
    let journal = reader.expect("journal", "Work out");
    assert!(!journal.contains("unknown"), "{journal}");
    reader.records.insert(format!("journal/{}", errand.goal.leads_to().unwrap()), b"2".to_vec());
    reader.reconnect();
    assert!(!reader.ask("journal").contains("Work out"));
}

#[test]
fn no_entry_comes_twice_on_the_five_pages_with_signs() {
    let mut reader = Reader::new("errands");
    let world = reader.game.world();
    let master = world.master_entrances(reader.thread().elevator)[0];
    let tags = (-6..=6).filter_map(|level| world.clue(&Source::Paper(Address::MasterStair(master, level))));
    let scroll = |fact| if let Fact::Scroll(call) = fact { Some((call.to_string(), call)) } else { None };
    let calls = std::collections::BTreeMap::from_iter(tags.flat_map(|tag| tag.facts).filter_map(scroll));
    let mut pages = std::collections::BTreeMap::new();
    for call in calls.into_values() {
        reader.stand_at(call.place);
        reader.ask("read tag");
        let page = unwrapped(&reader.expect(&format!("read {}.{}", call.shelf, call.book), " of 5"));
        let at = page.find(" of 5 is").unwrap();
        pages.insert(page[at - 1..at].to_owned(), page);
    }
    assert_eq!(pages.len(), 5);
    let register: toml::Table = include_str!("../../content/messages/scrolls.toml").parse().unwrap();
    let deeds =
        register["did"].as_array().unwrap().iter().map(|deed| format!(" {}.", deed.as_str().unwrap()));
    let times = deeds.map(|deed| pages.values().filter(|page| page.contains(&deed)).count());
    assert_eq!(times.max(), Some(1));
}

#[test]
fn searching_a_whole_room_says_nothing_twice_and_names_what_each_remark_is_about() {
    let mut reader = Reader::new("errands");
    reader.stand_in(RoomKind::Storage, |_, holdings| {
        let all = &holdings.containers;
        let outsize =
            |&at: &usize| all[at].within.is_some_and(|it| all[at].kind.size > all[it].kind.size + 1);
        let heaps = (0..all.len()).filter(outsize).filter_map(|at| holdings.outward(at).last());
        BTreeSet::from_iter(heaps).len() > 1 && holdings.key().is_some()
    });
    let reply = reader.expect("search all", "will open any lock");
    let remarks = reply.lines().filter(|line| !line.is_empty() && !line.starts_with(' '));
    let remarks = remarks.filter(|line| !line.contains("Inside:") && !line.contains("nothing in it but"));
    // One on size, one list of what was taken, and one about the key.
    assert_eq!(remarks.count(), 3, "{reply}");
    assert!(!reply.contains("It will open"));
}

#[test]
fn what_lies_in_a_bathroom_is_picked_up_unasked_but_not_what_was_put_down() {
    let mut reader = Reader::new("errands");
    reader.stand_in(RoomKind::Lounge, |_, _| true);
    reader.give(&[("cents:1", 1)]);
    reader.ask("bathroom 1; drop penny");
    for way in ["left", "right", "ahead"] {
        reader.ask(&format!("{way}; ahead; out; out"));
    }
    reader.expect("out", "they are yours");
    assert!(reader.cents() >= 25 && reader.holds("cents:1") == 0);
}

#[test]
fn writing_in_a_book_is_not_a_note() {
    let mut reader = Reader::new("errands");
    reader.expect("write in the book", "left for the owner");
    reader.expect("write in book 4.17 there is a map", "note 1");
    reader.stand_at(Address::Heart);
    reader.ask("read book");
    reader.expect("write in the book I was Here", "You write it. The paper");
    reader.stand_at(Address::Entrance);
    reader.expect("read note", "It says: I was Here");
}

#[test]
fn what_the_thread_has_left_in_a_room_can_be_named() {
    let mut reader = Reader::new("errands");
    let thread = reader.thread();
    let fetched = thread.errands.iter().filter(|it| matches!(it.directions.last(), Some(Fact::Ride(..))));
    for (errand, (line, expected)) in fetched.zip([("tug tape", "Osei's"), ("read tolliver", "first page")]) {
        let room = errand.goal.address().unwrap();
        let exits = reader.game.world().place(&room).unwrap().exits;
        reader.stand_at(exits.iter().find(|exit| exit.way == Way::Arch).unwrap().to);
        let way = reader.place().exits.into_iter().find(|exit| exit.to == room).unwrap();
        reader.ask(&way.word);
        reader.expect(line, expected);
    }
    reader.give(&[("flashlight", 1), ("battery", 1)]);
    reader.stand_at(Address::Void(thread.darkness));
    reader.ask("shine light");
    reader.expect("take cap", "He may want it");
}

#[test]
fn a_player_in_soft_shoes_is_seen_to_be_wearing_them() {
    let mut reader = Reader::new("errands");
    assert!(!reader.ask("x me").contains("plimsolls"));
    reader.give(&[("cents:100", 2)]);
    reader.ask("claim shoes");
    reader.expect("x me", "plimsolls");
}
