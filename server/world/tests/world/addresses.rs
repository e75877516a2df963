//! Addresses print, parse back, and are refused with their fault named.

use endpaper_world::{Address, CallNumber, World, audit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn address(text: &str) -> Address {
    text.parse().unwrap_or_else(|why| panic!("{text}: {why}"))
}

#[test]
fn every_form_prints_as_it_is_written() {
    let forms = "Entrance Z:G:-2 Z:Y:0 G G:admin:2 G51 G51:A1B:7 G51:A1B:7:c2 G4:B:7:c2:office G4:B2:7:c2:bath2 \
        G4:B2:7:c2:bath2:blar G4:electrical G4:warehouse:9 G4:elevator3 G4:B2:stairwell G4:vent:3.1.2 G4:overseer \
        G4:B2:7:spiral:+3 G4:B2:7:f6:spiral:0 G4:B2:7:spiral:tools Void:120:3 G:sub3 G:sub3:gallery G:sub3:museum \
        G:sub3:stair:-2 G:sub3:stair:+2:master:-1 Heart";
    for form in forms.split(' ') {
        assert_eq!(address(form).to_string(), form);
    }
    assert_eq!("g51:a1b:7:C2 / 4.17".parse::<CallNumber>().unwrap().to_string(), "G51:A1B:7:c2/4.17");
}

#[test]
fn case_and_stray_spaces_do_not_matter() {
    for place in audit::sample(&World::new("a")) {
        let typed = place.to_string().replace(':', " : ");
        assert_eq!(address(&typed.to_uppercase()), place);
        assert_eq!(address(&format!(" {}\t", typed.to_lowercase())), place);
    }
}

#[test]
fn a_malformed_address_is_refused_with_its_fault() {
    let too_deep = format!("G4:B2:7:c2:bath1:{}", "l".repeat(200));
    for (text, fault) in [
        ("", "empty"),
        ("Z4", "A to Y"),
        ("G0", "floor numbers start at 1"),
        ("G400", "no floor \"400\""),
        ("G:4", "no colon"),
        ("G4:B2", "whole corridor"),
        ("G4:2B:1", "\"2b\" is no corridor"),
        ("G4:A1A1A1:1", "up to five marks"),
        ("G4:B2:", "node number is missing"),
        ("G4:B2:7:g1", "a1 to f6"),
        ("G4:B2:7:c2:attic", "\"attic\""),
        ("G4:B2:7:c2/4.17", "call number"),
        ("G4:B2:7:c2:bath1:lb", "only the first may be b"),
        (&too_deep, "at most 199"),
        ("G4:vent:1.2", "three numbers"),
        ("Void:15:1", "in tens"),
        ("Z:G:99999999999", "no landing"),
        ("\u{e9}4", "building and floor"),
    ] {
        let why = text.parse::<Address>().unwrap_err().to_string();
        assert!(why.contains(fault), "{text}: {why}");
    }
}

#[test]
fn a_place_that_this_library_lacks_is_refused_with_the_reason() {
    let world = World::new("a");
    let plan = world.buildings().iter().min_by_key(|plan| plan.corridors()).unwrap();
    let letter = plan.building;
    for (rest, reason) in [
        ("52", format!("{letter} has {} floors", plan.floors)),
        ("1:A1A1A:1", format!("{letter} has {} layers of stars", plan.layers)),
        ("1:G:1", format!("the stars of {letter} have {} corridors each", plan.lines)),
        ("1:A:11", format!("the corridors of {letter} have {} nodes", plan.size)),
        ("1:A:stairwell", format!("{letter}1:A is a hub corridor, and those have no stairwell")),
        ("1:elevator999", format!("{letter} has {} elevators", plan.elevators)),
        ("13:elevator1", "no elevator stops at the 13th floor".to_owned()),
        ("13:warehouse:1", format!("the Warehouse of {letter} is not on floor 13")),
        ("1:vent:1.1.99", format!("the vents of {letter} are 5 junctions each way")),
    ] {
        assert_eq!(world.place(&address(&format!("{letter}{rest}"))).unwrap_err().to_string(), reason);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_typed_is_refused_or_answered(
        text in "([A-Z][0-9]{0,2}|void|z|\\PC{0,3})(:([A-H][1-8]?[A-C]?|[-+]?[0-9]{1,3}|[a-g][0-7]|spiral|tools|\
            stairwell|office|bath[0-6]|[lar]{0,4}|vent|[0-9]\\.[0-9]\\.[0-9]|sub[0-9]|stair|master|admin|\
            warehouse|elevator[0-9]|\\PC{0,2})){0,5}"
    ) {
        static WORLD: std::sync::LazyLock<World> = std::sync::LazyLock::new(|| World::new("a"));
        if let Ok(typed) = text.parse::<Address>() {
            prop_assert_eq!(address(&typed.to_string()), typed);
            if WORLD.place(&typed).is_ok() {
                prop_assert_eq!(audit::audit_place(&*WORLD, &typed), Ok(()));
            }
        }
    }
}
