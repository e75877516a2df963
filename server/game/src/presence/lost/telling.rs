//! What happened to a party, in words: as its own diary has it, and as a chronicle does.

use std::collections::HashMap;
use std::ops::Range;

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use endpaper_world::lost::{Event, Happening, Party, Purpose};
use endpaper_world::{Address, World};

use crate::messages::{self, joined, number_in_words, plain};

/// A diary gives the way to a Lounge step by step if it is no longer than this.
const LONGEST_DIRECTIONS: usize = 14;

/// Whether an event leaves one member on their own.
fn is_last_parting(party: &Party, event: &Event) -> bool {
    let next = party.events.iter().skip_while(|earlier| *earlier != event).nth(1);
    party.lone_member(event).is_none() && next.is_some_and(|next| party.lone_member(next).is_some())
}

/// One event, by the message of its name under `table`. `keeper` is "I", and `form` chooses among a message's forms.
fn told(
    world: &World,
    party: &Party,
    event: &Event,
    table: &str,
    keeper: Option<u8>,
    form: impl FnOnce(&str) -> u64,
) -> Line {
    let [one, other] = event.what.members();
    let name = |member: Option<u8>| member.map_or("", |member| party.members[usize::from(member)].name);
    let key = |voice: &str| format!("{table}.{voice}{}", event.what.word());
    let (voice, one, other) = match event.what {
        _ if keeper.is_some() && one == keeper => ("own.", one, other),
        Happening::Bonded(..) | Happening::Quarrelled(..) if keeper.is_some() && other == keeper => {
            ("own.", other, one)
        }
        _ if keeper.is_some() && other == keeper => ("part.", one, other),
        _ if party.purpose != Purpose::Company => ("alone.", one.or(Some(0)), other),
        _ if is_last_parting(party, event) => ("left.", one, other),
        _ => party.lone_member(event).map_or(("", one, other), |last| ("last.", Some(last), other)),
    };
    let is_alone = party.purpose != Purpose::Company || party.lone_member(event).is_some();
    let voices = [voice, if is_alone { "last." } else { "" }];
    let key = voices.map(key).into_iter().find(|key| messages::exists(key)).unwrap_or_else(|| key(""));
    let thing =
        messages::fill(&format!("prowlers.{}.name", world.character(party.floor.building).word()), 0, &[]);
    let book: Line = match event.what {
        Happening::ReachedBook(call) => vec![Span::new(Role::Address, call.to_string())],
        _ => Line::new(),
    };
    let count = number_in_words(event.what.count().unwrap_or(0).into());
    let calling = one.map_or("", |member| &party.members[usize::from(member)].calling.name);
    messages::fill(
        &key,
        form(&key),
        &[
            ("name", &name(one)),
            ("calling", &calling),
            ("other", &name(other)),
            ("place", &event.place),
            ("thing", &thing),
            ("book", &book),
            ("count", &count),
        ],
    )
}

/// Writes a chronicle, and uses every form of a sentence before any again.
#[derive(Default)]
pub struct Chronicler(HashMap<String, u64>);

impl Chronicler {
    /// One event, as a sentence.
    pub fn tell(&mut self, world: &World, party: &Party, event: &Event) -> String {
        let form = |key: &str| {
            let first = || world.seed().hash("chronicle", (key, event.time)) >> 8;
            *self.0.entry(key.to_owned()).and_modify(|form| *form += 1).or_insert_with(first)
        };
        plain(&told(world, party, event, "lost.chronicle", None, form))
    }
}

/// An entry in a diary. A party goes through a message's forms in turn, so that it seldom repeats itself.
fn entry(world: &World, party: &Party, event: &Event, keeper: u8) -> Line {
    let earlier = party.events.iter().take_while(|earlier| *earlier != event);
    let repeats = earlier.filter(|earlier| earlier.what.word() == event.what.word()).count() as u64;
    let first = world.seed().hash("telling", (party.events[0].time, event.what.word())) >> 8;
    told(world, party, event, "lost.diary", Some(keeper), |_| first + repeats)
}

/// Who a party were: "Ivo (a postman, sour) and Greta (a curate, devout)".
pub fn introduced(party: &Party) -> String {
    let each = party.members.iter().map(|member| {
        Span::plain(format!("{} ({}, {})", member.name, member.calling.name, member.personality.name))
    });
    plain(&joined(each, "and"))
}

/// The leaves that tell of some events, which were left at `here`.
pub(super) fn diary(world: &World, party: &Party, events: Range<usize>, keeper: u8, here: Address) -> Block {
    let (so_far, variety) = (&party.events[..events.end], party.events[events.end - 1].time);
    let author = party.members[usize::from(keeper)];
    let others = party.members.iter().filter(|member| member.name != author.name);
    let others = joined(others.map(|member| Span::plain(member.name)), "and");
    let opening = match party.purpose {
        Purpose::Company if party.members.len() == 2 => "lost.diary.opening.pair",
        Purpose::Company => "lost.diary.opening.company",
        Purpose::Pilgrim => "lost.diary.opening.pilgrim",
        Purpose::Searcher => "lost.diary.opening.searcher",
    };
    let slots: &messages::Slots =
        &[("name", &author.name), ("calling", &author.calling.name), ("others", &others)];
    let mut paragraphs = vec![messages::fill(opening, variety, slots)];
    let is_cut_short = so_far.last().is_some_and(|last| last.what == Happening::Gone);
    let lounge = so_far.iter().rfind(|event| event.what == Happening::FoundLounge).map(|event| event.place);
    let lounge = lounge.filter(|&lounge| lounge != here && !is_cut_short);
    let entries = entries(world, party, &party.events[events], keeper, lounge);
    paragraphs.extend(entries.chunks(3).map(|sentences| sentences.join(&Span::plain(" "))));
    paragraphs.push(match is_cut_short {
        true => messages::fill("lost.diary.breaks_off", variety, &[]),
        false => directions(world, party, lounge, here, variety),
    });
    let set = |(index, mut spans): (usize, Line)| {
        spans.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = Role::Written);
        Block::Paragraph(Paragraph {
            spans,
            first_indent: if index == 0 { 0 } else { 3 },
            ..Paragraph::default()
        })
    };
    Block::Page(paragraphs.into_iter().filter(|line| !line.is_empty()).enumerate().map(set).collect())
}

/// A sentence for each event worth the pencil. `lounge` is left for the directions at the foot to give.
fn entries(world: &World, party: &Party, events: &[Event], keeper: u8, lounge: Option<Address>) -> Vec<Line> {
    let (mut lines, mut told_of, mut named) = (Vec::new(), Vec::new(), Vec::new());
    // Nobody writes down every meal, or can write down their own end.
    for event in events.iter().filter(|event| event.what != Happening::Gone) {
        let (mut line, place) = (entry(world, party, event, keeper), event.place.to_string());
        let address = line.iter_mut().find(|span| span.text == place);
        let is_known = address.is_some() && (named.contains(&event.place) || lounge == Some(event.place));
        let is_routine = matches!(event.what, Happening::Ate | Happening::FoundLounge | Happening::Found(_));
        if is_routine && (is_known || told_of.contains(&event.what.word())) {
            continue;
        }
        told_of.push(event.what.word());
        match address {
            Some(span) if named.last() == Some(&event.place) => {
                *span = Span::plain(plain(&messages::fill("lost.diary.same_place", 0, &[])));
            }
            Some(_) => named.push(event.place),
            None => {}
        }
        lines.push(line);
    }
    lines
}

/// For whoever finds it: the way to the last Lounge that they used, and where the stairs are.
fn directions(world: &World, party: &Party, lounge: Option<Address>, here: Address, variety: u64) -> Line {
    let mut line = Line::new();
    if let Some(lounge) = lounge {
        let route = world.route(&here, &lounge).filter(|route| route.len() <= LONGEST_DIRECTIONS);
        let key = if route.is_some() { "lost.diary.lounge_near" } else { "lost.diary.lounge_far" };
        let steps = Vec::from_iter(route.into_iter().flatten().map(|exit| exit.word)).join(", ");
        line = messages::fill(key, variety, &[("place", &lounge), ("steps", &steps)]);
        line.push(Span::plain(" "));
    }
    if let Some(stairs) = world.way_in(party.floor).filter(|&stairs| stairs != here) {
        line.extend(messages::fill("lost.diary.stairs", variety, &[("place", &stairs)]));
    }
    line
}

#[cfg(test)]
mod tests {
    use endpaper_world::Building;
    use endpaper_world::lost::Left;

    use super::*;

    #[test]
    fn nobody_alone_writes_we_and_no_diary_gives_an_address_three_times() {
        let world = World::new("diaries");
        let floors = Building::all().flat_map(|building| [1, 2, 3].map(|number| building.floor(number)));
        let days = floors.flat_map(|floor| (20_000..20_003).map(move |day| (floor, day)));
        let mut partings = 0;
        for party in days.filter_map(|(floor, day)| world.party(floor, day)) {
            for (&here, leaving) in
                party.leavings.iter().flat_map(|(at, all)| all.iter().map(move |it| (at, it)))
            {
                let Left::Diary { first, end, keeper } = leaving.what else { continue };
                let events = usize::from(first)..usize::from(end);
                for event in party.events[events.clone()].iter().filter(|it| it.what != Happening::Gone) {
                    let is_parting = is_last_parting(&party, event);
                    partings += usize::from(is_parting);
                    if is_parting || party.members.len() == 1 || party.lone_member(event).is_some() {
                        let text = plain(&entry(&world, &party, event, keeper)).to_lowercase();
                        let mut words = text.split(|it: char| !it.is_alphabetic());
                        assert!(!words.any(|word| matches!(word, "we" | "us" | "our")), "{text}");
                    }
                }
                let Block::Page(blocks) = diary(&world, &party, events, keeper, here) else {
                    panic!("no page")
                };
                let spans = blocks
                    .iter()
                    .flat_map(|it| if let Block::Paragraph(it) = it { &it.spans[..] } else { &[] });
                let addresses =
                    Vec::from_iter(spans.filter(|span| span.role == Role::Address).map(|span| &span.text));
                let times = |address| addresses.iter().filter(|other| *other == address).count();
                assert!(addresses.iter().all(|address| times(address) < 3), "{addresses:?}");
            }
        }
        assert!(partings > 5, "{partings}");
    }
}
