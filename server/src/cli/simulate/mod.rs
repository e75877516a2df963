//! `endpaper simulate`: fast-forwards the Lost of one building.

mod chart;
mod chronicle;

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use endpaper_game::Chronicler;
use endpaper_world::lost::{DAY, Party, Purpose};
use endpaper_world::{Building, Floor, World};
use indicatif::{ProgressBar, ProgressIterator};
use serde_json::json;

use super::Finished;
use chart::Chart;
use chronicle::Chronicle;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  endpaper simulate --seed lantern --days 365 --building G
  endpaper simulate --seed lantern --days 30 --follow searcher
  endpaper simulate --seed lantern --building G --floor 4 --from 92 --days 1
  endpaper simulate --seed lantern --from today --days 1 --json")]
pub struct Args {
    /// The Library's seed
    #[arg(long, value_name = "TEXT", value_parser = super::seed)]
    seed: String,
    /// How many days to run
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u64).range(1..=36_500))]
    days: u64,
    /// The first day: `today`, or a number of days since 1970
    #[arg(long, value_name = "DAY", default_value = "1", value_parser = day)]
    from: u64,
    /// The building, A to Y [default: the smallest]
    #[arg(long, value_name = "LETTER", value_parser = building)]
    building: Option<Building>,
    /// Keep to the parties of one floor
    #[arg(long, value_name = "N")]
    floor: Option<u8>,
    /// Keep to one member: the first with this name, the first `pilgrim`, or the `searcher`
    #[arg(long, value_name = "NAME")]
    follow: Option<String>,
    /// Print every event as JSON, in place of the chronicle and the chart
    #[arg(long)]
    json: bool,
}

fn day(text: &str) -> Result<u64, &'static str> {
    let number = if text == "today" {
        Some(crate::host::now() / DAY)
    } else {
        text.parse::<u32>().ok().map(u64::from)
    };
    number.filter(|&day| day > 0).ok_or("write `today`, or a number of days from 1")
}

fn building(text: &str) -> Result<Building, &'static str> {
    text.parse().ok().and_then(Building::from_letter).ok_or("the buildings are A to Y")
}

/// Each party of some floors, with its day.
fn parties(
    world: &World,
    floors: &[Floor],
    days: impl Iterator<Item = u64>,
) -> impl Iterator<Item = (u64, Party)> {
    days.flat_map(move |day| floors.iter().filter_map(move |&floor| Some((day, world.party(floor, day)?))))
}

/// Which of a party's members `name` means.
fn member_called(party: &Party, name: &str) -> Option<usize> {
    match (name.to_ascii_lowercase().as_str(), party.purpose) {
        ("pilgrim", Purpose::Pilgrim) | ("searcher", Purpose::Searcher) => Some(0),
        _ => party.members.iter().position(|member| member.name.eq_ignore_ascii_case(name)),
    }
}

impl Args {
    pub fn run(self) -> Finished {
        let world = World::new(&self.seed);
        let smallest = world.buildings().iter().min_by_key(|plan| (plan.corridors(), plan.size));
        let building =
            self.building.or(smallest.map(|plan| plan.building)).ok_or("this Library has no buildings")?;
        let plan = world.building(building);
        let is_wanted =
            |floor: &Floor| !floor.is_thirteenth() && self.floor.is_none_or(|it| it == floor.number);
        let floors = Vec::from_iter(plan.each_floor().filter(is_wanted));
        if floors.is_empty() {
            return Err(format!(
                "the Lost of {building} are on floors 1 to {}, and never on 13",
                plan.floors
            )
            .into());
        }
        let days = self.from..self.from + self.days;
        let bar = ProgressBar::new(self.days);
        let mut lives = parties(&world, &floors, days.clone().progress_with(bar.clone()));
        let mut out = BufWriter::new(io::stdout().lock());
        let Some(name) = &self.follow else {
            match self.json {
                true => write_json(&mut out, &world, lives)?,
                false => write_building(&mut out, &world, &floors, days, lives, &bar)?,
            }
            bar.finish_and_clear();
            return Ok(out.flush()?);
        };
        let found = lives.by_ref().find_map(|(day, party)| Some((member_called(&party, name)?, day, party)));
        let (member, day, first) = found.ok_or_else(|| {
            format!("nobody called {name} is in {building} on those days; a chronicle without --follow gives names")
        })?;
        // Only the searcher lives for more than a day.
        let mut followed = vec![(day, first)];
        if followed[0].1.purpose == Purpose::Searcher {
            followed.extend(lives.filter(|(_, party)| party.purpose == Purpose::Searcher));
        }
        bar.finish_and_clear();
        match self.json {
            true => write_json(&mut out, &world, followed.into_iter())?,
            false => write_member(&mut out, &world, &followed, member)?,
        }
        Ok(out.flush()?)
    }
}

fn write_building(
    out: &mut impl Write,
    world: &World,
    floors: &[Floor],
    days: Range<u64>,
    lives: impl Iterator<Item = (u64, Party)>,
    bar: &ProgressBar,
) -> io::Result<()> {
    let (mut chronicle, mut chart) =
        (Chronicle::new(days.clone()), Chart::new(days.start * DAY..days.end * DAY));
    // The day before's parties are still walking when the first day begins.
    parties(world, floors, days.start - 1..days.start).for_each(|(_, party)| chart.add(&party, None));
    for (day, party) in lives {
        chart.add(&party, None);
        chronicle.add(day, party);
    }
    bar.finish_and_clear();
    writeln!(out, "THE LOST OF BUILDING {}\n", floors[0].building)?;
    chronicle.write(out, world)?;
    chronicle.write_reckoning(out)?;
    chart.write(out)
}

fn write_member(
    out: &mut impl Write,
    world: &World,
    lives: &[(u64, Party)],
    member: usize,
) -> io::Result<()> {
    let ((first_day, first), (last_day, last)) = (&lives[0], &lives[lives.len() - 1]);
    let ends = last.events.last().map_or(0, |event| event.time);
    let (mut chronicle, mut chart) =
        (Chronicle::new(*first_day..last_day + 1), Chart::new(first.itinerary.begins..ends + 1));
    for (day, party) in lives {
        chart.add(party, Some(member));
        chronicle.add(*day, party.clone());
    }
    let who = first.members[member];
    let (name, room) = (who.name.to_uppercase(), who.favourite.name().replace('_', " "));
    writeln!(out, "{name}: {}, {}, happiest in the {room}\n", who.calling.name, who.personality.name)?;
    chronicle.write(out, world)?;
    chart.write(out)
}

/// One array, with an event to a line.
fn write_json(
    out: &mut impl Write,
    world: &World,
    lives: impl Iterator<Item = (u64, Party)>,
) -> io::Result<()> {
    let (mut opening, mut chronicler) = ("[", Chronicler::default());
    for (day, party) in lives {
        for event in &party.events {
            let members = event
                .what
                .members()
                .into_iter()
                .flatten()
                .map(|member| party.members[usize::from(member)].name);
            let described = json!({
                "time": event.time,
                "day": day,
                "floor": party.floor.to_string(),
                "party": format!("{:?}", party.purpose).to_lowercase(),
                "event": event.what.word(),
                "place": event.place.to_string(),
                "members": Vec::from_iter(members),
                "count": event.what.count(),
                "text": chronicler.tell(world, &party, event),
            });
            write!(out, "{}\n{described}", std::mem::replace(&mut opening, ","))?;
        }
    }
    writeln!(out, "{}\n]", opening.trim_matches(','))
}
