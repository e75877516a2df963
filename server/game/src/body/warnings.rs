//! How a player learns the state of their body: warnings, `status`, the prompt and `Char.Vitals`.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::things::{Cause, EndPage, Setting};
use endpaper_world::{Address, CallNumber, Compass, RoomKind, World};
use serde::Serialize;

use super::needs::{Body, EXHAUSTED, Need};
use super::void::dark_percent;
use crate::messages::{self, capitalised, plain, say, words};
use crate::parser::Command;
use crate::turn::{Done, Turn};
use crate::{Player, things};

/// The percentages of the way to an end at which its call number appears in the prompt, and then grows.
const SWELLINGS: [u32; 4] = [75, 83, 90, 96];

pub(super) fn word(body: &Body, need: Need) -> String {
    plain(&messages::fill(&need.message(format_args!("word_{}", body.stage(need))), 0, &[]))
}

/// Warns of each need that is at a worse stage than it was `before`. Otherwise, says which way relief lies.
pub(super) fn warn(turn: &mut Turn, before: &Body) {
    let body = turn.player.state.body.clone();
    for need in Need::ALL.into_iter().filter(|&need| body.stage(need) > before.stage(need)) {
        let warning = words!(turn, &need.message(format_args!("warning_{}", body.stage(need))));
        let remedy = words!(turn, &need.message(if has_remedy(turn, need) { "have" } else { "lack" }));
        turn.say_as(Role::Warning, [warning, vec![Span::plain(" ")], remedy].concat());
        turn.interrupt();
    }
    if nearest_end(before, turn.here()).is_none() {
        say_swelling(turn);
    }
}

fn say_swelling(turn: &mut Turn) {
    if let Some((call, _)) = swelling(turn.world, turn.player) {
        say!(turn, "body.swelling", call = Span::new(Role::Address, call.to_string()));
    }
}

fn has_remedy(turn: &mut Turn, need: Need) -> bool {
    match need {
        Need::Hunger => things::goods(turn.player).any(|good| !good.is_drink()),
        Need::Thirst => things::goods(turn.player).any(|good| good.is_drink()),
        Need::Sleepiness => turn.place().fixtures.couches + turn.place().fixtures.armchairs > 0,
    }
}

/// For a player in need, a sentence for the things line that says which way the section's nearest Lounge lies.
pub(crate) fn scent_of_lounge(turn: &mut Turn) -> Option<Line> {
    let Address::Room(room) = turn.here() else { return None };
    let need = Need::ALL
        .into_iter()
        .find(|&need| turn.player.state.body.stage(need) > 0 && !has_remedy(turn, need))?;
    let section = turn.world.section(room.section).ok()?;
    let route = |to| {
        let step = |&(at, _): &(_, Option<Compass>)| {
            let way = section.way(at, to)?;
            Some((endpaper_world::Cell::neighbour(at, way)?, Some(way)))
        };
        Vec::from_iter(std::iter::successors(Some((room.cell, None)), step).filter_map(|(_, way)| way))
    };
    let way =
        *section.rooms_of(RoomKind::Lounge).map(|lounge| route(lounge.cell)).min_by_key(Vec::len)?.first()?;
    let key = if need == Need::Sleepiness { "body.sleepiness.near" } else { "body.hunger.near" };
    Some(words!(turn, key, way = Span::new(Role::Exit, way.word()).sending(way.word())))
}

pub(super) fn status(turn: &mut Turn, _: &Command) -> Done {
    let body = &turn.player.state.body;
    let mut words = Need::ALL.map(|need| word(body, need));
    // "Not hungry, dry and tired" would seem to deny all three.
    words.sort_by_key(|word| word.starts_with("not "));
    let [hunger_at, thirst_at, sleepiness_at] = Need::ALL.map(|need| body.percent(need));
    say!(turn, "body.status", needs = crate::messages::joined(words.map(Span::plain), "and"));
    let figures =
        words!(turn, "body.figures", hunger = hunger_at, thirst = thirst_at, sleepiness = sleepiness_at);
    turn.say_as(Role::Faint, figures);
    say_swelling(turn);
    Ok(())
}

/// The end that is nearest, if any is near, and how large its call number has grown, from 1 to 4.
fn nearest_end(body: &Body, at: Address) -> Option<(Cause, u8)> {
    let size = |percent| SWELLINGS.iter().filter(|&&start| percent >= start).count() as u8;
    let hunger = body.percent(Need::Hunger);
    let ends = [
        // Sleep ends a walk only by a nap on the floor, so its call number stays small.
        (Cause::Sleep, u8::from(body.stage(Need::Sleepiness) >= EXHAUSTED)),
        match at {
            // Weakness comes at nine tenths of hunger, and quickly.
            Address::Void(_) => (Cause::Weakness, size(hunger + 10)),
            _ => (Cause::Hunger, size(hunger)),
        },
        (Cause::Thirst, size(body.percent(Need::Thirst))),
        (Cause::Dark, size(50 + dark_percent(body) / 2)),
    ];
    let urgency = |&(cause, size): &(Cause, u8)| match cause {
        Cause::Hunger => (size, hunger),
        Cause::Thirst => (size, body.percent(Need::Thirst)),
        Cause::Sleep => (size, 0),
        _ => (size, 100),
    };
    ends.into_iter().filter(|&(_, size)| size > 0).max_by_key(urgency)
}

/// The book that the player would end in if they ended here, and the size of its call number.
fn swelling(world: &World, player: &Player) -> Option<(CallNumber, u8)> {
    let (cause, size) = nearest_end(&player.state.body, player.address())?;
    let setting = Setting::of(&world.place(&player.address()).ok()?);
    Some((world.end_book(EndPage::of(cause, setting)), size))
}

/// What goes before the `>` of the prompt: nothing, for a player who is well.
pub(crate) fn prompt(world: &World, player: &Player) -> Line {
    let body = &player.state.body;
    let pressing = Need::ALL.into_iter().filter(|&need| body.stage(need) > 0);
    let mut words = Vec::from_iter(pressing.map(|need| word(body, need)));
    if dark_percent(body) >= 50 {
        words.push(plain(&messages::fill("body.dark.word", 0, &[])));
    }
    let mut line = Line::new();
    if !words.is_empty() {
        line.push(Span::new(Role::Warning, format!("[{}] ", words.join(", "))));
    }
    if let Some((call, size)) = swelling(world, player) {
        // It grows on a terminal with one size of letter and no colour, too. Every size parses as a call number.
        let call = call.to_string();
        let text = match size {
            1 => call.to_lowercase(),
            2 => call.to_uppercase(),
            3 => call.to_uppercase().replace(':', " : ").replace('/', " / "),
            _ => Vec::from_iter(call.to_uppercase().chars().map(String::from))
                .join(" ")
                .replace(" / ", "  /  "),
        };
        line.extend([Span::new(Role::Swelling(size), text), Span::plain(" ")]);
    }
    line
}

/// The three needs, as last sent to the client.
#[derive(Default)]
pub(crate) struct Vitals(Option<[u32; 3]>);

#[derive(Serialize)]
struct ByNeed<T> {
    hunger: T,
    thirst: T,
    sleepiness: T,
}

impl<T> From<[T; 3]> for ByNeed<T> {
    fn from([hunger, thirst, sleepiness]: [T; 3]) -> Self {
        Self { hunger, thirst, sleepiness }
    }
}

#[derive(Serialize)]
struct Package {
    #[serde(flatten)]
    percents: ByNeed<u32>,
    words: ByNeed<String>,
}

/// Sends `Char.Vitals`, if the client has not had them as they now are.
pub(crate) fn close_turn(turn: &mut Turn) {
    let body = &turn.player.state.body;
    let percents = Need::ALL.map(|need| body.percent(need));
    if turn.context.packages && turn.player.visit.vitals.0.replace(percents) != Some(percents) {
        let words = Need::ALL.map(|need| capitalised(&word(body, need))).into();
        turn.send("Char.Vitals", &Package { percents: percents.into(), words });
    }
}
