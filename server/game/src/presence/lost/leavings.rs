//! Chalk marks, camps and diaries. The Library tidies each away a day after it was left.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::Exit;
use endpaper_world::lost::{Chalk, DAY, ExitTag, Leaving, Left, Party};

use super::telling;
use crate::messages::{self, number_in_words, words};
use crate::presence::company::Company;
use crate::presence::details::{self, Source};
use crate::presence::{Seen, wording};
use crate::turn::Turn;

/// Chalk marks that can be made out in one place. The older have been rubbed out to make room.
const MOST_MARKS: usize = 3;

/// What lies here, the latest first, with whose it is.
fn leavings<'a>(
    turn: &Turn,
    company: &'a Company,
) -> impl Iterator<Item = (&'a Party, &'a Leaving)> + use<'a> {
    let (here, now) = (turn.here(), turn.now);
    let parties = company.days.iter().flat_map(|days| &days.parties);
    let all = parties.flat_map(move |party| {
        party.leavings.get(&here).into_iter().flatten().rev().map(move |it| (party, it))
    });
    all.filter(move |(_, leaving)| (leaving.time..leaving.time + DAY).contains(&now))
}

/// The kinds of thing that lie here, unless it is too dark to tell.
pub(in crate::presence) fn leavings_here(turn: &mut Turn, company: &Company) -> Vec<Seen> {
    let mut found = [None; 3];
    for (_, leaving) in leavings(turn, company) {
        match leaving.what {
            Left::Camp(_) => found[0] = Some(Seen::Camp),
            Left::Diary { .. } => found[1] = Some(Seen::Diary),
            Left::Chalk(_) => found[2] = Some(Seen::Chalk),
        }
    }
    found.into_iter().flatten().filter(|_| !wording::is_dark(turn)).collect()
}

pub(in crate::presence) fn leavings_in_view(turn: &mut Turn, company: &Company, sentences: &mut Vec<Line>) {
    for seen in leavings_here(turn, company) {
        let (key, command) = match seen {
            Seen::Camp => ("lost.in_view.camp", "examine camp"),
            Seen::Diary => ("lost.in_view.diary", "read diary"),
            _ => ("lost.in_view.chalk", "read chalk"),
        };
        let name = Span::new(Role::Thing, messages::plain(&words!(turn, key))).sending(command);
        sentences.push(vec![name, Span::plain(".")]);
    }
}

fn tagged(company: &Company, tag: ExitTag) -> Option<&Exit> {
    company.place.exits.iter().find(|exit| ExitTag::of(&exit.word) == tag)
}

/// The exit that the latest chalk arrow here points to.
pub(in crate::presence) fn arrow<'a>(turn: &Turn, company: &'a Company) -> Option<&'a Exit> {
    leavings(turn, company).find_map(|(_, leaving)| match leaving.what {
        Left::Chalk(Chalk::Out(tag, _) | Chalk::Lounge(tag, _) | Chalk::Onward(tag)) => {
            company.exit(turn, tag)
        }
        _ => None,
    })
}

pub(in crate::presence) fn read_leavings(turn: &mut Turn, company: &Company, seen: Seen) {
    let mut marks = Vec::new();
    for (party, leaving) in leavings(turn, company) {
        match (seen, leaving.what) {
            (Seen::Chalk, Left::Chalk(chalk)) if marks.len() < MOST_MARKS && !marks.contains(&chalk) => {
                marks.push(chalk);
                read_chalk(turn, company, party, chalk, leaving.time);
            }
            (Seen::Camp, Left::Camp(sleepers)) => {
                let key = if sleepers == 1 { "lost.camp.one" } else { "lost.camp.several" };
                let mut line =
                    messages::fill(key, leaving.time, &[("count", &number_in_words(sleepers.into()))]);
                let age = if turn.now < leaving.time + 1_800 { "lost.camp.warm" } else { "lost.camp.cold" };
                line.push(Span::plain(" "));
                line.extend(messages::fill(age, leaving.time, &[]));
                return details::say(turn, Source::Leavings, line);
            }
            (Seen::Diary, Left::Diary { first, end, keeper }) => {
                let found = words!(turn, "lost.diary.found");
                details::say(turn, Source::Leavings, found);
                let page = telling::diary(turn.world, party, first.into()..end.into(), keeper, turn.here());
                turn.show(page);
                return crate::body::tire_by_reading(turn);
            }
            _ => {}
        }
    }
}

fn read_chalk(turn: &mut Turn, company: &Company, party: &Party, chalk: Chalk, variety: u64) {
    let (key, tag, count, member) = match chalk {
        Chalk::Out(tag, steps) => ("lost.chalk.out", Some(tag), steps, 0),
        Chalk::Lounge(tag, steps) => ("lost.chalk.lounge", Some(tag), steps, 0),
        Chalk::DeadEnd(tag) => ("lost.chalk.dead_end", Some(tag), 0, 0),
        Chalk::Onward(tag) => ("lost.chalk.onward", Some(tag), 0, 0),
        Chalk::Danger => ("lost.chalk.danger", None, 0, 0),
        Chalk::LastSeen(member) => ("lost.chalk.last_seen", None, 0, member),
        Chalk::Sermon(member) => ("lost.chalk.sermon", None, 0, member),
        Chalk::AllRead(shelves) => ("lost.chalk.all_read", None, shelves.into(), 0),
    };
    let towards = tag.and_then(|tag| tagged(company, tag)).map(|exit| wording::phrase(exit, "towards"));
    let name = party.members[usize::from(member)].name.to_uppercase();
    let slots: &messages::Slots =
        &[("towards", &towards.unwrap_or_default()), ("count", &count), ("name", &name)];
    details::say(turn, Source::Leavings, messages::fill(key, variety, slots));
}
