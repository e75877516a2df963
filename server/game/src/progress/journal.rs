//! The journal: every Clue and piece of Lore that the player has read, and what is still open.
//!
//! Only where each was read is saved. Its words are made again when it is asked for, and come out the same.

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use endpaper_protocol::web::Spans;
use endpaper_world::CallNumber;
use endpaper_world::thread::{Fact, Puzzle, Source, Topic};
use serde::Serialize;

use super::leads::{self, Lead};
use super::wording;
use crate::ending::{Deed, remember};
use crate::messages::{plain, refuse, say, words};
use crate::parser::{Command, quoted};
use crate::reading;
use crate::turn::{Done, Turn};

/// Entries outside the main thread that a journal has room for: months of reading nothing else.
const MOST_ENTRIES: usize = 20_000;
/// Entries listed under a bare `journal`.
const LATEST: usize = 5;
/// Entries listed at once.
const LISTED: usize = 100;
/// Leads in `Char.Journal`.
const LEADS_SENT: usize = 12;

/// Adds an entry, unless it is there already or there is no room. Gives its number.
fn add(turn: &mut Turn, source: Source, is_vital: bool) -> Option<usize> {
    let number = turn.player.journal.len() + 1;
    if turn.player.journal.contains_key(&source) {
        return None;
    }
    turn.gap();
    if number > MOST_ENTRIES && !is_vital {
        say!(turn, "journal.full");
        return None;
    }
    turn.player.journal.insert(source, number);
    Some(number)
}

fn say_kept(turn: &mut Turn, key: &str, number: usize) {
    let line = words!(turn, key, number = number);
    turn.say_as(Role::Faint, line);
}

/// Keeps a Clue that the player has just been shown, and all that follows from having read it.
pub(super) fn keep(turn: &mut Turn, source: Source) {
    let Some(clue) = turn.world.clue(&source) else { return };
    let is_main = turn.world.thread().clue(&source).is_some();
    let mut is_vital = is_main;
    match clue.facts[..] {
        [Fact::Code, ..] => turn.player.progress.knows_code = true,
        [Fact::Sign(sign)] => {
            is_vital = !turn.player.progress.has_sign(sign);
            turn.player.progress.signs |= 1 << sign;
        }
        _ => {}
    }
    let Some(number) = add(turn, source, is_vital) else { return };
    if is_main {
        remember(turn, Deed::FoundClue { is_first: clue.topic == Topic::Chair });
    } else if clue.facts.iter().any(Fact::is_goal) {
        leads::note_side_clue(turn, source);
    }
    let key = match clue.topic {
        _ if number == 1 => "journal.kept_first",
        Topic::Letter(_) if source == Source::Book(turn.world.thread().first_book) => "journal.kept_letter",
        _ => "journal.kept",
    };
    say_kept(turn, key, number);
    leads::excuse(turn, clue.errands(source));
}

/// Keeps a piece of Lore that the player has just been shown.
pub(crate) fn keep_lore(turn: &mut Turn, call: CallNumber) {
    let Some(passage) = reading::lore::in_book(turn.world, &call) else { return };
    if let Some(&first) = turn.player.passages.get(&passage.title) {
        if first != call
            && let Some(&number) = turn.player.journal.get(&Source::Lore(first))
        {
            turn.gap();
            say_kept(turn, "journal.lore_again", number);
        }
    } else if let Some(number) = add(turn, Source::Lore(call), false) {
        turn.player.passages.insert(passage.title.clone(), call);
        turn.player.progress.lore += 1;
        say_kept(turn, "journal.kept_lore", number);
    }
}

/// Such as "A page by Osei, in G4:B2:7:c2/4.17".
fn title(turn: &Turn, source: &Source) -> Line {
    let topic = turn.world.clue(source).map(|clue| clue.topic);
    let name = match topic {
        None => "lore",
        Some(Topic::Chair) => "chair",
        Some(Topic::FirstSticky | Topic::Sticky) => "sticky",
        Some(Topic::Letter(letter)) => wording::author(letter),
        Some(Topic::Memo | Topic::Directory) => "directory",
        Some(Topic::Sheet(_) | Topic::Blueprint) => "blueprint",
        Some(Topic::Slip) => "slip",
        Some(Topic::Darkness) => "cap",
        Some(Topic::Glowing) => "glowing",
        Some(Topic::Scroll) => "scroll",
        Some(Topic::Tag) => "tag",
        Some(Topic::Margin) => "margin",
        Some(Topic::Storage) => "storage",
        Some(Topic::Records) => "records",
        Some(Topic::Cabinet) => "cabinet",
    };
    let key = &format!("journal.title.{name}");
    match *source {
        Source::Lore(call) => {
            let title =
                reading::lore::as_read(turn.world, turn.player, &call).map_or("", |passage| &passage.title);
            words!(turn, key, at = call, title = title)
        }
        Source::Book(call) => words!(turn, key, at = call),
        _ => words!(turn, key, at = source.place()),
    }
}

fn item(turn: &mut Turn, mark: Span, line: Line) {
    let indent = mark.text.len() as u8 + 3;
    let spans = [mark, Span::plain(" ")].into_iter().chain(line).collect();
    turn.show(Block::Paragraph(Paragraph { spans, first_indent: 2, indent, ..Paragraph::default() }));
}

fn heading(turn: &mut Turn, key: &str) {
    turn.gap();
    let line = words!(turn, key);
    turn.say_as(Role::Title, line);
}

/// Lists the last `most` of the `wanted` entries, and gives the number of the last one left off.
fn list(turn: &mut Turn, most: usize, wanted: impl Fn(&Source, usize) -> bool) -> Option<usize> {
    let entries = turn.player.journal.iter().map(|(source, number)| (*number, *source));
    let mut entries = Vec::from_iter(entries.filter(|(number, source)| wanted(source, *number)));
    entries.sort_by_key(|&(number, _)| number);
    let shown = entries.split_off(entries.len().saturating_sub(most));
    if shown.is_empty() {
        say!(turn, "journal.none");
    }
    for (number, source) in shown {
        let mark = Span::new(Role::Command, format!("{number}.")).sending(format!("journal {number}"));
        item(turn, mark, title(turn, &source));
    }
    entries.last().map(|&(number, _)| number)
}

/// The number of the entry that gave a lead.
fn entry_of(turn: &Turn, lead: &Lead) -> Option<usize> {
    let Lead::Errand(errand) = lead else { return None };
    turn.player.journal.get(&errand.given_by).copied()
}

fn overview(turn: &mut Turn) {
    let leads = leads::known_leads(turn);
    heading(turn, "journal.open");
    if leads.is_empty() {
        say!(
            turn,
            if crate::ending::has_ended(turn.player) { "journal.finished" } else { "journal.nothing_open" }
        );
    }
    for lead in &leads {
        let mut line = lead.in_words(turn);
        if let Some(number) = entry_of(turn, lead) {
            line.push(Span::plain(" "));
            line.extend(words!(turn, "journal.see", number = number));
        }
        item(turn, Span::plain("-"), line);
    }
    if !turn.player.journal.is_empty() {
        heading(turn, "journal.latest");
        list(turn, LATEST, |_, _| true);
        turn.gap();
        let line = words!(turn, "journal.how");
        turn.say_as(Role::Faint, line);
    }
}

fn reread(turn: &mut Turn, number: usize) -> Done {
    let Some((&source, _)) = turn.player.journal.iter().find(|(_, entry)| **entry == number) else {
        return refuse!(turn, "journal.no_such", count = turn.player.journal.len());
    };
    turn.say_as(Role::Title, title(turn, &source));
    turn.gap();
    turn.show(Block::Page(match source {
        Source::Lore(call) => reading::lore::as_read(turn.world, turn.player, &call)
            .map(|passage| passage.blocks())
            .unwrap_or_default(),
        _ => wording::written(turn.world, &turn.window, &source),
    }));
    Ok(())
}

pub(super) fn journal(turn: &mut Turn, command: &Command) -> Done {
    let words = Vec::from_iter(command.rest.split(' ').filter(|word| !matches!(*word, "" | "entry" | "the")));
    let number = words.last().and_then(|word| word.parse::<usize>().ok());
    let up_to = |entry: usize| number.is_none_or(|last| entry <= last);
    let is_lore = |source: &Source| matches!(source, Source::Lore(_));
    let left_off = match (&words[..], number) {
        ([] | ["open"], _) => {
            overview(turn);
            None
        }
        ([_], Some(number)) => return reread(turn, number),
        (["last"], _) => return reread(turn, turn.player.journal.len()),
        (["all"] | ["all", _], _) => list(turn, LISTED, |_, entry| up_to(entry)),
        (["lore"] | ["lore", _], _) => list(turn, LISTED, |source, entry| is_lore(source) && up_to(entry)),
        (["clues"] | ["clues", _], _) => list(turn, LISTED, |source, entry| !is_lore(source) && up_to(entry)),
        _ => return refuse!(turn, "journal.what", word = quoted(command.rest)),
    };
    if let Some(number) = left_off {
        say!(turn, "journal.earlier", which = words[0], number = number);
    }
    Ok(())
}

#[derive(Serialize)]
struct Open {
    text: String,
    spans: Spans,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
}

#[derive(Serialize)]
struct Journal {
    open: Vec<Open>,
    clues: usize,
    lore: usize,
}

/// Sends `Char.Journal`, which tells no more than `journal` does.
pub(super) fn send(turn: &mut Turn) {
    let open = |lead: &Lead| {
        let address = match lead {
            Lead::Errand(errand) if !matches!(errand.goal, Fact::Hidden(_, Puzzle::Backwards)) => {
                errand.goal.address()
            }
            _ => None,
        };
        let line = lead.in_words(turn);
        Open {
            text: plain(&line),
            spans: Spans(line),
            entry: entry_of(turn, lead),
            address: address.map(|address| address.to_string()),
            command: address.map(|address| format!("go {address}")),
        }
    };
    let open = leads::known_leads(turn).iter().take(LEADS_SENT).map(open).collect();
    let (clues, lore) = super::entries(turn.player);
    turn.send("Char.Journal", &Journal { open, clues, lore });
}
