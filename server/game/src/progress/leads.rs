//! What is still to be done, worked out from the journal and the pockets, so that it is right however they were filled.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::things::Item;
use endpaper_world::thread::{CODE_LENGTH, Errand, Fact, Letter, Puzzle, Source, Topic};
use endpaper_world::{Address, CallNumber};

use super::wording::{Writer, form};
use super::{codes, fixtures};
use crate::messages::{plain, say, words};
use crate::things::{self, count, has_key};
use crate::turn::Turn;

/// The latest entries outside the main thread whose leads are kept open.
const SIDE_ENTRIES: usize = 4;

/// One thing that is still to be done.
pub(super) enum Lead {
    /// Read the note in the Entrance.
    Begin,
    /// What a Clue asked for.
    Errand(Box<Errand>),
    /// Find the rest of the passcode.
    Signs,
    /// Give it to the door.
    Door,
    /// Read the book in the Heart.
    Book,
}

fn has_read(turn: &Turn, source: &Source) -> bool {
    turn.player.journal.contains_key(source)
}

/// How many of `item` the thread left that the player has not taken.
fn still_lying(turn: &Turn, item: Item) -> usize {
    let left = turn.world.thread().left.iter();
    left.filter(|&&(at, it)| it == item && !things::is_taken(turn, at, item)).count()
}

fn is_done(turn: &Turn, errand: &Errand) -> bool {
    let (player, thread) = (&*turn.player, turn.world.thread());
    let has_tower_key = has_key(player, thread.elevator.building.key());
    let is_spare =
        matches!(errand.given_by, Source::Paper(Address::Overseer(floor)) if floor == thread.lift.floor());
    let is_past_pliers = has_tower_key || has_read(turn, &thread.slip.0);
    match errand.goal {
        // The pliers want two of each of their keys, however those were come by.
        Fact::Key(key, room)
            if thread.pliers.takes().any(|it| it == key) && thread.clue(&errand.given_by).is_some() =>
        {
            let (item, held) = (Item::Key(key), count(player, Item::Key(key)) as usize);
            things::is_taken(turn, room.into(), item)
                || match is_spare {
                    true => is_past_pliers || held >= 2,
                    false => held > 0 && (is_past_pliers || held + still_lying(turn, item) > 2),
                }
        }
        Fact::Key(key, _) => has_key(player, key),
        Fact::ToolRoom(spiral, _) => {
            let tools = Address::ToolRoom(spiral);
            let has_pliers = || is_past_pliers || things::is_taken(turn, tools, Item::Pliers(thread.pliers));
            things::has_screwdriver(player) && (tools != thread.slip.0.place() || has_pliers())
        }
        Fact::Lore(call, _) => crate::reading::lore::is_known(turn.world, turn.player, &call),
        Fact::Electrical(node) => player.progress.has_power(node.building()),
        Fact::Pliers(..) => is_past_pliers,
        Fact::Toolbox(_) => things::has_flashlight(player),
        Fact::Warehouse(_) => player.progress.moved || things::has_light(player),
        Fact::Settled(_) => player.progress.knows_code,
        Fact::Code => player.progress.descended,
        ref goal => goal.leads_to().is_none_or(|source| has_read(turn, &source)),
    }
}

/// The main thread's leads, in the order to take them, each with a number that is its own.
///
/// Someone who has joined the thread part way is not sent back for the reading, but is for what they will need.
pub(super) fn main_leads(turn: &Turn) -> Vec<(usize, Lead)> {
    let (thread, progress) = (turn.world.thread(), &turn.player.progress);
    let rank = |source: &Source| thread.clues.iter().position(|(at, _)| at == source);
    let last = thread.errands.len();
    let ending = match () {
        () if crate::ending::has_ended(turn.player) => return Vec::new(),
        () if progress.heart_open => Some((last + 3, Lead::Book)),
        () if progress.signs.count_ones() as usize == CODE_LENGTH => Some((last + 2, Lead::Door)),
        () => progress.descended.then_some((last + 1, Lead::Signs)),
    };
    if let Some(ending) = ending {
        // The way back down that hints know is the thread's own elevator, which may never have been used.
        let is_power = |(_, errand): &(usize, &Errand)| {
            matches!(errand.goal, Fact::Electrical(_)) && !is_done(turn, errand)
        };
        let power = thread.errands.iter().enumerate().find(is_power).filter(|_| !turn.here().is_below());
        return power
            .map(|(number, errand)| (number, Lead::Errand(errand.clone().into())))
            .into_iter()
            .chain([ending])
            .collect();
    }
    let Some(furthest) = thread.clues.iter().rposition(|(source, _)| has_read(turn, source)) else {
        return vec![(last, Lead::Begin)];
    };
    let has_sheets = thread.clues[..=furthest].iter().any(|(_, clue)| matches!(clue.topic, Topic::Sheet(_)));
    let is_wanted = |errand: &Errand| match errand.goal {
        Fact::Electrical(_) | Fact::Code => true,
        Fact::Toolbox(_) | Fact::Warehouse(_) => !progress.moved,
        Fact::Key(..) | Fact::ToolRoom(..) | Fact::Pliers(..) => !has_sheets,
        _ => rank(&errand.given_by) == Some(furthest),
    };
    let errands =
        thread.errands.iter().enumerate().filter(|(_, errand)| rank(&errand.given_by) <= Some(furthest));
    let open = errands.filter(|(_, errand)| is_wanted(errand) && !is_done(turn, errand));
    let mut leads =
        Vec::from_iter(open.map(|(number, errand)| (number, Lead::Errand(errand.clone().into()))));
    let (source, slip) = &thread.slip;
    if let Some(errand) =
        slip.errands(*source).find(|errand| has_read(turn, source) && !is_done(turn, errand))
    {
        let is_later = |(_, lead): &(usize, Lead)| matches!(lead, Lead::Errand(errand) if matches!(errand.goal, Fact::BlueprintRoom(_)));
        leads.insert(
            leads.iter().position(is_later).unwrap_or(leads.len()),
            (last + 4, Lead::Errand(errand.into())),
        );
    }
    leads
}

/// The leads that the player has read of: the main thread's, then those of the latest other Clues.
pub(super) fn known_leads(turn: &Turn) -> Vec<Lead> {
    let thread = turn.world.thread();
    let is_known = |lead: &Lead| !matches!(lead, Lead::Errand(errand) if !has_read(turn, &errand.given_by));
    let mut leads = Vec::from_iter(main_leads(turn).into_iter().map(|(_, lead)| lead).filter(is_known));
    let is_on_thread = thread.clues.iter().skip(1).any(|(source, _)| has_read(turn, source));
    let side = turn.player.progress.latest.iter().rev().take(SIDE_ENTRIES);
    for errand in
        side.filter_map(|source| Some(Vec::from_iter(turn.world.clue(source)?.errands(*source)))).flatten()
    {
        let is_beginning =
            matches!(errand.goal, Fact::StudyHall(_)) || errand.goal == Fact::Book(thread.first_book);
        let is_listed =
            leads.iter().any(|lead| matches!(lead, Lead::Errand(other) if other.goal == errand.goal));
        // Once the way down is open, only reading is still worth a walk.
        let is_outgrown =
            turn.player.progress.descended && !matches!(errand.goal, Fact::Lore(..) | Fact::Book(_));
        if !(is_listed || is_outgrown || is_beginning && is_on_thread || is_done(turn, &errand)) {
            leads.push(Lead::Errand(errand.into()));
        }
    }
    // The code can be used without reading the last report, which is then still there to be read.
    let is_last_report = |errand: &&Errand| {
        let clue = errand.goal.leads_to().and_then(|source| thread.clue(&source));
        clue.is_some_and(|clue| clue.topic == Topic::Letter(Letter::LastReport))
    };
    let skipped = thread.errands.iter().rfind(is_last_report).filter(|errand| {
        turn.player.progress.descended && has_read(turn, &errand.given_by) && !is_done(turn, errand)
    });
    leads.extend(skipped.map(|errand| Lead::Errand(errand.clone().into())));
    leads
}

/// The page of a book that the journal gives: because it was read there, or a Clue that is still in mind says so.
pub(crate) fn page_sent_to(turn: &Turn, call: CallNumber) -> Option<u16> {
    if has_read(turn, &Source::Book(call)) {
        return Some(turn.world.clue_page(&call));
    }
    let main = turn.world.thread().clues.iter().map(|(source, _)| *source);
    let sources = main.chain(turn.player.progress.latest.iter().copied()).chain([Source::Paper(call.place)]);
    let clues = sources.filter(|source| has_read(turn, source)).filter_map(|source| turn.world.clue(&source));
    clues.flat_map(|clue| clue.facts).find_map(|fact| match fact {
        Fact::Book(named) | Fact::Half(named) | Fact::Scroll(named) if named == call => {
            Some(turn.world.clue_page(&call))
        }
        Fact::Lore(named, page) if named == call => Some(page),
        _ => None,
    })
}

/// The unread book at `place` that the main thread has given the player the number of.
pub(crate) fn book_sent_for(turn: &Turn, place: Address) -> Option<CallNumber> {
    turn.world.thread().errands.iter().find_map(|errand| match errand.goal {
        Fact::Book(call) | Fact::Half(call) if call.place == place => {
            (has_read(turn, &errand.given_by) && !is_done(turn, errand)).then_some(call)
        }
        _ => None,
    })
}

/// A Clue reads the same for everyone, so the player is told which of its errands they have no need of.
pub(super) fn excuse(turn: &mut Turn, errands: impl Iterator<Item = Errand>) {
    let mut done = Vec::from_iter(errands.filter(|errand| is_done(turn, errand)).map(|errand| errand.goal));
    if done.iter().any(|goal| matches!(goal, Fact::Pliers(..))) {
        done.retain(|goal| !matches!(goal, Fact::Key(..)));
    }
    for goal in done {
        let line = match goal {
            Fact::Pliers(_, key) if has_key(turn.player, key) => {
                words!(turn, "leads.needless.pliers", key = key.letter())
            }
            Fact::Key(key, _) if has_key(turn.player, key) => {
                words!(turn, "leads.needless.key", key = key.letter())
            }
            Fact::ToolRoom(..) => words!(turn, "leads.needless.tools"),
            Fact::Toolbox(_) => words!(turn, "leads.needless.flashlight"),
            Fact::Electrical(_) => words!(turn, "leads.needless.power"),
            _ => continue,
        };
        turn.say_as(Role::Faint, line);
    }
}

/// Remembers a Clue from outside the main thread as one of the latest.
pub(super) fn note_side_clue(turn: &mut Turn, source: Source) {
    let latest = &mut turn.player.progress.latest;
    latest.drain(..latest.len().saturating_sub(SIDE_ENTRIES - 1));
    latest.push(source);
}

impl Lead {
    /// The place to make for from `here`: the first of its directions that is still ahead, or else its goal.
    pub fn next_place(&self, here: Address) -> Option<Address> {
        let Self::Errand(errand) = self else { return None };
        let goal = errand
            .goal
            .address()
            .filter(|_| !matches!(errand.goal, Fact::Hidden(_, Puzzle::Backwards) | Fact::Office(..)))?;
        let is_ahead = |fact: &&Fact| match **fact {
            Fact::WayDown(node, _) => here.floor() == Some(node.floor()),
            Fact::Stairwell(..) | Fact::Ride(..) => here.floor() != goal.floor(),
            Fact::Mouth(_) | Fact::Spiral(..) => here.room().map(|room| room.section) != goal.node(),
            _ => false,
        };
        errand.directions.iter().find(is_ahead).and_then(Fact::address).or(Some(goal))
    }

    /// It in plain words, with whatever directions were given.
    pub fn in_words(&self, turn: &Turn) -> Line {
        let mut writer = Writer::new(turn.world, &turn.window, 0);
        match self {
            Self::Begin => form!(writer, "leads.begin"),
            Self::Errand(errand) => {
                let here = turn.here().floor();
                // The way down is only worth repeating to someone who is still up there.
                let is_useful = |fact: &&Fact| match **fact {
                    Fact::WayDown(node, _) => here == Some(node.floor()),
                    ref fact => fact.address().is_some() && !matches!(fact, Fact::Lift(..)),
                };
                let directions = errand.directions.iter().filter(is_useful);
                writer.sentences(
                    "plain",
                    &Vec::from_iter([&errand.goal].into_iter().chain(directions).cloned()),
                )
            }
            Self::Signs if turn.player.progress.signs == 0 => form!(writer, "leads.no_signs"),
            Self::Signs | Self::Door => {
                let sign = |index| match turn.player.progress.has_sign(index) {
                    true => codes::sign_in_words(turn.world, &turn.window, index).0,
                    false => Span::plain("unknown"),
                };
                let mut signs = Vec::from_iter((0..CODE_LENGTH as u8).map(|index| vec![sign(index)]))
                    .join(&Span::plain(", "));
                if matches!(self, Self::Door) {
                    // Tapping them presses them.
                    signs = vec![
                        Span::new(Role::Thing, plain(&signs)).sending(codes::passcode_command(turn.world)),
                    ];
                }
                form!(
                    writer,
                    if matches!(self, Self::Door) { "leads.door" } else { "leads.signs" },
                    signs = signs
                )
            }
            Self::Book => form!(writer, "leads.book"),
        }
    }
}

/// Gives Tolliver's slip to someone who can no longer make the key to the 13th floor as the memo said.
pub(super) fn offer_slip(turn: &mut Turn) {
    let (player, thread) = (&*turn.player, turn.world.thread());
    let (slip, memo) = (thread.slip.0, Source::Paper(Address::Overseer(thread.lift.floor())));
    if !has_read(turn, &memo) || has_read(turn, &slip) || has_key(player, thread.elevator.building.key()) {
        return;
    }
    let can_have = |item, wanted| count(player, item) as usize + still_lying(turn, item) >= wanted;
    if !(can_have(Item::Pliers(thread.pliers), 1)
        && thread.pliers.takes().all(|key| can_have(Item::Key(key), 2)))
    {
        turn.gap();
        say!(turn, "leads.slip");
        turn.gap();
        fixtures::show_paper(turn, slip);
    }
}
