//! Needs, naps, the Void and End Pages.

use std::time::Duration;

use endpaper_protocol::text::Role;
use endpaper_world::books::Slot;
use endpaper_world::things::{Cause, EndPage, Setting};
use endpaper_world::{Address, CallNumber, RoomKind, VoidSpot};
use serde_json::json;

use crate::reader::Reader;

/// A save keeps each need in eightieths of a percent.
const PERCENT: u32 = 80;

impl Reader {
    /// Sets hunger, thirst and sleepiness, as percentages.
    fn set_needs(&mut self, percents: [u32; 3]) {
        self.edit_save("state", |state| {
            state["body"]["needs"] = json!(percents.map(|percent| percent * PERCENT))
        });
    }

    /// Hunger, thirst and sleepiness as saved, in quarters of a move.
    pub fn needs(&self) -> [u32; 3] {
        let state: serde_json::Value = serde_json::from_slice(&self.records["state"]).unwrap();
        serde_json::from_value(state["body"]["needs"].clone()).unwrap()
    }

    pub fn prompt(&self) -> String {
        self.last.prompt.iter().map(|span| &*span.text).collect()
    }

    /// The call number in the prompt, and its size.
    fn swelling(&self) -> Option<(CallNumber, u8)> {
        self.last.prompt.iter().find_map(|span| match span.role {
            Role::Swelling(size) => Some((span.text.parse().unwrap(), size)),
            _ => None,
        })
    }

    /// Checks that `reply` is the End Page `id`, and that the player now stands at its book, restored.
    #[track_caller]
    fn assert_ended_on(&self, reply: &str, id: &str) {
        let page = EndPage::all().find(|page| page.id() == id).unwrap();
        assert!(reply.contains(page.title()), "{reply}");
        assert_eq!(self.here(), self.game.world().end_book(page).place);
        assert_eq!((self.needs(), self.prompt().as_str()), ([0; 3], "> "));
    }
}

#[test]
fn needs_move_with_steps_and_stairs_and_never_with_the_clock() {
    let mut reader = Reader::new("needs");
    assert_eq!(reader.package("Char.Vitals").unwrap()["hunger"], 0);
    reader.ask("stair; up; down");
    let walked = reader.needs();
    assert_eq!(walked[..2], [12, 12]);
    assert!(walked[2] >= 32, "{walked:?}");
    reader.context.now += 1_000_000;
    reader.reconnect();
    reader.expect("look; wait; i; status; sit", "You are wide awake, not hungry and not thirsty.");
    assert_eq!(reader.needs(), walked);
}

#[test]
fn a_warning_stops_the_line_stays_in_the_prompt_and_is_cured_by_eating() {
    let mut reader = Reader::new("needs");
    reader.stand_in(RoomKind::Stacks, |_, holdings| holdings.finds.is_empty());
    reader.give(&[("good:pork-pie", 1), ("good:mints", 1), ("good:water", 1)]);
    reader.expect("eat", "not hungry");
    reader.edit_save("state", |state| state["body"]["needs"] = json!([40 * PERCENT - 1, 30 * PERCENT, 0]));
    let reply = reader.ask(&format!("{}; i", reader.place().exits[0].word));
    assert!(reply.contains("You are peckish") && !reply.contains("Food:"), "{reply}");
    assert_eq!(reader.prompt(), "[peckish] > ");
    let vitals = reader.package("Char.Vitals").unwrap();
    assert_eq!([&vitals["hunger"], &vitals["thirst"], &vitals["sleepiness"]], [40, 30, 0]);
    reader.expect("eat", "Crust, jelly");
    assert_eq!(
        (reader.prompt().as_str(), reader.holds("good:pork-pie"), reader.holds("good:mints")),
        ("> ", 0, 1)
    );
    reader.expect("drink the water", "crackles");
    assert_eq!(reader.needs(), [0; 3]);
}

#[test]
fn someone_in_need_is_led_to_the_lounge_by_its_hum() {
    let mut reader = Reader::new("needs");
    reader.stand_in(RoomKind::Lounge, |_, _| true);
    let section = reader.game.world().section(reader.here().node().unwrap()).unwrap();
    assert!(!reader.stand_at(section.entrance().into()).contains("is humming somewhere"));
    reader.set_needs([0, 50, 0]);
    let mut shown = reader.ask("look");
    for _ in 0..36 {
        let Some((_, way)) = shown.split_once("is humming somewhere to the ") else { break };
        shown = reader.ask(way.split('.').next().unwrap());
    }
    assert_eq!(reader.place().kind.room(), Some(RoomKind::Lounge));
}

#[test]
fn the_call_number_swells_in_the_prompt_until_the_player_is_reading_that_book() {
    let mut reader = Reader::new("starving");
    reader.ask("stair; up");
    reader.give(&[("key:K", 1), ("good:mints", 1)]);
    reader.set_needs([50, 0, 0]);
    reader.ask("eat");
    let book = reader.game.world().end_book(EndPage::of(Cause::Hunger, Setting::Stair));
    let mut widths = Vec::new();
    for (percent, size) in [(74, None), (75, Some(1)), (83, Some(2)), (90, Some(3)), (96, Some(4))] {
        reader.set_needs([percent, 0, 0]);
        assert_eq!(reader.swelling(), size.map(|size| (book, size)));
        widths.push(reader.prompt().replace("famished", "weak").len());
    }
    assert!(widths[1..].is_sorted() && widths[4] > widths[1] + 10, "{widths:?}");
    reader.set_needs([100, 0, 0]);
    let reply = reader.ask("up; up");
    reader.assert_ended_on(&reply, "hunger-stair");
    let flat =
        Vec::from_iter(reply.split_whitespace().filter(|word| word.chars().any(char::is_alphanumeric)))
            .join(" ");
    for summary in
        ["three steps from the Entrance", "of them on stairs", "a tube of strong mints, one step before"]
    {
        assert!(flat.contains(summary), "{summary}: {reply}");
    }
    assert_eq!(reader.holds("key:K"), 1);
    assert_eq!(reader.package("Room.Info").unwrap()["address"], book.place.to_string());
}

#[test]
fn every_end_page_is_really_on_its_page_for_anyone_and_the_book_is_left_open() {
    let mut reader = Reader::new("ends");
    let flat = |text: &str| text.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    for page in EndPage::all() {
        let call = reader.game.world().end_book(page);
        let number = reader.game.world().english_page(&call, Slot::EndPage);
        reader.stand_at(call.place);
        reader.set_needs([0; 3]);
        reader.ask(&format!("read {call}"));
        let shown = flat(&reader.ask(&format!("page {number}")));
        assert!(shown.contains(&flat(page.text())) && shown.contains(&flat(page.note())), "{}", page.id());
        let before = shown.find(&flat(page.title())).unwrap();
        assert!(before < 80, "{}: only a running head comes before the scene", page.id());
        assert!(!shown.contains("Thereaderhadcome"), "nobody has ended here");
        reader.ask("next; next; next");
        assert_eq!(reader.needs(), [0, 0, 4 * 12], "a book tires once, however many pages are read");
    }
    reader.set_needs([0, 100, 0]);
    let word = reader.place().exits[0].word.clone();
    reader.ask(&word);
    reader.reconnect();
    reader.ask("next");
    assert!(flat(&reader.ask("back")).contains("Thereaderhadcome"));
}

#[test]
fn thirst_ends_differently_in_different_places() {
    let mut reader = Reader::new("thirst");
    for (at, exit, id) in [
        ("G", "north", "thirst-anywhere"),
        ("Z:G:1", "up", "thirst-stair"),
        ("Void:0:1", "outward", "thirst-void"),
    ] {
        reader.stand_at(at.parse().unwrap());
        reader.set_needs([0, 100, 0]);
        let reply = reader.ask(exit);
        reader.assert_ended_on(&reply, id);
    }
}

#[test]
fn the_void_starves_and_weakness_there_has_its_own_end() {
    let mut reader = Reader::new("void");
    reader.ask("void");
    reader.ask("outward; outward; outward; outward");
    assert_eq!(reader.needs()[..2], [4 * (4 * 6 + 16), 4 * 5]);
    reader.set_needs([89, 0, 0]);
    let reply = reader.ask("clockwise") + &reader.ask("clockwise");
    reader.assert_ended_on(&reply, "weakness-anywhere");
    reader.stand_at(Address::Entrance);
    reader.set_needs([90, 0, 0]);
    reader.expect("void", "how weak you are");
    assert_eq!(reader.here(), Address::Entrance);
}

#[test]
fn the_dark_swallows_those_who_go_on_and_never_one_who_turns_back_at_its_last_warning() {
    let mut reader = Reader::new("void");
    for (luck, start) in [(1, 3), (2, 3), (3, 30), (4, 500), (5, 60_000)] {
        for turns_back in [true, false] {
            reader.edit_save("origin", |origin| origin["luck"] = luck.into());
            reader.edit_save("state", |state| state["body"] = json!({}));
            reader.stand_at(Address::Void(VoidSpot::new(7, start)));
            let steps = (1..60).find(|_| reader.ask("outward").contains("may be the last")).unwrap();
            assert!(start > 3 || steps > 11, "a walk out to 14 is safe");
            let (word, steps) = if turns_back { ("inward", steps) } else { ("outward", 20) };
            let ended = (0..steps).map(|_| reader.ask(word)).find(|reply| reply.contains("one more step"));
            assert_eq!(ended.is_none(), turns_back, "{ended:?}");
            if let Some(reply) = ended {
                reader.assert_ended_on(
                    &reply,
                    if reply.contains("Solid Matter") && start == 3 { "dark-anywhere" } else { "dark-far" },
                );
            }
        }
    }
}

#[test]
fn exhaustion_is_narrated_and_delays_the_body_by_at_most_two_seconds() {
    let mut reader = Reader::new("tired");
    reader.set_needs([0, 0, 70]);
    reader.ask("stair");
    assert_eq!(reader.last.delay, Duration::ZERO);
    reader.set_needs([0, 0, 76]);
    assert!(reader.ask("up").trim_end().ends_with(')'));
    assert_eq!(reader.last.delay, Duration::from_millis(750));
    reader.set_needs([0, 0, 100]);
    let from = reader.here();
    reader.ask(&["up"; 20].join(";"));
    assert_eq!(reader.last.delay, Duration::from_secs(2));
    assert!(
        matches!((from, reader.here()), (Address::ZSpiral(_, from), Address::ZSpiral(_, to)) if to == from + 20)
    );
    reader.ask("help; i; status");
    assert_eq!(reader.last.delay, Duration::ZERO);
}

#[test]
fn couches_and_armchairs_rest_most_and_are_gone_on_waking() {
    let mut reader = Reader::new("naps");
    reader
        .stand_in(RoomKind::Lounge, |place, _| (place.fixtures.couches, place.fixtures.armchairs) == (1, 1));
    let lounge = reader.here();
    reader.expect("look", "A couch. An armchair.");
    reader.expect("sleep", "not sleepy");
    reader.expect("sit on the sofa", "sleep on couch");
    for (bed, rested) in [("couch", 80..=100), ("armchair", 55..=75)] {
        reader.set_needs([0, 0, 100]);
        reader.expect("sleep", "on the floor");
        assert!(rested.contains(&(100 - reader.needs()[2] / PERCENT)), "{bed}: {:?}", reader.needs());
        reader.expect(&format!("sit on {bed}"), &format!("no {bed} here"));
        reader.set_needs([0, 0, 50]);
        reader.expect(&format!("lie down on the {bed}"), &format!("no {bed} here"));
    }
    reader.expect("sleep", "not yet so tired");
    assert!(!reader.ask("look").contains("couch."));
    assert_eq!(reader.here(), lounge);
}

#[test]
fn each_desk_has_its_own_far_desk_which_never_changes() {
    let mut reader = Reader::new("naps");
    reader.stand_in(RoomKind::StudyHall, |_, _| true);
    let hall = reader.here();
    let woke = ["sleep at desk", "nap at the first desk", "nap on desk 2"].map(|line| {
        reader.stand_at(hall);
        reader.set_needs([0, 0, 50]);
        reader.expect("sleep", "wake at a different one");
        reader.expect("sleep at desk 200", "no such desk");
        reader.ask(line);
        assert!(reader.place().fixtures.desks > 0 && reader.needs()[2] == 5 * PERCENT);
        reader.here()
    });
    assert!(woke[0] == woke[1] && woke[1] != woke[2] && !woke.contains(&hall), "{woke:?}");
}

#[test]
fn a_nap_on_the_floor_sometimes_ends_in_a_book() {
    let mut reader = Reader::new("naps");
    let mut ends = 0;
    for luck in 0..45 {
        reader.edit_save("origin", |origin| origin["luck"] = luck.into());
        reader.stand_at("G".parse().unwrap());
        reader.set_needs([0, 0, 80]);
        let reply = reader.ask("sleep");
        if reader.here().room().is_some() {
            reader.assert_ended_on(&reply, "sleep-anywhere");
            ends += 1;
        } else {
            assert_eq!(reader.needs()[2], 45 * PERCENT);
        }
    }
    assert!((8..=22).contains(&ends), "{ends}");
}
