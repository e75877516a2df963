//! Descriptions as a walker meets them: varied, whole, and with something behind every noun.

use std::collections::{BTreeSet, HashMap, HashSet};

use endpaper_game::prose::{self, Light, Mention, Scene, Season, Sense};
use endpaper_world::{Address, Building, Kind, Place, World};

use crate::reader::Reader;
use crate::walks::{is_way, nearest, rides, walk, walks};

/// The season in which a [`Reader`] plays.
const SEASON: Season = Season::Spring;

fn describe(world: &World, place: &Place, light: Light) -> Scene {
    prose::describe(world, place, light, SEASON)
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '?', '!']).map(str::trim)
}

/// What a description is made of, which leaves out the letters and figures that would make it differ cheaply.
fn wording(scene: &Scene) -> Vec<(&'static str, usize)> {
    scene.sources().collect()
}

/// What is wrong with a walk whose places read as `texts`, of which so many were `distinct`.
fn monotony(texts: &[String], distinct: usize) -> Option<String> {
    let mut counts = HashMap::<_, usize>::new();
    for sentence in texts.iter().flat_map(|text| sentences(text)).filter(|it| it.split(' ').count() >= 6) {
        *counts.entry(sentence).or_default() += 1;
    }
    let (sentence, most) = counts.into_iter().max_by_key(|&(sentence, count)| (count, sentence)).unwrap();
    let figures = format!("{distinct} of {} differ; {most} say {sentence:?}", texts.len());
    println!("{figures}");
    (distinct * 100 < texts.len() * 98 || most * 100 > texts.len() * 3).then_some(figures)
}

#[test]
fn a_thousand_places_differ_and_no_sentence_is_common_by_day_or_after_closing() {
    let mut faults = Vec::new();
    for ((seed, building), season) in [("a", 0), ("b", 7), ("c", 19), ("d", 12)].into_iter().zip(Season::ALL)
    {
        let (world, building) = (World::new(seed), Building::from_index(building));
        let thousand = |(name, start, bounds)| (name, Vec::from_iter(walk(&world, start, bounds).take(1000)));
        let ridden = ("elevators", Vec::from_iter(rides(&world, building).take(1000)));
        for (name, places) in walks(&world, building).into_iter().map(thousand).chain([ridden]) {
            assert!(places.len() >= 900, "the {name} walk of seed {seed} ended after {}", places.len());
            let keeps_hours =
                ["corridors", "sections", "thirteen", "z-spiral", "spiral", "stairwells", "bathroom"];
            for light in [Light::Full].into_iter().chain(keeps_hours.contains(&name).then_some(Light::Dim)) {
                let scenes =
                    Vec::from_iter(places.iter().map(|it| prose::describe(&world, it, light, season)));
                let distinct = HashSet::<_>::from_iter(scenes.iter().map(wording)).len();
                let fault = monotony(&Vec::from_iter(scenes.iter().map(Scene::text)), distinct);
                faults.extend(fault.map(|fault| format!("seed {seed}, {name}, {light:?}: {fault}")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_season_changes_the_air_and_nothing_else() {
    let world = World::new("seasons");
    let school = Building::all().find(|&it| world.character(it).word() == "school").unwrap();
    let mut changed = 0;
    for place in
        walk(&world, Address::Stairhead(school.floor(2)), |it| is_way(it) || it.kind.room().is_some())
            .take(600)
    {
        let [summer, winter] = [Season::Summer, Season::Winter]
            .map(|season| prose::describe(&world, &place, Light::Full, season));
        changed += usize::from(summer.text() != winter.text());
        assert_eq!(summer.sources().next(), winter.sources().next(), "{}", place.address);
        assert_eq!(summer.brief(), winter.brief());
    }
    assert!((20..120).contains(&changed), "{changed}");
}

#[test]
fn that_holds_for_all_that_is_shown_between_the_title_and_the_exits() {
    let (mut reader, world) = (Reader::new("screens"), World::new("screens"));
    let wanted = ["sections", "z-spiral", "spiral"];
    for (name, start, bounds) in
        walks(&world, Building::from_index(3)).into_iter().filter(|walk| wanted.contains(&walk.0))
    {
        let texts = Vec::from_iter(walk(&world, start, bounds).take(1000).map(|place| {
            let screen = reader.stand_at(place.address);
            let (_, below_title) = screen.split_once(&format!(" {}\n", place.address)).expect(&screen);
            below_title.split("Exits:").next().unwrap().replace(|letter: char| letter.is_ascii_digit(), "")
        }));
        assert_eq!(monotony(&texts, HashSet::<_>::from_iter(&texts).len()), None, "{name}");
    }
}

/// Some places of every kind, in every building.
fn sample(world: &World, each: usize) -> Vec<Place> {
    let mut places = Vec::new();
    for building in Building::all().step_by(6) {
        for (_, start, bounds) in walks(world, building) {
            places.extend(walk(world, start, bounds).take(each));
        }
    }
    for building in Building::all() {
        let warehouse = world.building(building).warehouse_floor;
        let fixed = [
            "",
            "2",
            ":admin:1",
            "2:electrical",
            "2:overseer",
            "2:elevator1",
            ":sub1:gallery",
            ":sub1:museum",
        ];
        let addresses = fixed
            .map(|rest| format!("{building}{rest}"))
            .into_iter()
            .chain([format!("{building}{warehouse}:warehouse:1")]);
        places.extend(addresses.map(|address| world.place(&address.parse().unwrap()).unwrap()));
        places.extend(
            walk(world, Address::Stairhead(building.floor(3)), |place| {
                is_way(place) || place.kind.room().is_some()
            })
            .take(each),
        );
    }
    let rare = [|place: &Place| place.kind == Kind::ToolRoom, |place: &Place| place.kind == Kind::Office];
    places.extend(rare.map(|wanted| world.place(&nearest(world, "G2".parse().unwrap(), wanted)).unwrap()));
    places.extend(["Heart", "Annex:0"].map(|address| world.place(&address.parse().unwrap()).unwrap()));
    places
}

#[test]
fn every_kind_of_place_is_described_at_a_readable_length_in_any_light() {
    let world = World::new("lengths");
    let (mut kinds, places) = (BTreeSet::new(), sample(&world, 40));
    // In low light and by flashlight, how many places still show their opening, and their further phrase.
    let mut shown = [[0; 2]; 2];
    for place in &places {
        kinds.insert(place.kind.name());
        let full = describe(&world, place, Light::Full);
        let (text, address) = (full.text(), place.address);
        let least = if place.kind.room().is_some() { 25 } else { 10 };
        assert!((least..=70).contains(&text.split(' ').count()), "{address}: {text}");
        assert!(
            text.contains(&full.brief()) && !full.brief().is_empty() && !full.title().is_empty(),
            "{address}"
        );
        assert_eq!(text, describe(&world, place, Light::Full).text());
        for light in [Light::Full, Light::Dim, Light::Beam, Light::Dark] {
            let scene = describe(&world, place, light);
            for text in [scene.text(), scene.around(Sense::Listen), scene.around(Sense::Smell)] {
                assert!(
                    text.starts_with(char::is_uppercase) && !text.contains(['{', '[']),
                    "{address} {light:?}: {text}"
                );
            }
            if matches!(light, Light::Dim | Light::Beam) {
                let opening = wording(&scene).contains(&wording(&full)[0]);
                let further = wording(&full).get(1).is_some_and(|source| wording(&scene).contains(source));
                shown[usize::from(light == Light::Beam)][0] += usize::from(opening);
                shown[usize::from(light == Light::Beam)][1] += usize::from(further);
            }
        }
    }
    assert_eq!(kinds.len(), 30, "{kinds:?}");
    let [dim, beam] = shown.map(|counts| counts.map(|count| count * 100 / places.len()));
    assert!(dim[0] > 80 && dim[1] < 30 && beam[0] > 80 && beam[1] > 80, "{dim:?} {beam:?}");
}

#[test]
fn unmarked_words_and_the_fabric_answer_with_something_new_too() {
    let (world, stock) = (World::new("words"), include_str!("../../content/places/fabric/replies.txt"));
    for place in sample(&world, 12) {
        let scene = describe(&world, &place, Light::Full);
        let text = scene.text().to_lowercase();
        // Whatever follows an article is a noun or belongs to one, whether or not its writer marked it.
        let words = Vec::from_iter(text.split(|letter: char| !letter.is_alphabetic()));
        let named = words.windows(2).filter(|pair| {
            matches!(pair[0], "a" | "an" | "the")
                && pair[1].len() > 4
                && !["other", "there"].contains(&pair[1])
        });
        for word in named.map(|pair| pair[1]).chain(["wall", "floor", "ceiling", "light"]) {
            let answer = scene.answer(Sense::Look, word).unwrap_or_default();
            let adds = sentences(&answer).any(|it| !stock.contains(it) && !text.contains(&it.to_lowercase()));
            assert!(adds, "{}: {word} in {text}: {answer}", place.address);
        }
        assert_eq!(scene.mention("xylophone"), Mention::Never);
    }
}

#[test]
fn every_noun_can_be_examined_through_the_parser() {
    let mut reader = Reader::new("nouns");
    let world = World::new("nouns");
    let places = sample(&world, 25);
    assert!(places.len() > 2000);
    let mut faults = Vec::new();
    for place in places {
        reader.stand_at(place.address);
        let scene = describe(&world, &place, Light::Full);
        for noun in scene.nouns() {
            let answer = scene.answer(Sense::Look, &noun.to_lowercase()).unwrap_or_default();
            let reply = reader.ask(&format!("examine the {noun}"));
            if answer.is_empty() || scene.text().contains(&answer) || !reply.contains(&answer) {
                faults.push(format!(
                    "{}: {noun}: {}",
                    place.address,
                    reply.lines().next().unwrap_or_default()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn towers_are_described_truly() {
    let mut reader = Reader::new("towers");
    reader.stand_at("Void:90:1".parse().unwrap());
    let Kind::Void { towers, .. } = reader.place().kind else { panic!("not in the Void") };
    assert_eq!(reader.ask("examine towers").trim().lines().count(), towers.len());
    for tower in towers {
        let plan = reader.game.world().building(tower).clone();
        let reply = reader.ask(&format!("examine tower {tower}"));
        let spelt = |count: u8| ["two", "three", "four", "five", "six", "seven"][usize::from(count) - 2];
        for fact in [
            format!("{} arms", spelt(plan.lines)),
            format!("{} layers", spelt(plan.layers)),
            plan.hand.word().into(),
        ] {
            assert!(reply.starts_with(tower.letter()) && reply.contains(&fact), "{fact}: {reply}");
        }
    }
}

#[test]
fn each_work_in_a_gallery_or_museum_can_be_looked_at_by_number() {
    let mut reader = Reader::new("works");
    for (address, work) in [("C:sub1:gallery", "painting"), ("C:sub1:museum", "exhibit")] {
        reader.stand_at(address.parse().unwrap());
        let fixtures = reader.place().fixtures;
        let reply = reader.ask(&format!("examine {work}s"));
        let (list, how) = reply.trim().rsplit_once('\n').unwrap();
        assert!(how.contains(&format!("examine {work} 1")), "{reply}");
        assert_eq!(list.trim().lines().count(), usize::from(fixtures.paintings + fixtures.exhibits));
        for (number, sentence) in list.trim().lines().filter_map(|line| line.split_once(". ")) {
            let reply = reader.expect(&format!("examine {work} {number}"), sentence);
            assert!(reply.len() > sentence.len() + 40, "{reply}");
        }
    }
}

#[test]
fn the_dark_hides_what_is_seen_and_leaves_what_is_heard() {
    let world = World::new("dark");
    for place in walk(&world, "D2".parse().unwrap(), is_way).take(100) {
        let dark = describe(&world, &place, Light::Dark);
        let lit = describe(&world, &place, Light::Full);
        assert_ne!(dark.answer(Sense::Look, "floor"), lit.answer(Sense::Look, "floor"));
        assert!(dark.sources().next().unwrap().0.ends_with("dark.txt"), "{}", dark.text());
        assert!(dark.sources().count() >= 2, "{}", dark.text());
        assert!(dark.sources().all(|(file, _)| !file.contains("corridors") && !file.contains("interiors")));
    }
}

#[test]
fn the_entrance_doors_are_glass_and_not_also_painted() {
    let reply = Reader::new("doors").expect("examine doors", "hands to the glass");
    assert_eq!(reply.trim().lines().count(), 1, "{reply}");
}

#[test]
fn a_spiral_is_strange_where_it_passes_the_thirteenth_floor_and_nowhere_else() {
    let world = World::new("threshold");
    let is_spiral = |place: &Place| matches!(place.kind, Kind::Spiral { .. });
    let mut passed = 0;
    for place in walk(&world, nearest(&world, "G2".parse().unwrap(), is_spiral), is_spiral).take(300) {
        let is_level = matches!(place.kind, Kind::Spiral { floor } if floor.number == 13);
        let is_strange =
            describe(&world, &place, Light::Full).sources().any(|(file, _)| file.contains("threshold"));
        assert_eq!(is_strange, is_level, "{}", place.address);
        passed += usize::from(is_level);
    }
    assert!(passed > 2);
}

#[test]
fn a_walker_is_spared_what_they_have_lately_read_and_each_place_stays_as_they_found_it() {
    let mut reader = Reader::new("editions");
    let world = reader.game.world().clone();
    let start = Address::Stairhead(Building::from_index(6).floor(1));
    reader.stand_at(start);
    let paragraph = |look: &str| look.lines().nth(1).unwrap().to_owned();
    let (mut read, mut first_edition) = (Vec::new(), Vec::new());
    let bounds = |it: &Place| {
        it.address.floor().is_some_and(|floor| floor.number == 1)
            && matches!(it.address, Address::Node(_) | Address::Stairhead(_))
    };
    for place in walk(&world, start, bounds).skip(1).take(120) {
        // The route is followed by hand, since `go` would only glance at some of it.
        while reader.here() != place.address {
            reader.ask(&world.route(&reader.here(), &place.address).unwrap()[0].word);
            reader.get_away();
        }
        reader.ask("wait");
        read.push((place.address, paragraph(&reader.ask("look"))));
        first_edition.push(describe(&world, &place, Light::Full).text());
    }
    let repeats = |texts: &[String]| {
        let long = Vec::from_iter(texts.iter().flat_map(|text| sentences(text)).filter(|it| it.len() > 25));
        long.len() - HashSet::<_>::from_iter(&long).len()
    };
    let texts = Vec::from_iter(read.iter().map(|(_, text)| text.clone()));
    assert!(
        repeats(&first_edition) > 20 && repeats(&texts) <= 2,
        "{} {}",
        repeats(&first_edition),
        repeats(&texts)
    );
    for (address, text) in read.iter().step_by(7) {
        reader.stand_at(*address);
        assert_eq!(&paragraph(&reader.ask("look")), text);
    }
}

#[test]
fn what_low_light_leaves_out_can_still_be_examined() {
    let (mut reader, world) = (Reader::new("dim"), World::new("dim"));
    reader.edit_save("haunting", |it| it["spell"] = serde_json::json!({"change": "Dim", "until": 99_999}));
    let mut hidden = 0;
    for place in walk(&world, "D2".parse().unwrap(), |it| {
        matches!(it.address, Address::Node(_) | Address::Stairhead(_))
    })
    .take(20)
    {
        reader.stand_at(place.address);
        let (full, dim) = (describe(&world, &place, Light::Full), describe(&world, &place, Light::Dim));
        for noun in full.nouns().map(str::to_lowercase).filter(|noun| dim.mention(noun) == Mention::Never) {
            reader.expect(&format!("examine {noun}"), &full.answer(Sense::Look, &noun).unwrap());
            hidden += 1;
        }
    }
    assert!(hidden > 5);
}
