//! The things in a place that state facts or open the way: what they are called, and what each verb does to them.

use endpaper_protocol::text::{Block, Line, Role, Span};
use endpaper_world::thread::Source;
use endpaper_world::{Address, Kind, Place, RoomKind};

use super::{codes, darkness, journal, wording};
use crate::messages::{fill, refuse, say};
use crate::nouns::{self, Act, Noun, What};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};
use crate::{body, ending, things, walking};

/// One such thing. Its words are in `content/messages/fixtures.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixture {
    ChairNote,
    StickyNote,
    Papers,
    Records,
    Directory,
    Blueprint,
    Tag,
    Cabinet,
    Breaker,
    Keypad,
    Characters,
    Darkness,
    GlowingBook,
    LifeBook,
}

impl Fixture {
    /// Whether it is a loose paper, such as anyone would pick up to read.
    pub fn is_paper(self) -> bool {
        matches!(
            self,
            Self::ChairNote | Self::StickyNote | Self::Papers | Self::Directory | Self::Blueprint | Self::Tag
        )
    }

    /// Its table in the content file, its name, and more words for it.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::ChairNote => ("chair_note", "yellow note", "sticky message"),
            Self::StickyNote => ("sticky_note", "sticky note", "yellow message post-it"),
            Self::Papers => ("papers", "typed form", "papers paper report memo"),
            Self::Records => ("records", "records", "record ledger register particulars"),
            Self::Directory => ("directory", "directory", "memo"),
            Self::Blueprint => ("blueprint", "blueprint", "drawing plan sheet"),
            Self::Tag => ("tag", "parchment tag", "label"),
            Self::Cabinet => ("cabinet", "filing cabinet", "files file drawer"),
            Self::Breaker => ("breaker", "main switch", "breaker lever handle power"),
            Self::Keypad => ("keypad", "keypad", "symbols pad"),
            Self::Characters => ("characters", "characters", "character symbols unicode"),
            Self::Darkness => ("darkness", "darkness", "dark"),
            Self::GlowingBook => ("glowing_book", "glowing book", "glow green"),
            Self::LifeBook => ("life_book", "book", "life stand reader"),
        }
    }
}

fn fixtures(turn: &Turn, place: &Place) -> impl Iterator<Item = Fixture> + use<> {
    let has = &place.fixtures;
    let is_glowing =
        || darkness::sees_glow(turn.player) && place.address == turn.world.thread().glowing.place;
    let main = match place.kind {
        Kind::Entrance => Some(Fixture::ChairNote),
        Kind::Room { kind: RoomKind::Storage, .. } => Some(Fixture::Papers),
        Kind::Room { kind: RoomKind::Stacks, .. } => is_glowing().then_some(Fixture::GlowingBook),
        Kind::MasterStair if has.shelves.is_empty() => Some(Fixture::Characters),
        Kind::MasterStair => Some(Fixture::Tag),
        Kind::Void { darkness: true, .. } => Some(Fixture::Darkness),
        Kind::Heart => Some(Fixture::LifeBook),
        _ if has.sticky_note => Some(Fixture::StickyNote),
        _ if has.records => Some(Fixture::Records),
        _ if has.directory => Some(Fixture::Directory),
        _ if has.blueprints => Some(Fixture::Blueprint),
        _ if has.breaker => Some(Fixture::Breaker),
        _ => has.keypad.then_some(Fixture::Keypad),
    };
    main.into_iter().chain(has.cabinet.map(|_| Fixture::Cabinet))
}

/// Adds their sentences to a place's things line.
pub(crate) fn in_view(turn: &Turn, place: &Place, sentences: &mut Vec<Line>) {
    for fixture in fixtures(turn, place).filter(|&fixture| fixture != Fixture::GlowingBook) {
        let (table, name, _) = fixture.words();
        let is_new = fixture == Fixture::ChairNote && turn.player.journal.is_empty();
        let is_on = fixture == Fixture::Breaker
            && place.address.building().is_some_and(|it| turn.player.progress.has_power(it));
        let state = match (is_new, is_on) {
            (true, _) => ".new",
            (_, true) => ".on",
            _ => ".here",
        };
        let key = ["fixtures.", table, state].concat();
        let thing = Span::new(Role::Thing, name).sending(["examine ", name].concat());
        let lock = place.fixtures.cabinet.map_or(' ', |cabinet| cabinet.lock.letter());
        sentences.push(fill(&key, 0, &[("thing", &thing), ("key", &lock)]));
    }
    sentences.extend(darkness::in_view(turn, place));
}

/// Adds them to the things that can be named.
pub(crate) fn nouns(turn: &Turn, place: &Place, nouns: &mut Vec<Noun>) {
    nouns.extend(fixtures(turn, place).map(|fixture| {
        let (_, name, also) = fixture.words();
        Noun::new(name, also, What::Fixture(fixture))
    }));
}

/// Does something to one of them.
pub(crate) fn act(turn: &mut Turn, act: Act, fixture: Fixture) -> Done {
    let (here, is_reading) = (turn.here(), matches!(act, Act::Examine | Act::Read | Act::Open | Act::Use));
    match fixture {
        Fixture::Cabinet if is_reading || matches!(act, Act::Unlock | Act::Search | Act::Pull) => {
            let lock = turn.place().fixtures.cabinet.ok_or(Stop::Pass)?.lock;
            if !things::has_key(turn.player, lock) {
                return walking::refuse_lock(turn, lock);
            }
            read(turn, Source::Cabinet(here));
        }
        Fixture::Breaker if matches!(act, Act::Pull | Act::Push | Act::Use | Act::Close) => {
            return power(turn);
        }
        Fixture::Breaker | Fixture::Darkness if matches!(act, Act::Examine | Act::Read) => {
            say!(turn, &format!("fixtures.{}.look", fixture.words().0));
        }
        Fixture::Darkness if act == Act::Touch => say!(turn, "fixtures.darkness.touch"),
        Fixture::Breaker | Fixture::Darkness => return Err(Stop::Pass),
        Fixture::Keypad if is_reading || act == Act::Push => codes::show_keypad(turn),
        Fixture::Characters if is_reading || act == Act::Push => codes::show_door(turn, None),
        _ if !is_reading => return Err(Stop::Pass),
        Fixture::GlowingBook => return darkness::read_glowing_book(turn),
        Fixture::LifeBook => ending::open(turn),
        _ => read(turn, Source::Paper(here)),
    }
    Ok(())
}

fn read(turn: &mut Turn, source: Source) {
    show_paper(turn, source);
    if source == Source::Paper(Address::Entrance) {
        ending::show_own_note(turn);
    }
    body::tire_by_reading(turn);
}

/// Shows a Clue that is not in a book, and keeps it in the journal.
pub(super) fn show_paper(turn: &mut Turn, source: Source) {
    turn.show(Block::Page(wording::written(turn.world, &turn.window, &source)));
    journal::keep(turn, source);
}

/// `switch on power`, and the like.
pub(super) fn switch_on(turn: &mut Turn, command: &Command) -> Done {
    let is_breaker = |noun: &Noun| matches!(noun.what, What::Fixture(Fixture::Breaker));
    let is_meant = |turn: &mut Turn| {
        command.rest.contains("elevator")
            || nouns::find(turn, command.rest, is_breaker).is_some_and(|it| is_breaker(&it))
    };
    if turn.place().fixtures.breaker && is_meant(turn) { power(turn) } else { Err(Stop::Pass) }
}

fn power(turn: &mut Turn) -> Done {
    let building = turn.here().building().ok_or(Stop::Pass)?;
    if turn.player.progress.has_power(building) {
        return refuse!(turn, "fixtures.breaker.already", building = building.letter());
    }
    turn.player.progress.powered |= 1 << building.index();
    say!(turn, "fixtures.breaker.thrown", building = building.letter());
    Ok(())
}
