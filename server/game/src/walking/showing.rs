//! A place as the player is shown it: title and address, description, things, signs, `Exits:`.

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use endpaper_world::{Address, Exit, Place};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{destination, signs};
use crate::messages::words;
use crate::turn::{Turn, sequence};
use crate::wayfinding::as_typed;

/// The exits that the player can see.
pub(crate) fn listed_exits<'a>(turn: &Turn, place: &'a Place) -> impl Iterator<Item = &'a Exit> + use<'a> {
    let gone = crate::horror::sealed_exit(turn.player, place).and_then(|word| place.exit(word));
    place.exits.iter().filter(move |&exit| exit.is_listed() && Some(exit) != gone)
}

/// Shows where the player is, in full or briefly.
pub(crate) fn show_place(turn: &mut Turn, full: bool) {
    let place = turn.place();
    let scene = sequence::scene(turn, &place);
    let (title, address) = (scene.title().to_owned(), place.address.to_string());
    let description = vec![Span::plain(if full { scene.text() } else { scene.brief() })];
    if turn.context.packages {
        send_room_info(turn, &place, &title, &address);
    }
    turn.show(Block::Heading { title, address });
    turn.say(description);
    if full {
        turn.gap();
    }
    let things = sequence::things_in_view(turn, &place);
    say_together(turn, things);
    show_ways(turn);
}

/// Shows a new place in one line, to a player who is on the way to somewhere else.
pub(super) fn show_in_passing(turn: &mut Turn) {
    let place = turn.place();
    let (scene, address) = (sequence::scene(turn, &place), place.address.to_string());
    if turn.context.packages {
        send_room_info(turn, &place, scene.title(), &address);
    }
    // A bare "T" or "T2" would read as the first word of the sentence.
    let is_bare = matches!(place.address, Address::Foyer(_) | Address::Stairhead(_));
    let mut spans = Vec::from_iter(is_bare.then(|| Span::plain(format!("{} ", scene.title()))));
    spans.push(Span::new(Role::Address, address).sending(format!("go {}", as_typed(place.address))));
    spans.push(Span::plain(format!("{} {}", if is_bare { "." } else { "" }, scene.glance())));
    let notable = listed_exits(turn, &place).filter(|exit| is_notable(&place, exit));
    let notable = Vec::from_iter(notable.map(|exit| words!(turn, "walking.sign.passed", word = exit.word)));
    for sentence in sequence::things_in_view(turn, &place).into_iter().chain(notable) {
        spans.push(Span::plain(" "));
        spans.extend(sentence);
    }
    turn.show(Block::Paragraph(Paragraph { spans, indent: 2, ..Paragraph::default() }));
}

/// Whether someone hurrying along a corridor would want to know that they had passed `exit`.
fn is_notable(place: &Place, exit: &Exit) -> bool {
    matches!(place.address, Address::Node(_))
        && !matches!(exit.to, Address::Node(_) | Address::Room(_) | Address::Stairhead(_))
        && exit.leads_anywhere()
}

/// The signs, and the `Exits:` line.
pub(super) fn show_ways(turn: &mut Turn) {
    let place = turn.place();
    let notices = signs::notices(turn, &place);
    say_together(turn, notices);
    // Mappers read this line, so its form is fixed here rather than among the messages.
    let mut line = Vec::with_capacity(place.exits.len() * 2 + 1);
    for exit in listed_exits(turn, &place) {
        line.push(Span::plain(if line.is_empty() { "Exits: " } else { ", " }));
        line.push(Span::new(Role::Exit, exit.word.clone()).sending(exit.word.clone()));
    }
    turn.say(line);
}

fn say_together(turn: &mut Turn, sentences: Vec<Line>) {
    let mut line = Line::with_capacity(sentences.iter().map(|sentence| sentence.len() + 1).sum());
    for sentence in sentences {
        line.extend((!line.is_empty()).then(|| Span::plain(" ")));
        line.extend(sentence);
    }
    if !line.is_empty() {
        turn.say(line);
    }
}

#[derive(serde::Serialize)]
struct RoomInfo<'a> {
    num: i32,
    name: &'a str,
    area: String,
    environment: &'static str,
    address: &'a str,
    exits: InOrder<'a>,
}

/// Exits' words and ids, as a JSON object in the order of the `Exits:` line.
struct InOrder<'a>(Vec<(&'a str, i32)>);

impl Serialize for InOrder<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        self.0.iter().try_for_each(|(word, id)| map.serialize_entry(word, id))?;
        map.end()
    }
}

fn send_room_info(turn: &mut Turn, place: &Place, name: &str, address: &str) {
    let id = |address: &Address| (super::mark(turn, address) % i32::MAX as u64) as i32 + 1;
    let exits = listed_exits(turn, place)
        .map(|exit| (&*exit.word, if exit.leads_anywhere() { id(&destination(turn, exit)) } else { -1 }))
        .collect();
    let area = address.split(':').next().unwrap_or_default().to_owned();
    let info = RoomInfo {
        num: id(&place.address),
        name,
        area,
        environment: place.kind.name(),
        address,
        exits: InOrder(exits),
    };
    turn.send("Room.Info", &info);
}
