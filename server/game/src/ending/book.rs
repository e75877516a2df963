//! Writes out a life, from the passages in `content/messages/life.toml`.

use endpaper_protocol::text::{Align, Block, Line, Paragraph, Role, Span};
use endpaper_world::things::{Cents, Good, Item};
use endpaper_world::{Address, Building, KeyLetter, World};
use serde::{Deserialize, Serialize};

use super::Story;
use crate::messages::{Slots, fill, number_in_words};
use crate::turn::Turn;
use crate::{progress, things};

/// The most of a note, or of a command, that is copied out.
const LONGEST_QUOTE: usize = 240;
/// Books that the thread itself has one open, and a few over.
const FEW_BOOKS: u32 = 28;

/// A player's record, and how they stood, at the moment that they opened the book.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Life {
    story: Story,
    luck: u64,
    steps: u64,
    places: u64,
    seconds: u64,
    clues: u64,
    lore: u64,
    keys: u64,
    cents: u64,
    notes: u64,
    first_note: Option<String>,
    /// The command with which they opened it.
    typed: String,
}

/// "1,843".
fn figure(number: u64) -> String {
    match number {
        0..100 => number_in_words(number),
        100..1000 => number.to_string(),
        1000..100_000 => format!("{},{:03}", number / 1000, number % 1000),
        _ => format!("{},{:03}", figure(number / 1000), number % 1000),
    }
}

/// "one step", "forty steps".
fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", figure(count), if count == 1 { "" } else { "s" })
}

fn times(count: u32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time"),
    }
}

/// A length of time, in its two largest units.
fn span_of(seconds: u64) -> String {
    let units = [
        (seconds / 86_400, "day"),
        (seconds / 3_600 % 24, "hour"),
        (seconds / 60 % 60, "minute"),
        (seconds % 60, "second"),
    ];
    let parts =
        units.into_iter().skip_while(|&(count, _)| count == 0).take(2).filter(|&(count, _)| count > 0);
    let text = Vec::from_iter(parts.map(|(count, unit)| counted(count, unit))).join(" and ");
    if text.is_empty() { "no time at all".to_owned() } else { text }
}

/// A place as the Copyist names it.
fn named(place: Address) -> String {
    match place {
        Address::Entrance | Address::Heart => format!("the {place}"),
        Address::Foyer(building) => format!("the Foyer of {building}"),
        Address::Bathroom(bathroom) => format!("a bathroom off {}", bathroom.lounge),
        _ => place.to_string(),
    }
}

/// "a can of cola".
fn one(id: &str) -> String {
    Good::with_id(id).map_or_else(|| id.to_owned(), |good| things::counted((Item::Good(good), 1)))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn centred(role: Role, mut spans: Line) -> Block {
    spans.iter_mut().for_each(|span| span.role = role);
    Block::Paragraph(Paragraph { spans, align: Align::Centre, ..Paragraph::default() })
}

/// Writes one page.
type Chapter<'a> = &'a dyn Fn(&mut Page);

/// A page being copied.
struct Page {
    table: &'static str,
    luck: u64,
    blocks: Vec<Block>,
    /// The last paragraph may be added to.
    is_open: bool,
}

/// Adds a passage as a paragraph: `put!(page, "name", slot = value)`. With `+`, it runs on from the last.
macro_rules! put {
    ($page:expr, + $name:expr $(, $slot:ident = $value:expr)* $(,)?) => {
        $page.put($name, true, &[$((stringify!($slot), &$value)),*])
    };
    ($page:expr, $name:expr $(, $slot:ident = $value:expr)* $(,)?) => {
        $page.put($name, false, &[$((stringify!($slot), &$value)),*])
    };
}

impl Page {
    fn passage(&self, name: &str, slots: &Slots) -> Line {
        // Each page picks its forms by a different part of the player's luck.
        let variety = self.luck >> (self.table.len() + usize::from(self.table.as_bytes()[0] % 16));
        fill(&format!("life.{}.{name}", self.table), variety, slots)
    }

    fn put(&mut self, name: &str, runs_on: bool, slots: &Slots) {
        let mut line = self.passage(name, slots);
        line.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = Role::Written);
        match self.blocks.last_mut() {
            Some(Block::Paragraph(last)) if runs_on && self.is_open => {
                last.spans.extend([Span::plain(" ")].into_iter().chain(line))
            }
            _ => self.blocks.extend([Block::Gap, Block::line(line)]),
        }
        self.is_open = true;
    }
}

impl Life {
    /// The player's life so far.
    pub fn sealed(turn: &Turn) -> Self {
        let player = &*turn.player;
        let (clues, lore) = progress::entries(player);
        Self {
            story: (*player.story).clone(),
            luck: turn.world.seed().hash("life", player.origin.luck),
            steps: player.state.walk.steps,
            places: player.seen.len() as u64,
            seconds: turn.now.saturating_sub(player.origin.woke),
            clues: clues as u64,
            lore: lore as u64,
            keys: KeyLetter::all().filter(|&key| things::has_key(player, key)).count() as u64,
            cents: things::cash(player).total().0,
            notes: player.notes.len() as u64,
            first_note: player.notes.values().next().map(|note| shortened(&note.text)),
            typed: shortened(player.visit.talk.last.trim()),
        }
    }

    /// The whole book.
    pub fn pages(&self, world: &World) -> Vec<Vec<Block>> {
        let chapters: [(_, Chapter); 9] = [
            ("waking", &|page| self.waking(page)),
            ("walking", &|page| self.walking(world, page)),
            ("reading", &|page| self.reading(page)),
            ("eating", &|page| self.eating(page)),
            ("ending", &|page| self.endings(page)),
            ("company", &|page| self.company(page)),
            ("light", &|page| self.light(world, page)),
            ("heart", &|page| {
                put!(page, "descent", time = span_of(self.seconds));
                put!(page, "arrival");
            }),
            ("now", &|page| {
                put!(page, "text", steps = counted(self.steps, "step"), typed = self.typed);
                page.blocks.extend([Block::Gap, centred(Role::Title, page.passage("the_end", &[]))]);
            }),
        ];
        let blank = |table| Page { table, luck: self.luck, blocks: Vec::new(), is_open: false };
        let line = |role, name| {
            centred(role, blank("title").passage(name, &[("steps", &counted(self.steps, "step"))]))
        };
        let title = vec![
            line(Role::Title, "name"),
            Block::Gap,
            line(Role::Written, "being"),
            Block::Gap,
            line(Role::Emphasis, "copied"),
        ];
        let chapters = chapters.into_iter().map(|(table, write)| {
            let mut page = blank(table);
            page.blocks.push(centred(Role::Title, page.passage("heading", &[])));
            write(&mut page);
            page.blocks
        });
        [title].into_iter().chain(chapters).collect()
    }

    fn waking(&self, page: &mut Page) {
        put!(page, "opening");
        match self.story.first_verb.as_deref() {
            Some("look" | "examine") => put!(page, "first_look"),
            Some("help" | "hint") => put!(page, "first_help"),
            Some("read") => put!(page, "first_read"),
            Some("go") => put!(page, "first_go"),
            Some(verb) => put!(page, "first_other", verb = verb),
            None => {}
        }
        match self.story.note_after {
            Some(0) => put!(page, "note_at_once"),
            Some(steps) => put!(page, "note_late", steps = counted(steps, "step")),
            None => put!(page, "note_never"),
        }
    }

    fn walking(&self, world: &World, page: &mut Page) {
        put!(page, "opening", steps = counted(self.steps, "step"), places = counted(self.places, "place"));
        let steps_in = self.story.steps_in(self.steps);
        let (visited, missed): (Vec<_>, Vec<_>) = Building::all().partition(|it| steps_in[it.index()] > 0);
        if let Some(most) = visited.iter().max_by_key(|it| steps_in[it.index()]) {
            let (buildings, steps) =
                (counted(visited.len() as u64, "building"), counted(steps_in[most.index()], "step"));
            put!(page, "buildings", buildings = buildings, most = most.letter(), steps = steps);
        }
        match missed.iter().map(|&it| world.building(it)).max_by_key(|plan| plan.floors) {
            Some(plan) => {
                put!(page, + "unvisited", building = plan.building.letter(), floors = counted(plan.floors, "floor"))
            }
            None => put!(page, + "everywhere"),
        }
        if let Some((steps @ 1.., place)) = self.story.longest_gap {
            put!(page, "stuck", steps = counted(steps, "step"), place = named(place));
        }
        put!(page, "climbing", floor = self.story.highest_floor);
        if self.story.deepest_bathroom > 0 {
            put!(page, + "bathroom", rooms = counted(self.story.deepest_bathroom, "room"));
        }
    }

    fn reading(&self, page: &mut Page) {
        if let Some(books) = &self.story.books {
            put!(page, "first", title = books.first, place = named(books.first_at));
            put!(page, + if books.count <= FEW_BOOKS { "few" } else { "many" }, books = counted(books.count, "book"));
            put!(page, + "last", title = books.last);
        }
        let (clues, lore) = (counted(self.clues, "page"), counted(self.lore, "page"));
        put!(page, if self.lore == 0 { "no_lore" } else { "lore" }, clues = clues, lore = lore);
        match &self.first_note {
            Some(text) => {
                put!(
                    page,
                    "own_note",
                    notes = counted(self.notes, "note"),
                    text = Span::new(Role::Emphasis, text.clone())
                );
            }
            None => put!(page, "no_note"),
        }
    }

    fn eating(&self, page: &mut Page) {
        let story = &self.story;
        put!(page, "opening");
        match &story.purchases {
            Some(bought) => {
                let (first, place, spent) =
                    (one(&bought.first), named(bought.first_at), Cents(story.cents_spent).to_string());
                let name = if bought.count == 1 { "bought_once" } else { "bought" };
                put!(page, name, first = first, place = place, spent = spent, times = times(bought.count));
            }
            None => put!(page, "bought_nothing"),
        }
        let favourite = story.tastes.iter().max_by_key(|(_, count)| count).filter(|(_, count)| *count > 1);
        page.is_open = false;
        if let Some((id, count)) = favourite {
            put!(page, "favourite", name = one(id), times = times(*count));
        }
        match &story.last_meal {
            Some(id) => put!(page, + "last_meal", name = one(id)),
            None => put!(page, "fasted"),
        }
        put!(page, if self.cents > 0 { "money" } else { "penniless" }, money = Cents(self.cents).to_string());
    }

    fn endings(&self, page: &mut Page) {
        let story = &self.story;
        match &story.sleeps {
            Some(sleeps) if sleeps.count == 1 => put!(page, "slept_once", place = named(sleeps.first_at)),
            Some(sleeps) => put!(page, "slept", times = times(sleeps.count), place = named(sleeps.first_at)),
            None => put!(page, "sleepless"),
        }
        if story.end_count == 0 {
            return put!(page, "never");
        }
        put!(page, "ended", times = times(story.end_count));
        for &(cause, place) in &story.ends {
            put!(page, + cause.name(), place = named(place));
        }
        if story.end_count as usize > story.ends.len() {
            put!(page, + "others");
        }
        put!(page, "after");
    }

    fn company(&self, page: &mut Page) {
        let story = &self.story;
        put!(
            page,
            if story.shadows_followed == 0 { "alone" } else { "followed" },
            times = times(story.shadows_followed)
        );
        put!(page, if story.hints == 0 { "no_hints" } else { "hints" }, times = times(story.hints));
        if let Some(word) = &story.odd_word {
            put!(page, + "word", word = word);
        }
        if story.wrong_codes > 0 {
            put!(page, + "wrong_codes", times = times(story.wrong_codes));
        }
        let (sittings, absence) = (counted(story.absences + 1, "sitting"), span_of(story.longest_absence));
        put!(
            page,
            if story.absences == 0 { "stayed" } else { "away" },
            sittings = sittings,
            absence = absence
        );
    }

    fn light(&self, world: &World, page: &mut Page) {
        let thread = world.thread();
        put!(page, "opening", keys = counted(self.keys, "key"), spot = named(Address::Void(thread.darkness)));
        if self.story.furthest_out > thread.darkness.distance {
            put!(page, + "further", distance = counted(self.story.furthest_out, "step"));
        }
        put!(
            page,
            if self.story.put_out_light { "dark" } else { "already_dark" },
            place = named(thread.unlit.into())
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_and_times_read_as_english() {
        assert_eq!(
            [7, 412, 1_043, 21_000, 1_200_005].map(figure),
            ["seven", "412", "1,043", "21,000", "1,200,005"]
        );
        assert_eq!([1, 2, 30].map(times), ["once", "twice", "thirty times"]);
        let spans = ["no time at all", "one minute and one second", "two hours", "one day and three hours"];
        assert_eq!([0, 61, 7_205, 97_300].map(span_of), spans);
    }
}
