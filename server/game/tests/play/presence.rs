//! Shadows, between players who share a game and no sockets.

use endpaper_game::{Context, Game, Outcome, Player};
use endpaper_protocol::render;
use endpaper_protocol::text::{Block, Role};
use endpaper_protocol::window::{Colours, Window};
use endpaper_world::{Address, Building, Elevator, RoomKind};

pub const NOW: u64 = 1_800_014_400;

/// A game, and a clock that the test turns.
pub struct Library {
    pub game: Game,
    pub now: u64,
}

/// The words in some blocks that are about a presence.
pub fn shadowy(blocks: &[Block]) -> String {
    let spans = blocks
        .iter()
        .filter_map(|block| if let Block::Paragraph(it) = block { Some(&it.spans) } else { None });
    spans.flatten().filter(|span| span.role == Role::Presence).map(|span| &*span.text).collect()
}

impl Library {
    pub fn new() -> Self {
        Self { game: Game::new("shadows"), now: NOW }
    }

    pub fn context(&self) -> Context {
        Context::new(self.now, Window { columns: 1000, colours: Colours::None, ..Window::default() })
    }

    pub fn text(&self, blocks: &[Block]) -> String {
        render::to_string(blocks, &self.context().window)
    }

    pub fn commit(&self, player: &mut Player, outcome: Outcome) -> Vec<Block> {
        self.game.cast(player, &outcome.signs, self.now, |_| ());
        outcome.blocks
    }

    pub fn enter_at(&self, luck: u64, address: Address) -> Player {
        self.enter_with(luck, address, "{}")
    }

    pub fn enter_with(&self, luck: u64, address: Address, progress: &str) -> Player {
        let state = format!(r#"{{"walk":{{"at":"{address}"}}}}"#);
        let origin = format!(r#"{{"luck":{luck}}}"#);
        let mut player =
            Player::restore([("state", state), ("origin", origin), ("progress", progress.to_owned())])
                .unwrap();
        let outcome = self.game.arrive(&mut player, &self.context());
        self.commit(&mut player, outcome);
        player
    }

    pub fn enter(&self, luck: u64) -> Player {
        self.enter_at(luck, Address::Entrance)
    }

    pub fn play(&self, player: &mut Player, line: &str) -> Vec<Block> {
        let outcome = self.game.play(player, line, &self.context());
        self.commit(player, outcome)
    }

    pub fn ask(&self, player: &mut Player, line: &str) -> String {
        self.text(&self.play(player, line))
    }

    pub fn sees(&self, player: &mut Player) -> String {
        shadowy(&self.play(player, "look"))
    }

    /// What a player is told unasked, so many seconds on.
    pub fn hears(&mut self, player: &mut Player, after: u64) -> String {
        self.now += after;
        self.text(&self.game.overhear(player, &self.context()).blocks)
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
fn on_a_well_trodden_way_traces_are_far_apart_and_no_form_comes_twice() {
    let mut library = Library::new();
    let [mut leader, mut walker] = [1, 2].map(|luck| library.enter_at(luck, "G".parse().unwrap()));
    library.play(&mut leader, "east; east");
    let mut met = Vec::new();
    for step in 1..=120 {
        library.now += 20;
        library.play(&mut leader, "east");
        library.play(&mut walker, "east");
        if library.ask(&mut walker, "x trace").contains("minutes old") {
            let trace = library.sees(&mut walker);
            assert_eq!(library.sees(&mut walker), trace);
            met.extend((!trace.is_empty()).then_some((step, trace)));
        }
    }
    let (steps, forms): (Vec<_>, std::collections::BTreeSet<_>) = met.into_iter().unzip();
    assert_eq!((steps, forms.len()), (vec![15, 39, 63, 87, 111], 5));
}

#[test]
fn nobody_meets_their_own_trace_after_reconnecting() {
    let library = Library::new();
    let mut player = library.enter_at(1, "G".parse().unwrap());
    library.play(&mut player, "east");
    drop(player);
    let mut player = library.enter_at(1, "H".parse().unwrap());
    for line in ["who", "west", "who"] {
        assert!(!library.ask(&mut player, &format!("{line}; x trace")).contains("minutes old"));
        assert_eq!(library.sees(&mut player), "");
    }
    library.play(&mut player, "follow");
    assert_eq!(player.address().to_string(), "G");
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
    assert_eq!(transcript(1, "say one thing"), transcript(3, "say quite another"));
    assert_eq!(transcript(7, "say one thing"), transcript(60, "say quite another"));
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
fn the_number_at_which_a_crowd_begins_cannot_be_relied_on() {
    let crowd_begins = |first: u64| {
        let library = Library::new();
        let (mut watcher, mut others) = (library.enter(1), Vec::new());
        while !library.ask(&mut watcher, "x shape").contains("You pick one out") {
            others.push(library.enter(first + others.len() as u64));
        }
        others.len()
    };
    let sizes = std::collections::BTreeSet::from_iter((1..=40).map(|round| crowd_begins(round * 100)));
    assert!(sizes.len() >= 3 && sizes.iter().all(|size| (4..=7).contains(size)), "{sizes:?}");
}

/// Whether following a friend's knock leads to them.
fn is_led(library: &Library, from: Address, to: Address, progress: &str) -> bool {
    let (mut seeker, mut friend) = (library.enter_with(1, from, progress), library.enter_at(2, to));
    library.play(&mut friend, "knock;knock;knock");
    (0..250).any(|_| {
        library.play(&mut seeker, "follow knock");
        seeker.address() == to
    })
}

#[test]
fn a_knock_leads_across_the_13th_floor_and_below_ground_and_shows_nobody_the_way_into_either() {
    let library = Library::new();
    let world = library.game.world();
    let plan = world.buildings().iter().min_by_key(|plan| plan.corridors()).unwrap();
    let (building, mut dice) = (plan.building, world.seed().dice("test", ()));
    let [one, other] =
        [(); 2].map(|()| world.open_room(&mut dice, building.floor(13), RoomKind::Stacks).unwrap().into());
    assert!(one != other && is_led(&library, one, other, "{}"));
    assert!(is_led(&library, one, Address::Foyer(building), "{}"));

    let [near, far] = [1, 2].map(|id| Elevator { building, id });
    let master = |elevator, level| Address::MasterStair(world.master_entrances(elevator)[0], level);
    let abroad = Elevator { building: Building::from_index((building.index() + 7) % Building::COUNT), id: 1 };
    for (from, to) in [
        (Address::Gallery(near), master(near, -3)),
        (master(near, 2), Address::Museum(near)),
        (Address::Museum(near), master(far, 1)),
        (master(abroad, 4), Address::Gallery(far)),
        (Address::Gallery(near), Address::Foyer(building)),
        ("Annex:0".parse().unwrap(), Address::Heart),
    ] {
        assert!(is_led(&library, from, to, "{}"), "from {from} to {to}");
    }
    let descended = format!(r#"{{"descended":true,"powered":{}}}"#, 1_u32 << building.index());
    assert!(is_led(&library, Address::Foyer(building), Address::Museum(far), &descended));

    for (from, to) in [
        (Address::Entrance, one),
        (Address::Entrance, Address::Museum(far)),
        (master(near, 0), Address::Heart),
    ] {
        let library = Library::new();
        let (mut seeker, mut friend) = (library.enter_at(1, from), library.enter_at(2, to));
        library.play(&mut friend, "knock");
        library.play(&mut seeker, "follow");
        assert_eq!(seeker.address(), from);
    }
}

#[test]
fn three_knocks_are_heard_over_a_later_one_and_nobody_on_the_way_turns_the_seeker_aside() {
    let mut library = Library::new();
    let at = |library: &Library, luck, address: &str| library.enter_at(luck, address.parse().unwrap());
    let (mut seeker, mut friend) = (at(&library, 1, "G"), at(&library, 2, "S"));
    let (mut stranger, mut passer) = (at(&library, 3, "A"), at(&library, 4, "H"));
    library.play(&mut friend, "knock;knock;knock");
    library.now += 30;
    library.play(&mut stranger, "knock");
    library.play(&mut seeker, "follow knock");
    assert_eq!(seeker.address(), passer.address());
    library.play(&mut passer, "north");
    library.play(&mut stranger, "knock;knock");
    library.play(&mut seeker, "follow;follow;follow");
    assert_eq!(seeker.address(), friend.address());
    assert!(library.ask(&mut seeker, "follow").contains("follow knock"));
    assert_eq!(seeker.address(), friend.address());
}

#[test]
fn what_a_line_names_can_be_examined_and_a_shadows_parts_go_with_it() {
    let mut library = Library::new();
    let [mut watcher, mut other] = [1, 2].map(|luck| library.enter_at(luck, "G".parse().unwrap()));
    let is_named = (0..8).any(|_| {
        library.play(&mut other, "point north");
        library.hears(&mut watcher, 7).contains(" arm")
    });
    assert!(is_named && library.ask(&mut watcher, "x arm").contains("cuff"));
    library.play(&mut other, "east; east");
    assert!(library.ask(&mut watcher, "x arm").contains("gone with its owner"));
    assert!(!library.ask(&mut watcher, "west; x arm").contains("owner"));
}
