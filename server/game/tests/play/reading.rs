//! Shelves, books, pages and bookmarks.

use endpaper_protocol::render::cells;
use endpaper_protocol::window::{Charset, Colours};
use endpaper_world::books::{Book, Genre, Spelling};
use endpaper_world::{Address, Building, Place, RoomKind, World};

use crate::reader::Reader;

fn rooms(world: &World, kind: RoomKind) -> impl Iterator<Item = Place> {
    let mut dice = world.seed().dice("test", ());
    let rooms =
        std::iter::repeat_with(move || world.open_room(&mut dice, Building::from_index(6).floor(1), kind));
    rooms.flatten().map(|room| world.place(&room.into()).unwrap())
}

fn in_a(kind: RoomKind) -> Reader {
    let mut reader = Reader::new("reading");
    let place = rooms(reader.game.world(), kind).find(|place| !place.fixtures.shelves.is_empty()).unwrap();
    reader.stand_at(place.address);
    reader
}

fn book(reader: &Reader, shelf: u8, book: u16) -> Book {
    reader.game.world().book_in(&reader.place(), shelf, book).unwrap()
}

/// Types a line that must show a page, and gives its call number and number.
#[track_caller]
fn opened(reader: &mut Reader, line: &str) -> (String, u64) {
    let reply = reader.ask(line);
    let page = reader.package("Book.Page").unwrap_or_else(|| panic!("{line:?} showed no page:\n{reply}"));
    (page["call"].as_str().unwrap().rsplit('/').next().unwrap().to_owned(), page["page"].as_u64().unwrap())
}

#[test]
fn a_book_can_be_named_in_every_way_that_its_spine_allows() {
    let mut reader = in_a(RoomKind::Stacks);
    let wanted = book(&reader, 2, 5);
    reader.expect("look", "shelves of books");
    reader.expect("read 5", "read 1.5");
    reader.expect("look along the second shelf", &wanted.title(Spelling::Native));
    let (native, ascii) = (wanted.title(Spelling::Native), wanted.title(Spelling::Ascii));
    let names =
        ["2.5", "5", "book 5", "the fifth book", "book 5 on shelf 2", "/2.5", &native, &ascii.to_uppercase()];
    for name in names.into_iter().chain([wanted.call.to_string().as_str()]) {
        assert_eq!(opened(&mut reader, &format!("read {name}")), ("2.5".into(), 1), "{name}");
        reader.ask("close");
    }
    assert_eq!(opened(&mut reader, "take book 3.2"), ("3.2".into(), 1));
    assert_eq!(opened(&mut reader, "read 1.4 page 77"), ("1.4".into(), 77));
    assert_eq!(opened(&mut reader, "page 9 of 1.6"), ("1.6".into(), 9));
    reader.expect("take book", "open in your hands");
    reader.expect("examine it", "/1.6.");
    reader.expect("examine 2.5", &wanted.author(Spelling::Native));
}

#[test]
fn pages_turn_and_a_page_that_is_not_there_says_how_many_are() {
    let mut reader = in_a(RoomKind::Stacks);
    let (room, book) = (reader.here(), book(&reader, 1, 1));
    let (last, third) = (u64::from(book.pages), u64::from(*book.chapters().nth(2).unwrap().pages.start()));
    reader.expect("next", "no book open");
    let turns = [
        ("read 1.1", 1),
        ("next", 2),
        ("next 10", 12),
        ("back", 11),
        ("page 50", 50),
        ("contents", 3),
        ("chapter 3", third),
        ("page last", last),
    ];
    for (line, page) in turns {
        assert_eq!(opened(&mut reader, line), ("1.1".into(), page), "{line}");
    }
    for line in [
        "page 0",
        "page 9999",
        "page 99999999999999999999999",
        "page -1",
        "page x",
        "next",
        "read 1.1 page 0",
    ] {
        reader.expect(line, &format!("{last} pages"));
    }
    reader.expect("chapter 40", &format!("{} chapters", book.chapters().len()));
    reader.expect("read 1.999", &format!("1 to {}", reader.place().fixtures.shelves[0].books));
    reader.expect("read 300.1", &format!("1 to {}", reader.place().fixtures.shelves.len()));
    reader.expect("read A1:B2:3:a1/1.1", "do not leave their rooms");
    assert_eq!(opened(&mut reader, "next book"), ("1.2".into(), 1));
    assert_eq!(reader.here(), room);
}

#[test]
fn an_open_book_outlasts_a_connection_but_not_a_step() {
    let mut reader = in_a(RoomKind::Stacks);
    let (room, way) = (reader.here(), reader.place().exits[0].word.clone());
    reader.ask("read 1.1 page 40");
    reader.reconnect();
    assert_eq!(opened(&mut reader, "next").1, 41);
    reader.ask(&way);
    reader.ask("back");
    assert_eq!(reader.here(), room);
    reader.expect("next", "no book open");
}

#[test]
fn reading_tires_by_the_book_and_not_by_the_page() {
    let mut reader = in_a(RoomKind::Stacks);
    let readings = |reader: &Reader| {
        serde_json::from_slice::<serde_json::Value>(&reader.records["life"]).unwrap()["readings"].clone()
    };
    reader.ask("read 1.1; next; page 90; contents; read 1.1; skim");
    assert_eq!(readings(&reader), 1);
    reader.ask("skim 1.2");
    assert_eq!(readings(&reader), 2);
}

#[test]
fn a_bookmark_is_saved_and_the_book_opens_there() {
    let mut reader = in_a(RoomKind::Stacks);
    reader.ask("read 2.2 page 61; bookmark; put the book back");
    assert_eq!(reader.package("Book.Page"), Some(serde_json::Value::Null));
    reader.reconnect();
    reader.expect("bookmarks", &format!("page 61, at {}/2.2", reader.here()));
    assert_eq!(opened(&mut reader, "read 2.2").1, 61);
    reader.ask("unbookmark 1; close");
    assert_eq!(opened(&mut reader, "read 2.2").1, 1);
}

#[test]
fn skimming_finds_the_english_in_a_book_or_on_a_shelf() {
    let mut reader = Reader::new("reading");
    let world = reader.game.world().clone();
    let mut calls = rooms(&world, RoomKind::Stacks).flat_map(|place| Vec::from_iter(place.call_numbers()));
    let call = calls.find(|call| call.book > 1 && world.lore_in(call).is_some()).unwrap();
    let (short, page) = (format!("{}.{}", call.shelf, call.book), world.lore_in(&call).unwrap().page.into());
    reader.stand_at(call.place);
    reader.expect(&format!("skim {}.1", call.shelf), "English");
    assert_eq!(reader.package("Book.Page"), None);
    assert_eq!(opened(&mut reader, &format!("read {short}; page 1; skim")), (short.clone(), page));
    reader.expect("read", " the ");
    assert_eq!(opened(&mut reader, &format!("close; skim shelf {}", call.shelf)), (short, page));
}

#[test]
fn a_ribbon_leads_to_each_passage_of_lore_once_and_the_journal_keeps_it_by_title() {
    let mut reader = Reader::new("reading");
    let world = reader.game.world().clone();
    let mut seen = std::collections::BTreeSet::new();
    let marked = rooms(&world, RoomKind::Stacks).filter_map(|place| {
        let calls = Vec::from_iter(world.books_with_lore(&place));
        (calls.len() == 1).then(|| calls[0])
    });
    let mut ways = ["take ribbon", "examine the ribbon", "pull ribbon"].into_iter().cycle();
    let mut entries = 0;
    for call in marked {
        if !seen.insert(call) {
            continue;
        }
        reader.edit_save("state", |state| state["body"] = serde_json::json!({}));
        let (short, page) = (format!("{}.{}", call.shelf, call.book), world.lore_in(&call).unwrap().page);
        if !reader.stand_at(call.place).contains(&format!(" {short}")) {
            reader.expect(&format!("read {short}; page {page}"), "read this before");
            break;
        }
        entries += 1;
        reader.expect(ways.next().unwrap(), &format!("as entry {entries}."));
        assert_eq!(reader.package("Book.Page").unwrap()["page"], page);
        assert!(!reader.ask("look").contains(&format!(" {short}")));
    }
    assert!(entries >= 3 && reader.ask("journal lore").matches(", in ").count() == entries);

    // As if passages had been added, and two books now held others than were read in them.
    let keys =
        Vec::from_iter(reader.records.keys().filter(|key| key.starts_with("passages/")).take(2).cloned());
    let entry_of = |reader: &mut Reader| {
        let listed = reader.ask("journal lore");
        listed.lines().find(|line| line.contains(&keys[0]["passages/".len()..])).unwrap().to_owned()
    };
    let before = entry_of(&mut reader);
    let calls = [1, 0].map(|index| reader.records[&keys[index]].clone());
    reader.records.extend(keys.iter().cloned().zip(calls));
    reader.reconnect();
    assert_ne!(entry_of(&mut reader), before);
}

#[test]
fn a_poster_names_its_kiosks_books() {
    let mut reader = in_a(RoomKind::Welcome);
    reader.expect("examine poster", &book(&reader, 1, 2).title(Spelling::Native));
    reader.expect("x kiosk", "one author");
    reader.expect("x poster 9", "kiosks stop at");
}

#[test]
fn a_warehouse_rack_is_listed_a_stretch_at_a_time() {
    let mut reader = Reader::new("reading");
    let floor = reader.game.world().warehouse_node(Building::from_index(0)).floor();
    reader.stand_at(Address::Warehouse(floor, 1));
    assert!(!reader.expect("shelf 3", "shelf 3.25").contains("3.26"));
    reader.expect("shelf 3.150", "3.173");
    let title = book(&reader, 3, 160).title(Spelling::Native);
    assert_eq!(opened(&mut reader, &format!("read {title}")).0, "3.160");
}

#[test]
fn every_genre_fits_forty_columns_of_ascii_and_can_be_read_aloud() {
    let mut reader = Reader::new("reading");
    let world = reader.game.world().clone();
    let books: Vec<_> = rooms(&world, RoomKind::Stacks)
        .take(4)
        .flat_map(|place| Vec::from_iter(place.call_numbers()))
        .map(|call| world.book(&call).unwrap())
        .collect();
    for (genre, _) in Genre::SHELVED {
        let call = books.iter().find(|book| book.genre == genre).unwrap().call;
        reader.stand_at(call.place);
        for page in [1, 3, 5, 30, 31, 32] {
            let line = format!("read {call} page {page}");
            let window = &mut reader.context.window;
            (window.columns, window.charset, window.colours, window.spoken) =
                (40, Charset::Ascii, Colours::None, false);
            let seen = reader.ask(&line);
            assert!(
                seen.is_ascii() && !seen.contains("??") && seen.lines().all(|line| cells(line) <= 40),
                "{seen}"
            );
            reader.context.window.spoken = true;
            let heard = reader.ask(&line);
            assert!(!["--+", "---", "##", "@"].iter().any(|drawn| heard.contains(drawn)), "{heard}");
        }
    }
}

#[test]
fn a_book_can_be_asked_for_by_its_kind_and_its_pictures_examined() {
    let world = World::new("reading");
    let first_herbal = |place: Place| {
        let books = (1..=place.fixtures.shelves[0].books).map(|at| world.book_in(&place, 1, at).unwrap());
        books.into_iter().find(|book| book.genre == Genre::Herbal)
    };
    let herbal = rooms(&world, RoomKind::Stacks).find_map(first_herbal).unwrap();
    let mut reader = Reader::new("reading");
    reader.stand_at(herbal.call.place);
    reader.ask("browse 1");
    assert_eq!(opened(&mut reader, "read the herbal").0, format!("1.{}", herbal.call.book));
    let described = (20..40).filter(|page| {
        reader.ask(&format!("page {page}"));
        reader.ask("x illustration").contains("plant")
    });
    assert!(described.count() > 3);
}
