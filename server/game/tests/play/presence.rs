//! Shadows, between players who share a game and no sockets, and with the Lost.

use endpaper_game::{Context, Game, Outcome, Player};
use endpaper_protocol::render;
use endpaper_protocol::text::{Block, Role};
use endpaper_protocol::window::{Colours, Window};
use endpaper_world::lost::{Doing, Happening, Left, Party, Purpose};
use endpaper_world::{Address, Building, RoomKind};

const NOW: u64 = 1_800_014_400;

/// A game, and a clock that the test turns.
struct Library {
    game: Game,
    now: u64,
}

/// The words in some blocks that are about a presence.
fn shadowy(blocks: &[Block]) -> String {
    let spans = blocks
        .iter()
        .filter_map(|block| if let Block::Paragraph(it) = block { Some(&it.spans) } else { None });
    spans.flatten().filter(|span| span.role == Role::Presence).map(|span| &*span.text).collect()
}

impl Library {
    fn new() -> Self {
        Self { game: Game::new("shadows"), now: NOW }
    }

    fn context(&self) -> Context {
        Context::new(self.now, Window { columns: 1000, colours: Colours::None, ..Window::default() })
    }

    fn text(&self, blocks: &[Block]) -> String {
        render::to_string(blocks, &self.context().window)
    }

    fn commit(&self, player: &mut Player, outcome: Outcome) -> Vec<Block> {
        self.game.cast(player, &outcome.signs, self.now, |_| ());
        outcome.blocks
    }

    fn enter_at(&self, luck: u64, address: Address) -> Player {
        let state = format!(r#"{{"walk":{{"at":"{address}"}}}}"#);
        let mut player =
            Player::restore([("state", state), ("origin", format!(r#"{{"luck":{luck}}}"#))]).unwrap();
        let outcome = self.game.arrive(&mut player, &self.context());
        self.commit(&mut player, outcome);
        player
    }

    fn enter(&self, luck: u64) -> Player {
        self.enter_at(luck, Address::Entrance)
    }

    fn play(&self, player: &mut Player, line: &str) -> Vec<Block> {
        let outcome = self.game.play(player, line, &self.context());
        self.commit(player, outcome)
    }

    fn ask(&self, player: &mut Player, line: &str) -> String {
        self.text(&self.play(player, line))
    }

    fn sees(&self, player: &mut Player) -> String {
        shadowy(&self.play(player, "look"))
    }

    /// What a player is told unasked, so many seconds on.
    fn hears(&mut self, player: &mut Player, after: u64) -> String {
        self.now += after;
        self.text(&self.game.overhear(player, &self.context()).blocks)
    }

    fn companies(&self) -> impl Iterator<Item = Party> {
        let floors = Building::all().map(|building| building.floor(1));
        floors
            .filter_map(|floor| self.game.world().party(floor, 20_000))
            .filter(|it| it.purpose == Purpose::Company)
    }
}

#[test]
fn a_shadow_comes_and_goes_by_real_exits_and_leaves_a_trace() {
    let mut library = Library::new();
    let mut watcher = library.enter_at(1, "G".parse().unwrap());
    assert_eq!(library.sees(&mut watcher), "");
    let mut walker = library.enter_at(2, "B".parse().unwrap());
    assert!(library.ask(&mut watcher, "look").contains("to the north"));
    library.hears(&mut watcher, 1);
    library.play(&mut walker, "south");
    assert!(library.hears(&mut watcher, 1).to_lowercase().contains("from the north"));
    assert!(library.ask(&mut watcher, "touch shadow").contains("warmer"));
    library.play(&mut walker, "east; east");
    assert!(library.hears(&mut watcher, 1).contains("east"));
    assert!(library.ask(&mut watcher, "x trace").contains("minutes old"));
    assert_ne!(library.sees(&mut watcher), "");
    drop((walker, watcher));
    library.now += 601;
    let mut latecomer = library.enter_at(3, "H".parse().unwrap());
    assert_eq!(library.sees(&mut latecomer), "");
}

#[test]
fn what_a_shadow_is_doing_shows_and_nothing_shows_before_it_is_cast() {
    let mut library = Library::new();
    let (mut watcher, mut other) = (library.enter(1), library.enter(2));
    library.hears(&mut watcher, 1);
    library.play(&mut other, "buy");
    assert!(library.hears(&mut watcher, 1).contains("machine"));
    assert!(library.sees(&mut watcher).contains("machine"));
    library.game.play(&mut other, "wave; stair", &library.context());
    other.roll_back();
    assert_eq!(library.hears(&mut watcher, 10), "");
    assert!(library.sees(&mut watcher).contains("machine"));
    library.play(&mut other, "void");
    assert!(library.hears(&mut watcher, 10).contains("void"));
}

#[test]
fn nothing_that_is_read_depends_on_who_is_there_how_many_or_what_they_say() {
    let transcript = |others: u64, words: &str| {
        let mut library = Library::new();
        let mut watcher = library.enter(1);
        let mut others = Vec::from_iter((0..others).map(|other| library.enter(other * others + 7)));
        let mut read = library.hears(&mut watcher, 1);
        for line in [words, "knock", "wave", "point void"] {
            others.iter_mut().for_each(|other| drop(library.play(other, line)));
            read += &library.hears(&mut watcher, 7);
            read += &library.ask(&mut watcher, "look; who; x shape");
        }
        read
    };
    assert_eq!(transcript(1, "say one thing"), transcript(4, "say quite another"));
    assert_eq!(transcript(5, "say one thing"), transcript(60, "say quite another"));
    assert!(transcript(1, "say hello").contains("to the way marked void"));
}

#[test]
fn nobody_can_flood_anybody_and_it_can_be_turned_down() {
    let paragraphs = |setting: &str, lines: [&str; 4]| {
        let mut library = Library::new();
        let mut victim = library.enter(1);
        library.play(&mut victim, setting);
        let mut pests = [2, 3, 4].map(|luck| library.enter(luck));
        let heard = |second: usize| {
            pests.iter_mut().for_each(|pest| drop(library.play(pest, lines[second % 4])));
            library.hears(&mut victim, 1).lines().count()
        };
        (0..120).map(heard).sum::<usize>()
    };
    let (noisy, restless) = (["knock", "wave", "say boo", "knock"], ["void", "entrance", "void", "entrance"]);
    assert!((15..=25).contains(&paragraphs("look", noisy)));
    assert!((15..=25).contains(&paragraphs("look", restless)));
    assert!(paragraphs("set shadows quiet", noisy) > 0);
    assert_eq!([paragraphs("set shadows quiet", restless), paragraphs("set shadows off", noisy)], [0, 0]);
    let library = Library::new();
    assert!(library.ask(&mut library.enter(1), "wave;wave;wave;wave;wave").contains("a few seconds"));
}

#[test]
fn only_a_gesture_disturbs_someone_with_a_book_open() {
    let mut library = Library::new();
    let world = library.game.world();
    let room = world.open_room(
        &mut world.seed().dice("test", ()),
        Building::from_index(0).floor(13),
        RoomKind::Stacks,
    );
    let mut reader = library.enter_at(1, room.unwrap().into());
    library.play(&mut reader, "read 1.1");
    let mut other = library.enter_at(2, room.unwrap().into());
    let seen = library.sees(&mut other);
    assert!(seen.contains("read") || seen.contains("page"), "{seen}");
    assert_eq!(library.hears(&mut reader, 1), "");
    library.play(&mut other, "knock");
    assert!(library.hears(&mut reader, 1).contains("knock"));
}

#[test]
fn friends_find_each_other_by_a_knock_and_one_leads_the_other() {
    let library = Library::new();
    let world = library.game.world();
    let plan = world.buildings().iter().min_by_key(|plan| plan.corridors()).unwrap();
    let room = world
        .open_room(&mut world.seed().dice("test", ()), plan.building.floor(2), RoomKind::Stacks)
        .unwrap();
    let (mut seeker, mut friend) = (library.enter(1), library.enter_at(2, room.into()));
    library.play(&mut friend, "knock");
    assert!(library.ask(&mut seeker, "who").contains("by the stair"));
    let is_found = (0..80).any(|_| {
        library.play(&mut seeker, "follow");
        seeker.address() == friend.address()
    });
    assert!(is_found, "{} is not {}", seeker.address(), friend.address());
    assert!(library.ask(&mut seeker, "follow").contains("follow"));
    assert_eq!(seeker.address(), friend.address());

    let way = world.route(&room.into(), &Address::Foyer(plan.building)).unwrap();
    let mut followed = 0;
    for exits in way.chunks(2) {
        exits.iter().for_each(|exit| drop(library.play(&mut friend, &exit.word)));
        for _ in exits {
            let outcome = library.game.play(&mut seeker, "follow", &library.context());
            let stories = outcome.changes.iter().filter(|change| change.key == "story");
            for story in stories
                .map(|change| serde_json::from_slice::<serde_json::Value>(change.value.as_ref().unwrap()))
            {
                followed = story.unwrap()["shadows_followed"].as_u64().unwrap();
            }
            library.commit(&mut seeker, outcome);
        }
        assert_eq!(seeker.address(), friend.address());
    }
    assert_eq!(followed, 1);
}

#[test]
fn a_follower_is_let_out_on_the_leaders_landing() {
    let library = Library::new();
    let far_landing = (0..30).map(|level| Address::ZSpiral(Building::from_index(3), -level));
    let far_landing =
        far_landing.into_iter().find(|it| library.game.world().place(it).unwrap().exit("entrance").is_some());
    let (mut follower, mut leader) = (library.enter(1), library.enter_at(2, far_landing.unwrap()));
    library.play(&mut leader, "entrance; stair");
    library.play(&mut follower, "follow");
    assert_eq!(Some(follower.address()), far_landing);
}

#[test]
fn someone_alone_meets_a_presence_within_a_quarter_of_an_hour_and_now_and_then_after() {
    for (luck, place) in [(1, "Entrance"), (99, "G"), (12_345, "Void:10:2"), (777, "Z:C:4")] {
        let mut library = Library::new();
        let mut player = library.enter_at(luck, place.parse().unwrap());
        let mut meetings = Vec::<u64>::new();
        // Woken only when the game asks to be, as a host would.
        while library.now < NOW + 7_200 {
            let overheard = library.game.overhear(&mut player, &library.context());
            if !overheard.blocks.is_empty()
                && meetings.last().is_none_or(|last| library.now - NOW > last + 900)
            {
                meetings.push(library.now - NOW);
                assert!(library.ask(&mut player, "touch shape").contains("warmer"));
            }
            library.now += overheard.rest.max(overheard.lull).as_secs();
        }
        assert!(meetings[0] < 900 && (3..=6).contains(&meetings.len()), "{place}: {meetings:?}");
    }
}

#[test]
fn a_stray_is_met_on_the_move_and_can_be_led_and_followed() {
    let mut library = Library::new();
    let mut player = library.enter_at(1, "G".parse().unwrap());
    library.now += 700;
    assert_ne!(shadowy(&library.play(&mut player, "north")), "");
    let is_led = (0..4).any(|_| {
        library.play(&mut player, "point west");
        library.hears(&mut player, 9).contains("west")
    });
    assert!(is_led);
    assert!(library.ask(&mut player, "follow").contains("west"));
    assert_eq!(player.address().to_string(), "A");
}

#[test]
fn the_lost_are_seen_in_the_words_that_a_player_is_and_answer_gestures() {
    let mut library = Library::new();
    let party = library.companies().find(|party| party.members.len() < 5).unwrap();
    let walk = &party.itinerary;
    let stays = walk.so_far(u64::MAX);
    let is_long_read = |pair: &&[_]| {
        let [stay, next]: &[endpaper_world::lost::Stay] = pair else { return false };
        stay.doing == Doing::Reading && !stay.knocks && walk.time_of(next) > walk.time_of(stay) + 200
    };
    let stay = &stays.windows(2).find(is_long_read).unwrap()[0];
    library.now = walk.time_of(stay) + 1;
    let mut player = library.enter_at(1, *walk.place_of(stay));
    let of_the_lost = library.sees(&mut player);
    let answers = String::from_iter((0..4).map(|_| {
        library.play(&mut player, "knock");
        library.hears(&mut player, 6)
    }));
    assert!(answers.contains("knock"), "{answers}");

    let mut elsewhere = Library::new();
    elsewhere.now = walk.time_of(stay) + 1;
    let (mut player, mut reader) = (elsewhere.enter(1), elsewhere.enter(2));
    elsewhere.play(&mut reader, "read note");
    assert_eq!(elsewhere.sees(&mut player), of_the_lost);
}

#[test]
fn a_camp_has_a_diary_of_what_happened_whose_directions_can_be_walked() {
    let mut library = Library::new();
    let (mut walked, mut troubles) = (0, 0);
    for party in Vec::from_iter(library.companies()) {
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
    for party in Vec::from_iter(library.companies()) {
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
