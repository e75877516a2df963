//! The Lost, as players meet them.

use endpaper_game::Player;
use endpaper_world::lost::{Doing, Happening, Itinerary, Left, Party, Purpose, ROUND, Stay};
use endpaper_world::thread::Guide;
use endpaper_world::{Address, Building, RoomKind};

use crate::presence::{Library, NOW};

fn companies(library: &Library) -> impl Iterator<Item = Party> {
    let floors = Building::all().map(|building| building.floor(1));
    floors
        .filter_map(|floor| library.game.world().party(floor, 20_000))
        .filter(|it| it.purpose == Purpose::Company)
}

/// A Library just started, at this time.
fn started_at(now: u64) -> Library {
    let library = Library { now, ..Library::new() };
    library.game.haunt(now, |_| ());
    library
}

/// What each player is told over so many seconds. As under a host, each listens only when a bell rings for them or
/// the game has asked them to.
fn wait<const N: usize>(library: &mut Library, mut players: [&mut Player; N], seconds: u64) -> [String; N] {
    let (mut told, mut due) = ([const { String::new() }; N], [(0, 0); N]);
    for _ in 0..seconds {
        library.now += 1;
        let mut rung = Vec::new();
        library.game.haunt(library.now, |place| rung.push(place));
        for ((player, told), (rested, due)) in players.iter_mut().zip(&mut told).zip(&mut due) {
            if player.listens_to().iter().any(|place| rung.contains(place)) {
                *due = 0;
            }
            if library.now >= (*due).max(*rested) {
                let overheard = library.game.overhear(player, &library.context());
                (*rested, *due) =
                    (library.now + overheard.rest.as_secs(), library.now + overheard.lull.as_secs());
                *told += &library.text(&overheard.blocks);
            }
        }
    }
    told
}

fn has_company(library: &Library, player: &mut Player) -> bool {
    library.ask(player, "touch outline").contains("warmer")
}

/// The first stay of more than so many seconds that is `wanted`.
fn long_stay(walk: &Itinerary, seconds: u64, wanted: impl Fn(&Stay) -> bool) -> Option<&Stay> {
    let is_long =
        |pair: &&[Stay]| wanted(&pair[0]) && walk.time_of(&pair[1]) > walk.time_of(&pair[0]) + seconds;
    walk.so_far(u64::MAX).windows(2).find(is_long).map(|pair| &pair[0])
}

#[test]
fn someone_alone_meets_a_presence_within_a_quarter_of_an_hour_and_now_and_then_after() {
    for (luck, place) in [(99, "G"), (12_345, "Void:10:2"), (777, "Z:C:4"), (5, "G:sub1:museum")] {
        let mut library = started_at(NOW);
        let mut player = library.enter_at(luck, place.parse().unwrap());
        let mut meetings = Vec::<u64>::new();
        while library.now < NOW + 7_200 {
            let [told] = wait(&mut library, [&mut player], 20);
            let is_new = meetings.last().is_none_or(|last| library.now - NOW > last + 600);
            if is_new && !told.is_empty() && has_company(&library, &mut player) {
                meetings.push(library.now - NOW);
            }
        }
        assert!(meetings[0] < 900 && (3..=6).contains(&meetings.len()), "{place}: {meetings:?}");
    }
}

#[test]
fn so_does_someone_who_never_stops_walking_or_never_looks_up_from_a_book() {
    let mut library = started_at(NOW);
    let mut walker = library.enter_at(1, "Z:C:40".parse().unwrap());
    let is_met = (0..900 / 8).any(|_| {
        library.play(&mut walker, "up");
        (0..4).any(|_| {
            wait(&mut library, [&mut walker], 2);
            has_company(&library, &mut walker)
        })
    });
    assert!(is_met);

    let mut reader = library.enter_at(2, library.game.world().thread().first_sheet.into());
    library.play(&mut reader, "read 1.1");
    assert_ne!(wait(&mut library, [&mut reader], 900), [""]);
}

#[test]
fn a_wanderer_passes_every_place_on_the_newcomers_road_in_any_quarter_of_an_hour() {
    let library = Library::new();
    let world = library.game.world();
    let mut guide = Guide::new(world, Address::Entrance);
    guide.go(world.thread().study_hall.into()).unwrap();
    let walks = Vec::from_iter((0..30).flat_map(|round| world.wanderers(NOW / ROUND + round)));
    // The Z-spiral's doors are one-way, so the way back is by other landings.
    let road = guide.exits.iter().map(|exit| exit.to).filter(|place| !matches!(place, Address::ZSpiral(..)));
    for place in road.chain([Address::Entrance]) {
        let visits = walks.iter().flat_map(|walk| {
            let stays = walk.so_far(u64::MAX).iter().filter(|stay| *walk.place_of(stay) == place);
            stays.map(|stay| walk.time_of(stay))
        });
        let visits = Vec::from_iter(std::collections::BTreeSet::from_iter(visits));
        assert!(visits.len() >= 30 && visits.windows(2).all(|pair| pair[1] - pair[0] < 900), "{place}");
    }
}

#[test]
fn a_restart_moves_no_party_and_no_wanderer() {
    let library = Library::new();
    let party = companies(&library).next().unwrap().itinerary;
    let wanderer = library.game.world().wanderers(NOW / ROUND).remove(0);
    for walk in [party, wanderer] {
        let stay =
            &walk.so_far(u64::MAX).windows(2).skip(4).find(|pair| pair[1].left_by.is_some()).unwrap()[0];
        let (place, moment) = (*walk.place_of(stay), walk.time_of(&walk.ahead(walk.time_of(stay))[0]) - 1);
        let watched = |started: u64| {
            let mut library = started_at(started);
            let mut bystander = library.enter_at(2, place);
            wait(&mut library, [&mut bystander], moment - started);
            drop(bystander);
            let mut watcher = library.enter_at(1, place);
            assert!(has_company(&library, &mut watcher));
            let followed = (0..12).map(|_| {
                wait(&mut library, [&mut watcher], 15);
                library.play(&mut watcher, "follow");
                watcher.address()
            });
            Vec::from_iter(followed)
        };
        assert_eq!(watched(moment - 400), watched(moment));
        assert!(watched(moment).iter().any(|at| *at != place));
    }
}

#[test]
fn a_stray_is_seen_by_anyone_and_can_be_led_and_followed() {
    let mut library = started_at(NOW);
    let mut player = library.enter_at(1, "G".parse().unwrap());
    while !has_company(&library, &mut player) {
        assert!(library.now < NOW + 900);
        wait(&mut library, [&mut player], 5);
    }
    drop(player);
    let mut latecomer = library.enter_at(2, "G".parse().unwrap());
    let is_led = (0..3).any(|_| {
        assert!(has_company(&library, &mut latecomer));
        library.play(&mut latecomer, "point west");
        wait(&mut library, [&mut latecomer], 13)[0].contains("west") && !has_company(&library, &mut latecomer)
    });
    assert!(is_led);
    library.play(&mut latecomer, "follow");
    assert_eq!(latecomer.address().to_string(), "F");
}

#[test]
fn the_lost_are_seen_in_the_words_that_a_player_is_and_all_who_are_there_get_their_answer() {
    let party = companies(&Library::new()).find(|party| party.members.len() < 4).unwrap();
    let walk = &party.itinerary;
    let stay = long_stay(walk, 200, |stay| stay.doing == Doing::Reading && stay.lucidity > 50).unwrap();
    let mut library = started_at(walk.time_of(stay) + 1);
    let mut player = library.enter_at(1, *walk.place_of(stay));
    let of_the_lost = library.sees(&mut player);
    let mut bystander = library.enter_at(2, *walk.place_of(stay));
    let is_answered = (0..4).any(|_| {
        wait(&mut library, [&mut player, &mut bystander], 10);
        library.play(&mut player, "knock");
        library.hears(&mut bystander, 0);
        wait(&mut library, [&mut player, &mut bystander], 8).iter().all(|told| told.contains("knock"))
    });
    assert!(is_answered);

    let elsewhere = Library::new();
    let (mut player, mut reader) = (elsewhere.enter(1), elsewhere.enter(2));
    elsewhere.play(&mut reader, "read note");
    assert_eq!(elsewhere.sees(&mut player), of_the_lost);
}

#[test]
fn a_knock_by_one_of_the_lost_is_told_of_and_followed_as_a_players_is() {
    let library = Library::new();
    let walks = (0..).flat_map(|round| library.game.world().wanderers(NOW / ROUND + round));
    let mut knocks = walks.filter_map(|walk| {
        long_stay(&walk, 100, |stay| stay.knocks).map(|it| (*walk.place_of(it), walk.time_of(it)))
    });
    let (place, when) =
        knocks.find(|(place, _)| matches!(place, Address::ZSpiral(..) | Address::Foyer(_))).unwrap();
    let sought = |library: &Library| {
        let mut seeker = library.enter_at(1, "Void:0:2".parse().unwrap());
        let told = library.ask(&mut seeker, "who");
        let way = (0..40).map_while(|_| {
            (seeker.address() != place).then(|| library.play(&mut seeker, "follow knock"))?;
            Some(seeker.address())
        });
        (told, Vec::from_iter(way))
    };
    let of_the_lost = sought(&started_at(when));
    assert_eq!(of_the_lost.1.last(), Some(&place));
    let unhaunted = Library { now: when, ..Library::new() };
    let mut friend = unhaunted.enter_at(2, place);
    unhaunted.play(&mut friend, "knock");
    assert_eq!(sought(&unhaunted), of_the_lost);
}

#[test]
fn a_camp_has_a_diary_of_what_happened_whose_directions_can_be_walked() {
    let mut library = Library::new();
    let (mut walked, mut troubles) = (0, 0);
    for party in Vec::from_iter(companies(&library)) {
        for (address, leaving) in party.leavings.iter().flat_map(|(at, all)| all.last().map(|it| (*at, it))) {
            let Left::Diary { first, end, keeper } = leaving.what else { continue };
            library.now = leaving.time;
            let mut player = library.enter_at(1, address);
            assert!(library.ask(&mut player, "look").contains("Leaves from a diary"));
            let diary =
                library.ask(&mut player, "read diary").split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(diary.contains(party.members[usize::from(keeper)].name), "{diary}");
            for event in &party.events[first.into()..end.into()] {
                if let Happening::Broke | Happening::Held | Happening::StayedBehind(_) = event.what {
                    assert!(diary.contains(&event.place.to_string()), "{event:?}: {diary}");
                    troubles += 1;
                }
            }
            if let Some((_, steps)) =
                diary.split_once("From this spot: ").or(diary.split_once("from here you go "))
            {
                let steps = steps.split('.').next().unwrap().replace(['|', '\u{2502}'], "");
                steps.split(',').for_each(|step| drop(library.play(&mut player, step.trim())));
                assert_eq!(
                    library.game.world().place(&player.address()).unwrap().kind.room(),
                    Some(RoomKind::Lounge)
                );
                walked += 1;
            }
        }
    }
    assert!(walked > 3 && troubles > 3, "{walked} {troubles}");
}

#[test]
fn chalk_is_there_from_when_it_was_drawn_until_the_library_tidies_it() {
    let mut library = Library::new();
    let mut read = std::collections::BTreeSet::new();
    for party in Vec::from_iter(companies(&library)) {
        for (address, leavings) in &party.leavings {
            let Left::Chalk(chalk) = leavings[0].what else { continue };
            if read.insert(format!("{chalk:?}").split('(').next().unwrap().to_owned()) {
                library.now = leavings[0].time;
                let mut player = library.enter_at(1, *address);
                let mark = library.ask(&mut player, "read chalk");
                assert!(mark.split(' ').any(|word| word.len() > 2 && word == word.to_uppercase()), "{mark}");
                library.now += 86_400;
                assert_ne!(library.ask(&mut player, "read chalk"), mark);
            }
        }
    }
    assert!(read.len() >= 4, "{read:?}");
}

#[test]
fn an_arrow_left_on_the_newcomers_way_can_be_examined() {
    let library = Library::new();
    let world = library.game.world();
    let mut player = library.enter(1);
    library.play(&mut player, "read note");
    // Nothing is left for anyone's first few steps.
    (0..8).for_each(|_| drop(library.play(&mut player, "stair; entrance")));
    let mut guide = Guide::new(world, Address::Entrance);
    guide.go(world.thread().study_hall.into()).unwrap();
    assert!(
        guide.exits.iter().any(|exit| library.ask(&mut player, &exit.word).contains("initialled by five"))
    );
    assert!(library.ask(&mut player, "x initials").contains("had a ruler"));
}
