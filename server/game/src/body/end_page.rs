//! The end of a walk: the scene, the book that it turns out to be in, and the footnote.

use endpaper_protocol::text::{Align, Block, Line, Paragraph, Role, Span};
use endpaper_world::Address;
use endpaper_world::books::Slot;
use endpaper_world::things::{Cause, EndPage, Item, Setting};
use serde::{Deserialize, Serialize};

use super::Body;
use crate::messages::{self, Template, number_in_words, plain, say, words};
use crate::turn::Turn;
use crate::{Player, reading, things, walking};

/// What the present walk has come to: all since the last End Page, or since first waking.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Life {
    /// Where it began, if not in the Entrance.
    from: Option<Address>,
    /// The player's count of steps when it began.
    began: u64,
    pub(super) readings: u64,
    /// The last thing eaten or drunk, and the count of steps then.
    pub(super) last_meal: Option<(Item, u64)>,
}

/// The latest walk that ended on one End Page, kept for its footnote.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Walked {
    life: Life,
    to: Address,
    ended: u64,
    flights: u32,
}

/// Ends the player's walk here. They keep all that they have, and are left fed and rested in front of a book.
pub(crate) fn end_walk(turn: &mut Turn, cause: Cause) {
    crate::ending::remember(turn, crate::ending::Deed::Ended(cause));
    let page = EndPage::of(cause, Setting::of(&turn.place()));
    let call = turn.world.end_book(page);
    let (to, ended) = (turn.here(), turn.player.state.walk.steps);
    let life = std::mem::replace(
        &mut *turn.player.life,
        Life { from: Some(call.place), began: ended, ..Life::default() },
    );
    let Body { flights, .. } = std::mem::take(&mut turn.player.state.body);
    turn.player.ends.insert(page.id().to_owned(), Walked { life, to, ended, flights });

    turn.gap();
    let line = words!(turn, &format!("resting.end.{}", cause.name()));
    turn.say_as(Role::Warning, line);
    turn.gap();
    // They are there before they know it: the page is read first, and the room is seen on looking up.
    let said = turn.outcome.blocks.len();
    walking::relocate(turn, call.place);
    let room = turn.outcome.blocks.split_off(said);
    reading::open_at(turn, &call, turn.world.english_page(&call, Slot::EndPage));
    turn.gap();
    say!(turn, "resting.end.look_up", call = call);
    turn.gap();
    turn.outcome.blocks.extend(room);
}

/// An End Page as it is printed. For a player who has ended on it, the footnote goes on to sum up that walk.
pub(crate) fn end_page_wording(player: Option<&Player>, page: EndPage) -> Vec<Block> {
    let title = vec![Span::new(Role::Title, page.title())];
    let mut blocks = vec![
        Block::Paragraph(Paragraph { spans: title, align: Align::Centre, ..Paragraph::default() }),
        Block::Gap,
    ];
    for (index, text) in page.text().split("\n\n").enumerate() {
        let spans =
            Template::parse(text).map_or_else(|_| vec![Span::plain(text)], |template| template.fill(&[]));
        blocks.push(Block::Paragraph(Paragraph {
            spans,
            first_indent: if index == 0 { 0 } else { 3 },
            ..Paragraph::default()
        }));
    }
    if let Some(Block::Paragraph(last)) = blocks.last_mut() {
        last.spans.push(Span::new(Role::Faint, "*"));
    }
    let walk = player.and_then(|player| player.ends.get(page.id())).into_iter().flat_map(Walked::sentences);
    let footnote =
        walk.fold(format!("* {}", page.note()), |text, sentence| format!("{text} {}", plain(&sentence)));
    let spans = vec![Span::new(Role::Faint, footnote)];
    blocks.extend([Block::Gap, Block::Paragraph(Paragraph { spans, indent: 2, ..Paragraph::default() })]);
    blocks
}

impl Walked {
    fn sentences(&self) -> [Line; 3] {
        let steps_since = |then: u64| match self.ended.saturating_sub(then) {
            1 => "one step".to_owned(),
            steps => number_in_words(steps) + " steps",
        };
        let flights = match self.flights {
            0 => messages::fill("resting.end.no_flights", 0, &[]),
            count => messages::fill("resting.end.flights", 0, &[("count", &number_in_words(count.into()))]),
        };
        let name = |at: Address| if at == Address::Entrance { format!("the {at}") } else { at.to_string() };
        let (from, to) = (name(self.life.from.unwrap_or(Address::Entrance)), name(self.to));
        let steps = steps_since(self.life.began);
        [
            messages::fill(
                "resting.end.walk",
                0,
                &[("steps", &steps), ("from", &from), ("to", &to), ("flights", &flights)],
            ),
            match self.life.readings {
                0 => messages::fill("resting.end.nothing_read", 0, &[]),
                1 => messages::fill("resting.end.read_once", 0, &[]),
                count => messages::fill("resting.end.read", 0, &[("count", &number_in_words(count))]),
            },
            match self.life.last_meal {
                None => messages::fill("resting.end.nothing_eaten", 0, &[]),
                Some((item, step)) => messages::fill(
                    "resting.end.eaten",
                    0,
                    &[("thing", &things::counted((item, 1))), ("steps", &steps_since(step))],
                ),
            },
        ]
    }
}
